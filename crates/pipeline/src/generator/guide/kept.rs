//! The land that an edit starts from, which the new guide's water must agree with.

use glam::Vec2;
use ridgeline_terrain::{Field, Grid};

/// A river finds its kept bed within this many cells of its line.
const BED_CELLS: i32 = 2;

/// Ground on the canvas's samples.
pub(crate) struct Kept {
    /// There is none where the map has just been extended.
    pub(crate) heights_m: Grid<Option<f32>>,
    /// Where the edit may change it.
    pub(crate) is_free: Grid<bool>,
}

impl Kept {
    /// It, and `heights_m` where there is none.
    pub(super) fn over(&self, heights_m: &Field) -> Field {
        self.heights_m.zip(heights_m, Option::unwrap_or)
    }

    /// The level that a river must have at `position`, if the land there stays as it is.
    pub(super) fn bed_m(&self, position: Vec2) -> Option<f32> {
        if self.is_free[self.is_free.cell_at(position)] {
            return None;
        }
        let around = (-BED_CELLS..=BED_CELLS)
            .flat_map(|y| (-BED_CELLS..=BED_CELLS).map(move |x| Vec2::new(x as f32, y as f32)));
        around.filter_map(|step| self.heights_m[self.heights_m.cell_at(position + step)]).reduce(f32::min)
    }

    /// The height of `cells`, if most of them are level already.
    pub(crate) fn level_m(&self, cells: &[usize]) -> Option<f32> {
        let mut heights_m: Vec<_> = cells.iter().filter_map(|&cell| self.heights_m[cell]).collect();
        heights_m.sort_unstable_by(f32::total_cmp);
        let longest = heights_m.chunk_by(f32::eq).max_by_key(|run| run.len())?;
        (3 * longest.len() > heights_m.len() && longest.len() > 4).then_some(longest[0])
    }

    /// The lowest of `cells`. A lake there takes in any river that runs through them, and lets it out again.
    pub(super) fn lowest_m(&self, cells: &[usize]) -> Option<f32> {
        cells.iter().filter_map(|&cell| self.heights_m[cell]).reduce(f32::min)
    }

    /// Whether `side` is the land and the rest is the sea, or the other way round, if it is either.
    pub(super) fn is_land(&self, side: &Grid<bool>, sea_level_m: f32) -> Option<bool> {
        let [inside, outside] = [true, false].map(|wanted| {
            let cells = side.cells().iter().zip(self.heights_m.cells()).filter(|(side, _)| **side == wanted);
            let is_dry: Vec<_> = cells.filter_map(|(_, height_m)| Some((*height_m)? > sea_level_m)).collect();
            is_dry.iter().filter(|is_dry| **is_dry).count() as f32 / is_dry.len() as f32
        });
        ((inside - outside).abs() > 0.3).then_some(inside > outside)
    }
}
