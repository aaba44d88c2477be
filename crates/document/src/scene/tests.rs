use super::*;
use crate::{Project, Species};

fn read(fields: &str) -> Result<Document, String> {
    let text = format!(r#"{{"version": 1, "extent_m": 4000, {fields}}}"#);
    Project::from_json(text.as_bytes()).map(|project| project.document).map_err(|error| error.to_string())
}

const BOTH: &str = r#"
    "roads": [{"texture": "dirt", "winds": true, "points": [[0, 0.5], [1, 0.5]]}],
    "forests": [
        {"radius": 0.02, "points": [[0.5, 0], [0.5, 1]]},
        {"species": ["palm"], "heights_m": [5, 9], "points": [[0, 0], [0.25, 0], [0, 0.25]]}
    ]"#;

#[test]
fn roads_and_forests_are_saved_as_they_are() {
    let project = Project { document: read(BOTH).unwrap(), ..Project::default() };
    assert_eq!(project.document.roads[0].texture, Texture::Dirt);
    assert_eq!(project.document.forests[1].species, [Species::Palm]);
    assert_eq!(project.document.forests[1].tree_count(Vec2::splat(4000.0)), 1500);
    assert_eq!(Project::from_json(project.to_json().as_bytes()).unwrap(), project);
}

#[test]
fn a_bad_road_or_forest_is_named() {
    let line = r#""points": [[0, 0], [1, 0], [1, 1]]"#;
    for (fields, complaint) in [
        (format!(r#""roads": [{{"texture": "tar", {line}}}]"#), "`tar` is not one of grass, bark"),
        (format!(r#""roads": [{{"width_m": 0, {line}}}]"#), "road 1: width_m is 0"),
        (r#""roads": [{"points": [[0, 0]]}]"#.into(), "road 1: the number of points is 1"),
        (
            format!(r#""forests": [{{"heights_m": [9, 5], {line}}}]"#),
            "forest 1: the second of heights_m is 5",
        ),
        (format!(r#""forests": [{{"trees_per_hectare": 2000, {line}}}]"#), "must be from 0 to 1000000"),
    ] {
        let error = read(&fields).unwrap_err();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn brushing_over_the_same_ground_never_passes_the_limit() {
    let extent_m = Vec2::splat(16_000.0);
    let forest = Forest::natural(
        Area::Swath { path: vec![Vec2::ZERO, Vec2::ONE], radius_m: 0.2 * extent_m.x },
        extent_m,
    );
    let scene = Scene { forests: std::iter::repeat_n(Arc::new(forest), 50).collect(), ..Scene::default() };
    assert!((799_000..801_000).contains(&scene.object_count(extent_m)));
}

#[test]
fn the_eraser_cuts_roads_and_clears_forests_and_leaves_the_rest() {
    let mut document = read(BOTH).unwrap();
    let outlined = Arc::clone(&document.forests[1]);
    document.erase_scene(Vec2::splat(0.5), Vec2::splat(0.5), 40.0, &Courses::default());
    let paths: Vec<_> = document.roads.iter().map(|road| [road.path[0].x, road.path[1].x]).collect();
    assert_eq!(paths, [[0.0, 0.49], [0.51, 1.0]]);
    assert_eq!(document.forests[0].clearings, [Clearing { path: vec![Vec2::splat(0.5)], radius_m: 40.0 }]);
    assert!(document.forests.len() == 2 && Arc::ptr_eq(&document.forests[1], &outlined));
}

#[test]
fn a_forest_goes_only_when_all_of_it_is_erased() {
    let (mut document, on_it) = (read(BOTH).unwrap(), Vec2::new(0.0, 0.125));
    for (radius_m, forests) in [(40.0, 2), (1300.0, 1)] {
        document.erase_scene(on_it, on_it, radius_m, &Courses::default());
        assert_eq!(document.forests.len(), forests);
    }
    assert!(matches!(document.forests[0].area, Area::Swath { .. }));
}

#[test]
fn a_thin_belt_of_trees_outlives_erasing_any_part_of_it() {
    let mut document =
        read(r#""forests": [{"radius_m": 10, "points": [[0.1, 0.5], [0.85, 0.508]]}]"#).unwrap();
    document.erase_scene(Vec2::new(0.1, 0.5), Vec2::new(0.7, 0.506), 60.0, &Courses::default());
    assert_eq!(document.forests.len(), 1);
}
