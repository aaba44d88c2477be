//! Working on a field a row at a time, which vectorises and spreads over threads.

use rayon::prelude::*;

use crate::Field;

/// Below this many samples, handing work to another thread costs more than it saves.
const SAMPLES_PER_TASK: usize = 1 << 17;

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

pub(crate) fn add_scaled(sums: &mut [f32], values: &[f32], weight: f32) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += weight * value;
    }
}
