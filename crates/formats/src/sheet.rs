//! The part of an export that goes into one file.

use std::io;

use glam::Vec2;
use ridgeline_scenery::Mesh;
use ridgeline_terrain::{Footprint, Patch, Progress};

use crate::geo;
use crate::scale::Scale;

/// One tile, or the whole map.
pub(crate) struct Sheet<'a> {
    /// Its heights, with a margin.
    pub(crate) ground: &'a Patch,
    /// The samples of the whole export, whose cells an engine's sizes may make oblong.
    pub(crate) whole: Footprint,
    /// Its north-west sample's place among those.
    pub(crate) corner: [usize; 2],
    pub(crate) size: [usize; 2],
    pub(crate) scale: Scale,
    pub(crate) progress: Progress,
}

impl Sheet<'_> {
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

    /// Where a position in its cells lies on a picture of `size_px`, whose outer pixels' centres are its edges.
    pub(crate) fn on_texture(&self, cells: Vec2, size_px: [usize; 2]) -> Vec2 {
        let span_px = geo::span(size_px).as_vec2();
        (cells / self.span() * span_px + 0.5) / (span_px + 1.0)
    }

    /// Its triangles, which reach to the next tile even if the two share no samples.
    pub(crate) fn mesh(&self) -> Mesh<'_> {
        let gap = usize::from(self.scale.shares_edges == Some(false));
        let size = [0, 1].map(|axis| (self.size[axis] + gap).min(self.whole.size[axis] - self.corner[axis]));
        Mesh::new(self.ground, size, [self.inset(), self.corner])
    }

    /// Tells how much of the file is written, and fails if the export was cancelled.
    pub(crate) fn reach(&self, share: f32) -> io::Result<()> {
        self.progress.reach(share).map_err(io::Error::other)
    }

    /// Calls `write` with the number of each row, until the export is cancelled.
    pub(crate) fn each_row<E: From<io::Error>>(
        &self,
        write: impl FnMut(usize) -> Result<(), E>,
    ) -> Result<(), E> {
        self.each(0..self.size[1], write)
    }

    /// The same with any `items`.
    pub(crate) fn each<T, E: From<io::Error>>(
        &self,
        items: impl ExactSizeIterator<Item = T>,
        mut write: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let count = items.len();
        let between_reports = count.div_ceil(self.size[1]);
        items.enumerate().try_for_each(|(index, item)| {
            if index % between_reports == 0 {
                self.reach(index as f32 / count as f32)?;
            }
            write(item)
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
