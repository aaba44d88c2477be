//! Terra's erosion filter, and a blur made of it.

use super::longer_side_cells;
use crate::{Field, lerp};

/// Filters are measured in this share of the longer side, so that they act alike at every size.
pub(super) const UNITS_PER_MAP: f32 = 256.0;
const SMOOTHING_PASSES: usize = 3;

/// Sweeps east, west, south and north, blending each sample with the one before, so that a step
/// trails off over `reach_cells`.
pub(super) fn erode(heights: &mut Field, reach_cells: f32) {
    if reach_cells == 0.0 {
        return;
    }
    let carry = reach_cells / (1.0 + reach_cells);
    let [columns, rows] = heights.size();
    // Each sample waits for the one before, so several rows go at once.
    for band in heights.cells_mut().chunks_mut(8 * columns) {
        for (before, x) in there_and_back(columns) {
            for row in band.chunks_exact_mut(columns) {
                row[x] = lerp(row[x], row[before], carry);
            }
        }
    }
    for (before, y) in there_and_back(rows) {
        for x in 0..columns {
            heights[(x, y)] = lerp(heights[(x, y)], heights[(x, before)], carry);
        }
    }
}

/// Each index with the one visited before it, up `0..count` and down again.
fn there_and_back(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..count).map(|at| (at - 1, at)).chain((1..count).rev().map(|at| (at, at - 1)))
}

/// A nearly Gaussian blur. [`Field::blurred`] needs `exp`, whose last bit differs between platforms.
pub(super) fn smooth(heights: &mut Field, sigma_units: f32) {
    let sigma_cells = sigma_units * longer_side_cells(heights.size()) / UNITS_PER_MAP;
    // One erosion has a variance of 2 × reach × (1 + reach).
    let reach_cells = (0.25 + sigma_cells * sigma_cells / (2 * SMOOTHING_PASSES) as f32).sqrt() - 0.5;
    for _ in 0..SMOOTHING_PASSES {
        erode(heights, reach_cells);
    }
}
