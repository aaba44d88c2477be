//! How one list of strokes differs from another.
//!
//! Strokes are compared by where they run, so changing part of a line changes only that part.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Point, Settings, Stroke, StrokeKind};
use ridgeline_terrain::{lerp, share_along};

/// Past this many pairs of places to compare, a changed stroke counts as changed from end to end.
const MOST_PAIRS: usize = 20_000_000;
/// A line that has moved less than this, sideways and up, is where it was.
const SAME_PLACE_CELLS: f32 = 0.25;
const SAME_HEIGHT_M: f32 = 1.0;

/// A stretch of a stroke, or one peak.
pub(crate) struct Stretch {
    pub(crate) kind: StrokeKind,
    /// As [`Stroke::bulk`] gives it.
    pub(crate) bulk: f32,
    pub(crate) rise_m: Option<f32>,
    /// In cells of the coarse ground, at most one apart.
    pub(crate) path: Vec<Vec2>,
    /// The height of each position, where it is set or lies between two that are.
    pub(crate) given_m: Vec<Option<f32>>,
}

pub(crate) struct Changes {
    /// What is no longer there.
    pub(crate) removed: Vec<Stretch>,
    /// What is new.
    pub(crate) added: Vec<Stretch>,
}

impl Changes {
    /// `span` is that of the coarse ground over the sketch's rectangle. On a survey, a line that has lost its
    /// heights asks for no others than it has.
    pub(crate) fn between(
        [old, new]: [&[Arc<Stroke>]; 2],
        settings: &Settings,
        span: Vec2,
        is_survey: bool,
    ) -> Self {
        let [old, new] = [[old, new], [new, old]].map(|[these, those]| -> Vec<_> {
            Stroke::lacking(these, those)
                .iter()
                .flat_map(|stroke| stretches(stroke, settings, span))
                .collect()
        });
        let places =
            |stretches: &[Stretch]| stretches.iter().map(|stretch| stretch.path.len()).sum::<usize>();
        if places(&old).saturating_mul(places(&new)) > MOST_PAIRS {
            return Self { removed: old, added: new };
        }
        Self {
            removed: old.iter().flat_map(|stretch| stretch.apart_from(&new, is_survey)).collect(),
            added: new.iter().flat_map(|stretch| stretch.apart_from(&old, is_survey)).collect(),
        }
    }

    /// Whether a line of `kind` was added through `position`.
    pub(crate) fn adds(&self, kind: StrokeKind, position: Vec2) -> bool {
        self.added.iter().any(|added| added.kind == kind && added.heights_at(position).next().is_some())
    }

    /// Whether `removed` has only changed its height or width, and so leaves nothing to heal.
    pub(crate) fn is_redrawn(&self, removed: &Stretch) -> bool {
        removed.path.iter().all(|&position| self.adds(removed.kind, position))
    }
}

impl Stretch {
    /// The parts of it that none of `others` runs along.
    fn apart_from(&self, others: &[Self], is_survey: bool) -> Vec<Self> {
        let alike = || {
            others
                .iter()
                .filter(|other| (other.kind, other.bulk, other.rise_m) == (self.kind, self.bulk, self.rise_m))
        };
        let is_shared = |&index: &usize| {
            let mut heights_m = alike().flat_map(|other| other.heights_at(self.path[index]));
            heights_m.any(|height_m| match (height_m, self.given_m[index]) {
                (Some(there_m), Some(here_m)) => (there_m - here_m).abs() < SAME_HEIGHT_M,
                (None, None) => true,
                _ => is_survey,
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

fn stretches(stroke: &Stroke, settings: &Settings, span: Vec2) -> Vec<Stretch> {
    let stretch = |points: &[Point]| {
        let (mut path, mut given_m) = (vec![points[0].position * span], vec![points[0].height_m]);
        for [from, to] in points.array_windows() {
            let steps = ((to.position - from.position) * span).length().ceil().max(1.0) as usize;
            path.extend(
                (1..=steps).map(|step| from.position.lerp(to.position, step as f32 / steps as f32) * span),
            );
            let ends_m = from.height_m.zip(to.height_m);
            let between_m =
                |step| ends_m.map(|(from_m, to_m)| lerp(from_m, to_m, step as f32 / steps as f32));
            given_m.extend((1..steps).map(between_m).chain([to.height_m]));
        }
        Stretch { kind: stroke.kind, bulk: stroke.bulk(settings), rise_m: stroke.rise_m, path, given_m }
    };
    let points_in_each = if stroke.kind == StrokeKind::Peak { 1 } else { usize::MAX };
    stroke.bridged(settings.extent_m).chunks(points_in_each).map(stretch).collect()
}
