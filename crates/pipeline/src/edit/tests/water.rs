//! Running water that meets a landform.

use ridgeline_terrain::{Land, Progress};

use super::*;
use crate::Landscape;

fn brook(width_m: f32, line: [[f32; 2]; 2]) -> Stroke {
    Stroke { width_m: Some(width_m), rise_m: Some(0.4 * width_m), ..Stroke::through(River, line) }
}

#[test]
fn no_water_crosses_a_valley_or_a_pond_on_a_wall() {
    let strokes = [
        Stroke::through(Ridge, [[0.1, 0.1], [0.9, 0.1]]),
        Stroke::through(River, [[0.7, 0.2], [0.7, 1.0]]),
        brook(85.0, [[0.1, 0.5], [0.9, 0.6]]),
        brook(30.0, [[0.4, 0.35], [0.4, 0.75]]),
        ring(Lake, Vec2::new(0.7, 0.3), 0.02),
    ];
    let Terrain { ground, rivers, .. } =
        Map::new(Settings { extent_m: Vec2::splat(4000.0), ..Settings::default() }, strokes).built(1025);
    for [above, station] in rivers.iter().flat_map(|river| river.stations.array_windows()) {
        let aside_m =
            (station.position_m - above.position_m).normalize_or_zero().perp() * (station.width_m + 8.0);
        let [left_m, right_m] = [aside_m, -aside_m]
            .map(|aside_m| ground.heights_m.sample((station.position_m + aside_m) / ground.cell_m));
        assert!(station.level_m < left_m.max(right_m) + 4.0, "{station:?} between {left_m} and {right_m} m");
    }
}

/// A 4 km map with a range in the north and the sea in the south.
fn coast(strokes: impl IntoIterator<Item = Stroke>) -> Map {
    let land = [
        Stroke::through(Ridge, [[0.1, 0.15], [0.9, 0.15]]),
        Stroke::through(Coast, [[0.0, 0.85], [1.0, 0.85]]),
    ];
    Map::new(
        Settings { extent_m: Vec2::splat(4000.0), ..Settings::default() },
        land.into_iter().chain(strokes),
    )
}

#[test]
fn streams_reach_the_sea_through_every_kind_of_shore() {
    let mouths = |map: &Map| {
        map.built(257).rivers.iter().filter(|it| it.stations[it.stations.len() - 1].level_m < 3.0).count()
    };
    let open = coast([]);
    assert!(mouths(&open) > 2);
    for kind in [StrokeKind::Beach, StrokeKind::Rocks, StrokeKind::SeaCliff] {
        assert_eq!(
            mouths(&open.with(Stroke::through(kind, [[0.0, 0.85], [1.0, 0.85]]))),
            mouths(&open),
            "{kind:?}"
        );
    }
}

#[test]
fn a_brook_leaves_a_lake_at_its_level() {
    let map = coast([ring(Lake, Vec2::splat(0.5), 0.08), brook(60.0, [[0.5, 0.5], [0.5, 0.87]])]).built(513);
    let source = map.rivers.iter().find(|river| river.kind == RiverKind::Drawn).unwrap().stations[0];
    let depth_m = map.ground.heights_m[(256, 256)] - source.level_m;
    assert!(source.position_m.y > 2250.0 && (0.0..5.0).contains(&depth_m), "{source:?}");
}

#[test]
fn a_river_under_two_reliefs_has_a_bed_and_not_a_crack() {
    let river = Stroke::through(River, [[0.5, 0.2], [0.5, 0.87]]);
    let cliff =
        Stroke { rise_m: Some(80.0), ..Stroke::through(StrokeKind::Cliff, [[0.25, 0.6], [0.75, 0.6]]) };
    let map = coast([river, cliff, ring(StrokeKind::Plateau, Vec2::new(0.5, 0.4), 0.09)]);
    let window = Footprint::between([DVec2::new(1850.0, 1500.0), DVec2::new(2150.0, 1800.0)], [301; 2]);
    let heights_m = build(&map.document, &map.ground, window).ground.heights_m;
    let is_crack = |&[west_m, here_m, east_m]: &[f32; 3]| west_m.min(east_m) > here_m + 2.0;
    assert!(!(0..301).any(|y| heights_m.row(y).array_windows().any(is_crack)));
}

fn drawn(land: &Terrain) -> impl Iterator<Item = &ridgeline_terrain::River> {
    land.rivers.iter().filter(|river| river.kind == RiverKind::Drawn)
}

