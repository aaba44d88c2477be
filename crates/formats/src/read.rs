//! Telling the formats apart.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;

use image::{ImageFormat, RgbaImage};

use crate::{Map, Problem, ReadError, archive, hgt, picture, png, tiff};

/// The usual extensions of the files that [`read_map`] reads.
pub const MAP_EXTENSIONS: &[&str] = &["png", "bmp", "jpg", "jpeg", "tif", "tiff", "hgt", "gz", "zip"];

/// Reads a heightmap. Its content decides the format; only a bare SRTM tile needs the right name.
pub fn read_map(path: &Path) -> Result<Map, ReadError> {
    let has_heights = |map: Map| {
        if map.samples.cells().iter().all(|sample| sample.is_nan()) { Err(Problem::NoData) } else { Ok(map) }
    };
    read(path).and_then(has_heights).map_err(|problem| ReadError { path: path.into(), problem })
}

/// The colours of a PNG, BMP or JPEG. Any other kind of file has none.
pub fn read_picture(path: &Path) -> Result<Option<RgbaImage>, ReadError> {
    let read = || {
        let mut file = BufReader::new(File::open(path).map_err(Problem::Io)?);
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

fn read(path: &Path) -> Result<Map, Problem> {
    let mut file = BufReader::new(File::open(path).map_err(Problem::Io)?);
    let length = file.get_ref().metadata().map_err(Problem::Io)?.len();
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let named_as_tile = name.to_lowercase().contains(".hgt");

    match file.fill_buf().map_err(Problem::Io)? {
        [] => Err(Problem::Empty),
        // A tile has no signature, and its first heights may spell another format's.
        _ if named_as_tile && hgt::size_of_tile(length).is_some() => hgt::read(file, &name),
        [0x89, b'P', b'N', b'G', ..] => png::read(file),
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => tiff::read(file),
        [0xff, 0xd8, 0xff, ..] => picture::read_jpeg(file),
        [b'B', b'M', ..] => picture::read(file, ImageFormat::Bmp, "BMP"),
        [0x1f, 0x8b, ..] => archive::read_gzip(file, &name),
        [b'P', b'K', ..] => archive::read_zip(file, &name),
        _ if named_as_tile => hgt::read(file, &name),
        _ => Err(Problem::UnknownFormat),
    }
}
