//! The sketches that people might make of a piece of real ground.

use std::cmp::Reverse;
use std::f32::consts::TAU;
use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Settings, Sketch, Stroke, StrokeKind};
use ridgeline_pipeline::stages::traced_sketch;
use ridgeline_terrain::{Heightfield, Likeness, Seed, lerp};

use crate::chance::log_lerp;

/// A patch with more water than this has a shore.
const DRY_WATER_SHARE: f32 = 0.01;
/// A thinned tracing keeps a share of its lines between these, so one in three keeps them all.
const KEPT_SHARES: [f32; 2] = [0.6, 1.2];
/// The share of drawings that keep the survey's extent and heights. The rest have a new map's heights.
const TRUE_TO_SCALE_SHARE: f32 = 0.4;
/// The share of those others that have any of these extents, and not a new map's.
const RESIZED_SHARE: f32 = 0.4;
const EXTENTS_M: [f32; 2] = [1000.0, 400_000.0];
const RUGGEDNESS: [f32; 2] = [0.15, 0.85];
const LIKE_SHARE: f32 = 0.15;
const LAKE_SHARE: f32 = 0.1;

/// Real ground and a sketch of it.
pub(crate) struct SketchedSurvey {
    pub(crate) ground: Heightfield,
    pub(crate) sketch: Sketch,
}

impl SketchedSurvey {
    /// `ground` with a tracing of it, anywhere from a few strokes to a careful one.
    pub(crate) fn of(ground: Heightfield, seed: Seed) -> Self {
        let least_catchment_cells = log_lerp([350.0, 4500.0], seed.named("care").uniform());
        let mut sketch = traced_sketch(&ground, least_catchment_cells, seed.named("peaks").below(8));
        sketch.settings.seed = seed.named("sketch").below(1 << 24) as u64;
        Self { ground, sketch }
    }

    /// Whether it has a sea or a lake, which are dead level in a survey.
    pub(super) fn has_water(&self) -> bool {
        let water = self.ground.heights_m.map(|height_m| height_m / self.ground.cell_m).level_water();
        water.map(f32::from).mean() > DRY_WATER_SHARE
    }

    /// Its tracing without some of the lines, since no two people trace the same ones.
    pub(super) fn thinned(&self, seed: Seed) -> Sketch {
        let seed = seed.named("thinning");
        let kept_share = lerp(KEPT_SHARES[0], KEPT_SHARES[1], seed.uniform());
        let kept = (0..).zip(&self.sketch.strokes).filter(|&(line, _)| seed.nth(line).uniform() < kept_share);
        Sketch { strokes: kept.map(|(_, stroke)| stroke.clone()).collect(), ..self.sketch.clone() }
    }

    /// Its longest few strokes and its first peak, without their heights.
    pub(crate) fn freehand(&self, seed: Seed) -> Sketch {
        let (lowest_m, highest_m) = self.ground.heights_m.range();
        let mut sketch = Sketch { strokes: Vec::new(), ..self.sketch.clone() };
        (sketch.settings.sea_level_m, sketch.settings.tallest_peak_m) = (lowest_m - 1.0, Some(highest_m));
        for (kind, most) in [(StrokeKind::Ridge, 5), (StrokeKind::River, 3), (StrokeKind::Peak, 1)] {
            let mut strokes: Vec<_> =
                self.sketch.strokes.iter().filter(|stroke| stroke.kind == kind).collect();
            strokes.sort_by_key(|stroke| Reverse(stroke.points.len()));
            sketch.strokes.extend(strokes.iter().take(1 + seed.nth(most as u64).below(most)).map(|stroke| {
                Arc::new(Stroke::through(kind, stroke.points.iter().map(|point| point.position.into())))
            }));
        }
        sketch
    }

    /// Those strokes as people use them: with any settings, with a coast if the survey has water, and now and then a lake.
    pub(super) fn drawing(&self, seed: Seed) -> Sketch {
        let (mut sketch, chance) = (self.freehand(seed), |name, share| seed.named(name).uniform() < share);
        let settings = &mut sketch.settings;
        if !chance("true to scale", TRUE_TO_SCALE_SHARE) {
            *settings = Settings { seed: settings.seed, style: settings.style, ..Settings::default() };
            if chance("resized", RESIZED_SHARE) {
                settings.extent_m = Vec2::splat(log_lerp(EXTENTS_M, seed.named("extent").uniform()));
            }
        }
        settings.ruggedness = lerp(RUGGEDNESS[0], RUGGEDNESS[1], seed.named("ruggedness").uniform());
        settings.like = chance("like", LIKE_SHARE).then(|| Likeness::of(&self.ground)).flatten();
        sketch
            .strokes
            .extend(self.has_water().then(|| ring(StrokeKind::Coast, [0.4, 0.7], seed.named("coast"))));
        sketch.strokes.extend(
            chance("has lake", LAKE_SHARE).then(|| ring(StrokeKind::Lake, [0.04, 0.12], seed.named("lake"))),
        );
        sketch
    }
}

/// A loop somewhere on the map, whose radius is between these shares of the map's side.
fn ring(kind: StrokeKind, radii: [f32; 2], seed: Seed) -> Arc<Stroke> {
    const POINTS: usize = 32;
    let centre = Vec2::from([0, 1].map(|axis| lerp(0.25, 0.75, seed.nth(axis).uniform())));
    let radius = log_lerp(radii, seed.uniform());
    let point = |step| (centre + radius * Vec2::from_angle(TAU * step as f32 / POINTS as f32)).to_array();
    Arc::new(Stroke::through(kind, (0..=POINTS).map(point)))
}
