//! The ground at one size, and the rounds in which streams build it again.

use glam::Vec2;
use ridgeline_terrain::{Drainage, Field, Grid, Link, lerp, levelled_off};

use super::Erodibility;
use crate::generator::{Bedrock, Guide};

/// Past this catchment a stream is no stronger, so that an edit changes nothing far up or down it.
const LARGEST_CATCHMENT_CELLS: f32 = 3000.0;
/// The largest streams lie this many times the roughness under the upland, and leave the map this many under the guide.
const INCISION: f32 = 4.2;
const OUTLET_DEPTH: f32 = 0.77;
/// The share of its uplift that the ground starts with.
const FIRST_UPLIFT: f32 = 0.25;
/// Level ground is as bumpy as if it had this slope; on a smooth plane, water runs in straight lines.
const LEAST_SLOPE: f32 = 0.009;
/// Each round's bumps are this share of the last's.
const SETTLING: f32 = 0.44;
/// A stream has a floor of silt once it is this share of the largest in size. Its slope across, against the hillside's.
const LEAST_FLOORED: f32 = 0.1;
const FLOOR_SLOPE: f32 = 0.07;
const FLOOR_BLUR_CELLS: f32 = 4.1;
/// A stream that is this steep against its hillsides carries all of its silt away.
const STEEPEST_FLOOR: f32 = 0.7;
/// How wide the floor beside drawn water is, against that of the largest streams.
const DRAWN_FLOOR: f32 = 0.17;
/// Where one valley's side stands over the next, it slumps to this times the hillside's slope.
const SLUMP_SLOPE: f32 = 1.5;
const SLUMP_SAMPLES: usize = 2;
/// The same for a floor.
const FLOOR_SLUMP_SLOPE: f32 = 0.25;
const FLOOR_SLUMP_SAMPLES: usize = 3;
/// Valleys grow this far past the map. Along the border, short streams leave a rough rim of upland, which is cut off.
const MARGIN_CELLS: usize = 16;

/// One of the sizes at which valleys grow.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    pub(super) cells_per_sample: usize,
    pub(super) rounds: usize,
    /// The height of the bumps that turn water aside, and of the hard beds that do, against the fall per sample.
    pub(super) bumps: f32,
    pub(super) ribs: f32,
    /// The blur, in samples, by which soil creeps in a round.
    pub(super) creep: f32,
    /// Whether the valleys get floors of silt.
    pub(super) silts: bool,
}

impl Pass {
    fn margin_samples(self) -> usize {
        MARGIN_CELLS / self.cells_per_sample
    }

    /// `grid` with its border repeated over the margin.
    pub(super) fn padded<T: Copy>(self, grid: &Grid<T>) -> Grid<T> {
        let margin = self.margin_samples();
        let inside = |at: usize, count: usize| at.saturating_sub(margin).min(count - 1);
        Grid::from_fn(grid.size().map(|samples| samples + 2 * margin), |x, y| {
            grid[(inside(x, grid.columns()), inside(y, grid.rows()))]
        })
    }

    /// `field` without the margin.
    pub(super) fn trimmed(self, field: &Field) -> Field {
        let margin = self.margin_samples();
        field.cropped([margin; 2], field.size().map(|samples| samples - 2 * margin))
    }
}

/// The guide and its [`Erodibility`] at that size, with the margin.
pub(super) struct Tier {
    pass: Pass,
    /// Under a river, this is its bed.
    pub(super) guide_m: Field,
    sinks: Grid<bool>,
    upland_m: Field,
    roughness_m: Field,
    /// The most that a hillside rises across a sample.
    slope_m: Field,
    reach_samples: Field,
    caprock: Field,
    /// The depth of silt under the largest streams.
    silt_m: Field,
    /// The share of the largest catchment that one sample is.
    shares: Field,
    bumps: Field,
    least_fall_m: f32,
}

impl Tier {
    pub(super) fn new(guide: &Guide, bedrock: &Bedrock, erodibility: &Erodibility, pass: Pass) -> Self {
        let (canvas, cells) = (&guide.canvas, pass.cells_per_sample as f32);
        let size = canvas.size.map(|samples| samples.div_ceil(pass.cells_per_sample));
        let sized = |field: &Field| pass.padded(&field.resampled(size));
        let mut guide_m = guide.heights_m.resampled(size);
        let upland_m = pass.padded(&(&guide_m + &erodibility.uplift_m.resampled(size)));
        let sinks = pass.padded(&sink_water(&mut guide_m, guide));

        let noise = canvas.seed.named("valleys").nth(pass.cells_per_sample as u64).white_noise(sinks.size());
        let bumps =
            noise.zip(&sized(&bedrock.hardness), |noise, hardness| pass.bumps * noise + pass.ribs * hardness);
        let shares = erodibility.grain.map(|grain| (cells / grain).powi(2) / LARGEST_CATCHMENT_CELLS);
        let positive = |field: &Field, times: f32| sized(field).map(|it| times * it.max(f32::EPSILON));
        Self {
            pass,
            guide_m: pass.padded(&guide_m),
            sinks,
            upland_m,
            roughness_m: positive(&bedrock.roughness_m, 1.0),
            slope_m: positive(&erodibility.slope_m, cells),
            reach_samples: positive(&erodibility.reach_cells, cells.recip()),
            caprock: sized(&erodibility.caprock),
            silt_m: positive(&(&erodibility.floor_cells * &erodibility.slope_m), 1.0),
            shares: positive(&shares, 1.0),
            bumps,
            least_fall_m: LEAST_SLOPE * canvas.step_m * cells,
        }
    }

