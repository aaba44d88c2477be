//! One editor's copy of its unsaved work, on the disk.
//!
//! A slot is a folder with a file that its editor keeps locked. The system frees that lock however the
//! editor ends, so a slot that can be locked holds work that nobody is looking after.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use ridgeline_document::Project;
use ridgeline_formats::log_failure;
use ridgeline_project::save_project;

const NAME_DIGITS: usize = 16;
const LOCK: &str = "lock";
const PROJECT: &str = "unsaved.ridge";
/// Holds the path that the project is saved to, if it has one that is Unicode.
const ORIGIN: &str = "origin.txt";

#[derive(Debug)]
pub(crate) struct Slot {
    folder: PathBuf,
    lock: File,
}

impl Slot {
    pub(super) fn create(within: &Path) -> io::Result<Self> {
        let folder = within.join(format!("{:0NAME_DIGITS$x}", rand::random::<u64>()));
        fs::create_dir_all(&folder)?;
        Self::claim(folder)
    }

    fn claim(folder: PathBuf) -> io::Result<Self> {
        let lock = File::options().write(true).create(true).truncate(false).open(folder.join(LOCK))?;
        lock.try_lock()?;
        Ok(Self { folder, lock })
    }

    /// The work that editors have left behind, the newest last. A slot that was cut off before it held any,
    /// or while it was being removed, is removed.
    pub(crate) fn abandoned(within: &Path) -> Vec<Self> {
        let is_ours = |name: &str| name.len() == NAME_DIGITS && u64::from_str_radix(name, 16).is_ok();
        let entries = log_failure("list", within, fs::read_dir(within)).into_iter().flatten().flatten();
        let (empty, mut slots): (Vec<_>, Vec<_>) = entries
            .filter(|entry| entry.file_name().to_str().is_some_and(is_ours))
            .filter_map(|entry| Self::claim(entry.path()).ok())
            .partition(|slot| matches!(slot.project_path().try_exists(), Ok(false)));
        empty.into_iter().for_each(Self::remove);
        slots.sort_by_key(Self::written);
        slots
    }

    /// False once something else has cleared it away.
    pub(super) fn exists(&self) -> bool {
        self.folder.join(LOCK).exists()
    }

    pub(crate) fn project_path(&self) -> PathBuf {
        self.folder.join(PROJECT)
    }

    pub(crate) fn origin(&self) -> Option<PathBuf> {
        fs::read_to_string(self.folder.join(ORIGIN)).ok().filter(|name| !name.is_empty()).map(PathBuf::from)
    }

    pub(crate) fn written(&self) -> Option<SystemTime> {
        modified(&self.project_path())
    }

    /// Whether nothing has written `file` since this copy was made.
    pub(crate) fn is_newer_than(&self, file: &Path) -> bool {
        modified(file) <= self.written()
    }

    pub(super) fn write(&self, project: &Project, origin: Option<&Path>) -> io::Result<()> {
        // The next run may start in another folder.
        let origin = origin.map(std::path::absolute).transpose()?;
        // A crash between the writes must not pair one project with the path of another.
        let holds_another = self.written().is_some() && self.origin() != origin;
        self.set_origin(origin.as_deref().filter(|_| !holds_another))?;
        save_project(project, &self.project_path()).map_err(io::Error::other)?;
        self.set_origin(origin.as_deref())
    }

    fn set_origin(&self, origin: Option<&Path>) -> io::Result<()> {
        if self.origin().as_deref() == origin {
            return Ok(());
        }
        fs::write(self.folder.join(ORIGIN), origin.and_then(Path::to_str).unwrap_or_default())
    }

    pub(crate) fn remove(self) {
        // What cannot be removed is only offered once more.
        log_failure("remove", &self.project_path(), fs::remove_file(self.project_path()));
        drop(self.lock);
        log_failure("remove", &self.folder, fs::remove_dir_all(&self.folder));
    }
}

fn modified(file: &Path) -> Option<SystemTime> {
    fs::metadata(file).and_then(|file| file.modified()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_is_abandoned_only_once_its_editor_has_gone() {
        let folder = tempfile::tempdir().unwrap();
        let slot = Slot::create(folder.path()).unwrap();
        slot.write(&Project::default(), Some(Path::new("isle.ridge"))).unwrap();
        assert!(Slot::abandoned(folder.path()).is_empty());
        drop(slot);
        let slot = Slot::abandoned(folder.path()).pop().unwrap();
        assert_eq!(slot.origin(), Some(std::env::current_dir().unwrap().join("isle.ridge")));
        slot.remove();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }

    #[test]
    fn a_slot_that_was_cut_off_with_no_work_in_it_is_removed() {
        let folder = tempfile::tempdir().unwrap();
        let create = || Slot::create(folder.path()).unwrap();
        let (in_use, [in_its_first_write, without_a_lock]) = (create(), [(); 2].map(|()| create().folder));
        fs::write(in_its_first_write.join("draft"), "half").unwrap();
        fs::remove_file(without_a_lock.join(LOCK)).unwrap();
        let not_ours = folder.path().join("notes");
        fs::create_dir(&not_ours).unwrap();

        assert!(Slot::abandoned(folder.path()).is_empty());
        assert!(in_use.exists() && not_ours.exists());
        assert!(!in_its_first_write.exists() && !without_a_lock.exists());
    }

    #[test]
    fn the_origin_follows_the_copy_from_file_to_file() {
        let folder = tempfile::tempdir().unwrap();
        let slot = Slot::create(folder.path()).unwrap();
        for name in [Some("isle.ridge"), Some("isle.ridge"), Some("fen.ridge"), None] {
            let origin = name.map(|name| folder.path().join(name));
            slot.write(&Project::default(), origin.as_deref()).unwrap();
            assert_eq!(slot.origin(), origin);
        }
    }
}
