//! PNG. Gamma and colour profiles are neither written nor applied: they would bend the heights.

use std::io::{self, BufRead, Seek};
use std::path::Path;

use image::{ImageFormat, RgbaImage};
use png::{BitDepth, ColorType, Compression, Decoder, Encoder, Transformations};
use ridgeline_terrain::Terrain;
use serde::{Deserialize, Serialize};

use crate::error::checked_size;
use crate::{Map, Problem, WriteError, picture, write_whole};

const SCALE_KEYWORD: &str = "Ridgeline";
const WHITE: f32 = u16::MAX as f32;

/// The JSON in the text chunk that lets our own files reopen in metres.
#[derive(Serialize, Deserialize)]
struct Scale {
    min_m: f32,
    max_m: f32,
    extent_m: [f32; 2],
    sea_level_m: f32,
}

impl Scale {
    fn parse(json: &str) -> Option<Self> {
        let scale: Self = serde_json::from_str(json).ok()?;
        let positive = scale.extent_m.iter().all(|side_m| side_m.is_normal() && *side_m > 0.0);
        let range_m = scale.max_m - scale.min_m;
        (positive && range_m.is_finite() && range_m >= 0.0 && scale.sea_level_m.is_finite()).then_some(scale)
    }

    fn apply(&self, map: Map) -> Map {
        let map =
            map.with_range_m([self.min_m, self.max_m]).with_extent_m(self.extent_m[0].max(self.extent_m[1]));
        Map { sea_level_m: self.sea_level_m, ..map }
    }
}

pub(crate) fn read(file: impl BufRead + Seek) -> Result<Map, Problem> {
    let damaged = |error| Problem::damaged("PNG", error);
    let mut decoder = Decoder::new(file);
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_iccp_chunk(true);
    let size = checked_size(decoder.read_header_info().map_err(damaged)?.size())?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut bytes = vec![0; reader.output_buffer_size().ok_or(Problem::TooLarge(size[0], size[1]))?];
    let frame = reader.next_frame(&mut bytes).map_err(damaged)?;
    if [frame.width as usize, frame.height as usize] != size {
        return Err(Problem::unsupported("PNG", "it is an animation"));
    }
    // An editor may have moved the text behind the pixels.
    reader.finish().map_err(damaged)?;

    let map = match frame.bit_depth {
        BitDepth::Sixteen => {
            picture::from_pixels(size, bytes.as_chunks().0, WHITE, |pair| u16::from_be_bytes(pair).into())
        }
        _ => picture::from_pixels(size, &bytes, 255.0, f32::from),
    };
    let text = reader.info().uncompressed_latin1_text.iter().find(|text| text.keyword == SCALE_KEYWORD);
    Ok(match text.and_then(|text| Scale::parse(&text.text)) {
        Some(scale) => scale.apply(map),
        None => map,
    })
}

/// Writes the ground as 16-bit grey, from black at its lowest to white at its highest.
pub fn write_png(terrain: &Terrain, path: &Path) -> Result<(), WriteError> {
    let heights_m = &terrain.ground.heights_m;
    let (min_m, max_m) = heights_m.range();
    let extent_m = terrain.ground.extent_m().to_array();
    let scale = Scale { min_m, max_m, extent_m, sea_level_m: terrain.sea_level_m };
    let levels_per_m = if max_m > min_m { f64::from(WHITE) / f64::from(max_m - min_m) } else { 0.0 };
    let level = |&height_m: &f32| (f64::from(height_m - min_m) * levels_per_m + 0.5) as u16;

    write_whole(path, |out| {
        let mut encoder = Encoder::new(out, heights_m.columns() as u32, heights_m.rows() as u32);
        encoder.set_color(ColorType::Grayscale);
        encoder.set_depth(BitDepth::Sixteen);
        encoder.set_compression(Compression::Fast);
        encoder.add_text_chunk(SCALE_KEYWORD.into(), serde_json::to_string(&scale)?)?;
        let mut writer = encoder.write_header()?;
        let bytes: Vec<u8> = heights_m.cells().iter().map(level).flat_map(u16::to_be_bytes).collect();
        writer.write_image_data(&bytes)?;
        Ok(writer.finish()?)
    })
}

/// Writes a picture to look at, such as a rendered view.
pub fn write_picture(picture: &RgbaImage, path: &Path) -> Result<(), WriteError> {
    write_whole(path, |out| picture.write_to(out, ImageFormat::Png).map_err(io::Error::other))
}
