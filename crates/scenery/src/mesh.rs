//! The ground as triangles.

use glam::{DVec2, Vec2, Vec3};
use rayon::iter::Either;
use ridgeline_terrain::{Cancelled, Footprint, Grid, Patch, Progress};

use crate::simplify::Tin;

/// Triangles over part of a map. Until it is simplified it holds none of them, so a large one can be streamed to a file.
pub struct Mesh<'a> {
    ground: &'a Patch,
    size: [usize; 2],
    corners: [[usize; 2]; 2],
    simplified: Option<Tin>,
}

/// A corner of a mesh's triangles.
#[derive(Clone, Copy)]
pub struct Vertex {
    /// East, up and south from the map's north-west corner.
    pub position_m: Vec3,
    /// Of unit length.
    pub normal: Vec3,
    /// In cells from the mesh's north-west corner.
    pub cells: Vec2,
}

impl<'a> Mesh<'a> {
    /// A vertex for each of `size` samples. Its `corners` are the place of the first among the samples of `ground`, and
    /// among those of the whole map.
    pub fn new(ground: &'a Patch, size: [usize; 2], corners: [[usize; 2]; 2]) -> Self {
        Self { ground, size, corners, simplified: None }
    }

    /// Where its samples lie, from the map's north-west corner.
    pub fn footprint(&self) -> Footprint {
        let whole = Footprint { origin_m: DVec2::ZERO, ..self.ground.footprint };
        whole.part(self.corners[1].map(|at| at as isize), self.size)
    }

    /// Leaves out the vertices that it can while it passes within `error_m` of every sample, but none that `is_pinned`.
    pub fn simplify(
        &mut self,
        error_m: f32,
        is_pinned: &Grid<bool>,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        self.simplified = Some(Tin::of(&self.surface().heights_m, error_m, is_pinned, progress)?);
        Ok(())
    }

    /// The height of its triangles at each sample.
    pub fn surface(&self) -> Patch {
        let mut heights_m = self.ground.heights_m.cropped(self.corners[0], self.size);
        self.simplified.iter().for_each(|tin| tin.flatten(&mut heights_m));
        Patch { footprint: self.footprint(), heights_m }
    }

    /// Row by row from the north.
    pub fn vertices(&self) -> impl ExactSizeIterator<Item = Vertex> {
        let samples = match &self.simplified {
            Some(tin) => Either::Left(tin.samples.iter().map(|&sample| sample as usize)),
            None => Either::Right(0..self.size[0] * self.size[1]),
        };
        samples.map(|sample| {
            let (column, row) = (sample % self.size[0], sample / self.size[0]);
            let [on_ground, on_map] = self.corners.map(|[west, north]| (west + column, north + row));
            // Counted from the map's corner, so that neighbouring meshes meet without a crack.
            let place_m =
                (DVec2::new(on_map.0 as f64, on_map.1 as f64) * self.ground.footprint.spacing_m).as_vec2();
            Vertex {
                position_m: Vec3::new(place_m.x, self.ground.heights_m[on_ground], place_m.y),
                normal: self.ground.normal(Vec2::new(on_ground.0 as f32, on_ground.1 as f32)),
                cells: Vec2::new(column as f32, row as f32),
            }
        })
    }

    /// The numbers of their vertices, counter-clockwise from above.
    pub fn triangles(&self) -> impl ExactSizeIterator<Item = [u32; 3]> {
        let [columns, rows] = self.size.map(|samples| samples as u32);
        match &self.simplified {
            Some(tin) => Either::Left(tin.triangles.iter().copied()),
            None => Either::Right((0..2 * (columns - 1) * (rows - 1)).map(move |triangle| {
                let north_west = triangle / 2 + triangle / 2 / (columns - 1);
                let (north_east, south_west) = (north_west + 1, north_west + columns);
                [[north_west, south_west, north_east], [north_east, south_west, south_west + 1]]
                    [triangle as usize % 2]
            })),
        }
    }
}
