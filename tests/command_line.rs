//! The `ridgeline` binary, run as a user runs it.
#![expect(clippy::unwrap_used, reason = "a failed fixture is a failed test")]

#[path = "command_line/exports.rs"]
mod exports;
mod folder;
#[path = "command_line/places.rs"]
mod places;
#[path = "command_line/scripts.rs"]
mod scripts;
mod tile_server;

use std::fs;
use std::sync::Arc;

use image::{ImageBuffer, Luma};
use ridgeline_document::{Ground, Project};
use ridgeline_terrain::{Field, Heightfield, Terrain};
use serde_json::{Value, json};

use self::folder::{Folder, VALLEY};

#[test]
fn a_project_becomes_the_land_that_was_drawn() {
    let folder = Folder::new();
    assert_eq!(folder.run("generate valley.ridge -o land.tif --size 201", 0).0, "");
    let heights_m = folder.heights_m("land.tif");
    assert_eq!(heights_m.size(), [201, 201]);
    let (peak_m, source_m, mouth_m) = (heights_m[(80, 90)], heights_m[(90, 110)], heights_m[(120, 200)]);
    assert!((peak_m - 2400.0).abs() < 240.0, "the peak is {peak_m} m");
    assert!(peak_m > source_m && source_m > mouth_m, "the river runs from {source_m} to {mouth_m} m");
}

#[test]
fn png_and_tiff_hold_the_same_metres_and_get_the_same_class() {
    let folder = Folder::new();
    folder.run("generate valley.ridge -o land.tif --size 257", 0);
    folder.run("generate valley.ridge -o LAND.PNG --size 257", 0);
    assert_eq!(image::open(folder.path("LAND.PNG")).unwrap().color(), image::ColorType::L16);
    let (tiff, png) = (folder.json("info land.tif"), folder.json("info LAND.PNG"));
    assert_eq!((&png["unit"], &png["width"], &png["nodata_count"]), (&json!("m"), &json!(257), &json!(0)));
    for key in ["min", "max", "mean"] {
        assert!((png[key].as_f64().unwrap() - tiff[key].as_f64().unwrap()).abs() < 0.01, "{png} {tiff}");
    }
    for file in ["valley.ridge", "land.tif", "LAND.PNG"] {
        let score = folder.json(&format!("score {file}"));
        let probabilities =
            ["sealevel", "lowland", "mountain"].map(|class| score["probabilities"][class].as_f64());
        assert_eq!(score["class"], "mountain");
        assert!((probabilities.into_iter().sum::<Option<f64>>().unwrap() - 1.0).abs() < 1e-4);
    }
}

#[test]
fn the_seed_and_the_stage_decide_the_land() {
    let folder = Folder::new();
    let land = |options: &str| {
        folder.run(&format!("generate valley.ridge -o land.tif --size 65 {options}"), 0);
        folder.read("land.tif")
    };
    let first = land("");
    assert!(first == land("") && first == land("--seed 1"));
    for options in ["--seed 2", "--stage guide", "--stage grown", "--stage network"] {
        assert!(first != land(options), "{options} changed nothing");
    }
}

