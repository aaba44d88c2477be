//! TIFF and GeoTIFF.

mod chunks;
mod geotags;
mod greyed;

use std::io::{self, Read, Seek, Write};

use ridgeline_terrain::Field;
use tiff::decoder::{Decoder, Limits};
use tiff::encoder::TiffEncoder;
use tiff::encoder::colortype::Gray32Float;
use tiff::tags::{PhotometricInterpretation as Shown, SampleFormat, Tag};
use tiff::{ColorType, TiffError, TiffResult};

use self::greyed::{Greyed, MOST_IMAGES};
use crate::raster::{Numbers, Raster};
use crate::scale::Scale;
use crate::shades::Shades;
use crate::sheet::Sheet;
use crate::size::checked_size;
use crate::{Encoding, Note, Problem};

/// Four 16-bit channels, or one of 64 bits.
const MOST_BYTES_PER_PIXEL: usize = 8;
/// The compressions that are not read, by their codes.
const UNREAD: [(u16, &str); 6] = [
    (7, "a TIFF compressed with JPEG"),
    (34_712, "a TIFF compressed with JPEG 2000"),
    (34_887, "a TIFF compressed with LERC"),
    (34_925, "a TIFF compressed with LZMA"),
    (50_001, "a TIFF compressed with WebP"),
    (50_002, "a TIFF compressed with JPEG XL"),
];

pub(crate) fn read(file: impl Read + Seek, encoding: Option<Encoding>) -> Result<Raster, Problem> {
    let file = Greyed::new(file).map_err(Problem::Io)?;
    let shown = file.first_shown;
    let mut decoder = Decoder::new(file).map_err(problem)?;
    let (columns, rows) = decoder.dimensions().map_err(problem)?;
    let size = checked_size(columns, rows)?;
    let compression = decoder.get_tag_unsigned::<u16>(Tag::Compression).ok();
    if let Some(&(_, name)) = UNREAD.iter().find(|&&(code, _)| compression == Some(code)) {
        return Err(Problem::Unread { name, remedy: "convert it with `gdal_translate IN OUT.tif`" });
    }
    let mut limits = Limits::default();
    limits.decoding_buffer_size = limits.decoding_buffer_size.max(size[0] * size[1] * MOST_BYTES_PER_PIXEL);
    limits.intermediate_buffer_size = limits.decoding_buffer_size;
    let mut decoder = decoder.with_limits(limits);

    let mut raster = pixels(&mut decoder, size, shown, encoding)?;
    geotags::read(&mut decoder, &mut raster);
    if let (Some(Shown::WhiteIsZero), Numbers::Unsigned { white }, None) =
        (shown, raster.numbers, raster.transform)
    {
        // A picture is read as it is shown. A survey's stored numbers are its heights, however it is shown.
        raster.samples.cells_mut().iter_mut().for_each(|level| *level = white - *level);
        raster.marker = raster.marker.map(|marker| white - marker);
    }
    let description = decoder.get_tag_ascii_string(Tag::ImageDescription).unwrap_or_default();
    if let Some(scale) = Scale::parse(&description).filter(|_| raster.numbers == Numbers::Heights) {
        // Another program may have cropped, placed or warped the file, and kept its description.
        let is_as_written = scale.size == Some(size) && scale.georeference.is_some();
        raster.spacing_m =
            is_as_written.then(|| (scale.extent_m.sides_m() / raster.samples.span()).to_array());
        scale.apply_to_heights(&mut raster);
        raster.ours.iter_mut().for_each(|ours| ours.is_georeferenced |= raster.crs.has_a_place());
    }
    if let Some(mask) = mask(&mut decoder, size).map_err(problem)? {
        hide(&mut raster.samples, &mask);
    }
    Ok(raster)
}

/// Puts NaN wherever `mask` is zero, unless that is everywhere.
pub(crate) fn hide(samples: &mut Field, mask: &Field) {
    if mask.size() == samples.size() && mask.cells().iter().any(|&opacity| opacity > 0.0) {
        samples.update(mask, |sample, opacity| if opacity > 0.0 { sample } else { f32::NAN });
    }
}

