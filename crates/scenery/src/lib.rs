//! What covers the ground, and the mesh that carries it. No files, no windows.

mod climate;
mod cover;
mod inset;
mod lie;
mod look;
mod material;
mod mesh;
mod mottle;
mod objects;
mod relief;
mod rivers;
mod site;

pub use climate::{Climate, Palette};
pub use cover::{Cover, Materials};
pub use inset::{Inset, TileBlock};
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
pub use rivers::{Runoff, flow};
