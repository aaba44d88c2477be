//! The coarse land that things find their places on, which is the same at every size.

use glam::Vec2;
use ridgeline_terrain::{Bands, Field, Patch};

pub(crate) struct Plan {
    /// Of the sketch's rectangle, which positions are shares of. The ground may reach past it.
    pub(crate) extent_m: Vec2,
    pub(crate) ground: Patch,
    pub(crate) sea_level_m: f32,
    pub(crate) lakes: Option<Field>,
    pub(crate) bands: Bands,
}

impl Plan {
    pub(super) fn holds(&self, place_m: Vec2) -> bool {
        self.ground.footprint.contains(place_m, 0.0)
    }

    pub(super) fn cell_m(&self) -> f32 {
        self.ground.footprint.cell_m()
    }
}
