//! Procedural terrain, scores and generating until, from the command line.
#![expect(clippy::unwrap_used, reason = "a failed fixture is a failed test")]

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// Standard output and then standard error, once the command has exited with `code`.
    fn run(&self, line: &str, code: i32) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ridgeline"));
        let output = command.args(line.split_whitespace()).current_dir(self.0.path()).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(code), "ridgeline {line}\n{text}");
        text
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(self.run(&format!("{line} --json"), 0).lines().next().unwrap()).unwrap()
    }

    fn realism(&self, file: &str) -> f64 {
        self.json(&format!("score {file}"))["realism"].as_f64().unwrap()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }
}

#[test]
fn a_seed_gives_one_file_with_the_size_and_the_heights_asked_for() {
    let folder = Folder::new();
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
    let folder = Folder::new();
    for (options, words) in [
        ("perlin --octaves 40", "from 1 to 16"),
        ("perlin --persistence -1", "from 0 to 1"),
        ("midpoint --iterations 99", "from 1 to 13"),
        ("fault --filter nan", "from 0 to 0.95"),
        ("fault --octaves 3", "fault has no octaves"),
        ("fault --size 9000", "to 8193"),
        ("plasma", "midpoint"),
        ("value --until desert", "lowland"),
        ("value --until lowland --threshold 80", "from 0 to 1"),
        ("value --until lowland --tries 0", "from 1 to 10000"),
        ("value --threshold 0.5", "--until"),
    ] {
        let said = folder.run(&format!("procedural {options} -o land.png"), 2);
        assert!(said.contains(words), "{options}: {said}");
    }
    assert!(folder.run("procedural perlin -o land.png --size 500x9 --regrow", 1).contains("at most 8 times"));
    assert_eq!(fs::read_dir(folder.0.path()).unwrap().count(), 0);
}

#[test]
fn noise_scores_alike_at_any_size_and_in_any_format_and_is_told_why() {
    let folder = Folder::new();
    for (file, size) in [("a.tif", 256), ("b.png", 700), ("c.ridge", 300)] {
        folder.run(&format!("procedural ridged -o {file} --size {size}"), 0);
        let score = folder.json(&format!("score {file}"));
        assert_eq!([&score["class"], &score["cnn"]["class"]], ["mountain"; 2]);
        assert!(score["realism"].as_f64().unwrap() < 0.1, "{score}");
        let reason = &score["reasons"][0];
        assert!(reason["flaw"] == "undrained" && reason["worst_at"].is_array(), "{score}");
    }
    assert!(folder.run("score a.tif", 0).contains("% of the land does not drain (most at x "));
}

#[test]
fn regrown_noise_drains() {
    let folder = Folder::new();
    folder.run("procedural perlin -o noise.tif --size 256", 0);
    folder.run("procedural perlin -o land.tif --size 256 --regrow", 0);
    assert!(folder.run("score noise.tif", 0).contains("does not drain"));
    assert!(!folder.run("score land.tif", 0).contains("does not drain"));
    assert!(folder.realism("land.tif") > folder.realism("noise.tif"));
}

#[test]
fn until_reaches_each_class_from_its_preset() {
    let folder = Folder::new();
    for (kind, class) in [("fault", "mountain"), ("midpoint", "sealevel"), ("perlin", "lowland")] {
        let said = folder.run(&format!("procedural {kind} -o land.png --size 129 --until {class}"), 0);
        assert!(said.starts_with("passed after 1 try: seed 1"), "{said}");
        assert!(folder.json("score land.png")["probabilities"][class].as_f64().unwrap() >= 0.8);
    }
}

#[test]
fn until_keeps_the_users_heights_and_stops_with_the_best() {
    let folder = Folder::new();
    let low = "procedural perlin --size 65 --until mountain --lowest-m 10";
    let said = folder.run(&format!("{low} --highest-m 90 --tries 3 -o best.tif"), 1);
    assert!(said.contains("no seed passed in 3 tries") && said.contains("under 80.0%"), "{said}");
    assert_eq!(folder.json("info best.tif")["max"], 90.0);

    // On the border between classes, the seed decides.
    let said = folder.run(&format!("{low} --highest-m 680 --threshold 90% -o border.tif"), 0);
    assert!(said.contains(" tries: "), "{said}");
    assert!(folder.json("score border.tif")["probabilities"]["mountain"].as_f64().unwrap() >= 0.9);
}

#[test]
fn until_steers_a_sketch() {
    let folder = Folder::new();
    folder.write(
        "hill.ridge",
        r#"{"version": 1, "strokes": [{"kind": "ridge", "points": [[0.2, 0.3], [0.8, 0.6]]}]}"#,
    );
    assert_eq!(folder.json("score hill.ridge")["class"], "mountain");
    folder.run("generate hill.ridge -o low.tif --size 129 --until lowland", 0);
    assert_eq!(folder.json("score low.tif")["class"], "lowland");
    assert!(
        folder
            .run("generate hill.ridge -o sea.tif --size 129 --until sealevel --tries 2", 1)
            .contains("draw a coast")
    );
}

#[test]
fn each_network_is_trained_and_measured_on_a_folder() {
    let folder = Folder::new();
    fs::create_dir(folder.0.path().join("maps")).unwrap();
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
    assert!(folder.run("evaluate realism maps --weights cnn.weights", 1).contains("ridgeline train realism"));
}
