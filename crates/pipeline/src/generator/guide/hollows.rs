//! Giving every hollow a valley to drain by, so that no trench has to be dug for it later.

use ridgeline_terrain::{Drainage, Field, Grid};

use crate::generator::canvas::Canvas;

/// The width of an outlet's valley, as a blur in samples of a quarter of the canvas's size.
const VALLEY_BLUR: f32 = 1.8;
/// The least fall of the land, as a share of the relief for each of those samples.
const LEAST_FALL: f32 = 0.0002;

/// Cuts most of the way through each dam in `heights_m`, and silts up the rest. `water_m` drains already.
pub(super) fn drain(heights_m: &mut Field, water_m: &Grid<Option<f32>>, canvas: &Canvas) {
    let before_m = heights_m.resampled(canvas.quarter_size());
    let sinks = water_m
        .map(|water_m| f32::from(water_m.is_some()))
        .resampled(before_m.size())
        .map(|share| share > 0.1);
    let drainage = Drainage::of(&before_m, Some(&sinks));
    let cut_m = &before_m - &drainage.breached(before_m.clone());
    // Blurring a line thins it by this factor.
    let thinning = VALLEY_BLUR * std::f32::consts::TAU.sqrt();
    let mut opened_m = before_m.clone();
    canvas.shift(&mut opened_m, &cut_m.blurred(VALLEY_BLUR).map(|cut_m| -0.8 * thinning * cut_m));
    let after_m = drainage.filled(opened_m, LEAST_FALL * canvas.relief_m);
    let change_m = &after_m - &before_m;
    canvas.shift(heights_m, &change_m.blurred(1.0).resampled(canvas.size));
}
