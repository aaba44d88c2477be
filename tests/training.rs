//! Training and measuring the generator, from the command line, on a small made-up survey.
#![expect(clippy::unwrap_used, reason = "a failed fixture is a failed test")]

mod folder;

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use self::folder::Folder;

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
    assert!(folder.run(&format!("{train} -o killed --seed 2"), 1).1.contains("other maps or settings"));
}

#[test]
fn training_brings_each_variant_nearer_to_the_survey() {
    let folder = folder_with_a_survey();
    for variant in ["", "--bottleneck 1 --randomness dropout --no-drainage"] {
        let errors = |steps: usize| {
            let name = format!("run-{steps}-{}", variant.len());
            folder.run(&format!("{TRAIN} --steps {steps} --warm-up {steps} -o {name} {variant}"), 0);
            let evaluate = format!(
                "evaluate generator maps --patches 2 --stage network --weights {name}/generator.weights"
            );
            let report = folder.json(&evaluate);
            [&report["height_error"], &report["octaves_db"][0]].map(|error| error.as_f64().unwrap().abs())
        };
        for (untrained, trained) in errors(1).into_iter().zip(errors(150)) {
            assert!(trained < untrained, "{variant}: from {untrained} to {trained}");
        }
    }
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
        ("evaluate generator maps --weights bad.csv", "not a generator's weights"),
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
