//! The copies of the ground that light, water and cover are worked out on.

use glam::Vec2;
use ridgeline_terrain::{Field, Terrain, size_for};

/// `field` with at most `most` samples along its longer side.
pub fn within(most: usize, field: &Field) -> Field {
    let samples = field.columns().max(field.rows());
    field.resampled(size_for(field.span().max(Vec2::ONE), samples.clamp(2, most)))
}

/// The heights of `terrain` at any size, as cells of that size above the sea, and as steep as they are shaded.
pub fn above_sea_cells(terrain: &Terrain, heights_m: &Field) -> Field {
    let width_m = terrain.ground.extent_m().max_element();
    let to_cells = steepening(terrain.ground.cell_m) * heights_m.span().max_element() / width_m;
    heights_m.map(|height_m| (height_m - terrain.sea_level_m) * to_cells)
}

/// Wide cells average the real slopes away. Taking them as this much steeper gives them back.
pub(crate) fn steepening(cell_m: f32) -> f32 {
    (cell_m / 60.0).powf(0.4).clamp(1.0, 3.0)
}
