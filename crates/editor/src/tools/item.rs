//! Anything that can be selected: a stroke, or a brushed road or forest.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Courses, Document, Stroke};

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
        let [forests, roads, strokes] = Self::counts(document).map(|count| 0..count);
        forests.map(Self::Forest).chain(roads.map(Self::Road)).chain(strokes.map(Self::Stroke))
    }

    pub(super) fn counts(Document { sketch, roads, forests, .. }: &Document) -> [usize; 3] {
        [forests.len(), roads.len(), sketch.strokes.len()]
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
        fn repeat<T: Clone>(list: &mut Vec<T>, index: usize) -> usize {
            list.push(list[index].clone());
            list.len() - 1
        }
        match self {
            Self::Forest(index) => Self::Forest(repeat(forests, index)),
            Self::Road(index) => Self::Road(repeat(roads, index)),
            Self::Stroke(index) => Self::Stroke(repeat(&mut sketch.strokes, index)),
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
