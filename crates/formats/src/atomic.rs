//! Writing files whole or not at all.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::draft_folder::DraftFolder;
use crate::{Sink, WriteError, log_failure};

/// Replaces the file at `path` with what `write` writes, once all of it is on the disk.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut Sink) -> io::Result<()>) -> Result<(), WriteError> {
    let mut batch = StagedFiles::default();
    batch.write(path, write)?;
    batch.publish()
}

/// Files that wait on the disk, near their destinations, until all are written. Dropping it removes them.
#[derive(Default)]
pub(crate) struct StagedFiles {
    drafts: Vec<PendingFile>,
    /// By the folder that each is in, since a file can only be renamed within one disk.
    folders: HashMap<PathBuf, DraftFolder>,
}

struct PendingFile {
    contents: PathBuf,
    destination: PathBuf,
}

impl StagedFiles {
    /// Returns where the contents wait.
    pub(crate) fn write(
        &mut self,
        path: &Path,
        write: impl FnOnce(&mut Sink) -> io::Result<()>,
    ) -> Result<PathBuf, WriteError> {
        let draft = self.draft_for(path).and_then(|draft| draft.fill(write).map(|()| draft));
        let draft = draft.map_err(|cause| WriteError { path: path.into(), cause })?;
        Ok(self.drafts.push_mut(draft).contents.clone())
    }

    /// A file to work in, on the disk of `path`. It goes when the batch does.
    pub(crate) fn scratch(&mut self, path: &Path) -> io::Result<File> {
        File::create_new(self.draft_for(path)?.contents)
    }

    /// Passes if a file could be written to `path`, as far as can be told without writing one.
    pub(crate) fn check(&mut self, path: &Path) -> io::Result<()> {
        self.draft_for(path).map(drop)
    }

    /// Puts every file in its place. If one cannot be, as when an engine holds its file open, those that
    /// were already replaced come back.
    pub(crate) fn publish(mut self) -> Result<(), WriteError> {
        let drafts = std::mem::take(&mut self.drafts);
        // These are all made first, so that nothing slow comes between one renaming and the next.
        let spare = |draft: &PendingFile| self.spare(&draft.destination).map_err(|cause| draft.error(cause));
        let all_but_last = &drafts[..drafts.len().saturating_sub(1)];
        let spares = all_but_last.iter().map(spare).collect::<Result<Vec<_>, _>>()?;
        for (published, draft) in drafts.iter().enumerate() {
            if let Err(cause) = fs::rename(&draft.contents, &draft.destination) {
                for (PendingFile { destination, .. }, spare) in drafts[..published].iter().zip(spares) {
                    let undone =
                        spare.map_or_else(|| fs::remove_file(destination), |it| fs::rename(it, destination));
                    log_failure("put back", destination, undone);
                }
                return Err(draft.error(cause));
            }
        }
        Ok(())
    }

    fn draft_for(&mut self, path: &Path) -> io::Result<PendingFile> {
        // A link stays a link: the file that it points to is the one replaced.
        let destination =
            fs::canonicalize(path).ok().filter(|_| path.is_symlink()).unwrap_or_else(|| path.into());
        check_replaceable(&destination)?;
        Ok(PendingFile { contents: self.unused_path_near(&destination)?, destination })
    }

    /// The file at `path`, if there is one, under a second name.
    fn spare(&mut self, path: &Path) -> io::Result<Option<PathBuf>> {
        if !path.is_file() {
            return Ok(None);
        }
        let spare = self.unused_path_near(path)?;
        // Some file systems have no links.
        fs::hard_link(path, &spare).or_else(|_| fs::copy(path, &spare).map(drop))?;
        Ok(Some(spare))
    }

    fn unused_path_near(&mut self, path: &Path) -> io::Result<PathBuf> {
        Ok(match self.folders.entry(folder_of(path).into()) {
            Entry::Occupied(folder) => folder.into_mut().unused_path(),
            Entry::Vacant(place) => place.insert(DraftFolder::new(folder_of(path))?).unused_path(),
        })
    }
}

impl PendingFile {
    fn fill(&self, write: impl FnOnce(&mut Sink) -> io::Result<()>) -> io::Result<()> {
        let file = Sink::fill(File::create_new(&self.contents)?, write)?;
        if let Ok(earlier) = fs::metadata(&self.destination) {
            // Some file systems have no permissions to keep, which is no reason to lose the work.
            log_failure(
                "keep the permissions of",
                &self.destination,
                file.set_permissions(earlier.permissions()),
            );
        }
        file.sync_all()
    }

    fn error(&self, cause: io::Error) -> WriteError {
        WriteError { path: self.destination.clone(), cause }
    }
}

/// Passes if nothing is at `path`, or a file that may be replaced.
fn check_replaceable(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(earlier) if earlier.is_dir() => Err(ErrorKind::IsADirectory.into()),
        Ok(earlier) if !earlier.is_file() => Err(io::Error::other("it is not an ordinary file")),
        Ok(earlier) if earlier.permissions().readonly() => Err(ErrorKind::PermissionDenied.into()),
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        _ => Ok(()),
    }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// Writes a file that can be done without, such as a cache, and makes its folder. A failure is only logged.
pub fn write_expendable(path: &Path, bytes: &[u8]) {
    let write = |()| write_whole(path, |out| out.write_all(bytes)).map_err(|error| error.cause);
    log_failure("write", path, path.parent().map_or(Ok(()), fs::create_dir_all).and_then(write));
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn a_failed_write_leaves_the_earlier_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("map.png");
        fs::write(&path, "earlier").unwrap();
        let error = write_whole(&path, |out| {
            out.write_all(b"half")?;
            Err(ErrorKind::StorageFull.into())
        });
        assert!(error.unwrap_err().to_string().contains("map.png: the disk is full"));
        assert_eq!(fs::read_to_string(&path).unwrap(), "earlier");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn when_one_draft_cannot_be_published_the_earlier_files_come_back() {
        let folder = tempfile::tempdir().unwrap();
        let paths = ["earlier", "new", "blocked"].map(|name| folder.path().join(name));
        fs::write(&paths[0], "earlier").unwrap();
        let mut batch = StagedFiles::default();
        paths.iter().for_each(|path| _ = batch.write(path, |out| out.write_all(b"later")).unwrap());
        fs::create_dir(&paths[2]).unwrap();
        assert_eq!(batch.publish().unwrap_err().path, paths[2]);
        assert_eq!(fs::read_to_string(&paths[0]).unwrap(), "earlier");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[test]
    fn a_new_file_has_the_permissions_of_any_other() {
        let folder = tempfile::tempdir().unwrap();
        let [ours, other] = ["ours", "other"].map(|name| folder.path().join(name));
        write_whole(&ours, |out| out.write_all(b"new")).unwrap();
        fs::write(&other, "new").unwrap();
        assert_eq!(fs::metadata(ours).unwrap().permissions(), fs::metadata(other).unwrap().permissions());
    }

    #[cfg(unix)]
    #[test]
    fn writing_through_a_link_replaces_its_target() {
        let folder = tempfile::tempdir().unwrap();
        let [link, target] = ["link", "target"].map(|name| folder.path().join(name));
        fs::write(&target, "earlier").unwrap();
        std::os::unix::fs::symlink(&target, &link).unwrap();
        write_whole(&link, |out| out.write_all(b"new")).unwrap();
        assert!(link.is_symlink());
        assert_eq!(fs::read_to_string(target).unwrap(), "new");
    }
}
