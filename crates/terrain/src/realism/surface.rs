//! The land to be measured, split into bands of scale.

use super::{Flaw, Reason};
use crate::{Field, Grid};

/// A larger map is shrunk to about this many samples squared. A smaller one keeps its own cells.
const SIDE_SAMPLES: f32 = 256.0;
/// The blur that takes away each band and all the finer ones.
const BAND_SIGMAS_CELLS: [f32; 5] = [0.8, 1.6, 3.2, 6.4, 12.8];
const LEAST_SIDE_SAMPLES: usize = 16;
const LEAST_LAND_SAMPLES: usize = 100;
/// Relative to the relief. Rounding and 16-bit files move level ground by less than this.
const LEVEL: f32 = 2e-5;
/// Sharp shores ring when they are shrunk, and leave ripples of this share of the relief on the sea.
const SPRAY: f32 = 5e-4;

pub(super) struct MeasuredGround {
    /// From 0 to 1, with the sea level.
    pub(super) heights: Field,
    pub(super) sea: Grid<bool>,
    /// 1 where the ground is measured, and 0 on water, on level ground, beside either and on the border.
    pub(super) land: Field,
    /// The heights under each blur.
    pub(super) blurs: [Field; 5],
    /// What each blur takes from the one before.
    pub(super) bands: [Field; 5],
    /// Samples as high as their neighbour on one side, and not on the other.
    pub(super) treads: Grid<bool>,
    land_share: f32,
}

impl MeasuredGround {
    pub(super) fn of(heights_m: &Field, sea_level_m: f32) -> Result<Self, Reason> {
        let shrink = (heights_m.cells().len() as f32).sqrt() / SIDE_SAMPLES;
        let shrunk = |samples: usize| ((samples as f32 / shrink) as usize).max(LEAST_SIDE_SAMPLES);
        if heights_m.size().iter().any(|&samples| samples < LEAST_SIDE_SAMPLES) {
            return Err(Flaw::TooSmall
                .everywhere(format!("under {LEAST_SIDE_SAMPLES} samples across, too few to show a shape")));
        }
        let heights_m =
            if shrink > 1.1 { &heights_m.resampled(heights_m.size().map(shrunk)) } else { heights_m };
        // A map with next to no land may be a sea bed, or lie in a dry depression.
        (Self::above(heights_m, sea_level_m).or_else(|| Self::above(heights_m, f32::NEG_INFINITY)))
            .ok_or_else(|| Flaw::Flat.everywhere("level nearly everywhere, with no shape to measure".into()))
    }

    fn above(heights_m: &Field, sea_level_m: f32) -> Option<Self> {
        let (lowest_m, highest_m) = heights_m.range();
        let floor_m = lowest_m.max(sea_level_m);
        let relief_m = Some(highest_m - floor_m).filter(|&relief_m| relief_m > LEVEL * highest_m.abs())?;
        let heights = heights_m.map(|height_m| (height_m - floor_m).max(0.0) / relief_m);
        let sea = heights_m.map(|height_m| height_m <= sea_level_m + SPRAY * relief_m);

        let is_level = heights
            .detail(1.0)
            .map(f32::abs)
            .blurred(1.0)
            .zip(&heights.steepness(), |bend, slope| bend.max(slope) < LEVEL);
        let near_water = sea.zip(&is_level, |sea, level| f32::from(sea || level)).blurred(1.0);
        let [columns, rows] = heights.size();
        let is_inside = |x, y| (2..columns - 2).contains(&x) && (2..rows - 2).contains(&y);
        let land =
            Field::from_fn([columns, rows], |x, y| f32::from(is_inside(x, y) && near_water[(x, y)] < 0.1));
        let land_share =
            Some(land.mean()).filter(|share| share * (columns * rows) as f32 >= LEAST_LAND_SAMPLES as f32)?;

        let blurs = BAND_SIGMAS_CELLS.map(|sigma_cells| heights.blurred(sigma_cells));
        let bands = std::array::from_fn(|band| {
            band.checked_sub(1).map_or(&heights, |finer| &blurs[finer]) - &blurs[band]
        });
        let is_tread = |x: usize, y: usize| {
            let is_level =
                |x_beside, y_beside| (heights[(x_beside, y_beside)] - heights[(x, y)]).abs() < LEVEL;
            is_level(x - 1, y) != is_level(x + 1, y) || is_level(x, y - 1) != is_level(x, y + 1)
        };
        let treads = Grid::from_fn([columns, rows], |x, y| is_inside(x, y) && is_tread(x, y));
        Some(Self { heights, sea, land, blurs, bands, treads, land_share })
    }

    /// The mean of `field` over the land.
    pub(super) fn mean(&self, field: &Field) -> f32 {
        self.mean_of(field, field, |value, _| value)
    }

    /// The mean over the land of `f` of the samples of two fields.
    pub(super) fn mean_of(&self, a: &Field, b: &Field, f: impl Fn(f32, f32) -> f32) -> f32 {
        // A running sum for each column lets the loop vectorise.
        let mut sums = vec![0.0; self.land.columns()];
        for y in 0..self.land.rows() {
            for (((sum, land), &a), &b) in sums.iter_mut().zip(self.land.row(y)).zip(a.row(y)).zip(b.row(y)) {
                *sum += land * f(a, b);
            }
        }
        sums.iter().sum::<f32>() / (self.land_share * self.land.cells().len() as f32)
    }

    /// The mean size of `field` over the land.
    pub(super) fn strength(&self, field: &Field) -> f32 {
        self.mean_of(field, field, |value, _| value.abs())
    }

    /// The mean size of `field` on the land around each sample.
    pub(super) fn local_strength(&self, field: &Field, sigma_cells: f32) -> Field {
        let on_land = field.zip(&self.land, |value, land| land * value.abs()).blurred(sigma_cells);
        on_land.zip(&self.land.blurred(sigma_cells), |sum, land| sum.max(0.0) / land.max(0.01))
    }

    /// Pearson's correlation over the land.
    pub(super) fn correlation(&self, a: &Field, b: &Field) -> f32 {
        let [mean_a, mean_b] = [a, b].map(|field| self.mean(field));
        let deviation =
            |field, mean: f32| self.mean_of(field, field, |value, _| (value - mean).powi(2)).sqrt();
        let covariance = self.mean_of(a, b, |a, b| (a - mean_a) * (b - mean_b));
        covariance / (deviation(a, mean_a) * deviation(b, mean_b)).max(f32::MIN_POSITIVE)
    }
}
