//! How well the land drains. Water has cut a way out of nearly every real hollow, but not out of noise.

use super::{MeasuredGround, log_ratio};
use crate::{Field, Grid};

pub(super) const MEASURES: usize = 7;
/// A hollow counts from this depth, in units of the detail on whole slopes. A survey's noise is shallower.
const LEAST_DEPTH: f32 = 1.0;

pub(super) struct Hollows {
    /// The land that rain would flood.
    pub(super) flooded: Grid<bool>,
    /// The share of the land that is flooded.
    pub(super) share: f32,
    /// The logarithm of how much less water the land holds than it would upside down.
    pub(super) carving: f32,
    pub(super) measures: [f32; MEASURES],
}

impl Hollows {
    pub(super) fn of(surface: &MeasuredGround) -> Self {
        let unit = surface.strength(&surface.bands[2]).max(f32::MIN_POSITIVE);
        let depths = surface.heights.pond_depths(Some(&surface.sea));
        let flooded = depths.zip(&surface.land, |depth, land| land * depth > LEAST_DEPTH * unit);
        let [half, quarter] = [1, 2].map(|halvings| {
            let size = surface.heights.size().map(|samples| samples.div_ceil(1 << halvings));
            let (heights, land) = (surface.blurs[halvings - 1].resampled(size), surface.land.resampled(size));
            let sea = surface.sea.map(f32::from).resampled(size).map(|share| share > 0.5);
            let mean = |field: Field| (&field * &land).mean().max(0.0) / land.mean().max(f32::MIN_POSITIVE);
            let [upright, inverted] =
                [1.0, -1.0].map(|up| heights.map(|height| up * height).pond_depths(Some(&sea)));
            let [wet, inverted_wet] =
                [&upright, &inverted].map(|depths| mean(depths.map(|depth| f32::from(depth > 0.0))));
            let (held, inverted_held) = (mean(upright) / unit, mean(inverted) / unit);
            [
                log_ratio(inverted_held + 0.01, held + 0.01),
                log_ratio(inverted_wet + 0.01, wet + 0.01),
                (held + 0.01).ln(),
                wet.sqrt(),
            ]
        });
        let share = surface.mean(&flooded.map(f32::from));
        let measures = [half[1], half[2], half[3], quarter[0], quarter[1], quarter[2], quarter[3]];
        Self { flooded, share, carving: half[0], measures }
    }
}
