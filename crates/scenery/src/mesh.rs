//! The ground as triangles.

use glam::{DVec2, Vec2, Vec3};
use ridgeline_terrain::Patch;

/// A grid of vertices over part of a map. It holds none of them, so a large one can be streamed to a file.
pub struct Mesh<'a> {
    /// What it follows.
    pub ground: &'a Patch,
    /// Vertices from west to east, and from north to south.
    pub size: [usize; 2],
    /// Its north-west vertex among the samples of the ground, and among those of the whole map.
    pub corners: [[usize; 2]; 2],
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
        let span = Vec2::from(self.size.map(|count| (count - 1) as f32));
        (0..self.size[0]).map(move |column| {
            let [on_ground, on_map] = self.corners.map(|[west, north]| (west + column, north + row));
            // Counted from the map's corner, so that neighbouring meshes meet without a crack.
            let place_m =
                (DVec2::new(on_map.0 as f64, on_map.1 as f64) * self.ground.footprint.spacing_m).as_vec2();
            Vertex {
                position_m: Vec3::new(place_m.x, self.ground.heights_m[on_ground], place_m.y),
                normal: self.ground.normal(Vec2::new(on_ground.0 as f32, on_ground.1 as f32)),
                across: Vec2::new(column as f32, row as f32) / span,
            }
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
