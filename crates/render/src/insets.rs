//! The finer ground near the eye, as layers of the shader's textures.

use glam::{Vec2, Vec3, Vec4};
use ridgeline_scenery::{Cover, Inset, TileBlock};
use ridgeline_terrain::{Field, Grid, Terrain};

use crate::cover::material_maps;
use crate::texture::{Texel, texel};

/// The side of each layer, which holds a [`TileBlock::around`] a place.
pub(crate) const LAYER_SAMPLES: usize = 3 * TileBlock::TILE_CELLS + 1;

/// An inset as it is drawn.
#[derive(Debug)]
pub(crate) struct InsetLayer {
    pub(crate) block: TileBlock,
    /// As shown, with the exaggeration.
    pub(crate) heights_m: Field,
    /// Its layers of the shader's `inset_looks`.
    pub(crate) looks: [Grid<Texel>; 3],
}

impl InsetLayer {
    pub(crate) fn of(
        Inset { block, ground, lakes }: &Inset,
        map: &Terrain,
        cover: &Cover,
        exaggeration: f32,
    ) -> Self {
        let sea_level_m = map.sea_level_m;
        let heights_m =
            ground.heights_m.map(|height_m| sea_level_m + (height_m - sea_level_m) * exaggeration);
        let (surface_m, spacing_m) =
            (heights_m.map(|height_m| height_m.max(sea_level_m)), ground.footprint.spacing_m.as_vec2());
        let mut water = heights_m.map(|height_m| f32::from(height_m <= sea_level_m)).blurred(0.8);
        lakes.iter().for_each(|lakes| water.update(lakes, f32::max));
        let bulges_m = surface_m.detail(2.5);
        let looks = Grid::from_fn(heights_m.size(), |x, y| {
            let slope = surface_m.gradient(x, y) / spacing_m;
            let normal = 0.5 + 0.5 * Vec3::new(-slope.x, 1.0, -slope.y).normalize();
            texel(Vec4::new(normal.x, normal.z, 0.5 + bulges_m[(x, y)] / spacing_m.x, water[(x, y)]))
        });
        let [own, plain] = material_maps(cover, map, ground, lakes.as_ref());
        Self { block: block.clone(), heights_m, looks: [looks, own, plain] }
    }

    /// Its first and its last sample on its lattice.
    pub(crate) fn corners(&self) -> [Vec2; 2] {
        let first = Vec2::from(self.block.corner().map(|at| at as f32));
        [first, first + self.heights_m.span()]
    }
}
