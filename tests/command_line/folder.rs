//! A working folder, in which to run the `ridgeline` binary as a user does.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use ridgeline_terrain::Field;
use serde_json::Value;
use tempfile::TempDir;

pub(crate) const VALLEY: &str = r#"{"version": 1, "extent_m": 22950, "seed": 1, "strokes": [
  {"kind": "ridge", "points": [[0.15, 0.70], [0.40, 0.45], [0.85, 0.25]]},
  {"kind": "river", "points": [[0.45, 0.55, 620], [0.60, 1.00, 140]]},
  {"kind": "peak",  "points": [[0.40, 0.45, 2400]]}
]}"#;

pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// One that starts with `valley.ridge` in it.
    pub(crate) fn new() -> Self {
        let folder = Self::empty();
        folder.write("valley.ridge", VALLEY);
        folder
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn sidecar(&self, name: &str) -> Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    pub(crate) fn heights_m(&self, name: &str) -> Field {
        ridgeline_formats::read_map(&self.path(name)).unwrap().heightfield().heights_m
    }

    /// `ridgeline` with the words of `line`, in this folder and with no display.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ridgeline"));
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Standard output and standard error, once the command has exited with `code`.
    pub(crate) fn run(&self, line: &str, code: i32) -> (String, String) {
        let output = self.command(line).output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(code), "ridgeline {line}\n{stderr}");
        (stdout, stderr)
    }

    pub(crate) fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json"), 0).0).unwrap()
    }

    /// Checks that the command fails with `code`, says all of `words` and leaves no file behind.
    pub(crate) fn refuses(&self, line: &str, code: i32, words: &[&str]) {
        let file_count = || fs::read_dir(self.0.path()).unwrap().count();
        let before = file_count();
        let (stdout, stderr) = self.run(line, code);
        assert!(words.iter().all(|word| stderr.contains(word)), "ridgeline {line}\n{stderr}");
        assert_eq!((stdout.as_str(), file_count()), ("", before), "ridgeline {line}");
    }
}
