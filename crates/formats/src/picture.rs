//! Pictures as heightmaps: what they have in common, and BMP and JPEG.

use std::io::{self, BufRead, Cursor, Seek, Write};

use image::codecs::bmp::BmpEncoder;
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageError, ImageFormat, ImageReader};
use ridgeline_terrain::Field;

use crate::export::Sheet;
use crate::levels::Levels;
use crate::size::checked_size;
use crate::{Map, Problem};

/// A map of a whole picture's interleaved `channels`.
pub(crate) fn from_pixels<T: Copy>(
    size: [usize; 2],
    channels: &[T],
    white: f32,
    level: impl Fn(T) -> f32,
) -> Map {
    let mut levels = Levels::up_to(white);
    let pixels = channels.chunks_exact(channels.len() / (size[0] * size[1]));
    let samples = pixels.map(|pixel| levels.brightness(pixel, &level)).collect();
    Map::in_levels(Field::new(size, samples), levels)
}

/// Reads an 8-bit picture.
pub(crate) fn read(
    file: impl BufRead + Seek,
    format: ImageFormat,
    name: &'static str,
) -> Result<Map, Problem> {
    let picture = decode(file, format, name)?;
    let size = [picture.width(), picture.height()].map(|side| side as usize);
    Ok(from_pixels(size, &picture.into_rgb8(), 255.0, f32::from))
}

/// The pixels, turned the way that a viewer shows them.
pub(crate) fn decode(
    file: impl BufRead + Seek,
    format: ImageFormat,
    name: &'static str,
) -> Result<DynamicImage, Problem> {
    let problem = |error| match error {
        ImageError::Unsupported(error) => Problem::unsupported(name, error),
        error => Problem::damaged(name, error),
    };
    let mut reader = ImageReader::with_format(file, format);
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(problem)?;
    let (columns, rows) = decoder.dimensions();
    checked_size(columns, rows)?;
    let orientation = decoder.orientation().map_err(problem)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(problem)?;
    picture.apply_orientation(orientation);
    Ok(picture)
}

pub(crate) fn read_jpeg(mut file: impl BufRead) -> Result<Map, Problem> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map_err(Problem::Io)?;
    // The decoder paints what is missing grey, which would pass for a plain.
    if !reaches_its_end(&bytes) {
        return Err(Problem::damaged("JPEG", "its end marker is missing"));
    }
    read(Cursor::new(bytes), ImageFormat::Jpeg, "JPEG")
}

fn reaches_its_end(jpeg: &[u8]) -> bool {
    const END_MARKER: [u8; 2] = [0xff, 0xd9];
    // Metadata segments are stepped over, as a thumbnail in one has an end marker of its own.
    let mut rest = jpeg.get(2..).unwrap_or_default();
    while let [0xff, 0xe0..=0xef, high, low, ..] = *rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).any(|pair| pair == END_MARKER)
}

/// Writes 8-bit grey.
pub(crate) fn write_bmp(sheet: &Sheet<'_>, mut out: impl Write) -> io::Result<()> {
    let [columns, rows] = sheet.size;
    let levels: Vec<u8> =
        (0..rows).flat_map(|y| sheet.levels(y, u8::MAX.into())).map(|level| level as u8).collect();
    BmpEncoder::new(&mut out)
        .encode(&levels, columns as u32, rows as u32, ExtendedColorType::L8)
        .map_err(io::Error::other)
}
