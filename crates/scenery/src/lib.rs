//! What covers the ground, and the mesh that carries it. No files, no windows.
//!
//! Everything is asked for by a position `across` the map, from 0 at the west and north edges to 1 at
//! the east and south ones, so that maps of any size line up with the heights.

mod climate;
mod cover;
mod material;
mod mesh;
mod mottle;
mod objects;
mod rivers;
mod site;
mod slope;

pub use climate::{Bands, Climate, Palette};
pub use cover::Cover;
pub use material::Material;
pub use mesh::{Mesh, Vertex};
pub use objects::{
    Corner, DETAIL_LEVELS, Part, TEXTURE_PX, bridge_parts, cleared_mask, forest_mask, parts, paving_parts,
    road_mask, texture_image, tile_m,
};
use ridgeline_terrain::{Field, size_for};
pub use rivers::{River, Runoff, flow};
pub use slope::normal;

/// `field` with at most `most` samples along its longer side.
fn within(most: usize, field: &Field) -> Field {
    field.resampled(size_for(field.span(), field.columns().max(field.rows()).min(most)))
}
