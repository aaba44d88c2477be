//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, IntoInnerError};
use std::path::Path;

use crate::WriteError;

/// Replaces the file at `path` with what `write` writes, once all of it is on the disk.
pub fn write_whole(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> Result<(), WriteError> {
    // A link stays a link: the file that it points to is the one replaced.
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    replace(&target, write).map_err(|cause| WriteError { path: path.into(), cause })
}

fn replace(path: &Path, write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>) -> io::Result<()> {
    let earlier = fs::metadata(path).ok();
    match &earlier {
        Some(earlier) if earlier.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Some(earlier) if !earlier.is_file() => return Err(io::Error::other("it is not an ordinary file")),
        Some(earlier) if earlier.permissions().readonly() => return Err(ErrorKind::PermissionDenied.into()),
        _ => {}
    }
    // Made by `File`, the draft gets ordinary permissions and not a temporary file's private ones.
    let folder = path.parent().unwrap_or(Path::new("."));
    let draft = tempfile::Builder::new().prefix(".ridgeline-").make_in(folder, |at| File::create_new(at))?;

    let mut writer = BufWriter::new(draft.as_file());
    write(&mut writer)?;
    let file = writer.into_inner().map_err(IntoInnerError::into_error)?;
    if let Some(earlier) = earlier {
        // Some file systems have no permissions to keep, which is no reason to lose the work.
        file.set_permissions(earlier.permissions()).ok();
    }
    file.sync_all()?;
    draft.persist(path)?;
    Ok(())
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
