//! Writing files whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, IntoInnerError};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

use crate::WriteError;

const DRAFT_PREFIX: &str = ".ridgeline-";

/// Replaces the file at `path` with what `write` writes, once all of it is on the disk.
pub fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<(), WriteError> {
    Draft::write(path, write)?.publish()
}

/// A file that is on the disk beside its destination. Dropping it removes it.
pub(crate) struct Draft {
    contents: TempPath,
    destination: PathBuf,
}

impl Draft {
    pub(crate) fn write(
        path: &Path,
        write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
    ) -> Result<Self, WriteError> {
        // A link stays a link: the file that it points to is the one replaced.
        let is_link = path.is_symlink();
        let destination = fs::canonicalize(path).ok().filter(|_| is_link).unwrap_or_else(|| path.into());
        let contents =
            beside(&destination, write).map_err(|cause| WriteError { path: path.into(), cause })?;
        Ok(Self { contents, destination })
    }

    fn publish(self) -> Result<(), WriteError> {
        let Self { contents, destination } = self;
        contents.persist(&destination).map_err(|error| WriteError { path: destination, cause: error.error })
    }

    /// Puts every draft in its place. If one cannot be, as when an engine holds its file open, the files
    /// that were already replaced come back.
    pub(crate) fn publish_all(mut drafts: Vec<Self>) -> Result<(), WriteError> {
        let last = drafts.pop();
        let mut replaced = Vec::new();
        let publish = |draft: Self| {
            let destination = draft.destination.clone();
            let earlier =
                spare(&destination).map_err(|cause| WriteError { path: destination.clone(), cause })?;
            draft.publish().map(|()| replaced.push((destination, earlier)))
        };
        let outcome =
            drafts.into_iter().try_for_each(publish).and_then(|()| last.map_or(Ok(()), Self::publish));
        for (destination, earlier) in replaced.into_iter().filter(|_| outcome.is_err()) {
            match earlier {
                Some(earlier) => _ = earlier.persist(destination),
                None => _ = fs::remove_file(destination),
            }
        }
        outcome
    }
}

/// Passes if nothing is at `path`, or a file that may be replaced.
pub(crate) fn check_replaceable(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Ok(earlier) if earlier.is_dir() => Err(ErrorKind::IsADirectory.into()),
        Ok(earlier) if !earlier.is_file() => Err(io::Error::other("it is not an ordinary file")),
        Ok(earlier) if earlier.permissions().readonly() => Err(ErrorKind::PermissionDenied.into()),
        _ => fs::metadata(folder_of(path)).map(drop),
    }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

fn beside(path: &Path, write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>) -> io::Result<TempPath> {
    check_replaceable(path)?;
    // Made by `File`, the draft gets ordinary permissions and not a temporary file's private ones.
    let draft = Builder::new().prefix(DRAFT_PREFIX).make_in(folder_of(path), |at| File::create_new(at))?;
    let mut writer = BufWriter::new(draft.as_file());
    write(&mut writer)?;
    let file = writer.into_inner().map_err(IntoInnerError::into_error)?;
    if let Ok(earlier) = fs::metadata(path) {
        // Some file systems have no permissions to keep, which is no reason to lose the work.
        file.set_permissions(earlier.permissions()).ok();
    }
    file.sync_all()?;
    Ok(draft.into_temp_path())
}

/// The file at `path`, if there is one, under a second name.
fn spare(path: &Path) -> io::Result<Option<TempPath>> {
    let link = |at: &Path| match fs::hard_link(path, at) {
        // Some file systems have no links.
        Err(error) if error.kind() != ErrorKind::AlreadyExists => fs::copy(path, at).map(drop),
        outcome => outcome,
    };
    let make = || Ok(Builder::new().prefix(DRAFT_PREFIX).make_in(folder_of(path), link)?.into_temp_path());
    path.is_file().then(make).transpose()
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
        let drafts =
            paths.iter().map(|path| Draft::write(path, |out| out.write_all(b"later")).unwrap()).collect();
        fs::create_dir(&paths[2]).unwrap();
        assert_eq!(Draft::publish_all(drafts).unwrap_err().path, paths[2]);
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
