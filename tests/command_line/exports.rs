//! Presets, tiles and `convert`.

use image::{ImageBuffer, Luma, Rgb};
use ridgeline_terrain::Field;
use serde_json::{Value, json};

use crate::Folder;

#[test]
fn a_preset_takes_its_nearest_size_and_prints_its_numbers() {
    let folder = Folder::new();
    let (stdout, stderr) = folder.run("generate valley.ridge -o land --preset unity --size 60", 0);
    assert!(stderr.contains("65x65") && stdout.contains("Terrain width     22950"), "{stdout}{stderr}");
    assert_eq!(folder.read("land.raw").len(), 2 * 65 * 65);
    let (sidecar, facts) = (folder.sidecar("land.json"), folder.json("info land.raw"));
    assert_eq!(
        (&sidecar["extent_m"], &sidecar["maps"], &facts["unit"]),
        (&json!(22950.0), &json!(["land_splat.png", "land_splat2.png"]), &json!("m"))
    );
    let room = sidecar["max_m"].as_f64().unwrap() / facts["max"].as_f64().unwrap();
    assert!((1.05..1.5).contains(&room), "{room}");
}

#[test]
fn tiles_are_the_whole_map_cut_up() {
    let folder = Folder::new();
    folder.run("generate valley.ridge -o whole.tif --size 97", 0);
    folder.run("generate valley.ridge -o part.tif --size 97 --tiles 3x2 --maps slope,water", 0);
    assert_eq!(folder.heights_m("part_x2_y1.tif"), folder.heights_m("whole.tif").cropped([64, 48], [33, 49]));
    assert!(folder.path("part_water_x0_y1.png").exists() && !folder.path("part.tif").exists());
}

#[test]
fn the_export_is_the_preview_and_its_river_never_rises() {
    let folder = Folder::new();
    folder.run("generate valley.ridge -o preview.tif --size 256", 0);
    folder.run("generate valley.ridge -o land.png --preset unreal --size 505 --maps rivers", 0);
    let (preview_m, land_m) = (folder.heights_m("preview.tif"), folder.heights_m("land.png"));
    let (lowest_m, highest_m) = preview_m.range();
    assert!((&land_m.resampled([256; 2]) - &preview_m).rms() < 0.015 * (highest_m - lowest_m));

    let river = &folder.sidecar("land_rivers.geojson")["features"][0];
    let height_m = |point: &Value| {
        let [east, north] =
            [0, 1].map(|axis| (point[axis].as_f64().unwrap() / 22_950.0 * 504.0).round() as usize);
        land_m[(east, 504 - north)]
    };
    let heights_m: Vec<_> =
        river["geometry"]["coordinates"].as_array().unwrap().iter().map(height_m).collect();
    assert!(river["properties"]["drawn"] == true && heights_m.len() > 100);
    assert!(heights_m.is_sorted_by(|above, below| above >= below), "{heights_m:?}");
}

#[test]
fn a_ring_of_ridges_has_an_outlet_or_holds_a_lake() {
    let folder = Folder::new();
    let turn = |step: u8| (f32::from(step) * std::f32::consts::TAU / 24.0).sin_cos();
    let ring: Vec<_> = (0..=24).map(turn).map(|(sin, cos)| [0.5 + 0.25 * cos, 0.5 + 0.25 * sin]).collect();
    folder.write(
        "ring.ridge",
        json!({"version": 1, "strokes": [{"kind": "ridge", "points": ring}]}).to_string(),
    );
    folder.run("generate ring.ridge -o ring.tif --size 385 --maps water", 0);
    let (heights_m, water) =
        (folder.heights_m("ring.tif"), image::open(folder.path("ring_water.png")).unwrap());
    let depths_m = heights_m.pond_depths(None);
    let (lowest_m, highest_m) = heights_m.range();
    let is_dry_pit = |(depth_m, water): (&f32, &u8)| *depth_m > 0.02 * (highest_m - lowest_m) && *water < 128;
    assert!(!depths_m.cells().iter().zip(water.as_bytes()).any(is_dry_pit));
}