fn pixels(
    decoder: &mut Decoder<impl Read + Seek>,
    size: [usize; 2],
    shown: Option<Shown>,
    encoding: Option<Encoding>,
) -> Result<Raster, Problem> {
    let (bits, is_rgb) = match decoder.colortype().map_err(problem)? {
        ColorType::Gray(bits @ (1 | 2 | 4 | 8 | 16 | 32 | 64))
        | ColorType::Multiband { bit_depth: bits @ (8 | 16 | 32 | 64), .. } => (bits, false),
        ColorType::RGB(bits @ (8 | 16 | 32)) | ColorType::RGBA(bits @ (8 | 16 | 32)) => (bits, true),
        other => return Err(Problem::unsupported("TIFF", format_args!("its pixels are {other:?}"))),
    };
    let is_unsigned =
        decoder.image_chunk_buffer_layout(0).map_err(problem)?.sample_format == SampleFormat::Uint;
    let white = (is_unsigned && bits <= 16).then(|| f32::from(u16::MAX >> (16 - bits)));
    let bands = decoder.get_tag_unsigned::<usize>(Tag::SamplesPerPixel).unwrap_or(1);
    let is_planar = decoder.get_tag_unsigned::<u16>(Tag::PlanarConfiguration).is_ok_and(|it| it == 2);
    let extras = decoder.get_tag_u16_vec(Tag::ExtraSamples).unwrap_or_default();
    let alpha = extras
        .iter()
        .position(|kind| matches!(kind, 1 | 2))
        .map(|it| it + bands.saturating_sub(extras.len()));
    let palette = decoder.get_tag_u16_vec(Tag::ColorMap).ok().filter(|_| shown == Some(Shown::RGBPalette));
    let mut band = |band: usize| {
        let (plane, channel) = if is_planar { (band, 0) } else { (0, band) };
        chunks::read(decoder, size, plane, |pixel| pixel.get(channel).copied().unwrap_or(f32::NAN))
            .map_err(problem)
    };

    let mut samples = band(0)?;
    let mut raster = match (white, palette) {
        (_, Some(palette)) => {
            let mut shades = Shades::new(u8::MAX.into(), true);
            let level = |index: f32, channel: usize| {
                palette.get(channel * palette.len() / 3 + index as usize).map_or(0, |it| it >> 8)
            };
            samples = samples.map(|index| {
                if index.is_nan() {
                    index
                } else {
                    shades.sample([0, 1, 2].map(|it| level(index, it).into()))
                }
            });
            shades.raster(samples, encoding)
        }
        (Some(white), _) if is_rgb => {
            let (mut shades, green, blue) = (Shades::new(white, true), band(1)?, band(2)?);
            (0..samples.cells().len())
                .for_each(|cell| samples[cell] = shades.sample([samples[cell], green[cell], blue[cell]]));
            shades.raster(samples, encoding)
        }
        (Some(white), _) => Raster::new(samples, Numbers::Unsigned { white }),
        (None, _) => Raster::new(samples, Numbers::Heights),
    };
    if let Some(alpha) = alpha {
        hide(&mut raster.samples, &band(alpha)?);
    }
    if !is_rgb && bands > 1 + usize::from(alpha.is_some()) {
        raster.notes.push(Note::Picked(format!("the first of its {bands} bands")));
    }
    Ok(raster)
}

/// The later image that masks the first, if there is one.
fn mask(decoder: &mut Decoder<impl Read + Seek>, size: [usize; 2]) -> TiffResult<Option<Field>> {
    const MASK_OF_FULL_IMAGE: u32 = 4;
    for _ in 1..MOST_IMAGES {
        // A thumbnail that cannot be read is no loss.
        if !decoder.more_images() || decoder.next_image().is_err() {
            break;
        }
        let is_mask = decoder.get_tag_u32(Tag::NewSubfileType).is_ok_and(|kind| kind == MASK_OF_FULL_IMAGE);
        let is_grey = matches!(decoder.colortype(), Ok(ColorType::Gray(1 | 8)));
        if is_mask && is_grey && <[u32; 2]>::from(decoder.dimensions()?).map(|side| side as usize) == size {
            return chunks::read(decoder, size, 0, |pixel| pixel[0]).map(Some);
        }
    }
    Ok(None)
}

fn problem(error: TiffError) -> Problem {
    match error {
        TiffError::UnsupportedError(error) => Problem::unsupported("TIFF", error),
        TiffError::LimitsExceeded => Problem::unsupported("TIFF", "it has too many bands or too large a tag"),
        error => Problem::damaged("TIFF", error),
    }
}

/// Writes `f32` metres, with their place in GeoTIFF tags.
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
