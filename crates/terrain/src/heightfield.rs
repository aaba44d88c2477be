//! Ground with a real size.

use glam::Vec2;

use crate::{Field, Footprint};

/// Heights on square cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Heightfield {
    /// Metres above the datum, north row first.
    pub heights_m: Field,
    /// The distance between neighbouring samples.
    pub cell_m: f32,
}

impl Heightfield {
    /// The distances from west to east and from north to south.
    pub fn extent_m(&self) -> Vec2 {
        self.heights_m.span() * self.cell_m
    }

    /// Where its samples lie.
    pub fn footprint(&self) -> Footprint {
        Footprint::whole(self.extent_m().max(Vec2::splat(self.cell_m)), self.heights_m.size())
    }

    /// The height of the triangles that it is drawn with, as [`Patch::surface_m`](crate::Patch::surface_m).
    pub fn surface_m(&self, position_m: Vec2) -> f32 {
        self.heights_m.sample_triangles(position_m / self.cell_m, |height_m| height_m)
    }

    /// The height at a distance east and south of the north-west corner.
    pub fn height_at_m(&self, position_m: Vec2) -> f32 {
        self.heights_m.sample(position_m / self.cell_m)
    }

    /// The same ground with `samples` along its longer side.
    pub fn resized(&self, samples: usize) -> Self {
        let extent_m = self.extent_m();
        Self::spanning(extent_m, self.heights_m.resampled(size_for(extent_m, samples)))
    }

    /// `heights_m` laid over `extent_m`, whose longer side sets the cell size.
    pub fn spanning(extent_m: Vec2, heights_m: Field) -> Self {
        Self { cell_m: extent_m.max_element() / heights_m.span().max_element().max(1.0), heights_m }
    }

    /// Brightness from 0 to 1 under a sun 45° up in the north-west.
    pub fn hillshade(&self) -> Field {
        Field::from_fn(self.heights_m.size(), |x, y| {
            let slope = self.heights_m.gradient(x, y) / self.cell_m;
            let facing = 0.5 * slope.element_sum() + std::f32::consts::FRAC_1_SQRT_2;
            (facing / (1.0 + slope.length_squared()).sqrt()).clamp(0.0, 1.0)
        })
    }
}

/// The `[columns, rows]` that cover `extent` in square cells with `samples` along the longer side.
pub fn size_for(extent: Vec2, samples: usize) -> [usize; 2] {
    let cells = extent / extent.max_element() * samples.saturating_sub(1) as f32;
    cells.to_array().map(|cells| (cells.round() as usize).max(1) + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn resizing_keeps_the_extent_and_square_cells() {
        let map = Heightfield { heights_m: Field::filled([9, 5], 0.0), cell_m: 100.0 }.resized(33);
        assert_eq!((map.heights_m.size(), map.extent_m()), ([33, 17], Vec2::new(800.0, 400.0)));
    }

    #[test]
    fn slopes_that_face_north_west_are_the_bright_ones() {
        let shade = |rise_m: f32| {
            let heights_m = Field::from_fn([3, 3], |x, y| rise_m * (x + y) as f32);
            Heightfield { heights_m, cell_m: 10.0 }.hillshade()[(1, 1)]
        };
        assert!(shade(4.0) > shade(0.0) && shade(0.0) > shade(-4.0));
    }
}
