//! Anything that can be selected: a stroke, or a brushed road or forest.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Courses, Document, Forest, Identity, Origin, Road, Stroke};

/// Holds a place in the document's list of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Item {
    Forest(usize),
    Road(usize),
    Stroke(usize),
}

impl Item {
    /// In the order that the map draws them, the topmost last.
    pub(crate) fn all(document: &Document) -> impl DoubleEndedIterator<Item = Self> + use<> {
        let [forests, roads, strokes] =
            [document.forests.len(), document.roads.len(), document.sketch.strokes.len()]
                .map(|count| 0..count);
        forests.map(Self::Forest).chain(roads.map(Self::Road)).chain(strokes.map(Self::Stroke))
    }

    /// The number of its identity, which it keeps when others come and go.
    pub(super) fn number(self, Document { sketch, roads, forests, .. }: &Document) -> u64 {
        match self {
            Self::Forest(index) => forests[index].identity.number(),
            Self::Road(index) => roads[index].identity.number(),
            Self::Stroke(index) => sketch.strokes[index].identity.number(),
        }
    }

    /// Where it is shown.
    pub(crate) fn lines(self, document: &Document, courses: &Courses) -> Vec<Arc<Stroke>> {
        match self {
            Self::Forest(index) => vec![Arc::new(document.forests[index].area.line())],
            Self::Road(index) => courses.lines(&document.roads[index]),
            Self::Stroke(index) => vec![Arc::clone(&document.sketch.strokes[index])],
        }
    }

    pub(super) fn shift(self, offset: Vec2, Document { sketch, roads, forests, .. }: &mut Document) {
        match self {
            Self::Forest(index) => Arc::make_mut(&mut forests[index]).area.shift(offset),
            Self::Road(index) => Arc::make_mut(&mut roads[index]).shift(offset),
            Self::Stroke(index) => sketch.strokes[index] = Arc::new(sketch.strokes[index].moved(offset)),
        }
    }

    /// Adds a copy after the others of its kind, and returns that.
    pub(super) fn copy(self, Document { sketch, roads, forests, .. }: &mut Document) -> Self {
        let identity = Identity::fresh();
        match self {
            Self::Forest(index) => {
                forests.push(Arc::new(Forest { identity, ..Forest::clone(&forests[index]) }));
                Self::Forest(forests.len() - 1)
            }
            Self::Road(index) => {
                roads.push(Arc::new(Road { identity, ..Road::clone(&roads[index]) }));
                Self::Road(roads.len() - 1)
            }
            Self::Stroke(index) => {
                sketch.strokes.push(Arc::new(Stroke {
                    id: None,
                    identity,
                    origin: Origin::Drawn,
                    ..Stroke::clone(&sketch.strokes[index])
                }));
                Self::Stroke(sketch.strokes.len() - 1)
            }
        }
    }

    /// Those after it move up a place.
    pub(super) fn remove(self, Document { sketch, roads, forests, .. }: &mut Document) {
        match self {
            Self::Forest(index) => _ = forests.remove(index),
            Self::Road(index) => _ = roads.remove(index),
            Self::Stroke(index) => _ = sketch.strokes.remove(index),
        }
    }
}
