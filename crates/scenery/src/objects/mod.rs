//! What objects and roads look like: their meshes, their textures, and their marks on the ground.

mod footprints;
mod part;
mod roads;
mod solids;
#[cfg(test)]
mod tests;
mod textures;
mod trees;

pub(crate) use footprints::cleared_mask;
pub use footprints::{forest_mask, road_mask};
pub use part::{Corner, Part};
use ridgeline_terrain::{Form, Texture};
pub use roads::{bridge_parts, paving_parts};
pub use textures::{TEXTURE_PX, texture_image, tile_m};

/// How many meshes each form has.
pub const DETAIL_LEVELS: usize = 4;

/// The mesh of a `form` made of `texture`, from the finest at `level` 0 to a few triangles at the last.
pub fn parts(form: Form, texture: Texture, level: usize) -> Vec<Part> {
    let mut parts = match form {
        Form::Sphere => vec![solids::sphere(level)],
        Form::Torus { hole_percent } => vec![solids::torus(f32::from(hole_percent) / 100.0, level)],
        Form::Cylinder => vec![solids::conical([1.0; 2], level)],
        Form::Conical { top_percent, bottom_percent } => {
            vec![solids::conical([bottom_percent, top_percent].map(|end| f32::from(end) / 100.0), level)]
        }
        Form::Cube | Form::Cuboid => vec![solids::tapered(1.0)],
        Form::Pyramid => vec![solids::tapered(0.0)],
        Form::House => solids::house(level),
        Form::Tree(species) => trees::tree(species, level),
    };
    // Windows belong in walls.
    if texture == Texture::Apartment && form != Form::House {
        let roof = parts[0].take_flat_top(Texture::Stone);
        parts.extend(roof);
    }
    parts
}
