//! A hidden folder for files that are not finished, which does not outlast its program for long.
//!
//! Its program keeps a file in it locked. The system frees that lock however the program ends, so the next
//! one to write there can tell that the folder is litter.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::{Builder, TempDir};

use crate::log_failure;

const PREFIX: &str = ".ridgeline-drafts-";
const LOCK: &str = "lock";
/// A folder in use lacks its lock only for the moment that it takes to make one.
const LONGEST_WITHOUT_LOCK: Duration = Duration::from_secs(600);

/// Dropping it removes it, with whatever is still in it.
pub(crate) struct DraftFolder {
    /// Closed first, since Windows keeps a folder with an open file.
    _lock: File,
    folder: TempDir,
    names_given: usize,
}

impl DraftFolder {
    /// Makes one in `parent`, once those that were abandoned there are gone.
    pub(crate) fn new(parent: &Path) -> io::Result<Self> {
        sweep(parent);
        let folder = Builder::new().prefix(PREFIX).tempdir_in(parent)?;
        // The file gets its name once it is locked, so that no sweep finds it free.
        let unnamed = folder.path().join("new");
        let lock = File::create_new(&unnamed)?;
        // Where a file system has no locks, a sweep gets none either.
        log_failure("lock", &unnamed, lock.lock());
        fs::rename(unnamed, folder.path().join(LOCK))?;
        Ok(Self { _lock: lock, folder, names_given: 0 })
    }

    pub(crate) fn unused_path(&mut self) -> PathBuf {
        self.names_given += 1;
        self.folder.path().join(self.names_given.to_string())
    }
}

/// What cannot be removed is no reason not to write.
fn sweep(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let is_ours = entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && entry.file_type().is_ok_and(|kind| kind.is_dir());
        if is_ours && is_abandoned(&entry.path()) {
            log_failure("remove", &entry.path(), fs::remove_dir_all(entry.path()));
        }
    }
}

fn is_abandoned(folder: &Path) -> bool {
    let age = || fs::metadata(folder).ok()?.modified().ok()?.elapsed().ok();
    match File::options().write(true).open(folder.join(LOCK)) {
        Ok(lock) => lock.try_lock().is_ok(),
        Err(error) => error.kind() == io::ErrorKind::NotFound && age() > Some(LONGEST_WITHOUT_LOCK),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_folders_that_nobody_holds_are_swept() {
        let parent = tempfile::tempdir().unwrap();
        let [killed, being_made, other] =
            [format!("{PREFIX}a"), format!("{PREFIX}b"), ".ridgeline-notes".into()]
                .map(|name| parent.path().join(name));
        [&killed, &being_made, &other].iter().for_each(|folder| fs::create_dir(folder).unwrap());
        [&killed, &other].iter().for_each(|folder| fs::write(folder.join(LOCK), "").unwrap());
        let in_use = DraftFolder::new(parent.path()).unwrap();
        sweep(parent.path());
        assert!(!killed.exists() && being_made.exists() && other.exists() && in_use.folder.path().exists());
    }

    #[cfg(unix)]
    #[test]
    fn a_folder_without_a_lock_is_swept_once_it_is_old() {
        let parent = tempfile::tempdir().unwrap();
        let folder = parent.path().join(format!("{PREFIX}a"));
        fs::create_dir(&folder).unwrap();
        File::open(&folder).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        sweep(parent.path());
        assert!(!folder.exists());
    }
}