#[test]
fn converting_a_picture_keeps_its_levels() {
    let folder = Folder::new();
    ImageBuffer::from_fn(9, 5, |x, y| Luma([0x1234 + (1000 * x + y) as u16]))
        .save(folder.path("in.png"))
        .unwrap();
    folder.run("convert in.png -o out.r16", 0);
    assert_eq!(folder.read("out.r16")[..4], [0x34, 0x12, 0x1c, 0x16]);
    folder.write("bare.r16", folder.read("out.r16"));
    folder.refuses("info bare.r16", 1, &["bare.r16", "9x5", "--raw-size"]);
    assert_eq!(folder.json("info bare.r16 --raw-size 9x5"), folder.json("info in.png"));
    assert!(folder.run("info bare.r16 --raw-size 9x5", 0).1.contains("little-endian"));
}

#[test]
fn convert_resizes_with_the_corners_kept_and_amplifies_when_asked() {
    let folder = Folder::new();
    folder.run("generate valley.ridge -o small.tif --size 65", 0);
    folder.run("convert small.tif -o smooth.exr --size 129", 0);
    folder.run("convert small.tif -o detailed.r32 --size 129 --amplify", 0);
    let [small_m, smooth_m, detailed_m] =
        ["small.tif", "smooth.exr", "detailed.r32"].map(|name| folder.heights_m(name));
    assert_eq!(Field::from_fn([65; 2], |x, y| smooth_m[(2 * x, 2 * y)]), small_m);
    assert!(detailed_m.size() == [129; 2] && (&detailed_m - &smooth_m).rms() > 1.0);
}

#[test]
fn detail_is_not_built_on_the_terraces_of_an_eight_bit_map() {
    let folder = Folder::new();
    let slope = ImageBuffer::from_fn(65, 65, |x, _| Luma([(20 + x / 6) as u8]));
    slope.save(folder.path("slope.png")).unwrap();
    folder.run("convert slope.png -o amplified.tif --size 257 --amplify", 0);
    folder.run("trace slope.png -o slope.ridge", 0);
    folder.run("generate slope.ridge -o traced.tif --size 257", 0);
    folder.run("convert slope.png -o terraced.tif --size 257", 0);
    let [amplified, traced, terraced] = ["amplified.tif", "traced.tif", "terraced.tif"]
        .map(|name| folder.heights_m(name).detail(6.0).cropped([64; 2], [128; 2]).rms());
    assert!(amplified.max(traced) < 0.5 * terraced, "{amplified} and {traced} of {terraced}");
}

#[test]
fn info_decodes_packed_colours() {
    let folder = Folder::new();
    ImageBuffer::from_pixel(2, 2, Rgb([1_u8, 134, 170])).save(folder.path("tile.png")).unwrap();
    for (encoding, expected) in
        [("terrain-rgb", 1.0), ("terrarium", 256.0 + 134.0 + 170.0 / 256.0 - 32_768.0)]
    {
        let facts = folder.json(&format!("info tile.png --encoding {encoding}"));
        assert!(facts["unit"] == "m" && (facts["mean"].as_f64().unwrap() - expected).abs() < 0.01, "{facts}");
    }
}

#[test]
fn choices_that_do_not_go_together_are_refused_before_anything_is_written() {
    let folder = Folder::new();
    for (options, words) in [
        ("-o out.png --preset godot", ".exr"),
        ("-o out.png --preset cryengine", "unreal"),
        ("-o out.png --preset skylines --tiles 2x2", "one heightmap"),
        ("-o out.png --tiles 0x2", "4x2"),
        ("-o out.tif --bits 8", "PNG"),
        ("-o out.raw --preset unity --fit-heights", "Skylines"),
        ("-o out.glb --size 8193", "4097"),
    ] {
        folder.refuses(&format!("generate valley.ridge {options}"), 2, &[words]);
    }
    folder.write("land.json", folder.read("valley.ridge"));
    folder.refuses("generate land.json -o land.png --preset unreal", 1, &["land.json", "is the input"]);
    folder.refuses("convert valley.ridge -o out.png", 1, &["valley.ridge", "generate"]);
}

