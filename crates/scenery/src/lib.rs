//! What covers the ground, and the mesh that carries it. No files, no windows.

mod climate;
mod conditions;
mod cover;
mod inset;
mod look;
mod material;
mod mesh;
mod mottle;
mod objects;
mod painting;
mod relief;
mod rivers;
mod simplify;
mod soil;
mod topography;
mod water;

pub use climate::{Climate, Palette};
pub use cover::{Cover, Materials, Weights};
pub use inset::{Inset, TileBlock};
pub use look::Look;
pub use material::Material;
pub use mesh::{Mesh, Vertex};
pub use mottle::fractals;
pub use objects::{
    Corner, DETAIL_LEVELS, Part, TEXTURE_PX, bridge_parts, forest_mask, parts, paving_parts, road_mask,
    texture_image, tile_m,
};
pub use painting::{Coat, Coats, Layer, MOST_LAYERS, Painting, Rule};
pub use relief::{above_sea_cells, within};
pub use rivers::{Runoff, flow};
pub use soil::Soil;
pub use topography::Topography;
pub use water::WaterBodies;
