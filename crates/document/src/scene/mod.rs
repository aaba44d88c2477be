//! What is to stand on the land. Positions run from the west and the north edge, 0 to 1, as in strokes.

mod check;
mod courses;
mod erase;
mod forest;
mod model;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::Arc;

pub use courses::Courses;
pub use forest::{Area, Forest};
use glam::Vec2;
pub use model::{Model, Solid, Tree};
use ridgeline_terrain::Texture;

use crate::{Document, Identity, Stroke};

/// Things to put on the land. Their order never matters. Clones share their roads and forests.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Scene {
    /// Geometric solids.
    pub models: Vec<Model>,
    /// Trees that stand on their own.
    pub trees: Vec<Tree>,
    /// Roads, which also grade the ground.
    pub roads: Vec<Arc<Road>>,
    /// Areas to fill with trees.
    pub forests: Vec<Arc<Forest>>,
    /// Clusters of houses.
    pub towns: Vec<Town>,
}

impl Scene {
    /// Whether it leaves the land as it is.
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// How many objects it asks for on a map of `extent_m`.
    pub fn object_count(&self, extent_m: Vec2) -> usize {
        // Forests of one density share their trees where they overlap, so they hold no more than the map can.
        let mut trees = HashMap::<u32, usize>::new();
        for forest in &self.forests {
            let (count, most) = (forest.tree_count(extent_m), forest.trees_on(extent_m.element_product()));
            let total = trees.entry(forest.trees_per_hectare.to_bits()).or_default();
            *total = total.saturating_add(count).min(most);
        }
        let houses = self.towns.iter().map(|town| town.houses);
        trees.into_values().chain(houses).fold(self.models.len() + self.trees.len(), usize::saturating_add)
    }
}

impl Document {
    /// Everything that is to stand on the land, whoever asked for it.
    pub fn scene(&self) -> Scene {
        let mut scene = self.world.as_ref().map(|world| world.scene.clone()).unwrap_or_default();
        scene.roads.extend_from_slice(&self.roads);
        scene.forests.extend_from_slice(&self.forests);
        scene
    }
}

/// A way across the land.
#[derive(Clone, Debug, PartialEq)]
pub struct Road {
    /// At least two places that it passes through. It is the same road from either end.
    pub path: Vec<Vec2>,
    /// Whether it finds its own way between those places. Otherwise it keeps to the line.
    pub winds: bool,
    /// From edge to edge.
    pub width_m: f32,
    /// Its surface.
    pub texture: Texture,
    /// Which one it is.
    pub identity: Identity,
}

impl Road {
    /// The width of two lanes.
    pub const USUAL_WIDTH_M: f32 = 7.0;

    /// A new one.
    pub fn new(path: Vec<Vec2>, winds: bool, width_m: f32, texture: Texture) -> Self {
        Self { path, winds, width_m, texture, identity: Identity::fresh() }
    }

    /// Moves it, as far as the limits allow.
    pub fn shift(&mut self, offset: Vec2) {
        self.path = Stroke::along(&self.path).moved(offset).path();
    }
}

/// A cluster of houses. They line the roads that pass through it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Town {
    /// Its middle.
    pub position: Vec2,
    /// How far from the middle a house may stand.
    pub radius_m: f32,
    /// How many houses it has, if there is dry and gentle ground for them all.
    pub houses: usize,
}

impl Town {
    /// A town with room to spare for its `houses`.
    pub fn of(houses: usize, position: Vec2) -> Self {
        Self { position, radius_m: 40.0 + 30.0 * (houses as f32).sqrt(), houses }
    }
}
