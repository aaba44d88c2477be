//! TIFF and GeoTIFF.

mod chunks;
mod geotags;

use std::io::{self, Read, Seek, Write};
use std::path::Path;

use ridgeline_terrain::Terrain;
use serde::{Deserialize, Serialize};
use tiff::decoder::{Decoder, Limits};
use tiff::encoder::TiffEncoder;
use tiff::encoder::colortype::Gray32Float;
use tiff::tags::{SampleFormat, Tag};
use tiff::{ColorType, TiffError, TiffResult};

use self::geotags::Geotags;
use crate::error::checked_size;
use crate::picture::Levels;
use crate::{Map, Problem, WriteError, write_whole};

/// Four 16-bit channels, or one of 64 bits.
const MOST_BYTES_PER_PIXEL: usize = 8;

/// The JSON in the image description of our own files: what GeoTIFF has no tag for.
#[derive(Default, Serialize, Deserialize)]
struct Description {
    sea_level_m: f32,
}

pub(crate) fn read(file: impl Read + Seek) -> Result<Map, Problem> {
    let mut decoder = Decoder::new(file).map_err(problem)?;
    let size = checked_size(decoder.dimensions().map_err(problem)?)?;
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
    let is_unsigned =
        decoder.image_chunk_buffer_layout(0).map_err(problem)?.sample_format == SampleFormat::Uint;
    let geotags = Geotags::read(&mut decoder);
    let spacing_m = geotags.spacing_m(size[1]);

    // Small unsigned samples are a picture's levels, unless they are grey and the file places them.
    if is_unsigned && bits <= 16 && (is_rgb || spacing_m.is_none()) {
        let mut levels = Levels::up_to(f32::from(u16::MAX >> (16 - bits)));
        let level = |pixel: &[f32]| if is_rgb { levels.brightness(pixel, f32::from) } else { pixel[0] };
        let samples = chunks::read(&mut decoder, size, level).map_err(problem)?;
        return Ok(Map { spacing_m, ..Map::in_levels(samples, levels) });
    }
    let description = decoder.get_tag_ascii_string(Tag::ImageDescription).unwrap_or_default();
    let Description { sea_level_m } = serde_json::from_str(&description).unwrap_or_default();
    let samples = chunks::read(&mut decoder, size, |bands| bands[0]).map_err(problem)?;
    Ok(Map { sea_level_m, ..Map::in_metres(geotags.heights_m(samples), spacing_m) })
}

fn problem(error: TiffError) -> Problem {
    match error {
        TiffError::UnsupportedError(error) => Problem::unsupported("TIFF", error),
        TiffError::LimitsExceeded => Problem::unsupported("TIFF", "it has too many bands or too large a tag"),
        error => Problem::damaged("TIFF", error),
    }
}

/// Writes the ground as `f32` metres, with its cell size in GeoTIFF tags.
pub fn write_tiff(terrain: &Terrain, path: &Path) -> Result<(), WriteError> {
    write_whole(path, |out| {
        let description = serde_json::to_string(&Description { sea_level_m: terrain.sea_level_m })?;
        encode(terrain, &description, out).map_err(|error| match error {
            TiffError::IoError(error) => error,
            error => io::Error::other(error),
        })
    })
}

fn encode(terrain: &Terrain, description: &str, out: impl Write + Seek) -> TiffResult<()> {
    let heights_m = &terrain.ground.heights_m;
    let mut encoder = TiffEncoder::new(out)?;
    let mut image = encoder.new_image::<Gray32Float>(heights_m.columns() as u32, heights_m.rows() as u32)?;
    image.encoder().write_tag(Tag::ImageDescription, description)?;
    geotags::write(image.encoder(), &terrain.ground)?;
    image.write_data(heights_m.cells())
}
