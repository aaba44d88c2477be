//! The parts of a terrain, each measured alone, so that one made shape is not lost in a whole map.

use rayon::prelude::*;

use super::{Measures, Shape};
use crate::{Field, Grid};

/// The side of a window, and the most that one lies from the next.
pub const WINDOW_SAMPLES: usize = 64;
const STRIDE_SAMPLES: usize = 40;
/// The blur that keeps the corners of windows from showing in a place.
const ROUNDING_SAMPLES: f32 = 12.0;
/// A window with less land than this has too little to measure.
const LEAST_LAND_SHARE: f32 = 0.35;

/// A square of a [`Shape`].
pub struct Window {
    corner: [usize; 2],
    /// What was measured in it.
    pub measures: Measures,
}

impl Shape {
    /// Overlapping squares that cover its land. It has none unless there is room for four.
    pub fn windows(&self) -> Vec<Window> {
        let (surface, side) = (&self.surface, [WINDOW_SAMPLES; 2]);
        let [Some(spare_x), Some(spare_y)] =
            surface.heights.size().map(|samples| samples.checked_sub(WINDOW_SAMPLES))
        else {
            return Vec::new();
        };
        let starts = |spare: usize| {
            let steps = spare.div_ceil(STRIDE_SAMPLES);
            (0..=steps).map(move |step| step * spare / steps.max(1))
        };
        let corners: Vec<_> =
            starts(spare_y).flat_map(|north| starts(spare_x).map(move |west| [west, north])).collect();
        let heights =
            surface.heights.zip(&surface.sea, |height, is_sea| if is_sea { 0.0 } else { height + 1e-3 });
        let window = |corner: [usize; 2]| {
            let is_land = surface.land.cropped(corner, side).mean() >= LEAST_LAND_SHARE;
            let shape = is_land.then(|| Self::of(&heights.cropped(corner, side), 0.0))?.ok()?;
            Some(Window { corner, measures: shape.measures })
        };
        if corners.len() < 4 { Vec::new() } else { corners.into_par_iter().filter_map(window).collect() }
    }

    /// The land where the `values` of the `windows` over it are under `least`, those that centre on it counting most.
    pub fn places_under(&self, windows: &[Window], values: &[f32], least: f32) -> Grid<bool> {
        let taper = |at: usize| (at as f32 + 0.5).min(WINDOW_SAMPLES as f32 - at as f32 - 0.5).powi(2);
        let weights = Field::from_fn([WINDOW_SAMPLES; 2], |x, y| taper(x) * taper(y));
        let mut excess = Field::filled(self.surface.heights.size(), 0.0);
        let mut total = excess.clone();
        for (window, value) in windows.iter().zip(values) {
            excess.update_part(window.corner, &weights, |excess, weight| excess + weight * (value - least));
            total.update_part(window.corner, &weights, |total, weight| total + weight);
        }
        let mean = excess.zip(&total, |excess, total| excess / total.max(f32::MIN_POSITIVE));
        let is_under =
            mean.blurred(ROUNDING_SAMPLES).zip(&total, |excess, total| excess < 0.0 && total > 0.0);
        is_under.zip(&self.surface.sea, |is_under, is_sea| is_under && !is_sea)
    }
}
