//! Setting the height of water that is there already.

use std::ops::Range;

use super::*;

const RIVER: usize = 2;
const LAKE: usize = 4;

/// A river from a range, through a lake, to the sea. A tributary joins it above the lake.
fn lake_on_a_river() -> Map {
    let strokes = [
        Stroke::through(Ridge, [[0.1, 0.08], [0.9, 0.08]]),
        Stroke::through(Coast, [[0.0, 0.92], [1.0, 0.92]]),
        Stroke::through(River, [[0.5, 0.15], [0.5, 0.4], [0.5, 0.95]]),
        Stroke::through(River, [[0.25, 0.15], [0.5, 0.38]]),
        ring(Lake, Vec2::new(0.5, 0.55), 0.06),
    ];
    Map::new(Settings { extent_m: Vec2::splat(8000.0), ..Settings::default() }, strokes)
}

/// `map` with `height_m` on these `points` of its stroke at `index`.
fn set(map: &Map, index: usize, points: Range<usize>, height_m: f32) -> Map {
    map.edited(|document| {
        let stroke = Arc::make_mut(&mut document.sketch.strokes[index]);
        stroke.points[points].iter_mut().for_each(|point| point.height_m = Some(height_m));
    })
}

/// The level of the drawn river where it passes nearest to `place`.
fn level_m(map: &Map, place: [f32; 2]) -> f32 {
    let (rivers, at_m) = (&map.ground.waters.as_ref().unwrap().rivers, Vec2::from(place) * map.side_m());
    let stations = rivers.iter().filter(|river| river.kind == RiverKind::Drawn).flat_map(|it| &it.stations);
    let nearest = stations.min_by(|a, b| a.position_m.distance(at_m).total_cmp(&b.position_m.distance(at_m)));
    nearest.filter(|it| it.position_m.distance(at_m) < 200.0).expect("no river there").level_m
}

#[track_caller]
fn assert_runs_downhill(map: &Map) {
    let rivers = &map.ground.waters.as_ref().unwrap().rivers;
    let is_whole = |river: &ridgeline_terrain::River| {
        let [source_m, mouth_m] = [0, river.stations.len() - 1].map(|at| river.stations[at].position_m.y);
        river.kind == RiverKind::Drawn && source_m < 0.2 * map.side_m() && mouth_m > 0.9 * map.side_m()
    };
    assert!(rivers.iter().any(is_whole));
    let trunk = (4..=18).map(|step| [0.5, 0.05 * step as f32]).collect();
    for places in [trunk, vec![[0.3, 0.196], [0.4, 0.288], [0.5, 0.4]]] {
        let levels_m: Vec<_> = places.into_iter().map(|place| level_m(map, place)).collect();
        assert!(levels_m.is_sorted_by(|above_m, below_m| above_m + 0.5 >= *below_m), "{levels_m:?}");
    }
}

#[test]
fn a_lake_keeps_its_rivers_however_its_level_is_set() {
    let before = lake_on_a_river();
    for height_m in [8.0, 220.0] {
        let after = set(&before, LAKE, 0..17, height_m);
        assert_eq!(after.ground.heights_m[(128, 140)], height_m);
        assert_runs_downhill(&after);
    }
}

#[test]
fn a_river_meets_a_height_that_is_set_on_one_of_its_points() {
    let before = lake_on_a_river().edited(|document| _ = document.sketch.strokes.remove(LAKE));
    for height_m in [15.0, 230.0] {
        let after = set(&before, RIVER, 1..2, height_m);
        assert!((level_m(&after, [0.5, 0.4]) - height_m).abs() < 8.0, "{}", level_m(&after, [0.5, 0.4]));
        assert_runs_downhill(&after);
    }
}

#[test]
fn deleting_a_high_lake_lets_its_river_down_again() {
    let before = lake_on_a_river();
    let after = set(&before, LAKE, 0..17, 220.0).edited(|document| _ = document.sketch.strokes.remove(LAKE));
    assert_runs_downhill(&after);
    assert!(level_m(&after, [0.5, 0.36]) < level_m(&before, [0.5, 0.36]) + 30.0);
}

#[test]
fn a_small_change_of_level_reaches_neither_the_source_nor_the_mouth() {
    let before = lake_on_a_river();
    let after = set(&before, LAKE, 0..17, before.ground.heights_m[(128, 140)] + 2.0);
    let changed = moved(&before.ground.heights_m, &after.ground.heights_m);
    assert!(!changed.is_empty() && changed.iter().all(|at| (0.12..0.88).contains(&at.y)));
}

#[test]
fn an_edit_leaves_no_dry_line_across_a_saved_lake() {
    let mut before = Map::new(Settings::default(), [ring(Lake, Vec2::splat(0.5), 0.4)]);
    let lakes = Arc::make_mut(&mut before.ground).lakes.as_mut().unwrap();
    *lakes = lakes.map(|lake| lake.min(1.0 - 1e-6));
    let island = Stroke { width_m: Some(2000.0), ..Stroke::through(Peak, [[0.5, 0.5]]) };
    let lakes = before.with(island).ground.lakes.clone().unwrap();
    assert!(lakes[(128, 128)] < 0.5 && (150..210).all(|x| lakes[(x, 128)] > 0.99));
}
