//! What landslides, ice and level beds of rock do to grown ground.

use std::f32::consts::TAU;

use ridgeline_terrain::{Field, lerp, smoothstep};

use super::Guide;
use super::canvas::Canvas;
use super::country::TABLELAND_TOP as TOP;
use super::guide::STEEPEST_CLIMB_CELLS;

/// The floor of any valley, and of one that ice has widened, rises by this share of the relief in the first sample
/// from its middle. A sample is two cells.
const FLOOR_CURVATURES: [f32; 2] = [0.012, 0.0045];
const FLOOR_REACH_SAMPLES: usize = 7;
/// What is scoured away is given back over this width, so that crests keep their heights.
const REBOUND_SAMPLES: f32 = 6.0;
/// The basin reaches the top bed this far from water, and goes on rising to this many times as far.
const RIM_CELLS: f32 = 22.0;
const BASIN_RIMS: f32 = 1.8;
/// The share of its valleys that the top keeps. The sides of a mesa, which are past these slopes, keep them all.
const TOP_RELIEF: f32 = 0.2;
const SIDE_SLOPES: [f32; 2] = [0.05, 0.4];
/// The usual thickness of a bed and its bench, as a share of the relief.
const BED: f32 = 0.21;
/// How nearly level a bench is, from 0 to 1.
const BENCHING: f32 = 0.8;

/// `change_m` to `start_m`, which are at half of the guide's size, with even sides and floors to its steep valleys.
/// Under ice they become troughs and cirques.
pub(super) fn scoured(guide: &Guide, start_m: &Field, change_m: Field) -> Field {
    let heights_m = start_m + &change_m;
    let floors_m = |curvature: f32| heights_m.scoured(curvature * guide.canvas.relief_m, FLOOR_REACH_SAMPLES);
    let (mut scoured_m, ice) = (floors_m(FLOOR_CURVATURES[0]), guide.countries.field(|country| country.ice));
    if ice.range().1 > 0.0 {
        let troughs = floors_m(FLOOR_CURVATURES[1])
            .zip(&ice.resampled(heights_m.size()), |trough_m, ice| (trough_m, ice));
        scoured_m.update(&troughs, |floor_m, (trough_m, ice)| lerp(floor_m, trough_m, ice));
    }
    // A tableland's caprock holds its canyons narrow.
    let softness = guide.countries.field(|country| 1.0 - country.tableland).resampled(heights_m.size());
    &change_m - &(&(&heights_m - &scoured_m).detail(REBOUND_SAMPLES) * &softness)
}

/// Land of level beds. Valleys grow on a wide basin around its rivers, which is then planed off at the top bed. What is
/// left of them are side canyons.
pub(super) struct Tableland {
    shares: Field,
    /// The guide with that basin.
    pub(super) uncut_m: Field,
}

impl Tableland {
    /// That of `guide`, if it has any.
    pub(super) fn of(guide: &Guide) -> Option<Self> {
        let (canvas, shares) = (&guide.canvas, guide.countries.field(|country| country.tableland));
        (shares.range().1 > 0.0).then(|| {
            let per_sample = canvas.quarter_scale().x.recip();
            let to_water = canvas.quarter_distances(
                guide.water_pins().map(|pin| pin.position),
                (BASIN_RIMS * RIM_CELLS / per_sample) as usize,
            );
            let basin_m = to_water.zip(&shares, |samples, share| {
                let cells = (samples * per_sample - 2.0).max(0.0);
                share
                    * TOP
                    * canvas.relief_m
                    * (cells / RIM_CELLS - (cells / (TOP * STEEPEST_CLIMB_CELLS)).min(0.9))
            });
            let mut uncut_m = guide.heights_m.clone();
            canvas.shift(&mut uncut_m, &basin_m.resampled(canvas.size));
            Self { shares: shares.resampled(canvas.size), uncut_m }
        })
    }

    /// The ground, once valleys have made `change_m` to the basin.
    pub(super) fn planed(&self, guide: &Guide, change_m: &Field) -> Field {
        let slopes = guide.heights_m.steepness().blurred(2.0).map(|rise_m| rise_m / guide.canvas.step_m);
        Field::from_fn(guide.canvas.size, |x, y| {
            let kept = lerp(TOP_RELIEF, 1.0, smoothstep(SIDE_SLOPES[0], SIDE_SLOPES[1], slopes[(x, y)]));
            let (cut_m, top_m) =
                (self.uncut_m[(x, y)] + change_m[(x, y)], guide.heights_m[(x, y)] + kept * change_m[(x, y)]);
            lerp(cut_m, cut_m.min(top_m), self.shares[(x, y)].clamp(0.0, 1.0))
        })
    }
}

/// Weathers the beds of any tableland into benches and cliffs. Higher ground stays higher, so water runs where it did.
/// A cliff is a cell or two wide, which the network would round off.
pub(super) fn bench(guide: &Guide, heights_m: &mut Field) {
    /// The thickness of the beds varies by this share of a turn, once in this many beds.
    const UNEVENNESS: [f32; 2] = [0.7, 2.44];
    let (Canvas { relief_m, sea_level_m, size, .. }, [swing, beds]) = (guide.canvas, UNEVENNESS);
    let (shares, per_m) = (guide.countries.field(|country| country.tableland), TAU / (BED * relief_m));
    if shares.range().1 > 0.0 {
        heights_m.update(&shares.resampled(size), |height_m, share| {
            let even = per_m * (height_m - sea_level_m - TOP * relief_m);
            let (phase, rate) =
                (even + swing * (even / beds).sin(), 1.0 + swing / beds * (even / beds).cos());
            let above_sea = smoothstep(0.0, BED * relief_m, height_m - sea_level_m);
            height_m - above_sea * share.clamp(0.0, 1.0) * BENCHING * phase.sin() / (per_m * rate)
        });
    }
}
