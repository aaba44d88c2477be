//! What is selected, and what can be done to all of it at once.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::limits::LimitError;
use ridgeline_document::{Courses, Document, History, Stroke};

use super::{Item, commit_within_limits};

/// How far a duplicate lies from its original, as a share of the map.
const DUPLICATE_OFFSET: Vec2 = Vec2::splat(0.04);
/// The longest wobble that smoothing takes out at one go, as a share of the map's longer side.
const SMOOTHING: f32 = 0.04;

/// Places in a document's lists. They lapse while any list has another length, so a selection outlives the
/// undoing of a move, but never slips onto the strokes that follow a deleted one.
#[derive(Clone, Default)]
pub(crate) struct Selection {
    items: BTreeSet<Item>,
    among: [usize; 3],
}

impl Selection {
    pub(super) fn of(items: impl IntoIterator<Item = Item>, document: &Document) -> Self {
        Self { items: items.into_iter().collect(), among: Item::counts(document) }
    }

    pub(crate) fn items(&self, document: &Document) -> impl DoubleEndedIterator<Item = Item> + use<'_> {
        let holds = self.among == Item::counts(document);
        self.items.iter().copied().filter(move |_| holds)
    }

    pub(crate) fn is_empty(&self, document: &Document) -> bool {
        self.items(document).next().is_none()
    }

    pub(super) fn contains(&self, item: Item, document: &Document) -> bool {
        self.among == Item::counts(document) && self.items.contains(&item)
    }

    fn stroke_indices(&self, document: &Document) -> impl Iterator<Item = usize> + use<'_> {
        self.items(document)
            .filter_map(|item| if let Item::Stroke(index) = item { Some(index) } else { None })
    }

    pub(crate) fn first_stroke<'a>(&self, document: &'a Document) -> Option<&'a Stroke> {
        self.stroke_indices(document).next().map(|index| &*document.sketch.strokes[index])
    }

    /// The selected stroke, if nothing else is selected.
    pub(crate) fn only_stroke<'a>(&self, document: &'a Document) -> Option<&'a Stroke> {
        self.first_stroke(document).filter(|_| self.items.len() == 1)
    }

    /// Replaces each selected stroke, as part of the open gesture.
    pub(crate) fn change(&self, history: &mut History, changed: impl Fn(&Stroke) -> Stroke) {
        for index in self.stroke_indices(history.document()) {
            let stroke = &mut history.edit().sketch.strokes[index];
            *stroke = Arc::new(changed(stroke));
        }
    }

    /// Moves it all by as much of `offset` as lets everything keep its shape.
    pub(super) fn shift(&self, offset: Vec2, document: &mut Document) {
        let as_drawn = |item: Item| item.lines(document, &Courses::default());
        let lines: Vec<_> = self.items(document).flat_map(as_drawn).collect();
        let offset = Stroke::allowed_offset(lines.iter().map(Arc::as_ref), offset);
        self.items(document).for_each(|item| item.shift(offset, document));
    }

    pub(crate) fn smooth(&self, history: &mut History) -> Result<(), LimitError> {
        let extent_m = history.document().sketch.settings.extent_m;
        let radius_m = SMOOTHING * extent_m.max_element();
        history.commit();
        // Corners between long segments need points around them to be rounded with.
        self.change(history, |stroke| match stroke.is_line() {
            true => stroke.subdivided(extent_m, radius_m / 2.0).smoothed(extent_m, radius_m),
            false => stroke.clone(),
        });
        commit_within_limits(history)
    }

    pub(crate) fn delete(&self, history: &mut History) {
        history.apply(|document| self.items(document).rev().for_each(|item| item.remove(document)));
    }

    /// Adds copies beside what is selected, and selects those.
    pub(crate) fn duplicate(&mut self, history: &mut History) -> Result<(), LimitError> {
        history.commit();
        let document = history.edit();
        let copies: Vec<_> = self.items(document).map(|item| item.copy(document)).collect();
        let copies = Self::of(copies, document);
        copies.shift(DUPLICATE_OFFSET, document);
        commit_within_limits(history).map(|()| *self = copies)
    }
}
