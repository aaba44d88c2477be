//! The picture formats that the `image` crate reads.

use std::io::{self, BufRead, Cursor, Seek, Write};

use image::codecs::bmp::BmpEncoder;
use image::{DynamicImage, ExtendedColorType, ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::raster::Raster;
use crate::shades::Shades;
use crate::sheet::Sheet;
use crate::size::checked_size;
use crate::{Encoding, Problem};

pub(crate) fn read(
    file: impl BufRead + Seek,
    format: ImageFormat,
    encoding: Option<Encoding>,
) -> Result<Raster, Problem> {
    let picture = match format {
        ImageFormat::Jpeg => decode_jpeg(file)?,
        _ => decode(file, format)?,
    };
    let size = [picture.width(), picture.height()].map(|side| side as usize);
    let raster = match picture.as_flat_samples_u16() {
        Some(deep) => Shades::raster_of(size, deep.samples, u16::MAX.into(), f32::from, encoding),
        None => Shades::raster_of(size, picture.as_bytes(), u8::MAX.into(), f32::from, encoding),
    };
    // One level of red is hundreds of metres, and JPEG keeps no level exactly.
    if format == ImageFormat::Jpeg && !raster.has_levels() {
        return Err(Problem::Unread {
            name: "a JPEG of packed heights",
            remedy: "download the tile as a PNG",
        });
    }
    Ok(raster)
}

/// The pixels, turned the way that a viewer shows them.
pub(crate) fn decode(file: impl BufRead + Seek, format: ImageFormat) -> Result<DynamicImage, Problem> {
    let name = match format {
        ImageFormat::Png => "PNG",
        ImageFormat::Bmp => "BMP",
        ImageFormat::Jpeg => "JPEG",
        ImageFormat::WebP => "WebP",
        _ => "picture",
    };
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

fn decode_jpeg(mut file: impl BufRead) -> Result<DynamicImage, Problem> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map_err(Problem::Io)?;
    // The decoder paints what is missing grey, which would pass for a plain.
    if !reaches_its_end(&bytes) {
        return Err(Problem::damaged("JPEG", "its end marker is missing"));
    }
    decode(Cursor::new(bytes), ImageFormat::Jpeg)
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
