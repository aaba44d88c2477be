//! What holds for any drawing.

mod country;
mod islands;
mod rivers;
mod shores;

use std::f32::consts::TAU;
use std::sync::{Arc, LazyLock};

use glam::Vec2;
use ridgeline_document::StrokeKind::{self, Basin, Coast, Lake, Peak, Ridge, River};
use ridgeline_document::{Country, Document, Settings, Stroke, Style};
use ridgeline_terrain::{Field, Heightfield, Likeness, Seed};

use super::*;
use crate::build_whole;

static GENERATOR: LazyLock<Generator> = LazyLock::new(|| Generator::new().unwrap());

fn line(kind: StrokeKind, points: &[[f32; 2]]) -> Stroke {
    Stroke::through(kind, points.iter().copied())
}

fn ring(kind: StrokeKind, centre: [f32; 2], radius: f32) -> Stroke {
    let point = |step| (Vec2::from(centre) + radius * Vec2::from_angle(TAU * step as f32 / 40.0)).to_array();
    Stroke::through(kind, (0..=40).map(point))
}

fn at_heights(mut stroke: Stroke, heights_m: &[f32]) -> Stroke {
    stroke.points.iter_mut().zip(heights_m).for_each(|(point, &height_m)| point.height_m = Some(height_m));
    stroke
}

fn sketch(strokes: impl IntoIterator<Item = Stroke>) -> Sketch {
    Sketch { strokes: strokes.into_iter().map(Arc::new).collect(), ..Sketch::default() }
}

fn heights_m(sketch: &Sketch) -> Field {
    GENERATOR.ground(sketch, Stage::Finished).heights_m
}

fn at(field: &Field, position: [f32; 2]) -> f32 {
    field[field.cell_at(Vec2::from(position) * field.span())]
}

/// The lowest ground within three cells to either side, a cell at a time from `from` to `to`.
fn bed_m(heights_m: &Field, from: [f32; 2], to: [f32; 2]) -> Vec<f32> {
    let [from, to] = [from, to].map(|end| Vec2::from(end) * heights_m.span());
    let along = (to - from).normalize();
    let across =
        |step: usize| (-6..=6).map(move |side| from + along * step as f32 + along.perp() * side as f32 / 2.0);
    let lowest_m =
        |step| across(step).map(|position| heights_m.sample(position)).fold(f32::INFINITY, f32::min);
    (0..from.distance(to) as usize).map(lowest_m).collect()
}

#[track_caller]
fn assert_runs_downhill(heights_m: &Field, source: [f32; 2], mouth: [f32; 2]) {
    let (bed_m, (lowest_m, highest_m)) = (bed_m(heights_m, source, mouth), heights_m.range());
    let mut least_m = f32::INFINITY;
    for &level_m in &bed_m {
        least_m = least_m.min(level_m);
        assert!(level_m - least_m < 0.004 * (highest_m - lowest_m), "climbs from {least_m} to {level_m}");
    }
    assert!(bed_m[0] > bed_m[bed_m.len() - 1]);
}

#[track_caller]
fn assert_drains(sketch: &Sketch, heights_m: &Field) {
    assert!(heights_m.cells().iter().all(|height_m| height_m.is_finite()), "{sketch:?}");
    let flood_m = heights_m.pond_depths(Guide::of(sketch).sinks.as_ref());
    assert_eq!(flood_m.range().1, 0.0, "{sketch:?}");
}

#[test]
fn an_empty_canvas_is_low_dry_land() {
    let sketch = Sketch::default();
    let heights_m = heights_m(&sketch);
    let (lowest_m, highest_m) = heights_m.range();
    assert!(lowest_m > 0.0 && highest_m < 0.4 * sketch.settings.peak_height_m(), "{lowest_m} to {highest_m}");
    assert_drains(&sketch, &heights_m);
}

#[test]
fn the_seed_alone_decides_the_land() {
    let mut sketch = sketch([line(Ridge, &[[0.2, 0.3], [0.8, 0.6]])]);
    let first_m = heights_m(&sketch);
    assert_eq!(heights_m(&sketch), first_m);
    sketch.settings.seed += 1;
    assert!((&heights_m(&sketch) - &first_m).rms() > 10.0);
}

