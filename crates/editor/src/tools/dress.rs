//! The brushes that put roads, forests and towns on the land.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Area, Document, Forest, History, Identity, PlacedTown, Point, Road, Tag, Town};

use super::{Options, Pointer};

/// A new point is kept once the pointer is this far from the last.
const POINT_SPACING_PX: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Dress {
    Road,
    Forest,
    Town,
}

/// The thing in hand. Once it is long enough to be one, it is the document's last.
pub(super) struct Laying {
    dress: Dress,
    width_m: f32,
    options: Options,
    path: Vec<Vec2>,
    /// How many of its kind there were before it.
    earlier: usize,
}

impl Laying {
    pub(super) fn begin(dress: Dress, width_m: f32, options: Options, document: &Document) -> Self {
        let earlier = match dress {
            Dress::Road => document.roads.len(),
            Dress::Forest => document.forests.len(),
            Dress::Town => document.towns.len(),
        };
        Self { dress, width_m, options, path: Vec::new(), earlier }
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
        let Document { roads, forests, towns, .. } = history.edit();
        match self.dress {
            Dress::Road => {
                // Two ends and nothing between leave the way to the road.
                let road = Road::new(path, pointer.shift, self.width_m.round(), self.options.surface);
                let road = Road { steepest_grade: self.options.steepest_grade, ..road };
                roads.truncate(self.earlier);
                roads.extend((road.path.len() > 1).then(|| Arc::new(road)));
            }
            Dress::Town => {
                let radius_m = 0.5 * self.width_m;
                let houses =
                    self.options.houses.map_or(Town::usual_houses(radius_m), |houses| houses as usize);
                towns.truncate(self.earlier);
                towns.push(PlacedTown {
                    town: Town { position, radius_m, houses },
                    tag: Tag::default(),
                    identity: Identity::fresh(),
                });
            }
            Dress::Forest => {
                forests.truncate(self.earlier);
                let natural = Forest::natural(Area::Swath { path, radius_m: 0.5 * self.width_m }, extent_m);
                let trees_per_hectare = self.options.trees_per_hectare.unwrap_or(natural.trees_per_hectare);
                forests.push(Arc::new(Forest {
                    trees_per_hectare,
                    species: self.options.species.into_iter().collect(),
                    ..natural
                }));
            }
        }
    }
}
