//! The spurs and valleys that the cells of a wide map are too large to hold.
//!
//! A range on a continent's coarse ground is a gentle swell, because each cell averages whole mountains. So
//! each level down to the size of real valleys is ribbed along its slopes. The ribs of one level are the
//! slopes of the next, which makes them branch.

use std::f32::consts::{PI, TAU};

use glam::Vec2;

use crate::rows::fill_rows;
use crate::{Field, Patch, Seed, smoothstep};

/// Cells up to this wide show slopes as they are. On wider ones, real slopes are steeper by this power of the ratio.
const TRUE_CELL_M: f32 = 48.0;
const STEEPENING: f32 = 0.7;
/// What those level off at, as in the highest ranges.
const MOUNTAIN_SLOPE: f32 = 0.7;
/// From one spur to the next, and how far each keeps its course.
const WAVELENGTH_CELLS: f32 = 10.0;
const KERNEL_CELLS: isize = 9;
/// Each level's ribs are this much gentler than the last's, since the network roughens those too.
const LEVEL_FADE: f32 = 0.78;
/// A spur leaves the fall line by up to about this angle, in radians.
const SKEW: f32 = 0.4;
/// Below the first of these real slopes land is a plain, and has few.
const PLAIN_SLOPES: [f32; 2] = [0.0, 0.3];

/// The slope that the ribs of each wide level must have at each sample of `source`, unless it has no such levels.
pub(super) fn missing_slopes(Patch { footprint, heights_m }: &Patch) -> Option<Field> {
    let (cell_m, levels) = (footprint.cell_m(), (footprint.cell_m() / TRUE_CELL_M).log2().ceil());
    let gain = (cell_m / TRUE_CELL_M).powf(STEEPENING);
    let missing = |fall_m: f32| {
        let slope = fall_m / cell_m;
        let real = gain * slope * MOUNTAIN_SLOPE / (gain * slope).hypot(MOUNTAIN_SLOPE);
        ((real * real - slope * slope).max(0.0) / levels).sqrt()
            * smoothstep(PLAIN_SLOPES[0], PLAIN_SLOPES[1], real).sqrt()
    };
    (levels > 0.0).then(|| heights_m.steepness().blurred(3.0).map(missing))
}

/// Whether cells of `cell_m` are wide enough to lack any.
pub(super) fn are_missing(cell_m: f32) -> bool {
    cell_m > TRUE_CELL_M
}

/// Ribs with sides of these `slopes`, which run down `smooth`, a blurred tile of `level`.
pub(super) fn spurs(smooth: &Patch, slopes: &Field, level: u32) -> Field {
    let (cell_m, corner, seed) =
        (smooth.footprint.cell_m(), smooth.footprint.corner(), Seed::new(level.into()).named("spurs"));
    let steepness = LEVEL_FADE.powi(level as i32);
    fill_rows(slopes.size(), |y, row| {
        for (x, rise_m) in row.iter_mut().enumerate().filter(|(x, _)| slopes[(*x, y)] > 0.0) {
            let fall = smooth.heights_m.gradient(x, y) / cell_m;
            let across = fall.normalize_or_zero().perp() * TAU / WAVELENGTH_CELLS;
            let at = [corner[0] + x as isize, corner[1] + y as isize];
            // Waves across the slope from nearby random points, summed as phasors so that their phases blend.
            let wave = |near: isize| {
                let square = [near % 3 - 1, near / 3 - 1].map(|step| step * KERNEL_CELLS);
                let square = [0, 1].map(|axis| at[axis] - at[axis].rem_euclid(KERNEL_CELLS) + square[axis]);
                let [east, south, skew, stretch] = seed.noise_at(square);
                let way = Vec2::from([0, 1].map(|axis| (at[axis] - square[axis]) as f32))
                    / KERNEL_CELLS as f32
                    - 0.4
                    - 0.2 * Vec2::new(east, south);
                let across = across * (1.0 + 0.15 * stretch) + SKEW * skew * across.perp();
                (1.0 - way.length_squared() / 1.15).max(0.0).powi(2)
                    * Vec2::from_angle(across.dot(way) * KERNEL_CELLS as f32)
            };
            let sum: Vec2 = (0..9).map(wave).sum();
            let rib = (1.0 - 2.0 * sum.to_angle().abs() / PI) * smoothstep(0.0, 0.35, sum.length());
            // On a crest or a valley's floor, the slope has no direction.
            let sureness = smoothstep(0.0, 0.2 * slopes[(x, y)], fall.length());
            *rise_m = steepness * slopes[(x, y)] * 0.25 * WAVELENGTH_CELLS * cell_m * rib * sureness;
        }
    })
}
