//! Pictures as heightmaps: what they have in common, and BMP and JPEG.

use std::io::{BufRead, Cursor, Seek};

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};
use ridgeline_terrain::Field;

use crate::error::checked_size;
use crate::map::Levels;
use crate::{Map, Problem};

/// A map of the brightness of pixels of grey or RGB `channels`. Alpha is ignored.
pub(crate) fn from_pixels<Channel: Copy>(
    size: [usize; 2],
    channels: &[Channel],
    white: f32,
    level: impl Fn(Channel) -> f32,
) -> Map {
    let mut coloured = false;
    let brightness = |pixel: &[Channel]| match *pixel {
        [red, green, blue, ..] => {
            let [red, green, blue] = [red, green, blue].map(&level);
            coloured |= red != green || green != blue;
            // Rec. 709 luma, arranged so that a grey pixel keeps its exact level.
            green + 0.2126 * (red - green) + 0.0722 * (blue - green)
        }
        _ => level(pixel[0]),
    };
    let samples = channels.chunks_exact(channels.len() / (size[0] * size[1])).map(brightness).collect();
    let levels = Some(Levels { white, coloured, range_m: None });
    Map { samples: Field::new(size, samples), levels, spacing_m: None, sea_level_m: 0.0 }
}

/// Reads an 8-bit picture, turned the way that a viewer shows it.
pub(crate) fn read(
    file: impl BufRead + Seek,
    format: ImageFormat,
    name: &'static str,
) -> Result<Map, Problem> {
    let problem = |error| match error {
        ImageError::Unsupported(error) => Problem::unsupported(name, error),
        error => Problem::damaged(name, error),
    };
    let mut reader = ImageReader::with_format(file, format);
    reader.no_limits();
    let mut decoder = reader.into_decoder().map_err(problem)?;
    checked_size(decoder.dimensions())?;
    let orientation = decoder.orientation().map_err(problem)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(problem)?;
    picture.apply_orientation(orientation);
    let size = checked_size((picture.width(), picture.height()))?;
    Ok(from_pixels(size, &picture.into_rgb8(), 255.0, f32::from))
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
