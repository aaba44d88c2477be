//! Why a file could not be read or written, and what to do about it.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use crate::Encoding;

/// Samples along each side of a map that is read.
pub const IMPORT_SAMPLES: RangeInclusive<usize> = 2..=MOST_SAMPLES;
pub(crate) const MOST_SAMPLES: usize = 16_385;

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
    #[error(
        "it is not a PNG, BMP, JPEG, TIFF, EXR, RAW, ESRI ASCII or SRTM file; convert it to one of those"
    )]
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
    #[error("a RAW file has no header, and {bytes} bytes make no square; {}", sizes_to_give(fits))]
    RawSize { bytes: usize, fits: Vec<[usize; 2]> },
    #[error("its {bytes} bytes are not {}x{} samples; {}", size[0], size[1], sizes_to_give(fits))]
    WrongRawSize { bytes: usize, size: [usize; 2], fits: Vec<[usize; 2]> },
    #[error("it is not an 8-bit RGB PNG, so it cannot hold {} heights; read it without an encoding", .0.name())]
    NotEncoded(Encoding),
    #[error("line {line}: {complaint}; correct it in a text editor, or export it again")]
    Text { line: usize, complaint: String },
}

fn sizes_to_give(fits: &[[usize; 2]]) -> String {
    let sizes: Vec<_> = fits.iter().map(|[columns, rows]| format!("{columns}x{rows}")).collect();
    match sizes.len() {
        0 => "no size fits, so it may be cut short: export it again".into(),
        _ => format!("unless it is cut short, give its size: {} would fit", sizes.join(", ")),
    }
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
