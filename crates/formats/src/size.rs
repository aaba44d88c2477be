//! Checking the size that a file claims, before anything is allocated for it.

use std::hint::black_box;

use crate::Problem;
use crate::limits::MOST_SAMPLES;

/// The samples as they are stored, the ground that they stand for, and room to resample that.
const WORKING_BYTES_PER_SAMPLE: usize = 12;

/// The size that a header claims, if it is one to allocate for.
pub(crate) fn checked_size(
    columns: impl TryInto<usize>,
    rows: impl TryInto<usize>,
) -> Result<[usize; 2], Problem> {
    let size @ [columns, rows] =
        [columns.try_into().unwrap_or(usize::MAX), rows.try_into().unwrap_or(usize::MAX)];
    if columns.max(rows) > MOST_SAMPLES {
        return Err(Problem::TooLarge(columns, rows));
    }
    if columns.min(rows) < 2 {
        return Err(Problem::TooSmall(columns, rows));
    }
    let bytes = columns * rows * WORKING_BYTES_PER_SAMPLE;
    // Running out later would end the program, and take unsaved work with it.
    black_box(&mut Vec::<u8>::new())
        .try_reserve_exact(bytes)
        .map_err(|_| Problem::OutOfMemory { size, bytes })?;
    Ok(size)
}
