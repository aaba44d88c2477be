//! Running the program, and seeing what it has left.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Command;

use ridgeline_terrain::{Field, Heightfield, Seed, Terrain};

pub(crate) const PROGRAM: &str = env!("CARGO_BIN_EXE_ridgeline");

/// The program with the words of `line`, to be run in `folder`.
pub(crate) fn ridgeline(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(PROGRAM);
    command.args(line.split_whitespace()).current_dir(folder);
    command
}

/// The same, under the shell's `ulimit` with these options.
pub(crate) fn limited(limit: &str, folder: &Path, line: &str) -> Command {
    // Without the trap, a file that reaches its limit kills the program, as no disk does.
    let script = format!(r#"trap '' XFSZ; ulimit {limit}; exec "$0" {line} "$@""#);
    let mut command = Command::new("sh");
    command.args(["-c", &script, PROGRAM]).current_dir(folder);
    command
}

/// What it printed to standard error, if it succeeded or refused cleanly. Any other end fails the test.
pub(crate) fn outcome(command: &mut Command) -> Result<String, String> {
    let output = command.output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    match output.status.code() {
        Some(0) => Ok(said),
        Some(1) => Err(said),
        _ => panic!("{command:?} ended with {}:\n{said}", output.status),
    }
}

/// Writes a map of rough hills, which differ with the `seed`.
pub(crate) fn write_survey(path: &Path, samples: usize, seed: u64) {
    let waves = Seed::new(seed).waves();
    let height_m = |x, y| 900.0 + 200.0 * waves.at([x as f32, y as f32].into(), 60.0, 5);
    let ground = Heightfield { heights_m: Field::from_fn([samples; 2], height_m), cell_m: 30.0 };
    ridgeline_project::export(&Terrain::new(ground, 0.0), path).unwrap();
}

/// Everything in `folder`, hidden or not, with the bytes of each file.
pub(crate) fn contents(folder: &Path) -> BTreeMap<OsString, Option<Vec<u8>>> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries.map(|entry| (entry.file_name(), fs::read(entry.path()).ok())).collect()
}
