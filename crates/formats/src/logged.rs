//! Failures that are no reason to stop.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::Path;

/// Notes in the log that `action` failed on `path`, unless it passed or there was no such file.
pub fn log_failure(action: impl Display, path: &Path, outcome: io::Result<()>) {
    if let Some(cause) = outcome.err().filter(|cause| cause.kind() != ErrorKind::NotFound) {
        log::warn!("cannot {action} {}: {cause}", path.display());
    }
}
