//! What reaches the terminal. `println!` panics once a pipe is closed, so nothing here uses it.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use ridgeline_terrain::Progress;
use serde::Serialize;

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
        outcome => outcome.context("cannot write to standard output"),
    }
}

/// Prints to standard error. The work goes on if nobody is reading.
pub(crate) fn say(line: impl Display) {
    writeln!(io::stderr(), "{line}").ok();
}

/// Tells the user of an assumption or a surprise.
pub(crate) fn note(remark: impl Display) {
    say(format_args!("note: {remark}"));
}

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
