//! Whole files, made here, through `read_map`.
#![expect(clippy::unwrap_used, reason = "a failed fixture is a failed test")]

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

#[test]
fn our_tiff_reopens_exactly() {
    let map = read("map.tif", &written(&hills(), "map.tif")).unwrap();
    assert_eq!((map.terrain(), map.notes()), (hills(), vec![]));
}

#[test]
fn our_png_reopens_in_metres_within_half_a_step() {
    let bytes = written(&hills(), "map.png");
    let map = read("map.png", &bytes).unwrap();
    let (reopened, facts) = (map.terrain(), map.facts());
    assert_eq!((facts.unit, map.notes()), (Unit::Metres, vec![]));
    assert_eq!((reopened.ground.cell_m, reopened.sea_level_m), (12.5, 40.0));
    let errors_m = reopened.ground.heights_m.zip(&hills().ground.heights_m, |a, b| (a - b).abs());
    assert!(errors_m.range().1 <= 0.51 * (facts.max - facts.min) / 65535.0);
    assert!(!bytes.windows(4).any(|chunk| matches!(chunk, b"gAMA" | b"sRGB" | b"iCCP")));
}

#[test]
fn flat_ground_survives_a_png() {
    let flat = Terrain::new(Heightfield { heights_m: Field::filled([3, 3], 7.5), cell_m: 8.0 }, 40.0);
    assert_eq!(read("map.png", &written(&flat, "map.png")).unwrap().terrain(), flat);
}

#[test]
fn every_layout_of_a_grey_picture_gives_the_same_ground() {
    let mut palette = Vec::new();
    let mut encoder = png::Encoder::new(&mut palette, 32, 16);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette((0..=255).rev().flat_map(|level| [level; 3]).collect::<Vec<u8>>());
    encoder.set_source_gamma(png::ScaledFloat::new(0.45));
    let indices: Vec<u8> = ramp().as_bytes().iter().map(|level| 255 - level).collect();
    encoder.write_header().unwrap().write_image_data(&indices).unwrap();

    let mut rgb_tiff = Cursor::new(Vec::new());
    TiffEncoder::new(&mut rgb_tiff).unwrap().write_image::<RGB8>(32, 16, &ramp().to_rgb8()).unwrap();

    let expected_m = Field::from_fn([32, 16], |x, y| (4 * x + 2 * y) as f32);
    for (bytes, tolerance_m) in [
        (palette, 0.001),
        (rgb_tiff.into_inner(), 0.001),
        (encoded(ramp(), ImageFormat::Png), 0.001),
        (encoded(ramp().to_luma_alpha8(), ImageFormat::Png), 0.001),
        (encoded(ramp().to_rgba8(), ImageFormat::Png), 0.001),
        (encoded(ramp().to_luma16(), ImageFormat::Png), 0.001),
        (encoded(ramp().to_rgb16(), ImageFormat::Png), 0.001),
        (encoded(ramp(), ImageFormat::Bmp), 0.001),
        (encoded(ramp(), ImageFormat::WebP), 0.001),
        ([b"P5 32 16 255\n", ramp().as_bytes()].concat(), 0.001),
        (encoded(ramp(), ImageFormat::Tga), 0.001),
        (encoded(ramp(), ImageFormat::Jpeg), 3.0),
    ] {
        let map = read("WRONG.TGA", &bytes).unwrap();
        assert_eq!(map.unit(), Unit::Level);
        let ground = map.with_range_m([0.0, 255.0]).with_extent_m(310.0).heightfield();
        assert_near(ground.cell_m, 10.0, 1e-4);
        assert_near(ground.heights_m.zip(&expected_m, |a, b| (a - b).abs()).range().1, 0.0, tolerance_m);
    }
}

#[test]
fn eight_bits_and_colour_are_pointed_out() {
    let notes = |bytes: Vec<u8>| read("map.png", &bytes).unwrap().notes();
    assert!(notes(encoded(ramp().to_rgb8(), ImageFormat::Png)).contains(&Note::EightBit));
    assert!(!notes(encoded(ramp().to_luma16(), ImageFormat::Png)).contains(&Note::EightBit));
    assert!(
        notes(encoded(RgbImage::from_pixel(2, 2, Rgb([9, 0, 0])), ImageFormat::Png))
            .contains(&Note::Coloured)
    );
}

