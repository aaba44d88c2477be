//! Strokes laid onto the canvas.

use glam::Vec2;
use ridgeline_document::{Settings, Sketch, Stroke, StrokeKind};
use ridgeline_terrain::{Grid, Seed, lerp, smoothstep};

use super::canvas::Canvas;
use super::stamp;

/// Past this many knots, a sketch is sampled more thinly, which bounds the work on a wild scribble.
const MOST_KNOTS: f32 = 100_000.0;
/// A tracing has at least this many lines with a height at least this often.
const FEWEST_SURVEYED_LINES: usize = 3;
const SURVEY_SPACING_CELLS: f32 = 12.0;
/// A line is slack this far from a point whose height is set.
const SLACKENING_CELLS: f32 = 10.0;
/// A ridge keeps the height that is set at its end for this much further.
const RUN_ON_CELLS: u8 = 3;

/// A place on a [`Line`].
#[derive(Clone, Copy)]
pub(super) struct Knot {
    /// In cells.
    pub(super) position: Vec2,
    pub(super) given_m: Option<f32>,
    /// From 0 at a point of a ridge or a river whose height is set, which must stay where it is, to 1 away from any.
    pub(super) slack: f32,
}

impl Knot {
    pub(super) fn at(position: Vec2, given_m: Option<f32>) -> Self {
        Self { position, given_m, slack: 1.0 }
    }
}

/// A stroke with evenly spaced knots, or one point of a peak.
pub(super) struct Line {
    pub(super) kind: StrokeKind,
    /// As [`Stroke::bulk`] gives it.
    pub(super) bulk: f32,
    pub(super) width_cells: Option<f32>,
    pub(super) rise_m: Option<f32>,
    /// The radius of the land around a crest, where it is drawn into the sea, a lake or a basin.
    pub(super) island_cells: Option<f32>,
    pub(super) knots: Vec<Knot>,
    /// One, unless the sketch is very long.
    pub(super) spacing_cells: f32,
    /// Whether it is part of a tracing of real ground, and so is taken just as it is.
    pub(super) is_surveyed: bool,
    /// The source of this stroke's own randomness; it stays the same as the stroke grows.
    pub(super) seed: Seed,
}

impl Line {
    /// The strokes that can shape the map.
    pub(super) fn all_of(sketch: &Sketch, canvas: &Canvas) -> Vec<Self> {
        let strokes =
            || sketch.strokes.iter().filter(|it| !it.points.is_empty() && it.kind != StrokeKind::Region);
        let steps = strokes().flat_map(|stroke| stroke.points.windows(2));
        let length_cells: f32 =
            steps.map(|step| ((step[1].position - step[0].position) * canvas.own_span()).length()).sum();
        let spacing_cells = (length_cells / MOST_KNOTS).max(1.0);
        let (mut lines, mut has_peak) = (Vec::new(), Grid::filled(canvas.size, false));
        for stroke in strokes() {
            let line_of = |stroke: &Stroke| Self::of(stroke, &sketch.settings, canvas, spacing_cells);
            if stroke.kind != StrokeKind::Peak {
                lines.push(line_of(stroke));
                continue;
            }
            for &point in &stroke.points {
                let cell = has_peak.cell_at(canvas.cells_at(point.position));
                if !std::mem::replace(&mut has_peak[cell], true) {
                    let (width_m, rise_m) = (stroke.width_m, stroke.rise_m);
                    lines.push(line_of(&Stroke { width_m, rise_m, ..Stroke::new(stroke.kind, vec![point]) }));
                }
            }
        }
        // A range beyond the edge still has its foot on the map, but a river there is nothing to it.
        let is_on_map = |knot: &Knot| canvas.inset_cells(knot.position) >= 0.0;
        lines.retain(|line| line.kind != StrokeKind::River || line.knots.iter().any(is_on_map));

        let surveyed = || lines.iter().filter(|line| line.is_surveyed);
        if surveyed().count() < FEWEST_SURVEYED_LINES || surveyed().all(|line| line.kind != StrokeKind::River)
        {
            lines.iter_mut().for_each(|line| line.is_surveyed = false);
        }
        lines
            .iter_mut()
            .filter(|line| line.kind == StrokeKind::Ridge && !line.is_surveyed)
            .for_each(Self::run_on);
        lines
    }

    /// Leads a ridge on past each end whose height is set. The very tip of a crest is worn down.
    fn run_on(&mut self) {
        for _ in 0..2 {
            self.knots.reverse();
            if let [.., before, end @ Knot { given_m: Some(_), .. }] = self.knots[..] {
                let step = (end.position - before.position).normalize_or_zero();
                let onward = |cells| Knot { position: end.position + step * f32::from(cells), ..end };
                self.knots.extend((1..=RUN_ON_CELLS).map(onward));
            }
        }
    }

