//! The selected strokes, and what can be done to all of them at once.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::limits::LimitError;
use ridgeline_document::{History, Sketch, Stroke};

use super::commit_within_limits;

/// How far a duplicate lies from its original, as a share of the map.
const DUPLICATE_OFFSET: Vec2 = Vec2::splat(0.04);
/// The longest wobble that smoothing takes out at one go, as a share of the map's longer side.
const SMOOTHING: f32 = 0.04;

/// Places in a sketch's list of strokes. They lapse while that list has another length, so a selection
/// outlives the undoing of a move, but never slips onto the strokes that follow a deleted one.
#[derive(Clone, Default)]
pub(crate) struct Selection {
    indices: BTreeSet<usize>,
    among: usize,
}

impl Selection {
    pub(super) fn of(indices: impl IntoIterator<Item = usize>, sketch: &Sketch) -> Self {
        Self { indices: indices.into_iter().collect(), among: sketch.strokes.len() }
    }

    pub(super) fn indices(&self, sketch: &Sketch) -> impl Iterator<Item = usize> + use<'_> {
        let holds = self.among == sketch.strokes.len();
        self.indices.iter().copied().filter(move |_| holds)
    }

    pub(crate) fn strokes<'a>(&self, sketch: &'a Sketch) -> impl Iterator<Item = &'a Stroke> {
        self.indices(sketch).map(|index| &*sketch.strokes[index])
    }

    /// The selected stroke, if there is just one.
    pub(crate) fn only<'a>(&self, sketch: &'a Sketch) -> Option<&'a Stroke> {
        self.strokes(sketch).next().filter(|_| self.indices.len() == 1)
    }

    pub(crate) fn contains(&self, index: usize, sketch: &Sketch) -> bool {
        self.among == sketch.strokes.len() && self.indices.contains(&index)
    }

    pub(crate) fn take_all(&mut self, sketch: &Sketch) {
        *self = Self::of(0..sketch.strokes.len(), sketch);
    }

    /// Replaces each selected stroke, as part of the open gesture.
    pub(crate) fn change(&self, history: &mut History, changed: impl Fn(&Stroke) -> Stroke) {
        for index in self.indices(&history.document().sketch) {
            let stroke = &mut history.edit().sketch.strokes[index];
            *stroke = Arc::new(changed(stroke));
        }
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
        history.apply(|document| {
            let sketch = &document.sketch;
            let kept = (0..sketch.strokes.len()).filter(|&index| !self.contains(index, sketch));
            document.sketch.strokes = kept.map(|index| Arc::clone(&sketch.strokes[index])).collect();
        });
    }

    /// Adds copies beside the selected strokes, and selects those.
    pub(crate) fn duplicate(&mut self, history: &mut History) -> Result<(), LimitError> {
        history.commit();
        let sketch = &mut history.edit().sketch;
        let offset = Stroke::allowed_offset(self.strokes(sketch), DUPLICATE_OFFSET);
        let copies: Vec<_> = self.strokes(sketch).map(|stroke| Arc::new(stroke.moved(offset))).collect();
        let first = sketch.strokes.len();
        sketch.strokes.extend(copies);
        let copies = Self::of(first..sketch.strokes.len(), sketch);
        commit_within_limits(history).map(|()| *self = copies)
    }
}
