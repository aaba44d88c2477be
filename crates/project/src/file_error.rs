//! Why a file could not be opened or saved.

use std::path::PathBuf;

use ridgeline_document::{ProjectError, limits};
use ridgeline_formats::{ReadError, WriteError};
use ridgeline_script::Diagnostic;

/// A file that could not be opened or saved. The message names it and says what to do.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message describes its variant")]
pub enum FileError {
    #[error(transparent)]
    Read(#[from] ReadError),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("cannot open {}: {problem}", path.display())]
    Project { path: PathBuf, problem: ProjectError },
    #[error(
        "cannot open {}: it is not a PNG, GeoTIFF or other heightmap that Ridgeline knows, nor a picture, a \
         project or a .tdl, .txt or .xml script; convert it to one of those",
        .0.display()
    )]
    Unrecognised(PathBuf),
    #[error("cannot find strokes in {}: it has thousands of lines; trace it by hand, with the picture under the map", .0.display())]
    TooManyLines(PathBuf),
    #[error(
        "cannot save {}: it would be over {} MB, and would not open again; remove its reference or some locks",
        .0.display(),
        limits::FILE_BYTES >> 20
    )]
    TooLargeToSave(PathBuf),
    #[error("cannot build {}: line {}, column {}: {}; {}", path.display(), first.line, first.column, first.message, first.hint)]
    Script { path: PathBuf, first: Box<Diagnostic> },
    #[error(
        "cannot open {}: it is over the {} MB that a script may be, with at most 1,000,000 objects; divide it",
        .0.display(),
        ridgeline_script::MOST_BYTES >> 20
    )]
    ScriptTooLarge(PathBuf),
    #[error("cannot save {}: only TDL with no errors has an XML form; save it as .tdl or .txt", .0.display())]
    NotForXml(PathBuf),
}
