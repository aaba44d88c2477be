//! TIFF and GeoTIFF.

mod chunks;
mod geotags;

use std::io::{self, Read, Seek, Write};

use tiff::decoder::{Decoder, Limits};
use tiff::encoder::TiffEncoder;
use tiff::encoder::colortype::Gray32Float;
use tiff::tags::{PhotometricInterpretation, SampleFormat, Tag};
use tiff::{ColorType, TiffError, TiffResult};

use self::geotags::Geotags;
use crate::export::Sheet;
use crate::levels::Levels;
use crate::scale::Scale;
use crate::size::checked_size;
use crate::{Map, Problem};

/// Four 16-bit channels, or one of 64 bits.
const MOST_BYTES_PER_PIXEL: usize = 8;

pub(crate) fn read(file: impl Read + Seek) -> Result<Map, Problem> {
    let mut decoder = Decoder::new(file).map_err(problem)?;
    let (columns, rows) = decoder.dimensions().map_err(problem)?;
    let size = checked_size(columns, rows)?;
    let mut limits = Limits::default();
    limits.decoding_buffer_size = limits.decoding_buffer_size.max(size[0] * size[1] * MOST_BYTES_PER_PIXEL);
    limits.intermediate_buffer_size = limits.decoding_buffer_size;
    let mut decoder = decoder.with_limits(limits);

    let (bits, is_rgb) = match decoder.colortype().map_err(problem)? {
        ColorType::Gray(bits @ (8 | 16 | 32 | 64))
        | ColorType::Multiband { bit_depth: bits @ (8 | 16 | 32 | 64), .. } => (bits, false),
        ColorType::RGB(bits @ (8 | 16 | 32)) | ColorType::RGBA(bits @ (8 | 16 | 32)) => (bits, true),
        other => return Err(Problem::unsupported("TIFF", format_args!("its pixels are {other:?}"))),
    };
    let format = decoder.image_chunk_buffer_layout(0).map_err(problem)?.sample_format;
    let (is_unsigned, is_float) = (format == SampleFormat::Uint, format == SampleFormat::IEEEFP);
    let geotags = Geotags::read(&mut decoder);
    let spacing_m = geotags.spacing_m(size[1]);
    let white = || f32::from(u16::MAX >> (16 - bits));

    // Small unsigned samples are a picture's levels, unless they are grey and the file places them.
    if is_unsigned && bits <= 16 && (is_rgb || spacing_m.is_none()) {
        let mut levels = Levels::up_to(white());
        let level = |pixel: &[f32]| if is_rgb { levels.brightness(pixel, f32::from) } else { pixel[0] };
        let samples = chunks::read(&mut decoder, size, level).map_err(problem)?;
        return Ok(Map { spacing_m, ..Map::in_levels(samples, levels) });
    }
    let description = decoder.get_tag_ascii_string(Tag::ImageDescription).unwrap_or_default();
    // The decoder inverts a file that is to be shown as a negative, whose stored numbers are still its metres.
    let shown = decoder.get_tag_u32(Tag::PhotometricInterpretation).map_err(problem)?;
    let is_negative = shown == u32::from(PhotometricInterpretation::WhiteIsZero.to_u16());
    let inverted_from = match (is_negative, is_unsigned) {
        (false, _) => None,
        (true, false) => Some(1.0),
        (true, true) if bits <= 16 => Some(white()),
        (true, true) => return Err(Problem::unsupported("TIFF", "it is a negative of over 16 bits")),
    };
    let stored = |bands: &[f32]| inverted_from.map_or(bands[0], |white| white - bands[0]);
    let samples = chunks::read(&mut decoder, size, stored).map_err(problem)?;
    let map = Map::in_metres(geotags.heights_m(samples), spacing_m);
    // Another program may have cropped the file and kept its description, so only the tags give its size.
    Ok(match Scale::parse(&description) {
        Some(Scale { sea_level_m, attribution, .. }) => Map { sea_level_m, attribution, ..map },
        None if is_float && spacing_m.is_none() => Map { levels: Levels::suspected_in(&map.samples), ..map },
        None => map,
    })
}

fn problem(error: TiffError) -> Problem {
    match error {
        TiffError::UnsupportedError(error) => Problem::unsupported("TIFF", error),
        TiffError::LimitsExceeded => Problem::unsupported("TIFF", "it has too many bands or too large a tag"),
        error => Problem::damaged("TIFF", error),
    }
}

/// Writes `f32` metres, with the cell size in GeoTIFF tags.
pub(crate) fn write(sheet: &Sheet<'_>, out: impl Write + Seek) -> io::Result<()> {
    encode(sheet, out).map_err(io::Error::other)
}

fn encode(sheet: &Sheet<'_>, out: impl Write + Seek) -> TiffResult<()> {
    let mut encoder = TiffEncoder::new(out)?;
    let mut image = encoder.new_image::<Gray32Float>(sheet.size[0] as u32, sheet.size[1] as u32)?;
    image.encoder().write_tag(Tag::ImageDescription, sheet.scale.to_ascii_json()?.as_str())?;
    geotags::write(image.encoder(), sheet)?;
    image.rows_per_strip(1)?;
    sheet.each_row(|y| image.write_strip(sheet.heights_m(y)))?;
    image.finish()
}
