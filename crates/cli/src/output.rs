//! What the commands share in giving their results.

use std::fmt::Display;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::ensure;
use serde::Serialize;

/// Prints a result for people, or as one line of JSON.
pub(crate) fn print(result: &(impl Display + Serialize), json: bool) -> anyhow::Result<()> {
    let text = if json { serde_json::to_string(result)? } else { result.to_string() };
    match writeln!(io::stdout(), "{}", text.trim_end()) {
        // A reader such as `head` has had enough, which is no failure.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => Ok(outcome?),
    }
}

/// Refuses, before any long work, an output that has nowhere to go or would destroy the input.
pub(crate) fn check_destination(output: &Path, input: &Path) -> anyhow::Result<()> {
    let name = output.display();
    let has_folder = output.parent().is_some_and(|folder| folder == Path::new("") || folder.is_dir());
    ensure!(has_folder, "cannot write {name}: its folder does not exist; make it first");
    let is_input = fs::canonicalize(output).is_ok_and(|output| fs::canonicalize(input).ok() == Some(output));
    ensure!(!is_input, "cannot write {name}: it is the input; choose another name");
    Ok(())
}

/// `N` or `WxH`.
#[derive(Clone, Copy)]
pub(crate) enum Size {
    LongerSide(usize),
    Exactly([usize; 2]),
}

impl Size {
    pub(crate) fn parse(text: &str, allowed: RangeInclusive<usize>) -> Result<Self, String> {
        let side = |text: &str| text.trim().parse().ok().filter(|side| allowed.contains(side));
        let size = match text.split_once(['x', 'X', '×']) {
            Some((width, height)) => side(width).zip(side(height)).map(|sides| Self::Exactly(sides.into())),
            None => side(text).map(Self::LongerSide),
        };
        size.ok_or_else(|| format!("give N or WxH, each from {} to {}", allowed.start(), allowed.end()))
    }
}
