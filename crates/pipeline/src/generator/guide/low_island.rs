//! Keeping an island under the height that is set for it. Left to grow as other land does, it would overtop that.

use ridgeline_terrain::{Field, Grid, lerp};

use super::{Crest, CrestKind};
use crate::generator::canvas::Canvas;
use crate::generator::line::Line;

/// The land around its crest stays under this share of its rise.
const SHOULDERS: f32 = 0.9;

/// The island of one crest whose height or rise is set.
pub(in crate::generator) struct LowIsland {
    cells: Vec<usize>,
    /// How many its crest has.
    knots: usize,
    level_m: f32,
    top_m: f32,
}

impl LowIsland {
    /// That of `crest` on `cells`, in water at `level_m`, if it is one.
    pub(super) fn of(crest: &Line, cells: Vec<usize>, level_m: f32) -> Option<Self> {
        let top_m = crest.top_m(level_m).filter(|&top_m| top_m > level_m)?;
        Some(Self { cells, knots: crest.knots.len(), level_m, top_m })
    }

    /// Those of `islands` on which no other crest of `lines` stands. Their own `crests` get their tops, and lose their spurs.
    pub(super) fn crowned(
        mut islands: Vec<Self>,
        lines: &[Line],
        crests: &mut Vec<Crest>,
        canvas: &Canvas,
    ) -> Vec<Self> {
        if islands.is_empty() {
            return islands;
        }
        let mut knots = Grid::filled(canvas.size, 0);
        for position in lines.iter().filter(|line| line.kind.is_crest()).flat_map(Line::positions) {
            let cell = knots.cell_at(position);
            knots[cell] += 1;
        }
        islands.retain(|island| island.cells.iter().map(|&cell| knots[cell]).sum::<usize>() <= island.knots);

        let mut tops_m = Grid::filled(canvas.size, None);
        for island in &islands {
            island.cells.iter().for_each(|&cell| tops_m[cell] = Some(island.top_m));
        }
        crests.retain_mut(|crest| {
            let Some(top_m) = tops_m[tops_m.cell_at(crest.pin.position)] else { return true };
            if !crest.is_given {
                (crest.pin.value, crest.is_given) = (top_m, true);
            }
            crest.kind != CrestKind::Spur
        });
        islands
    }

    /// Scales its land in `heights_m` down to lie under its top.
    pub(in crate::generator) fn lower(&self, heights_m: &mut Field) {
        let Self { ref cells, level_m, top_m, .. } = *self;
        let rise_m = cells.iter().map(|&cell| heights_m[cell] - level_m).fold(f32::MIN_POSITIVE, f32::max);
        let scale = (SHOULDERS * (top_m - level_m) / rise_m).min(1.0);
        for &cell in cells {
            heights_m[cell] = heights_m[cell].min(lerp(level_m, heights_m[cell], scale));
        }
    }
}