#[test]
fn saved_ground_is_used_until_it_is_overridden() {
    let folder = Folder::new();
    let ground =
        Ground { heights_m: Field::filled([256, 256], 77.0), lakes: None, generator: "older".into() };
    let project = Project::from_json(br#"{"version": 1, "seed": 5, "strokes": []}"#).unwrap();
    folder.write("saved.ridge", Project { ground: Some(Arc::new(ground)), ..project }.to_json());
    for (options, as_saved) in [("", true), ("--seed 5", true), ("--seed 6", false), ("--stage grown", false)]
    {
        let (_, stderr) = folder.run(&format!("generate saved.ridge -o land.tif --size 65 {options}"), 0);
        let (least_m, greatest_m) = folder.heights_m("land.tif").range();
        assert_eq!(least_m > 76.0 && greatest_m < 78.0, as_saved, "{options}");
        assert_eq!(stderr.contains("another version of the generator"), as_saved, "{options}");
    }
}

#[test]
fn ground_that_this_generator_saved_needs_no_note() {
    let folder = Folder::new();
    let mut project = Project::from_json(VALLEY.as_bytes()).unwrap();
    let generator = ridgeline_pipeline::Generator::new().unwrap();
    project.ground = Some(Arc::new(generator.ground(&project.document.sketch, Default::default())));
    folder.write("saved.ridge", project.to_json());
    assert!(!folder.run("generate saved.ridge -o land.tif --size 65", 0).1.contains("another version"));
}

#[test]
fn one_size_keeps_the_shape_and_two_are_obeyed() {
    let folder = Folder::new();
    folder
        .write("wide.ridge", "\u{feff}{\"version\": 1,\r\n\"extent_m\": [8000, 4000], \"strokes\": []}\r\n");
    for (size, expected, stretched) in
        [("65", [65, 33], false), ("64x32", [64, 32], false), ("40x50", [40, 50], true)]
    {
        let (_, stderr) = folder.run(&format!("generate wide.ridge -o land.png --size {size}"), 0);
        assert_eq!(
            (folder.heights_m("land.png").size(), stderr.contains("stretches")),
            (expected, stretched)
        );
    }
}

#[test]
fn a_picture_is_levels_until_it_is_given_a_range() {
    let folder = Folder::new();
    ImageBuffer::from_fn(64, 32, |x, _| Luma([1000 * x as u16])).save(folder.path("ramp.png")).unwrap();
    let facts = json!({
        "width": 64, "height": 32, "min": 0.0, "max": 63000.0, "mean": 31500.0, "nodata_count": 0, "unit": "level"
    });
    assert_eq!(folder.json("info ramp.png"), facts);
    assert!(folder.run("info ramp.png", 0).0.contains("0 to 63000 levels"));
    assert!(folder.run("score ramp.png", 0).1.contains("assuming black is 0 m"));
    for (range_m, class) in [("-100,100", "sealevel"), ("50,250", "lowland"), ("50,2500", "mountain")] {
        assert_eq!(folder.json(&format!("score ramp.png --range-m {range_m}"))["class"], class);
    }
}

#[test]
fn render_draws_the_terrain() {
    let folder = Folder::new();
    folder.write("empty.ridge", r#"{"version": 1, "strokes": []}"#);
    let [valley, empty] = ["valley", "empty"].map(|name| {
        folder.run(&format!("render {name}.ridge -o view.png --size 160x90"), 0);
        image::open(folder.path("view.png")).unwrap().into_rgb8()
    });
    assert_eq!(valley.dimensions(), (160, 90));
    let changed = valley.pixels().zip(empty.pixels()).filter(|(a, b)| a != b).count();
    assert!(changed > 160 * 90 / 10, "only {changed} pixels show the terrain");
}

#[test]
fn a_classifier_trained_on_a_folder_learns_its_maps() {
    let folder = Folder::new();
    fs::create_dir(folder.path("maps")).unwrap();
    for (name, base_m, swell_m) in [("coast", 0.0, 40.0), ("hills", 300.0, 60.0), ("alps", 2000.0, 900.0)] {
        let wave = |at: usize| (0.07 * at as f32).sin();
        let heights_m = Field::from_fn([400, 400], |x, y| base_m + swell_m * (wave(x) + wave(y)));
        let terrain = Terrain::new(Heightfield { heights_m, cell_m: 90.0 }, 0.0);
        ridgeline_pipeline::export(&terrain, &folder.path(&format!("maps/{name}.tif"))).unwrap();
    }
    folder.run("train classifier maps -o classifier.weights --examples 600 --steps 200", 0);
    let report = folder.json("evaluate classifier maps --weights classifier.weights");
    assert_eq!(report["clear_cut"]["confusion"], json!([[4, 0, 0], [0, 4, 0], [0, 0, 4]]));
    folder.refuses("evaluate classifier maps --weights valley.ridge", 1, &["valley.ridge", "weights"]);
}

#[test]
fn bad_input_exits_with_1_and_names_the_file_and_the_cause() {
    let folder = Folder::new();
    folder.run("generate valley.ridge -o land.png --size 65", 0);
    folder.write("cut.png", &folder.read("land.png")[..500]);
    folder.write("empty.tif", "");
    folder.write("page.png", "<html>Not found</html>");
    folder.write("N46E007.hgt", [0; 20_000]);
    folder.write("cut.ridge", &VALLEY[..100]);
    folder.write("future.ridge", r#"{"version": 99}"#);
    folder.write("typo.ridge", VALLEY.replace("river", "rivr"));
    fs::create_dir(folder.path("folder.png")).unwrap();
    for (file, cause) in [
        ("missing.ridge", "no such file"),
        ("cut.png", "cut short"),
        ("empty.tif", "empty"),
        ("page.png", "not a PNG"),
        ("N46E007.hgt", "1201"),
        ("cut.ridge", "cut short"),
        ("future.ridge", "version 99"),
        ("typo.ridge", "rivr"),
    ] {
        for command in ["info", "score", "generate -o out.png", "render -o out.png"] {
            folder.refuses(&format!("{command} {file}"), 1, &[file, cause]);
        }
    }
    folder.refuses("missing.ridge", 1, &["missing.ridge", "no such file"]);
    folder.refuses("info valley.ridge", 1, &["valley.ridge", "generate"]);
    folder.refuses("score land.png --range-m 0,100", 1, &["land.png", "already in metres"]);
    folder.refuses("generate land.png -o out.png", 1, &["land.png", "is a heightmap"]);
    folder.refuses("generate valley.ridge -o nowhere/out.png", 1, &["out.png", "folder does not exist"]);
    folder.refuses("generate valley.ridge -o folder.png --size 9", 1, &["folder.png", "is a folder"]);
    folder.refuses("render land.png -o ./land.png", 1, &["land.png", "is the input"]);
}

#[test]
fn bad_usage_exits_with_2_and_says_what_is_allowed() {
    let folder = Folder::new();
    for size in ["0", "1", "8194", "64x", "9x99999999999999999999", "big"] {
        folder.refuses(&format!("generate valley.ridge -o out.png --size {size}"), 2, &["2 to 8193"]);
    }
    folder.refuses("generate valley.ridge", 2, &["--output"]);
    folder.refuses("generate valley.ridge -o out.jpg", 2, &[".png", ".tif"]);
    folder.refuses("generate valley.ridge -o out.png --stage last", 2, &["guide, grown, network"]);
    folder.refuses("render valley.ridge -o out.jpg", 2, &[".png"]);
    folder.refuses("score valley.ridge --extent-m NaN", 2, &["from 100 to 2000000"]);
    folder.refuses("genrate", 2, &["neither a command nor a file"]);
}

#[test]
fn a_reader_that_has_gone_stops_no_command() {
    let folder = Folder::new();
    for (line, code) in [
        ("procedural value -o land.png --size 33 --until lowland", 0),
        ("convert land.png -o land --preset unity --size 40", 0),
        ("info land.png", 0),
        ("completions bash", 0),
        ("--help", 0),
        ("info missing.png", 1),
        ("procedural value -o land.png --octaves 0", 2),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let status =
            folder.command(line).stdout(closed.try_clone().unwrap()).stderr(closed).status().unwrap();
        assert_eq!(status.code(), Some(code), "{line}");
    }
    assert!(folder.path("land.raw").exists());
}

#[test]
fn every_shell_can_complete_commands_and_options() {
    let folder = Folder::empty();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let (script, _) = folder.run(&format!("completions {shell}"), 0);
        assert!(
            ["procedural", "least-realism", "lacunarity"].iter().all(|word| script.contains(word)),
            "{shell}"
        );
    }
    folder.refuses("completions cmd", 2, &["bash"]);
}

#[cfg(target_os = "linux")]
#[test]
fn without_a_display_the_editor_says_so() {
    Folder::new().refuses("valley.ridge", 1, &["cannot open a window", "DISPLAY"]);
}

#[test]
fn a_traced_map_builds_into_itself_until_a_stroke_is_edited() {
    let folder = Folder::new();
    folder.run("generate valley.ridge -o survey.tif --size 301", 0);
    let survey_m = folder.heights_m("survey.tif");
    folder.run("trace survey.tif -o traced.ridge", 0);
    folder.refuses("trace survey.tif -o traced.png", 2, &[".ridge"]);
    folder.refuses("trace valley.ridge -o traced.ridge", 1, &["valley.ridge", "is a project"]);
    fs::remove_file(folder.path("survey.tif")).unwrap();
    folder.run("generate traced.ridge -o same.tif --seed 7", 0);
    assert_eq!(folder.heights_m("same.tif"), survey_m);

    let mut project: Value = serde_json::from_slice(&folder.read("traced.ridge")).unwrap();
    let strokes = project["strokes"].as_array_mut().unwrap();
    assert!(
        ["river", "ridge", "peak"].iter().all(|kind| strokes.iter().any(|stroke| stroke["kind"] == *kind))
    );
    strokes.push(json!({"kind": "peak", "points": [[0.8, 0.8, 3000]]}));
    project["retouches"] = json!([{"kind": "flatten", "height_m": 250, "points": [[0.2, 0.8]]}]);
    folder.write("edited.ridge", project.to_string());
    folder.run("generate edited.ridge -o edited.tif", 0);
    let edited_m = folder.heights_m("edited.tif");
    assert!((edited_m[(240, 240)] - 3000.0).abs() < 60.0 && edited_m[(60, 240)] == 250.0);
    assert_eq!(edited_m.cropped([0, 0], [301, 190]), survey_m.cropped([0, 0], [301, 190]));
}

#[test]
fn a_picture_of_a_sketch_builds_like_a_project() {
    let folder = Folder::new();
    let pixel = |x: u32, y: u32| match (x, y) {
        (20..180, 29..32) => image::Rgb([255, 0, 0]),
        (99..102, 60..) => image::Rgb([0, 0, 255]),
        _ => image::Rgb([255_u8; 3]),
    };
    for name in ["sketch.png", "sketch.jpg", "sketch.bmp"] {
        ImageBuffer::from_fn(201, 101, pixel).save(folder.path(name)).unwrap();
        folder.run(&format!("generate {name} -o land.tif --size 201"), 0);
        let heights_m = folder.heights_m("land.tif");
        assert_eq!(heights_m.size(), [201, 101]);
        assert!(heights_m[(100, 30)] > heights_m[(100, 90)] + 500.0, "{name}");
    }
}
