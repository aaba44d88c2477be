//! TIFF and GeoTIFF.

mod geotags;

use std::io::{self, Read, Seek, Write};
use std::path::Path;

use ridgeline_terrain::{Field, Terrain};
use serde::{Deserialize, Serialize};
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::encoder::TiffEncoder;
use tiff::encoder::colortype::Gray32Float;
use tiff::tags::Tag;
use tiff::{ColorType, TiffError, TiffResult};

use self::geotags::Geotags;
use crate::error::checked_size;
use crate::{Map, Problem, WriteError, picture, write_whole};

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

    let colour = match decoder.colortype().map_err(problem)? {
        ColorType::Gray(8 | 16 | 32 | 64) | ColorType::Multiband { bit_depth: 8 | 16 | 32 | 64, .. } => false,
        ColorType::RGB(8 | 16 | 32) | ColorType::RGBA(8 | 16 | 32) => true,
        other => return Err(Problem::unsupported("TIFF", format_args!("its pixels are {other:?}"))),
    };
    let geotags = Geotags::read(&mut decoder);
    let spacing_m = geotags.spacing_m(size[1]);
    let description = decoder.get_tag_ascii_string(Tag::ImageDescription).unwrap_or_default();
    let Description { sea_level_m } = serde_json::from_str(&description).unwrap_or_default();

    // Unsigned samples are a picture's levels, unless the file places them on the ground.
    let is_picture = colour || spacing_m.is_none();
    let samples = match decoder.read_image().map_err(problem)? {
        DecodingResult::U8(channels) if is_picture => {
            return Ok(Map { spacing_m, ..picture::from_pixels(size, &channels, 255.0, f32::from) });
        }
        DecodingResult::U16(channels) if is_picture => {
            return Ok(Map { spacing_m, ..picture::from_pixels(size, &channels, 65535.0, f32::from) });
        }
        pixels => first_band(size, pixels),
    };
    Ok(Map { sea_level_m, ..Map::in_metres(geotags.heights_m(samples), spacing_m) })
}

fn first_band(size: [usize; 2], pixels: DecodingResult) -> Field {
    fn band<T>(size: [usize; 2], channels: Vec<T>, number: impl Fn(T) -> f32) -> Field {
        let bands = channels.len() / (size[0] * size[1]);
        Field::new(size, channels.into_iter().step_by(bands).map(number).collect())
    }
    match pixels {
        DecodingResult::U8(channels) => band(size, channels, f32::from),
        DecodingResult::I8(channels) => band(size, channels, f32::from),
        DecodingResult::U16(channels) => band(size, channels, f32::from),
        DecodingResult::I16(channels) => band(size, channels, f32::from),
        DecodingResult::F16(channels) => band(size, channels, f32::from),
        DecodingResult::F32(channels) => band(size, channels, f32::from),
        DecodingResult::U32(channels) => band(size, channels, |sample| sample as f32),
        DecodingResult::I32(channels) => band(size, channels, |sample| sample as f32),
        DecodingResult::U64(channels) => band(size, channels, |sample| sample as f32),
        DecodingResult::I64(channels) => band(size, channels, |sample| sample as f32),
        DecodingResult::F64(channels) => band(size, channels, |sample| sample as f32),
    }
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
