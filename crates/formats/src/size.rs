//! How large a map may be.

use std::ops::RangeInclusive;

use crate::{Problem, memory};

/// Samples along each side of a map that is read.
pub const IMPORT_SAMPLES: RangeInclusive<usize> = 2..=MOST_SAMPLES;
pub(crate) const MOST_SAMPLES: usize = 16_385;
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
    if memory::has_room_for(bytes) { Ok(size) } else { Err(Problem::OutOfMemory { size, bytes }) }
}
