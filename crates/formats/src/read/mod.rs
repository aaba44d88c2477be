//! From paths to a map: recognising, unpacking, reading, joining, and settling what is left unsaid.

mod archive;
mod assume;
mod companions;
mod format;
mod mosaic;
mod terrain_party;

use std::fs::File;
use std::io::{BufReader, Cursor, ErrorKind};
use std::path::Path;

use image::ImageFormat;
use ridgeline_terrain::Field;

pub(crate) use self::companions::describing;
pub use self::companions::is_companion;
use self::format::Format;
pub(crate) use self::format::unread;
use self::mosaic::Mosaic;
use crate::markers::EARTH_M;
use crate::raster::{Numbers, Raster};
use crate::sidecar::Described;
use crate::{
    Encoding, Hints, Map, Note, Problem, ReadError, ascii_grid, exr, extension, hgt, picture, png, tiff, xyz,
};

/// The usual extensions of the files that [`read_map`] reads.
pub const MAP_EXTENSIONS: &[&str] = &[
    "png", "bmp", "jpg", "jpeg", "webp", "pgm", "tga", "tif", "tiff", "exr", "raw", "r8", "r16", "r32",
    "asc", "xyz", "csv", "bil", "flt", "hgt", "gz", "tgz", "zip",
];

/// Reads a heightmap. Its content decides the format; only those with no header need the right name.
pub fn read_map(path: &Path) -> Result<Map, ReadError> {
    read_map_with(path, Hints::default())
}

/// [`read_map`], with less to guess.
pub fn read_map_with(path: &Path, hints: Hints) -> Result<Map, ReadError> {
    read_tiles(&[path], hints)
}

/// Reads one or more neighbouring heightmaps as one. The files that go beside them may be among `paths`.
pub fn read_tiles(paths: &[impl AsRef<Path>], hints: Hints) -> Result<Map, ReadError> {
    let has_a_map = !paths.iter().all(|path| is_companion(path.as_ref()));
    let mut mosaic = Mosaic::default();
    for path in paths.iter().map(AsRef::as_ref).filter(|path| !(has_a_map && is_companion(path))) {
        let added = raster(path, hints).and_then(|tile| mosaic.add(name_of(path), tile));
        added.map_err(|problem| ReadError { path: path.into(), problem })?;
    }
    let map = mosaic.joined().map(|raster| raster.into_map(hints));
    let map = map.and_then(|map| if map.has_heights() { Ok(map) } else { Err(Problem::NoData) });
    map.map_err(|problem| ReadError {
        path: paths.first().map(|it| it.as_ref().into()).unwrap_or_default(),
        problem,
    })
}

/// The metres in the bytes of a web map's PNG or WebP tile, with NaN where it is black, transparent or past
/// any height on Earth. Nothing, if its colours are not packed heights.
pub fn read_elevation_tile(bytes: &[u8]) -> Option<Field> {
    let Raster { samples, numbers, .. } = match image::guess_format(bytes).ok()? {
        ImageFormat::Png => png::read(Cursor::new(bytes), None).ok()?,
        format @ ImageFormat::WebP => picture::read(Cursor::new(bytes), format, None).ok()?,
        _ => return None,
    };
    match numbers {
        Numbers::Heights => Some(samples.map(|it| if EARTH_M.contains(&it) { it } else { f32::NAN })),
        _ => (samples.range().1 <= 0.0).then(|| samples.map(|_| f32::NAN)),
    }
}

/// Whether the file at `path` is a map that an export wrote.
pub(crate) fn is_ours(path: &Path) -> bool {
    raster(path, Hints::default()).is_ok_and(|raster| raster.ours.is_some())
}

pub(crate) fn open(path: &Path) -> Result<BufReader<File>, Problem> {
    // Windows would only say that permission is denied.
    let file = if path.is_dir() { Err(ErrorKind::IsADirectory.into()) } else { File::open(path) };
    file.map(BufReader::new).map_err(Problem::Io)
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// The file at `path`, with all that the files beside it say.
fn raster(path: &Path, hints: Hints) -> Result<Raster, Problem> {
    let described = Described::beside(path);
    let format = Format::of(path, hints, described.as_ref().ok().and_then(Option::as_ref))?;
    let file = open(path)?;
    let length = file.get_ref().metadata().map_err(Problem::Io)?.len();
    let mut raster = match format {
        Format::Archive(kind) => return archive::read(kind, path, hints),
        Format::Png => png::read(file, hints.encoding),
        Format::Picture(format) => picture::read(file, format, hints.encoding),
        Format::Tiff => tiff::read(file, hints.encoding),
        Format::Exr => exr::read(file),
        Format::AsciiGrid => ascii_grid::read(file, length),
        Format::Xyz => xyz::read(file),
        Format::Hgt => hgt::read(file, &name_of(path)),
        Format::Headed(header) => header.read(file, length, hints),
        Format::Raw(raw) => raw.read(file),
    }?;
    let is_missed =
        |&packed: &Encoding| packed != Encoding::Grey && !raster.notes.contains(&Note::Decoded(packed));
    if let Some(packed) = hints.encoding.filter(is_missed) {
        return Err(Problem::NotEncoded(packed));
    }
    if raster.ours.is_none() && matches!(raster.numbers, Numbers::Levels(_) | Numbers::Floats) {
        match described?.filter(|described| described.size == raster.samples.size()) {
            Some(described) => described.scale.apply(&mut raster),
            None => terrain_party::scale(&mut raster, path),
        }
    }
    companions::read(path, &mut raster);
    Ok(raster.tidied(hints.no_data))
}
