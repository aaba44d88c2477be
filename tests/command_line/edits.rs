//! Editing a saved project in its file, moving its frame, and the numbers that an engine is given.

use serde_json::{Value, json};

use crate::Folder;

/// A folder with `saved.ridge`, and that project.
fn saved() -> (Folder, Value) {
    let folder = Folder::new();
    folder.run("generate valley.ridge -o saved.ridge", 0);
    let project = folder.sidecar("saved.ridge");
    (folder, project)
}

fn with(mut project: Value, stroke: Value) -> String {
    project["strokes"].as_array_mut().unwrap().push(stroke);
    project.to_string()
}

#[test]
fn a_stroke_that_is_added_in_the_file_changes_only_its_own_part() {
    let (folder, project) = saved();
    folder.write(
        "edited.ridge",
        with(project, json!({"kind": "peak", "width_m": 5000, "points": [[0.85, 0.85]]})),
    );
    let [before_m, after_m] = ["saved", "edited"].map(|name| {
        folder.run(&format!("generate {name}.ridge -o {name}.tif --size 513"), 0);
        folder.heights_m(&format!("{name}.tif"))
    });
    assert!(after_m[(435, 435)] > before_m[(435, 435)] + 200.0);
    assert!(after_m.cropped([0, 0], [513, 280]) == before_m.cropped([0, 0], [513, 280]));
}

#[test]
fn a_window_crops_or_extends_a_project_and_points_then_run_across_that() {
    let (folder, _) = saved();
    folder.run("generate saved.ridge -o part.ridge --window 9000,6000,11000,7000", 0);
    folder.run("generate saved.ridge -o window.tif --size 201 --window 9000,6000,11000,7000", 0);
    folder.run("generate part.ridge -o part.tif --size 201", 0);
    assert!(folder.heights_m("part.tif") == folder.heights_m("window.tif"));

    let part = folder.sidecar("part.ridge");
    assert_eq!(part["extent_m"], json!([2000, 1000]));
    folder.write(
        "knoll.ridge",
        with(part, json!({"kind": "peak", "width_m": 100, "rise_m": 20, "points": [[0.25, 0.5]]})),
    );
    folder.run("generate knoll.ridge -o knoll.tif --size 201", 0);
    assert!(((&folder.heights_m("knoll.tif") - &folder.heights_m("part.tif"))[(50, 50)] - 20.0).abs() < 1.0);

    folder.run("generate part.ridge -o back.ridge --window=-9000,-6000,13950,16950", 0);
    assert_eq!(folder.read("back.ridge"), folder.read("saved.ridge"));
    folder.refuses(
        "generate saved.ridge -o far.ridge --window 0,0,60000,22950",
        2,
        &["at most its first size"],
    );
    folder.refuses("generate saved.ridge -o thin.ridge --window 0,0,2000,100", 2, &["at most 8 times"]);
}

#[test]
fn an_engines_numbers_hold_until_the_land_outgrows_them_and_then_the_export_says_so() {
    let (folder, project) = saved();
    let export = |text: String| {
        folder.write("level.ridge", text);
        let (stdout, stderr) = folder.run("generate level.ridge -o level.png --preset unreal --size 127", 0);
        (folder.sidecar("level.json"), (stdout + &stderr).contains("outgrown"))
    };
    let peak = |height_m: u32| json!({"kind": "peak", "points": [[0.8, 0.8, height_m]]});
    let [(first, _), (edited, has_grown)] =
        [project.to_string(), with(project.clone(), peak(2600))].map(export);
    assert!(
        !has_grown && first["z_scale"] == edited["z_scale"] && first["z_location"] == edited["z_location"]
    );

    let (wider, has_grown) = export(with(project, peak(6000)));
    assert!(has_grown && wider["max_m"].as_f64() > Some(6500.0) && wider["min_m"] == first["min_m"]);
}

#[test]
fn a_scripted_mountain_has_its_radius() {
    let folder = Folder::new();
    let raised_m = |radius_m: u32| {
        folder.write("hill.txt", format!("map 8000\nmountain 4000 4000 500 {radius_m}"));
        folder.run("generate hill.txt -o hill.tif --size 401", 0);
        let heights_m = folder.heights_m("hill.tif");
        let samples = heights_m.cells().iter().filter(|&&height_m| height_m > 260.0).count();
        20.0 * (samples as f32 / std::f32::consts::PI).sqrt() / radius_m as f32
    };
    for radius_m in [300, 800, 2500] {
        assert!((0.2..0.65).contains(&raised_m(radius_m)), "{radius_m} m: {}", raised_m(radius_m));
    }
}
