//! Exports, read back as an engine would read them.
#![expect(clippy::unwrap_used, reason = "a failed fixture is a failed test")]

use std::fs;
use std::path::PathBuf;

use glam::{DVec2, Vec2, Vec3};
use image::{ColorType, DynamicImage};
use ridgeline_formats::{
    Export, ExportError, Extra, Fit, Hints, Picture, PlanError, Preset, Summary, Unit, read_map,
    read_map_with,
};
use ridgeline_terrain::{Field, Heightfield, Progress, River, RiverKind, Roadway, Station, Terrain, Texture};
use serde_json::Value;

/// Places on the F's top bar, its middle bar and the foot of its stem, then the three that mirror them.
const ON_THE_F: [[f32; 2]; 3] = [[0.75, 0.17], [0.55, 0.47], [0.22, 0.83]];
const OFF_THE_F: [[f32; 2]; 3] = [[0.75, 0.83], [0.78, 0.47], [0.45, 0.7]];

/// A snowy F, 2000 m high, that stands in a sea 30 m deep. The map is 6400 m square.
fn letter() -> Terrain {
    let heights_m = Field::from_fn([65, 65], |x, y| match (x, y) {
        (8..=20, 6..=58) | (8..=56, 6..=16) | (8..=42, 25..=35) => 2000.0 - x as f32,
        _ => -30.0,
    });
    Terrain::new(Heightfield { heights_m, cell_m: 100.0 }, 0.0)
}

fn hills() -> Terrain {
    let heights_m = Field::from_fn([65, 33], |x, y| 400.0 * (0.3 * x as f32).sin() + 31.0 * y as f32);
    Terrain::new(Heightfield { heights_m, cell_m: 50.0 }, 40.0)
}

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn plan(&self, name: &str, preset: Option<Preset>) -> Export {
        Export::new(self.path(name), preset)
    }

    fn picture(&self, name: &str) -> DynamicImage {
        image::open(self.path(name)).unwrap()
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&fs::read(self.path(name)).unwrap()).unwrap()
    }

    fn contents(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let mut paths: Vec<_> =
            fs::read_dir(self.0.path()).unwrap().map(|entry| entry.unwrap().path()).collect();
        paths.sort();
        paths.into_iter().map(|path| (path.clone(), fs::read(path).unwrap_or_default())).collect()
    }
}

fn write(export: &Export, terrain: &Terrain) -> Summary {
    export.write(terrain, terrain.ground.heights_m.size(), &Progress::default()).unwrap()
}

fn channel(picture: &DynamicImage, channel: usize) -> Field {
    let levels = picture.to_rgba16().pixels().map(|pixel| f32::from(pixel[channel])).collect();
    Field::new([picture.width() as usize, picture.height() as usize], levels)
}

fn shows_the_f(field: &Field) -> bool {
    let (lowest, highest) = field.range();
    let is_high =
        |place: &[f32; 2]| field.sample(field.span() * glam::Vec2::from(*place)) > (lowest + highest) / 2.0;
    ON_THE_F.iter().all(is_high) && !OFF_THE_F.iter().any(is_high)
}

