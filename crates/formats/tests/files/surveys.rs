//! TIFFs: their units, their order and their gaps.

use super::*;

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
