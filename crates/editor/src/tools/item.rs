//! Anything that can be selected: a stroke, a retouch, or a road, a forest or a town that is not a script's.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{
    Courses, Document, Forest, Identity, Origin, PlacedTown, Retouch, Road, Stroke, Tag,
};

use super::{Dress, Tool, Touch};

/// Holds a place in the document's list of its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Item {
    Forest(usize),
    Retouch(usize),
    Road(usize),
    Town(usize),
    Stroke(usize),
}

impl Item {
    /// In the order that the map draws them, the topmost last.
    pub(crate) fn all(document: &Document) -> impl DoubleEndedIterator<Item = Self> + use<> {
        let Document { forests, retouches, roads, towns, sketch, .. } = document;
        let [forests, retouches, roads, strokes] =
            [forests.len(), retouches.len(), roads.len(), sketch.strokes.len()].map(|count| 0..count);
        let brushed = forests.map(Self::Forest).chain(retouches.map(Self::Retouch));
        brushed
            .chain(roads.map(Self::Road))
            .chain((0..towns.len()).map(Self::Town))
            .chain(strokes.map(Self::Stroke))
    }

    /// Those that are not hidden.
    pub(crate) fn shown(document: &Document) -> impl DoubleEndedIterator<Item = Self> {
        Self::all(document).filter(|item| !item.tag(document).is_hidden)
    }

    /// The number of its identity, which it keeps when others come and go.
    pub(crate) fn number(self, Document { sketch, roads, forests, retouches, towns, .. }: &Document) -> u64 {
        match self {
            Self::Forest(index) => forests[index].identity.number(),
            Self::Retouch(index) => retouches[index].identity.number(),
            Self::Road(index) => roads[index].identity.number(),
            Self::Town(index) => towns[index].identity.number(),
            Self::Stroke(index) => sketch.strokes[index].identity.number(),
        }
    }

    /// The one that makes such things.
    pub(crate) fn tool(self, document: &Document) -> Tool {
        match self {
            Self::Forest(_) => Tool::Dress(Dress::Forest),
            Self::Retouch(index) => Tool::Retouch(Touch::of(&document.retouches[index].effect)),
            Self::Road(_) => Tool::Dress(Dress::Road),
            Self::Town(_) => Tool::Dress(Dress::Town),
            Self::Stroke(index) => Tool::Brush(document.sketch.strokes[index].kind),
        }
    }

    pub(crate) fn tag(self, Document { sketch, roads, forests, retouches, towns, .. }: &Document) -> &Tag {
        match self {
            Self::Forest(index) => &forests[index].tag,
            Self::Retouch(index) => &retouches[index].tag,
            Self::Road(index) => &roads[index].tag,
            Self::Town(index) => &towns[index].tag,
            Self::Stroke(index) => &sketch.strokes[index].tag,
        }
    }

    pub(crate) fn tag_mut(
        self,
        Document { sketch, roads, forests, retouches, towns, .. }: &mut Document,
    ) -> &mut Tag {
        match self {
            Self::Forest(index) => &mut Arc::make_mut(&mut forests[index]).tag,
            Self::Retouch(index) => &mut Arc::make_mut(&mut retouches[index]).tag,
            Self::Road(index) => &mut Arc::make_mut(&mut roads[index]).tag,
            Self::Town(index) => &mut towns[index].tag,
            Self::Stroke(index) => &mut Arc::make_mut(&mut sketch.strokes[index]).tag,
        }
    }

    /// As it was drawn.
    pub(crate) fn line(self, document: &Document) -> Arc<Stroke> {
        match self {
            Self::Forest(index) => Arc::new(document.forests[index].area.line()),
            Self::Retouch(index) => Arc::new(Stroke::along(&document.retouches[index].path)),
            Self::Road(index) => Arc::new(document.roads[index].line()),
            Self::Town(index) => Arc::new(Stroke::along(&[document.towns[index].town.position])),
            Self::Stroke(index) => Arc::clone(&document.sketch.strokes[index]),
        }
    }

    /// Gives it another [line](Self::line).
    pub(crate) fn set_line(
        self,
        line: Stroke,
        Document { sketch, roads, forests, retouches, towns, .. }: &mut Document,
    ) {
        match self {
            Self::Forest(index) => Arc::make_mut(&mut forests[index]).area.follow(&line),
            Self::Retouch(index) => Arc::make_mut(&mut retouches[index]).follow(&line),
            Self::Road(index) => Arc::make_mut(&mut roads[index]).follow(&line),
            Self::Town(index) => towns[index].town.position = line.points[0].position,
            Self::Stroke(index) => sketch.strokes[index] = Arc::new(line),
        }
    }

    /// Where it is shown.
    pub(crate) fn lines(self, document: &Document, courses: &Courses) -> Vec<Arc<Stroke>> {
        match self {
            Self::Road(index) => courses.lines(&document.roads[index]),
            _ => vec![self.line(document)],
        }
    }

    pub(super) fn shift(self, offset: Vec2, document: &mut Document) {
        match self {
            Self::Forest(index) => Arc::make_mut(&mut document.forests[index]).shift(offset),
            _ => self.set_line(self.line(document).moved(offset), document),
        }
    }

    /// Adds a copy after the others of its kind, and returns that.
    pub(super) fn copy(
        self,
        Document { sketch, roads, forests, retouches, towns, .. }: &mut Document,
    ) -> Self {
        let identity = Identity::fresh();
        match self {
            Self::Forest(index) => {
                forests.push(Arc::new(Forest { identity, ..Forest::clone(&forests[index]) }));
                Self::Forest(forests.len() - 1)
            }
            Self::Retouch(index) => {
                retouches.push(Arc::new(Retouch { identity, ..Retouch::clone(&retouches[index]) }));
                Self::Retouch(retouches.len() - 1)
            }
            Self::Road(index) => {
                roads.push(Arc::new(Road { identity, ..Road::clone(&roads[index]) }));
                Self::Road(roads.len() - 1)
            }
            Self::Town(index) => {
                towns.push(PlacedTown { identity, ..towns[index].clone() });
                Self::Town(towns.len() - 1)
            }
            Self::Stroke(index) => {
                let original = Stroke::clone(&sketch.strokes[index]);
                sketch.strokes.push(Arc::new(Stroke {
                    id: None,
                    identity,
                    origin: Origin::Drawn,
                    ..original
                }));
                Self::Stroke(sketch.strokes.len() - 1)
            }
        }
    }

    /// Those after it move up a place.
    pub(super) fn remove(self, Document { sketch, roads, forests, retouches, towns, .. }: &mut Document) {
        match self {
            Self::Forest(index) => _ = forests.remove(index),
            Self::Retouch(index) => _ = retouches.remove(index),
            Self::Road(index) => _ = roads.remove(index),
            Self::Town(index) => _ = towns.remove(index),
            Self::Stroke(index) => _ = sketch.strokes.remove(index),
        }
    }
}