#[test]
fn tiles_that_are_named_together_are_joined_and_never_removed() {
    let folder = Folder::new();
    folder.run("generate valley.ridge -o whole.tif --size 97", 0);
    folder.run("generate valley.ridge -o part.tif --size 97 --tiles 2x1", 0);
    folder.refuses("convert part_x0_y0.tif part_x1_y0.tif -o part.tif", 1, &["part_x0_y0.tif is part of"]);
    folder.run("convert part_x1_y0.tif part_x0_y0.tif -o joined.tif --maps slope", 0);
    assert_eq!(folder.heights_m("joined.tif"), folder.heights_m("whole.tif"));
}

#[test]
fn a_toss_up_is_refused_with_its_option_and_an_assumption_is_printed_with_its() {
    let folder = Folder::empty();
    folder.write(
        "coast.asc",
        "ncols 4\nnrows 2\nxllcorner 7\nyllcorner 45\ncellsize 0.5\n0 0 160 160\n0 0 160 160",
    );
    folder.refuses("convert coast.asc -o out.tif", 1, &["degrees or metres", "--map-unit"]);
    let (_, said) = folder.run("convert coast.asc -o out.tif --map-unit km --size 61", 0);
    assert!(said.contains("assuming metres (--height-unit") && said.contains("25.00 m apart"), "{said}");
    assert_eq!(folder.heights_m("out.tif").range(), (0.0, 160.0), "enlarging digs no trench");
    folder.run("trace coast.asc -o coast.ridge --map-unit km --height-unit ft", 0);
    folder.run("generate coast.ridge -o out.tif --size 61", 0);
    let (lowest_m, highest_m) = folder.heights_m("out.tif").range();
    assert!(lowest_m == 0.0 && (highest_m - 48.768).abs() < 0.01, "{lowest_m} to {highest_m}");
}

#[test]
fn own_layers_paint_and_roads_sum_to_255_in_layers_and_in_splat_maps() {
    let folder = Folder::empty();
    let layers = (0..4).map(|index| {
        format!(r#"{{"name": "own {index}", "colour": [9, 9, 9], "rule": {{"slopes_deg": [{index}, 20]}}}}"#)
    });
    let project = format!(
        r#"{{"version": 2, "extent_m": 1000, "layers": [{}], "roads": [{{"points": [[0, 0.5], [1, 0.5]]}}],
        "retouches": [{{"kind": "paint", "layer": "snow", "radius_m": 90, "strength": 0.7, "points": [[0.5, 0.5]]}}]}}"#,
        layers.collect::<Vec<_>>().join(",")
    );
    folder.write("level.ridge", project);
    folder.run("generate level.ridge -o it.png --size 257 --maps layers,splat,curvature,wear,deposit", 0);
    let picture = |name: &str| image::open(folder.path(&format!("it_{name}.png"))).unwrap();
    let names = [
        "grass",
        "forest",
        "sand",
        "rock",
        "snow",
        "road",
        "layer_own 0",
        "layer_own 1",
        "layer_own 2",
        "layer_own 3",
    ];
    let (layers, splats) = (
        names.map(|name| picture(name).into_luma8()),
        ["splat", "splat2", "splat3"].map(|name| picture(name).into_rgba8()),
    );
    for at in (0..257).flat_map(|y| (0..257).map(move |x| (x, y))) {
        let in_layers: u32 = layers.iter().map(|layer| u32::from(layer[at][0])).sum();
        assert_eq!((in_layers, splats.iter().flat_map(|splat| splat[at].0).map(u32::from).sum()), (255, 255));
        assert_eq!(splats[2][at][0], layers[9][at][0]);
    }
    assert_eq!((layers[5][(128, 128)][0], layers[4][(128, 118)][0]), (255, 179));
}

#[test]
fn an_export_says_where_a_road_is_too_steep() {
    let folder = Folder::empty();
    let project =
        r#"{"version": 2, "extent_m": 2000, "roads": [{"points": [[0.5, 0.4, 20], [0.5, 0.6, 180]]}]}"#;
    folder.write("level.ridge", project);
    let (_, notes) = folder.run("generate level.ridge -o it.png --size 257", 0);
    assert!(notes.contains("a road climbs at 40%") && notes.contains("1000 m east"), "{notes}");
}
