//! Gaussian smoothing.

use crate::Field;
use crate::grid::rows::{fill_rows_with, sum_taps};

/// A wider blur is done on a smaller copy, so that its cost does not grow with its width.
const WIDEST_DIRECT_SIGMA_CELLS: f32 = 3.0;

impl Field {
    /// The field under a Gaussian blur. Edge samples repeat outward.
    pub fn blurred(&self, sigma_cells: f32) -> Self {
        if sigma_cells > WIDEST_DIRECT_SIGMA_CELLS {
            let shrink = sigma_cells / 2.0;
            let small = self.size().map(|samples| ((samples - 1) as f32 / shrink).round() as usize + 1);
            return self.resampled(small).blurred(2.0).resampled(self.size());
        }
        let radius = (2.6 * sigma_cells).ceil() as usize;
        let bell = |tap: usize| (-0.5 * ((tap as f32 - radius as f32) / sigma_cells.max(0.01)).powi(2)).exp();
        let total: f32 = (0..=2 * radius).map(bell).sum();
        let weights: Vec<f32> = (0..=2 * radius).map(|tap| bell(tap) / total).collect();

        let columns = self.columns();
        let padded_row = || vec![0.0; columns + 2 * radius];
        fill_rows_with(self.size(), padded_row, |padded, y, out| {
            let source = |tap: usize| self.row((y + tap).saturating_sub(radius).min(self.rows() - 1));
            let taps = weights.iter().copied().enumerate();
            sum_taps(
                &mut padded[radius..][..columns],
                taps.clone().map(|(tap, weight)| (source(tap), weight)),
            );
            let (west, east) = (padded[radius], padded[radius + columns - 1]);
            padded[..radius].fill(west);
            padded[radius + columns..].fill(east);
            sum_taps(out, taps.map(|(tap, weight)| (&padded[tap..], weight)));
        })
    }

    /// White noise under a blur of `sigma_cells`, with the spread that it had before.
    pub(crate) fn smoothed_noise(&self, sigma_cells: f32) -> Self {
        self.map(|noise| 2.0 * std::f32::consts::PI.sqrt() * sigma_cells * noise).blurred(sigma_cells)
    }

    /// What a blur of `sigma_cells` takes away.
    pub fn detail(&self, sigma_cells: f32) -> Self {
        self - &self.blurred(sigma_cells)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_spreads_to_the_width_asked_for() {
        let point = Field::from_fn([129, 129], |x, y| f32::from(x == 64 && y == 64));
        for sigma in [1.0, 2.5, 8.0] {
            let spread = point.blurred(sigma);
            let moment = Field::from_fn([129, 129], |x, y| spread[(x, y)] * (x as f32 - 64.0).powi(2));
            let measured = (moment.mean() / spread.mean()).sqrt();
            assert!((measured / sigma - 1.0).abs() < 0.05, "{sigma} came out as {measured}");
        }
    }
}