#[test]
fn one_dot_is_a_mountain_of_the_tallest_height() {
    let mut sketch = sketch([line(Peak, &[[0.4, 0.6]])]);
    sketch.settings.tallest_peak_m = Some(1500.0);
    let heights_m = heights_m(&sketch);
    assert!((at(&heights_m, [0.4, 0.6]) - 1500.0).abs() < 1.0 && heights_m.range().1 < 1530.0);
}

#[test]
fn heights_that_are_set_are_met_within_three_percent() {
    let strokes = [
        at_heights(line(Ridge, &[[0.1, 0.2], [0.5, 0.25], [0.9, 0.2]]), &[900.0, 1400.0, 700.0]),
        at_heights(line(Ridge, &[[0.1, 0.5], [0.1, 0.7], [0.15, 0.9]]), &[800.0; 3]),
        at_heights(line(Peak, &[[0.8, 0.7]]), &[2100.0]),
        at_heights(line(Peak, &[[0.3, 0.9]]), &[400.0]),
        at_heights(line(River, &[[0.45, 0.45], [0.5, 0.7], [0.5, 1.0]]), &[500.0, 200.0, 40.0]),
    ];
    let heights_m = heights_m(&sketch(strokes.clone()));
    for point in strokes.iter().flat_map(|stroke| &stroke.points) {
        let error_m = heights_m.sample(point.position * heights_m.span()) - point.height_m.unwrap();
        assert!(error_m.abs() < 0.03 * 2100.0, "{point:?} is off by {error_m}");
    }
}

#[test]
fn a_ring_of_ridges_gets_an_outlet_and_keeps_its_hollow() {
    let sketch = sketch([ring(Ridge, [0.5, 0.5], 0.3)]);
    let heights_m = heights_m(&sketch);
    assert_drains(&sketch, &heights_m);
    assert!(at(&heights_m, [0.5, 0.5]) < 0.55 * heights_m.range().1);
}

#[test]
fn land_away_from_a_growing_stroke_holds_still() {
    let far_corner_m = |end: [f32; 2]| {
        let strokes =
            [line(Ridge, &[[0.1, 0.35], [0.35, 0.1]]), line(Ridge, &[[0.6, 0.9], [0.8, 0.85], end])];
        heights_m(&sketch(strokes)).cropped([0, 0], [110, 110])
    };
    let (before_m, after_m) = (far_corner_m([0.82, 0.84]), far_corner_m([0.92, 0.7]));
    assert!((&after_m - &before_m).rms() < 0.05 * before_m.detail(4.0).rms());
}

#[test]
fn a_far_hill_with_a_width_leaves_the_foothills_of_a_ridge_as_they_are() {
    let ridge = line(Ridge, &[[0.1, 0.35], [0.35, 0.1]]);
    let hill = Stroke { width_m: Some(3000.0), ..line(Peak, &[[0.9, 0.9]]) };
    let [before_m, after_m] = [sketch([ridge.clone()]), sketch([ridge, hill])]
        .map(|sketch| Guide::of(&sketch).heights_m.cropped([0, 0], [128, 128]));
    assert!((&after_m - &before_m).map(f32::abs).range().1 < 1.0);
}

#[test]
fn a_lone_peak_is_a_mountain_and_not_a_spike_on_a_stump() {
    for style in [Style::Natural, Style::Alpine, Style::Desert] {
        let mut sketch = sketch([line(Peak, &[[0.5, 0.5]])]);
        (sketch.settings.style, sketch.settings.extent_m) = (style, Vec2::splat(20_000.0));
        let heights_m = heights_m(&sketch);
        let drop_m = |cells: f32| {
            let round = (0..32).map(|step| 127.5 + cells * Vec2::from_angle(TAU * step as f32 / 32.0));
            heights_m.range().1 - round.map(|position| heights_m.sample(position)).sum::<f32>() / 32.0
        };
        assert!(drop_m(4.0) < 0.35 * drop_m(16.0), "{style:?}: {} m of {} m", drop_m(4.0), drop_m(16.0));
    }
}

