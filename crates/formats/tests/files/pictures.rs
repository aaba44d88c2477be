//! Our own files, and grey pictures.

use super::*;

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