#[test]
fn a_tile_reads_alike_in_every_wrapper() {
    let tile = tile();
    for (name, bytes) in [
        ("n60e007.HGT", tile.clone()),
        ("N60E007.hgt.gz", gzipped(&tile)),
        ("download.zip", zipped(&[("__MACOSX/._N60E007.hgt", b"junk"), ("N60E007.hgt", &tile)])),
    ] {
        let map = read(name, &bytes).unwrap();
        let (facts, ground) = (map.facts(), map.heightfield());
        assert_eq!((facts.width, facts.min, facts.max, facts.nodata_count), (1201, -5.0, 1195.0, 1));
        assert_eq!(map.notes(), [Note::FilledVoids(1)]);
        // At 60.5° north a degree is 0.492 times as wide as it is tall.
        assert_eq!((ground.heights_m.size(), map.voids().size()), ([592, 1201], [592, 1201]));
        assert_near(ground.cell_m, 92.66, 0.01);
        assert_near(ground.heights_m[(295, 600)], 595.0, 0.01);
        assert!(map.voids()[(295, 600)] && !map.voids()[(295, 601)]);
    }
}

#[test]
fn a_tile_that_starts_like_a_jpeg_is_still_a_tile() {
    let below_the_sea = (-40_i16).to_be_bytes().repeat(1201 * 1201);
    assert_eq!(read("N31E035.hgt", &below_the_sea).unwrap().facts().mean, -40.0);
}

