//! Growing valleys on the guide, from the trunks to the twigs.
//!
//! The ground is lifted, and eroded by the stream-power law, at four sizes in turn. Valleys that were cut at one size
//! gather the water at the next, which gives the branching of real drainage. The numbers here were fitted so that the
//! finished ground has the octaves, the moments and the landforms of surveys, and were then checked by eye.

use glam::Vec2;
use ridgeline_terrain::{Drainage, Field, Grid, Link, Seed};

use super::weathering::{Tableland, scoured};
use super::{Bedrock, Guide, stamp};

/// One of the sizes at which the ground is eroded.
#[derive(Clone, Copy)]
struct Pass {
    cells_per_sample: usize,
    rounds: usize,
    /// The height of the bumps that new valleys start between, against the local fall per sample.
    bumps: f32,
    /// The height of the hard beds that stand across the valleys, against the roughness.
    ribs: f32,
    /// How far the ground is lifted in a round, against the same.
    uplift: f32,
    /// What a standard deviation of the valleys' spacing adds to the log of that.
    widening: f32,
    erodibility: f32,
    /// The blur, in samples, by which soil creeps in a round.
    creep: f32,
    /// How firmly drawn water holds the ground to the guide. Lightly at first, so that its valley has sides.
    water_hold: f32,
}

#[rustfmt::skip]
const PASSES: [Pass; 4] = [
    Pass { cells_per_sample: 8, rounds: 4, bumps: 0.32, ribs: 0.0, uplift: 3.4, widening: 0.36, erodibility: 0.27, creep: 0.36, water_hold: 0.38 },
    Pass { cells_per_sample: 4, rounds: 4, bumps: 0.5, ribs: 2.1, uplift: 3.7, widening: 0.22, erodibility: 0.33, creep: 0.41, water_hold: 0.22 },
    Pass { cells_per_sample: 2, rounds: 3, bumps: 0.45, ribs: 0.65, uplift: 0.42, widening: -0.29, erodibility: 0.32, creep: 0.45, water_hold: 0.9 },
    Pass { cells_per_sample: 1, rounds: 1, bumps: 0.32, ribs: 0.0, uplift: 0.16, widening: -0.36, erodibility: 0.9, creep: 0.44, water_hold: 1.8 },
];
/// Level ground is as bumpy as if it had this slope; on a smooth plane, water runs in straight lines.
const LEAST_SLOPE: f32 = 0.015;
/// The length and the width of a rib, in samples.
const RIB_SAMPLES: Vec2 = Vec2::new(7.0, 2.3);
/// Past this catchment a stream cuts no faster, so that an edit changes nothing far up or down it.
const LARGEST_CATCHMENT_SAMPLES: f32 = 400.0;
/// Creep wears a diagonal valley away faster than a straight one, so a diagonal step counts as only this long.
const DIAGONAL_SAMPLES: f32 = 1.15;
/// This share of what a round takes or adds is given back over this width, so that valleys deepen and the range stays.
const REBOUND: f32 = 0.86;
const REBOUND_SAMPLES: f32 = 1.5;
/// Streams cut into a slope even with no uplift, so a country's roughness also scales their work, to this power.
const GAIN_POWER: f32 = 0.4;
/// How firmly a crest is held from falling, and its flanks, out to about this far, from rising over it.
const CREST_HOLD: f32 = 1.5;
const FLANK_HOLD: f32 = 6.1;
const FLANK_CELLS: f32 = 7.0;
const MOST_HOLD: f32 = 0.93;

/// The guide with valleys cut into it.
pub fn grow(guide: &Guide, bedrock: &Bedrock) -> Field {
    let tableland = Tableland::of(guide);
    let start_m = tableland.as_ref().map_or(&guide.heights_m, |tableland| &tableland.uncut_m);
    let tier = |pass| Tier::new(guide, start_m, bedrock, pass);
    let [eighth, quarter, half, whole] = PASSES;
    let (change_m, half) = rayon::join(
        || tier(quarter).deepened(&tier(eighth).deepened(&Field::filled([1, 1], 0.0))),
        || tier(half),
    );
    let (change_m, whole) =
        rayon::join(|| scoured(guide, &half.start_m, half.deepened(&change_m)), || tier(whole));
    let mut change_m = whole.deepened(&change_m);
    if bedrock.gain.range() != (1.0, 1.0) {
        change_m = &change_m * &bedrock.gain.map(|gain| gain.powf(GAIN_POWER)).resampled(change_m.size());
    }
    tableland.as_ref().map_or_else(|| start_m + &change_m, |tableland| tableland.planed(guide, &change_m))
}

/// The guide at one size.
struct Tier {
    pass: Pass,
    start_m: Field,
    sinks: Grid<bool>,
    /// From 0 to 1: how much of its rise over the guide, and of its fall, each sample keeps in a round.
    freedom: Grid<[f32; 2]>,
    noise: Field,
    least_fall_m: f32,
    uplift_m: Field,
    ribs_m: Option<Field>,
}

