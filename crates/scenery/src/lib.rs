//! What covers the ground, and the mesh that carries it. No files, no windows.
//!
//! Everything is asked for by a position `across` the map, from 0 at the west and north edges to 1 at
//! the east and south ones, so that maps of any size line up with the heights.

mod climate;
mod cover;
mod lie;
mod look;
mod material;
mod mesh;
mod mottle;
mod objects;
mod relief;
mod rivers;
mod segment;
mod site;
mod slope;
mod streams;

pub use climate::{Bands, Climate, Palette};
pub use cover::Cover;
pub use lie::Lie;
pub use look::Look;
pub use material::Material;
pub use mesh::{Mesh, Vertex};
pub use mottle::fractals;
pub use objects::{
    Corner, DETAIL_LEVELS, Part, TEXTURE_PX, bridge_parts, cleared_mask, forest_mask, parts, paving_parts,
    road_mask, texture_image, tile_m,
};
pub use relief::{above_sea_cells, within};
pub use rivers::{River, Runoff, flow};
pub use segment::samples_near;
pub use slope::normal;
pub use streams::{Reach, Streams};
