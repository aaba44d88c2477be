//! Why a file could not be read or written, and what to do about it.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::PathBuf;

use crate::Encoding;
use crate::limits::MOST_SAMPLES;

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
        "it is not a PNG, GeoTIFF, EXR, RAW, ESRI ASCII, XYZ or any other heightmap that Ridgeline knows; convert it to one of those"
    )]
    UnknownFormat,
    #[error("it is {name}, which Ridgeline does not read; {remedy}")]
    Unread { name: &'static str, remedy: &'static str },
    #[error("it is not a PNG, JPEG, WebP, BMP, GIF, TGA, TIFF or SVG picture; save it as one of those")]
    NotAPicture,
    #[error("it has no header of its own, and no .hdr file lies beside it; put that back, or give its size")]
    NoHeader,
    #[error("its points are not on a grid; make one of them with `gdal_grid`, or with QGIS's interpolation")]
    NotAGrid,
    #[error("the {format} data is damaged or cut short ({detail}); download or export it again")]
    Damaged { format: &'static str, detail: String },
    #[error(
        "this kind of {format} is not supported ({detail}); convert it with `gdal_translate -ot Float32 IN OUT.tif`, or save it as a grey PNG"
    )]
    Unsupported { format: &'static str, detail: String },
    #[error("it claims {0}×{1} samples and the limit is {MOST_SAMPLES} a side; crop or shrink it first")]
    TooLarge(usize, usize),
    #[error("its {}×{} samples need {:.1} GB of memory, which is not to be had; free some, or crop or shrink it first", size[0], size[1], *bytes as f64 / f64::from(1 << 30))]
    OutOfMemory { size: [usize; 2], bytes: usize },
    #[error("it has {0}×{1} samples and a map needs at least 2×2; choose a larger one")]
    TooSmall(usize, usize),
    #[error("every sample is marked as no-data; choose a map that covers land")]
    NoData,
    #[error("the archive holds no heightmap; unpack it to see what it has")]
    EmptyArchive,
    #[error("the archive unpacks to over {0}; unpack it yourself, and open the maps that you want")]
    ArchiveTooLarge(String),
    #[error("{name} in it: {problem}")]
    Within { name: String, problem: Box<Problem> },
    #[error(
        "{first} and {other} cannot be joined, as {reason}; open one at a time, or join them with `gdalwarp`"
    )]
    NotTiles { first: String, other: String, reason: &'static str },
    #[error("{0} and {1} cover the same ground; open the one that holds the heights")]
    SameGround(String, String),
    #[error("a RAW file has no header, and {bytes} bytes make no square; {}", sizes_to_give(fits))]
    RawSize { bytes: usize, fits: Vec<[usize; 2]> },
    #[error("its {bytes} bytes are not {}x{} samples; {}", size[0], size[1], sizes_to_give(fits))]
    WrongRawSize { bytes: usize, size: [usize; 2], fits: Vec<[usize; 2]> },
    #[error("it is not a lossless 8-bit RGB picture, so it cannot hold {} heights; read it without an encoding", .0.name())]
    NotEncoded(Encoding),
    #[error("{0} and {1} give it different scales; delete the one that is out of date")]
    TwoScales(String, String),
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
        ErrorKind::NotADirectory => "a part of its path is a file, not a folder; check its folder".into(),
        ErrorKind::InvalidFilename => {
            "its name is too long, or has a letter that is not allowed; change it".into()
        }
        ErrorKind::OutOfMemory => "it needs more memory than is to be had; free some".into(),
        ErrorKind::ReadOnlyFilesystem => "the disk is read-only; choose another".into(),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
            "the disk is full; free some space, or choose another disk".into()
        }
        ErrorKind::FileTooLarge => {
            "it is larger than a file may be there; use a smaller size, or tiles".into()
        }
        _ => error.to_string(),
    }
}