    fn of(stroke: &Stroke, settings: &Settings, canvas: &Canvas, spacing_cells: f32) -> Self {
        let Stroke { kind, width_m, rise_m, ref points, .. } = *stroke;
        let corners = stroke
            .bridged(settings.extent_m)
            .into_iter()
            .map(|point| Knot::at(canvas.cells_at(point.position), point.height_m));
        let mut knots = evenly_spaced(&corners.collect::<Vec<_>>(), spacing_cells);
        let start = (knots[0].position - canvas.origin()).round();
        if matches!(kind, StrokeKind::Ridge | StrokeKind::River) {
            let walked_cells = stroke.walked(canvas.own_span()).into_iter().zip(points);
            for (cells, _) in walked_cells.filter(|(_, point)| point.height_m.is_some()) {
                hold(&mut knots, cells, spacing_cells);
            }
        }
        let has_many_heights = points.iter().all(|point| point.height_m.is_some())
            && knots.len() as f32 * spacing_cells < SURVEY_SPACING_CELLS * (points.len() - 1) as f32;
        // A real river may be level, across a lake. A level ridge is a brush's.
        let is_level = points.iter().all(|point| point.height_m == points[0].height_m);
        let is_surveyed =
            has_many_heights && (kind == StrokeKind::River || kind == StrokeKind::Ridge && !is_level);
        let seed = canvas.seed.nth(start.x as i64 as u64).nth(start.y as i64 as u64);
        let width_cells = width_m.map(|width_m| width_m / canvas.cell_m);
        Self {
            kind,
            bulk: stroke.bulk(settings).min(3.0),
            width_cells,
            rise_m,
            island_cells: None,
            knots,
            spacing_cells,
            is_surveyed,
            seed,
        }
    }

    pub(super) fn has_heights(&self) -> bool {
        self.knots.iter().any(|knot| knot.given_m.is_some())
    }

    /// The greatest height that is set for it, where any rise is measured from `base_m`.
    pub(super) fn top_m(&self, base_m: f32) -> Option<f32> {
        let given_m = self.knots.iter().filter_map(|knot| knot.given_m).reduce(f32::max);
        given_m.or(self.rise_m.map(|rise_m| base_m + rise_m))
    }

    pub(super) fn positions(&self) -> impl Iterator<Item = Vec2> {
        self.knots.iter().map(|knot| knot.position)
    }
}

/// Takes the slack out of `knots`, which are `spacing_cells` apart, around the place that is `cells` along them.
fn hold(knots: &mut [Knot], cells: f32, spacing_cells: f32) {
    let near = stamp::covered(cells / spacing_cells, SLACKENING_CELLS / spacing_cells, knots.len());
    for (index, knot) in near.clone().zip(&mut knots[near]) {
        let from_cells = (index as f32 * spacing_cells - cells).abs();
        knot.slack = knot.slack.min(smoothstep(0.0, SLACKENING_CELLS, from_cells));
    }
}

/// Moves knots by up to `reach_cells`, since nature has no smooth curves. Slack lines that touch still do.
pub(super) fn wander(knots: &mut [Knot], canvas: &Canvas, wavelength_cells: f32, reach_cells: f32) {
    let waves = ["wander east", "wander south"].map(|name| canvas.seed.named(name).waves());
    for Knot { position, slack, .. } in knots {
        let push = Vec2::from(
            waves.each_ref().map(|waves| waves.at(*position - canvas.origin(), wavelength_cells, 2)),
        );
        *position += push * *slack * reach_cells / (1.5 + push.length_squared()).sqrt();
    }
}

/// Knots `spacing_cells` apart along `corners`, and one at each end.
pub(super) fn evenly_spaced(corners: &[Knot], spacing_cells: f32) -> Vec<Knot> {
    let mut knots = vec![corners[0]];
    let mut until_next = spacing_cells;
    for [from, to] in corners.array_windows() {
        let length = from.position.distance(to.position);
        while until_next < length {
            let share = until_next / length;
            let given_m = from.given_m.zip(to.given_m).map(|(from_m, to_m)| lerp(from_m, to_m, share));
            knots.push(Knot::at(from.position.lerp(to.position, share), given_m));
            until_next += spacing_cells;
        }
        until_next -= length;
        // A lone height has no stretch to fall on, and must not be stepped over.
        if from.given_m.is_none() && to.given_m.is_some() {
            knots.push(*to);
        }
    }
    knots.extend(corners[1..].last());
    knots
}
