//! The line that a road takes: midpoint displacement that prefers easy ground, then smoothing.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Point, Road, Stroke, StrokeKind};
use ridgeline_terrain::{Seed, Texture, lerp, line_length, spaced};

use super::grading::{WET_COST, smoothed};
use super::switchbacks::eased;
use super::{FinerLand, Plan, Water, bits, seed_at};

/// Stations along the map's longer side, unless they would be too close, or too many in all.
const STATIONS_ACROSS: f32 = 800.0;
const LEAST_STEP_M: f32 = 2.0;
const MOST_STATIONS: f32 = 100_000.0;
/// On cells this wide, a road that crosses fewer than the next has stations of its own, this many at most.
const WIDE_CELL_M: f32 = 100.0;
const SHORT_CELLS: f32 = 16.0;
const FINE_STATIONS: f32 = 400.0;
/// A stretch of fewer steps than this is not displaced.
const STRAIGHT_STEPS: f32 = 36.0;
/// A midpoint moves by up to this share of its stretch.
const MOST_DISPLACEMENT: f32 = 0.36;
/// On level ground, chance moves it by one of these shares.
const WHIMS: [f32; 6] = [-0.18, -0.135, -0.09, 0.09, 0.135, 0.18];
/// A metre at this grade costs as much as two level ones.
const TIRING_GRADE: f32 = 0.09;

/// A road's line on the map, or one part of it if it runs off.
pub(super) struct Route {
    /// At least two, evenly spaced, from the west and the north edge, 0 to 1.
    pub(super) stations: Vec<Vec2>,
    /// Whether it is too short for the plan to say how its ground lies.
    pub(super) is_fine: bool,
    pub(super) width_m: f32,
    pub(super) texture: Texture,
    pub(super) steepest_grade: Option<f32>,
    /// The height that is set at each station.
    pub(super) set_m: Vec<Option<f32>>,
    pub(super) waypoints: Option<Arc<[Vec2]>>,
}

pub(super) fn plan(
    roads: &[Arc<Road>],
    coarse: &Plan,
    water: &Water,
    finer: FinerLand<'_>,
    seed: Seed,
) -> Vec<Route> {
    let extent_m = coarse.extent_m;
    let length_m: f64 =
        roads.iter().map(|road| f64::from(line_length(&road.path) * extent_m.max_element())).sum();
    let step_m = (extent_m.max_element() / STATIONS_ACROSS).max(LEAST_STEP_M);
    // Whole multiples, so that the order of the sum cannot show.
    let step_m = step_m * (length_m as f32 / step_m / MOST_STATIONS).ceil().max(1.0);

    let mut routes = Vec::new();
    for road in roads {
        let (mut path, mut points) = (road.path.clone(), road.line().bridged(extent_m));
        let mut line_m: Vec<_> = path.iter().map(|&position| position * extent_m).collect();
        if line_m.iter().rev().map(|at| bits(at.to_array())).lt(line_m.iter().map(|at| bits(at.to_array()))) {
            line_m.reverse();
            path.reverse();
            points.reverse();
        }
        let is_fine = coarse.cell_m() > WIDE_CELL_M && line_length(&line_m) < SHORT_CELLS * coarse.cell_m();
        let step_m =
            if is_fine { (line_length(&line_m) / FINE_STATIONS).clamp(LEAST_STEP_M, step_m) } else { step_m };
        if road.winds {
            line_m = Surveyor { coarse, water, step_m }.wind(&line_m, seed);
        }
        let line_m = smoothed(spaced(&line_m, step_m), if road.winds { 5.0 } else { 2.0 });
        let drawn_m = spaced(&line_m, step_m);
        // A road whose heights are set stays where they were drawn.
        let grade = road.steepest_grade.filter(|_| road.heights_m.is_empty());
        let land = if is_fine { finer.finished } else { finer.planned };
        let eased_m = grade.and_then(|grade| eased(&drawn_m, grade, road.width_m, (coarse, water), land));
        let waypoints: Option<Arc<[Vec2]>> = (road.winds || eased_m.is_some()).then(|| path.into());
        let line_m = eased_m.unwrap_or(drawn_m);
        let set_m = set_heights_m(&points, extent_m, line_m.len());
        let line: Vec<_> = line_m.into_iter().map(|at_m| at_m / extent_m).zip(set_m).collect();
        // Rounding may put a road that runs along the edge just past it.
        let parts = line
            .split(|&(at, _)| !coarse.ground.footprint.contains(at * extent_m, 1e-4 * extent_m.max_element()))
            .filter(|part| part.len() > 1);
        routes.extend(parts.map(|part| {
            let (stations, set_m) = part.iter().copied().unzip();
            let Road { width_m, texture, steepest_grade, .. } = **road;
            Route { stations, is_fine, width_m, texture, steepest_grade, set_m, waypoints: waypoints.clone() }
        }));
    }
    routes.sort_by_cached_key(|Route { stations, width_m, texture, .. }| {
        (stations.iter().map(|at| bits(at.to_array())).collect::<Vec<_>>(), width_m.to_bits(), *texture)
    });
    routes
}

