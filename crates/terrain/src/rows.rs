//! Working on a field a row at a time, which vectorises and spreads over threads.

use rayon::prelude::*;

use crate::{Field, vectorised};

/// Below this many samples, handing work to another thread costs more than it saves.
const SAMPLES_PER_TASK: usize = 1 << 17;
/// This many running results stay in registers.
const SAMPLES_PER_BLOCK: usize = 32;

/// A field whose rows start as zeros and are written by `fill(y, row)`.
pub(crate) fn fill_rows(size: [usize; 2], fill: impl Fn(usize, &mut [f32]) + Sync) -> Field {
    let mut field = Field::filled(size, 0.0);
    let cells = field.cells_mut();
    if cells.len() < 2 * SAMPLES_PER_TASK {
        cells.chunks_mut(size[0]).enumerate().for_each(|(y, row)| fill(y, row));
    } else {
        let rows = cells.par_chunks_mut(size[0]).with_min_len(SAMPLES_PER_TASK / size[0]);
        rows.enumerate().for_each(|(y, row)| fill(y, row));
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
        || match out.len() {
            ..SAMPLES_PER_BLOCK => fold_blocks::<1>(out, start, &taps, &step),
            _ => fold_blocks::<SAMPLES_PER_BLOCK>(out, start, &taps, &step),
        },
    );
}

#[inline(always)]
fn fold_blocks<'a, const SAMPLES: usize>(
    out: &mut [f32],
    start: f32,
    taps: &(impl Iterator<Item = (&'a [f32], f32)> + Clone),
    step: &impl Fn(f32, f32, f32) -> f32,
) {
    for first in block_starts::<SAMPLES>(out.len()) {
        let mut results = [start; SAMPLES];
        for (row, constant) in taps.clone() {
            for (result, &value) in results.iter_mut().zip(&row[first..][..SAMPLES]) {
                *result = step(*result, value, constant);
            }
        }
        out[first..][..SAMPLES].copy_from_slice(&results);
    }
}

/// Where blocks start that cover `samples`. The last overlaps the one before, so that it is whole too.
pub(crate) fn block_starts<const SAMPLES: usize>(samples: usize) -> impl Iterator<Item = usize> {
    (0..samples.div_ceil(SAMPLES)).map(move |block| (block * SAMPLES).min(samples - SAMPLES))
}
