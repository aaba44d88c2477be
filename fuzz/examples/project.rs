//! A project is refused with a cause, or survives being saved and opened again.
#![no_main]

use libfuzzer_sys::fuzz_target;
use ridgeline_document::Project;
use ridgeline_fuzz::sow;

fuzz_target!(init: sow(seeds), |bytes: &[u8]| match Project::from_json(bytes) {
    Ok(project) => assert_eq!(Project::from_json(project.to_json().as_bytes()).unwrap(), project),
    Err(error) => assert!(!error.to_string().is_empty()),
});

fn seeds() -> Vec<Vec<u8>> {
    let heights = r#""heights_m": {"size": [3, 2], "data": "eF5jYEACCg0PNlQwODL8ZWQAABteA+g="}"#;
    let strokes = r#"[{"kind": "peak", "size": 2, "points": [[0.5, 0.5, 900], [0.1, 0.2]]}]"#;
    let points = r#""points": [[0.1, 0.1], [0.4, 0.2], [0.3, 0.5]]"#;
    let fields = [
        r#""extent_m": [4000, 2000], "thermal_erosion": 0.5, "hydraulic_erosion": 1"#.into(),
        format!(r#""retouches": [{{"kind": "flatten", "height_m": 4, "radius": 0.1, {points}}}]"#),
        format!(r#""retouches": [{{"kind": "smooth", {points}}}]"#),
        format!(
            r#""retouches": [{{"kind": "lock", "ground": 0, {points}}}], "locked": [{{"generator": "1", {heights}}}]"#
        ),
        format!(r#""roads": [{{"width_m": 9, "texture": "dirt", "winds": true, {points}}}]"#),
        format!(r#""forests": [{{"radius": 0.01, "species": ["pine"], "heights_m": [5, 9], {points}}}]"#),
        format!(r#""forests": [{{"trees_per_hectare": 2, "ages_years": [1, 9], {points}}}]"#),
        format!(r#""script": {{"text": ["map 900", "x"], "built": ["map 900"], "strokes": {strokes}}}"#),
        format!(
            r#""base": {{"name": "a", "attribution": "b", "traced": {strokes}, "cell_m": 30, {heights}}}"#
        ),
    ];
    let mut seeds = Vec::from(fields.map(|fields| format!(r#"{{"version": 1, {fields}}}"#).into_bytes()));
    seeds.push(include_bytes!("../../tests/projects/version-1.ridge").into());
    seeds.push(r#"{"version": 1, "seed": 7}"#.encode_utf16().flat_map(u16::to_le_bytes).collect());
    seeds
}
