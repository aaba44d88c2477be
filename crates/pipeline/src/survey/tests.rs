use std::sync::{Arc, LazyLock};

use glam::Vec2;
use ridgeline_document::{Document, Effect, Lock, Retouch, StoredMap, Stroke, StrokeKind};
use ridgeline_terrain::{Field, Heightfield, Seed, Terrain};

use super::*;
use crate::build_whole;

const SAMPLES: usize = 601;
static GENERATOR: LazyLock<Generator> = LazyLock::new(|| Generator::new().unwrap());

/// Rough land that falls to the south, with a gorge down x = 0.3 and a range along x = 0.7.
static TRACED: LazyLock<Sketch> = LazyLock::new(|| {
    let waves = Seed::new(5).waves();
    let heights_m = Field::from_fn([SAMPLES; 2], |x, y| {
        let at = Vec2::new(x as f32, y as f32) / (SAMPLES - 1) as f32;
        let wedge = |middle: f32| (1.0 - (at.x - middle).abs() / 0.04).max(0.0);
        1000.0 - 200.0 * at.y + 300.0 * (wedge(0.7) - wedge(0.3)) + 6.0 * waves.at(at, 0.05, 4)
    });
    trace("gorge", Arc::new(StoredMap::new(Heightfield { heights_m, cell_m: 30.0 })), 0.0).unwrap()
});

fn survey_m() -> &'static Field {
    &TRACED.base.as_ref().unwrap().map.heights_m
}

fn edited(edit: impl FnOnce(&mut Sketch)) -> Terrain {
    let mut document = Document::from(TRACED.clone());
    let kept = GENERATOR.follow(&document, None);
    edit(&mut document.sketch);
    build_whole(&document, &GENERATOR.follow(&document, Some(&kept)), [SAMPLES; 2])
}

fn with(stroke: Stroke) -> Terrain {
    edited(|sketch| sketch.strokes.push(Arc::new(stroke)))
}

fn runs_along(stroke: &Stroke, kind: StrokeKind, x: f32) -> bool {
    stroke.kind == kind && stroke.points.iter().all(|point| (point.position.x - x).abs() < 0.02)
}

fn height_m(terrain: &Terrain, at: [f32; 2]) -> f32 {
    terrain.ground.heights_m.sample(Vec2::from(at) * survey_m().span())
}

/// The mean change from north to south along `x`, between the shares `ys`.
fn change_m(terrain: &Terrain, x: f32, ys: [f32; 2]) -> f32 {
    let places = (0..20).map(|step| [x, ys[0] + (ys[1] - ys[0]) * step as f32 / 19.0]);
    places
        .map(|at| height_m(terrain, at) - survey_m().sample(Vec2::from(at) * survey_m().span()))
        .sum::<f32>()
        / 20.0
}

fn is_survey_where(terrain: &Terrain, is_far: impl Fn(Vec2) -> bool) -> bool {
    let survey_m = survey_m();
    let mut far = (0..SAMPLES * SAMPLES).filter(|&cell| is_far(survey_m.position_of(cell) / survey_m.span()));
    far.all(|cell| terrain.ground.heights_m[cell].to_bits() == survey_m[cell].to_bits())
}

#[test]
fn unedited_strokes_change_nothing_in_any_order_or_with_any_seed() {
    let terrain = edited(|sketch| {
        sketch.settings.seed = 9;
        sketch.strokes.reverse();
    });
    assert!(is_survey_where(&terrain, |_| true));
}

#[test]
fn deleting_a_river_fills_its_valley_and_keeps_the_land_rough() {
    let terrain =
        edited(|sketch| sketch.strokes.retain(|stroke| !runs_along(stroke, StrokeKind::River, 0.3)));
    assert!(change_m(&terrain, 0.3, [0.4, 0.8]) > 250.0);
    assert!(is_survey_where(&terrain, |at| (at.x - 0.3).abs() > 0.13));
    let grain_m =
        |field: &Field, west| field.detail(1.0).map(f32::abs).cropped([west, 250], [12, 200]).mean();
    let grain = grain_m(&terrain.ground.heights_m, 174) / grain_m(survey_m(), 290);
    assert!((0.6..2.0).contains(&grain), "{grain}");
}

#[test]
fn erasing_part_of_a_river_fills_only_that_part() {
    let terrain = edited(|sketch| {
        let index =
            sketch.strokes.iter().position(|stroke| runs_along(stroke, StrokeKind::River, 0.3)).unwrap();
        Arc::make_mut(&mut sketch.strokes[index]).points.retain(|point| point.position.y > 0.5);
    });
    assert!(change_m(&terrain, 0.3, [0.25, 0.35]) > 200.0);
    assert!(is_survey_where(&terrain, |at| at.y > 0.63));
}

