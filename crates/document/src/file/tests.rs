use std::sync::Arc;

use glam::Vec2;
use ridgeline_scenery::{Climate, Look, Palette};
use ridgeline_terrain::{Erosion, Field, Heightfield, River, RiverKind, Station};

use crate::{
    Base, Effect, Frame, Ground, Lock, Origin, Project, Reference, Retouch, Settings, Stroke, StrokeKind,
    Style, Waters, limits,
};

const CORE: &str = r#"{"version": 1, "extent_m": 22950, "seed": 1, "strokes": [
  {"kind": "ridge", "points": [[0.15, 0.70], [0.40, 0.45], [0.85, 0.25]]},
  {"kind": "river", "points": [[0.45, 0.55, 620], [0.60, 1.00, 140]]},
  {"kind": "peak",  "points": [[0.40, 0.45, 2400]]}
]}"#;

fn read(text: &str) -> Project {
    Project::from_json(text.as_bytes()).unwrap()
}

fn complaint(text: &str) -> String {
    Project::from_json(text.as_bytes()).unwrap_err().to_string()
}

fn with_every_field() -> Project {
    let mut project = read(CORE);
    let sketch = &mut project.document.sketch;
    sketch.settings = Settings {
        extent_m: Vec2::new(4000.5, 3000.0),
        tallest_peak_m: Some(912.25),
        sea_level_m: -12.0,
        seed: u64::MAX,
        style: Style::Canyon,
        ruggedness: 0.1,
        like: Some(ridgeline_terrain::Likeness {
            fineness: 1.0,
            sharpness: -0.5,
            evenness: 0.0,
            valley_spacing: 2.0,
            roughness: [0.1, 0.5],
            slope: 0.4,
        }),
    };
    let dot = |kind| {
        Arc::new(Stroke {
            width_m: Some(100.0 / 3.0),
            rise_m: Some(-2.5),
            ..Stroke::through(kind, [[-0.1, 1.0 / 7.0]])
        })
    };
    sketch.strokes.extend(StrokeKind::GENERATED.map(dot));
    let heights_m = Field::from_fn([4, 3], |x, y| (x as f32 - 1.3) * 100.1 / (y + 1) as f32);
    let map = Heightfield { heights_m: heights_m.clone(), cell_m: 30.9 };
    project.document.reference = Some(Reference::new("Zürich \"old\"\\\n.tif", map));
    project.document.erosion = Erosion { thermal: 0.375, hydraulic: 1.0 / 3.0 };
    let lakes = Some(heights_m.map(|height_m| f32::from(height_m < 0.0)));
    let station =
        |east_m| Station { position_m: Vec2::new(east_m, 9.5), level_m: 3.25, brink_m: 4.0, width_m: 0.1 };
    let rivers = vec![River { kind: RiverKind::Stream, stations: [1.0, 70.7].map(station).into() }];
    let waters = Some(Waters { erosion: project.document.erosion, rivers });
    project.document.height_range_m = Some([-50.0, 1200.5]);
    project.ground = Some(Arc::new(Ground {
        lakes,
        waters,
        ..Ground::new(project.document.sketch.clone(), heights_m, "test")
    }));
    project
}

fn retouched_survey() -> Project {
    let Project { mut document, ground, .. } = with_every_field();
    let Reference { name, map, .. } = document.reference.take().unwrap();
    let traced = vec![Arc::new(Stroke {
        origin: Origin::Traced,
        ..Stroke::through(StrokeKind::River, [[0.125, 0.5], [1.0, 0.5]])
    })];
    document.sketch.base = Some(Arc::new(Base { name, map, traced }));
    let ground =
        ground.map(|ground| Arc::new(Ground { sketch: document.sketch.clone(), ..Ground::clone(&ground) }));
    let lock = || {
        Effect::Lock(Lock { ground: ground.clone().unwrap(), strokes: document.sketch.strokes[3..5].into() })
    };
    let retouch = |effect| Arc::new(Retouch::new(effect, vec![Vec2::ZERO, Vec2::splat(0.7)], 200.0));
    document.retouches =
        [lock(), Effect::Flatten { height_m: 81.5 }, Effect::Smooth, lock()].map(retouch).into();
    Project { document, ground, detail: Some("1-0123".into()) }
}

#[test]
fn the_ground_depends_on_the_base_but_not_on_retouches() {
    let text = retouched_survey().to_json();
    assert_eq!(read(&text.replace("0.125", "0.25")).ground, None);
    assert!(read(&text.replace("81.5", "90")).ground.is_some());
}

#[test]
fn erosion_has_limits_and_leaves_the_ground_alone() {
    let text = with_every_field().to_json();
    let edited = read(&text.replace("0.375", "1"));
    assert!(edited.document.erosion.thermal == 1.0 && edited.ground.is_some());
    assert_eq!(complaint(&text.replace("0.375", "40")), "thermal_erosion is 40, but must be from 0 to 1");
}