fn assert_near(measured: &Value, expected: f64) {
    assert!(
        (measured.as_f64().unwrap() - expected).abs() <= 1e-5 * expected.abs(),
        "{measured} is not {expected}"
    );
}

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
fn a_preset_emits_only_its_own_sizes() {
    let near = |preset: Preset, wanted, tiles| {
        let export = Export { tiles, ..Export::new(format!("map.{}", preset.extensions()[0]), Some(preset)) };
        export.tiling_near(wanted).map(|tiling| (tiling.size(), tiling.tile_size))
    };
    for (preset, wanted, side) in [
        (Preset::Unreal, [1025, 1025], 1009),
        (Preset::Unreal, [8193, 2000], 8129),
        (Preset::Unity, [8193, 8193], 4097),
        (Preset::Unity, [2, 2], 33),
        (Preset::Godot, [1024, 1024], 1024),
        (Preset::Godot, [1025, 513], 1025),
        (Preset::Godot, [33, 33], 32),
        (Preset::Godot, [8193, 8193], 8192),
        (Preset::Skylines, [65, 65], 1081),
        (Preset::Skylines2, [65, 65], 4096),
        (Preset::Blender, [777, 777], 777),
    ] {
        assert_eq!(near(preset, wanted, [1, 1]).unwrap(), ([side; 2], [side; 2]));
    }
    assert_eq!(near(Preset::Unreal, [2017, 1009], [4, 2]).unwrap(), ([2020, 1010], [505; 2]));
    assert_eq!(near(Preset::Godot, [2048; 2], [2, 2]).unwrap(), ([2048; 2], [1024; 2]));
    assert_eq!(near(Preset::Godot, [2049; 2], [2, 2]).unwrap(), ([2049; 2], [1025; 2]));
    assert_eq!(near(Preset::Godot, [1024; 2], [3, 3]).unwrap(), ([768; 2], [256; 2]));
    assert!(matches!(near(Preset::Unreal, [8193; 2], [33, 1]), Err(PlanError::TooManyTiles(_))));
    assert!(matches!(near(Preset::Skylines, [1081; 2], [2, 2]), Err(PlanError::NoTiles(_))));
    assert!(matches!(Export::new("map.png", Some(Preset::Godot)).format(), Err(PlanError::WrongFormat(..))));
    assert!(matches!(Export::new("map.glb", None).size_near([4098; 2]), Err(PlanError::MeshTooLarge)));
}