fn scribble(seed: Seed, settings: &Settings) -> Stroke {
    let kind = [Ridge, Ridge, River, River, Peak, Basin, Lake, Coast][seed.below(8)];
    // Coarse steps, so that points often coincide, and lie on the border or beyond it.
    let point = |index| [0, 1].map(|axis| seed.nth(index).nth(axis).below(15) as f32 / 10.0 - 0.2);
    let mut stroke = Stroke::through(kind, (0..=seed.named("points").below(5) as u64).map(point));
    stroke = stroke.with_bulk([0.25, 1.0, 3.0][seed.named("size").below(3)], settings);
    for (index, point) in (0..).zip(&mut stroke.points) {
        let seed = seed.named("heights").nth(index);
        point.height_m = (seed.below(4) == 0).then(|| 4000.0 * seed.nth(0).uniform() - 500.0);
    }
    stroke
}

#[test]
fn any_scribble_on_any_map_gives_bounded_land_that_drains() {
    for case in 0..60 {
        let seed = Seed::new(case);
        let mut sketch = Sketch::default();
        let extents_m = [[16e3, 16e3], [100.0, 100.0], [2e6, 2.5e5], [3e3, 7e3]];
        sketch.settings.extent_m = extents_m[seed.named("extent").below(4)].into();
        sketch.settings.sea_level_m = [0.0, 0.0, -300.0, 900.0][seed.named("sea").below(4)];
        sketch.settings.style = Style::ALL[seed.named("style").below(Style::ALL.len())];
        let scribbles = (0..[1, 2, 5, 40][seed.below(4)])
            .map(|index| Arc::new(scribble(seed.nth(index), &sketch.settings)));
        sketch.strokes = scribbles.filter(|stroke| !stroke.is_narrow(&sketch.settings)).collect();
        let heights_m = heights_m(&sketch);
        assert_drains(&sketch, &heights_m);
        let ((lowest_m, highest_m), top_m) = (heights_m.range(), sketch.settings.peak_height_m().max(3500.0));
        assert!(lowest_m > -2000.0 && highest_m < 1.5 * top_m, "case {case}: {lowest_m} to {highest_m}");
    }
}

fn ridge_and_river(settings: Settings) -> Sketch {
    Sketch {
        settings,
        ..sketch([line(Ridge, &[[0.1, 0.3], [0.9, 0.3]]), line(River, &[[0.1, 0.75], [1.0, 0.75]])])
    }
}

#[test]
fn grown_valleys_drain_before_any_repair() {
    let grown_m = GENERATOR.ground(&ridge_and_river(Settings::default()), Stage::Grown).heights_m;
    let (depth_m, relief_m) = (grown_m.pond_depths(None).mean(), grown_m.detail(4.0).rms());
    assert!(depth_m < 0.02 * relief_m, "{depth_m} against {relief_m}");
}

#[test]
fn a_round_hill_has_no_pimple_for_a_summit() {
    let mut hill = sketch([line(Peak, &[[0.5, 0.5]])]);
    hill.settings.style = Style::Hills;
    let heights_m = heights_m(&hill);
    let around_m = |cells: f32| {
        (0..16)
            .map(|step| heights_m.sample(128.0 + cells * Vec2::from_angle(0.393 * step as f32)))
            .sum::<f32>()
            / 16.0
    };
    let [top, flank] = [[0.0, 4.0], [16.0, 20.0]].map(|[near, far]| around_m(near) - around_m(far));
    assert!(top < 1.5 * flank, "it falls {top} m at the top, and {flank} m on its flank");
}

#[test]
fn slopes_run_on_to_the_edge_of_the_map() {
    let grown_m = GENERATOR.ground(&sketch([line(Ridge, &[[0.0, 0.1], [1.0, 0.1]])]), Stage::Grown).heights_m;
    let rise_m =
        |y: usize| (&grown_m.cropped([0, y + 1], [256, 1]) - &grown_m.cropped([0, y], [256, 1])).rms();
    assert!(rise_m(0) > 0.3 * rise_m(4), "{} m at the edge, {} m inside", rise_m(0), rise_m(4));
}
