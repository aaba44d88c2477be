//! The hard imitations: land that has been eroded, generated or brushed.

use std::sync::LazyLock;

use glam::Vec2;
use rand::RngExt;
use rand::rngs::StdRng;
use ridgeline_document::Style;
use ridgeline_pipeline::{Generator, Stage};
use ridgeline_terrain::{Drainage, Field, Heightfield, Link, Seed, lerp, segment_distance, smoothstep};

use crate::atlas::PATCH_SAMPLES;
use crate::chance::log_uniform;
use crate::generator::SketchedSurvey;

/// The side of a cell that all ground is taken to have, and the relief that it is given, so that it has usual slopes.
const CELL_M: f32 = 90.0;
const RELIEFS_M: [f32; 2] = [500.0, 2800.0];

static GENERATOR: LazyLock<Generator> =
    LazyLock::new(|| Generator::new().expect("the weights that ship are those of this network"));

/// `noise` after some rounds of streams and of creep, as terrain tools make it.
pub(super) fn eroded(mut noise: Field, rng: &mut StdRng) -> Field {
    let (erodibility, creep_cells) = (log_uniform([0.01, 0.2], rng), rng.random_range(0.1..0.6));
    let (size, longest) = (noise.size(), log_uniform([30.0, 3000.0], rng));
    for _ in 0..rng.random_range(2..9) {
        let drainage = Drainage::of(&noise, None);
        let catchment = drainage.catchment_cells();
        for link @ Link { from, to } in drainage.downstream().rev() {
            let power = erodibility * catchment[from].min(longest).sqrt() / drainage.length_cells(link);
            noise[from] = (noise[from] + power * noise[to]) / (1.0 + power);
        }
        noise = noise.blurred(creep_cells);
    }
    // The border is all outlets, and stands as a wall.
    noise.cropped([2; 2], size.map(|samples| samples - 4)).continued([-2; 2], size)
}

/// What the generator has at `stage`, from a tracing of `real_m` or from a few strokes of that.
pub(super) fn generated(real_m: &Field, stage: Stage, rng: &mut StdRng) -> Field {
    let ((lowest_m, highest_m), relief_m) = (real_m.range(), log_uniform(RELIEFS_M, rng));
    let scaled = |height_m: f32| 1.0 + relief_m * (height_m - lowest_m) / (highest_m - lowest_m).max(1e-3);
    let (heights_m, seed) = (real_m.resampled([PATCH_SAMPLES; 2]).map(scaled), Seed::new(rng.random()));
    let site = SketchedSurvey::of(Heightfield { heights_m, cell_m: CELL_M }, seed);
    let mut sketch = if rng.random() { site.freehand(seed) } else { site.sketch };
    if rng.random() {
        sketch.settings.style = Style::ALL[rng.random_range(0..Style::ALL.len())];
    }
    let made_m = GENERATOR.ground(&sketch, stage).heights_m;
    made_m.cropped(real_m.size().map(|samples| (PATCH_SAMPLES - samples) / 2), real_m.size())
}

/// `real_m` with a few mesas, cones, pads and mounds brushed onto it.
pub(super) fn brushed(real_m: &Field, rng: &mut StdRng) -> Field {
    let (mut heights_m, span) = (real_m.clone(), real_m.span());
    let slope_m = real_m.steepness().mean();
    for _ in 0..rng.random_range(1..=1 + real_m.columns() / 50) {
        let radius_cells = log_uniform([12.0, 36.0], rng).min(0.4 * span.min_element());
        let from = span * Vec2::new(rng.random_range(0.2..0.8), rng.random_range(0.2..0.8));
        let length_cells = rng.random_range(-2.0..3.0_f32).max(0.0) * radius_cells;
        let to = from + length_cells * Vec2::from_angle(rng.random_range(0.0..std::f32::consts::TAU));
        let (level_m, rise_m) = (real_m.sample(from), log_uniform([0.6, 4.0], rng) * slope_m * radius_cells);
        let (shape, rim) = (rng.random_range(0..5), rng.random_range(0.6..0.95));
        heights_m = Field::from_fn(real_m.size(), |x, y| {
            let at = Vec2::new(x as f32, y as f32);
            let out = segment_distance(from, to, at) / radius_cells;
            let (height_m, inside) = (heights_m[(x, y)], smoothstep(1.0, rim, out));
            match shape {
                0 => lerp(height_m, level_m + rise_m, inside),
                1 => lerp(height_m, level_m, inside),
                2 => height_m + rise_m * inside,
                3 => height_m.max(lerp(height_m, level_m + 2.0 * rise_m * (1.0 - out), inside)),
                _ => lerp(height_m, level_m + rise_m, smoothstep(1.0, 0.0, out).sqrt()),
            }
        });
    }
    heights_m
}
