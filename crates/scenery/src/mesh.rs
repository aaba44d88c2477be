//! The ground as triangles.

use glam::{Vec2, Vec3};
use ridgeline_terrain::Heightfield;

use crate::normal;

/// A grid of vertices over part of a map. It holds none of them, so a large one can be streamed to a file.
pub struct Mesh<'a> {
    /// What it follows.
    pub ground: &'a Heightfield,
    /// Vertices from west to east, and from north to south.
    pub size: [usize; 2],
    /// Its north-west and south-east corners, from 0 to 1 across the map.
    pub corners: [Vec2; 2],
}

/// A corner of a mesh's triangles.
#[derive(Clone, Copy)]
pub struct Vertex {
    /// East, up and south from the map's north-west corner.
    pub position_m: Vec3,
    /// Of unit length.
    pub normal: Vec3,
    /// From 0 at the mesh's west and north edges to 1 at its east and south ones.
    pub across: Vec2,
}

impl Mesh<'_> {
    /// One row of vertices, west to east. They are numbered row by row from the north.
    pub fn vertices(&self, row: usize) -> impl Iterator<Item = Vertex> {
        let [north_west, south_east] = self.corners;
        let span = Vec2::from(self.size.map(|count| (count - 1) as f32));
        (0..self.size[0]).map(move |column| {
            let across = Vec2::new(column as f32, row as f32) / span;
            // Exact at both ends, so that neighbouring meshes meet without a crack.
            let on_map = north_west * (1.0 - across) + south_east * across;
            let height_m = self.ground.heights_m.sample(on_map * self.ground.heights_m.span());
            let [east_m, south_m] = (on_map * self.ground.extent_m()).to_array();
            let position_m = Vec3::new(east_m, height_m, south_m);
            Vertex { position_m, normal: normal(self.ground, on_map), across }
        })
    }

    /// The triangles between a row and the one to its south, counter-clockwise from above.
    pub fn triangles(&self, row: usize) -> impl Iterator<Item = [u32; 3]> {
        let columns = self.size[0] as u32;
        let first = row as u32 * columns;
        (first..first + columns - 1).flat_map(move |north_west| {
            let (north_east, south_west) = (north_west + 1, north_west + columns);
            [[north_west, south_west, north_east], [north_east, south_west, south_west + 1]]
        })
    }
}
