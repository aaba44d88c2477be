//! The first octave of generated ground. A local network makes surfaces, and could not join valleys up as
//! running water does.

use glam::Vec2;

use super::Geology;
use crate::erosion::{creases, gullies};
use crate::grid::rows::fill_rows;
use crate::{Cancelled, Field, Patch, Progress, Seed, lerp};

/// The depth of the valleys in fully gullied country, against the fall across a cell, and the share of that
/// which any other has.
const DEPTH: f32 = 0.5;
const LEAST_SHARE: f32 = 0.2;
/// They are no deeper on a wall than on this slope (58°).
const STEEPEST_SLOPE: f32 = 1.6;
/// Level ground is pushed aside by about the first of these, in directions that change over the second.
const WARP_CELLS: f32 = 1.3;
const WARP_GRAIN_CELLS: f64 = 5.0;
/// Ground of this slope moves half as far, so that no height changes much.
const WARP_SLOPE: f32 = 0.25;

/// How far freshly doubled `ground` moves to have sharp crests again, and valleys between them.
pub(super) fn valleys(
    ground: &Patch,
    geology: Geology,
    hardness: &Field,
    roughness: f32,
    progress: &Progress,
) -> Result<Field, Cancelled> {
    let cell_m = ground.footprint.cell_m();
    let slopes = ground.heights_m.steepness().blurred(1.6).map(|fall_m| fall_m / cell_m);
    let mut heights_m = warped(ground, &slopes);
    heights_m = &heights_m + &creases(&heights_m);
    let depth_m = slopes.zip(hardness, |slope, hardness| {
        DEPTH
            * roughness.sqrt()
            * lerp(LEAST_SHARE, 1.0, geology.gullied(slope, hardness))
            * slope.min(STEEPEST_SLOPE)
            * cell_m
    });
    Ok(&(&heights_m + &gullies(&heights_m, &depth_m, &ground.footprint, progress)?) - &ground.heights_m)
}

/// `heights_m` pushed a little aside, which bends the lines that the generator leaves along its grid.
fn warped(Patch { footprint, heights_m }: &Patch, slopes: &Field) -> Field {
    let [east, south] = [0, 1].map(|axis| Seed::new(axis).named("warp").grains(footprint, WARP_GRAIN_CELLS));
    fill_rows(footprint.size, |y, row| {
        for (x, height_m) in row.iter_mut().enumerate() {
            let aside =
                Vec2::new(east[(x, y)], south[(x, y)]) * WARP_CELLS / (1.0 + slopes[(x, y)] / WARP_SLOPE);
            // Rounded so that the sum is exact, wherever the map begins.
            *height_m =
                heights_m.sample_cubic(Vec2::new(x as f32, y as f32) + (1024.0 * aside).round() / 1024.0);
        }
    })
}
