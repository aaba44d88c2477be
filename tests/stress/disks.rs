//! Disks that are full, and folders that may not be written to.

use std::fs::{self, Permissions};
use std::io::Read;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use ridgeline_formats::ExportFormat;

use crate::program::{PROGRAM, contents, limited, outcome, ridgeline, write_survey};

const NOBODY: u32 = 65_534;

/// Saves, and exports in every format, over earlier files in `out`. Each must fail for `cause` and change
/// nothing. `program` is given a folder and the words before the file's name.
fn refuses_every_write(out: &Path, cause: &str, program: impl Fn(&Path, &str) -> Command) {
    let home = tempfile::tempdir().unwrap();
    fs::set_permissions(&home, Permissions::from_mode(0o755)).unwrap();
    write_survey(&home.path().join("survey.tif"), 257, 1);
    let before = contents(out);
    let exports = ExportFormat::EXTENSIONS.iter().map(|&extension| ("convert survey.tif -o", extension));
    for (line, extension) in
        exports.chain([("trace survey.tif --force -o", "ridge"), ("convert survey.tif --tiles 4 -o", "r32")])
    {
        let path = out.join("land").with_extension(extension);
        let said = outcome(program(home.path(), line).arg(path)).unwrap_err();
        assert!(said.contains("/land") && said.contains(cause), "{line} {extension}: {said}");
        assert!(contents(out) == before, "{line} {extension}");
    }
}

fn write_earlier_files(out: &Path) {
    ["land.png", "land.r16", "land.ridge"]
        .iter()
        .for_each(|name| fs::write(out.join(name), "earlier").unwrap());
}

#[test]
fn a_write_that_stops_halfway_changes_nothing() {
    let out = tempfile::tempdir().unwrap();
    write_earlier_files(out.path());
    refuses_every_write(out.path(), "larger than a file may be", |home, line| limited("-f 8", home, line));
}

#[test]
#[ignore = "needs user namespaces, to mount a small disk"]
fn a_full_disk_changes_nothing() {
    let mount_point = tempfile::tempdir().unwrap();
    // The disk is seen only through this process, and goes when its input closes.
    let mut holder = Command::new("unshare")
        .args([
            "--map-root-user",
            "--mount",
            "sh",
            "-c",
            r#"mount -t tmpfs -o size=48k none "$0" && echo && cat"#,
        ])
        .arg(mount_point.path())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    holder.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let out = PathBuf::from(format!("/proc/{}/root{}", holder.id(), mount_point.path().display()));
    write_earlier_files(&out);
    refuses_every_write(&out, "the disk is full", ridgeline);
    holder.wait().unwrap();
}

#[test]
fn a_read_only_folder_changes_nothing() {
    let (out, bin) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    write_earlier_files(out.path());
    // Root may write anywhere, so another user runs the program, from a place that they can reach.
    let (is_root, program) = (fs::metadata(&out).unwrap().uid() == 0, bin.path().join("ridgeline"));
    // No thread of this process may have the copy open, or its children could keep it from running.
    assert!(Command::new("cp").arg(PROGRAM).arg(&program).status().unwrap().success());
    [&out, &bin]
        .iter()
        .for_each(|folder| fs::set_permissions(folder, Permissions::from_mode(0o555)).unwrap());
    let command = |home: &Path, line: &str| {
        let mut command = Command::new(&program);
        command.args(line.split_whitespace()).current_dir(home);
        if is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    };
    refuses_every_write(out.path(), "permission is denied", command);

    // An export finds out before it reads or builds anything.
    let said = outcome(&mut command(out.path(), "generate missing.ridge -o new.png")).unwrap_err();
    assert!(said.contains("new.png: permission is denied"), "{said}");
    [&out, &bin]
        .iter()
        .for_each(|folder| fs::set_permissions(folder, Permissions::from_mode(0o755)).unwrap());
}
