//! One editor's copy of its unsaved work, on the disk.
//!
//! A slot is a folder with a file that its editor keeps locked. The system frees that lock however the
//! editor ends, so a slot that can be locked holds work that nobody is looking after.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use ridgeline_document::Project;
use ridgeline_pipeline::save_project;

const LOCK: &str = "lock";
const PROJECT: &str = "unsaved.ridge";
/// Holds the path that the project is saved to, if it has one.
const ORIGIN: &str = "origin.txt";

#[derive(Debug)]
pub(crate) struct Slot {
    folder: PathBuf,
    lock: File,
}

impl Slot {
    pub(super) fn create(within: &Path) -> io::Result<Self> {
        let folder = within.join(format!("{:016x}", rand::random::<u64>()));
        fs::create_dir_all(&folder)?;
        let lock = File::create_new(folder.join(LOCK))?;
        lock.lock()?;
        Ok(Self { folder, lock })
    }

    /// The slots that editors have left behind, the newest last.
    pub(crate) fn abandoned(within: &Path) -> Vec<Self> {
        let claim = |folder: PathBuf| {
            let lock = File::options().write(true).open(folder.join(LOCK)).ok()?;
            (folder.join(PROJECT).is_file() && lock.try_lock().is_ok()).then_some(Self { folder, lock })
        };
        let folders = fs::read_dir(within).into_iter().flatten().flatten().map(|entry| entry.path());
        let mut slots: Vec<Self> = folders.filter_map(claim).collect();
        slots.sort_by_key(Self::written);
        slots
    }

    pub(crate) fn project_path(&self) -> PathBuf {
        self.folder.join(PROJECT)
    }

    pub(crate) fn origin(&self) -> Option<PathBuf> {
        fs::read_to_string(self.folder.join(ORIGIN)).ok().filter(|text| !text.is_empty()).map(PathBuf::from)
    }

    pub(crate) fn written(&self) -> Option<SystemTime> {
        fs::metadata(self.project_path()).and_then(|file| file.modified()).ok()
    }

    pub(super) fn write(&self, project: &Project, origin: Option<&Path>) -> io::Result<()> {
        // The next run may start in another folder.
        let origin = origin.map(std::path::absolute).transpose()?;
        // A crash between the two writes must not pair one project with the path of another.
        let has_moved = self.origin() != origin;
        if has_moved {
            fs::write(self.folder.join(ORIGIN), "")?;
        }
        save_project(project, &self.project_path()).map_err(io::Error::other)?;
        match origin.as_deref().and_then(Path::to_str).filter(|_| has_moved) {
            Some(origin) => fs::write(self.folder.join(ORIGIN), origin),
            None => Ok(()),
        }
    }

    pub(crate) fn remove(self) {
        // What cannot be removed is only offered once more.
        fs::remove_file(self.project_path()).ok();
        drop(self.lock);
        fs::remove_dir_all(self.folder).ok();
    }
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
}