#[test]
fn an_archive_gives_its_one_map_or_its_tiles_joined() {
    let (tile, picture) = (tile(), encoded(ramp(), ImageFormat::Png));
    let two = zipped(&[
        ("a/N60E007.hgt.gz", &gzipped(&tile)),
        ("b/N60E008.hgt", &tile),
        ("thumbnail.png", &picture),
    ]);
    let joined = read("tiles.zip", &two).unwrap();
    assert_eq!((joined.facts().width, joined.facts().height, joined.facts().nodata_count), (2401, 1201, 2));
    assert!(joined.georeference().unwrap().corners[1].abs_diff_eq([9.0, 61.0].into(), 1e-9));

    let survey = written(&hills(), "map.tif");
    let with_mask = zipped(&[("../x_dem.tif", &survey), ("x_num.tif", &survey), ("readme.pdf", b"%PDF")]);
    assert_eq!(read("x.zip", &with_mask).unwrap().terrain(), hills());
    let flat = written(
        &Terrain::new(Heightfield { heights_m: Field::filled([3; 2], 5.0), cell_m: 1.0 }, 0.0),
        "a.tif",
    );
    let derived = zipped(&[("dem_hillshade.tif", &flat), ("x_DSM_1m.tif", &flat), ("x_DTM_1m.tif", &survey)]);
    assert_eq!(read("x.zip", &derived).unwrap().terrain(), hills());
    assert_eq!(read("map.tif.gz", &gzipped(&survey)).unwrap().terrain(), hills());
    for (bytes, cause) in [
        (zipped(&[("a.tif", &survey), ("b.tif", &survey)]), "a.tif and b.tif cover the same ground"),
        (zipped(&[("a.tif", &survey), ("b.tif", b"Not Found")]), "b.tif in it"),
        (zipped(&[("N60E007.hgt", &tile), ("N50E007.hgt", &tile)]), "far apart"),
        (zipped(&[("a.nc", b"CDF\x01")]), "a.nc in it: it is a netCDF"),
        (gzipped(b"notes"), "no heightmap"),
    ] {
        let message = read("download", &bytes).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_zip_of_false_ends_is_not_searched_through_from_each() {
    let end_of_one_file = b"PK\x05\x06\0\0\0\0\x01\0\x01\0\x39\0\0\0\0\0\0\0\0\0";
    let message = read("tile.zip", &end_of_one_file.repeat(100_000)).unwrap_err().to_string();
    assert!(message.contains("its list of files cannot be found"), "{message}");
}

#[test]
fn a_tiff_without_a_place_is_metres_if_float_and_levels_if_unsigned() {
    let float = read("map.tif", &tiff::<Gray64Float>(&[2.5; 10], &Geo::default())).unwrap();
    assert_eq!((float.unit(), float.facts().max, float.heightfield().cell_m), (Unit::Metres, 2.5, 90.0));
    let unsigned = read("map.tif", &tiff::<Gray16>(&[900; 10], &Geo::default())).unwrap();
    assert_eq!((unsigned.unit(), unsigned.facts().max), (Unit::Level, 900.0));
}

#[test]
fn a_tiff_of_floats_from_0_to_1_is_metres_until_it_is_given_a_range() {
    let shares = [[0.25; 5], [1.0; 5]];
    let map = read("map.tif", &tiff::<Gray32Float>(shares.as_flattened(), &Geo::default())).unwrap();
    assert_eq!((map.unit(), map.facts().min, map.heightfield().cell_m), (Unit::Metres, 0.25, 90.0));
    assert!(map.assumed_range_m() == Some([0.0, 1.0]) && map.notes().contains(&Note::AssumedMetres));
    assert_eq!(map.with_range_m([0.0, 800.0]).heightfield().heights_m.range(), (200.0, 800.0));
}

#[test]
fn geotiff_spacing_becomes_metres_on_the_ground() {
    let at = |step, first_row_y, keys| Geo { step: [step; 2], first_row_y, keys, ..Geo::default() };
    for (geo, size, cell_m) in [
        (at(30.0, 5e6, &[[1024, 0, 1, 1]]), [5, 2], 30.0),
        (at(100.0, 5e6, &[[1024, 0, 1, 1], [3076, 0, 1, 9002], [4099, 0, 1, 9001]]), [5, 2], 30.48),
        (at(100.0, 8_399_738.0, &[[1024, 0, 1, 1], [3072, 0, 1, 3857]]), [5, 2], 50.0),
        (at(100.0, 8_362_699.0, &[[1024, 0, 1, 1], [3072, 0, 1, 3395]]), [5, 2], 50.0),
        (at(0.001, 60.0, &[[1024, 0, 1, 2]]), [3, 2], 111.19),
        (at(0.001, -60.0, &[]), [3, 2], 111.19),
    ] {
        let ground = read("map.tif", &tiff::<Gray16>(&[900; 10], &geo)).unwrap().heightfield();
        assert_eq!(ground.heights_m.size(), size);
        assert_near(ground.cell_m, cell_m, 0.02);
        assert_near(ground.heights_m.mean(), 900.0, 0.01);
    }
}

#[test]
fn heights_in_feet_become_metres_however_the_file_states_or_implies_them() {
    const BAND_UNIT: &str = r#"<Item name="UNITTYPE" sample="0" role="unittype">ft</Item>"#;
    let geo = |keys, text| Geo { step: [10.0; 2], first_row_y: 7e5, keys, text, ..Geo::default() };
    for (geo, height_m, cell_m) in [
        (geo(&[[1024, 0, 1, 1], [3072, 0, 1, 2286]], &[]), 304.8, 3.048),
        (geo(&[[1024, 0, 1, 1], [3072, 0, 1, 2286], [4096, 0, 1, 5703]], &[]), 1000.0, 3.048),
        (geo(&[[1024, 0, 1, 1], [3072, 0, 1, 26910], [4096, 0, 1, 6360]], &[]), 304.8, 10.0),
        (geo(&[[1024, 0, 1, 1], [3072, 0, 1, 26910]], &[(42112, BAND_UNIT)]), 304.8, 10.0),
    ] {
        let ground = read("map.tif", &tiff::<GrayI16>(&[1000; 10], &geo)).unwrap().heightfield();
        assert_near(ground.heights_m.mean(), height_m, 0.01);
        assert_near(ground.cell_m, cell_m, 0.001);
    }
}

#[test]
fn numbers_that_cannot_be_metres_are_asked_about() {
    let geo = Geo {
        step: [30.0; 2],
        first_row_y: 5e6,
        keys: &[[1024, 0, 1, 1], [3072, 0, 1, 32632]],
        ..Geo::default()
    };
    let steps: Vec<u16> = (0..10).map(|step| 7281 * step).collect();
    let stretched = read("map.tif", &tiff::<Gray16>(&steps, &geo)).unwrap();
    assert_eq!(stretched.questions(), [Question::LevelsOrHeights(65_529.0)]);
    let answered = stretched.with_range_m([400.0, 1900.0]);
    assert!(answered.questions().is_empty() && answered.facts().max.round() == 1900.0);
    let feet: Vec<i16> = (0..10).map(|step| 9000 + 500 * step).collect();
    assert_eq!(
        read("map.tif", &tiff::<GrayI16>(&feet, &geo)).unwrap().questions(),
        [Question::TooHigh(13_500.0)]
    );
}

#[test]
fn a_collar_that_no_ground_could_have_is_no_data_and_a_sea_is_not() {
    let geo = Geo {
        step: [30.0; 2],
        first_row_y: 5e6,
        keys: &[[1024, 0, 1, 1], [3072, 0, 1, 32632]],
        ..Geo::default()
    };
    for (collar, lowest, missing) in
        [(32_767, 400, 5), (-999, 0, 5), (-20_000, 400, 5), (0, 400, 5), (0, 30, 0), (-400, 0, 0)]
    {
        let samples: Vec<i16> =
            (0..15).map(|cell| if cell < 5 { collar } else { lowest + 10 * cell }).collect();
        let map = read("map.tif", &tiff::<GrayI16>(&samples, &geo)).unwrap();
        assert_eq!(map.facts().nodata_count, missing, "{collar} round {lowest}");
        assert_eq!(map.notes().contains(&Note::AssumedMarker(collar.into())), missing > 0);
    }
}

#[test]
fn a_lone_spike_is_pointed_out_and_can_be_taken_out() {
    let samples: Vec<i16> = (0..25).map(|cell| if cell == 13 { 9000 } else { 500 + cell }).collect();
    let map =
        read("map.tif", &tiff::<GrayI16>(&samples, &Geo { step: [30.0; 2], ..Geo::default() })).unwrap();
    assert!(
        map.notes()
            .iter()
            .any(|note| matches!(note, Note::Spikes(it) if (it.count, it.worst) == (1, (3, 2))))
    );
    assert_near(map.despiked().heightfield().heights_m[13], 513.0, 0.5);
}

#[test]
fn a_palette_an_alpha_band_and_a_mask_are_obeyed() {
    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap();
    let mut image = encoder.new_image::<Gray8>(4, 2).unwrap();
    let greys: Vec<u16> = (0..768).map(|entry| 257 * (255 - entry % 256)).collect();
    image.encoder().write_tag(Tag::PhotometricInterpretation, 3_u16).unwrap();
    image.encoder().write_tag(Tag::ColorMap, &greys[..]).unwrap();
    image.write_data(&[0, 5, 15, 25, 35, 45, 55, 255]).unwrap();
    let mut mask = encoder.new_image::<Gray8>(4, 2).unwrap();
    mask.encoder().write_tag(Tag::NewSubfileType, 4_u32).unwrap();
    mask.encoder().write_tag(Tag::PhotometricInterpretation, 4_u16).unwrap();
    mask.write_data(&[0, 255, 255, 255, 255, 255, 255, 0]).unwrap();
    let facts = read("map.tif", bytes.get_ref()).unwrap().facts();
    assert_eq!((facts.min, facts.max, facts.nodata_count), (200.0, 250.0, 2));

    let mut bytes = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut bytes).unwrap();
    let mut image = encoder.new_image::<Gray32Float>(2, 2).unwrap();
    image.extra_samples(&[ExtraSamples::UnassociatedAlpha]).unwrap();
    image.write_data(&[0.0, 0.0, 410.0, 255.0, 420.0, 255.0, 430.0, 255.0]).unwrap();
    let facts = read("map.tif", bytes.get_ref()).unwrap().facts();
    assert_eq!((facts.min, facts.max, facts.nodata_count), (410.0, 430.0, 1));
}

#[test]
fn scaled_heights_stored_south_first_become_metres_north_first() {
    const METADATA: &str = r#"<Item role="offset">100</Item><Item sample="0" role="scale">0.5</Item>"#;
    let geo = Geo { step: [30.0, -30.0], text: &[(42112, METADATA)], ..Geo::default() };
    let map = read("map.tif", &tiff::<GrayI16>([[2; 5], [8; 5]].as_flattened(), &geo)).unwrap();
    assert_eq!(map.heightfield().heights_m.cells(), [[104.0; 5], [101.0; 5]].as_flattened());
}

#[test]
fn a_survey_stored_from_any_corner_starts_in_the_north_west() {
    for (step, stored) in [
        ([30.0, 30.0], [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]),
        ([-30.0, 30.0], [4, 3, 2, 1, 0, 9, 8, 7, 6, 5]),
        ([30.0, -30.0], [5, 6, 7, 8, 9, 0, 1, 2, 3, 4]),
        ([-30.0, -30.0], [9, 8, 7, 6, 5, 4, 3, 2, 1, 0]),
    ] {
        let map = read("map.tif", &tiff::<GrayI16>(&stored, &Geo { step, ..Geo::default() })).unwrap();
        assert_eq!(
            map.heightfield().heights_m,
            Field::from_fn([5, 2], |x, y| (x + 5 * y) as f32),
            "{step:?}"
        );
    }
}

#[test]
fn a_survey_that_is_shown_as_a_negative_keeps_its_heights() {
    let geo = Geo { step: [30.0; 2], text: &[(42113, "7")], is_shown_as_a_negative: true, ..Geo::default() };
    let heights_m = [7_u16, 200, 300, 400, 500, 600, 700, 800, 900, 1000];
    for bytes in [tiff::<Gray16>(&heights_m, &geo), tiff::<Gray32Float>(&heights_m.map(f32::from), &geo)] {
        let facts = read("map.tif", &bytes).unwrap().facts();
        assert_eq!((facts.min, facts.max, facts.nodata_count), (200.0, 1000.0, 1));
    }
}

#[test]
fn no_data_is_counted_and_filled_and_never_a_height() {
    let samples = [6.0, f32::NAN, 6.0, f32::MIN, 6.0, 6.0, 0.0, 6.0, f32::INFINITY, 6.0];
    let geo = Geo { text: &[(42113, "0")], ..Geo::default() };
    let map = read("map.tif", &tiff::<Gray32Float>(&samples, &geo)).unwrap();
    assert_eq!((map.facts().nodata_count, map.facts().min, map.facts().mean), (4, 6.0, 6.0));
    assert_eq!(map.heightfield().heights_m, Field::filled([5, 2], 6.0));
    assert!(matches!(
        read("map.tif", &tiff::<GrayI16>(&[i16::MIN; 10], &Geo::default())),
        Err(Problem::NoData)
    ));
}

/// A big-endian TIFF of `i16` in 64×64 LZW tiles, with the tile at `left_out` not stored.
fn tiled_tiff(size: [u32; 2], height_m: impl Fn(u32, u32) -> i16, left_out: [u32; 2]) -> Vec<u8> {
    let mut bytes = b"MM\0*\0\0\0\0".to_vec();
    let (mut offsets, mut lengths) = (Vec::new(), Vec::new());
    for north in (0..size[1]).step_by(64) {
        for west in (0..size[0]).step_by(64) {
            let padded = |x, y| if x < size[0] && y < size[1] { height_m(x, y) } else { 0 };
            let samples = (0..64 * 64).map(|cell| padded(west + cell % 64, north + cell / 64));
            let start = bytes.len();
            if [west, north] != left_out {
                Lzw.write_to(&mut bytes, &samples.flat_map(i16::to_be_bytes).collect::<Vec<u8>>()).unwrap();
            }
            offsets.push(start as u32);
            lengths.push((bytes.len() - start) as u32);
        }
    }
    let (tiles, lists_at) = (offsets.len() as u32, bytes.len() as u32);
    bytes.extend(offsets.into_iter().chain(lengths).flat_map(u32::to_be_bytes));
    let entries = [
        (Tag::ImageWidth, 1, size[0]),
        (Tag::ImageLength, 1, size[1]),
        (Tag::BitsPerSample, 1, 16),
        (Tag::Compression, 1, 5),
        (Tag::PhotometricInterpretation, 1, 1),
        (Tag::TileWidth, 1, 64),
        (Tag::TileLength, 1, 64),
        (Tag::TileOffsets, tiles, lists_at),
        (Tag::TileByteCounts, tiles, lists_at + 4 * tiles),
        (Tag::SampleFormat, 1, 2),
    ];
    let directory_at = bytes.len() as u32;
    bytes[4..8].copy_from_slice(&directory_at.to_be_bytes());
    bytes.extend((entries.len() as u16).to_be_bytes());
    for (tag, count, value) in entries {
        const LONG: u32 = 4;
        bytes.extend(
            [u32::from(tag.to_u16()) << 16 | LONG, count, value].map(u32::to_be_bytes).as_flattened(),
        );
    }
    bytes.extend([0; 4]);
    bytes
}

#[test]
fn lzw_tiles_are_pieced_together_whatever_their_padding() {
    let height_m = |x: u32, y: u32| (x / 9 + y / 5 * 7) as i16 - 20;
    for columns in 65..=128 {
        let map = read("map.tif", &tiled_tiff([columns, 70], height_m, [0, 64])).unwrap();
        assert_eq!(map.facts().nodata_count, 64 * 6);
        let (heights_m, voids) = (map.heightfield().heights_m, map.voids());
        let is_right = |x, y| voids[(x, y)] || heights_m[(x, y)] == f32::from(height_m(x as u32, y as u32));
        assert!((0..70).all(|y| (0..columns as usize).all(|x| is_right(x, y))), "{columns} columns");
    }
}

#[test]
fn sizes_past_the_limits_are_refused_from_the_header() {
    let mut header = Vec::new();
    drop(png::Encoder::new(&mut header, 100_000, 100_000).write_header().unwrap());
    assert!(matches!(read("map.png", &header), Err(Problem::TooLarge(100_000, 100_000))));
    let mut bmp = encoded(ramp(), ImageFormat::Bmp);
    bmp[18..22].copy_from_slice(&16_386_u32.to_le_bytes());
    assert!(matches!(read("map.bmp", &bmp), Err(Problem::TooLarge(16_386, 16))));
    assert!(matches!(
        read("map.tif", &tiff::<Gray16>(&[0; 5], &Geo::default())),
        Err(Problem::TooSmall(5, 1))
    ));
}

fn small_files() -> [Vec<u8>; 6] {
    [
        written(&hills(), "map.png"),
        written(&hills(), "map.tif"),
        written(&hills(), "map.exr"),
        tiff::<GrayI16>(&[3; 40], &Geo { step: [30.0; 2], ..Geo::default() }),
        encoded(ramp(), ImageFormat::Bmp),
        encoded(ramp(), ImageFormat::Jpeg),
    ]
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let tiles = [tile(), gzipped(&tile()), zipped(&[("N60E007.hgt", &tile())])];
    for bytes in small_files().iter().chain(&tiles) {
        for kept in [bytes.len() / 10, bytes.len() / 2, bytes.len() - 30] {
            let outcome = read("N60E007.hgt", &bytes[..kept]);
            assert!(matches!(outcome, Err(Problem::Damaged { .. })), "{kept} bytes gave {outcome:?}");
        }
    }
    assert!(matches!(read("map.png", b""), Err(Problem::Empty)));
    assert!(matches!(read("map.png", b"<html>Not found</html>"), Err(Problem::UnknownFormat)));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_damaged_byte_gives_an_error_or_finite_ground(file in 0..6_usize, at: usize, byte: u8) {
        static FILES: std::sync::LazyLock<[Vec<u8>; 6]> = std::sync::LazyLock::new(small_files);
        let mut bytes = FILES[file].clone();
        let at = at % bytes.len();
        bytes[at] = byte;
        if let Ok(map) = read("map", &bytes) {
            let ground = map.heightfield();
            prop_assert!(ground.cell_m > 0.0 && ground.heights_m.mean().is_finite());
        }
    }
}
