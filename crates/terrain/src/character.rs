//! How rough a piece of ground is, and how it is shaped whatever its roughness.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::{Field, Grid, Heightfield, quantile};

/// Relief is what a blur of this width takes from the ground.
pub const RELIEF_BLUR_CELLS: f32 = 4.0;
/// The fine part of the relief is what this takes.
const FINE_BLUR_CELLS: f32 = 1.5;
/// Whole valleys lie between the relief's blur and this.
const VALLEY_BLUR_CELLS: f32 = 10.0;
/// Added to the roughness, in cells, since much is divided by it.
pub const LEAST_ROUGHNESS: f32 = 0.012;
/// A place is measured on cells of this size, as far as that leaves it between these many samples across.
const PLACE_CELL_M: f32 = 90.0;
const PLACE_SAMPLES: [usize; 2] = [256, 1024];
const FEWEST_SAMPLES: usize = 32;
/// The shares of a place that are smoother than its gentle ground, and than its steep ground.
const GENTLE_AND_STEEP: [f32; 2] = [0.15, 0.88];
/// The widths, in samples of a quarter of the size, over which roughness and character are averaged.
const ROUGHNESS_BLUR: f32 = 2.5;
const CHARACTER_BLUR: f32 = 5.0;

/// The mean and the standard deviation of each measure, over surveys of hilly country on 90 m cells.
const FINENESS: [f32; 2] = [-0.63, 0.25];
const SHARPNESS: [f32; 2] = [0.046, 0.122];
const EVENNESS: [f32; 2] = [0.88, 0.053];
const SPACING: [f32; 2] = [-0.13, 0.31];
/// No measure is taken to be further than this from the mean.
const MOST_DEVIATIONS: f32 = 3.0;

/// The shape of the relief, in standard deviations from that of usual ground.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Character {
    /// High where valleys are small and close together, low where slopes are long and plain.
    fineness: f32,
    /// High where crests stand out of low ground, low where valleys are cut into an upland.
    sharpness: f32,
    /// High where all slopes are alike, low where floors and benches lie among steep sides.
    evenness: f32,
}

/// What another map can take from a place.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Likeness {
    /// In standard deviations from usual ground: high where valleys are small and close together.
    pub fineness: f32,
    /// High where crests stand out of low ground.
    pub sharpness: f32,
    /// High where all slopes are alike.
    pub evenness: f32,
    /// How much of the relief is in wide valleys and ridges, in standard deviations.
    pub valley_spacing: f32,
    /// The RMS relief of its gentle and of its steep ground, in cells.
    pub roughness: [f32; 2],
    /// The slope of its steep ground.
    pub slope: f32,
}

impl Likeness {
    /// What each number in standard deviations may be.
    pub const DEVIATIONS: RangeInclusive<f32> = -MOST_DEVIATIONS..=MOST_DEVIATIONS;
    /// What the others may be.
    pub const SLOPES: RangeInclusive<f32> = 0.0..=10.0;

    /// That of `place`, unless it is too small, or next to all of it is water or dead level. Sea level is 0.
    pub fn of(place: &Heightfield) -> Option<Self> {
        let own_samples = place.heights_m.columns().max(place.heights_m.rows());
        let samples = (place.extent_m().max_element() / PLACE_CELL_M) as usize;
        let Heightfield { heights_m, cell_m } =
            place.resized(samples.clamp(PLACE_SAMPLES[0], PLACE_SAMPLES[1]).min(own_samples));
        if heights_m.columns().min(heights_m.rows()) < FEWEST_SAMPLES {
            return None;
        }
        // A sea bed is made level, unless there is nothing else: then it may be a dry depression.
        let floor_m = if heights_m.range().1 > 0.0 { 0.0 } else { f32::MIN };
        let (heights, size) =
            (heights_m.map(|height_m| height_m.max(floor_m) / cell_m), heights_m.quarter_size());
        let roughness = heights.detail(RELIEF_BLUR_CELLS).local_rms().map(|rms| rms + LEAST_ROUGHNESS);
        let water = heights.level_water();
        let weights = roughness
            .resampled(heights.size())
            .zip(&water, |it, is_water| f32::from(!is_water) / it.max(LEAST_ROUGHNESS));
        let is_land = water.map(f32::from).resampled(size).map(|share| share < 0.1);
        if !is_land.cells().contains(&true) {
            return None;
        }
        let ranked = |values: &Field, share: f32| {
            let on_land = values.cells().iter().zip(is_land.cells()).filter(|(_, is_land)| **is_land);
            (quantile(on_land.map(|(value, _)| *value), share).min(*Self::SLOPES.end()) * 1000.0).round()
                / 1000.0
        };
        let character = heights.character(&weights);
        let valleys = &heights.blurred(RELIEF_BLUR_CELLS) - &heights.blurred(VALLEY_BLUR_CELLS);
        let valleys = (&valleys * &weights).map(f32::abs).resampled(size).blurred(CHARACTER_BLUR);
        let [gentle, steep] = GENTLE_AND_STEEP;
        Some(Self {
            fineness: ranked(&character.map(|it| it.fineness), 0.5),
            sharpness: ranked(&character.map(|it| it.sharpness), 0.5),
            evenness: ranked(&character.map(|it| it.evenness), 0.5),
            valley_spacing: ranked(&valleys.map(|size| deviations(size.ln(), SPACING)), 0.5),
            roughness: [ranked(&roughness, gentle), ranked(&roughness, steep)],
            slope: ranked(&heights.steepness().resampled(size).map(|slope| slope.max(0.0)), steep),
        })
    }

