//! Whole files, made here, through `read_map`.
#![expect(clippy::unwrap_used, reason = "a failed fixture is a failed test")]

mod archives;
mod damaged;
mod pictures;
mod surveys;

use std::fs;
use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use image::{DynamicImage, GrayImage, ImageFormat, Luma, Rgb, RgbImage};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use ridgeline_formats::{Export, Map, Note, Problem, Question, Unit, read_map};
use ridgeline_terrain::{Field, Heightfield, Progress, Terrain};
use tiff::encoder::colortype::{ColorType, Gray8, Gray16, Gray32Float, Gray64Float, GrayI16, RGB8};
use tiff::encoder::compression::{CompressionAlgorithm, Lzw};
use tiff::encoder::{TiffEncoder, TiffValue};
use tiff::tags::{ExtraSamples, Tag};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

fn read(name: &str, bytes: &[u8]) -> Result<Map, Problem> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    read_map(&folder.path().join(name)).map_err(|error| error.problem)
}

fn assert_near(measured: f32, expected: f32, tolerance: f32) {
    assert!((measured - expected).abs() <= tolerance, "{measured} is not {expected}");
}

fn hills() -> Terrain {
    let heights_m = Field::from_fn([33, 17], |x, y| 400.0 * (0.3 * x as f32).sin() + 31.0 * y as f32);
    Terrain::new(Heightfield { heights_m, cell_m: 12.5 }, 40.0)
}

fn written(terrain: &Terrain, name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    Export::new(&path, None).write(terrain, terrain.ground.heights_m.size(), &Progress::default()).unwrap();
    fs::read(path).unwrap()
}

fn ramp() -> DynamicImage {
    GrayImage::from_fn(32, 16, |x, y| Luma([(4 * x + 2 * y) as u8])).into()
}

fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// A tile that rises a metre a row toward the south, with one void.
fn tile() -> Vec<u8> {
    let height_m = |cell: usize| if cell == 600 * 1201 + 600 { i16::MIN } else { (cell / 1201) as i16 - 5 };
    (0..1201 * 1201).flat_map(|cell| height_m(cell).to_be_bytes()).collect()
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zipped(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in entries {
        archive.start_file(*name, SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The tags of a fixture. A `step` of zero leaves out its place.
#[derive(Default)]
struct Geo {
    step: [f64; 2],
    first_row_y: f64,
    keys: &'static [[u16; 4]],
    text: &'static [(u16, &'static str)],
    is_shown_as_a_negative: bool,
}

/// A TIFF five samples wide.
fn tiff<C: ColorType>(samples: &[C::Inner], geo: &Geo) -> Vec<u8>
where
    [C::Inner]: TiffValue,
{
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap().with_compression(tiff::encoder::Compression::Lzw);
    let mut image = encoder.new_image::<C>(5, samples.len() as u32 / 5).unwrap();
    let tags = image.encoder();
    if geo.step != [0.0; 2] {
        tags.write_tag(Tag::ModelPixelScaleTag, [geo.step[0], geo.step[1], 0.0]).unwrap();
        tags.write_tag(Tag::ModelTiepointTag, [0.0, 0.0, 0.0, 7.0, geo.first_row_y, 0.0]).unwrap();
        let keys = [&[[1, 1, 0, geo.keys.len() as u16]], geo.keys].concat();
        tags.write_tag(Tag::GeoKeyDirectoryTag, keys.as_flattened()).unwrap();
    }
    if geo.is_shown_as_a_negative {
        tags.write_tag(Tag::PhotometricInterpretation, 0_u16).unwrap();
    }
    for &(tag, text) in geo.text {
        tags.write_tag(Tag::from_u16_exhaustive(tag), text).unwrap();
    }
    image.write_data(samples).unwrap();
    bytes.into_inner()
}
