//! Where roads meet, they come to one level.

use std::collections::HashMap;

use glam::{Vec2, Vec3Swizzles};
use ridgeline_terrain::Roadway;

use super::route::Route;

/// Roads that cross have stations within this many of their steps.
const CROSSING_STEPS: f32 = 0.75;
/// No more roads than this have a say in one square, which bounds the work on a heap of them.
const MOST_ROADS: usize = 6;

/// A station that is on the ground.
#[derive(Clone, Copy)]
struct Stop {
    road: usize,
    position_m: Vec2,
    level_m: f32,
    is_set: bool,
    /// A stop of another road meets it within the sum of these.
    radius_m: f32,
}

/// Sets the heights of `routes` wherever their `roads` meet: to any that is set there, or else to the mean.
/// Returns those that have changed.
pub(super) fn level(routes: &mut [Route], roads: &[Roadway]) -> Vec<usize> {
    let stops: Vec<_> = (0..roads.len()).flat_map(|road| stops(road, &routes[road], &roads[road])).collect();
    let square_m = 2.0 * stops.iter().map(|(_, stop)| stop.radius_m).fold(0.0, f32::max);
    let square = |stop: &Stop| (stop.position_m / square_m).to_array().map(|at| at as i32);
    let mut squares = HashMap::<_, Vec<Vec<Stop>>>::new();
    for (_, stop) in &stops {
        let roads = squares.entry(square(stop)).or_default();
        let is_full = roads.len() == MOST_ROADS;
        match roads.last_mut().filter(|last| last[0].road == stop.road) {
            Some(own) => own.push(*stop),
            None => roads.extend((!is_full).then(|| vec![*stop])),
        }
    }
    let mut changed = Vec::new();
    for &(station, own) in stops.iter().filter(|(_, stop)| !stop.is_set) {
        let ([x, y], gap_m) = (square(&own), |it: &Stop| it.position_m.distance(own.position_m));
        let around = (0..9).filter_map(|near| squares.get(&[x + near % 3 - 1, y + near / 3 - 1])).flatten();
        let others = around.filter(|stops| stops[0].road != own.road).flatten();
        let met = others.filter(|it| gap_m(it) < it.radius_m + own.radius_m);
        if let Some(other) = met.min_by(|a, b| gap_m(a).total_cmp(&gap_m(b))) {
            let level_m = if other.is_set { other.level_m } else { other.level_m.midpoint(own.level_m) };
            routes[own.road].set_m[station] = Some(level_m);
            changed.push(own.road);
        }
    }
    changed.dedup();
    changed
}

/// Those of the `road`th, each with its station.
fn stops(road: usize, route: &Route, way: &Roadway) -> Vec<(usize, Stop)> {
    let step_m = way.points_m[0].xz().distance(way.points_m[1].xz());
    let radius_m = 0.5 * way.width_m.max(CROSSING_STEPS * step_m);
    let stop = |station: usize| {
        let (point_m, is_set) = (way.points_m[station], route.set_m[station].is_some());
        (station, Stop { road, position_m: point_m.xz(), level_m: point_m.y, is_set, radius_m })
    };
    let is_aground = |station: &usize| !way.bridges.iter().any(|bridge| bridge.contains(station));
    (0..way.points_m.len()).filter(is_aground).map(stop).collect()
}
