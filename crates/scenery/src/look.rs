//! The light on the land, and how tall it is shown.

use std::ops::RangeInclusive;

/// How the land stands and is lit in the 3D view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// How many times their true size heights are shown.
    pub exaggeration: f32,
    /// Where the sun stands, clockwise from north.
    pub sun_bearing_deg: f32,
    /// How high it stands.
    pub sun_height_deg: f32,
}

impl Look {
    /// The values that [`Look::exaggeration`] may take.
    pub const EXAGGERATIONS: RangeInclusive<f32> = 0.25..=8.0;
    /// The values that [`Look::sun_bearing_deg`] may take.
    pub const SUN_BEARINGS_DEG: RangeInclusive<f32> = 0.0..=360.0;
    /// The values that [`Look::sun_height_deg`] may take.
    pub const SUN_HEIGHTS_DEG: RangeInclusive<f32> = 5.0..=80.0;
}

/// True to scale, on an afternoon.
impl Default for Look {
    fn default() -> Self {
        Self { exaggeration: 1.0, sun_bearing_deg: 235.0, sun_height_deg: 27.0 }
    }
}
