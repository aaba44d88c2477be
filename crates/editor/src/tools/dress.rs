//! The brushes that put roads and forests on the land.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Area, Document, Forest, History, Point, Road, Texture};

use super::{Options, Pointer};

/// The forest brush at natural size, as a share of the map's longer side.
const FOREST_RADIUS: f32 = 0.03;
/// A road on a large map is at least this share of it wide, or it would never be seen.
const LEAST_ROAD_WIDTH: f32 = 0.0008;
/// A new point is kept once the pointer is this far from the last.
const POINT_SPACING_PX: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Dress {
    Road,
    Forest,
}

impl Dress {
    pub(crate) const ALL: [Self; 2] = [Self::Road, Self::Forest];

    pub(super) fn radius_px(self, options: Options, map_px: Vec2) -> f32 {
        options.size * if self == Self::Road { 4.0 } else { FOREST_RADIUS * map_px.max_element() }
    }
}

/// The road or the forest in hand. Once it is long enough to be one, it is the document's last.
pub(super) struct Laying {
    dress: Dress,
    size: f32,
    path: Vec<Vec2>,
    /// How many of its kind there were before it.
    earlier: usize,
}

impl Laying {
    pub(super) fn begin(dress: Dress, Options { size, .. }: Options, document: &Document) -> Self {
        let earlier = if dress == Dress::Road { document.roads.len() } else { document.forests.len() };
        Self { dress, size, path: Vec::new(), earlier }
    }

    pub(super) fn extend(&mut self, pointer: Pointer, history: &mut History) {
        if pointer.shift {
            self.path.truncate(1);
        }
        let position = Point::within_limits(pointer.position, None).position;
        if self
            .path
            .last()
            .is_some_and(|&last| last == position || pointer.distance_px(last) < POINT_SPACING_PX)
        {
            return;
        }
        self.path.push(position);
        let (Document { sketch, roads, forests, .. }, path) = (history.edit(), self.path.clone());
        let extent_m = sketch.settings.extent_m;
        match self.dress {
            Dress::Road => {
                let natural_m = (LEAST_ROAD_WIDTH * extent_m.max_element()).clamp(Road::USUAL_WIDTH_M, 30.0);
                // Two ends and nothing between leave the way to the road.
                let road = Road {
                    path,
                    winds: pointer.shift,
                    width_m: (self.size * natural_m).round(),
                    texture: Texture::Road,
                };
                roads.truncate(self.earlier);
                roads.extend((road.path.len() > 1).then(|| Arc::new(road)));
            }
            Dress::Forest => {
                forests.truncate(self.earlier);
                forests.push(Arc::new(Forest::natural(
                    Area::Swath { path, radius: FOREST_RADIUS * self.size },
                    extent_m,
                )));
            }
        }
    }
}
