//! Procedural terrain, scores and generating until.

use image::{ImageBuffer, Luma};
use ridgeline_terrain::{Heightfield, Terrain};
use serde_json::json;

use crate::Folder;

#[test]
fn a_seed_gives_one_file_with_the_size_and_the_heights_asked_for() {
    let folder = Folder::empty();
    for kind in ["fault", "midpoint", "perlin", "simplex", "value", "worley", "ridged"] {
        for (name, seed) in [("a", 5), ("b", 5), ("c", 6)] {
            folder.run(
                &format!("procedural {kind} -o {name}.tif --size 70x40 --seed {seed} --lowest-m -20"),
                0,
            );
        }
        assert!(folder.read("a.tif") == folder.read("b.tif") && folder.read("a.tif") != folder.read("c.tif"));
        let info = folder.json("info a.tif");
        assert_eq!(
            ["width", "height", "min", "max"].map(|key| info[key].as_f64().unwrap()),
            [70.0, 40.0, -20.0, 2200.0]
        );
    }
    folder.run("procedural midpoint -o a.png --iterations 5", 0);
    assert_eq!(folder.json("info a.png")["width"], 33);
}

#[test]
fn a_value_out_of_range_is_refused_with_the_range() {
    let folder = Folder::empty();
    for (options, words) in [
        ("perlin --octaves 40", "from 1 to 16"),
        ("perlin --persistence -1", "from 0 to 1"),
        ("midpoint --iterations 99", "from 1 to 13"),
        ("fault --filter nan", "from 0 to 0.95"),
        ("fault --octaves 3", "fault has no octaves"),
        ("fault --size 9000", "to 8193"),
        ("perlin --octaves many", "1 to 16"),
        ("plasma", "midpoint"),
        ("value --until desert", "lowland"),
        ("value --until lowland --threshold 80", "from 0 to 1"),
        ("value --until lowland --tries 0", "from 1 to 10000"),
        ("value --threshold 0.5", "--until"),
    ] {
        folder.refuses(&format!("procedural {options} -o land.png"), 2, &[words]);
    }
    folder.refuses("procedural perlin -o land.glb --size 8193", 2, &["4097"]);
    folder.refuses("procedural perlin -o land.png --size 500x9 --regrow", 1, &["at most 8 times"]);
}

#[test]
fn noise_scores_alike_at_any_size_and_in_any_format_and_is_told_why() {
    let folder = Folder::empty();
    for (file, size) in [("a.tif", 256), ("b.png", 700), ("c.ridge", 300)] {
        folder.run(&format!("procedural ridged -o {file} --size {size}"), 0);
        let score = folder.json(&format!("score {file}"));
        assert_eq!([&score["class"], &score["cnn"]["class"]], ["mountain"; 2]);
        assert!(score["realism"].as_f64().unwrap() < 0.1, "{score}");
        let reason = &score["reasons"][0];
        assert!(reason["flaw"] == "undrained" && reason["worst_at"].is_array(), "{score}");
    }
    assert!(folder.run("score a.tif", 0).0.contains("% of the land does not drain (most at x "));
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
fn a_level_sea_stays_sea_in_every_format() {
    let folder = Folder::empty();
    folder.run("procedural perlin -o island.tif --preset island --size 129 --highest-m 223", 0);
    // As in a survey, the sea has no bed, and a stray sample lies below it. In 8 bits, 0 m rounds upward.
    let mut heights_m = folder.heights_m("island.tif").map(|height_m| height_m.max(0.0));
    heights_m[0] = -6.0;
    let survey = Terrain::new(Heightfield { heights_m, cell_m: 90.0 }, 0.0);
    ridgeline_project::export(&survey, &folder.path("survey.tif")).unwrap();
    for (file, options) in
        [("a.png", "--bits 8"), ("b.bmp", ""), ("c.r16", "--size 33"), ("d.exr", "--size 300")]
    {
        folder.run(&format!("convert survey.tif -o {file} {options}"), 0);
        let score = folder.json(&format!("score {file}"));
        assert_eq!([&score["class"], &score["cnn"]["class"]], ["sealevel"; 2], "{file}");
    }
}

#[test]
fn regrown_noise_drains() {
    let folder = Folder::empty();
    folder.run("procedural perlin -o noise.tif --size 256", 0);
    folder.run("procedural perlin -o land.tif --size 256 --regrow", 0);
    assert!(folder.run("score noise.tif", 0).0.contains("does not drain"));
    assert!(!folder.run("score land.tif", 0).0.contains("does not drain"));
    let realism = |file: &str| folder.json(&format!("score {file}"))["realism"].as_f64().unwrap();
    assert!(realism("land.tif") > realism("noise.tif"));
}

#[test]
fn until_reaches_each_class_from_its_preset() {
    let folder = Folder::empty();
    for (kind, class) in [("fault", "mountain"), ("midpoint", "sealevel"), ("perlin", "lowland")] {
        let (said, _) = folder.run(&format!("procedural {kind} -o land.png --size 129 --until {class}"), 0);
        assert!(said.starts_with("passed after 1 try: seed 1"), "{said}");
        assert!(folder.json("score land.png")["probabilities"][class].as_f64().unwrap() >= 0.8);
    }
}

#[test]
fn until_keeps_the_users_heights_and_stops_with_the_best() {
    let folder = Folder::empty();
    let low = "procedural perlin --size 65 --until mountain --lowest-m 10";
    let (_, said) = folder.run(&format!("{low} --highest-m 90 --tries 3 -o best.tif"), 1);
    assert!(said.contains("no seed passed in 3 tries") && said.contains("under 80.0%"), "{said}");
    assert_eq!(folder.json("info best.tif")["max"], 90.0);

    let (_, said) =
        folder.run("procedural value -o real.tif --size 65 --until lowland --least-realism 0.9 --tries 1", 1);
    assert!(said.contains("add --regrow"), "{said}");

    // On the border between classes, the seed decides.
    let (said, _) = folder.run(&format!("{low} --highest-m 680 --threshold 90% -o border.tif"), 0);
    assert!(said.contains(" tries: "), "{said}");
    assert!(folder.json("score border.tif")["probabilities"]["mountain"].as_f64().unwrap() >= 0.9);
}

#[test]
fn until_steers_a_sketch() {
    let folder = Folder::empty();
    folder.write(
        "hill.ridge",
        r#"{"version": 1, "strokes": [{"kind": "ridge", "points": [[0.2, 0.3], [0.8, 0.6]]}]}"#,
    );
    assert_eq!(folder.json("score hill.ridge")["class"], "mountain");
    let (_, said) = folder.run("generate hill.ridge -o low.tif --size 129 --until lowland", 0);
    assert!(said.contains("tallest_peak_m of 300"), "{said}");
    assert_eq!(folder.json("score low.tif")["class"], "lowland");
    assert!(
        folder
            .run("generate hill.ridge -o sea.tif --size 129 --until sealevel --tries 2", 1)
            .1
            .contains("draw a coast")
    );
}
