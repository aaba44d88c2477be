//! Telling the formats apart.

use std::fs::File;
use std::io::{BufRead, BufReader, Cursor, ErrorKind};
use std::path::Path;

use image::{ImageFormat, RgbaImage};
use ridgeline_terrain::Field;

use crate::export::sidecar::Described;
use crate::raw::Raw;
use crate::{
    ByteOrder, Encoding, Map, Note, Problem, ReadError, Unit, archive, ascii_grid, exr, hgt, picture, png,
    terrain_party, tiff,
};

/// The usual extensions of the files that [`read_map`] reads.
pub const MAP_EXTENSIONS: &[&str] =
    &["png", "bmp", "jpg", "jpeg", "tif", "tiff", "exr", "raw", "r16", "r32", "asc", "hgt", "gz", "zip"];

/// What the user knows of a file that it does not say itself. Whatever is left out is guessed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    /// How a PNG's colours stand for heights.
    pub encoding: Option<Encoding>,
    /// The `[columns, rows]` of a raw file. With it, a file of any name is read as one.
    pub raw_size: Option<[usize; 2]>,
    /// The byte order of a raw file.
    pub byte_order: Option<ByteOrder>,
}

/// Reads a heightmap. Its content decides the format; only those with no header need the right name.
pub fn read_map(path: &Path) -> Result<Map, ReadError> {
    read_map_with(path, Hints::default())
}

/// [`read_map`], with less to guess.
pub fn read_map_with(path: &Path, hints: Hints) -> Result<Map, ReadError> {
    let checked = read(path, hints).and_then(|map| check_decoded(map, hints.encoding));
    let has_heights = |map: Map| if map.has_heights() { Ok(map) } else { Err(Problem::NoData) };
    checked.and_then(has_heights).map_err(|problem| ReadError { path: path.into(), problem })
}

/// The metres in the bytes of a Terrarium PNG, with NaN where it is transparent.
pub fn read_terrarium_tile(bytes: &[u8]) -> Result<Field, Problem> {
    let encoding = Some(Encoding::Terrarium);
    Ok(check_decoded(png::read(Cursor::new(bytes), encoding)?, encoding)?.samples)
}

fn check_decoded(map: Map, encoding: Option<Encoding>) -> Result<Map, Problem> {
    let is_missed =
        |&packed: &Encoding| packed != Encoding::Grey && !map.guesses.contains(&Note::Decoded(packed));
    encoding.filter(is_missed).map_or(Ok(map), |packed| Err(Problem::NotEncoded(packed)))
}

/// The colours of a PNG, BMP or JPEG. Any other kind of file has none.
pub fn read_picture(path: &Path) -> Result<Option<RgbaImage>, ReadError> {
    let read = || {
        let mut file = open(path)?;
        let (format, name) = match image::guess_format(file.fill_buf().map_err(Problem::Io)?) {
            Ok(format @ ImageFormat::Png) => (format, "PNG"),
            Ok(format @ ImageFormat::Bmp) => (format, "BMP"),
            Ok(format @ ImageFormat::Jpeg) => (format, "JPEG"),
            _ => return Ok(None),
        };
        Ok(Some(picture::decode(file, format, name)?.into_rgba8()))
    };
    read().map_err(|problem| ReadError { path: path.into(), problem })
}

fn open(path: &Path) -> Result<BufReader<File>, Problem> {
    // Windows would only say that permission is denied.
    let file = if path.is_dir() { Err(ErrorKind::IsADirectory.into()) } else { File::open(path) };
    file.map(BufReader::new).map_err(Problem::Io)
}

fn read(path: &Path, hints: Hints) -> Result<Map, Problem> {
    let mut file = open(path)?;
    let length = file.get_ref().metadata().map_err(Problem::Io)?.len();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let named_as_tile = name.to_lowercase().contains(".hgt");
    let described = Described::beside(path);
    let raw = Raw::new(&name, length, hints, described.as_ref().ok().and_then(Option::as_ref));
    // A file with a header may need no JSON, so that is refused only once it is known to.
    let described = if raw.is_some() { Ok(described?) } else { described };

    let map = match (file.fill_buf().map_err(Problem::Io)?, raw) {
        ([], _) => Err(Problem::Empty),
        // A tile has no signature, and its first heights may spell another format's.
        _ if named_as_tile && hgt::size_of_tile(length).is_some() => hgt::read(file, &name),
        ([0x89, b'P', b'N', b'G', ..], _) => png::read(file, hints.encoding),
        ([b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..], _) => tiff::read(file),
        ([0x76, 0x2f, 0x31, 0x01, ..], _) => exr::read(file),
        (start, _) if ascii_grid::starts(start) => ascii_grid::read(file, length),
        // So may a raw file's spell one of the short signatures below.
        (_, Some(raw)) if raw.has_a_size() => raw.read(file),
        ([0xff, 0xd8, 0xff, ..], _) => picture::read_jpeg(file),
        ([b'B', b'M', ..], _) => picture::read(file, ImageFormat::Bmp, "BMP"),
        ([0x1f, 0x8b, 8, ..], _) => archive::read_gzip(file, &name),
        ([b'P', b'K', 3 | 5, 4 | 6, ..], _) => archive::read_zip(file, length, &name),
        (_, Some(raw)) => raw.read(file),
        _ if named_as_tile => hgt::read(file, &name),
        _ if name.to_lowercase().ends_with(".asc") => ascii_grid::read(file, length),
        _ => Err(Problem::UnknownFormat),
    }?;
    if map.unit() == Unit::Metres {
        return Ok(map);
    }
    Ok(match described?.filter(|described| described.size == map.samples.size()) {
        Some(described) => described.scale.apply(map),
        None => terrain_party::scaled(map, path),
    })
}