#[test]
fn a_look_comes_back_exactly_and_takes_what_it_leaves_out_from_the_style() {
    let mut project = with_every_field();
    for palette in [None, Some(Palette { snow_line: 1.0 / 3.0, ..Climate::Lush.palette() })] {
        project.document.appearance.look =
            Look { exaggeration: 2.5, sun_bearing_deg: 0.0, sun_height_deg: 9.5 };
        project.document.appearance.palette = palette;
        assert_eq!(read(&project.to_json()), project);
    }
    let snowy = r#"{"version": 1, "style": "desert", "look": {"palette": {"snow_line": 0.5}}}"#;
    assert_eq!(read(snowy).document.palette(), Palette { snow_line: 0.5, ..Climate::Arid.palette() });
    assert_eq!(complaint(&snowy.replace("0.5", "900")), "look: snow_line is 900, but must be from 0 to 1.4");
}

#[test]
fn locks_share_their_ground() {
    assert_eq!(retouched_survey().to_json().matches("\"generator\"").count(), 2);
}

#[test]
fn mistakes_in_retouches_and_the_base_are_named() {
    let text = retouched_survey().to_json();
    let mistakes = [
        ("\"radius_m\": 200", "\"radius\": 50", "retouch 1 (lock): radius is 50"),
        ("81.5", "1e9", "retouch 2 (flatten): height_m"),
        ("\"height_m\": 81.5,", "", "missing field `height_m`"),
        ("\"smooth\"", "\"blur\"", "unknown variant `blur`"),
        ("\"ground\": 0", "\"ground\": 1", "keeps ground 1"),
        ("\"size\": [4,", "\"size\": [8000,", "is damaged"),
        ("0.125", "125", "the base's traced stroke 1 (river): point 1: x is 125"),
        ("\"cell_m\": 30.9", "\"cell_m\": 0", "delete the \"base\" field"),
    ];
    for (old, new, expected) in mistakes {
        let complaint = complaint(&text.replace(old, new));
        assert!(complaint.contains(expected), "{new}: {complaint}");
    }
}

#[test]
fn the_core_fields_are_a_whole_file() {
    let sketch = read(CORE).document.sketch;
    assert_eq!(sketch.settings, Settings { extent_m: Vec2::splat(22_950.0), ..Settings::default() });
    assert_eq!(sketch.strokes[0].points[1].height_m, None);
    assert_eq!(sketch.strokes[1].points[1].height_m, Some(140.0));
}

#[test]
fn everything_comes_back_exactly() {
    for project in [Project::default(), with_every_field(), retouched_survey()] {
        let text = project.to_json();
        assert_eq!(read(&text), project);
        assert_eq!(read(&text).to_json(), text);
    }
}

#[test]
fn each_stroke_has_its_own_line() {
    let line = r#"    {"kind": "river", "points": [[0.45, 0.55, 620], [0.6, 1, 140]]},"#;
    assert!(read(CORE).to_json().lines().any(|written| written == line));
}

#[test]
fn a_framed_maps_points_run_across_the_frame_and_come_back_exactly() {
    let mut project = with_every_field();
    project
        .document
        .reframe(Frame { origin_m: Vec2::new(-1000.0, 1500.0), extent_m: Vec2::new(2600.2, 600.0) });
    let text = project.to_json();
    assert_eq!(read(&text), project);
    let file: serde_json::Value = serde_json::from_str(&text).unwrap();
    let [x, y] = [0, 1].map(|axis| file["strokes"][2]["points"][0][axis].as_f64().unwrap());
    assert!((x - 1.0).abs() < 1e-6 && (y + 0.25).abs() < 1e-6, "{x}, {y}");
    assert!(complaint(&text.replace("[-1000, 1500]", "[-9000, 1500]")).contains("at most its first size"));
}

#[test]
fn a_size_and_a_radius_open_as_metres() {
    let text = r#"{"version": 1, "extent_m": 25500, "strokes": [{"kind": "river", "size": 0.5, "points": [[0, 0]]}],
        "retouches": [{"kind": "smooth", "radius": 0.1, "points": [[0, 0]]}]}"#;
    let document = read(text).document;
    assert_eq!((document.sketch.strokes[0].width_m, document.retouches[0].radius_m), (Some(1200.0), 2550.0));
    assert_eq!(
        complaint(&text.replace("0.5", "9")),
        "stroke 1 (river): size is 9, but must be from 0.25 to 3"
    );
}

