//! What is selected, and what can be done to all of it at once.

use std::collections::HashSet;
use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::limits::LimitError;
use ridgeline_document::{Document, History, Stroke};

use super::{Item, Zoom};

/// How far a duplicate lies from its original, as a share of the view.
const DUPLICATE_OFFSET: Vec2 = Vec2::splat(0.04);
/// The longest wobble that smoothing takes out at one go, as a share of the view.
const SMOOTHING: f32 = 0.04;

/// The numbers of the identities of some things, any of which may be gone for now.
#[derive(Clone, Default)]
pub(crate) struct Selection(HashSet<u64>);

impl Selection {
    pub(crate) fn of(items: impl IntoIterator<Item = Item>, document: &Document) -> Self {
        Self(items.into_iter().map(|item| item.number(document)).collect())
    }

    /// Where those that are in `document` are.
    pub(crate) fn items(&self, document: &Document) -> std::vec::IntoIter<Item> {
        let all = Item::all(document).take(if self.0.is_empty() { 0 } else { usize::MAX });
        all.filter(|&item| self.contains(item, document)).collect::<Vec<_>>().into_iter()
    }

    pub(crate) fn is_empty(&self, document: &Document) -> bool {
        self.items(document).len() == 0
    }

    pub(crate) fn contains(&self, item: Item, document: &Document) -> bool {
        self.0.contains(&item.number(document))
    }

    /// What is selected, if that is just one thing.
    pub(crate) fn only(&self, document: &Document) -> Option<Item> {
        let mut items = self.items(document);
        items.next().filter(|_| items.len() == 0)
    }

    /// Replaces the line of each, as part of the open gesture.
    pub(crate) fn change(&self, history: &mut History, changed: impl Fn(&Stroke) -> Stroke) {
        for item in self.items(history.document()) {
            item.set_line(changed(&item.line(history.document())), history.edit());
        }
    }

    /// Moves it all by as much of `offset` as lets everything keep its shape.
    pub(super) fn shift(&self, offset: Vec2, document: &mut Document) {
        let lines: Vec<_> = self.items(document).map(|item| item.line(document)).collect();
        let offset = Stroke::allowed_offset(lines.iter().map(Arc::as_ref), offset);
        self.items(document).for_each(|item| item.shift(offset, document));
    }

    pub(crate) fn smooth(&self, zoom: Zoom, history: &mut History) -> Result<(), LimitError> {
        let extent_m = history.document().sketch.settings.extent_m;
        let radius_m = SMOOTHING * zoom.share * extent_m.max_element();
        history.commit();
        // Corners between long segments need points around them to be rounded with.
        self.change(history, |stroke| match stroke.is_line() {
            true => stroke.subdivided(extent_m, radius_m / 2.0).smoothed(extent_m, radius_m),
            false => stroke.clone(),
        });
        history.commit_within_limits()
    }

    pub(crate) fn delete(&self, history: &mut History) {
        history.apply(|document| self.items(document).rev().for_each(|item| item.remove(document)));
    }

    /// Adds copies beside what is selected, and selects those.
    pub(crate) fn duplicate(&mut self, zoom: Zoom, history: &mut History) -> Result<(), LimitError> {
        history.commit();
        let document = history.edit();
        let copies: Vec<_> = self.items(document).map(|item| item.copy(document)).collect();
        let copies = Self::of(copies, document);
        copies.shift(zoom.share * DUPLICATE_OFFSET, document);
        history.commit_within_limits().map(|()| *self = copies)
    }
}