impl Tier {
    fn new(guide: &Guide, start_m: &Field, bedrock: &Bedrock, pass: Pass) -> Self {
        let size = guide.canvas.size.map(|samples| samples.div_ceil(pass.cells_per_sample));
        let (start_m, cells) = (start_m.resampled(size), pass.cells_per_sample as f32);
        let scale = start_m.span() / guide.canvas.span();
        // A drawn river has its way out already, though at this size its gorge may not show.
        let mut sinks = stamp::marks(size, guide.water_pins().map(|pin| pin.position * scale));
        if let Some(water) = &guide.sinks {
            let is_water = |x, y| water[water.cell_at(Vec2::new(x as f32, y as f32) / scale)];
            sinks = Grid::from_fn(size, |x, y| sinks[(x, y)] || is_water(x, y));
        }
        let crests =
            stamp::marks(size, guide.crests.iter().map(|crest| crest.pin.position * scale)).map(f32::from);
        let free = |shares: Field, hold: f32| shares.map(|share| 1.0 - (hold * share).clamp(0.0, MOST_HOLD));
        let (off_crest, off_flank) = (
            free(crests.blurred(0.7), CREST_HOLD),
            free(crests.blurred(FLANK_CELLS / cells), FLANK_HOLD / cells),
        );
        let mut freedom = off_flank.zip(&off_crest, |up, down| [up, down]);
        freedom.update(&free(sinks.map(f32::from).blurred(0.5), pass.water_hold), |both, dry| {
            both.map(|it| it * dry)
        });

        let seed = |name| guide.canvas.seed.named(name).nth(pass.cells_per_sample as u64);
        let mut uplift_m = bedrock
            .roughness_m
            .zip(&bedrock.valley_spacing, |roughness_m, spacing| {
                pass.uplift * roughness_m * (pass.widening * spacing).exp()
            })
            .resampled(size);
        uplift_m.update(&sinks, |uplift_m, is_sink| if is_sink { 0.0 } else { uplift_m.max(0.0) });
        let ribs_m = (pass.ribs > 0.0).then(|| {
            let ribs_m = &ribs(size, bedrock.strike, seed("ribs")) * &bedrock.roughness_m.resampled(size);
            ribs_m.zip(&freedom, |rib_m, [up, down]| pass.ribs * rib_m * up * down)
        });
        let least_fall_m = LEAST_SLOPE * guide.canvas.step_m * cells.sqrt();
        Self {
            pass,
            start_m,
            sinks,
            freedom,
            noise: seed("valleys").white_noise(size),
            least_fall_m,
            uplift_m,
            ribs_m,
        }
    }

    /// The change that coarser tiers made to the guide, with this one's added.
    fn deepened(&self, coarse_change_m: &Field) -> Field {
        // A diagonal valley one sample wide would enlarge into a chain of pits.
        let mut change_m = coarse_change_m.blurred(0.45).resampled(self.start_m.size());
        let mut bumps_m = (&self.start_m + &change_m).steepness().blurred(1.5);
        bumps_m.update(&self.noise, |fall_m, noise| self.pass.bumps * (fall_m + self.least_fall_m) * noise);
        for added_m in self.ribs_m.iter().chain([&bumps_m]) {
            change_m.update(added_m, |change_m, added_m| change_m + added_m);
        }
        (0..self.pass.rounds).fold(change_m, |change_m, _| self.erode(change_m))
    }

    /// One round on the guide plus `change_m`. Returns the new change.
    fn erode(&self, mut change_m: Field) -> Field {
        change_m.update(&self.start_m, |change_m, start_m| start_m + change_m);
        let lost_m = self.cut_by_streams(&change_m);
        let mut change_m = (&change_m - &lost_m).blurred(self.pass.creep);
        change_m.update(&self.start_m, |height_m, start_m| height_m - start_m);
        change_m.update(&lost_m.blurred(REBOUND_SAMPLES), |change_m, lost_m| change_m + REBOUND * lost_m);
        change_m
            .update(&self.freedom, |change_m, [up, down]| change_m * if change_m > 0.0 { up } else { down });
        change_m
    }

    /// How deep the streams cut, less the uplift, in one implicit step (Braun and Willett, 2013).
    fn cut_by_streams(&self, heights_m: &Field) -> Field {
        let drainage = Drainage::of(heights_m, Some(&self.sinks));
        let power = |samples: f32| self.pass.erodibility * samples.min(LARGEST_CATCHMENT_SAMPLES).sqrt();
        let (mut eroded_m, power) = rayon::join(
            || &drainage.breached(heights_m.clone()) + &self.uplift_m,
            || drainage.catchment_cells().map(power),
        );
        for link @ Link { from, to } in drainage.downstream().rev() {
            let power = power[from] / drainage.length_cells(link).min(DIAGONAL_SAMPLES);
            eroded_m[from] = (eroded_m[from] + power * eroded_m[to]) / (1.0 + power);
        }
        // The border is all outlets, which nothing erodes, so it goes down with the samples just inside.
        let mut lost_m = heights_m - &eroded_m;
        lost_m.extend_to_border();
        lost_m
    }
}

/// Noise that is drawn out along the `strike`.
fn ribs(size: [usize; 2], strike: Vec2, seed: Seed) -> Field {
    let middle = 0.5 * Vec2::from(size.map(|samples| samples as f32));
    let beds =
        seed.white_noise((2.0 * middle.length() / RIB_SAMPLES).to_array().map(|count| count as usize + 2));
    let beds = beds.resampled(beds.size().map(|samples| 2 * samples - 1));
    Field::from_fn(size, |x, y| {
        beds.sample(
            2.0 * (strike.rotate(Vec2::new(x as f32, y as f32) - middle) + middle.length()) / RIB_SAMPLES,
        )
    })
}
