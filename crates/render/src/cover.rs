//! The lie of the land as a texture.

use glam::Vec4;
use ridgeline_scenery::Lie;
use ridgeline_terrain::Grid;

use crate::texture::{Texel, texel};

/// The shader's `cover_map`.
pub(crate) fn cover_map(Lie { water, shore, wetness, convexity }: &Lie) -> Grid<Texel> {
    Grid::from_fn(water.size(), |x, y| {
        let at = (x, y);
        texel(Vec4::new(water[at], shore[at], wetness[at], 0.5 + 0.5 * convexity[at]))
    })
}
