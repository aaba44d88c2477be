//! What the finished land keeps of the preview.

use std::sync::LazyLock;

use ridgeline_document::{Effect, Project, Retouch, StoredMap};
use ridgeline_terrain::{Erosion, Fidelity, Seed};

use super::*;
use crate::{Generator, Stage, trace};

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
    build(&Document { erosion, ..DOCUMENT.clone() }, &GROUND, size)
}

fn height_m(terrain: &Terrain, position: Vec2) -> f32 {
    let heights_m = &terrain.ground.heights_m;
    heights_m[heights_m.cell_at(position * heights_m.span())]
}

/// How far the worst of `rivers` climbs on `heights_m`.
fn climb_m(rivers: &[Vec<Vec2>], heights_m: &Field) -> f32 {
    let level_m = |position: Vec2| heights_m[heights_m.cell_at(position * heights_m.span())];
    let steps = rivers.iter().flat_map(|river| river.array_windows());
    steps.map(|&[from, to]| level_m(to) - level_m(from)).fold(0.0, f32::max)
}

fn length(rivers: &[Vec<Vec2>]) -> f32 {
    rivers.iter().flat_map(|river| river.array_windows()).map(|&[from, to]| from.distance(to)).sum()
}

/// The land with one brush across the trunk river.
fn brushed(effect: Effect, size: [usize; 2]) -> Terrain {
    let path = vec![Vec2::new(0.5, 0.68), Vec2::new(0.7, 0.68)];
    let retouches = vec![Arc::new(Retouch { effect, path, radius: 0.02 })];
    build(&Document { retouches, ..DOCUMENT.clone() }, &GROUND, size)
}

#[test]
fn the_preview_is_the_ground_and_the_export_shrinks_to_the_preview() {
    assert!(BUILDS[0][0].ground.heights_m == GROUND.heights_m);
    for [preview_m, export_m] in
        BUILDS.iter().map(|pair| pair.each_ref().map(|built| &built.ground.heights_m))
    {
        let (lowest_m, highest_m) = preview_m.range();
        let gap = (&export_m.resampled(preview_m.size()) - preview_m).rms() / (highest_m - lowest_m);
        assert!(gap < 0.005, "{gap}");
    }
    assert!((&BUILDS[1][0].ground.heights_m - &GROUND.heights_m).rms() > 5.0, "erosion shows in the preview");
}

#[test]
fn drawn_rivers_never_rise_and_stay_near_their_strokes() {
    let others = [[33, 25], [200, 150], [257, 257], [300, 100]].map(|size| built(Erosion::default(), size));
    for terrain in BUILDS.iter().flatten().skip(1).chain(&others) {
        let size = terrain.ground.heights_m.size();
        assert_eq!(terrain.rivers.len(), 4, "{size:?}");
        for (river, spring) in
            terrain.rivers.iter().zip([[0.55, 0.25], [0.74, 0.28], [0.3, 0.27], [0.17, 0.52]])
        {
            let bed_m: Vec<_> = river.iter().map(|&position| height_m(terrain, position)).collect();
            assert!(bed_m.is_sorted_by(|above_m, below_m| above_m >= below_m), "{size:?}: {bed_m:?}");
            assert!(river[0].distance(spring.into()) < 0.08, "{size:?}: {}", river[0]);
            let mut steps =
                river.array_windows().map(|[from, to]| (to - from) * terrain.ground.heights_m.span());
            assert!(steps.all(|step| step.length() < 1.0));
        }
    }
}

#[test]
fn river_lines_run_downhill_on_the_ground_as_it_was_generated() {
    let [preview, export] = &BUILDS[0];
    assert_eq!((preview.rivers.len(), climb_m(&preview.rivers, &preview.ground.heights_m)), (4, 0.0));
    assert!(length(&preview.rivers) > 0.7 * length(&export.rivers));
}

#[test]
fn drawn_rivers_never_rise_when_an_engine_stretches_the_map() {
    let export = &BUILDS[0][1];
    for size in [[700, 700], [700, 2100], [257, 257]] {
        let (stretched_m, smooth_m) = (export.heights_on(size), export.ground.heights_m.resampled(size));
        assert!(climb_m(&export.rivers, &smooth_m) > 0.0);
        assert_eq!(climb_m(&export.rivers, &stretched_m), 0.0, "{size:?}");
        assert!((&*stretched_m - &smooth_m).rms() < 1.0);
    }
}

