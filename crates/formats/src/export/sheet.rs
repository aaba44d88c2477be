//! The part of an export that goes into one file.

use std::io;

use glam::Vec2;
use ridgeline_scenery::Mesh;
use ridgeline_terrain::{Field, Heightfield, Progress};

use crate::geo;
use crate::scale::Scale;

/// One tile, or the whole map.
pub(crate) struct Sheet<'a> {
    /// The ground as it was built, on square cells.
    pub(super) ground: &'a Heightfield,
    /// The same on the samples of the whole export, whose cells an engine's sizes may make oblong.
    pub(super) whole_m: &'a Field,
    /// Its north-west sample's place among those.
    pub(crate) corner: [usize; 2],
    pub(crate) size: [usize; 2],
    pub(crate) scale: Scale,
    pub(super) progress: Progress,
}

impl Sheet<'_> {
    pub(crate) fn heights_m(&self, y: usize) -> &[f32] {
        &self.whole_m.row(self.corner[1] + y)[self.corner[0]..][..self.size[0]]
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
        if self.whole_m.size() == self.ground.heights_m.size() {
            Vec2::splat(self.ground.cell_m)
        } else {
            self.ground.extent_m() / self.whole_m.span()
        }
    }

    /// From its north row to the whole map's south one.
    pub(crate) fn rows_to_the_south_edge(&self) -> usize {
        self.whole_m.rows() - 1 - self.corner[1]
    }

    /// A position in its cells as one from 0 to 1 across the whole map.
    pub(crate) fn across(&self, position: Vec2) -> Vec2 {
        (Vec2::from(self.corner.map(|first| first as f32)) + position) / self.whole_m.span()
    }

    /// The same for a pixel of a picture of `size`, whose corner pixels are its corners.
    pub(crate) fn across_picture(&self, size: [usize; 2], x: usize, y: usize) -> Vec2 {
        self.across(Vec2::new(x as f32, y as f32) * (self.span() / geo::span(size).as_vec2()))
    }

    /// Where a position from 0 to 1 across it lies on its pictures, whose outer pixels' centres are its edges.
    pub(crate) fn on_texture(&self, across: Vec2, detail: usize) -> Vec2 {
        let span_px = self.span() * detail as f32;
        (across * span_px + 0.5) / (span_px + 1.0)
    }

    pub(crate) fn mesh(&self) -> Mesh<'_> {
        Mesh {
            ground: self.ground,
            size: self.size,
            corners: [Vec2::ZERO, self.span()].map(|at| self.across(at)),
        }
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
}
