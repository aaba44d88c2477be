//! What the finished land keeps of the preview, at any size and in any window.

use std::sync::LazyLock;

use glam::Vec3Swizzles;
use ridgeline_document::{Effect, Project, Retouch, StoredMap, Stroke, StrokeKind};
use ridgeline_terrain::{Erosion, Fidelity, Heightfield, Object, RiverKind, Station};

use super::*;
use crate::{Generator, Stage, detailer, trace};

/// A lake among mountains by the sea, with rivers that join, end inland, and run against the way they were drawn.
const SKETCH: &str = r#"{"version": 1, "extent_m": [16000, 12000], "strokes": [
  {"kind": "coast", "points": [[-0.1, 0.86], [0.4, 0.8], [1.1, 0.9]]},
  {"kind": "ridge", "points": [[0.1, 0.5, 1200], [0.2, 0.15, 1400], [0.8, 0.1, 1500]]},
  {"kind": "peak", "points": [[0.85, 0.45, 1650]]},
  {"kind": "lake", "points": [[0.3, 0.45], [0.4, 0.42], [0.42, 0.55], [0.31, 0.56], [0.3, 0.45]]},
  {"kind": "river", "points": [[0.55, 0.9], [0.62, 0.55], [0.55, 0.25]]},
  {"kind": "river", "points": [[0.74, 0.28], [0.62, 0.55]]},
  {"kind": "river", "points": [[0.3, 0.27], [0.35, 0.5]]},
  {"kind": "river", "points": [[0.17, 0.52], [0.2, 0.65]]}
]}"#;
const SIZE: [usize; 2] = [700, 525];
const WORN: Erosion = Erosion { thermal: 0.7, hydraulic: 0.7 };

static GENERATOR: LazyLock<Generator> = LazyLock::new(|| Generator::new().unwrap());
static DOCUMENT: LazyLock<Document> =
    LazyLock::new(|| Project::from_json(SKETCH.as_bytes()).unwrap().document);
static GROUND: LazyLock<Ground> = LazyLock::new(|| GENERATOR.ground(&DOCUMENT.sketch, Stage::Finished));
static SURVEY: LazyLock<Document> = LazyLock::new(|| {
    let waves = Seed::new(5).waves();
    let height_m = |x, y| 900.0 + 90.0 * waves.at(Vec2::new(x as f32, y as f32), 90.0, 5);
    let survey = Heightfield { heights_m: Field::from_fn([301, 281], height_m), cell_m: 30.0 };
    trace("hills", Arc::new(StoredMap::new(survey)), 0.0).unwrap().into()
});
/// The preview and an export, without erosion and with it.
static BUILDS: LazyLock<[[Terrain; 2]; 2]> = LazyLock::new(|| {
    [Erosion::default(), WORN].map(|erosion| [GROUND.heights_m.size(), SIZE].map(|size| built(erosion, size)))
});

fn built(erosion: Erosion, size: [usize; 2]) -> Terrain {
    build_whole(&Document { erosion, ..DOCUMENT.clone() }, &GROUND, size)
}

fn height_m(terrain: &Terrain, position: Vec2) -> f32 {
    let heights_m = &terrain.ground.heights_m;
    heights_m[heights_m.cell_at(position * heights_m.span())]
}

fn drawn(terrain: &Terrain) -> Vec<&River> {
    terrain.rivers.iter().filter(|river| river.kind == RiverKind::Drawn).collect()
}

/// How far the worst of `rivers` climbs on the ground of `terrain`, before it meets the sea.
fn climb_m<'a>(rivers: impl IntoIterator<Item = &'a River>, terrain: &Terrain) -> f32 {
    let level_m = |station: &Station| height_m(terrain, station.position_m / terrain.extent_m());
    let steps = rivers.into_iter().flat_map(|river| river.stations.array_windows());
    steps
        .filter(|[from, _]| level_m(from) > 0.0)
        .map(|[from, to]| level_m(to) - level_m(from))
        .fold(0.0, f32::max)
}

