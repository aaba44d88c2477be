//! Growing a river network on the guide, from the trunks to the twigs.
//!
//! The ground is eroded by the stream-power law at four sizes in turn. Valleys that were cut at one size
//! gather the water at the next, which gives the branching of real drainage.

use glam::Vec2;
use ridgeline_terrain::{Drainage, Field, Grid, Link, Pin};

use super::canvas::Canvas;
use super::guide::Guide;
use super::stamp;

/// One of the sizes at which the ground is eroded.
#[derive(Clone, Copy)]
struct Pass {
    cells_per_sample: usize,
    rounds: usize,
    /// The height of the bumps that new valleys start between, against the local fall per sample.
    bumps: f32,
}

const PASSES: [Pass; 4] = [
    Pass { cells_per_sample: 8, rounds: 4, bumps: 0.9 },
    Pass { cells_per_sample: 4, rounds: 4, bumps: 0.8 },
    Pass { cells_per_sample: 2, rounds: 4, bumps: 0.55 },
    Pass { cells_per_sample: 1, rounds: 1, bumps: 0.25 },
];
/// Level ground is as bumpy as if it had this slope; on a smooth plane, water runs in straight lines.
const LEAST_SLOPE: f32 = 0.015;
const ERODIBILITY: f32 = 0.27;
/// Past this catchment a stream cuts no faster, so that an edit changes nothing far up or down it.
const LARGEST_CATCHMENT_SAMPLES: f32 = 80.0;
/// The share of the eroded rock that is given back, spread wide, so that valleys deepen and the range stays.
const UPLIFT: f32 = 0.7;

/// The guide with valleys cut into it.
pub fn grow(guide: &Guide) -> Field {
    let strokes: Vec<_> = guide.stroke_pins().collect();
    let tier = |pass| Tier::new(guide, &strokes, pass);
    let [coarse @ .., finest] = PASSES;
    let (change_m, finest) = rayon::join(
        || {
            coarse
                .into_iter()
                .fold(Field::filled([1, 1], 0.0), |change_m, pass| tier(pass).deepened(&change_m))
        },
        || tier(finest),
    );
    &guide.heights_m + &finest.deepened(&change_m)
}

/// The guide at one size.
struct Tier {
    pass: Pass,
    guide_m: Field,
    sinks: Grid<bool>,
    /// From 0 to 1: how firmly a stroke holds each sample to the guide.
    hold: Field,
    noise: Field,
    least_fall_m: f32,
}

impl Tier {
    fn new(guide: &Guide, strokes: &[Pin], pass: Pass) -> Self {
        let size = guide.canvas.size.map(|samples| samples.div_ceil(pass.cells_per_sample));
        let guide_m = guide.heights_m.resampled(size);
        let scale = guide_m.span() / guide.canvas.span();
        // A drawn river has its way out already, though at this size its gorge may not show.
        let mut sinks = stamp::marks(size, guide.rivers.iter().flatten().map(|pin| pin.position * scale));
        if let Some(water) = &guide.sinks {
            let is_water = |x, y| water[water.cell_at(Vec2::new(x as f32, y as f32) / scale)];
            sinks = Grid::from_fn(size, |x, y| sinks[(x, y)] || is_water(x, y));
        }
        let marks = stamp::marks(size, strokes.iter().map(|pin| pin.position * scale));
        let hold = marks.map(f32::from).blurred(0.7).map(|share| (1.5 * share).min(0.9));
        let Canvas { seed, cell_m, .. } = guide.canvas;
        let noise = seed.named("valleys").nth(pass.cells_per_sample as u64).white_noise(size);
        let least_fall_m = LEAST_SLOPE * cell_m * (pass.cells_per_sample as f32).sqrt();
        Self { pass, guide_m, sinks, hold, noise, least_fall_m }
    }

    /// The change that coarser tiers made to the guide, with this one's added.
    fn deepened(&self, coarse_change_m: &Field) -> Field {
        // A diagonal valley one sample wide would enlarge into a chain of pits.
        let mut change_m = coarse_change_m.blurred(0.45).resampled(self.guide_m.size());
        let mut bumps_m = (&self.guide_m + &change_m).steepness().blurred(1.5);
        bumps_m.update(&self.noise, |fall_m, noise| self.pass.bumps * (fall_m + self.least_fall_m) * noise);
        change_m.update(&bumps_m, |change_m, bump_m| change_m + bump_m);
        (0..self.pass.rounds).fold(change_m, |change_m, _| self.erode(&change_m))
    }

    /// One round on the guide plus `change_m`. Returns the new change.
    fn erode(&self, change_m: &Field) -> Field {
        let heights_m = &self.guide_m + change_m;
        let lost_m = self.cut_by_streams(&heights_m);
        let mut change_m = &(&heights_m - &lost_m).blurred(0.45) - &self.guide_m;
        change_m.update(&lost_m.blurred(3.0), |change_m, lost_m| change_m + UPLIFT * lost_m);
        // Ground above the guide settles, or it would come to overlook the crests.
        change_m.update(&self.hold, |change_m, hold| change_m.min(0.8 * change_m) * (1.0 - hold));
        change_m
    }

    /// How deep the streams cut in one implicit step (Braun and Willett, 2013).
    fn cut_by_streams(&self, heights_m: &Field) -> Field {
        let drainage = Drainage::of(heights_m, Some(&self.sinks));
        let power = |samples: f32| ERODIBILITY * samples.min(LARGEST_CATCHMENT_SAMPLES).sqrt();
        let (mut eroded_m, power) =
            rayon::join(|| drainage.breached(heights_m.clone()), || drainage.catchment_cells().map(power));
        for link @ Link { from, to } in drainage.downstream().rev() {
            let power = power[from] / drainage.length_cells(link);
            eroded_m[from] = (eroded_m[from] + power * eroded_m[to]) / (1.0 + power);
        }
        // The border is all outlets, which nothing erodes, so it goes down with the samples just inside.
        let mut lost_m = heights_m - &eroded_m;
        lost_m.extend_to_border();
        lost_m
    }
}
