//! The rivers, ridges and peaks that a person would draw to describe a map.

use glam::Vec2;

use crate::{Drainage, Field, Link, steadied};

/// Smaller features than this are texture, not landforms.
const BLUR_CELLS: f32 = 2.5;
const SHORTEST_LINE_CELLS: usize = 12;
const PEAK_SPACING_CELLS: usize = 20;

/// A map's landforms, in cells from its north-west corner.
pub struct Tracing {
    /// Each from source to mouth.
    pub rivers: Vec<Vec<Vec2>>,
    /// Crest lines.
    pub ridges: Vec<Vec<Vec2>>,
    /// The most prominent first.
    pub peaks: Vec<Vec2>,
}

impl Tracing {
    /// Traces the rivers that drain at least `least_catchment_cells`, and the ridges that would if the
    /// map were upside down.
    pub fn of(heights: &Field, least_catchment_cells: f32) -> Self {
        let smooth = heights.blurred(BLUR_CELLS);
        let prominence = smooth.detail(8.0);
        // Upside down, a summit is a lake, whose overflow would draw a ridge across the valley.
        let is_crest = |cell| prominence[cell] > 0.0;
        Self {
            rivers: channels(&smooth, least_catchment_cells, |_| true),
            ridges: channels(&smooth.map(|height| -height), least_catchment_cells, is_crest),
            peaks: peaks(&smooth, &prominence),
        }
    }
}

/// The channel network as lines: a main stem runs on through a junction, and a tributary ends there.
fn channels(heights: &Field, least_catchment_cells: f32, allowed: impl Fn(usize) -> bool) -> Vec<Vec<Vec2>> {
    let drainage = Drainage::of(heights, None);
    let catchment = drainage.catchment_cells();
    let is_channel = |cell| catchment[cell] >= least_catchment_cells && allowed(cell);
    let mut main_donors = heights.map(|_| None::<usize>);
    for Link { from, to } in drainage.downstream().filter(|link| is_channel(link.from)) {
        if main_donors[to].is_none_or(|donor| catchment[donor] < catchment[from]) {
            main_donors[to] = Some(from);
        }
    }
    let follow = |source: usize| {
        let mut line = vec![heights.position_of(source)];
        let mut cell = source;
        while let Some(next) = drainage.receiver(cell).filter(|&next| is_channel(next)) {
            line.push(heights.position_of(next));
            if main_donors[next] != Some(cell) {
                break;
            }
            cell = next;
        }
        line
    };
    let sources = (0..heights.cells().len()).filter(|&cell| is_channel(cell) && main_donors[cell].is_none());
    sources.map(follow).filter(|line| line.len() >= SHORTEST_LINE_CELLS).map(|line| steadied(&line)).collect()
}

fn peaks(heights: &Field, prominence: &Field) -> Vec<Vec2> {
    let [columns, rows] = heights.size();
    let tops = |x: usize, y: usize, radius: usize| {
        let around = |at: usize, count: usize| at.saturating_sub(radius)..(at + radius + 1).min(count);
        around(y, rows)
            .all(|v| around(x, columns).all(|u| (u, v) == (x, y) || heights[(u, v)] < heights[(x, y)]))
    };
    let inner = (1..rows - 1).flat_map(|y| (1..columns - 1).map(move |x| (x, y)));
    let mut peaks: Vec<_> = inner.filter(|&(x, y)| tops(x, y, 1) && tops(x, y, PEAK_SPACING_CELLS)).collect();
    peaks.sort_by(|&a, &b| prominence[b].total_cmp(&prominence[a]));
    peaks.into_iter().map(|(x, y)| Vec2::new(x as f32, y as f32)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_valley_beside_a_range_gives_a_river_a_ridge_and_a_peak() {
        let heights = Field::from_fn([96, 96], |x, y| {
            let (x, y) = (x as f32, y as f32);
            let summit = (200.0 - 12.0 * Vec2::new(x - 64.0, y - 40.0).length()).max(0.0);
            10.0 * ((x - 32.0).abs().min(32.0) - (x - 64.0).max(0.0)) - y + summit
        });
        let tracing = Tracing::of(&heights, 400.0);
        let longest = |lines: &[Vec<Vec2>]| lines.iter().max_by_key(|line| line.len()).unwrap().clone();
        let (river, ridge) = (longest(&tracing.rivers), longest(&tracing.ridges));
        assert!(river.iter().all(|at| (at.x - 32.0).abs() < 1.5) && river[river.len() - 1].y == 95.0);
        assert!(ridge.len() > 25 && ridge.iter().all(|at| (at.x - 64.0).abs() < 1.5));
        assert!(tracing.peaks[0].distance(Vec2::new(64.0, 40.0)) < 2.0);
    }
}
