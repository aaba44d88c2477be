//! Working on a field a row at a time, which vectorises and spreads over threads.

use rayon::prelude::*;

use crate::{Field, vectorised};

/// Below this many samples, handing work to another thread costs more than it saves.
const SAMPLES_PER_TASK: usize = 1 << 17;
const LANES: usize = 16;
/// This many vectors of running results stay in registers, and a short row takes fewer.
const VECTORS_PER_BLOCK: usize = 4;

/// A field whose rows start as zeros and are written by `fill(y, row)`.
pub(crate) fn fill_rows(size: [usize; 2], fill: impl Fn(usize, &mut [f32]) + Sync) -> Field {
    fill_rows_with(size, || (), |(), y, row| fill(y, row))
}

/// The same for a `fill` that needs `scratch` space, which its rows share.
pub(crate) fn fill_rows_with<Scratch>(
    size: [usize; 2],
    scratch: impl Fn() -> Scratch + Sync,
    fill: impl Fn(&mut Scratch, usize, &mut [f32]) + Sync,
) -> Field {
    fill_bands(size, 1, |first_row, band| {
        let mut scratch = scratch();
        band.chunks_mut(size[0]).enumerate().for_each(|(y, row)| fill(&mut scratch, first_row + y, row));
    })
}

/// A field that starts as zeros and is written by `fill(first_row, band)`. Each band starts on a `multiple` of rows.
pub(crate) fn fill_bands(
    size: [usize; 2],
    multiple: usize,
    fill: impl Fn(usize, &mut [f32]) + Sync,
) -> Field {
    let mut field = Field::filled(size, 0.0);
    let cells = field.cells_mut();
    if cells.len() < 2 * SAMPLES_PER_TASK {
        fill(0, cells);
    } else {
        let rows = SAMPLES_PER_TASK.div_ceil(size[0]).next_multiple_of(multiple);
        cells.par_chunks_mut(rows * size[0]).enumerate().for_each(|(index, band)| fill(index * rows, band));
    }
    field
}

/// Sets `sums` to the sum of `taps`, each a row and its weight.
pub fn sum_taps<'a>(sums: &mut [f32], taps: impl Iterator<Item = (&'a [f32], f32)> + Clone) {
    fold_taps(sums, 0.0, taps, |sum, value, weight| sum + weight * value);
}

/// Folds `taps`, each a row and a constant, into each sample of `out` by `step(so_far, value, constant)`.
pub(crate) fn fold_taps<'a>(
    out: &mut [f32],
    start: f32,
    taps: impl Iterator<Item = (&'a [f32], f32)> + Clone,
    step: impl Fn(f32, f32, f32) -> f32,
) {
    vectorised(
        #[inline(always)]
        || match out.len() / LANES {
            0 => fold_blocks::<1, 1>(out, start, &taps, &step),
            1..VECTORS_PER_BLOCK => fold_blocks::<LANES, 1>(out, start, &taps, &step),
            _ => fold_blocks::<LANES, VECTORS_PER_BLOCK>(out, start, &taps, &step),
        },
    );
}

#[inline(always)]
fn fold_blocks<'a, const WIDTH: usize, const VECTORS: usize>(
    out: &mut [f32],
    start: f32,
    taps: &(impl Iterator<Item = (&'a [f32], f32)> + Clone),
    step: &impl Fn(f32, f32, f32) -> f32,
) {
    for first in block_starts(out.len(), WIDTH * VECTORS) {
        let mut results = [[start; WIDTH]; VECTORS];
        for (row, constant) in taps.clone() {
            for (results, values) in
                results.iter_mut().zip(row[first..][..WIDTH * VECTORS].as_chunks::<WIDTH>().0)
            {
                *results = std::array::from_fn(|lane| step(results[lane], values[lane], constant));
            }
        }
        out[first..][..WIDTH * VECTORS].copy_from_slice(results.as_flattened());
    }
}

/// Where blocks of `length` start that cover `samples`. The last overlaps the one before, so that it is whole too.
#[inline(always)]
pub(crate) fn block_starts(samples: usize, length: usize) -> impl Iterator<Item = usize> {
    (0..samples.div_ceil(length)).map(move |block| (block * length).min(samples - length))
}
