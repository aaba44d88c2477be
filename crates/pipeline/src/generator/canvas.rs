//! The coarse grid that the generator works on, and strokes laid onto it.

use glam::Vec2;
use ridgeline_document::{Settings, Sketch, Stroke, StrokeKind};
use ridgeline_terrain::{Field, Seed, lerp, size_for};

use super::landforms::Landforms;

/// Samples along the longer side of the coarse ground, whatever the map's extent.
pub const COARSE_SAMPLES: usize = 256;
/// Past this many knots, a sketch is sampled more thinly, which bounds the work on a wild scribble.
const MOST_KNOTS: f32 = 150_000.0;

/// A map's settings, in the generator's terms.
#[derive(Clone, Copy)]
pub(super) struct Canvas {
    pub(super) size: [usize; 2],
    pub(super) cell_m: f32,
    pub(super) sea_level_m: f32,
    /// From the sea to the tallest peak. Every height that the generator picks is a share of this.
    pub(super) relief_m: f32,
    pub(super) seed: Seed,
    pub(super) landforms: Landforms,
}

impl Canvas {
    pub(super) fn of(settings: &Settings) -> Self {
        Self {
            size: size_for(settings.extent_m, COARSE_SAMPLES),
            cell_m: settings.extent_m.max_element() / (COARSE_SAMPLES - 1) as f32,
            sea_level_m: settings.sea_level_m,
            relief_m: (settings.peak_height_m() - settings.sea_level_m).max(1.0),
            seed: Seed::new(settings.seed),
            landforms: Landforms::of(settings.style),
        }
    }

    pub(super) fn span(&self) -> Vec2 {
        Vec2::from(self.size.map(|samples| (samples - 1) as f32))
    }

    /// How far inside the map a position is: negative outside.
    pub(super) fn inset_cells(&self, position: Vec2) -> f32 {
        position.min(self.span() - position).min_element()
    }

    /// Adds `change_m` to `heights_m`, easing off near sea level so that no shore moves.
    pub(super) fn shift(&self, heights_m: &mut Field, change_m: &Field) {
        heights_m.update(change_m, |height_m, change_m| {
            let above_m = height_m - self.sea_level_m;
            let (toward_sea_m, half_way_m) = (-change_m * above_m.signum(), 0.5 * above_m.abs());
            if toward_sea_m <= half_way_m {
                return height_m + change_m;
            }
            self.sea_level_m + 0.5 * above_m * (half_way_m / toward_sea_m).powf(1.5)
        });
    }

    /// The size of a grid with a quarter of the samples each way.
    pub(super) fn quarter_size(&self) -> [usize; 2] {
        self.size.map(|samples| samples.div_ceil(4))
    }
}

/// A place on a [`Line`].
#[derive(Clone, Copy)]
pub(super) struct Knot {
    /// In cells.
    pub(super) position: Vec2,
    pub(super) given_m: Option<f32>,
}

/// A stroke with a knot every cell.
pub(super) struct Line {
    pub(super) kind: StrokeKind,
    pub(super) size: f32,
    pub(super) knots: Vec<Knot>,
    /// The source of this stroke's own randomness; it stays the same as the stroke grows.
    pub(super) seed: Seed,
}

impl Line {
    pub(super) fn all_of(sketch: &Sketch, canvas: &Canvas) -> Vec<Self> {
        let strokes = || sketch.strokes.iter().filter(|stroke| !stroke.points.is_empty());
        let steps = strokes().flat_map(|stroke| stroke.points.windows(2));
        let length_cells: f32 =
            steps.map(|step| ((step[1].position - step[0].position) * canvas.span()).length()).sum();
        strokes().map(|stroke| Self::of(stroke, canvas, (length_cells / MOST_KNOTS).max(1.0))).collect()
    }

    fn of(stroke: &Stroke, canvas: &Canvas, spacing_cells: f32) -> Self {
        let corners = stroke
            .points
            .iter()
            .map(|point| Knot { position: point.position * canvas.span(), given_m: point.height_m });
        let mut knots: Vec<_> = corners.collect();
        let start = knots[0].position.round();
        if stroke.kind != StrokeKind::Peak {
            bridge_heights(&mut knots);
            knots = evenly_spaced(&knots, spacing_cells);
        }
        let seed = canvas.seed.nth(start.x as i64 as u64).nth(start.y as i64 as u64);
        Self { kind: stroke.kind, size: stroke.size, knots, seed }
    }

    pub(super) fn has_heights(&self) -> bool {
        self.knots.iter().any(|knot| knot.given_m.is_some())
    }

    /// Whether it has a height everywhere, and not just one: then it was traced, and needs no invention.
    pub(super) fn is_surveyed(&self) -> bool {
        self.knots.iter().all(|knot| knot.given_m.is_some())
            && self.knots.iter().any(|knot| knot.given_m != self.knots[0].given_m)
    }

    pub(super) fn positions(&self) -> Vec<Vec2> {
        self.knots.iter().map(|knot| knot.position).collect()
    }
}

/// Moves knots by up to `reach_cells`, since nature has no smooth curves. Lines that touch still do.
pub(super) fn wander(knots: &mut [Knot], canvas: &Canvas, wavelength_cells: f32, reach_cells: f32) {
    let waves = ["wander east", "wander south"].map(|name| canvas.seed.named(name).waves());
    for Knot { position, .. } in knots {
        let push = Vec2::from(waves.each_ref().map(|waves| waves.at(*position, wavelength_cells, 2)));
        *position += push * reach_cells / (1.5 + push.length_squared()).sqrt();
    }
}

/// Gives a height to the knots between two that have one.
fn bridge_heights(knots: &mut [Knot]) {
    let given: Vec<_> =
        knots.iter().enumerate().filter_map(|(index, knot)| Some((index, knot.given_m?))).collect();
    for &[(first, from_m), (last, to_m)] in given.array_windows() {
        let step = |index: usize| knots[index].position.distance(knots[index - 1].position);
        let steps: Vec<_> = (first + 1..=last).map(step).collect();
        let (length, mut walked) = (steps.iter().sum::<f32>().max(f32::EPSILON), 0.0);
        for (knot, step) in knots[first + 1..last].iter_mut().zip(steps) {
            walked += step;
            knot.given_m = Some(lerp(from_m, to_m, walked / length));
        }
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
            knots.push(Knot { position: from.position.lerp(to.position, share), given_m });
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
