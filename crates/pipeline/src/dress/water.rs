//! Where the land is wet.

use glam::{Vec2, Vec3Swizzles};
use ridgeline_scenery::{River, Runoff};
use ridgeline_terrain::Terrain;

use super::Obstacles;

/// The banks of a river, as a share of the map's longer side.
const BANK: f32 = 0.0005;

/// The rivers and streams of a terrain.
pub(super) struct Water(Obstacles);

impl Water {
    pub(super) fn of(terrain: &Terrain) -> Self {
        let extent_m = terrain.ground.extent_m();
        let mut rivers = Obstacles::new(extent_m);
        for River { points_m, widths_m, .. } in Runoff::of(terrain).rivers {
            for (ends_m, width_m) in points_m.array_windows().zip(widths_m) {
                rivers.add(ends_m.map(|end_m| end_m.xz()), width_m / 2.0 + BANK * extent_m.max_element());
            }
        }
        Self(rivers)
    }

    /// Whether a river, or a lake or the sea of `terrain`, lies within `margin_m` of a place.
    pub(super) fn is_near(&self, terrain: &Terrain, place_m: Vec2, margin_m: f32) -> bool {
        let Terrain { ground, sea_level_m, lakes, .. } = terrain;
        let is_flooded = |way: Vec2| {
            let position = (place_m + way * margin_m) / ground.cell_m;
            ground.heights_m.sample(position) <= *sea_level_m
                || lakes.as_ref().is_some_and(|lakes| lakes.sample(position) > 0.3)
        };
        [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().any(is_flooded)
            || self.0.is_near(place_m, margin_m)
    }
}
