//! How a sketch's strokes differ from those that were traced.
//!
//! Strokes are compared by where they run, so erasing part of a river removes only that part.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Point, Stroke, StrokeKind};
use ridgeline_terrain::{lerp, share_along};

/// A line that has moved less than this, sideways and up, is where it was.
const SAME_PLACE_CELLS: f32 = 0.25;
const SAME_HEIGHT_M: f32 = 1.0;

/// A stretch of a stroke, or one peak.
pub(super) struct Stretch {
    pub(super) kind: StrokeKind,
    pub(super) size: f32,
    /// In cells of the coarse ground, at most one apart.
    pub(super) path: Vec<Vec2>,
    /// The height of each position, where it is set or lies between two that are.
    pub(super) given_m: Vec<Option<f32>>,
}

pub(super) struct Edits {
    /// What was traced and is no longer there.
    pub(super) removed: Vec<Stretch>,
    /// What is there and was not traced.
    pub(super) added: Vec<Stretch>,
}

impl Edits {
    /// `span` is that of the coarse ground.
    pub(super) fn between(traced: &[Arc<Stroke>], strokes: &[Arc<Stroke>], span: Vec2) -> Self {
        let only_in = |these: &[Arc<Stroke>], those: &[Arc<Stroke>]| -> Vec<Stretch> {
            let changed = these.iter().filter(|stroke| !those.contains(stroke));
            changed.flat_map(|stroke| stretches(stroke, span)).collect()
        };
        let (old, new) = (only_in(traced, strokes), only_in(strokes, traced));
        Self {
            removed: old.iter().flat_map(|stretch| stretch.apart_from(&new)).collect(),
            added: new.iter().flat_map(|stretch| stretch.apart_from(&old)).collect(),
        }
    }

    /// Whether a line of `kind` was added through `position`.
    pub(super) fn adds(&self, kind: StrokeKind, position: Vec2) -> bool {
        self.added.iter().any(|added| added.kind == kind && added.heights_at(position).next().is_some())
    }

    /// Whether `removed` has only changed its height or width, and so leaves nothing to heal.
    pub(super) fn is_redrawn(&self, removed: &Stretch) -> bool {
        removed.path.iter().all(|&position| self.adds(removed.kind, position))
    }
}

impl Stretch {
    /// The parts of it that none of `others` runs along.
    fn apart_from(&self, others: &[Self]) -> Vec<Self> {
        let alike = || others.iter().filter(|other| (other.kind, other.size) == (self.kind, self.size));
        let is_shared = |&index: &usize| {
            let mut heights_m = alike().flat_map(|other| other.heights_at(self.path[index]));
            heights_m.any(|height_m| match (height_m, self.given_m[index]) {
                (Some(there_m), Some(here_m)) => (there_m - here_m).abs() < SAME_HEIGHT_M,
                // Without a height, a line asks for no other than it has.
                _ => true,
            })
        };
        let indices: Vec<_> = (0..self.path.len()).collect();
        let part = |run: &[usize]| Self {
            path: run.iter().map(|&index| self.path[index]).collect(),
            given_m: run.iter().map(|&index| self.given_m[index]).collect(),
            ..*self
        };
        indices.split(is_shared).filter(|run| !run.is_empty()).map(part).collect()
    }

    /// Its height each time that it passes through `position`.
    fn heights_at(&self, position: Vec2) -> impl Iterator<Item = Option<f32>> {
        (0..self.path.len()).filter_map(move |from| {
            let to = (from + 1).min(self.path.len() - 1);
            let share = share_along(self.path[from], self.path[to], position);
            let passes = self.path[from].lerp(self.path[to], share).distance(position) < SAME_PLACE_CELLS;
            let ends_m = self.given_m[from].zip(self.given_m[to]);
            passes.then(|| ends_m.map(|(from_m, to_m)| lerp(from_m, to_m, share)))
        })
    }
}

fn stretches(stroke: &Stroke, span: Vec2) -> Vec<Stretch> {
    let stretch = |points: &[Point]| {
        let (mut path, mut given_m) = (vec![points[0].position * span], vec![points[0].height_m]);
        for [from, to] in points.array_windows() {
            let steps = ((to.position - from.position) * span).length().ceil().max(1.0) as usize;
            path.extend(
                (1..=steps).map(|step| from.position.lerp(to.position, step as f32 / steps as f32) * span),
            );
            given_m.extend((1..=steps).map(|step| to.height_m.filter(|_| step == steps)));
        }
        bridge(&mut given_m);
        Stretch { kind: stroke.kind, size: stroke.size, path, given_m }
    };
    let points_in_each = if stroke.kind == StrokeKind::Peak { 1 } else { usize::MAX };
    stroke.points.chunks(points_in_each).map(stretch).collect()
}

/// Fills each gap between two heights.
fn bridge(given_m: &mut [Option<f32>]) {
    let given: Vec<_> = (0..given_m.len()).filter_map(|index| Some((index, given_m[index]?))).collect();
    for &[(first, from_m), (last, to_m)] in given.array_windows() {
        for (step, between_m) in given_m[first..last].iter_mut().enumerate() {
            *between_m = Some(lerp(from_m, to_m, step as f32 / (last - first) as f32));
        }
    }
}
