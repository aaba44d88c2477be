//! A small lake or a small level place.

use glam::Vec2;

use super::{Bearing, Spine};
use crate::rivers::bend;
use crate::{Field, Footprint, Patch, line_length, mix, smoothstep, soft_clamped, spaced};

/// An island is dry from this height over its lake.
pub(super) const SHORE_M: f32 = 0.02;
/// Its shore strays from what was drawn by about this share of its bank's width.
const RAGGEDNESS: f32 = 0.08;
/// A large one also has coves of these wavelengths and reaches, in the same unit. They come in between these widths of bank.
const COVES: [(f32, f32); 3] = [(1.4, 0.06), (0.5, 0.028), (0.17, 0.011)];
const COVED_BANKS_M: [f32; 2] = [15.0, 600.0];
/// Together they take the shore no further than this from its line.
const MOST_STRAY: f32 = 0.3;
/// Each side of a plunge pool has this many steps, and strays by about this share of its width.
const POOL_STEPS: f32 = 24.0;
const POOL_RAGGEDNESS: f32 = 0.15;

/// Level ground inside a loop or along a line, with banks that slope to the land around.
#[derive(Clone)]
pub struct Pond {
    outline: Spine,
    /// Of the level ground along a line. A loop has none.
    half_width_m: Option<f32>,
    bank_m: f32,
    /// It covers the banks, and the middle of a loop.
    reach_m: f32,
}

impl Pond {
    /// The inside of `outline_m`, or what lies within half of `width_m` of it.
    pub fn new(outline_m: &[Vec2], width_m: Option<f32>) -> Self {
        let closing = outline_m.first().filter(|_| width_m.is_none());
        let outline = Spine::new(outline_m.iter().chain(closing).map(|&at_m| (at_m, 0.0)).collect());
        let across_m = width_m.unwrap_or((outline.bounds_m[1] - outline.bounds_m[0]).max_element());
        let (half_width_m, bank_m) = (width_m.map(|width_m| 0.5 * width_m), 0.5 * across_m);
        Self {
            outline,
            half_width_m,
            bank_m,
            reach_m: half_width_m.unwrap_or(0.0) + (1.0 + MOST_STRAY) * bank_m,
        }
    }

    /// The pool along `course_m`, which starts under a waterfall. It is widest near there, at about `radius_m`.
    pub(super) fn plunge_pool(course_m: &[Vec2], radius_m: f32, bank_m: f32) -> Self {
        let middle_m = spaced(course_m, line_length(course_m) / POOL_STEPS);
        let across = (middle_m[middle_m.len() - 1] - middle_m[0]).normalize_or_zero().perp();
        let shore_m = |side: f32| {
            middle_m.iter().enumerate().map(move |(step, &at_m)| {
                let along = (step as f32 / POOL_STEPS).min(1.0);
                // A pear, which is 1 wide a third of the way along.
                let way_m = side * radius_m * across * 1.5 * (3.0 * along).sqrt() * (1.0 - along);
                at_m + way_m * (1.0 + POOL_RAGGEDNESS * bend(at_m + way_m, 3.0 * radius_m))
            })
        };
        let outline_m: Vec<_> = shore_m(1.0).chain(shore_m(-1.0).rev()).collect();
        Self { bank_m, ..Self::new(&outline_m, None) }
    }

    /// How far from its line it changes the ground.
    pub fn reach_m(&self) -> f32 {
        self.reach_m
    }

    /// The lowest of `ground` on its shore, over which it would spill.
    pub fn spill_m(&self, ground: &Patch) -> f32 {
        let shore = self
            .ashore_m(&ground.footprint)
            .filter(|(_, ashore_m)| ashore_m.abs() < ground.footprint.cell_m());
        let lowest_m = shore.map(|(at, _)| ground.heights_m[at]).reduce(f32::min);
        lowest_m.unwrap_or_else(|| ground.height_at_m(self.outline.points[0].0))
    }

    /// Brings `ground` to `level_m`. The sea is left as it is.
    pub fn level(&self, Patch { footprint, heights_m }: &mut Patch, level_m: f32, sea_level_m: f32) {
        for (at, ashore_m) in self.ashore_m(footprint) {
            if heights_m[at] > sea_level_m {
                heights_m[at] = self.levelled_m(ashore_m, heights_m[at], level_m);
            }
        }
    }

    /// What that makes of `height_m` at one place on land.
    pub fn height_at_m(&self, position_m: Vec2, height_m: f32, level_m: f32) -> f32 {
        let bearing = self.outline.bearing(position_m, self.reach_m());
        bearing.map_or(height_m, |it| self.levelled_m(self.ashore_at_m(position_m, it), height_m, level_m))
    }

    fn levelled_m(&self, ashore_m: f32, height_m: f32, level_m: f32) -> f32 {
        // A cut rises at once, but fill goes on level for a little way, to hold the water.
        let from_m = if height_m < level_m { 0.15 } else { -0.3 } * self.bank_m;
        let share = smoothstep(self.bank_m, from_m, ashore_m) / smoothstep(self.bank_m, from_m, 0.0);
        mix(height_m, level_m, if ashore_m <= 0.0 { 1.0 } else { share })
    }

    /// Adds its water to `lakes`, which is how much of each sample of `footprint` is lake.
    pub fn fill(&self, lakes: &mut Field, footprint: &Footprint) {
        for (at, ashore_m) in self.ashore_m(footprint) {
            lakes[at] = lakes[at].max((0.5 - ashore_m / footprint.cell_m().min(self.bank_m)).min(1.0));
        }
    }

    /// Each sample that it may change, and how far that is from the shore: negative in the water.
    fn ashore_m(&self, footprint: &Footprint) -> impl Iterator<Item = ((usize, usize), f32)> {
        let bearings = self.outline.bearings(footprint, self.reach_m());
        bearings.into_iter().map(|(at, bearing)| (at, self.ashore_at_m(footprint.position_m(at), bearing)))
    }

    fn ashore_at_m(&self, position_m: Vec2, bearing: Bearing) -> f32 {
        let ashore_m = match self.half_width_m {
            Some(half_width_m) => bearing.distance_m - half_width_m,
            None if self.encloses(position_m) => -bearing.distance_m,
            None => bearing.distance_m,
        };
        let coving = smoothstep(COVED_BANKS_M[0].ln(), COVED_BANKS_M[1].ln(), self.bank_m.ln());
        let coves = COVES.map(|(wavelength, reach)| reach * bend(position_m, wavelength * self.bank_m));
        let stray = RAGGEDNESS * bend(position_m, 4.0 * self.bank_m) + coving * coves.iter().sum::<f32>();
        ashore_m + self.bank_m * soft_clamped(stray, MOST_STRAY)
    }

    /// By the winding number, so that a loop that crosses itself has no holes.
    fn encloses(&self, position_m: Vec2) -> bool {
        let turn = |&[(from_m, _), (to_m, _)]: &[(Vec2, f32); 2]| {
            let crosses = (from_m.y <= position_m.y) != (to_m.y <= position_m.y);
            let side = (to_m - from_m).perp_dot(position_m - from_m);
            if crosses && (side > 0.0) == (to_m.y > from_m.y) { side.signum() as i32 } else { 0 }
        };
        self.outline.points.array_windows().map(turn).sum::<i32>() != 0
    }
}
