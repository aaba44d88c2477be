//! Spacing, smoothing and moving the line of a river.

use glam::Vec2;

use super::{River, Station};
use crate::{Footprint, Patch, steadied};

/// A shorter line is no river.
pub(super) const FEWEST_STATIONS: usize = 6;
/// Closer than a cell, so that the nearest samples form an unbroken chain.
pub(super) const SPACING_CELLS: f32 = 0.8;
/// The coarse ground falls in steps, which are spread over this many stations to either side.
const GRADING_STATIONS: usize = 4;
/// That raises a bed by at most this, or a river would leave the foot of a cliff on an embankment.
const MOST_FILL_CELLS: f32 = 0.1;
/// The search for the lowest ground moves this far aside at most from one station to the next.
const SIDESTEP_CELLS: f32 = 0.5;
/// A line follows a survey's valleys on at most this many times the samples that it was found on.
const FINEST_FOLLOWING: f32 = 4.0;

impl River {
    /// Moves a line that was found on cells of `found_on_m` into the bottom of its valley on finer ground,
    /// which has `height_m` on `footprint`.
    pub fn follow(&mut self, footprint: &Footprint, height_m: impl Fn(Vec2) -> f32, found_on_m: f32) {
        let cell_m = footprint.cell_m().max(found_on_m / FINEST_FOLLOWING);
        if cell_m < 0.9 * found_on_m {
            self.space(SPACING_CELLS * cell_m);
            self.sink(&height_m, footprint, cell_m, found_on_m / cell_m);
            let mut level_m = f32::MAX;
            for station in &mut self.stations {
                level_m = level_m.min(height_m(station.position_m));
                (station.level_m, station.brink_m) = (level_m, level_m);
            }
        }
    }

    /// Puts its stations `step_m` apart.
    pub(super) fn space(&mut self, step_m: f32) {
        let (mut stations, mut until_next_m) = (Vec::new(), 0.0);
        for &[from, to] in self.stations.array_windows() {
            let length_m = from.position_m.distance(to.position_m);
            while until_next_m < length_m {
                stations.push(from.lerp(to, until_next_m / length_m));
                until_next_m += step_m;
            }
            until_next_m -= length_m;
        }
        stations.extend(self.stations.last());
        self.stations = stations;
    }

    /// Cuts each corner, which doubles its stations (Chaikin, 1974). The ends stay.
    pub(super) fn round(&mut self) {
        let cuts =
            self.stations.array_windows().flat_map(|&[from, to]| [0.25, 0.75].map(|at| from.lerp(to, at)));
        self.stations = [self.stations[0]].into_iter().chain(cuts).chain([self.mouth()]).collect();
    }

    /// Spreads the falls that it has on cells of `cell_m`. Its ends keep their levels.
    pub(super) fn grade(&mut self, cell_m: f32) {
        let levels_m: Vec<_> = self.stations.iter().map(|station| station.level_m).collect();
        let mut level_m = f32::INFINITY;
        for (index, station) in self.stations.iter_mut().enumerate() {
            let reach = GRADING_STATIONS.min(index).min(levels_m.len() - 1 - index);
            let rises_m =
                levels_m[index - reach..=index + reach].iter().map(|near_m| near_m - station.level_m);
            let rise_m = rises_m.sum::<f32>() / (2 * reach + 1) as f32;
            level_m = level_m.min(station.level_m + rise_m.min(MOST_FILL_CELLS * cell_m));
            station.level_m = level_m;
        }
    }

    /// Moves it into the bottom of its valley on `ground`, up to `reach_cells` to either side.
    pub(super) fn sink_into(&mut self, ground: &Patch, reach_cells: f32) {
        let footprint = ground.footprint;
        self.sink(|at_m| ground.height_at_m(at_m), &footprint, footprint.cell_m(), reach_cells);
    }

