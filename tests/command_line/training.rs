//! `train`, `evaluate` and `bench`, on small made-up surveys.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use ridgeline_terrain::{Field, Heightfield, Terrain};
use serde_json::json;

use crate::Folder;

const RANGE: &str = r#"{"version": 1, "extent_m": 26910, "strokes": [
  {"kind": "ridge", "points": [[0.1, 0.3], [0.9, 0.2]]},
  {"kind": "ridge", "points": [[0.1, 0.8], [0.9, 0.7]]}
]}"#;
const TRAIN: &str = "train generator maps --patches 4 --batch 2 --crop 48 --styles styles.csv";

fn folder_with_a_survey() -> Folder {
    let folder = Folder::empty();
    fs::create_dir(folder.path("maps")).unwrap();
    folder.write("range.ridge", RANGE);
    folder.write("styles.csv", "\u{feff}Map;Style\r\n\"range.tif\"; Alpine\r\n\r\n");
    folder.run("generate range.ridge -o maps/range.tif --size 300", 0);
    folder
}

#[test]
fn a_variant_meets_the_discriminator_too() {
    let folder = folder_with_a_survey();
    let variant = "--bottleneck 1 --randomness dropout --no-drainage";
    let (_, stderr) = folder.run(&format!("{TRAIN} --steps 3 --warm-up 1 -o variant {variant}"), 0);
    assert!(stderr.contains("discriminator") && folder.path("variant/generator.weights").exists());
}

#[test]
fn a_contest_runs_on_one_thread() {
    let folder = folder_with_a_survey();
    let mut command = folder.command(&format!("{TRAIN} --steps 3 --warm-up 1 -o alone"));
    assert!(command.env("RAYON_NUM_THREADS", "1").output().unwrap().status.success());
    assert!(folder.path("alone/generator.weights").exists());
}

#[test]
fn a_killed_run_resumes_and_ends_with_the_same_network() {
    let folder = folder_with_a_survey();
    let train = format!("{TRAIN} --steps 60 --warm-up 10 --checkpoint-every 20");
    folder.run(&format!("{train} -o whole"), 0);
    assert!(folder.path("whole/sheet-000040.png").exists());

    let mut child = folder.command(&format!("{train} -o killed")).stderr(Stdio::null()).spawn().unwrap();
    while !folder.path("killed/checkpoint").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(folder.run(&format!("{train} -o killed"), 0).1.contains("resuming after step"));

    let land = |run_name: &str| {
        folder.run(
            &format!("generate range.ridge -o out.tif --size 64 --weights {run_name}/generator.weights"),
            0,
        );
        folder.read("out.tif")
    };
    assert!(land("whole") == land("killed"));
    assert!(folder.run(&format!("{train} -o killed --seed 2"), 1).1.contains("other settings (seed 1)"));
}

#[test]
fn the_detail_network_trains_resumes_and_is_evaluated() {
    let folder = folder_with_a_survey();
    folder.write("kinds.csv", "\u{feff}Map;Kind\r\n\"range.tif\"; Rock\r\n\r\n");
    let train = "train detail maps --kinds kinds.csv --steps 6 --warm-up 3 -o run";
    assert!(folder.run(train, 0).1.contains("discriminator"));
    assert!(folder.run(train, 0).1.contains("resuming after step 6 of 6"));

    let octave_db = |more: &str| {
        folder.json(&format!("evaluate detail maps {more}"))["maps"][0]["octave_db"].as_f64().unwrap()
    };
    assert!(octave_db("--weights run/detail.weights") != octave_db("--sheet sheet.png"));
    assert!(folder.path("sheet.png").exists());
    folder.refuses("evaluate detail maps --weights kinds.csv", 1, &["ridgeline train detail"]);
    folder.write("kinds.csv", "range,sandy");
    folder.refuses(train, 1, &["kinds.csv", "line 1", "rock, gullied or soil"]);
}

#[test]
fn the_warm_up_brings_each_variant_nearer_to_the_ground() {
    let folder = folder_with_a_survey();
    for variant in ["", "--bottleneck 1 --randomness dropout --no-drainage"] {
        let error_db = |steps: usize| {
            let name = format!("run-{steps}-{}", variant.len());
            folder.run(&format!("{TRAIN} --steps {steps} --warm-up {steps} -o {name} {variant}"), 0);
            let evaluate = format!(
                "evaluate generator maps --patches 2 --stage network --weights {name}/generator.weights"
            );
            let report = folder.json(&evaluate);
            report["octaves_db"].as_array().unwrap().iter().map(|db| db.as_f64().unwrap().abs()).sum::<f64>()
        };
        let (untrained, trained) = (error_db(1), error_db(150));
        assert!(trained < untrained, "{variant}: from {untrained} to {trained}");
    }
}