#[test]
fn the_ground_outlives_editing_the_strokes_and_reformatting() {
    let text = with_every_field().to_json();
    let edited = read(&text.replacen("0.85", "0.86", 1));
    assert!(
        edited.ground == with_every_field().ground && edited.document.sketch != edited.ground.unwrap().sketch
    );
    let reformatted = serde_json::from_str::<serde_json::Value>(&text).unwrap().to_string();
    assert_eq!(read(&reformatted), with_every_field());
    assert!(read(&text.replace("\"opacity\": 0.6", "\"opacity\": 1")).ground.is_some());
}

#[test]
fn any_editor_may_save_it() {
    let windows = format!("\u{feff}{}\r\n", CORE.replace('\n', "\r\n"));
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let files = [
        windows.clone().into_bytes(),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        utf16(CORE, u16::to_le_bytes),
    ];
    for bytes in files {
        assert_eq!(Project::from_json(&bytes).unwrap(), read(CORE));
    }
}

#[test]
fn mistakes_are_named() {
    let mistakes = [
        ("\"version\": 1", "\"version\": 7, \"roads\": []", "version 7"),
        ("\"version\": 1,", "", "not a Ridgeline project"),
        ("extent_m", "extent", "unknown field `extent`"),
        ("22950", "0", "extent_m is 0, but must be from 100 to 2000000"),
        ("22950", "[9000, 1000]", "at most 8 times"),
        ("22950", "\"big\"", "[width, height]"),
        ("\"seed\": 1", "\"seed\": 1, \"seed\": 2", "duplicate field `seed`"),
        ("\"seed\": 1", "\"tallest_peak_m\": -5", "above the sea level"),
        ("\"river\"", "\"rivr\"", "stroke 2: unknown variant `rivr`"),
        ("\"peak\",  \"points\"", "\"peak\", \"pionts\"", "stroke 3: unknown field `pionts`"),
        ("[[0.40, 0.45, 2400]]", "[]", "stroke 3 (peak): it has no points"),
        ("[0.60, 1.00, 140]", "[0.6]", "stroke 2: a point must be"),
        ("[0.60, 1.00, 140]", "[0.6, 1, 2, 3]", "stroke 2: a point must be"),
        ("0.85", "850", "stroke 1 (ridge): point 3: x is 850"),
        ("2400", "1e39", "stroke 3 (peak): point 1: height is inf"),
        ("2400", "1e999", "stroke 3: number out of range at line 4"),
        ("2400", "NaN", "line 4"),
        ("\n]}", "", "cut short"),
    ];
    for (old, new, expected) in mistakes {
        let complaint = complaint(&CORE.replace(old, new));
        assert!(complaint.contains(expected), "{new}: {complaint}");
    }
    assert!(complaint(" \n").contains("empty"));
    assert!(complaint("[1]").contains("not a Ridgeline project"));
}

#[test]
fn a_scripts_strokes_have_the_limits_of_any_others() {
    let text =
        r#"{"version": 1, "script": {"text": [], "strokes": [{"kind": "peak", "points": [[1e39, 0]]}]}}"#;
    assert!(complaint(text).starts_with("script: stroke 1 (peak): point 1: x is inf"));
}

#[test]
fn the_stroke_limit_is_exact() {
    let dots = |count| {
        let strokes = vec![r#"{"kind": "peak", "points": [[0, 0]]}"#; count].join(",");
        format!(r#"{{"version": 1, "strokes": [{strokes}]}}"#)
    };
    assert_eq!(read(&dots(limits::STROKES)).document.sketch.strokes.len(), limits::STROKES);
    assert!(complaint(&dots(limits::STROKES + 1)).contains("more than 10000 strokes"));
}

#[test]
fn damaged_heights_are_refused_with_a_way_out() {
    let mut project = with_every_field();
    project.document.reference = None;
    let text = project.to_json();
    for (old, new) in
        [("[4, 3]", "[4, 4]"), ("[4, 3]", "[99999999999, 3]"), ("\"data\": \"e", "\"data\": \"f")]
    {
        assert!(complaint(&text.replace(old, new)).contains("delete the \"ground\" field"), "{new}");
    }
}

#[test]
fn broken_ground_is_left_out_so_that_the_strokes_still_open() {
    let mut project = with_every_field();
    Arc::make_mut(project.ground.as_mut().unwrap()).heights_m[0] = f32::NAN;
    assert_eq!(read(&project.to_json()), Project { ground: None, ..project });
}

#[test]
fn no_part_of_a_file_passes_for_the_whole() {
    let text = with_every_field().to_json();
    for length in 0..text.trim_end().len() {
        assert!(Project::from_json(&text.as_bytes()[..length]).is_err());
    }
}

#[test]
fn a_lock_keeps_its_survey_when_the_project_no_longer_has_that() {
    let mut project = Project { ground: None, ..retouched_survey() };
    project.document.sketch.base = None;
    assert!(read(&project.to_json()) == project);
}
