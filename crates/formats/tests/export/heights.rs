//! Heightmaps, their maps and their tiles.

use super::*;

#[test]
fn every_heightmap_reopens_in_metres_within_half_a_step() {
    let (folder, terrain) = (Folder::new(), hills());
    let (lowest_m, highest_m) = terrain.ground.heights_m.range();
    let formats = [("png", 65_535.0), ("r16", 65_535.0), ("RAW", 65_535.0), ("bmp", 255.0), ("8.png", 255.0)];
    let formats = formats.into_iter().chain(["tif", "exr", "r32"].map(|exact| (exact, f32::INFINITY)));
    for (extension, _) in formats.clone() {
        let export = folder.plan(&format!("map.{extension}"), None);
        write(
            &Export { is_eight_bit: extension == "8.png", attribution: Some("© – Ö".into()), ..export },
            &terrain,
        );
    }
    for (extension, steps) in formats {
        let map = read_map(&folder.path(&format!("map.{extension}"))).unwrap();
        let Terrain { ground, sea_level_m, .. } = map.terrain();
        assert_eq!(
            (map.unit(), ground.cell_m, sea_level_m, map.attribution()),
            (Unit::Metres, 50.0, 40.0, Some("© – Ö"))
        );
        let error_m = ground.heights_m.zip(&terrain.ground.heights_m, |a, b| (a - b).abs()).range().1;
        assert!(error_m <= 0.51 * (highest_m - lowest_m) / steps, "{extension} is {error_m} m out");
    }
}

#[test]
fn raw_is_little_endian_with_no_header_and_unity_gets_the_south_row_first() {
    let folder = Folder::new();
    let heights_m = Field::from_fn([33, 33], |x, y| match (x, y) {
        (0, 0) => f32::from(0x1234_u16),
        (0, 32) => 65_535.0,
        _ => 0.0,
    });
    let terrain = Terrain::new(Heightfield { heights_m, cell_m: 10.0 }, 0.0);
    for (preset, first, last_row) in
        [(None, [0x34, 0x12], [0xff; 2]), (Some(Preset::Unity), [0xff; 2], [0x34, 0x12])]
    {
        write(&folder.plan("map.raw", preset), &terrain);
        let bytes = fs::read(folder.path("map.raw")).unwrap();
        assert_eq!(
            (bytes.len(), &bytes[..2], &bytes[2 * 33 * 32..][..2]),
            (2 * 33 * 33, &first[..], &last_row[..])
        );
    }
}

#[test]
fn every_map_lines_up_with_the_heights_and_has_no_gamma() {
    let folder = Folder::new();
    let summary = write(&Export { extras: Extra::ALL.into(), ..folder.plan("f.png", None) }, &letter());
    let first = |name: &str| channel(&folder.picture(&format!("f_{name}.png")), 0);
    assert!(shows_the_f(&channel(&folder.picture("f_splat.png"), 3)));
    assert!(["snow", "colour", "flow"].iter().all(|name| first(name)[(36, 11)] > first(name)[(36, 53)]));
    assert!(shows_the_f(&first("snow")) && shows_the_f(&first("colour")));
    assert!(["water", "sand"].iter().all(|name| shows_the_f(&first(name).map(|level| -level))));

    // The top bar's north cliff, then the stem's west one.
    let (normals, slopes) =
        (folder.picture("f_normal.png").into_rgb8(), folder.picture("f_slope.png").into_luma8());
    assert!(normals[(40, 6)][1] > 250 && normals[(8, 45)][0] < 5 && normals[(60, 60)].0 == [128, 128, 255]);
    assert_eq!((slopes[(40, 6)][0], slopes[(60, 60)][0]), (239, 0));

    assert_eq!(folder.picture("f.png").color(), ColorType::L16);
    for file in summary.files.iter().filter(|file| file.extension().unwrap() == "png") {
        assert!(
            !fs::read(file).unwrap().windows(4).any(|chunk| matches!(chunk, b"gAMA" | b"sRGB" | b"iCCP"))
        );
    }
}

#[test]
fn tiles_share_one_range_and_identical_edges() {
    let (folder, terrain) = (Folder::new(), hills());
    let extras = vec![Extra::Picture(Picture::Normal), Extra::Picture(Picture::Splat)];
    write(&Export { extras: extras.clone(), ..folder.plan("whole.png", None) }, &terrain);
    write(&Export { tiles: [4, 2], extras, ..folder.plan("part.png", None) }, &terrain);
    for (map, x, y) in ["", "_normal", "_splat"]
        .into_iter()
        .flat_map(|map| (0..8).map(move |tile| (map, tile % 4, tile / 4)))
    {
        let expected = folder.picture(&format!("whole{map}.png")).crop_imm(16 * x, 16 * y, 17, 17);
        assert!(folder.picture(&format!("part{map}_x{x}_y{y}.png")) == expected, "{map} {x} {y}");
    }
    write(&Export { tiles: [2, 1], ..folder.plan("part.raw", Some(Preset::Unity)) }, &terrain);
    let east = read_map(&folder.path("part_x1_y0.raw")).unwrap().heightfield();
    assert!(east.cell_m == 50.0 && (east.heights_m[(3, 5)] - terrain.ground.heights_m[(35, 5)]).abs() < 0.02);
}