/// Where the rivers, the objects and the roads lie, from 0 to 1 across the map.
fn places(terrain: &Terrain) -> Vec<Vec2> {
    let Dressing { objects, roads } = &terrain.dressing;
    let things_m =
        objects.iter().map(|it| it.position_m).chain(roads.iter().flat_map(|road| road.points_m.clone()));
    let rivers_m = terrain.rivers.iter().flat_map(|river| &river.stations).map(|station| station.position_m);
    rivers_m.chain(things_m.map(|at_m| at_m.xz())).map(|at_m| at_m / terrain.extent_m()).collect()
}

fn lie_alike(a: &Terrain, b: &Terrain) -> bool {
    let [a, b] = [a, b].map(places);
    a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.abs_diff_eq(b, 1e-6))
}

/// The land with one brush across the trunk river.
fn brushed(effect: Effect, size: [usize; 2]) -> Terrain {
    let path = vec![Vec2::new(0.5, 0.68), Vec2::new(0.7, 0.68)];
    let retouches = vec![Arc::new(Retouch::new(effect, path, 320.0))];
    build_whole(&Document { retouches, ..DOCUMENT.clone() }, &GROUND, size)
}

#[test]
fn the_preview_is_the_ground_and_the_export_shrinks_to_the_preview() {
    assert!(BUILDS[0][0].ground.heights_m == GROUND.heights_m);
    for [preview_m, export_m] in
        BUILDS.iter().map(|pair| pair.each_ref().map(|built| &built.ground.heights_m))
    {
        let (lowest_m, highest_m) = preview_m.range();
        let gap = (&export_m.resampled(preview_m.size()) - preview_m).rms() / (highest_m - lowest_m);
        assert!(gap < 0.006, "{gap}");
    }
    assert!((&BUILDS[1][0].ground.heights_m - &GROUND.heights_m).rms() > 5.0, "erosion shows in the preview");
}

#[test]
fn rivers_never_rise_and_lie_in_one_place_at_every_size() {
    let others = [[33, 25], [200, 150], [257, 257], [300, 100], [400, 1200]]
        .map(|size| built(Erosion::default(), size));
    for terrain in BUILDS.iter().flatten().skip(1).chain(&others) {
        let size = terrain.ground.heights_m.size();
        assert_eq!((drawn(terrain).len(), climb_m(&terrain.rivers, terrain)), (4, 0.0), "{size:?}");
        for spring in [[0.55, 0.25], [0.74, 0.28], [0.3, 0.27], [0.17, 0.52]] {
            let spring_m = Vec2::from(spring) * terrain.extent_m();
            assert!(
                drawn(terrain).iter().any(|river| river.stations[0].position_m.distance(spring_m) < 1400.0),
                "{size:?}"
            );
        }
    }
    assert!(others.iter().chain(&BUILDS[0]).all(|terrain| lie_alike(terrain, &BUILDS[0][0])));
    assert!(lie_alike(&BUILDS[1][0], &BUILDS[1][1]) && BUILDS[0][0].rivers.len() > 4);
}

#[test]
fn no_brush_dams_a_drawn_river() {
    for size in [[300, 225], SIZE] {
        let town_m = height_m(&BUILDS[0][0], Vec2::new(0.594, 0.68)) + 150.0;
        let [raised, smoothed] =
            [Effect::Flatten { height_m: town_m }, Effect::Smooth].map(|effect| brushed(effect, size));
        assert_eq!([0.5, 0.7].map(|east| height_m(&raised, Vec2::new(east, 0.68))), [town_m; 2]);
        for terrain in [raised, smoothed] {
            assert_eq!((drawn(&terrain).len(), climb_m(&terrain.rivers, &terrain)), (4, 0.0), "{size:?}");
        }
    }
}

#[test]
fn a_river_ends_in_a_pit_that_is_dug_across_it() {
    let dug = brushed(Effect::Flatten { height_m: -100.0 }, SIZE);
    assert_eq!((drawn(&dug).len(), climb_m(&dug.rivers, &dug)), (5, 0.0));
    assert!(drawn(&dug).iter().any(|river| river.stations[river.stations.len() - 1].level_m == -100.0));
}

