//! The small picture of a terrain that the convolutional classifier sees.

use glam::Vec2;

use crate::{Field, Grid};

/// Ground rises from sea to land over about this height.
const SHORE_M: f32 = 0.5;
const RELIEF_UNIT_M: f32 = 250.0;

/// Two channels: whether the ground is above the sea, and its height above its own mean.
#[derive(Clone, Debug, PartialEq)]
pub struct Thumbnail(pub Grid<[f32; Self::CHANNELS]>);

impl Thumbnail {
    /// Samples along each side, whatever the map's size and shape.
    pub const SIDE: usize = 32;
    /// Values in each sample.
    pub const CHANNELS: usize = 2;

    /// Picks samples, which keeps the spread of heights and the share of sea.
    pub fn of(heights_m: &Field, sea_level_m: f32) -> Self {
        let step = heights_m.span() / Self::SIDE as f32;
        let picked_m = Field::from_fn([Self::SIDE; 2], |x, y| {
            heights_m[heights_m.cell_at((Vec2::new(x as f32, y as f32) + 0.5) * step)] - sea_level_m
        });
        let mean_m = picked_m.mean();
        Self(picked_m.map(|height_m| {
            [(height_m.max(0.0) / SHORE_M).tanh() * 2.0 - 1.0, ((height_m - mean_m) / RELIEF_UNIT_M).asinh()]
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shore_looks_the_same_at_any_size_and_sea_level() {
        let shore = |samples: usize, sea_level_m: f32| {
            let height_m = |x| sea_level_m + if 2 * x < samples { -10.0 } else { 40.0 };
            Thumbnail::of(&Field::from_fn([samples, 50], |x, _| height_m(x)), sea_level_m)
        };
        assert_eq!(shore(64, 0.0), shore(1000, 700.0));
        let [sea, land] = [0, 31].map(|x| shore(64, 0.0).0[(x, 9)]);
        assert!(sea[0] == -1.0 && land[0] == 1.0 && sea[1] == -land[1] && land[1] > 0.0);
    }
}
