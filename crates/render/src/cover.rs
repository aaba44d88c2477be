//! The still water, and the lie of the land that decides what covers it.

use glam::Vec4;
use ridgeline_terrain::{Field, Grid, smoothstep};

use crate::texture::{Texel, texel};

/// The shader's `cover_map`.
pub(crate) fn cover_map(
    above_sea_cells: &Field,
    lakes: Option<&Field>,
    catchment_cells: &Field,
) -> Grid<Texel> {
    let surface_cells = above_sea_cells.map(|height| height.max(0.0));
    let width_cells = surface_cells.span().max_element();
    let cells = |share_of_map: f32| (share_of_map * width_cells).max(1.0);

    let mut water = above_sea_cells.map(|height| f32::from(height <= 0.0)).blurred(0.8 * cells(0.002));
    if let Some(lakes) = lakes {
        water.update(&lakes.resampled(water.size()), f32::max);
    }
    // Lakes and a survey's sea are flat, so the distance from land stands in for their depth.
    let water_around = water.blurred(cells(0.012));

    let [ribs, bumps, hills] = [0.0015, 0.005, 0.02].map(|share_of_map| {
        surface_cells.detail(cells(share_of_map)).map(|height| height / cells(share_of_map))
    });
    let runoff =
        catchment_cells.map(|drained| smoothstep(0.002, 0.014, drained.sqrt() / width_cells)).blurred(0.7);
    Grid::from_fn(water.size(), |x, y| {
        let at = (x, y);
        let shallowness = (above_sea_cells[at].min(0.0) / cells(0.006)).exp();
        let near_shore = 1.0 - (2.0 * water_around[at] - 1.0).abs();
        let shore = near_shore.max(0.0).sqrt() * (0.5 + 0.5 * shallowness);
        // Over even ground the water's paths are straight lines, so only those in a groove count.
        let gully = runoff[at] * smoothstep(0.0, -0.04, ribs[at]);
        let wetness = 0.5 * smoothstep(0.0, -0.25, hills[at]) + 0.9 * gully;
        texel(Vec4::new(water[at], shore, wetness, 0.5 + 1.6 * (bumps[at] + ribs[at])))
    })
}
