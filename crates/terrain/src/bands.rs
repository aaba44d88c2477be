//! The heights that a map's tree line, snow line and tints are measured between.

use crate::Heightfield;

/// The heights between which a map's colours run from lowland to summit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bands {
    /// The lowest dry land.
    pub floor_m: f32,
    /// The top of the highest band.
    pub summit_m: f32,
}

impl Bands {
    /// From the lowest dry land up. Low hills keep to the low bands, so not every map is capped with snow.
    pub fn of(ground: &Heightfield, sea_level_m: f32) -> Self {
        let (lowest_m, highest_m) = ground.heights_m.range();
        let floor_m = lowest_m.max(sea_level_m);
        let least_relief_m = (0.09 * ground.extent_m().max_element()).min(2400.0);
        Self { floor_m, summit_m: highest_m.max(floor_m + least_relief_m) }
    }

    /// 0 at the floor and 1 at the summit.
    pub fn altitude(self, height_m: f32) -> f32 {
        (height_m - self.floor_m) / (self.summit_m - self.floor_m)
    }

    /// The height of an [altitude](Self::altitude).
    pub fn height_m(self, altitude: f32) -> f32 {
        crate::lerp(self.floor_m, self.summit_m, altitude)
    }
}
