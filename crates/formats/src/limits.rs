//! How large a map may be.

use std::ops::RangeInclusive;

/// Samples along each side of a map that is read.
pub const IMPORT_SAMPLES: RangeInclusive<usize> = 2..=MOST_SAMPLES;
pub(crate) const MOST_SAMPLES: usize = 16_385;
