//! Each cell's steepest way down.

use std::f32::consts::FRAC_1_SQRT_2;

use crate::grid::rows::block_starts;
use crate::{Field, Grid, vectorised};

/// With more, the running results leave the registers, and it takes eight times as long.
const SAMPLES_PER_BLOCK: usize = 16;
/// Of equally steep ways down, water takes the first.
const NEIGHBOURS: [[isize; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// The neighbour that each cell falls to most steeply. A pit, or a cell on the border, is its own.
pub(crate) fn steepest_descent(heights: &Field) -> Grid<u32> {
    let [columns, rows] = heights.size();
    let mut receivers = Grid::new([columns, rows], (0..(columns * rows) as u32).collect());
    vectorised(
        #[inline(always)]
        || match columns.saturating_sub(2) {
            ..SAMPLES_PER_BLOCK => descend::<1>(heights, &mut receivers),
            _ => descend::<SAMPLES_PER_BLOCK>(heights, &mut receivers),
        },
    );
    receivers
}

#[inline(always)]
fn descend<const SAMPLES: usize>(heights: &Field, receivers: &mut Grid<u32>) {
    let [columns, rows] = heights.size();
    let ways = NEIGHBOURS
        .map(|[dx, dy]| (dy * columns as isize + dx, if dx * dy == 0 { 1.0 } else { FRAC_1_SQRT_2 }));
    for y in 1..rows.saturating_sub(1) {
        for first in block_starts(columns.saturating_sub(2), SAMPLES).map(|x| y * columns + 1 + x) {
            let here = &heights.cells()[first..][..SAMPLES];
            let (mut steepest, mut chosen) = ([0.0; SAMPLES], [0; SAMPLES]);
            for &(step, per_length) in &ways {
                let beside = &heights.cells()[first.wrapping_add_signed(step)..][..SAMPLES];
                for x in 0..SAMPLES {
                    let slope = (here[x] - beside[x]) * per_length;
                    let wins = -i32::from(slope > steepest[x]);
                    chosen[x] = (chosen[x] & !wins) | (step as i32 & wins);
                    steepest[x] = if slope > steepest[x] { slope } else { steepest[x] };
                }
            }
            for (x, receiver) in receivers.cells_mut()[first..][..SAMPLES].iter_mut().enumerate() {
                *receiver = ((first + x) as u32).wrapping_add_signed(chosen[x]);
            }
        }
    }
}
