//! A terrain made ready to draw.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};
use ridgeline_terrain::{Drainage, Field, Grid, Heightfield, Link, Terrain, size_for, smoothstep};

use crate::climate::{Bands, Climate, Colours, Palette};
use crate::lighting::{direction_to_sun, skylight, sunlight};
use crate::texture::{Texel, mipmaps, texel};

/// Along the mesh's longer side. It keeps the mesh under a million triangles.
const MOST_VERTICES: usize = 641;
/// Along the longer side of the maps that shade it, which show what the mesh is too coarse for.
const MOST_TEXELS: usize = 2049;
/// A map with fewer cells across than this is lit at twice its size.
const COARSE_CELLS: f32 = 400.0;
/// The share of the map that must drain through a place for a stream to show there.
const STREAM_CATCHMENT: f32 = 0.015;
/// As a share of the map's longer side.
const STREAM_WIDTH: f32 = 0.003;

/// Everything that the renderer needs of a terrain. Making one is all the work that a new terrain
/// costs, and needs no graphics device.
#[derive(Debug)]
pub struct Scene {
    pub(crate) mesh: Heightfield,
    pub(crate) light_map: Vec<Grid<Texel>>,
    pub(crate) cover_map: Vec<Grid<Texel>>,
    pub(crate) land: Land,
}

/// The shader's `Land`, which describes each field.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Land {
    colours: Colours,
    to_sun: Vec4,
    pub(crate) extent_m: Vec2,
    pub(crate) sea_level_m: f32,
    pub(crate) floor_m: f32,
    pub(crate) summit_m: f32,
    base_m: f32,
    tree_line: f32,
    snow_line: f32,
    open_sea: f32,
    banding: f32,
    padding: [f32; 2],
}

impl Scene {
    /// Lights `terrain` and covers it as `climate` would.
    pub fn new(terrain: &Terrain, climate: Climate) -> Self {
        let within = |most: usize, ground: &Heightfield| {
            let samples = ground.heights_m.columns().max(ground.heights_m.rows());
            let size = size_for(ground.heights_m.span().max(Vec2::ONE), samples.clamp(2, most));
            Heightfield::spanning(ground.extent_m(), ground.heights_m.resampled(size))
        };
        let ground = within(MOST_TEXELS, &terrain.ground);
        // Wide cells average the real slopes away. Shading as if they were steeper gives them back.
        let steepening = (ground.cell_m / 60.0).powf(0.4).clamp(1.0, 3.0);
        let to_cells = steepening / ground.cell_m;
        let above_sea_cells = ground.heights_m.map(|height_m| (height_m - terrain.sea_level_m) * to_cells);
        let surface_cells = above_sea_cells.map(|height| height.max(0.0));
        let lakes = terrain.lakes.as_ref().map(|lakes| lakes.resampled(surface_cells.size()));
        Self {
            light_map: mipmaps(light_map(&surface_cells)),
            cover_map: mipmaps(cover_map(&above_sea_cells, &surface_cells, lakes.as_ref())),
            land: Land::new(&ground, terrain.sea_level_m, climate.palette()),
            mesh: within(MOST_VERTICES, &ground),
        }
    }

    /// The height of the ground, or of the sea over it, under a position. Off the map, the edge's.
    pub(crate) fn surface_m(&self, position_m: Vec2) -> f32 {
        let heights_m = &self.mesh.heights_m;
        heights_m.sample(position_m / self.land.extent_m * heights_m.span()).max(self.land.sea_level_m)
    }
}

impl Land {
    pub(crate) fn has_open_sea(&self) -> bool {
        self.open_sea > 0.5
    }

    fn new(ground: &Heightfield, sea_level_m: f32, palette: Palette) -> Self {
        let Bands { floor_m, summit_m } = Bands::of(ground, sea_level_m);
        let (lowest_m, _) = ground.heights_m.range();
        Self {
            colours: palette.colours,
            to_sun: direction_to_sun().extend(0.0),
            extent_m: ground.extent_m(),
            sea_level_m,
            floor_m,
            summit_m,
            base_m: lowest_m - 0.025 * ground.extent_m().max_element(),
            tree_line: palette.tree_line,
            snow_line: palette.snow_line,
            open_sea: f32::from(border(&ground.heights_m).all(|height_m| height_m <= sea_level_m)),
            banding: palette.banding,
            padding: [0.0; 2],
        }
    }
}

fn border(field: &Field) -> impl Iterator<Item = f32> {
    let ends = (0..field.rows()).flat_map(|y| [field[(0, y)], field[(field.columns() - 1, y)]]);
    field.row(0).iter().chain(field.row(field.rows() - 1)).copied().chain(ends)
}

