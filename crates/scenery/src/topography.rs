//! The still water, and the lie of the land that decides what covers it.

use ridgeline_terrain::{Field, Terrain, smoothstep};

use crate::Runoff;

/// Shapes under this blur are stones, which would speckle the materials.
const STONE_M: f32 = 2.0;

/// Fields on the samples that the rain was routed on.
#[derive(Clone)]
pub struct Topography {
    /// From 0 on land to 1 in the sea or a lake.
    pub water: Field,
    /// From 0 far from the edge of that water to 1 on it.
    pub shore: Field,
    /// From 0 on dry slopes to 1 in hollows and gullies.
    pub wetness: Field,
    /// From −1 in a gully to 1 on a crest.
    pub convexity: Field,
}

impl Topography {
    /// That of `terrain`, whose `runoff` is given.
    pub fn of(terrain: &Terrain, runoff: &Runoff) -> Self {
        let Runoff { above_sea_cells, catchment_cells, .. } = runoff;
        let surface_cells = above_sea_cells.map(|height| height.max(0.0));
        let width_cells = surface_cells.span().max_element();
        let cells = |share_of_map: f32| (share_of_map * width_cells).max(1.0);

        let mut water = above_sea_cells.map(|height| f32::from(height <= 0.0)).blurred(0.8 * cells(0.002));
        if let Some(lakes) = &terrain.lakes {
            water.update(&lakes.resampled(water.size()), f32::max);
        }
        // Lakes and a survey's sea are flat, so the distance from land stands in for their depth.
        let shore = water.blurred(cells(0.012)).zip(above_sea_cells, |water_around, height| {
            let shallowness = (height.min(0.0) / cells(0.006)).exp();
            (1.0 - (2.0 * water_around - 1.0).abs()).max(0.0).sqrt() * (0.5 + 0.5 * shallowness)
        });

        let stone_cells = STONE_M / runoff.footprint.cell_m();
        let stoneless_cells =
            if stone_cells > 0.4 { &surface_cells.blurred(stone_cells) } else { &surface_cells };
        let [ribs, bumps, hills] = [0.0015, 0.005, 0.02].map(|share_of_map| {
            let sigma_cells = cells(share_of_map).max(2.0 * stone_cells);
            stoneless_cells.detail(sigma_cells).map(|height| height / sigma_cells)
        });
        let runoff = catchment_cells.map(|drained| smoothstep(0.002, 0.014, drained.sqrt() / width_cells));
        // Over even ground the water's paths are straight lines, so only those in a groove count.
        let gullies = runoff.blurred(0.7).zip(&ribs, |runoff, rib| runoff * smoothstep(0.0, -0.04, rib));
        Self {
            water,
            shore,
            wetness: hills
                .zip(&gullies, |hill, gully| (0.5 * smoothstep(0.0, -0.25, hill) + 0.9 * gully).min(1.0)),
            convexity: bumps.zip(&ribs, |bump, rib| (3.2 * (bump + rib)).clamp(-1.0, 1.0)),
        }
    }
}
