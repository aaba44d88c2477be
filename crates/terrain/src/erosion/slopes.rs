//! Gradients that favour no direction.

use glam::Vec2;

use crate::Field;
use crate::grid::rows::fill_rows;

/// The change per cell along row `y`, by Scharr's operator. Plain differences read a narrow gully as
/// steeper on a diagonal, and rounds of erosion would turn that into a pattern.
pub(super) fn gradients(heights: &Field, y: usize) -> Vec<Vec2> {
    const SIDE: f32 = 3.0 / 16.0;
    let weighed = |before: f32, here: f32, after: f32| SIDE * (before + after) + (1.0 - 2.0 * SIDE) * here;
    let (north, south) = (y.saturating_sub(1), (y + 1).min(heights.rows() - 1));
    let per_row = 1.0 / (south - north).max(1) as f32;
    let columns = heights.row(north).iter().zip(heights.row(y)).zip(heights.row(south));
    let (across, down): (Vec<_>, Vec<_>) = columns
        .map(|((&north, &here), &south)| (weighed(north, here, south), per_row * (south - north)))
        .unzip();
    let inner =
        across.array_windows().zip(down.array_windows()).map(|([west, _, east], &[before, here, after])| {
            Vec2::new(0.5 * (east - west), weighed(before, here, after))
        });
    let last = heights.columns() - 1;
    let ends = [heights.gradient(0, y), heights.gradient(last, y)];
    ends[..last.min(1)].iter().copied().chain(inner).chain([ends[1]]).collect()
}

/// The length of that gradient everywhere.
pub(super) fn falls(heights: &Field) -> Field {
    fill_rows(heights.size(), |y, out| {
        out.iter_mut().zip(gradients(heights, y)).for_each(|(fall, gradient)| *fall = gradient.length());
    })
}