#[test]
fn a_lock_keeps_the_survey_when_its_river_is_deleted() {
    let effect = Effect::Lock(Lock {
        ground: Arc::new(GENERATOR.ground(&TRACED, Stage::Finished)),
        strokes: Vec::new(),
    });
    let lock = Retouch::new(effect, vec![Vec2::new(0.3, 0.6)], 900.0);
    let mut document = Document { retouches: vec![Arc::new(lock)], ..TRACED.clone().into() };
    document.sketch.strokes.retain(|stroke| !runs_along(stroke, StrokeKind::River, 0.3));
    let terrain = build_whole(&document, &GENERATOR.ground(&document.sketch, Stage::Finished), [SAMPLES; 2]);
    assert!(is_survey_where(&terrain, |at| at.distance(Vec2::new(0.3, 0.6)) < 0.05));
    assert!(change_m(&terrain, 0.3, [0.8, 0.9]) > 200.0);
}

#[test]
fn a_river_above_the_land_runs_on_a_plain_and_not_on_a_wall() {
    let mut river = Stroke::through(StrokeKind::River, [[0.5, 0.2], [0.5, 0.8]]);
    (river.points[0].height_m, river.points[1].height_m) = (Some(1100.0), Some(1000.0));
    let terrain = with(river);
    assert!([0.494, 0.5, 0.506].iter().all(|&x| (height_m(&terrain, [x, 0.5]) - 1050.0).abs() < 10.0));
}

#[test]
fn moving_a_ridge_moves_the_range() {
    let terrain = edited(|sketch| {
        for ridge in sketch.strokes.iter_mut().filter(|stroke| runs_along(stroke, StrokeKind::Ridge, 0.7)) {
            Arc::make_mut(ridge).points.iter_mut().for_each(|point| point.position.x += 0.2);
        }
    });
    assert!(change_m(&terrain, 0.7, [0.2, 0.6]) < -230.0 && change_m(&terrain, 0.9, [0.2, 0.6]) > 230.0);
    assert!(is_survey_where(&terrain, |at| at.x < 0.55));
}

#[test]
fn a_new_peak_has_its_height_and_changes_only_the_land_nearby() {
    let mut peak = Stroke::through(StrokeKind::Peak, [[0.5, 0.5]]);
    assert!(height_m(&with(peak.clone()), [0.5, 0.5]) > survey_m().range().1);
    peak.points[0].height_m = Some(1800.0);
    let terrain = with(peak);
    assert!((terrain.ground.heights_m.range().1 - 1800.0).abs() < 20.0);
    assert!(is_survey_where(&terrain, |at| at.distance(Vec2::splat(0.5)) > 0.18));
}

#[test]
fn a_new_river_cuts_through_the_range() {
    let terrain = with(Stroke::through(StrokeKind::River, [[0.5, 0.3], [1.0, 0.6]]));
    let bed_m: Vec<_> = (0..=20)
        .map(|step| height_m(&terrain, [0.5 + 0.025 * step as f32, 0.3 + 0.015 * step as f32]))
        .collect();
    assert!(bed_m.array_windows().all(|[above_m, below_m]| *below_m < above_m + 15.0), "{bed_m:?}");
    assert!(is_survey_where(&terrain, |at| at.x < 0.42 || at.y > 0.68));
}

#[test]
fn a_new_lake_is_level() {
    let terrain = with(Stroke::through(
        StrokeKind::Lake,
        [[0.45, 0.4], [0.55, 0.4], [0.55, 0.6], [0.45, 0.6], [0.45, 0.4]],
    ));
    let (lowest_m, highest_m) = terrain.ground.heights_m.cropped([288, 260], [24, 80]).range();
    assert!(highest_m - lowest_m < 0.01 && terrain.lakes.as_ref().unwrap()[(300, 300)] > 0.99);
    assert!(is_survey_where(&terrain, |at| at.distance(Vec2::splat(0.5)) > 0.22));
}

#[test]
fn any_stroke_anywhere_gives_finite_land() {
    for kind in StrokeKind::GENERATED {
        for path in [&[[0.0, 0.0]][..], &[[-1.0, -1.0], [-0.5, -1.0]], &[[-1.0, 0.9], [2.0, 0.9], [2.0, 0.9]]]
        {
            let terrain = with(Stroke::through(kind, path.iter().copied()));
            assert!(terrain.ground.heights_m.cells().iter().all(|height_m| height_m.is_finite()), "{kind:?}");
        }
    }
}

#[test]
fn flat_tiny_and_thin_maps_trace_or_are_refused() {
    let traced = |size| {
        trace(
            "",
            Arc::new(StoredMap::new(Heightfield { heights_m: Field::filled(size, 0.0), cell_m: 200.0 })),
            0.0,
        )
    };
    assert!(traced([2, 2]).unwrap().strokes.is_empty());
    assert!(traced([2, 50]).unwrap_err().to_string().contains("at most 8 times"));
}

#[test]
fn a_new_coast_drowns_the_traced_range_outside_it() {
    let corners = [[0.1, 0.2], [0.55, 0.2], [0.55, 0.8], [0.1, 0.8], [0.1, 0.2]];
    let island = with(Stroke::through(StrokeKind::Coast, corners));
    assert!((1..10).all(|step| height_m(&island, [0.7, 0.1 * step as f32]) < 0.0));
    assert_eq!(height_m(&island, [0.32, 0.5]), survey_m().sample(Vec2::new(0.32, 0.5) * survey_m().span()));
    let inland_m = height_m(&island, [0.52, 0.5]);
    assert!(inland_m > 0.0 && inland_m < 650.0, "{inland_m}, where the survey has 900");
}
