//! Cutting rivers into ground of any size. A sample's height depends only on the lines near it.

use glam::Vec4;

use super::River;
use super::meander::bend;
use super::watershed::BANKS_M;
use crate::{Footprint, Grid, Patch, lerp, smoothstep};

/// The least half-width of a bed, and the least width of a bank.
const BED_CELLS: f32 = 0.55;
const BANK_CELLS: f32 = 1.2;
/// A bank's width for each metre of its height.
const BANK_RUN: f32 = 2.2;
/// A bank strays in and out by about this share of the river's width, over this many widths.
const RAGGEDNESS: f32 = 0.14;
const RAGGED_WIDTHS: f32 = 4.0;
/// Beyond a bank the ground may rise and fall at these slopes, and ever more steeply until it is free, this far on.
pub(super) const WALL_SLOPE: f32 = 0.45;
const LEVEE_SLOPE: f32 = 0.04;
pub(super) const FREE_CELLS: f32 = 3.5;
/// No bank or gully reaches further than this from a river's edge.
const REACH_CELLS: f32 = 8.0;

impl River {
    /// Whether it may have any effect on `footprint`.
    pub(super) fn nears(&self, footprint: &Footprint) -> bool {
        let reach_m = self.mouth().width_m + BANK_RUN * BANKS_M[1] + REACH_CELLS * footprint.cell_m();
        footprint.nears(self.bounds_m(), reach_m)
    }
}

/// What a slope is multiplied by, a `share` of the way to where the ground is free. It grows without bound,
/// so that nothing shows where a river's reach ends.
pub(super) fn freedom(share: f32) -> f32 {
    (1.0 - share).max(1e-6).recip()
}

/// The water near a sample.
#[derive(Clone, Copy)]
struct Nearby {
    /// The weighted sums of the heights of its bed and its brink, its width, and 1. Following the nearest
    /// point alone would jump inside every bend, and leave benches there.
    sums: Vec4,
    /// To the middle of the river whose edge is nearest, less its half-width.
    from_edge_m: f32,
}

/// Shapes the beds and banks of `rivers` on `ground`. Ground that is a valley already
/// stays as it is, and so does the sea.
pub fn carve(rivers: &[River], ground: &mut Patch, sea_level_m: f32) {
    let Patch { footprint, heights_m } = ground;
    let (cell_m, free_m) = (footprint.cell_m(), FREE_CELLS * footprint.cell_m());
    let bank_m = |height_m: f32| (BANK_RUN * height_m).max(BANK_CELLS * cell_m);
    let mut nearby = Grid::filled(heights_m.size(), Nearby { sums: Vec4::ZERO, from_edge_m: f32::MAX });
    for River { stations, .. } in rivers.iter().filter(|river| river.nears(footprint)) {
        for ends @ &[from, to] in stations.array_windows() {
            let (line_m, levels_m) = (ends.map(|end| end.position_m), ends.map(|end| end.bed_m(cell_m)));
            let half_m = (0.5 * to.width_m).max(BED_CELLS * cell_m);
            let reach_m =
                half_m + 2.0 * RAGGEDNESS * to.width_m + bank_m(from.brink_m - from.level_m) + 1.2 * free_m;
            for (at, way_m, along) in footprint.samples_near(line_m, reach_m) {
                let (distance_m, nearby) = (way_m.length(), &mut nearby[at]);
                // From the sample's own height, which keeps the sums exact on a high map.
                let over_m =
                    |[from_m, to_m]: [f32; 2]| lerp(from_m - heights_m[at], to_m - heights_m[at], along);
                let weight = ((reach_m - distance_m) / (distance_m + 0.3 * half_m)).powi(4);
                nearby.sums +=
                    weight * Vec4::new(over_m(levels_m), over_m([from.brink_m, to.brink_m]), to.width_m, 1.0);
                nearby.from_edge_m = nearby.from_edge_m.min(distance_m - half_m);
            }
        }
    }
    for (cell, &Nearby { sums, from_edge_m }) in nearby.cells().iter().enumerate() {
        let height_m = heights_m[cell];
        if sums.w > 0.0 && height_m > sea_level_m {
            let [bed_m, brink_m, width_m, _] = (sums / sums.w).to_array();
            let position_m = footprint.position_m((cell % footprint.size[0], cell / footprint.size[0]));
            let from_edge_m = from_edge_m + RAGGEDNESS * width_m * bend(position_m, RAGGED_WIDTHS * width_m);
            let bank_m = bank_m(brink_m - bed_m);
            let wanted_m = height_m + lerp(bed_m, brink_m, smoothstep(0.0, bank_m, from_edge_m));
            let [rise_m, fall_m] = [from_edge_m - 0.3 * bank_m, from_edge_m - bank_m]
                .map(|beyond_m| beyond_m.max(0.0) * freedom(beyond_m / free_m));
            heights_m[cell] =
                heights_m[cell].min(wanted_m + WALL_SLOPE * rise_m).max(wanted_m - LEVEE_SLOPE * fall_m);
        }
    }
}
