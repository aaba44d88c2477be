//! The levels that a road can be held to, and what it pays to cross water.

use std::ops::{Add, Mul};

/// The cost of a metre in or beside water.
pub(super) const WET_COST: f32 = 14.0;
/// A road with a grade of its own may be cut or banked by this many of its widths to keep it, and by at least the next.
const EARTHWORKS_WIDTHS: f32 = 1.2;
const LEAST_EARTHWORKS_M: f32 = 4.0;

/// How deep the cuttings of a road with a grade of its own may be, and how high its banks.
pub(super) fn earthworks_m(width_m: f32) -> f32 {
    (EARTHWORKS_WIDTHS * width_m).max(LEAST_EARTHWORKS_M)
}

/// The levels nearest to `land_m` that rise by at most `rise_m` from one to the next, as far as `earthworks_m`
/// allows. Both ends stay on the land.
pub(super) fn held_m(land_m: &[f32], rise_m: f32, earthworks_m: f32) -> Vec<f32> {
    let (land_m, last) = (smoothed(land_m.to_vec(), 2.0), land_m.len() - 1);
    let cut_m = spread(land_m.clone(), |here_m, beside_m| here_m.min(beside_m + rise_m));
    let filled_m = spread(land_m.clone(), |here_m, beside_m| here_m.max(beside_m - rise_m));
    let near = |level_m: f32, height_m: f32, gap_m: f32| level_m.clamp(height_m - gap_m, height_m + gap_m);
    let level_m = |index: usize| {
        let level_m = near(cut_m[index].midpoint(filled_m[index]), land_m[0], rise_m * index as f32);
        near(near(level_m, land_m[last], rise_m * (last - index) as f32), land_m[index], earthworks_m)
    };
    let mut levels_m: Vec<_> = (0..=last).map(level_m).collect();
    levels_m[0] = land_m[0];
    levels_m
}

/// Carries a bound from each value to its neighbours, in both directions.
pub(super) fn spread(mut values: Vec<f32>, bounded: impl Fn(f32, f32) -> f32) -> Vec<f32> {
    let forward = (1..values.len()).map(|index| (index, index - 1));
    for (here, beside) in forward.clone().chain(forward.rev().map(|(after, before)| (before, after))) {
        values[here] = bounded(values[here], values[beside]);
    }
    values
}

/// Blurred over about `sigma` neighbours. The ends stay put.
pub(super) fn smoothed<T: Copy + Add<Output = T> + Mul<f32, Output = T>>(
    mut values: Vec<T>,
    sigma: f32,
) -> Vec<T> {
    for _ in 0..(2.0 * sigma * sigma) as usize {
        let Some(mut before) = values.first().copied() else { break };
        for index in 1..values.len() - 1 {
            let eased = (before + values[index + 1]) * 0.25 + values[index] * 0.5;
            before = std::mem::replace(&mut values[index], eased);
        }
    }
    values
}
