//! Telling whether something else has written a file.

use std::fs;
use std::path::Path;
use std::time::SystemTime;

/// A file as it was at one moment.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Revision {
    modified: SystemTime,
    /// Some file systems keep times only to two seconds.
    bytes: u64,
}

impl Revision {
    /// Whether the file at `path` is there, and is no longer as it `was`.
    pub(crate) fn has_changed(path: &Path, was: Option<Self>) -> bool {
        Self::of(path).is_some_and(|now| Some(now) != was)
    }

    /// A missing file has none.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).ok()?;
        Some(Self { modified: file.modified().ok()?, bytes: file.len() })
    }
}
