//! Failures that are no reason to stop.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::Path;

/// The value of `outcome`. If there is none, the log notes that `action` failed on `path`, unless there was no such file.
pub fn log_failure<T>(action: impl Display, path: &Path, outcome: io::Result<T>) -> Option<T> {
    let note = |cause: &io::Error| {
        if cause.kind() != ErrorKind::NotFound {
            log::warn!("cannot {action} {}: {cause}", path.display());
        }
    };
    outcome.inspect_err(note).ok()
}
