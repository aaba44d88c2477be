//! The part of an export that goes into one file.

use std::io;

use glam::Vec2;
use ridgeline_scenery::Mesh;
use ridgeline_terrain::{Field, Footprint, Land, Patch, Progress};

use super::spool::Spool;
use crate::geo;
use crate::scale::Scale;

/// A tile's ground reaches this far into its neighbours, for the houses and roads on its edges.
const MARGIN_M: f32 = 25.0;
/// The blurs behind its maps need the first of these.
const MARGIN_SAMPLES: [usize; 2] = [8, 64];

/// One tile, or the whole map.
pub(crate) struct Sheet<'a> {
    /// Its heights, with a margin.
    pub(super) ground: &'a Patch,
    /// The samples of the whole export, whose cells an engine's sizes may make oblong.
    pub(super) whole: Footprint,
    /// Its north-west sample's place among those.
    pub(crate) corner: [usize; 2],
    pub(crate) size: [usize; 2],
    pub(crate) scale: Scale,
    pub(super) progress: Progress,
}

impl Sheet<'_> {
    /// The ground of the sheet of `size` from `corner`. A window's margin is not in the `spool`, and comes from the `land`.
    pub(super) fn read_ground(
        spool: &Spool,
        land: &dyn Land,
        corner: [usize; 2],
        size: [usize; 2],
        progress: &Progress,
    ) -> io::Result<Patch> {
        let (whole, margin) = (spool.footprint, margin(&spool.footprint) as isize);
        let [near_m, far_m] = whole.corners_m();
        let [before, after] = [near_m, land.extent_m().as_dvec2() - far_m]
            .map(|room_m| (room_m / whole.spacing_m + 1e-3).to_array().map(|cells| cells.max(0.0) as isize));
        let first = [0, 1].map(|axis| (corner[axis] as isize - margin).max(-before[axis]));
        let end = [0, 1].map(|axis| {
            ((corner[axis] + size[axis]) as isize + margin).min(whole.size[axis] as isize + after[axis])
        });
        let between =
            |first: [isize; 2], end: [isize; 2]| [0, 1].map(|axis| (end[axis] - first[axis]).max(0) as usize);
        let (inner, inner_end) =
            (first.map(|at| at.max(0)), [0, 1].map(|axis| end[axis].min(whole.size[axis] as isize)));
        let spooled = spool.read(inner.map(|at| at as usize), between(inner, inner_end))?;
        if (inner, inner_end) == (first, end) {
            return Ok(spooled);
        }
        let mut heights_m = Field::filled(between(first, end), 0.0);
        // Each strip takes in a spooled sample, so that it has at least one cell.
        for (axis, is_far) in [(0, false), (0, true), (1, false), (1, true)] {
            let (mut from, mut to) = (first, end);
            if is_far {
                from[axis] = inner_end[axis] - 1
            } else {
                to[axis] = inner[axis] + 1
            }
            if to[axis] - from[axis] > 1 {
                let strip =
                    land.patch(whole.part(from, between(from, to)), progress).map_err(io::Error::other)?;
                heights_m.paste([from[0] - first[0], from[1] - first[1]], &strip.heights_m);
            }
        }
        heights_m.paste([inner[0] - first[0], inner[1] - first[1]], &spooled.heights_m);
        Ok(Patch { footprint: whole.part(first, heights_m.size()), heights_m })
    }

    pub(crate) fn heights_m(&self, y: usize) -> &[f32] {
        let [west, north] = self.inset();
        &self.ground.heights_m.row(north + y)[west..][..self.size[0]]
    }

    /// The height of its triangles at a position from the export's north-west corner.
    pub(crate) fn surface_m(&self, position_m: Vec2) -> f32 {
        self.ground.surface_m(position_m + self.whole.origin_m.as_vec2())
    }

    /// Whether such a position is its own. The outer tiles take what is off the map, and a place on a shared
    /// edge goes to one tile.
    pub(crate) fn holds(&self, position_m: Vec2) -> bool {
        let at = position_m / self.cell_m();
        (0..2).all(|axis| {
            let (first, end) = (self.corner[axis], self.corner[axis] + self.size[axis]);
            (first == 0 || at[axis] >= first as f32)
                && (end == self.whole.size[axis]
                    || at[axis] < (end - usize::from(self.scale.shares_edges == Some(true))) as f32)
        })
    }

    /// A row from 0 at black to `white`, with whatever is beyond them clipped.
    pub(crate) fn levels(&self, y: usize, white: u16) -> impl Iterator<Item = u16> {
        let black_m = f64::from(self.scale.min_m);
        let per_m = f64::from(white) / (f64::from(self.scale.max_m) - black_m);
        self.heights_m(y)
            .iter()
            .map(move |&height_m| white.min(((f64::from(height_m) - black_m) * per_m + 0.5) as u16))
    }

    /// The distances between columns and between rows.
    pub(crate) fn cell_m(&self) -> Vec2 {
        self.whole.spacing_m.as_vec2()
    }

    /// From its north row to the whole map's south one.
    pub(crate) fn rows_to_the_south_edge(&self) -> usize {
        self.whole.size[1] - 1 - self.corner[1]
    }

    /// The position in the cells of its ground of a pixel of a picture of `size`, whose corner pixels are its corners.
    pub(crate) fn under_pixel(&self, size: [usize; 2], x: usize, y: usize) -> Vec2 {
        let at = Vec2::new(x as f32, y as f32) * (self.span() / geo::span(size).as_vec2());
        at + Vec2::from(self.inset().map(|samples| samples as f32))
    }

    /// Where a position from 0 to 1 across it lies on its pictures, whose outer pixels' centres are its edges.
    pub(crate) fn on_texture(&self, across: Vec2, detail: usize) -> Vec2 {
        let span_px = self.span() * detail as f32;
        (across * span_px + 0.5) / (span_px + 1.0)
    }

    pub(crate) fn mesh(&self) -> Mesh<'_> {
        Mesh { ground: self.ground, size: self.size, corners: [self.inset(), self.corner] }
    }

    /// Tells how much of the file is written, and fails if the export was cancelled.
    pub(crate) fn reach(&self, share: f32) -> io::Result<()> {
        self.progress.reach(share).map_err(io::Error::other)
    }

    /// Calls `write` with the number of each row, until the export is cancelled.
    pub(crate) fn each_row<E: From<io::Error>>(
        &self,
        mut write: impl FnMut(usize) -> Result<(), E>,
    ) -> Result<(), E> {
        (0..self.size[1]).try_for_each(|row| {
            self.reach(row as f32 / self.size[1] as f32)?;
            write(row)
        })
    }

    fn span(&self) -> Vec2 {
        geo::span(self.size).as_vec2()
    }

    /// Its north-west sample's place in its ground.
    fn inset(&self) -> [usize; 2] {
        let first = ((self.ground.footprint.origin_m - self.whole.origin_m) / self.whole.spacing_m).round();
        [0, 1].map(|axis| (self.corner[axis] as f64 - first[axis]) as usize)
    }
}

fn margin(whole: &Footprint) -> usize {
    ((MARGIN_M / whole.cell_m()) as usize).clamp(MARGIN_SAMPLES[0], MARGIN_SAMPLES[1]) + 1
}
