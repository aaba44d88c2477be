//! Checking where a file is to go, before any long work.

use std::fs;
use std::path::Path;

use anyhow::ensure;

/// Refuses an output that has nowhere to go, or would destroy the input.
pub(crate) fn check_destination(output: &Path, input: Option<&Path>) -> anyhow::Result<()> {
    let name = output.display();
    let has_folder = output.parent().is_some_and(|folder| folder == Path::new("") || folder.is_dir());
    ensure!(has_folder, "cannot write {name}: its folder does not exist; make it first");
    ensure!(!output.is_dir(), "cannot write {name}: it is a folder; choose another name");
    let real = |path| fs::canonicalize(path).ok();
    let is_input = real(output).is_some_and(|output| input.and_then(real) == Some(output));
    ensure!(!is_input, "cannot write {name}: it is the input; choose another name");
    Ok(())
}
