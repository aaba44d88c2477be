//! An export's heights, waiting on the disk. Black and white are known only once the last of them is built.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use ridgeline_terrain::{Field, Footprint, Land, Patch, Progress};

/// The side of what is built in one go.
const BLOCK_SAMPLES: usize = 2049;

/// A tile's ground reaches this far into its neighbours, for the houses and roads on its edges.
const MARGIN_M: f32 = 25.0;
/// The blurs behind its maps need the first of these.
const MARGIN_SAMPLES: [usize; 2] = [8, 64];

pub(super) struct Spool {
    /// Row by row, as `f32`.
    file: File,
    pub(super) footprint: Footprint,
    /// The lowest and the highest.
    pub(super) range_m: [f32; 2],
}

impl Spool {
    /// Builds `footprint` of `land` into `file`.
    pub(super) fn fill(
        file: File,
        land: &dyn Land,
        footprint: Footprint,
        progress: &Progress,
    ) -> io::Result<Self> {
        let mut spool = Self { file, footprint, range_m: [f32::INFINITY, f32::NEG_INFINITY] };
        let blocks = footprint.blocks(BLOCK_SAMPLES);
        let count = blocks.clone().count() as f32;
        for (index, ([west, north], block)) in blocks.enumerate() {
            let progress = progress.part(index as f32 / count..(index + 1) as f32 / count);
            let heights_m = land.patch(block, &progress).map_err(io::Error::other)?.heights_m;
            let ((lowest_m, highest_m), [least_m, most_m]) = (heights_m.range(), spool.range_m);
            spool.range_m = [least_m.min(lowest_m), most_m.max(highest_m)];
            for y in 0..heights_m.rows() {
                spool.at(west, north + y)?.write_all(bytemuck::cast_slice(heights_m.row(y)))?;
            }
        }
        Ok(spool)
    }

    /// The part of `size` from `[west, north]`.
    pub(super) fn read(&self, corner @ [west, north]: [usize; 2], size: [usize; 2]) -> io::Result<Patch> {
        let mut heights_m = Field::filled(size, 0.0);
        for (y, row) in heights_m.cells_mut().chunks_mut(size[0]).enumerate() {
            self.at(west, north + y)?.read_exact(bytemuck::cast_slice_mut(row))?;
        }
        Ok(Patch { footprint: self.footprint.part(corner.map(|at| at as isize), size), heights_m })
    }

    /// The ground of the sheet of `size` from `corner`. A window's margin is not in the spool, and comes from the `land`.
    pub(super) fn read_with_margin(
        &self,
        land: &dyn Land,
        corner: [usize; 2],
        size: [usize; 2],
        progress: &Progress,
    ) -> io::Result<Patch> {
        let (whole, margin) = (self.footprint, margin(&self.footprint) as isize);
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
        let spooled = self.read(inner.map(|at| at as usize), between(inner, inner_end))?;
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

    fn at(&self, x: usize, y: usize) -> io::Result<&File> {
        let sample = y as u64 * self.footprint.size[0] as u64 + x as u64;
        (&self.file).seek(SeekFrom::Start(sample * size_of::<f32>() as u64)).map(|_| &self.file)
    }
}

fn margin(whole: &Footprint) -> usize {
    ((MARGIN_M / whole.cell_m()) as usize).clamp(MARGIN_SAMPLES[0], MARGIN_SAMPLES[1]) + 1
}
