//! Where the land is wet.

use glam::Vec2;
use ridgeline_terrain::Terrain;

use super::Obstacles;

/// The banks of a river, as a share of the map's longer side.
const BANK: f32 = 0.0005;

/// The rivers and streams of a terrain.
#[derive(Clone)]
pub(super) struct Water(Obstacles);

impl Water {
    pub(super) fn of(terrain: &Terrain) -> Self {
        let extent_m = terrain.ground.extent_m();
        let mut rivers = Obstacles::new(extent_m);
        for ends in terrain.rivers.iter().flat_map(|river| river.stations.array_windows::<2>()) {
            rivers.add(ends.map(|end| end.position_m), ends[1].width_m / 2.0 + BANK * extent_m.max_element());
        }
        Self(rivers)
    }

    /// Whether a river, or a lake or the sea of `terrain`, lies within `margin_m` of a place.
    pub(super) fn is_near(&self, terrain: &Terrain, place_m: Vec2, margin_m: f32) -> bool {
        let Terrain { ground, sea_level_m, lakes, .. } = terrain;
        let is_flooded = |way: Vec2| {
            let position = (place_m + way * margin_m) / ground.cell_m;
            ground.heights_m.sample_cubic(position) <= *sea_level_m
                || lakes.as_ref().is_some_and(|lakes| lakes.sample(position) > 0.3)
        };
        [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter().any(is_flooded)
            || self.has_river_near(place_m, margin_m)
    }

    pub(super) fn has_river_near(&self, place_m: Vec2, margin_m: f32) -> bool {
        self.0.is_near(place_m, margin_m)
    }
}
