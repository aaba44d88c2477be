//! From coarse ground to any part of it at any spacing, by a chain of local doublings. `docs/detail.md` gives
//! the method.

mod coast;
mod cues;
mod geology;
mod landmarks;
mod pyramid;
mod valleys;

pub use self::cues::{Cues, Gauge, Kinds};
pub use self::geology::{Geology, Province};
pub use self::landmarks::Landmarks;
pub use self::pyramid::Octaves;
pub use self::pyramid::Pyramid;