    /// Takes the lowest smooth line within `reach_cells` to either side, by dynamic programming.
    fn sink(&mut self, height_m: impl Fn(Vec2) -> f32, within: &Footprint, cell_m: f32, reach_cells: f32) {
        let middle_m = steadied(&self.stations.iter().map(|station| station.position_m).collect::<Vec<_>>());
        let (last, sidesteps) = (middle_m.len() - 1, (reach_cells / SIDESTEP_CELLS) as usize);
        let (lanes, [north_west_m, south_east_m]) =
            (2 * sidesteps + 1, within.corners_m().map(|at_m| at_m.as_vec2()));
        let asides_m: Vec<_> =
            (0..=last).map(|index| aside(&middle_m, index, 3) * SIDESTEP_CELLS * cell_m).collect();
        let place_m = |index: usize, lane: usize| {
            (middle_m[index] + asides_m[index] * (lane as f32 - sidesteps as f32))
                .clamp(north_west_m, south_east_m)
        };
        let (mut costs_m, mut came_from) = (vec![0.0_f32; lanes], Vec::with_capacity(middle_m.len() * lanes));
        let mut before_m = costs_m.clone();
        for (index, &centre_m) in middle_m.iter().enumerate() {
            std::mem::swap(&mut before_m, &mut costs_m);
            let datum_m = height_m(centre_m);
            for (lane, cost_m) in costs_m.iter_mut().enumerate() {
                let choices = [lane, lane.saturating_sub(1), (lane + 1).min(lanes - 1)].into_iter();
                let best = choices.min_by(|&a, &b| before_m[a].total_cmp(&before_m[b])).unwrap_or(lane);
                // Across level ground, the line stays where it was.
                let straying_m = 1e-3 * cell_m * lane.abs_diff(sidesteps) as f32;
                *cost_m = before_m[best] + (height_m(place_m(index, lane)) - datum_m) + straying_m;
                came_from.push(best);
            }
        }
        let mut lane = (0..lanes).min_by(|&a, &b| costs_m[a].total_cmp(&costs_m[b])).unwrap_or(sidesteps);
        let mut line_m = middle_m.clone();
        for index in (0..=last).rev() {
            line_m[index] = place_m(index, lane);
            lane = came_from[index * lanes + lane];
        }
        for (index, station) in self.stations.iter_mut().enumerate() {
            let radius = usize::from(index != 0 && index != last);
            station.position_m =
                0.25 * (line_m[index - radius] + line_m[index + radius]) + 0.5 * line_m[index];
        }
    }

    /// Its stretches between dams of `highest_dam_m` on `ground`, with levels that never rise.
    pub(super) fn descents(mut self, ground: &Patch, sea_level_m: f32, highest_dam_m: f32) -> Vec<Self> {
        for station in &mut self.stations {
            station.level_m = ground.height_at_m(station.position_m);
        }
        let (mut descents, mut rest) = (Vec::new(), &self.stations[..]);
        while !rest.is_empty() {
            let climb = rest.array_windows().take_while(|[from, to]| to.level_m > from.level_m).count();
            let (mut stations, mut lowest) = (Vec::<Station>::new(), 0);
            for &station in &rest[climb..] {
                let lowest_m = stations.last().map_or(f32::INFINITY, |last| last.level_m);
                if station.level_m > lowest_m + highest_dam_m {
                    break;
                }
                lowest =
                    if station.level_m <= lowest_m + 0.1 * highest_dam_m { stations.len() } else { lowest };
                stations.push(Station { level_m: station.level_m.min(lowest_m).max(sea_level_m), ..station });
                if station.level_m <= sea_level_m {
                    break;
                }
            }
            rest = &rest[climb + stations.len()..];
            stations.truncate(lowest + 1);
            descents
                .extend((stations.len() >= FEWEST_STATIONS).then_some(Self { kind: self.kind, stations }));
        }
        descents
    }
}

/// The unit vector across a line at one of its points, judged from `reach` points to either side.
pub(super) fn aside(line: &[Vec2], index: usize, reach: usize) -> Vec2 {
    (line[(index + reach).min(line.len() - 1)] - line[index.saturating_sub(reach)]).normalize_or_zero().perp()
}
