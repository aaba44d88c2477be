//! Giving crests and valley bottoms back the edges that enlarging rounds off.

use super::slopes::falls;
use crate::Field;

/// The blur that reaches from an edge to the slopes beside it.
const REACH_CELLS: f32 = 1.5;
/// Heights against the shortfall. Valleys get less, since water is about to cut them too.
const CREST_GAIN: f32 = 2.1;
const VALLEY_GAIN: f32 = 1.25;
/// A place is half an edge when this share of the slopes around it face each other.
const LEAST_FACING: f32 = 0.15;

/// How far each sample must move for the slopes on both sides of a crest or a valley to run on and meet.
///
/// Rounded ground is less steep than the slopes beside it, and least along the very line. That shortfall
/// has the shape of the missing edge.
pub(crate) fn creases(heights_m: &Field) -> Field {
    let mut change_m = falls(heights_m);
    let (around_m, smooth_m) = (change_m.blurred(REACH_CELLS), heights_m.blurred(REACH_CELLS));
    let through_m = falls(&smooth_m);
    for (cell, change_m) in change_m.cells_mut().iter_mut().enumerate() {
        let shortfall_m = (around_m[cell] - *change_m).max(0.0);
        // Facing slopes cancel in the smooth ground. At the foot of a wall they do not, and nothing is missing.
        let facing_m = (around_m[cell] - through_m[cell]).max(0.0);
        let is_edge = facing_m / (facing_m + LEAST_FACING * around_m[cell] + f32::MIN_POSITIVE);
        let bulge_m = heights_m[cell] - smooth_m[cell];
        let side = bulge_m / (bulge_m.abs() + shortfall_m + f32::MIN_POSITIVE);
        *change_m = shortfall_m * is_edge * side * if side > 0.0 { CREST_GAIN } else { VALLEY_GAIN };
    }
    change_m
}
