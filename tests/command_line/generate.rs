//! `generate` and `trace`: from a project, a picture or a survey to heights.

use std::fs;
use std::sync::Arc;

use image::ImageBuffer;
use ridgeline_document::{Ground, Project};
use ridgeline_terrain::Field;
use serde_json::{Value, json};

use crate::folder::{Folder, VALLEY};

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
    let project = Project::from_json(br#"{"version": 1, "seed": 5, "strokes": []}"#).unwrap();
    let ground = Ground::new(project.document.sketch.clone(), Field::filled([256, 256], 77.0), "older");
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
    assert!(
        !folder.run("generate saved.ridge -o land.tif --size 65", 0).1.contains("version of the generator")
    );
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
            (image::image_dimensions(folder.path("land.png")).unwrap().into(), stderr.contains("stretches")),
            (expected, stretched)
        );
    }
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

#[test]
fn a_picture_is_saved_as_a_project_with_its_ground_and_the_users_colours() {
    let folder = Folder::new();
    let pixel =
        |x: u32, y: u32| image::Rgb(if (99..102).contains(&x) && y > 20 { [0_u8, 200, 0] } else { [255; 3] });
    ImageBuffer::from_fn(201, 101, pixel).save(folder.path("sketch.png")).unwrap();
    let (_, said) = folder.run("generate sketch.png -o saved.ridge --ink green=river,red=ridge", 0);
    assert!(said.contains("green=river gives 1 river") && said.contains("nothing in it is red"), "{said}");
    let saved = folder.sidecar("saved.ridge");
    assert!(saved["strokes"][0]["kind"] == "river" && saved["ground"].is_object());
    folder.refuses("generate sketch.png -o saved.ridge --ink green=lava", 2, &["ridge, river"]);
    folder.refuses("generate sketch.png -o saved.ridge --preset unity", 2, &["is a project"]);
    folder.refuses("generate valley.ridge -o valley.ridge", 1, &["is the input"]);
}

#[test]
fn a_drawn_project_is_replaced_only_when_forced() {
    let folder = Folder::new();
    folder.run("generate valley.ridge -o survey.tif --size 65", 0);
    for command in ["trace survey.tif", "procedural perlin --size 65"] {
        folder.write("mine.ridge", folder.read("valley.ridge"));
        folder.refuses(&format!("{command} -o mine.ridge"), 1, &["mine.ridge", "--force"]);
        assert_eq!(folder.read("mine.ridge"), folder.read("valley.ridge"));
        folder.run(&format!("{command} -o mine.ridge --force"), 0);
        folder.run("procedural value --size 33 -o mine.ridge", 0);
    }
    folder.write("mine.ridge", folder.read("valley.ridge"));
    folder.write("line.svg", r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M1,1 8,8" stroke="red"/></svg>"#);
    folder.refuses("generate line.svg -o mine.ridge", 1, &["--force"]);
    folder.write("land.png", "the user's own");
    folder.refuses("generate valley.ridge -o land --preset unreal", 1, &["land.png", "--force"]);
}

#[test]
fn a_place_has_its_own_slopes_unless_its_heights_are_shares_from_0_to_1() {
    let folder = Folder::new();
    let slope = |rise: f32| {
        let row: String = (0..64).map(|x| format!("{} ", rise * x as f32)).collect();
        let header = "ncols 64\nnrows 64\nxllcorner 500000\nyllcorner 4000000\ncellsize 90";
        folder.write("ramp.asc", format!("{header}\n{}", row.repeat(64)));
        folder.run("generate valley.ridge -o like.ridge --like ramp.asc --force", 0);
        serde_json::from_slice::<Value>(&folder.read("like.ridge")).unwrap()["like"]["slope"]
            .as_f64()
            .unwrap()
    };
    assert!((slope(4.5) - 0.05).abs() < 0.005 && (slope(1.0 / 63.0) - 0.2).abs() < 0.02);
}

#[test]
fn a_project_keeps_the_place_that_it_is_like() {
    let folder = Folder::new();
    folder.run("procedural perlin -o low.tif --size 129 --lowest-m 10 --highest-m 200", 0);
    folder.run("generate valley.ridge -o plain.tif --size 256", 0);
    folder.run("generate valley.ridge -o like.tif --size 256 --like low.tif", 0);
    folder.run("generate valley.ridge -o like.ridge --like low.tif", 0);
    folder.run("generate like.ridge -o saved.tif --size 256", 0);
    let [plain_m, like_m, saved_m] =
        ["plain.tif", "like.tif", "saved.tif"].map(|name| folder.heights_m(name));
    assert_eq!(like_m, saved_m);
    assert!(like_m.detail(4.0).rms() < 0.8 * plain_m.detail(4.0).rms());

    folder.refuses("generate valley.ridge -o low.tif --like low.tif", 1, &["it is the input"]);
    let mut project: Value = serde_json::from_slice(&folder.read("like.ridge")).unwrap();
    project["like"]["slope"] = json!(-1);
    folder.write("bad.ridge", project.to_string());
    folder.refuses("generate bad.ridge -o land.tif", 1, &["\"like\"", "-1"]);
    folder.write(
        "level.asc",
        format!("ncols 40\nnrows 40\nxllcorner 0\nyllcorner 0\ncellsize 9\n{}", "5 ".repeat(1600)),
    );
    folder.refuses("generate valley.ridge -o land.tif --like level.asc", 1, &["level.asc", "is level"]);
}
