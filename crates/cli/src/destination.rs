//! Checking where a file is to go, and what it would replace.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use ridgeline_document::Project;
use ridgeline_project::{holds_work, save_project};

/// Refuses an output that has nowhere to go, or would destroy an input.
pub(crate) fn check_destination(output: &Path, inputs: &[PathBuf]) -> anyhow::Result<()> {
    let name = output.display();
    let has_folder = output.parent().is_some_and(|folder| folder == Path::new("") || folder.is_dir());
    ensure!(has_folder, "cannot write {name}: its folder does not exist; make it first");
    ensure!(!output.is_dir(), "cannot write {name}: it is a folder; choose another name");
    ensure!(!is_among(output, inputs), "cannot write {name}: it is the input; choose another name");
    Ok(())
}

pub(crate) fn is_among(path: &Path, others: &[PathBuf]) -> bool {
    let real = |path| fs::canonicalize(path).ok();
    real(path).is_some_and(|path| others.iter().any(|other| real(other).as_ref() == Some(&path)))
}

/// Saves a project that nobody has drawn on, and not over one that somebody has unless it `is_forced`.
pub(crate) fn save_undrawn(project: &Project, output: &Path, is_forced: bool) -> anyhow::Result<()> {
    ensure!(
        is_forced || !holds_work(output, &project.document),
        "cannot write {}: it holds work that would be lost; choose another name, or give --force",
        output.display()
    );
    Ok(save_project(project, output)?)
}