/// The height that `points` set at each of `count` stations, which lie evenly along them.
fn set_heights_m(points: &[Point], extent_m: Vec2, count: usize) -> Vec<Option<f32>> {
    let (mut set_m, walked_m) =
        (vec![None; count], Stroke::new(StrokeKind::River, points.into()).walked(extent_m));
    let station =
        |here_m: f32| (here_m / walked_m[points.len() - 1] * count.saturating_sub(1) as f32).round() as usize;
    let pins: Vec<_> = points
        .iter()
        .zip(&walked_m)
        .filter_map(|(it, &here_m)| Some((station(here_m), it.height_m?)))
        .collect();
    for (&(first, from_m), &(last, to_m)) in pins.iter().zip(pins.iter().skip(1).chain(pins.last())) {
        for (index, set_m) in set_m.iter_mut().enumerate().take(last + 1).skip(first) {
            *set_m = Some(lerp(from_m, to_m, (index - first) as f32 / (last - first).max(1) as f32));
        }
    }
    set_m
}

struct Surveyor<'a> {
    coarse: &'a Plan,
    water: &'a Water,
    step_m: f32,
}

impl Surveyor<'_> {
    fn wind(&self, waypoints_m: &[Vec2], seed: Seed) -> Vec<Vec2> {
        let mut line_m: Vec<_> = waypoints_m.iter().copied().take(1).collect();
        for &[from_m, to_m] in waypoints_m.array_windows() {
            self.displace(from_m, to_m, seed_at(seed_at(seed, from_m), to_m), &mut line_m);
        }
        line_m
    }

    /// Extends `line_m`, which ends at `from_m`, to `to_m`.
    fn displace(&self, from_m: Vec2, to_m: Vec2, seed: Seed, line_m: &mut Vec<Vec2>) {
        let length_m = from_m.distance(to_m);
        if length_m < STRAIGHT_STEPS * self.step_m {
            return line_m.push(to_m);
        }
        let (whim, straight_m) = (WHIMS[seed.below(WHIMS.len())], from_m.midpoint(to_m));
        let choices = (-8..=8).filter_map(|choice| {
            let share = MOST_DISPLACEMENT * choice as f32 / 8.0;
            let middle_m = straight_m + share * (to_m - from_m).perp();
            let reluctance = 24.0 * length_m * (share - whim).powi(2);
            self.coarse
                .holds(middle_m)
                .then(|| (self.cost(from_m, middle_m) + self.cost(middle_m, to_m) + reluctance, middle_m))
        });
        let middle_m =
            choices.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(straight_m, |(_, middle_m)| middle_m);
        self.displace(from_m, middle_m, seed.nth(0), line_m);
        self.displace(middle_m, to_m, seed.nth(1), line_m);
    }

    /// Of a straight stretch, in metres of dry and level road.
    fn cost(&self, from_m: Vec2, to_m: Vec2) -> f32 {
        let (ground, length_m) = (&self.coarse.ground, from_m.distance(to_m));
        let pieces = (length_m / (2.0 * self.coarse.cell_m())).ceil().clamp(2.0, 64.0);
        let (piece_m, at_m) = (length_m / pieces, |piece: usize| from_m.lerp(to_m, piece as f32 / pieces));
        let cost = |piece: usize| {
            let grade = (ground.height_at_m(at_m(piece + 1)) - ground.height_at_m(at_m(piece))) / piece_m;
            let is_wet = self.water.is_near(self.coarse, at_m(piece), 2.0 * self.coarse.cell_m());
            piece_m * (1.0 + (grade / TIRING_GRADE).powi(2) + WET_COST * f32::from(is_wet))
        };
        (0..pieces as usize).map(cost).sum()
    }
}