#[test]
fn the_f_keeps_its_orientation_in_every_preset() {
    for preset in Preset::ALL {
        let (folder, name) = (Folder::new(), format!("f.{}", preset.extensions()[0]));
        let summary = write(&folder.plan(&name, Some(preset)), &letter());
        let heights_m = read_map(&folder.path(&name)).unwrap().heightfield().heights_m;
        assert!(shows_the_f(&heights_m), "{preset:?}");
        assert!((heights_m[0] + 30.0).abs() < 0.1, "{preset:?} moved a corner");
        let json = folder.json("f.json");
        assert_near(&json["extent_m"], 6400.0);
        assert_near(&json["min_m"], summary.range_m[0].into());
        assert_near(&json["max_m"], summary.range_m[1].into());
        assert!(!summary.numbers.is_empty() && summary.files.iter().all(|file| file.is_file()));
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
fn unreal_gets_its_scales_and_layers_that_sum_to_255() {
    let folder = Folder::new();
    let export = Export {
        extras: vec![Extra::Layers, Extra::Picture(Picture::Splat), Extra::Picture(Picture::Normal)],
        ..folder.plan("map.png", Some(Preset::Unreal))
    };
    let mut terrain = hills();
    let points_m = [1500.0, 3000.0].map(|east_m| Vec3::new(east_m, 0.0, 1500.0)).into();
    terrain.dressing.roads.push(Roadway {
        points_m,
        bridges: Vec::new(),
        width_m: 100.0,
        texture: Texture::Road,
        steepest_grade: 0.25,
        grades: vec![0.0; 1],
        waypoints: None,
    });
    let [min_m, max_m] = write(&export, &terrain).range_m.map(f64::from);
    let json = folder.json("map.json");
    assert_eq!(json["bpp"], 16);
    assert_near(&json["z_scale"], (max_m - min_m) * 100.0 / 512.0);
    assert_near(&json["z_location"], 50.0 * (min_m + max_m));
    assert_near(&json["x_scale"], 100.0 * 3200.0 / 504.0);
    assert_near(&json["y_scale"], 100.0 * 1600.0 / 504.0);

    let layers = ["grass", "forest", "sand", "rock", "snow", "road"]
        .map(|name| folder.picture(&format!("map_{name}.png")));
    assert!(layers.iter().all(|layer| layer.color() == ColorType::L8 && layer.width() == 505));
    assert!(
        (0..505 * 505)
            .all(|at| layers.iter().map(|layer| u32::from(layer.as_bytes()[at])).sum::<u32>() == 255)
    );
    assert_eq!(layers.each_ref().map(|layer| layer.as_bytes()[472 * 505 + 315]), [0, 0, 0, 0, 0, 255]);
    let [splat, second] = ["map_splat.png", "map_splat2.png"].map(|name| folder.picture(name).into_rgba8());
    let sum = |pixel: &image::Rgba<u8>| pixel.0.map(u32::from).iter().sum::<u32>();
    assert!(splat.pixels().zip(second.pixels()).all(|(first, second)| sum(first) + sum(second) == 255));
    assert!(
        folder.picture("map_normal.png").into_rgb8().pixels().all(|pixel| pixel[1] < 128),
        "north faces are dark"
    );
}

#[test]
fn unity_and_godot_get_their_sizes_and_godot_gets_rgb_metres() {
    let folder = Folder::new();
    write(&folder.plan("unity.raw", Some(Preset::Unity)), &letter());
    let json = folder.json("unity.json");
    for (key, expected) in [
        ("terrain_width", 6400.0),
        ("terrain_length", 6400.0),
        ("terrain_height", 2022.0),
        ("position_y", -30.0),
    ] {
        assert_near(&json[key], expected);
    }
    assert_eq!(folder.picture("unity_splat.png").width(), 64);
    write(&folder.plan("godot.exr", Some(Preset::Godot)), &letter());
    assert_near(&folder.json("godot.json")["vertex_spacing"], 100.0);
    let image = exr::prelude::read_first_flat_layer_from_file(folder.path("godot.exr")).unwrap();
    let expected = exr::prelude::FlatSamples::F32(letter().ground.heights_m.into_cells());
    let channels =
        image.layer_data.channel_data.list.iter().filter(|channel| channel.sample_data == expected);
    assert_eq!(channels.map(|channel| channel.name.to_string()).collect::<String>(), "BGR");
}

#[test]
fn terrain_3d_gets_a_spacing_that_it_takes_a_position_and_a_far_distance() {
    let folder = Folder::new();
    let export = folder.plan("land.exr", Some(Preset::Godot));
    let summary = export.write(&letter(), [32; 2], &Progress::default()).unwrap();
    let (json, shown) = (folder.json("land.json"), 100.0 * 31.0 / 6400.0);
    for (key, expected) in [
        ("vertex_spacing", 100.0),
        ("import_scale", shown),
        ("import_position", 0.0),
        ("camera_far", 12_400.0),
    ] {
        assert_near(&json[key], expected);
    }
    assert!(summary.notes[0].contains("48%"), "{:?}", summary.notes);
    assert_eq!(
        [100.0, 16e3, 4e5].map(|side_m| export.usual_samples(glam::Vec2::splat(side_m))),
        [256, 1024, 4096]
    );
}

#[test]
fn unreals_tiles_lie_a_cell_apart() {
    let folder = Folder::new();
    let export =
        Export { tiles: [2, 1], extras: Vec::new(), ..folder.plan("land.png", Some(Preset::Unreal)) };
    let heights_m = Field::from_fn([1010, 505], |x, _| x as f32);
    write(&export, &Terrain::new(Heightfield { heights_m, cell_m: 2.0 }, 0.0));
    let ends_m =
        ["land_x0_y0.png", "land_x1_y0.png"].map(|name| read_map(&folder.path(name)).unwrap().facts());
    assert_eq!(ends_m.map(|facts| [facts.min.round(), facts.max.round()]), [[0.0, 504.0], [505.0, 1009.0]]);
    assert_near(&folder.json("land.json")["xy_scale"], 200.0);
}

#[test]
fn skylines_has_its_sea_at_40_m_in_steps_of_a_64th_and_clips_only_if_asked() {
    let folder = Folder::new();
    let export = folder.plan("city.png", Some(Preset::Skylines));
    let clips = |summary: Summary| summary.notes.iter().any(|note| note.contains("clipped"));
    let levels = || channel(&folder.picture("city.png"), 0);
    let ramp = |high_m| {
        let heights_m = Field::from_fn([1081; 2], |x, _| if x < 500 { 100.0 } else { high_m });
        Terrain::new(Heightfield { heights_m, cell_m: 16.0 }, 100.0)
    };
    assert!(write(&export, &ramp(600.5)).notes.is_empty());
    assert_eq!(levels().range(), (40.0 * 64.0, 540.5 * 64.0));
    assert!(clips(write(&Export { fit: Fit::Clip, ..export.clone() }, &ramp(3000.0))));
    assert!(!clips(write(&export, &ramp(3000.0))) && folder.json("city.json")["notes"][0].is_string());
    assert_eq!(levels().range(), (40.0 * 64.0, 65_535.0));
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

#[test]
fn meshes_are_in_metres_with_y_up_and_faces_that_look_up() {
    let (folder, terrain) = (Folder::new(), hills());
    write(&folder.plan("land.obj", None), &terrain);
    let text = fs::read_to_string(folder.path("land.obj")).unwrap();
    let numbers = |tag: &'static str| {
        let number = |word: &str| word.split('/').next().unwrap().parse().unwrap();
        text.lines()
            .filter_map(move |line| line.strip_prefix(tag))
            .flat_map(move |line| line.split(' ').map(number))
    };
    let obj: (Vec<f32>, Vec<usize>) =
        (numbers("v ").collect(), numbers("f ").map(|corner: f32| corner as usize - 1).collect());

    write(&folder.plan("land.glb", None), &terrain);
    let bytes = fs::read(folder.path("land.glb")).unwrap();
    let word = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap());
    assert_eq!((&bytes[..4], word(8) as usize), (&b"glTF"[..], bytes.len()));
    let json: Value = serde_json::from_slice(&bytes[20..][..word(12) as usize]).unwrap();
    let view = |index: usize| {
        28 + word(12) as usize + json["bufferViews"][index]["byteOffset"].as_u64().unwrap_or(0) as usize
    };
    let positions =
        (view(1)..view(2)).step_by(32).flat_map(|at| [0, 4, 8].map(|axis| f32::from_bits(word(at + axis))));
    let glb = (positions.collect(), (view(2)..view(3)).step_by(4).map(|at| word(at) as usize).collect());
    assert_eq!(image::load_from_memory(&bytes[view(0)..]).unwrap().width(), 257);

    assert!(obj == glb);
    let at = |vertex: usize| Vec3::from_slice(&obj.0[3 * vertex..]);
    assert_eq!(at(65 * 33 - 1), Vec3::new(3200.0, terrain.ground.heights_m[(64, 32)], 1600.0));
    assert_eq!(obj.1.len(), 6 * 64 * 32);
    assert!(obj.1.as_chunks().0.iter().all(|&[a, b, c]| (at(b) - at(a)).cross(at(c) - at(a)).y > 0.0));
}

#[test]
fn rivers_are_lines_in_the_frame_of_the_geotiff_or_of_its_window() {
    let (folder, mut terrain) = (Folder::new(), hills());
    let station = |south_m| Station {
        position_m: Vec2::new(800.0, south_m),
        level_m: south_m,
        brink_m: south_m,
        width_m: 9.0,
    };
    terrain.rivers =
        vec![River { kind: RiverKind::Drawn, stations: [1600.0, 1000.0, 400.0].map(station).into() }];
    let window_m = Some([DVec2::new(500.0, 300.0), DVec2::new(2500.0, 1300.0)]);
    for (window_m, last) in [(None, [800.0, 1200.0, 400.0]), (window_m, [300.0, 900.0, 400.0])] {
        write(&Export { extras: vec![Extra::Rivers], window_m, ..folder.plan("map.tif", None) }, &terrain);
        let river = &folder.json("map_rivers.geojson")["features"][0];
        let line = river["geometry"]["coordinates"].as_array().unwrap();
        assert!(river["properties"]["drawn"] == true && line.len() == 3);
        line[line.len() - 1]
            .as_array()
            .unwrap()
            .iter()
            .zip(last)
            .for_each(|(number, expected)| assert_near(number, expected));
    }
}

#[test]
fn a_maps_own_streams_never_rise_and_are_not_called_drawn() {
    let folder = Folder::new();
    write(&Export { extras: vec![Extra::Rivers], ..folder.plan("map.tif", None) }, &hills());
    let rivers = folder.json("map_rivers.geojson")["features"].as_array().unwrap().clone();
    assert!(!rivers.is_empty());
    for river in rivers {
        let line = river["geometry"]["coordinates"].as_array().unwrap();
        assert!(
            river["properties"]["drawn"] == false && line.is_sorted_by(|a, b| a[2].as_f64() >= b[2].as_f64())
        );
    }
}

#[test]
fn unitys_file_reopens_north_up_when_its_size_is_given_and_after_another_preset_takes_its_json() {
    let folder = Folder::new();
    let reopened = |raw_size| {
        let hints = Hints { raw_size, ..Hints::default() };
        read_map_with(&folder.path("f.raw"), hints).unwrap().heightfield()
    };
    write(&folder.plan("f.raw", Some(Preset::Unity)), &letter());
    let ground = reopened(None);
    assert!(shows_the_f(&ground.heights_m) && reopened(Some([65; 2])) == ground);

    write(&folder.plan("f.exr", Some(Preset::Godot)), &hills());
    assert!(folder.json("f.json")["preset"] == "godot" && reopened(None) == ground);
}

#[test]
fn the_longest_json_that_an_export_can_have_still_gives_its_scale() {
    let folder = Folder::new();
    write(&folder.plan("f.raw", Some(Preset::Unity)), &letter());
    let mut json = folder.json("f.json");
    json["maps"] = vec!["n".repeat(255); 32 * 32 * (1 + Extra::ALL.len())].into();
    fs::write(folder.path("f.json"), format!("{json:#}")).unwrap();
    assert_eq!(read_map(&folder.path("f.raw")).unwrap().heightfield().cell_m, 100.0);
}

#[test]
fn only_one_json_describes_a_raw_file_or_it_is_refused() {
    let folder = Folder::new();
    let reopened = || read_map(&folder.path("f.raw")).map(|map| map.heightfield().heights_m);
    write(&folder.plan("f.raw", Some(Preset::Unity)), &letter());
    let unitys = fs::read(folder.path("f.json")).unwrap();
    for preset in [None, Some(Preset::Unity), None] {
        write(&folder.plan("f.raw", preset), &letter());
        assert!(shows_the_f(&reopened().unwrap()), "{preset:?}");
    }
    write(&folder.plan("f.exr", Some(Preset::Godot)), &hills());
    assert!(shows_the_f(&reopened().unwrap()));

    // The same file by its checksum, and upside down.
    let mut other = folder.json("f.raw.json");
    other["south_row_first"] = true.into();
    fs::write(folder.path("f.json"), unitys).unwrap();
    assert!(shows_the_f(&reopened().unwrap()));
    fs::write(folder.path("f.json"), other.to_string()).unwrap();
    assert!(reopened().unwrap_err().to_string().contains("f.json and f.raw.json give it different scales"));
}

#[test]
fn the_numbers_replace_only_an_earlier_exports() {
    let folder = Folder::new();
    let export = Export { extras: Vec::new(), ..folder.plan("package.exr", Some(Preset::Blender)) };
    write(&export, &hills());
    export.check_files().unwrap();
    fs::write(folder.path("package.json"), r#"{"name": "game"}"#).unwrap();
    assert!(
        export.check_files().unwrap_err().to_string().contains("package.json: it is not from an earlier")
    );
}

#[test]
fn a_file_that_no_export_wrote_or_that_was_painted_on_is_not_replaced() {
    let folder = Folder::new();
    let export = Export { extras: vec![Extra::Layers], ..folder.plan("land.png", None) };
    for is_after_an_export in [false, true] {
        fs::write(folder.path("land_rock.png"), "the user's own").unwrap();
        let before = folder.contents();
        let error = export.write(&letter(), [65; 2], &Progress::default()).unwrap_err();
        assert!(
            error.to_string().contains("land_rock.png: it is not from an earlier export"),
            "{is_after_an_export}"
        );
        assert!(export.check_files().is_err() && folder.contents() == before);
        write(&Export { is_forced: true, ..export.clone() }, &letter());
        write(&export, &hills());
    }
}

#[test]
fn a_new_export_leaves_nothing_stale_and_removes_nothing_else() {
    let folder = Folder::new();
    let names = || {
        folder.contents().into_iter().map(|(path, _)| path.file_name().unwrap().to_str().unwrap().to_owned())
    };
    write(&folder.plan("land.r32", None), &letter());
    write(&folder.plan("land.png", None), &letter());
    write(&Export { tiles: [4, 4], extras: vec![Extra::Rivers], ..folder.plan("land.png", None) }, &letter());
    write(&Export { tiles: [2, 2], ..folder.plan("land.png", None) }, &letter());
    assert_eq!(names().filter(|name| name.starts_with("land_")).count(), 4);
    assert!(!folder.path("land.png").exists());

    write(&folder.plan("land.png", Some(Preset::Unreal)), &letter());
    fs::write(folder.path("land_sand.png"), "painted").unwrap();
    fs::copy(folder.path("land.json"), folder.path("copy.json")).unwrap();
    fs::copy(folder.path("land.json"), folder.path("land.old.json")).unwrap();
    write(&Export { is_forced: true, ..folder.plan("copy.png", Some(Preset::Skylines)) }, &letter());
    assert!(folder.path("land.png").exists());
    let summary = write(&folder.plan("land.png", None), &letter());
    assert_eq!(
        names().collect::<Vec<_>>(),
        ["copy.json", "copy.png", "land.old.json", "land.png", "land.r32", "land.r32.json", "land_sand.png"]
    );
    assert!(summary.notes[0].contains("land_sand.png"));
}

#[test]
fn the_files_of_a_json_without_checksums_are_replaced_and_removed() {
    let folder = Folder::new();
    write(&Export { tiles: [2, 1], ..folder.plan("land.raw", Some(Preset::Unity)) }, &letter());
    let mut json = folder.json("land.json");
    json.as_object_mut()
        .unwrap()
        .retain(|key, _| !["checksums", "tiles_share_edges"].contains(&key.as_str()));
    fs::write(folder.path("land.json"), json.to_string()).unwrap();
    assert_eq!(read_map(&folder.path("land_x1_y0.raw")).unwrap().unit(), Unit::Metres);
    let summary = write(&Export { tiles: [1, 2], ..folder.plan("land.raw", Some(Preset::Unity)) }, &letter());
    assert_eq!(folder.contents().len(), summary.files.len());
}

#[test]
fn a_failed_or_cancelled_export_changes_no_file() {
    let folder = Folder::new();
    for extension in ridgeline_formats::ExportFormat::EXTENSIONS {
        let export = Export { tiles: [2, 1], ..folder.plan(&format!("map.{extension}"), None) };
        write(&export, &hills());
        let (before, progress) = (folder.contents(), Progress::default());
        progress.cancel();
        assert!(matches!(export.write(&letter(), [65; 2], &progress), Err(ExportError::Cancelled)));
        assert!(folder.contents() == before);
    }
    fs::create_dir(folder.path("map_slope_x1_y0.png")).unwrap();
    let (before, export) = (
        folder.contents(),
        Export {
            tiles: [2, 1],
            extras: vec![Extra::Picture(Picture::Slope)],
            ..folder.plan("map.png", None)
        },
    );
    let error = export.write(&letter(), [65; 2], &Progress::default()).unwrap_err();
    assert!(
        error.to_string().contains("map_slope_x1_y0.png: it is a folder") && export.check_files().is_err()
    );
    assert!(folder.contents() == before);
}
