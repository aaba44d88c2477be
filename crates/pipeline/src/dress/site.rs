//! Where there is still room for a tree or a house.

use glam::{Vec2, Vec3Swizzles};
use ridgeline_terrain::{Object, Roadway};

use super::{Obstacles, Plan, Water};

/// The coarse land, and what is already on it.
pub(super) struct BuildingSite<'a> {
    pub(super) plan: &'a Plan,
    water: Water,
    roads: Obstacles,
    pub(super) buildings: Obstacles,
}

impl<'a> BuildingSite<'a> {
    /// A model that is wider than this is scenery, with room for trees and houses beside its corners.
    const WIDEST_BUILDING_M: f32 = 200.0;

    pub(super) fn new(plan: &'a Plan, water: Water, roadways: &[Roadway]) -> Self {
        let [mut roads, buildings] = [(); 2].map(|()| Obstacles::new(&plan.ground.footprint));
        for Roadway { points_m, width_m, .. } in roadways {
            points_m
                .array_windows()
                .for_each(|ends_m| roads.add(ends_m.map(|end_m| end_m.xz()), width_m / 2.0));
        }
        Self { plan, water, roads, buildings }
    }

    /// Keeps other things out from under `object`, unless it is far overhead.
    pub(super) fn occupy(&mut self, object: &Object) {
        let place_m = object.position_m.xz();
        if object.position_m.y < self.plan.ground.surface_m(place_m) + 30.0 {
            self.buildings.add([place_m; 2], object.radius_m().min(Self::WIDEST_BUILDING_M / 2.0));
        }
    }

    /// Whether a place is on the map, with no water or road within `margin_m`.
    pub(super) fn is_open(&self, place_m: Vec2, margin_m: f32) -> bool {
        self.plan.holds(place_m)
            && !self.roads.is_near(place_m, margin_m)
            && !self.water.is_near(self.plan, place_m, margin_m)
    }

    /// The rise for each metre, across `reach_m` to each side.
    pub(super) fn slope(&self, place_m: Vec2, reach_m: f32) -> f32 {
        let height_m = |way: Vec2| self.plan.ground.height_at_m(place_m + way * reach_m);
        Vec2::from(Vec2::AXES.map(|way| height_m(way) - height_m(-way))).length() / (2.0 * reach_m)
    }
}