    /// Its numbers in standard deviations, and then the rest.
    pub fn numbers(&self) -> ([f32; 4], [f32; 3]) {
        let Self { fineness, sharpness, evenness, valley_spacing, roughness: [gentle, steep], slope } = *self;
        ([fineness, sharpness, evenness, valley_spacing], [gentle, steep, slope])
    }
}

fn deviations(value: f32, [mean, spread]: [f32; 2]) -> f32 {
    let deviations = (value - mean) / spread;
    if deviations.is_finite() { deviations.clamp(-MOST_DEVIATIONS, MOST_DEVIATIONS) } else { 0.0 }
}

impl Field {
    /// The sea and the lakes, which are dead level in a survey. These heights are in cells.
    pub fn level_water(&self) -> Grid<bool> {
        const LEVEL_SLOPE: f32 = 5e-4;
        let open = self
            .steepness()
            .map(|slope| f32::from(slope < LEVEL_SLOPE))
            .blurred(1.5)
            .map(|share| share > 0.9);
        open.distance_cells(4).map(|distance_cells| distance_cells < 3.0)
    }

    /// The size of a grid with a quarter of the samples each way.
    pub fn quarter_size(&self) -> [usize; 2] {
        self.size().map(|samples| samples.div_ceil(4))
    }

    /// The local RMS of these heights of relief, at a quarter of the size.
    pub fn local_rms(&self) -> Self {
        let energy = self.map(|relief| relief * relief).resampled(self.quarter_size());
        energy.blurred(ROUGHNESS_BLUR).map(|energy| energy.max(0.0).sqrt())
    }

    /// The character of these heights around each place, at a quarter of the size.
    /// `weights` are one over the local roughness, and 0 on water.
    fn character(&self, weights: &Self) -> Grid<Character> {
        let mean = |values: Self| {
            values.resampled(self.quarter_size()).blurred(CHARACTER_BLUR).map(|mean| mean + 1e-6)
        };
        let [fine, relief] = [FINE_BLUR_CELLS, RELIEF_BLUR_CELLS].map(|blur| &self.detail(blur) * weights);
        let slopes = &self.steepness() * weights;
        let (fine_size, broad_size) = (mean(fine.map(f32::abs)), mean((&relief - &fine).map(f32::abs)));
        let (lean, energy) = (mean(relief.map(|it| it * it.abs())), mean(&relief * &relief));
        let (land, slope_energy) =
            (mean(weights.map(|weight| f32::from(weight > 0.0))), mean(&slopes * &slopes));
        let slope = mean(slopes);
        Grid::from_fn(slope.size(), |x, y| Character {
            fineness: deviations((fine_size[(x, y)] / broad_size[(x, y)]).ln(), FINENESS),
            sharpness: deviations(lean[(x, y)] / energy[(x, y)], SHARPNESS),
            evenness: deviations(slope[(x, y)] / (slope_energy[(x, y)] * land[(x, y)]).sqrt(), EVENNESS),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Parallel valleys `apart_cells` from each other, whose cross-section is `profile` from 0 to 1.
    fn likeness(apart_cells: f32, relief_m: f32, profile: fn(f32) -> f32) -> Likeness {
        let height_m = |x: usize, y: usize| {
            relief_m * profile((2.0 * ((x as f32 + 0.3 * y as f32) / apart_cells).fract() - 1.0).abs())
        };
        Likeness::of(&Heightfield { heights_m: Field::from_fn([200; 2], height_m), cell_m: 90.0 }).unwrap()
    }

    #[test]
    fn each_measure_follows_the_shape_that_it_names() {
        let plain = likeness(20.0, 300.0, |it| it);
        let [close, low] = [likeness(9.0, 300.0, |it| it), likeness(20.0, 100.0, |it| it)];
        let [crested, cut] =
            [likeness(20.0, 300.0, |it| it.powi(4)), likeness(20.0, 300.0, |it| -it.powi(4))];
        assert!(close.fineness > plain.fineness + 1.0 && close.valley_spacing < plain.valley_spacing - 1.0);
        assert!(crested.sharpness > 1.0 && cut.sharpness < -1.0 && crested.evenness < plain.evenness - 1.0);
        assert!((plain.slope - 0.33).abs() < 0.03 && (low.slope * 3.0 - plain.slope).abs() < 0.01);
        assert!((low.fineness - plain.fineness).abs() < 0.05 && low.roughness[1] < 0.4 * plain.roughness[1]);
    }

    #[test]
    fn open_water_is_like_nothing() {
        for size in [[2, 2], [90, 40]] {
            assert_eq!(
                Likeness::of(&Heightfield { heights_m: Field::filled(size, 3.0), cell_m: 30.0 }),
                None
            );
        }
    }
}
