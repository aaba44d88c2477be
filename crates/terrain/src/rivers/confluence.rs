//! Where one river runs into another.

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::{River, Station};
use crate::smoothstep;

/// A mouth this near to another river runs into it.
const REACH_CELLS: f32 = 3.0;
/// A tributary is level with its trunk where their beds touch, and climbs away at no more than this slope.
const MOUTH_SLOPE: f32 = 0.7;

/// The stations of the rivers so far, sorted into squares.
pub(super) struct Confluences {
    square_m: f32,
    stations: FxHashMap<[i32; 2], Vec<Station>>,
}

impl Confluences {
    /// For rivers that were found on cells of `cell_m`.
    pub(super) fn new(cell_m: f32) -> Self {
        Self { square_m: REACH_CELLS * cell_m, stations: FxHashMap::default() }
    }

    fn square(&self, position_m: Vec2) -> [i32; 2] {
        (position_m / self.square_m).to_array().map(|at| at as i32)
    }

    pub(super) fn add(&mut self, river: &River) {
        let square = |station: &Station| self.square(station.position_m);
        let runs = river.stations.chunk_by(|a, b| square(a) == square(b));
        for (square, run) in runs.map(|run| (square(&run[0]), run)).collect::<Vec<_>>() {
            self.stations.entry(square).or_default().extend(run);
        }
    }

    /// The nearest station within a square's side.
    pub(super) fn nearest(&self, position_m: Vec2) -> Option<Station> {
        let [x, y] = self.square(position_m);
        let around =
            (0..9).filter_map(|near| self.stations.get(&[x + near % 3 - 1, y + near / 3 - 1])).flatten();
        let (gap_m2, nearest) = around
            .map(|it| (it.position_m.distance_squared(position_m), it))
            .reduce(|a, b| if b.0 < a.0 { b } else { a })?;
        (gap_m2.sqrt() < self.square_m).then_some(*nearest)
    }

    /// Bends the end of `river` down into a trunk that is at most `sill_m` above it, and returns where they meet.
    pub(super) fn join(&self, river: &mut River, sill_m: f32) -> Option<Station> {
        let (mouth, bend_m) = (river.mouth(), 1.5 * self.square_m);
        let is_low = |trunk: &Station, own: &Station| trunk.level_m <= own.level_m + sill_m;
        let is_near_mouth = |station: &&Station| station.position_m.distance(mouth.position_m) < bend_m;
        let last_reach =
            river.stations.len() - river.stations[1..].iter().rev().take_while(is_near_mouth).count();
        let touches = |station: &Station| {
            self.nearest(station.position_m).is_some_and(|trunk| {
                is_low(&trunk, station) && trunk.position_m.distance(station.position_m) < trunk.width_m
            })
        };
        if let Some(first) = river.stations[last_reach..].iter().position(touches) {
            river.stations.truncate(last_reach + first + 1);
        }
        let end_m = river.mouth().position_m;
        let trunk = self.nearest(end_m).filter(|trunk| is_low(trunk, &river.mouth()))?;
        let drop_m = (river.mouth().level_m - trunk.brink_m).max(0.0);
        let mut from_end_m = 0.0;
        let mut before_m = end_m;
        for station in river.stations.iter_mut().rev() {
            from_end_m += std::mem::replace(&mut before_m, station.position_m).distance(station.position_m);
            let share = smoothstep(bend_m, 0.0, from_end_m);
            if share == 0.0 {
                break;
            }
            station.position_m += (trunk.position_m - end_m) * share;
            station.level_m -= drop_m * share;
            if let Some(beside) = self.nearest(station.position_m) {
                let gap_m =
                    station.position_m.distance(beside.position_m) - station.width_m.midpoint(beside.width_m);
                station.level_m = station.level_m.min(beside.brink_m + MOUTH_SLOPE * gap_m.max(0.0));
            }
        }
        Some(trunk)
    }
}
