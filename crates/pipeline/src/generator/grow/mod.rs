//! Growing valleys on the guide, from the trunks to the twigs.
//!
//! Water is routed over the ground, and the ground is then built again up each stream from its mouth. So every valley
//! drains, and crests are where the sides of two valleys meet. Valleys that grew at one size gather the water at the
//! next, which gives the branching of real drainage.
//!
//! The numbers were fitted so that finished ground has the octaves, the landforms and the valley profiles of surveys.
//! Those that a fit would push until the land looked wrong were set by eye.

mod erodibility;
mod tier;
mod upland;

use glam::Vec2;
use ridgeline_terrain::{Field, Grid};

pub(crate) use self::erodibility::CANYON_CELLS;
use self::erodibility::Erodibility;
use self::tier::{Pass, Tier};
use self::upland::Bounds;
use super::canvas::smooth_noise;
use super::{Bedrock, Guide, weathering};

/// Valleys are pushed aside by about this many samples, in bends about this long, or they would follow the grid.
const BEND_SAMPLES: f32 = 1.15;
const BEND_LENGTH_SAMPLES: usize = 4;
/// What the trunks take from the guide is given back over this width, so that a range keeps its bulk.
const REBOUND_SAMPLES: f32 = 3.0;

const TRUNKS: Pass =
    Pass { cells_per_sample: 4, rounds: 3, bumps: 0.3, ribs: 0.24, creep: 0.31, silts: false };
const TWIGS: Pass = Pass { cells_per_sample: 2, rounds: 1, bumps: 0.42, ribs: 0.0, creep: 0.29, silts: true };

/// The guide with valleys cut into it, and the bedrock that they were cut into.
pub(super) fn grow(guide: &Guide) -> (Field, Bedrock) {
    let (bedrock, bounds) = rayon::join(|| Bedrock::of(guide), || Bounds::of(guide));
    let erodibility = Erodibility::of(guide, &bedrock, &bounds);
    let tier = |pass| Tier::new(guide, &bedrock, &erodibility, pass);
    let (change_m, (mut twigs, bends)) = rayon::join(
        || {
            let trunks = tier(TRUNKS);
            &trunks.grown(trunks.lifted_m()) - &trunks.guide_m
        },
        || {
            let twigs = tier(TWIGS);
            let bends = bends(guide, twigs.guide_m.size());
            (twigs, bends)
        },
    );
    let size = twigs.guide_m.size();
    let taken_m = change_m.blurred(REBOUND_SAMPLES).map(|change_m| (-change_m).max(0.0));
    twigs.lift(&(&taken_m * &TRUNKS.padded(&erodibility.freedom)).resampled(size));
    let change_m = change_m.resampled(size);
    let heights_m = twigs.grown(twigs.guide_m.zip(&bends, |guide_m, from| guide_m + change_m.sample(from)));
    let weathered_m = weathering::mantled(guide, weathering::glaciated(guide, TWIGS.trimmed(&heights_m)));
    (weathering::benched(guide, weathered_m.resampled(guide.canvas.size)), bedrock)
}

/// Where each of `size` samples takes its trunks from.
fn bends(guide: &Guide, size: [usize; 2]) -> Grid<Vec2> {
    let [east, south] = ["bends east", "bends south"]
        .map(|name| smooth_noise(guide.canvas.seed.named(name), size, BEND_LENGTH_SAMPLES));
    Grid::from_fn(size, |x, y| {
        Vec2::new(x as f32, y as f32) + BEND_SAMPLES * Vec2::new(east[(x, y)], south[(x, y)])
    })
}
