//! The lie of the land and its materials as textures.

use glam::Vec4;
use ridgeline_scenery::{Cover, Material, Topography};
use ridgeline_terrain::{Field, Footprint, Grid, Patch, Terrain};

use crate::texture::{Texel, texel};

/// The shader's `cover_map`.
pub(crate) fn cover_map(Topography { water, shore, wetness, convexity }: &Topography) -> Grid<Texel> {
    Grid::from_fn(water.size(), |x, y| {
        let at = (x, y);
        texel(Vec4::new(water[at], shore[at], wetness[at], 0.5 + 0.5 * convexity[at]))
    })
}

/// The weights of `ground`, a part of `map`, as the first two layers of the shader's `material_maps`.
pub(crate) fn material_maps(
    cover: &Cover,
    map: &Terrain,
    ground: &Patch,
    lakes: Option<&Field>,
) -> [Grid<Texel>; 2] {
    let texels = cover.on(map, ground, lakes).without_rivers().map_weights(|weights| {
        let (colour, share) = cover.plain_colour(weights);
        let own =
            [Material::Forest, Material::Sand, Material::Rock, Material::Snow].map(|it| weights[it as usize]);
        // The root keeps dark colours apart in eight bits, and times the share it still blends.
        [own, texel((colour * share).map(f32::sqrt).extend(share))]
    });
    [0, 1].map(|layer| texels.map(|texels| texels[layer]))
}

/// The third layer: the share of each climate.
pub(crate) fn climate_map(cover: &Cover, footprint: &Footprint) -> Grid<Texel> {
    let mut map = Grid::filled(footprint.size, Texel::default());
    for (climate, shares) in cover.painting.climates_on(footprint) {
        map.update(&shares, |mut texel, share| {
            texel[climate as usize] = (255.0 * share + 0.5) as u8;
            texel
        });
    }
    map
}
