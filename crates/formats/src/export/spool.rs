//! An export's heights, waiting on the disk. Black and white are known only once the last of them is built.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};

use ridgeline_terrain::{Field, Footprint, Land, Patch, Progress};

/// The side of what is built in one go.
const BLOCK_SAMPLES: usize = 2049;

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

    fn at(&self, x: usize, y: usize) -> io::Result<&File> {
        let sample = y as u64 * self.footprint.size[0] as u64 + x as u64;
        (&self.file).seek(SeekFrom::Start(sample * size_of::<f32>() as u64)).map(|_| &self.file)
    }
}
