//! Where the land is wet.

use glam::Vec2;
use ridgeline_terrain::River;

use super::{Obstacles, Plan};

/// The banks of a river, as a share of the map's longer side.
const BANK: f32 = 0.0005;

/// The rivers, streams and ponds of a map.
#[derive(Clone)]
pub(crate) struct Water(Obstacles);

impl Plan {
    /// Its `rivers`, and the `narrow` water that has these ends and half-widths.
    pub(crate) fn water(&self, rivers: &[River], narrow: Vec<([Vec2; 2], f32)>) -> Water {
        let (mut water, bank_m) =
            (Obstacles::new(&self.ground.footprint), BANK * self.extent_m.max_element());
        for ends in rivers.iter().flat_map(|river| river.stations.array_windows::<2>()) {
            water.add(ends.map(|end| end.position_m), ends[1].width_m / 2.0 + bank_m);
        }
        narrow.into_iter().for_each(|(ends_m, half_m)| water.add(ends_m, half_m));
        Water(water)
    }
}

impl Water {
    /// Whether a river, or a lake or the sea of `plan`, lies within `margin_m` of a place.
    pub(super) fn is_near(&self, plan: &Plan, place_m: Vec2, margin_m: f32) -> bool {
        let Plan { ground, sea_level_m, lakes, .. } = plan;
        let is_flooded = |way: Vec2| {
            let position = ground.footprint.cells_at(place_m + way * margin_m);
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
