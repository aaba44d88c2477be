//! Letting ground fall that stands too steeply.

use std::f32::consts::SQRT_2;

use crate::Field;
use crate::simd::lesser;

impl Field {
    /// These heights, lowered until none is more than `rise` a cell over any that is within `reach_cells`. The border
    /// becomes a copy of the samples inside it.
    pub fn slumped(self, rise: &Self, reach_cells: usize) -> Self {
        (0..reach_cells).fold(self, |heights, _| heights.slumped_once(rise))
    }

    fn slumped_once(&self, rise: &Self) -> Self {
        let [columns, rows] = self.size();
        let mut slumped = self.clone();
        for (y, out) in slumped.cells_mut().chunks_exact_mut(columns).enumerate().take(rows - 1).skip(1) {
            let [north, here, south] = [y - 1, y, y + 1].map(|y| self.row(y).array_windows());
            let around = north.zip(here).zip(south).zip(&rise.row(y)[1..]);
            for (out, (((&[nw, n, ne], &[w, _, e]), &[sw, s, se]), rise)) in out[1..].iter_mut().zip(around) {
                let [beside, across] =
                    [[n, s, w, e], [nw, ne, sw, se]].map(|[a, b, c, d]| lesser(lesser(a, b), lesser(c, d)));
                *out = lesser(*out, lesser(beside + rise, across + SQRT_2 * rise));
            }
        }
        slumped.extend_to_border();
        slumped
    }
}
