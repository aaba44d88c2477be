//! Level ground and its outline: lakes, basins, and a survey's sea.

use glam::Vec2;

use crate::{Field, Grid, lerp};

/// The outline is where the blurred cover is a half, as it is for the lakes of a terrain.
const OUTLINE_SIGMA_CELLS: f32 = 0.7;
/// How much that cover changes across a cell at the outline.
const COVER_PER_CELL: f32 = 0.55;
/// A bank climbs from the level to the land over this many cells of any size of map.
const BANK_CELLS: f32 = 1.5;

/// The level ground of one map, to be laid again on larger ones.
pub(super) struct Shores {
    /// From 0 to 1.
    cover: Field,
    /// On and beside level ground, its height.
    levels_m: Grid<Option<f32>>,
}

impl Shores {
    /// Finds the ground that is exactly level for three samples each way, if there is any.
    pub(super) fn of(heights_m: &Field) -> Option<Self> {
        let size = heights_m.size();
        let is_core = Grid::from_fn(size, |x, y| {
            heights_m[(x.saturating_sub(1), y)] == heights_m[(x, y)]
                && around(size, x, y, 1).all(|at| heights_m[at] == heights_m[(x, y)])
        });
        if !is_core.cells().contains(&true) {
            return None;
        }
        // Inlets too narrow for a core of their own belong to the level that they touch.
        let mut is_level = is_core.clone();
        let mut front: Vec<_> = (0..is_core.cells().len()).filter(|&cell| is_core[cell]).collect();
        let mut levels_m = Grid::filled(size, None);
        while let Some(cell) = front.pop() {
            levels_m[cell] = Some(heights_m[cell]);
            for at in around(size, cell % size[0], cell / size[0], 1) {
                levels_m[at].get_or_insert(heights_m[cell]);
                if heights_m[at] == heights_m[cell] && !std::mem::replace(&mut is_level[at], true) {
                    front.push(at.1 * size[0] + at.0);
                }
            }
        }
        Some(Self { cover: is_level.map(f32::from).blurred(OUTLINE_SIGMA_CELLS), levels_m })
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

fn around(size: [usize; 2], x: usize, y: usize, radius: usize) -> impl Iterator<Item = (usize, usize)> {
    let near = |at: usize, count: usize| at.saturating_sub(radius)..(at + radius + 1).min(count);
    let (columns, rows) = (near(x, size[0]), near(y, size[1]));
    rows.flat_map(move |y| columns.clone().map(move |x| (x, y)))
}
