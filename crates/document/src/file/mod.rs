//! The `.ridge` file, as `docs/project-file.md` specifies it. Each module has the records of one part, which
//! serde reads and writes.
//!
//! A file that opened once must open for ever, with the same meaning. So no field or default here may
//! change, and all that an earlier version needs is in `version_1`.

mod axes;
mod ground;
mod layout;
mod look;
mod maps;
mod origins;
mod project;
mod regions;
mod retouches;
mod scene;
mod script;
mod strokes;
#[cfg(test)]
mod tests;
mod underlay;
mod version_1;

use crate::limits::{self, LimitError};

/// The version that this program writes, and the newest that it reads.
const VERSION: u64 = 2;

fn is_false(flag: &bool) -> bool {
    !flag
}

/// Why some bytes are not a project.
#[derive(Debug, thiserror::Error)]
pub enum ProjectError {
    /// Longer than [`limits::FILE_BYTES`].
    #[error("it is larger than the {} MB that a project may be", limits::FILE_BYTES >> 20)]
    TooLarge,
    /// No bytes, or only white space.
    #[error("it is empty; a project starts like {{\"version\": 1, \"strokes\": []}}")]
    Empty,
    /// Not a JSON object with a version.
    #[error("it is not a Ridgeline project, which is JSON that starts like {{\"version\": 1")]
    NotAProject,
    /// JSON has none, and saving would lose them.
    #[error("line {line} has a comment, which JSON does not allow; delete it in a text editor")]
    Comment {
        /// Counted from 1.
        line: usize,
    },
    /// From a later release.
    #[error(
        "it is a version {0} project, and this Ridgeline reads up to version {VERSION}; update Ridgeline"
    )]
    Newer(u64),
    /// The text stops before the JSON does.
    #[error("it is cut short at line {line}; restore the whole file")]
    CutShort {
        /// The last line, counted from 1.
        line: usize,
    },
    /// Bad syntax, or a field that is unknown or of the wrong type.
    #[error("{0}; correct it in a text editor")]
    Malformed(serde_json::Error),
    /// A value past its limit.
    #[error(transparent)]
    OutOfRange(#[from] LimitError),
    /// Compressed heights that do not decode.
    #[error("its {field} is damaged ({cause}); delete the \"{field}\" field to open the strokes without it")]
    Damaged {
        /// `ground`, `reference`, `underlay`, `base`, `stamps` or `retouches`.
        field: &'static str,
        /// What is wrong with it.
        cause: String,
    },
    /// The same, in the ground that a lock keeps.
    #[error("its locked ground is damaged ({cause}); delete the \"locked\" field and each \"lock\" retouch")]
    DamagedLock {
        /// What is wrong with it.
        cause: String,
    },
}

impl From<serde_json::Error> for ProjectError {
    fn from(error: serde_json::Error) -> Self {
        if error.is_eof() { Self::CutShort { line: error.line() } } else { Self::Malformed(error) }
    }
}
