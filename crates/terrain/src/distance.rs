//! How far each cell is from a set of cells.

use crate::grid::rows::{fill_rows_with, fold_taps};
use crate::simd::lesser;
use crate::{Field, Grid, vectorised};

impl Field {
    /// What is left when a paraboloid that rises by `curvature` in its first cell is dragged over all of it, out to
    /// `reach_cells`. That turns a V into a U, its head into a bowl, and the ridge between two into a blade.
    pub fn scoured(&self, curvature: f32, reach_cells: usize) -> Self {
        let ([columns, rows], taps) = (self.size(), 0..=2 * reach_cells);
        let rise = |tap: usize| curvature * tap.abs_diff(reach_cells).pow(2) as f32;
        let lowest = |least, height, rise| lesser(least, height + rise);
        let padded_row = || vec![f32::INFINITY; columns + 2 * reach_cells];
        fill_rows_with(self.size(), padded_row, |padded, y, out| {
            let row = |tap: usize| self.row((y + tap).saturating_sub(reach_cells).min(rows - 1));
            fold_taps(
                &mut padded[reach_cells..][..columns],
                f32::INFINITY,
                taps.clone().map(|tap| (row(tap), rise(tap))),
                lowest,
            );
            fold_taps(out, f32::INFINITY, taps.clone().map(|tap| (&padded[tap..], rise(tap))), lowest);
        })
    }
}

impl Grid<bool> {
    /// The exact distance to the nearest true cell, up to `reach_cells`. The cost grows with the reach.
    pub fn distance_cells(&self, reach_cells: usize) -> Field {
        let ([columns, rows], reach) = (self.size(), reach_cells as f32);
        let mut vertical = self.map(|inside| if inside { 0.0 } else { reach });
        let southward = (1..rows).map(|y| (y - 1, y));
        let mut previous = vec![0.0; columns];
        for (from, to) in southward.clone().chain(southward.rev().map(|(north, south)| (south, north))) {
            previous.copy_from_slice(vertical.row(from));
            for (distance, previous) in vertical.cells_mut()[to * columns..].iter_mut().zip(&previous) {
                *distance = lesser(*distance, previous + 1.0);
            }
        }
        let margin = reach_cells.min(columns).saturating_sub(1);
        let squared_offsets: Vec<_> =
            (0..=2 * margin).map(|tap| tap.abs_diff(margin).pow(2) as f32).collect();
        let padded_row = || vec![reach * reach; columns + 2 * margin];
        fill_rows_with(self.size(), padded_row, |squared, y, nearest| {
            for (squared, distance) in squared[margin..].iter_mut().zip(vertical.row(y)) {
                *squared = distance * distance;
            }
            let taps = squared_offsets.iter().enumerate().map(|(tap, &offset)| (&squared[tap..], offset));
            fold_taps(nearest, f32::INFINITY, taps, |least, squared, offset| lesser(least, squared + offset));
            vectorised(
                #[inline(always)]
                || nearest.iter_mut().for_each(|distance| *distance = distance.sqrt()),
            );
        })
    }

    /// The distance to the set's outline, up to `reach_cells`: positive inside, negative outside.
    pub fn signed_distance_cells(&self, reach_cells: usize) -> Field {
        let to_outside = self.map(|inside| !inside).distance_cells(reach_cells);
        to_outside.zip(&self.distance_cells(reach_cells), |to_outside, to_inside| {
            if to_outside > 0.0 { to_outside - 0.5 } else { 0.5 - to_inside }
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::Seed;

    #[test]
    fn distances_match_a_search_of_every_cell() {
        let marks = Seed::new(3).white_noise([31, 22]).map(|noise| noise > 1.68);
        let distance = marks.distance_cells(9);
        let cells = 0..marks.cells().len();
        for cell in cells.clone() {
            let to = |other| marks.position_of(cell).distance(marks.position_of(other));
            let nearest = cells.clone().filter(|&other| marks[other]).map(to).fold(9.0, f32::min);
            assert!((distance[cell] - nearest).abs() < 1e-5);
        }
    }
}