#[test]
fn nor_do_they_where_their_lines_leap_a_sample() {
    for terrain in [&BUILDS[0][0], &brushed(Effect::Smooth, SIZE)] {
        let [columns, _] = terrain.ground.heights_m.size();
        assert_eq!(climb_m(&terrain.rivers, &terrain.heights_on([columns; 2])), 0.0, "{columns}");
    }
}

#[test]
fn no_brush_dams_a_drawn_river() {
    for plain in &BUILDS[0] {
        let size = plain.ground.heights_m.size();
        let town_m = height_m(plain, Vec2::new(0.594, 0.68)) + 150.0;
        let [raised, smoothed] =
            [Effect::Flatten { height_m: town_m }, Effect::Smooth].map(|effect| brushed(effect, size));
        assert_eq!(raised.rivers, plain.rivers);
        assert_eq!([0.5, 0.7].map(|east| height_m(&raised, Vec2::new(east, 0.68))), [town_m; 2]);
        assert!(length(&smoothed.rivers) > 0.97 * length(&plain.rivers));
        for terrain in [raised, smoothed] {
            assert_eq!(climb_m(&terrain.rivers, &terrain.ground.heights_m), 0.0, "{size:?}");
        }
    }
}

#[test]
fn a_river_ends_in_a_pit_that_is_dug_across_it() {
    let dug = brushed(Effect::Flatten { height_m: -100.0 }, SIZE);
    assert_eq!((dug.rivers.len(), climb_m(&dug.rivers, &dug.ground.heights_m)), (5, 0.0));
    assert_eq!(height_m(&dug, dug.rivers[0][dug.rivers[0].len() - 1]), -100.0);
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
fn the_export_has_no_pits() {
    for [_, export] in &*BUILDS {
        let level_m = height_m(export, Vec2::new(0.36, 0.5));
        let heights_m = &export.ground.heights_m;
        let is_pit = |x: usize, y: usize| {
            let around = heights_m.cropped([x, y], [3, 3]);
            let is_land = around[4] > 0.0 && around[4] != level_m;
            is_land && around.cells().iter().filter(|&&beside_m| beside_m <= around[4]).count() == 1
        };
        assert_eq!(Field::from_fn(SIZE.map(|side| side - 2), |x, y| f32::from(is_pit(x, y))).mean(), 0.0);
    }
}

#[test]
fn a_survey_keeps_its_bits_until_it_is_enlarged_or_eroded() {
    let document = SURVEY.clone();
    let heights_m = document.sketch.base.as_ref().unwrap().map.heights_m.clone();
    let ground = GENERATOR.ground(&document.sketch, Stage::Finished);
    assert!(build(&document, &ground, [301, 281]).ground.heights_m == heights_m);

    let finest_db = |heights_m: &Field| Fidelity::of(heights_m, 0.0).unwrap().octaves_db[1];
    let enlarged_m = build(&document, &ground, [601, 561]).ground.heights_m;
    assert!(finest_db(&enlarged_m) > finest_db(&heights_m.resampled([601, 561])) + 6.0);
    let eroded_m = build(&Document { erosion: WORN, ..document }, &ground, [301, 281]).ground.heights_m;
    assert!((&eroded_m - &heights_m).rms() > 5.0);
}

#[test]
fn water_drawn_on_a_survey_holds_when_it_is_enlarged() {
    let mut document = SURVEY.clone();
    document.sketch.strokes.extend_from_slice(&DOCUMENT.sketch.strokes[3..5]);
    let terrain = build(&document, &GENERATOR.ground(&document.sketch, Stage::Finished), [601, 561]);
    let (lowest_m, highest_m) = terrain.ground.heights_m.cropped([200, 262], [30, 36]).range();
    assert_eq!(lowest_m, highest_m);
    let bed_m: Vec<_> = terrain.rivers[0].iter().map(|&at| height_m(&terrain, at)).collect();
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
        let terrain = build(&document, &GENERATOR.ground(&document.sketch, Stage::Guide), [320, 240]);
        assert_eq!(climb_m(&terrain.rivers, &terrain.ground.heights_m), 0.0);
    }
}

#[test]
fn a_cancelled_build_gives_nothing() {
    let progress = Progress::default();
    std::thread::scope(|scope| {
        let building = scope.spawn(|| build_with(&DOCUMENT, &GROUND, [8193, 6145], &progress));
        while progress.share() == 0.0 && !building.is_finished() {
            std::thread::yield_now();
        }
        progress.cancel();
        assert_eq!(building.join().unwrap(), Err(Cancelled));
    });
    assert!(progress.share() < 0.5);
}
