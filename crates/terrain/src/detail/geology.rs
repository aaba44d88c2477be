//! What generated ground is made of from place to place, and the shapes that this gives it.

use super::Kinds;
use crate::{Field, Grid, Patch, Seed, Zone, lerp, smoothstep};

/// The height of the bumps that each level gives rock and soil on a slope of 1, in its cells, and the slope
/// that level ground counts as.
const CRAG_CELLS: f32 = 0.46;
const HUMMOCK_CELLS: f32 = 0.045;
const LEVEL_SLOPE: f32 = 0.07;
/// The ledges that fully bedded rock gets at each level: how thick they are and how far they stand out, in its cells.
const BED_CELLS: f32 = 3.0;
const LEDGE_CELLS: f32 = 1.0;
/// The blurs of the two noises that they are made of.
const GRAINS_CELLS: [f32; 2] = [1.3, 2.3];
/// The first level has to bring the ground up to its roughness. Later ones add this share, to keep it there.
const UPKEEP: f32 = 0.55;
/// Soil gives way to rock over this range of slopes, and hard beds and crests shift that by about this much.
const OUTCROP_SLOPES: f32 = 0.2;
const HARDNESS_SLOPE: f32 = 0.16;
/// Water cuts no gullies below the first slope, and all that it can above the second.
const GULLY_SLOPES: [f32; 2] = [0.08, 0.35];

/// What a kind of country is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Geology {
    /// Ground of this slope is half bare rock.
    pub cliff_slope: f32,
    /// How much of the sloping ground is gullied, from 0 to 1.
    pub gullying: f32,
    /// How much its rock lies in ledges, and not in crags, from 0 to 1.
    pub bedding: f32,
}

/// A part of a map with ground of its own.
pub struct Province {
    /// Where it lies.
    pub zone: Zone,
    /// What it is made of.
    pub geology: Geology,
    /// How much rougher than real ground it is.
    pub roughness: f32,
}

impl Geology {
    /// Where the beds of all of a map's `ground` are hard: about −1 to 1, and higher on crests.
    pub(super) fn hardness(ground: &Patch) -> Field {
        let beds =
            |cells: u8| Seed::new(cells.into()).named("hardness").grains(&ground.footprint, cells.into());
        let mut hardness = beds(7).zip(&beds(23), |fine, broad| 0.55 * fine + 0.6 * broad);
        let cell_m = ground.footprint.cell_m();
        hardness.update(&ground.heights_m.detail(3.0), |hardness, bulge_m| {
            hardness + (3.0 * bulge_m / cell_m).clamp(-1.0, 1.0)
        });
        hardness
    }

    /// The kinds of ground on these `slopes`, in beds of this `hardness`.
    pub(super) fn kinds(self, slopes: &Field, hardness: &Field) -> Grid<Kinds> {
        slopes.zip(hardness, |slope, hardness| {
            let bare = smoothstep(
                -OUTCROP_SLOPES,
                OUTCROP_SLOPES,
                slope + HARDNESS_SLOPE * hardness - self.cliff_slope,
            );
            let gullied = self.gullied(slope, hardness) * (1.0 - 0.6 * bare);
            Kinds { rock: (1.0 - gullied) * bare, gullied, soil: (1.0 - gullied) * (1.0 - bare) }
        })
    }

    pub(super) fn gullied(self, slope: f32, hardness: f32) -> f32 {
        let softness = (self.gullying * (1.0 - 0.6 * hardness)).clamp(0.0, 1.0);
        softness * smoothstep(GULLY_SLOPES[0], GULLY_SLOPES[1], slope)
    }

    /// The crags, ledges and hummocks to add to a `tile` of `level` before it is doubled. The network carries
    /// on what it finds, so generated ground would otherwise stay as smooth as it starts.
    pub(super) fn outcrops(
        self,
        tile: &Patch,
        slopes: &Field,
        kinds: &Grid<Kinds>,
        level: u32,
        noise: &Grid<[f32; 4]>,
    ) -> Field {
        let (cell_m, beds) = (tile.footprint.cell_m(), Seed::new(level.into()).named("beds"));
        let [bumps, folds] =
            [0, 1].map(|channel| noise.map(|noise| noise[channel]).smoothed_noise(GRAINS_CELLS[channel]));
        let strength = cell_m * if level == 0 { 1.0 } else { UPKEEP };
        Field::from_fn(slopes.size(), |x, y| {
            let (at, Kinds { rock, soil, gullied }) = ((x, y), kinds[(x, y)]);
            // Clipping gives blocks with edges, where plain noise would give dunes.
            let crag = CRAG_CELLS
                * (1.0 - 0.6 * self.bedding)
                * (1.5 * bumps[at] + 0.7 * folds[at]).clamp(-1.3, 1.3);
            let bed = tile.heights_m[at] / (BED_CELLS * cell_m) + 0.12 * bumps[at] + 0.2 * folds[at];
            let ledge =
                if rock > 0.0 { LEDGE_CELLS * self.bedding * hardness_of_bed(beds, bed) } else { 0.0 };
            let bumps = rock * crag + (soil + gullied) * HUMMOCK_CELLS * (bumps[at] + folds[at]);
            strength * (bumps * (slopes[at].min(1.0) + LEVEL_SLOPE) + rock * ledge)
        })
    }
}

/// From −1 to 1, and changing quickly from one whole `bed` to the next.
fn hardness_of_bed(seed: Seed, bed: f32) -> f32 {
    let [below, above] =
        [0, 1].map(|step| 2.0 * seed.nth((bed.floor() as i64 + step) as u64).uniform() - 1.0);
    lerp(below, above, smoothstep(0.1, 0.9, bed - bed.floor()))
}
