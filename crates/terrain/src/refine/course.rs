//! The line of a river, and how it is drawn into the bottom of a valley.

use glam::Vec2;

use crate::{Field, lerp, steadied};

/// A shorter line is no river.
pub(super) const FEWEST_STATIONS: usize = 6;
/// Closer than a cell, so that the nearest samples form an unbroken chain.
const SPACING_CELLS: f32 = 0.8;
/// The search for the lowest ground moves this far aside at most from one station to the next.
const SIDESTEP_CELLS: f32 = 0.5;

/// A place on a river.
#[derive(Clone, Copy)]
pub(super) struct Station {
    /// From the west and the north edge, 0 to 1.
    pub(super) position: Vec2,
    pub(super) level_m: f32,
}

/// Stations from source to mouth.
pub(super) struct Course(pub(super) Vec<Station>);

impl Course {
    pub(super) fn through(line: &[Vec2]) -> Self {
        Self(line.iter().map(|&position| Station { position, level_m: 0.0 }).collect())
    }

    pub(super) fn mouth(&self) -> Station {
        self.0[self.0.len() - 1]
    }

    /// The sample nearest to each station.
    pub(super) fn cells(&self, grid: &Field) -> impl Iterator<Item = usize> {
        self.0.iter().map(|station| grid.cell_at(station.position * grid.span()))
    }

    /// The same line with evenly spaced stations, for a grid that spans `span` cells.
    pub(super) fn spaced(&self, span: Vec2) -> Self {
        let (mut stations, mut until_next) = (Vec::new(), 0.0);
        for [from, to] in self.0.array_windows() {
            let length = ((to.position - from.position) * span).length();
            while until_next < length {
                let share = until_next / length;
                stations.push(Station {
                    position: from.position.lerp(to.position, share),
                    level_m: lerp(from.level_m, to.level_m, share),
                });
                until_next += SPACING_CELLS;
            }
            until_next -= length;
        }
        stations.extend(self.0.last());
        Self(stations)
    }

    /// The same line with its falls spread over `reach` stations to either side. Its ends keep their levels.
    pub(super) fn graded(&self, reach: usize) -> Self {
        let mut level_m = f32::INFINITY;
        let graded = |(index, &station): (usize, &Station)| {
            let reach = reach.min(index).min(self.0.len() - 1 - index);
            let rises_m =
                self.0[index - reach..=index + reach].iter().map(|near| near.level_m - station.level_m);
            level_m = level_m.min(station.level_m + rises_m.sum::<f32>() / (2 * reach + 1) as f32);
            Station { level_m, ..station }
        };
        Self(self.0.iter().enumerate().map(graded).collect())
    }

    /// The lowest smooth line that stays within `reach_cells` to either side, by dynamic programming.
    pub(super) fn in_valley(self, heights_m: &Field, reach_cells: f32) -> Self {
        let span = heights_m.span();
        let middle = steadied(&self.0.iter().map(|station| station.position * span).collect::<Vec<_>>());
        let (last, sidesteps) = (middle.len() - 1, (reach_cells / SIDESTEP_CELLS) as usize);
        let lanes = 2 * sidesteps + 1;
        let place = |index: usize, lane: usize| {
            let aside =
                (middle[(index + 3).min(last)] - middle[index.saturating_sub(3)]).normalize_or_zero().perp();
            (middle[index] + aside * SIDESTEP_CELLS * (lane as f32 - sidesteps as f32))
                .clamp(Vec2::ZERO, span)
        };
        let (mut costs_m, mut came_from) = (vec![0.0_f32; lanes], Vec::with_capacity(middle.len() * lanes));
        for (index, &centre) in middle.iter().enumerate() {
            let (before_m, centre_m) = (costs_m.clone(), heights_m.sample(centre));
            for (lane, cost_m) in costs_m.iter_mut().enumerate() {
                let choices = [lane, lane.saturating_sub(1), (lane + 1).min(lanes - 1)].into_iter();
                let best = choices.min_by(|&a, &b| before_m[a].total_cmp(&before_m[b])).unwrap_or(lane);
                // Across level water, the line stays where it was.
                let straying_m = 1e-3 * lane.abs_diff(sidesteps) as f32;
                *cost_m = before_m[best] + (heights_m.sample(place(index, lane)) - centre_m) + straying_m;
                came_from.push(best);
            }
        }
        let mut lane = (0..lanes).min_by(|&a, &b| costs_m[a].total_cmp(&costs_m[b])).unwrap_or(sidesteps);
        let mut line = middle.clone();
        for index in (0..=last).rev() {
            line[index] = place(index, lane);
            lane = came_from[index * lanes + lane];
        }
        let eased = |index: usize| {
            let radius = usize::from(index != 0 && index != last);
            0.25 * (line[index - radius] + line[index + radius]) + 0.5 * line[index]
        };
        let moved = |(index, station)| Station { position: eased(index) / span.max(Vec2::ONE), ..station };
        Self(self.0.into_iter().enumerate().map(moved).collect())
    }
}