#[test]
fn a_classifier_trained_on_a_folder_learns_its_maps() {
    let folder = Folder::new();
    fs::create_dir(folder.path("maps")).unwrap();
    for (name, base_m, swell_m) in [("coast", 0.0, 40.0), ("hills", 300.0, 60.0), ("alps", 2000.0, 900.0)] {
        let wave = |at: usize| (0.07 * at as f32).sin();
        let heights_m = Field::from_fn([400, 400], |x, y| base_m + swell_m * (wave(x) + wave(y)));
        let terrain = Terrain::new(Heightfield { heights_m, cell_m: 90.0 }, 0.0);
        ridgeline_project::export(&terrain, &folder.path(&format!("maps/{name}.tif"))).unwrap();
    }
    folder.run("train classifier maps -o classifier.weights --examples 600 --steps 200", 0);
    let report = folder.json("evaluate classifier maps --weights classifier.weights");
    assert_eq!(report["clear_cut"]["confusion"], json!([[4, 0, 0], [0, 4, 0], [0, 0, 4]]));
    folder.refuses("evaluate classifier maps --weights valley.ridge", 1, &["valley.ridge", "weights"]);
}

#[test]
fn each_network_is_trained_and_measured_on_a_folder() {
    let folder = Folder::empty();
    fs::create_dir(folder.path("maps")).unwrap();
    for preset in ["mountain", "plain", "island"] {
        folder.run(
            &format!("procedural worley --preset {preset} -o maps/{preset}.tif --size 384 --extent-m 35000"),
            0,
        );
    }
    folder.write(
        "manifest.csv",
        "file,region\nmaps/mountain.tif,West\nmaps/plain.tif,West\nmaps/island.tif,East\n",
    );

    folder.run("train cnn maps --examples 600 --steps 120", 0);
    let report = folder.json("evaluate classifier maps --cnn-weights cnn.weights --pictures plots");
    assert!(report["cnn"]["all"]["accuracy"].as_f64().unwrap() > 0.8, "{report}");
    for name in ["plots/roc.svg", "plots/confusion.svg"] {
        assert!(String::from_utf8(folder.read(name)).unwrap().contains("CNN"));
    }

    let report = folder.json("evaluate classifier maps --cross-validate --examples 90 --steps 20");
    assert_eq!(
        [&report["folds"], &report["all"]["patches"], &report["feature_sets"][9]["inputs"]],
        [2, 12, 36]
    );

    folder.run("train realism maps --examples 60 --steps 100", 0);
    let report = folder.json("evaluate realism maps --weights realism.weights");
    assert!(
        report["imitations"][3]["kind"] == "blurred"
            && report["imitations"][3]["auc"].as_f64().unwrap() > 0.8,
        "{report}"
    );
    assert!(
        folder.run("evaluate realism maps --weights cnn.weights", 1).1.contains("ridgeline train realism")
    );
}

#[test]
fn bad_training_input_is_named() {
    let folder = folder_with_a_survey();
    fs::create_dir(folder.path("empty")).unwrap();
    // As a spreadsheet saves "Unicode text".
    let styles = "\u{feff}range\talpine\r\nrange\tswamp\r\n".encode_utf16();
    folder.write("bad.csv", styles.flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    fs::create_dir(folder.path("cut")).unwrap();
    folder.write("cut/checkpoint", "{\"recipe\"");
    for (line, cause) in [
        ("train generator nowhere", "cannot list nowhere"),
        ("train generator empty", "has no .hgt or GeoTIFF"),
        ("train generator maps --styles bad.csv", "line 2: unknown variant `swamp`"),
        ("train generator maps -o cut", "delete it to start again"),
        ("evaluate generator maps --weights bad.csv", "not weights for this release's generator"),
    ] {
        let (_, message) = folder.run(line, 1);
        assert!(message.contains(cause), "{line}: {message}");
    }
    folder.refuses("train generator maps --crop 100", 2, &["multiple of 16"]);
}

#[test]
fn bench_reports_its_four_figures() {
    let report = Folder::empty().json("bench");
    for key in ["network_gflop", "network_ms", "network_stock_ms", "preview_ms"] {
        assert!(report[key].as_f64().unwrap() > 0.0, "{key}");
    }
}
