//! Training and measuring the generator, from the command line, on a small made-up survey.
#![expect(clippy::unwrap_used, reason = "a failed fixture is a failed test")]

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

const RANGE: &str = r#"{"version": 1, "extent_m": 26910, "strokes": [
  {"kind": "ridge", "points": [[0.1, 0.3], [0.9, 0.2]]},
  {"kind": "ridge", "points": [[0.1, 0.8], [0.9, 0.7]]}
]}"#;
const TRAIN: &str = "train generator maps --patches 4 --batch 2 --crop 48 --styles styles.csv";

fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ridgeline"));
    command.args(line.split_whitespace()).current_dir(folder);
    command
}

/// Standard output and standard error, once the command has exited with `code`.
fn run(folder: &Path, line: &str, code: i32) -> (String, String) {
    let output = command(folder, line).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(code), "ridgeline {line}\n{stderr}");
    (stdout, stderr)
}

fn json(folder: &Path, line: &str) -> Value {
    serde_json::from_str(&run(folder, &format!("{line} --json"), 0).0).unwrap()
}

fn folder_with_a_survey() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("maps")).unwrap();
    fs::write(folder.path().join("range.ridge"), RANGE).unwrap();
    fs::write(folder.path().join("styles.csv"), "\u{feff}Map;Style\r\n\"range.tif\"; Alpine\r\n\r\n")
        .unwrap();
    run(folder.path(), "generate range.ridge -o maps/range.tif --size 300", 0);
    folder
}

#[test]
fn a_killed_run_resumes_and_ends_with_the_same_network() {
    let folder = folder_with_a_survey();
    let (folder, train) = (folder.path(), format!("{TRAIN} --steps 60 --warm-up 10 --checkpoint-every 20"));
    run(folder, &format!("{train} -o whole"), 0);
    assert!(folder.join("whole/sheet-000040.png").exists());

    let mut child = command(folder, &format!("{train} -o killed")).stderr(Stdio::null()).spawn().unwrap();
    while !folder.join("killed/checkpoint").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(2));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(run(folder, &format!("{train} -o killed"), 0).1.contains("resuming after step"));

    let land = |run_name: &str| {
        run(
            folder,
            &format!("generate range.ridge -o out.tif --size 64 --weights {run_name}/generator.weights"),
            0,
        );
        fs::read(folder.join("out.tif")).unwrap()
    };
    assert!(land("whole") == land("killed"));
    assert!(run(folder, &format!("{train} -o killed --seed 2"), 1).1.contains("other maps or settings"));
}

#[test]
fn training_teaches_each_variant_to_keep_the_strokes() {
    let folder = folder_with_a_survey();
    for variant in ["", "--bottleneck 1 --randomness dropout --no-drainage"] {
        let kept = |steps: usize| {
            let name = format!("run-{steps}-{}", variant.len());
            run(folder.path(), &format!("{TRAIN} --steps {steps} --warm-up {steps} -o {name} {variant}"), 0);
            let evaluate = format!(
                "evaluate generator maps --patches 2 --stage network --weights {name}/generator.weights"
            );
            json(folder.path(), &evaluate)["made"]["strokes_kept"].as_f64().unwrap()
        };
        let (untrained, trained) = (kept(1), kept(150));
        assert!(trained > untrained, "{variant}: from {untrained} to {trained}");
    }
}

#[test]
fn bad_training_input_is_named() {
    let folder = folder_with_a_survey();
    let folder = folder.path();
    fs::create_dir(folder.join("empty")).unwrap();
    fs::write(folder.join("bad.csv"), "range,alpine\nrange,swamp\n").unwrap();
    fs::create_dir(folder.join("cut")).unwrap();
    fs::write(folder.join("cut/checkpoint"), "{\"recipe\"").unwrap();
    for (line, cause) in [
        ("train generator nowhere", "cannot list nowhere"),
        ("train generator empty", "has no .hgt or GeoTIFF"),
        ("train generator maps --crop 100", "multiple of 16"),
        ("train generator maps --styles bad.csv", "line 2: unknown variant `swamp`"),
        ("train generator maps -o cut", "delete it to start again"),
        ("evaluate generator maps --weights bad.csv", "not a generator's weights"),
    ] {
        let (_, message) = run(folder, line, 1);
        assert!(message.contains(cause), "{line}: {message}");
    }
}

#[test]
fn bench_reports_its_four_figures() {
    let report = json(Path::new("."), "bench");
    for key in ["network_gflop", "network_ms", "network_stock_ms", "preview_ms"] {
        assert!(report[key].as_f64().unwrap() > 0.0, "{key}");
    }
}
