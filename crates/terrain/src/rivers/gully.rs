//! Keeping dry valleys open, so that new detail leaves few hollows.

use super::River;
use super::bed::{FREE_CELLS, WALL_SLOPE, freedom};
use crate::{Grid, Patch, lerp};

/// Beside a gully the ground may fall at this slope, so that silt fills its hollows.
const SILT_SLOPE: f32 = 0.1;
/// A gully may stray from its line by its fall over this distance. The steeper it is, the more bumps it can
/// have without holding water.
const SLACK_CELLS: f32 = 1.5;
const EASING_CELLS: f32 = 0.06;

/// Cuts the dams along `gullies` and fills their hollows. The sea is left as it is.
pub(crate) fn open(gullies: &[River], Patch { footprint, heights_m }: &mut Patch, sea_level_m: f32) {
    let (cell_m, free_m) = (footprint.cell_m(), FREE_CELLS * footprint.cell_m());
    let mut allowed_m = Grid::filled(heights_m.size(), [f32::MIN, f32::MAX]);
    let near = gullies.iter().filter(|gully| gully.nears(footprint));
    for &[from, to] in near.flat_map(|gully| gully.stations.array_windows()) {
        let slope = (from.level_m - to.level_m) / from.position_m.distance(to.position_m).max(1e-3);
        for (at, way_m, along) in footprint.samples_near([from.position_m, to.position_m], free_m) {
            let (distance_m, level_m) = (way_m.length(), lerp(from.level_m, to.level_m, along));
            // Rounded at the bottom, since a crease along a line of samples would show their steps.
            let aside_m = (distance_m * distance_m + cell_m * cell_m).sqrt() - cell_m;
            let [fall_m, rise_m] = [SILT_SLOPE * distance_m, WALL_SLOPE * aside_m].map(|leeway_m| {
                leeway_m * freedom(distance_m / free_m) + slope * (distance_m + SLACK_CELLS * cell_m)
            });
            let [least_m, most_m] = allowed_m[at];
            allowed_m[at] = [least_m.max(level_m - fall_m), most_m.min(level_m + rise_m)];
        }
    }
    heights_m.update(&allowed_m, |height_m, [least_m, most_m]| {
        let [fill_m, cut_m] = [least_m.min(most_m) - height_m, height_m - most_m]
            .map(|excess_m| eased(excess_m, EASING_CELLS * cell_m));
        if height_m > sea_level_m { height_m + fill_m - cut_m } else { height_m }
    });
}

/// `excess_m` where that is positive, but growing gently over the first `easing_m`, which leaves no crease.
fn eased(excess_m: f32, easing_m: f32) -> f32 {
    let excess_m = excess_m.max(0.0);
    excess_m * (excess_m / (excess_m + easing_m))
}
