//! PNG. Gamma and colour profiles are neither written nor applied: they would bend the heights.

use std::io::{self, BufRead, Seek, Write};
use std::path::Path;

use glam::Vec2;
use image::{ImageFormat, RgbaImage};
use png::{BitDepth, ColorType, Compression, Decoder, Encoder, Transformations};
use rayon::prelude::*;

use crate::raster::Raster;
use crate::scale::Scale;
use crate::shades::Shades;
use crate::sheet::Sheet;
use crate::size::checked_size;
use crate::{Encoding, Problem, WriteError, write_whole};

const SCALE_KEYWORD: &str = "Ridgeline";
const WHITE: f32 = u16::MAX as f32;
/// Rows are worked out this many at a time, so that no whole picture is ever held.
const BAND_ROWS: usize = 64;
const CHUNK_BYTES: usize = 1 << 18;

pub(crate) fn read(file: impl BufRead + Seek, encoding: Option<Encoding>) -> Result<Raster, Problem> {
    let damaged = |error| Problem::damaged("PNG", error);
    let mut decoder = Decoder::new(file);
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let size = checked_size(header.width, header.height)?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut bytes = vec![0; reader.output_buffer_size().ok_or(Problem::TooLarge(size[0], size[1]))?];
    let frame = reader.next_frame(&mut bytes).map_err(damaged)?;
    if [frame.width as usize, frame.height as usize] != size {
        return Err(Problem::unsupported("PNG", "it is an animation"));
    }
    // An editor may have moved the text behind the pixels.
    reader.finish().map_err(damaged)?;

    let mut raster = match frame.bit_depth {
        BitDepth::Sixteen => Shades::raster_of(
            size,
            bytes.as_chunks().0,
            WHITE,
            |pair| u16::from_be_bytes(pair).into(),
            encoding,
        ),
        _ => Shades::raster_of(size, &bytes, u8::MAX.into(), f32::from, encoding),
    };
    // Editors compress a long text when they save it again.
    let (plain, compressed) =
        (&reader.info().uncompressed_latin1_text, &reader.info().compressed_latin1_text);
    let text = (plain.iter().find(|text| text.keyword == SCALE_KEYWORD).map(|text| text.text.clone()))
        .or_else(|| {
            let mut text = compressed.iter().find(|text| text.keyword == SCALE_KEYWORD)?.clone();
            text.decompress_text().and_then(|()| text.get_text()).ok()
        });
    if let Some(scale) = text.and_then(|text| Scale::parse(&text)) {
        scale.apply(&mut raster);
    }
    Ok(raster)
}

/// Writes the heights as one grey channel, with their scale in a text chunk.
pub(crate) fn write(sheet: &Sheet<'_>, depth: BitDepth, out: impl Write) -> io::Result<()> {
    let mut encoder = encoder(sheet.size, ColorType::Grayscale, depth, out);
    encoder.add_text_chunk(SCALE_KEYWORD.into(), sheet.scale.to_ascii_json()?)?;
    stream(encoder, sheet, sheet.size[1], |y| match depth {
        BitDepth::Sixteen => sheet.levels(y, u16::MAX).flat_map(u16::to_be_bytes).collect(),
        _ => sheet.levels(y, u8::MAX.into()).map(|level| level as u8).collect(),
    })
}

/// Writes a picture of a sheet, whose corner pixels are its corners. `pixel` is given each one's number and
/// its position in the cells of the sheet's ground.
pub(crate) fn write_pixels<const CHANNELS: usize>(
    sheet: &Sheet<'_>,
    size @ [columns, rows]: [usize; 2],
    out: impl Write,
    pixel: impl Fn(usize, Vec2) -> [u8; CHANNELS] + Sync,
) -> io::Result<()> {
    let colour =
        [ColorType::Grayscale, ColorType::GrayscaleAlpha, ColorType::Rgb, ColorType::Rgba][CHANNELS - 1];
    stream(encoder(size, colour, BitDepth::Eight, out), sheet, rows, |y| {
        (0..columns).flat_map(|x| pixel(y * columns + x, sheet.under_pixel(size, x, y))).collect()
    })
}

fn encoder<W: Write>(size: [usize; 2], colour: ColorType, depth: BitDepth, out: W) -> Encoder<'static, W> {
    let mut encoder = Encoder::new(out, size[0] as u32, size[1] as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.set_compression(Compression::Fast);
    encoder
}

fn stream(
    encoder: Encoder<'_, impl Write>,
    sheet: &Sheet<'_>,
    rows: usize,
    row: impl Fn(usize) -> Vec<u8> + Sync,
) -> io::Result<()> {
    let mut writer = encoder.write_header()?;
    let mut pixels = writer.stream_writer_with_size(CHUNK_BYTES)?;
    for first in (0..rows).step_by(BAND_ROWS) {
        sheet.reach(first as f32 / rows as f32)?;
        let band: Vec<_> = (first..rows.min(first + BAND_ROWS)).into_par_iter().map(&row).collect();
        band.iter().try_for_each(|row| pixels.write_all(row))?;
    }
    pixels.finish()?;
    Ok(writer.finish()?)
}

/// Writes a picture to look at, such as a rendered view.
pub fn write_picture(picture: &RgbaImage, path: &Path) -> Result<(), WriteError> {
    write_whole(path, |out| picture.write_to(out, ImageFormat::Png).map_err(io::Error::other))
}
