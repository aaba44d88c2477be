//! Why a file could not be read or written, and what to do about it.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

/// The most samples along a side that a map may have.
const MOST_SAMPLES: usize = 16_385;

/// A file that could not be read.
#[derive(Debug, thiserror::Error)]
#[error("cannot read {}: {problem}", path.display())]
pub struct ReadError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub problem: Problem,
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message describes its variant")]
pub enum Problem {
    #[error("{}", explain(.0, "there is no such file; check its name and folder"))]
    Io(io::Error),
    #[error("the file is empty; download or export it again")]
    Empty,
    #[error("it is not a PNG, BMP, JPEG, TIFF or SRTM .hgt file; convert it to one of those")]
    UnknownFormat,
    #[error("the {format} data is damaged or cut short ({detail}); download or export it again")]
    Damaged { format: &'static str, detail: String },
    #[error("this kind of {format} is not supported ({detail}); export it as a plain grey TIFF or PNG")]
    Unsupported { format: &'static str, detail: String },
    #[error("it claims {0}×{1} samples and the limit is {MOST_SAMPLES} a side; crop or shrink it first")]
    TooLarge(usize, usize),
    #[error("it has {0}×{1} samples and a map needs at least 2×2; choose a larger one")]
    TooSmall(usize, usize),
    #[error("every sample is marked as no-data; choose a map that covers land")]
    NoData,
    #[error("the archive holds {0} .hgt tiles, not one; unpack it and open the map you want")]
    NotOneTile(usize),
}

impl Problem {
    pub(crate) fn damaged(format: &'static str, detail: impl Display) -> Self {
        Self::Damaged { format, detail: detail.to_string() }
    }

    pub(crate) fn unsupported(format: &'static str, detail: impl Display) -> Self {
        Self::Unsupported { format, detail: detail.to_string() }
    }
}

/// The size that a header claims, if it is one to allocate for.
pub(crate) fn checked_size((columns, rows): (u32, u32)) -> Result<[usize; 2], Problem> {
    let (columns, rows) = (columns as usize, rows as usize);
    if columns.max(rows) > MOST_SAMPLES {
        Err(Problem::TooLarge(columns, rows))
    } else if columns.min(rows) < 2 {
        Err(Problem::TooSmall(columns, rows))
    } else {
        Ok([columns, rows])
    }
}

/// A file that could not be written. Whatever was at its path is untouched.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {}", path.display(), explain(cause, "its folder does not exist; make it first"))]
pub struct WriteError {
    /// The file.
    pub path: PathBuf,
    /// What stopped it.
    pub cause: io::Error,
}

fn explain(error: &io::Error, when_not_found: &str) -> String {
    match error.kind() {
        ErrorKind::NotFound => when_not_found.into(),
        ErrorKind::IsADirectory => "it is a folder; name a file".into(),
        ErrorKind::PermissionDenied => "permission is denied; change that, or choose another file".into(),
        ErrorKind::StorageFull => "the disk is full; free some space, or choose another disk".into(),
        _ => error.to_string(),
    }
}