#[test]
fn a_tributary_comes_in_at_the_level_of_a_narrow_river_and_leaves_it_whole() {
    let valley = |line| Stroke { width_m: Some(50.0), ..Stroke::through(River, line) };
    let trunk = coast([valley([[0.5, 0.3], [0.5, 0.9]])]);
    for source in [[0.85, 0.4], [0.15, 0.45], [0.8, 0.6], [0.2, 0.65]] {
        let land = trunk.with(valley([source, [0.5, 0.5]])).built(513);
        let is_whole = |river: &ridgeline_terrain::River| {
            river.stations[0].position_m.y < 1300.0
                && river.stations[river.stations.len() - 1].position_m.y > 3300.0
        };
        assert!(drawn(&land).any(is_whole), "from {source:?}");
    }
}

#[test]
fn a_brook_that_is_set_above_the_ground_runs_on_the_ground() {
    let (bare, mut aloft) = (coast([]), brook(60.0, [[0.5, 0.5], [0.5, 0.8]]));
    (aloft.points[0].height_m, aloft.points[1].height_m) = (Some(600.0), Some(500.0));
    let land = bare.with(aloft).built(1025);
    let raised_m = (&land.ground.heights_m - &bare.heights_m(1025)).range().1;
    assert!(raised_m < 5.0 && drawn(&land).count() > 0, "{raised_m} m");
}

#[test]
fn a_brook_along_a_lake_leaves_it_its_bank() {
    let lake = coast([ring(Lake, Vec2::splat(0.5), 0.1)]);
    let before = lake.built(1025);
    let is_lake = before.lakes.as_ref().unwrap().map(|lake| lake >= 0.5);
    let east = (0..1025).rfind(|&x| (400..620).any(|y| is_lake[(x, y)])).unwrap() as f32 / 1024.0 + 0.004;
    let after_m = lake.with(brook(80.0, [[east, 0.3], [east, 0.87]])).heights_m(1025);
    let (level_m, to_lake_cells) = (after_m[(512, 512)], is_lake.distance_cells(4));
    let is_bank = |cell: usize| to_lake_cells[cell] < 3.0 && before.ground.heights_m[cell] >= level_m;
    let lowest_m =
        (0..1025 * 1025).filter(|&cell| is_bank(cell)).map(|cell| after_m[cell]).fold(f32::MAX, f32::min);
    assert!(lowest_m > level_m - 3.0, "{lowest_m} m beside {level_m} m");
}

#[test]
fn a_small_peak_in_the_sea_is_an_island() {
    let islet = Stroke { width_m: Some(60.0), ..Stroke::through(Peak, [[0.5, 0.96875]]) };
    let heights_m = coast([islet]).heights_m(1025);
    let top_m = heights_m[(512, 992)];
    let dry_cells = (502..=522).filter(|&x| heights_m[(x, 992)] > 0.0).count();
    assert!((8.0..16.0).contains(&top_m) && dry_cells >= 8, "{top_m} m over {dry_cells} cells");
}

#[test]
fn a_stroke_that_continues_a_brook_takes_nothing_from_it() {
    let valley = |line| Stroke { width_m: Some(50.0), ..Stroke::through(River, line) };
    for y in [0.4, 0.5, 0.6] {
        let first = coast([valley([[0.1, y], [0.5, y + 0.05]])]);
        let brooks = [first.clone(), first.with(valley([[0.5, y + 0.05], [0.9, y + 0.15]]))].map(|map| {
            let land = map.built(513);
            drawn(&land)
                .flat_map(|it| &it.stations)
                .filter(|it| it.position_m.x < 1900.0)
                .copied()
                .collect::<Vec<_>>()
        });
        assert!(brooks[0].len() > 200 && brooks[0] == brooks[1], "at {y}");
    }
}

#[test]
fn a_kept_tributary_follows_a_change_of_its_trunk() {
    let tributary = brook(50.0, [[0.2, 0.35], [0.5, 0.5]]);
    let trunk = |depth_m| Stroke { rise_m: Some(depth_m), ..brook(50.0, [[0.5, 0.3], [0.5, 0.9]]) };
    let before = coast([trunk(40.0), tributary]);
    let after = before.edited(|document| document.sketch.strokes[2] = Arc::new(trunk(2.0)));
    let (whole, progress) = (Footprint::whole(Vec2::splat(4000.0), [513; 2]), Progress::default());
    let kept = Landscape::new(&before.document, &before.ground, whole.spacing_m, &progress).unwrap();
    kept.patch(whole, &progress).unwrap();
    let followed = kept.following(&after.document, &after.ground, &progress).unwrap();
    assert!(followed.patch(whole, &progress).unwrap().heights_m == after.heights_m(513));
}
