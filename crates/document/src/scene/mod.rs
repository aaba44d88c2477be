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
pub use forest::{Area, Clearing, Forest};
use glam::Vec2;
pub use model::{Model, Solid, Tree};
use ridgeline_terrain::Texture;

use crate::{Document, Identity, Stroke, StrokeKind, Tag};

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
        scene.towns.extend(self.towns.iter().map(|placed| placed.town));
        scene
    }
}

/// A way across the land.
#[derive(Clone, Debug, PartialEq)]
pub struct Road {
    /// At least two places that it passes through. It is the same road from either end.
    pub path: Vec<Vec2>,
    /// The height of its surface at each of them, where that is set. It is empty if none is.
    pub heights_m: Vec<Option<f32>>,
    /// Whether it finds its own way between those places. Otherwise it keeps to the line.
    pub winds: bool,
    /// From edge to edge.
    pub width_m: f32,
    /// Its surface.
    pub texture: Texture,
    /// The rise for each metre that it leaves its line to keep under. Without one, it keeps to its line.
    pub steepest_grade: Option<f32>,
    /// Its name.
    pub tag: Tag,
    /// Which one it is.
    pub identity: Identity,
}

impl Road {
    /// The width of two lanes.
    pub const USUAL_WIDTH_M: f32 = 7.0;

    /// A new one.
    pub fn new(path: Vec<Vec2>, winds: bool, width_m: f32, texture: Texture) -> Self {
        let (heights_m, steepest_grade, tag) = Default::default();
        Self { path, heights_m, winds, width_m, texture, steepest_grade, tag, identity: Identity::fresh() }
    }

    /// Its places and their heights.
    pub fn line(&self) -> Stroke {
        let mut line = Stroke { kind: StrokeKind::River, ..Stroke::along(&self.path) };
        line.points.iter_mut().zip(&self.heights_m).for_each(|(point, &height_m)| point.height_m = height_m);
        line
    }

    /// Gives it the places and the heights of `line`.
    pub fn follow(&mut self, line: &Stroke) {
        (self.path, self.heights_m) = (line.path(), line.points.iter().map(|point| point.height_m).collect());
        if self.heights_m.iter().all(Option::is_none) {
            self.heights_m.clear();
        }
    }
}

/// A town's radius is this much, and the next for the root of its houses.
const GREEN_M: f32 = 40.0;
const PLOT_M: f32 = 30.0;

/// A town that was placed by hand.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedTown {
    /// Its place and its size.
    pub town: Town,
    /// Its name.
    pub tag: Tag,
    /// Which one it is.
    pub identity: Identity,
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
        Self { position, radius_m: GREEN_M + PLOT_M * (houses as f32).sqrt(), houses }
    }

    /// How many houses have room to spare within `radius_m`.
    pub fn usual_houses(radius_m: f32) -> usize {
        (((radius_m - GREEN_M).max(0.0) / PLOT_M).powi(2) as usize).clamp(3, 400)
    }
}