    /// Ground for the first valleys to start on.
    pub(super) fn lifted_m(&self) -> Field {
        self.guide_m.zip(&self.upland_m, |guide_m, upland_m| lerp(guide_m, upland_m, FIRST_UPLIFT))
    }

    /// Raises the upland.
    pub(super) fn lift(&mut self, rise_m: &Field) {
        self.upland_m.update(rise_m, |upland_m, rise_m| upland_m + rise_m);
    }

    /// `heights_m` after every round.
    pub(super) fn grown(&self, heights_m: Field) -> Field {
        (0..self.pass.rounds).fold(heights_m, |heights_m, round| {
            let mut routed_m = heights_m.steepness().blurred(1.0);
            let share = SETTLING.powi(round as i32);
            routed_m.update(&self.bumps, |fall_m, bump| share * bump * (fall_m + self.least_fall_m));
            let [mut rock_m, floor_m] =
                self.rebuilt(&heights_m, &Drainage::of(&(&routed_m + &heights_m), Some(&self.sinks)));
            let rise_m = |share: f32| self.slope_m.map(|slope_m| share * slope_m);
            rock_m = rock_m.slumped(&rise_m(SLUMP_SLOPE), SLUMP_SAMPLES);
            if self.pass.silts {
                // The floors of two valleys may meet at different levels.
                let floor_m = floor_m.slumped(&rise_m(FLOOR_SLUMP_SLOPE), FLOOR_SLUMP_SAMPLES);
                rock_m
                    .update(&floor_m.blurred(FLOOR_BLUR_CELLS / self.pass.cells_per_sample as f32), f32::max);
            }
            rock_m.blurred(self.pass.creep)
        })
    }

    /// The rock and the level of the silt, up each stream of `drainage`. A step rises toward the upland as one implicit
    /// step of the stream-power law would have it (Braun and Willett, 2013), but no faster than a hillside can.
    fn rebuilt(&self, heights_m: &Field, drainage: &Drainage) -> [Field; 2] {
        // A stream's size is the root of its catchment, against the largest.
        let sizes =
            drainage.catchment_cells().zip(&self.shares, |samples, share| (samples * share).min(1.0).sqrt());
        let silt_m = Field::from_fn(sizes.size(), |x, y| {
            self.silt_m[(x, y)]
                * if self.sinks[(x, y)] { DRAWN_FLOOR } else { (sizes[(x, y)] - LEAST_FLOORED).max(0.0) }
        });
        // Only the outlets keep these. At the border a small stream leaves at the height that the ground has there.
        let mut floor_m = Field::from_fn(sizes.size(), |x, y| {
            let (at, guide_m) = ((x, y), self.guide_m[(x, y)]);
            if self.sinks[at] {
                guide_m
            } else {
                lerp(heights_m[at], guide_m - OUTLET_DEPTH * self.roughness_m[at], sizes[at])
            }
        });
        let mut rock_m = &floor_m - &silt_m;
        for link @ Link { from, to } in drainage.downstream().rev() {
            let (length, size) = (drainage.length_cells(link), sizes[from]);
            let reach = self.reach_samples[from] * size * size.sqrt() * lerp(1.0, size, self.caprock[from]);
            let top_m = self.upland_m[from] - INCISION * self.roughness_m[from] * size.sqrt();
            let (free_m, most_m) =
                ((top_m - rock_m[to]).max(0.0) * length / (length + reach), self.slope_m[from] * length);
            rock_m[from] = rock_m[to] + levelled_off(free_m, most_m);
            let depth_m = silt_m[from] * (1.0 - free_m / (STEEPEST_FLOOR * most_m));
            // Silt fills a valley up from its bed, and reaches up its sides and its tributaries, as far as the upland.
            let own_floor_m = if depth_m > 0.0 { rock_m[from] + depth_m } else { f32::MIN };
            let side_floor_m = floor_m[to] + FLOOR_SLOPE * most_m * (1.0 - size * size);
            floor_m[from] = own_floor_m.max(side_floor_m).min(top_m).max(floor_m[to]);
        }
        [rock_m, floor_m].map(|mut field| {
            field.extend_to_border();
            field
        })
    }
}

/// The samples of `heights_m` that have any of the water of `guide`. Those of a river or a lake's rim are set to its level.
fn sink_water(heights_m: &mut Field, guide: &Guide) -> Grid<bool> {
    let scale = heights_m.span() / guide.canvas.span();
    let is_water =
        |position: Vec2| guide.sinks.as_ref().is_some_and(|water| water[water.cell_at(position / scale)]);
    let mut sinks = Grid::from_fn(heights_m.size(), |x, y| is_water(Vec2::new(x as f32, y as f32)));
    // A drawn river has its way out already, though at this size its gorge may not show.
    for pin in guide.water_pins().filter(|pin| guide.canvas.inset_cells(pin.position) > -0.5) {
        let cell = heights_m.cell_at(pin.position * scale);
        heights_m[cell] = if sinks[cell] { heights_m[cell].min(pin.value) } else { pin.value };
        sinks[cell] = true;
    }
    sinks
}