fn light_map(surface_cells: &Field) -> Grid<Texel> {
    // Slopes taken across two coarse cells would round off every crest.
    let enlargement = if surface_cells.span().max_element() < COARSE_CELLS { 2 } else { 1 };
    let size = surface_cells.size().map(|samples| (samples - 1) * enlargement + 1);
    let [surface, sunlight, skylight] = [surface_cells, &sunlight(surface_cells), &skylight(surface_cells)]
        .map(|field| field.resampled(size));
    Grid::from_fn(size, |x, y| {
        let slope = surface.gradient(x, y) * enlargement as f32;
        let normal = 0.5 + 0.5 * Vec3::new(-slope.x, 1.0, -slope.y).normalize();
        texel(Vec4::new(normal.x, normal.z, sunlight[(x, y)], skylight[(x, y)]))
    })
}

fn cover_map(above_sea_cells: &Field, surface_cells: &Field, lakes: Option<&Field>) -> Grid<Texel> {
    let width_cells = surface_cells.span().max_element();
    let sea = above_sea_cells.map(|height| f32::from(height <= 0.0));
    let mut water = sea.blurred(0.7);
    if let Some(lakes) = lakes {
        water.update(lakes, f32::max);
    }
    // Lakes and a survey's sea are flat, so the distance from land stands in for their depth.
    let water_around = water.blurred(0.012 * width_cells);
    water.update(&streams(surface_cells), |standing, running| standing + running);
    let [small_cells, large_cells] = [0.005, 0.02].map(|share| (share * width_cells).max(1.0));
    let (bumps, hills) = (surface_cells.detail(small_cells), surface_cells.detail(large_cells));
    Grid::from_fn(sea.size(), |x, y| {
        let at = (x, y);
        let shallowness = (above_sea_cells[at].min(0.0) / (0.006 * width_cells)).exp();
        let near_shore = 1.0 - (2.0 * water_around[at] - 1.0).abs();
        let shore = near_shore.max(0.0).sqrt() * (0.5 + 0.5 * shallowness);
        let wetness = smoothstep(0.0, -0.25, hills[at] / large_cells);
        texel(Vec4::new(water[at], shore, wetness, 0.5 + 2.5 * bumps[at] / small_cells))
    })
}

/// Water along the valleys that drain the most land: over 0.5 in a stream, and more as it grows.
fn streams(surface_cells: &Field) -> Field {
    let sea = surface_cells.map(|height| height <= 0.0);
    let drainage = Drainage::of(surface_cells, Some(&sea));
    let catchment_cells = drainage.catchment_cells();
    let least_cells = STREAM_CATCHMENT * surface_cells.cells().len() as f32;
    let mut strength = Field::filled(surface_cells.size(), 0.0);
    for Link { from, to } in drainage.downstream().filter(|link| catchment_cells[link.from] > least_cells) {
        strength[from] = 0.95 + 0.14 * (catchment_cells[from] / least_cells).ln();
        // A diagonal step also wets the two cells beside it, or the stream would be a string of beads.
        let (start, end) = (strength.position_of(from), strength.position_of(to));
        for beside in [start.with_x(end.x), start.with_y(end.y)].map(|position| sea.cell_at(position)) {
            strength[beside] = strength[beside].max(0.3 * strength[from]);
        }
    }
    // The blur rounds off the steps from cell to cell, and makes a stream as wide at any map size.
    let width_cells = (STREAM_WIDTH * surface_cells.span().max_element()).max(1.0);
    strength.blurred(0.65 * width_cells).map(|strength| strength * width_cells)
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    /// A cone 2 km high and 16 km wide, whose foot is at `foot_m`.
    pub(crate) fn cone(size: [usize; 2], foot_m: f32) -> Terrain {
        let span = Vec2::from(size.map(|samples| samples as f32 - 1.0));
        let heights_m = Field::from_fn(size, |x, y| {
            let from_centre = (Vec2::new(x as f32, y as f32) / span - 0.5).length();
            foot_m + (2000.0 - 5000.0 * from_centre).max(0.0)
        });
        let ground = Heightfield { heights_m, cell_m: 16_000.0 / span.max_element() };
        Terrain::new(ground, 0.0)
    }

    #[test]
    fn a_large_map_gets_a_bounded_mesh_over_the_same_extent() {
        let terrain = cone([3001, 301], 0.0);
        let scene = Scene::new(&terrain, Climate::Temperate);
        assert_eq!(scene.mesh.heights_m.size(), [MOST_VERTICES, 65]);
        assert!(scene.land.extent_m.abs_diff_eq(terrain.ground.extent_m(), 5.0));
        const { assert!(2 * MOST_VERTICES * (MOST_VERTICES + 4) < 1_000_000) };
    }

    #[test]
    fn the_bands_start_at_the_lowest_dry_land() {
        let land = |foot_m| Scene::new(&cone([33, 33], foot_m), Climate::Temperate).land;
        assert_eq!((land(4000.0).floor_m, land(4000.0).open_sea), (4000.0, 0.0));
        assert_eq!((land(-300.0).floor_m, land(-300.0).open_sea), (0.0, 1.0));
    }
}
