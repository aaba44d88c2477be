//! The brushes that put roads and forests on the land.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Area, Document, Forest, History, Point, Road, Texture};

use super::Pointer;

/// A new point is kept once the pointer is this far from the last.
const POINT_SPACING_PX: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Dress {
    Road,
    Forest,
}

impl Dress {
    pub(crate) const ALL: [Self; 2] = [Self::Road, Self::Forest];
}

/// The road or the forest in hand. Once it is long enough to be one, it is the document's last.
pub(super) struct Laying {
    dress: Dress,
    width_m: f32,
    path: Vec<Vec2>,
    /// How many of its kind there were before it.
    earlier: usize,
}

impl Laying {
    pub(super) fn begin(dress: Dress, width_m: f32, document: &Document) -> Self {
        let earlier = if dress == Dress::Road { document.roads.len() } else { document.forests.len() };
        Self { dress, width_m, path: Vec::new(), earlier }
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
        let (extent_m, path) = (history.document().extent_m(), self.path.clone());
        let Document { roads, forests, .. } = history.edit();
        match self.dress {
            Dress::Road => {
                // Two ends and nothing between leave the way to the road.
                let road = Road::new(path, pointer.shift, self.width_m.round(), Texture::Road);
                roads.truncate(self.earlier);
                roads.extend((road.path.len() > 1).then(|| Arc::new(road)));
            }
            Dress::Forest => {
                forests.truncate(self.earlier);
                forests.push(Arc::new(Forest::natural(
                    Area::Swath { path, radius_m: 0.5 * self.width_m },
                    extent_m,
                )));
            }
        }
    }
}
