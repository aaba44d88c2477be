//! What the commands share in giving their results.

use std::fmt::Display;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::ensure;
use indicatif::{ProgressBar, ProgressStyle};
use ridgeline_terrain::Progress;
use serde::Serialize;

/// Runs `work`, and shows how far it has come if standard error is a terminal.
pub(crate) fn with_bar<T>(work: impl FnOnce(&Progress) -> T) -> T {
    let style = ProgressStyle::with_template("{wide_bar} {percent}%");
    let bar = ProgressBar::new(1000).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
    let (progress, (working, ended)) = (&Progress::default(), channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(Duration::from_millis(200)) == Err(RecvTimeoutError::Timeout) {
                bar.set_position((1000.0 * progress.share()) as u64);
            }
            bar.finish_and_clear();
        });
        let _working = working;
        work(progress)
    })
}

/// Prints a result for people, or as one line of JSON.
pub(crate) fn print(result: &(impl Display + Serialize), json: bool) -> anyhow::Result<()> {
    let text = if json { serde_json::to_string(result)? } else { result.to_string() };
    print_line(&text)
}

/// Prints to standard output.
pub(crate) fn print_line(text: &str) -> anyhow::Result<()> {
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
    /// Both sides, where one number means a square.
    pub(crate) fn or_square(self) -> [usize; 2] {
        match self {
            Self::LongerSide(side) => [side; 2],
            Self::Exactly(size) => size,
        }
    }

    pub(crate) fn parse(text: &str, allowed: RangeInclusive<usize>) -> Result<Self, String> {
        let side = |text: &str| text.trim().parse().ok().filter(|side| allowed.contains(side));
        let size = match text.split_once(['x', 'X', '×']) {
            Some((width, height)) => side(width).zip(side(height)).map(|sides| Self::Exactly(sides.into())),
            None => side(text).map(Self::LongerSide),
        };
        size.ok_or_else(|| format!("give N or WxH, each from {} to {}", allowed.start(), allowed.end()))
    }
}