/// With erosion, brushes, a road, a forest, and a river that crosses the others.
fn busy_document() -> Document {
    let extras = r#""hydraulic_erosion": 0.4, "thermal_erosion": 0.2, "retouches": [
      {"kind": "flatten", "height_m": 300, "radius": 0.02, "points": [[0.5, 0.68], [0.7, 0.68]]},
      {"kind": "smooth", "radius": 0.04, "points": [[0.3, 0.3], [0.6, 0.4]]}
    ], "roads": [{"width_m": 8, "texture": "dirt", "winds": true, "points": [[0.1, 0.6], [0.9, 0.5]]}], "forests": [{"trees_per_hectare": 20, "ages_years": [10, 80], "radius": 0.02, "points": [[0.5, 0.5], [0.6, 0.6]]}],
    "strokes": [{"kind": "river", "points": [[0.95, 0.2], [0.1, 0.75]]},"#;
    Project::from_json(SKETCH.replace(r#""strokes": ["#, extras).as_bytes()).unwrap().document
}

#[test]
fn any_window_equals_that_part_of_the_whole_on_any_number_of_threads() {
    let (document, progress) = (busy_document(), Progress::default());
    for size in [[200, 150], [1025, 769], [1300, 900]] {
        let whole = Footprint::whole(document.sketch.settings.extent_m, size);
        let landscape = Landscape::new(&document, &GROUND, whole.spacing_m, &progress).unwrap();
        let whole_m = landscape.patch(whole, &progress).unwrap().heights_m;
        for case in 0..8 {
            let chance = |purpose: u64, count: usize| Seed::new(case).nth(purpose).below(count);
            let part = [0, 1].map(|axis| 2 + chance(axis as u64, size[axis] / 3));
            // Some lie against the edges.
            let corner = [0, 1].map(|axis| {
                chance(2 + axis as u64, size[axis])
                    .saturating_sub(size[axis] / 6)
                    .min(size[axis] - part[axis])
            });
            let window = whole.part(corner.map(|at| at as isize), part);
            let pool = rayon::ThreadPoolBuilder::new().num_threads(1 + case as usize % 3).build().unwrap();
            let window_m = pool.install(|| match case {
                0 => build(&document, &GROUND, window).ground.heights_m,
                _ => landscape.patch(window, &progress).unwrap().heights_m,
            });
            let gap_m = (&window_m - &whole_m.cropped(corner, part)).map(f32::abs).range().1;
            assert!(gap_m < 0.01, "{gap_m} m in {part:?} from {corner:?} of {size:?}");
        }
    }
}

#[test]
fn roads_bridges_and_trees_lie_in_one_place_at_every_size_and_on_its_ground() {
    let [small, large] = [[256, 192], SIZE].map(|size| build_whole(&busy_document(), &GROUND, size));
    let [bridges, same_bridges] = [&small, &large].map(|terrain| &terrain.dressing.roads[0].bridges);
    assert!(lie_alike(&small, &large) && bridges == same_bridges && !bridges.is_empty());
    let stands = |tree: &Object| tree.position_m.y == large.ground.surface_m(tree.position_m.xz());
    assert!(large.dressing.objects.len() > 100 && large.dressing.objects.iter().all(stands));
}

#[test]
fn ruggedness_and_slope_decide_how_rough_the_ground_is_from_close_by() {
    let height_m = |x: usize, _| 500.0 + x as f32 + 70.0 * x.saturating_sub(128) as f32;
    let ground = Ground::new(Default::default(), Field::from_fn([256, 256], height_m), "test");
    let bumps_m = |ruggedness, east_m| {
        let mut document = Document::default();
        document.sketch.settings.ruggedness = ruggedness;
        let corner_m = DVec2::new(east_m, 8000.0);
        let window = Footprint::between([corner_m, corner_m + 500.0], [257; 2]);
        build(&document, &ground, window).ground.heights_m.detail(2.0).cropped([8, 8], [240; 2]).rms()
    };
    let [meadow_m, worn_m, cliff_m] = [bumps_m(0.5, 3000.0), bumps_m(0.0, 12_000.0), bumps_m(0.5, 12_000.0)];
    assert!(
        meadow_m > 0.002 && cliff_m > 5.0 * meadow_m && cliff_m > 1.5 * worn_m,
        "{meadow_m}, {worn_m}, {cliff_m}"
    );
}

#[test]
fn any_map_is_amplified_to_finite_ground_of_any_size() {
    let sizes = [[2, 2], [2, 40], [3, 3], [31, 2], [17, 23], [90, 9]];
    for (from, to) in sizes.iter().flat_map(|&from| sizes.map(|to| (from, to))) {
        for (height_m, cell_m) in [(0.0, 60.0), (9e3, 0.1), (40.0, 60.0)] {
            let map = Terrain::new(
                Heightfield {
                    heights_m: Seed::new(1).white_noise(from).map(|noise| height_m * noise),
                    cell_m,
                },
                0.0,
            );
            let footprint = Footprint::whole(map.extent_m(), to);
            let fine_m = Landscape::amplifying(map, detailer())
                .patch(footprint, &Progress::default())
                .unwrap()
                .heights_m;
            assert!(
                fine_m.size() == to && fine_m.cells().iter().all(|height_m| height_m.is_finite()),
                "{from:?} to {to:?}"
            );
        }
    }
}

#[test]
fn an_amplified_survey_keeps_its_lake_level_and_favours_no_direction() {
    let height_m = |x, y| 3000.0 - 25.0 * Vec2::new(x as f32, y as f32).distance(Vec2::splat(48.0)).max(8.0);
    let cone = Terrain::new(Heightfield { heights_m: Field::from_fn([97, 97], height_m), cell_m: 60.0 }, 0.0);
    let footprint = Footprint::whole(cone.extent_m(), [385, 385]);
    let fine_m =
        Landscape::amplifying(cone, detailer()).patch(footprint, &Progress::default()).unwrap().heights_m;
    assert_eq!(fine_m.cropped([174, 174], [36, 36]).range(), (2800.0, 2800.0));
    let grid_db = Fidelity::of(&fine_m, 0.0).unwrap().grid_db;
    assert!(grid_db.abs() < 1.5, "{grid_db}");
}

#[test]
fn lakes_stay_level_and_the_coast_stays_put() {
    let level_m = height_m(&BUILDS[0][0], Vec2::new(0.36, 0.5));
    let smooth_m = GROUND.heights_m.resampled(SIZE);
    for [_, export] in &*BUILDS {
        let heights_m = &export.ground.heights_m;
        let off_level =
            export.lakes.as_ref().unwrap().zip(heights_m, |lake, height_m| lake > 0.5 && height_m != level_m);
        assert!(!off_level.cells().contains(&true));
        let moved =
            heights_m.zip(&smooth_m, |height_m, smooth_m| f32::from((height_m > 0.0) != (smooth_m > 0.0)));
        let moved_cells = moved.mean() * SIZE[1] as f32;
        assert!(moved_cells < 0.1, "the coast moved by {moved_cells} cells");
    }
}

#[test]
fn the_land_beside_a_lake_stays_above_it_and_cliffs_grow_no_fins() {
    let height_m = |x: usize, y| {
        let ashore = (Vec2::new(x as f32, y as f32).distance(Vec2::splat(128.0)) - 20.0).max(0.0);
        100.0 + (35.0 * ashore).min(90.0) + 0.5 * ashore
    };
    let quarry = Ground::new(Default::default(), Field::from_fn([256, 256], height_m), "test");
    let mut document = Document::default();
    document.sketch.settings.extent_m = Vec2::splat(4000.0);
    let window = Footprint::between([DVec2::splat(1500.0), DVec2::splat(2500.0)], [513; 2]);
    let heights_m = build(&document, &quarry, window).ground.heights_m;
    assert!(heights_m.range().0 > 99.0, "{:?}", heights_m.range());
    let fin_m = |row: &[f32; 5]| row[2] - row[0].max(row[4]);
    let tallest_m = (0..513).flat_map(|y| heights_m.row(y).array_windows()).map(fin_m).fold(0.0, f32::max);
    assert!(tallest_m < 8.0, "{tallest_m}");
}

#[test]
fn set_heights_hold() {
    let span = GROUND.heights_m.span();
    let summit = (Vec2::new(0.85, 0.45) * span).round() / span;
    for heights_m in BUILDS.iter().flatten().map(|terrain| &terrain.ground.heights_m) {
        for position in [summit, Vec2::new(0.2, 0.15)] {
            let moved_m =
                heights_m.sample(position * heights_m.span()) - GROUND.heights_m.sample(position * span);
            assert!(moved_m.abs() < 5.0, "{moved_m} m at {position}");
        }
    }
}

#[test]
fn little_of_the_export_lies_in_hollows() {
    for [_, export] in &*BUILDS {
        let flooded_share = Fidelity::of(&export.ground.heights_m, 0.0).unwrap().flooded_share;
        assert!(flooded_share < 0.05, "{flooded_share}");
    }
}

#[test]
fn a_survey_keeps_its_bits_until_it_is_enlarged_or_eroded() {
    let document = SURVEY.clone();
    let heights_m = document.sketch.base.as_ref().unwrap().map.heights_m.clone();
    let ground = GENERATOR.ground(&document.sketch, Stage::Finished);
    assert!(build_whole(&document, &ground, [301, 281]).ground.heights_m == heights_m);

    let finest_db = |heights_m: &Field| Fidelity::of(heights_m, 0.0).unwrap().octaves_db[1];
    let enlarged_m = build_whole(&document, &ground, [601, 561]).ground.heights_m;
    assert!(finest_db(&enlarged_m) > finest_db(&heights_m.resampled([601, 561])) + 6.0);
    let eroded_m = build_whole(&Document { erosion: WORN, ..document }, &ground, [301, 281]).ground.heights_m;
    assert!((&eroded_m - &heights_m).rms() > 5.0);
}

#[test]
fn water_drawn_on_a_survey_holds_when_it_is_enlarged() {
    let mut document = SURVEY.clone();
    document.sketch.strokes.extend_from_slice(&DOCUMENT.sketch.strokes[3..5]);
    let terrain = build_whole(&document, &GENERATOR.ground(&document.sketch, Stage::Finished), [601, 561]);
    let (lowest_m, highest_m) = terrain.ground.heights_m.cropped([200, 262], [30, 36]).range();
    assert_eq!(lowest_m, highest_m);
    let bed_m: Vec<_> = drawn(&terrain)[0]
        .stations
        .iter()
        .map(|at| height_m(&terrain, at.position_m / terrain.extent_m()))
        .collect();
    assert!(bed_m.len() > 300 && bed_m.is_sorted_by(|above_m, below_m| above_m >= below_m), "{bed_m:?}");
}

#[test]
fn any_river_builds() {
    let scribble: Vec<_> =
        (0..60).map(|step| [1, 2].map(|axis| Seed::new(step).nth(axis).uniform() * 1.4 - 0.2)).collect();
    let edges = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0]];
    for path in [&scribble[..], &edges, &[[0.5, 0.5]], &[[0.5, 0.5]; 3], &[[-1.0, -1.0], [2.0, -0.5]]] {
        let mut document = DOCUMENT.clone();
        document.sketch.strokes.push(Arc::new(Stroke::through(StrokeKind::River, path.iter().copied())));
        let terrain = build_whole(&document, &GENERATOR.ground(&document.sketch, Stage::Guide), [320, 240]);
        assert_eq!(climb_m(&terrain.rivers, &terrain), 0.0);
    }
}

#[test]
fn a_cancelled_build_gives_nothing() {
    let progress = Progress::default();
    std::thread::scope(|scope| {
        let whole = Footprint::whole(DOCUMENT.sketch.settings.extent_m, [8193, 6145]);
        let landscape = Landscape::new(&DOCUMENT, &GROUND, whole.spacing_m, &Progress::default()).unwrap();
        let progress = &progress;
        let building = scope.spawn(move || landscape.patch(whole, progress));
        while progress.share() == 0.0 && !building.is_finished() {
            std::thread::yield_now();
        }
        progress.cancel();
        assert_eq!(building.join().unwrap(), Err(Cancelled));
    });
    assert!(progress.share() < 0.5);
}
