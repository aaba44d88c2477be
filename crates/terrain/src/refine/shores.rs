//! Level ground and its outline: lakes, basins, and a survey's sea.

use glam::Vec2;

use crate::{Field, Grid, lerp};

/// The outline is where the blurred cover is a half, as it is for the lakes of a terrain.
const OUTLINE_SIGMA_CELLS: f32 = 0.7;
/// How much that cover changes across a cell at the outline.
const COVER_PER_CELL: f32 = 0.55;
/// A bank climbs from the level to the land over this many cells of any size of map.
const BANK_CELLS: f32 = 1.5;
/// A survey's lake that has been resampled is level only to this share of its height.
const RESAMPLING_ERROR: f32 = 16.0 * f32::EPSILON;
const FEWEST_SURVEYED_SAMPLES: usize = 50;

type Sample = (usize, usize);

/// The level ground of one map, to be laid again on larger ones.
pub(super) struct Shores {
    /// From 0 to 1.
    cover: Field,
    /// On and beside level ground, its height.
    levels_m: Grid<Option<f32>>,
}

impl Shores {
    /// Finds the ground that is level for three samples each way, if there is any.
    pub(super) fn of(heights_m: &Field, sea_level_m: f32, is_generated: bool) -> Option<Self> {
        let size = heights_m.size();
        let tolerance = if is_generated { 0.0 } else { RESAMPLING_ERROR };
        let (mut is_seen, mut is_level) = (Grid::filled(size, false), Grid::filled(size, false));
        let mut levels_m = Grid::filled(size, None);
        for at in (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (x, y))) {
            let level_m = heights_m[at];
            let is_at_level = |at: Sample| (heights_m[at] - level_m).abs() <= tolerance * level_m.abs();
            if is_seen[at] || !around(size, at).all(is_at_level) {
                continue;
            }
            let flat = Flat::spreading(at, is_at_level, &mut is_seen);
            if is_generated || level_m == sea_level_m || !flat.is_terrace(heights_m, level_m) {
                flat.rim.iter().for_each(|&at| _ = levels_m[at].get_or_insert(level_m));
                flat.inside.iter().for_each(|&at| (levels_m[at], is_level[at]) = (Some(level_m), true));
            }
        }
        let cover = || is_level.map(f32::from).blurred(OUTLINE_SIGMA_CELLS);
        is_level.cells().contains(&true).then(|| Self { cover: cover(), levels_m })
    }

    /// A half or more inside the outline, on a grid of `size`.
    pub(super) fn cover(&self, size: [usize; 2]) -> Field {
        self.cover.resampled(size)
    }

    /// Levels `heights_m` inside the outline.
    pub(super) fn lay(&self, heights_m: &mut Field) {
        let scale = self.cover.span() / heights_m.span().max(Vec2::ONE);
        let bank_cover = (COVER_PER_CELL * BANK_CELLS * scale.max_element()).min(0.35);
        let cover = self.cover(heights_m.size());
        for (cell, &cover) in cover.cells().iter().enumerate().filter(|(_, cover)| **cover > 0.1) {
            let source = self.levels_m.cell_at(heights_m.position_of(cell) * scale);
            let Some(level_m) = self.levels_m[source] else { continue };
            if cover >= 0.5 {
                heights_m[cell] = level_m;
            } else if cover > 0.5 - bank_cover {
                heights_m[cell] = lerp(level_m, heights_m[cell], (0.5 - cover) / bank_cover);
            }
        }
    }
}

/// Touching samples at one height, and their neighbours at others.
struct Flat {
    inside: Vec<Sample>,
    rim: Vec<Sample>,
}

impl Flat {
    fn spreading(start: Sample, is_at_level: impl Fn(Sample) -> bool, is_seen: &mut Grid<bool>) -> Self {
        let (mut flat, mut next) = (Self { inside: vec![start], rim: Vec::new() }, 0);
        is_seen[start] = true;
        while let Some(&at) = flat.inside.get(next) {
            for beside in around(is_seen.size(), at) {
                if !is_at_level(beside) {
                    flat.rim.push(beside);
                } else if !std::mem::replace(&mut is_seen[beside], true) {
                    flat.inside.push(beside);
                }
            }
            next += 1;
        }
        flat
    }

    /// Whether it is only a gentle slope in rounded heights: it is too small for a lake, or much of its rim
    /// is one step away and some of that is below it.
    fn is_terrace(&self, heights_m: &Field, level_m: f32) -> bool {
        let steps_m = || self.rim.iter().map(|&at| heights_m[at] - level_m);
        let is_over = |count: usize, share: f32| count as f32 > share * self.rim.len() as f32;
        let mut sizes_m: Vec<_> = steps_m().map(f32::abs).collect();
        sizes_m.sort_unstable_by(f32::total_cmp);
        let usual_m = sizes_m.get(2 * sizes_m.len() / 3).copied().unwrap_or(0.0);
        let is_rounded =
            is_over(sizes_m.iter().filter(|size_m| (*size_m - usual_m).abs() < 0.1 * usual_m).count(), 0.3);
        let leaks = is_over(steps_m().filter(|&step_m| step_m < -0.5 * usual_m).count(), 0.1);
        self.inside.len() < FEWEST_SURVEYED_SAMPLES || is_rounded && leaks
    }
}

/// A sample and its neighbours.
fn around(size: [usize; 2], (x, y): Sample) -> impl Iterator<Item = Sample> {
    let near = |at: usize, count: usize| at.saturating_sub(1)..(at + 2).min(count);
    let (columns, rows) = (near(x, size[0]), near(y, size[1]));
    rows.flat_map(move |y| columns.clone().map(move |x| (x, y)))
}
