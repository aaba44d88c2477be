//! A terrain made ready to draw.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use ridgeline_scenery::{Cover, Inset, Painting, Runoff, TileBlock, above_sea_cells, within};
use ridgeline_terrain::{Field, Footprint, Grid, Heightfield, Land as _, Patch, Terrain};

use crate::Look;
use crate::cover::{climate_map, cover_map, material_maps};
use crate::insets::InsetLayer;
use crate::lighting::{direction_to_sun, light_map, sun_colour};
use crate::mesh::Quadtree;
use crate::objects::Objects;
use crate::streams::stream_map;
use crate::texture::{Texel, mipmaps};

/// Along the longer side of the mesh and of its normals.
const MOST_SAMPLES: usize = 4097;
/// A map has up to this many contours.
const MOST_CONTOURS: f32 = 40.0;

/// Everything that the renderer needs of a terrain. Making one is all the work that a new terrain
/// costs, and needs no graphics device.
pub struct RenderScene {
    pub(crate) cover: Arc<Cover>,
    pub(crate) mesh: Quadtree,
    pub(crate) maps: Arc<LandTextures>,
    pub(crate) land: LandUniform,
    pub(crate) objects: Option<Arc<Objects>>,
}

/// The shader's maps of the whole land, with their mipmaps.
#[derive(Debug)]
pub(crate) struct LandTextures {
    pub(crate) light: Vec<Grid<Texel>>,
    pub(crate) cover: Vec<Grid<Texel>>,
    pub(crate) materials: [Vec<Grid<Texel>>; 3],
    pub(crate) streams: Grid<Texel>,
}

/// The shader's `Land`, which describes each field.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LandUniform {
    pub(crate) to_sun: Vec3,
    open_sea: f32,
    sunlight: Vec3,
    base_m: f32,
    pub(crate) extent_m: Vec2,
    pub(crate) sea_level_m: f32,
    pub(crate) floor_m: f32,
    pub(crate) summit_m: f32,
    exaggeration: f32,
    contour_m: f32,
    stream_reach_m: f32,
    insets: [[f32; 4]; TileBlock::MOST_DEPTH as usize],
    deepest: [u32; 4],
}

impl RenderScene {
    /// Lights `terrain`, finds its water, and covers it.
    pub fn new(terrain: &Terrain, look: Look, painting: Arc<Painting>) -> Self {
        let exaggeration = look.exaggeration.clamp(*Look::EXAGGERATIONS.start(), *Look::EXAGGERATIONS.end());
        let (sea_level_m, extent_m) = (terrain.sea_level_m, terrain.ground.extent_m());
        let ground = Heightfield::spanning(extent_m, within(MOST_SAMPLES, &terrain.ground.heights_m));
        let shown_m = |height_m: f32| sea_level_m + (height_m - sea_level_m) * exaggeration;
        let mesh = Quadtree::new(ground.heights_m.map(shown_m), ground.extent_m(), sea_level_m);

        // Shadows, water and cover vary slowly, so they share the runoff's coarser samples.
        let runoff = Runoff::of(terrain);
        let [fine_cells, coarse_cells] =
            [&above_sea_cells(terrain, &ground.heights_m), &runoff.above_sea_cells]
                .map(|cells| cells.map(|height| height.max(0.0) * exaggeration));

        let (bands, to_sun) = (terrain.bands, direction_to_sun(look));
        let land = LandUniform {
            to_sun,
            open_sea: f32::from(border(&ground.heights_m).all(|height_m| height_m <= sea_level_m)),
            sunlight: sun_colour(to_sun),
            base_m: mesh.base_m,
            extent_m: ground.extent_m(),
            sea_level_m,
            floor_m: shown_m(bands.floor_m),
            summit_m: shown_m(bands.summit_m),
            exaggeration,
            contour_m: round_interval((ground.heights_m.range().1 - bands.floor_m).max(10.0) / MOST_CONTOURS),
            stream_reach_m: runoff.damp_m(),
            ..LandUniform::zeroed()
        };
        let (cover, footprint) = (Cover::new(terrain, &runoff, painting), runoff.footprint);
        let covered = Patch { footprint, heights_m: ground.heights_m.resampled_bounded(footprint.size) };
        let [own, plain] = material_maps(&cover, terrain, &covered, terrain.lakes(&footprint).as_ref());
        let maps = LandTextures {
            materials: [own, plain, climate_map(&cover, &footprint)].map(mipmaps),
            light: mipmaps(light_map(&fine_cells, &coarse_cells, to_sun)),
            cover: mipmaps(cover_map(&cover.topography)),
            streams: stream_map(&terrain.rivers, &runoff),
        };
        let objects = (!terrain.dressing.is_empty()).then(|| Objects::of(terrain, exaggeration).into());
        Self { cover: Arc::new(cover), mesh, maps: Arc::new(maps), land, objects }
    }

    /// What covers it, by which its materials are drawn.
    pub fn cover(&self) -> &Cover {
        &self.cover
    }

    /// The same with no insets, and with the paint of `painting` on any that it is given.
    #[must_use]
    pub fn repainted(&self, painting: Arc<Painting>) -> Self {
        let Self { cover, mesh, maps, land, objects } = self;
        let (mesh, land) = (mesh.without_layers(), LandUniform { deepest: [0; 4], ..*land });
        Self {
            cover: Arc::new(cover.repainted(painting)),
            mesh,
            maps: Arc::clone(maps),
            land,
            objects: objects.clone(),
        }
    }

    /// The same scene of `terrain` with finer ground in places: `insets` of its [footprint](Self::footprint),
    /// from a depth of 1 down. Any that it has already stay as they are, and the others go.
    #[must_use]
    pub fn with_insets(&self, terrain: &Terrain, insets: &[Inset]) -> Self {
        let LandUniform { sea_level_m, exaggeration, .. } = self.land;
        let mesh =
            self.mesh.with_layers(insets, |inset| InsetLayer::of(inset, terrain, &self.cover, exaggeration));
        let mut land = LandUniform { deepest: [insets.len() as u32; 4], ..self.land };
        for (corners, layer) in land.insets.iter_mut().zip(mesh.layers()) {
            *corners = bytemuck::cast(layer.corners());
        }
        let surface_m = |at_m| sea_level_m + (mesh.height_m(at_m, f32::MIN) - sea_level_m) / exaggeration;
        let objects = self
            .objects
            .as_ref()
            .map(|objects| objects.standing_on(terrain, &surface_m, exaggeration).into());
        Self { cover: Arc::clone(&self.cover), mesh, maps: Arc::clone(&self.maps), land, objects }
    }

    /// The samples on which it has the whole map.
    pub fn footprint(&self) -> Footprint {
        Footprint::whole(self.land.extent_m, self.mesh.heights_m().size())
    }

    /// The height of the ground, or of the sea over it, under a position. Off the map, the edge's.
    pub(crate) fn surface_m(&self, position_m: Vec2) -> f32 {
        self.mesh.surface_m(position_m)
    }
}

impl LandUniform {
    pub(crate) fn has_open_sea(&self) -> bool {
        self.open_sea > 0.5
    }
}

/// The next of 1, 2, 5, 10, 20 and so on.
fn round_interval(least: f32) -> f32 {
    let decade = 10.0_f32.powf(least.log10().floor());
    [1.0, 2.0, 5.0].map(|step| step * decade).into_iter().find(|&step| step >= least).unwrap_or(10.0 * decade)
}

fn border(field: &Field) -> impl Iterator<Item = f32> {
    let ends = (0..field.rows()).flat_map(|y| [field[(0, y)], field[(field.columns() - 1, y)]]);
    field.row(0).iter().chain(field.row(field.rows() - 1)).copied().chain(ends)
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::{Camera, Mode, picture};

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
        let terrain = cone([8193, 101], 0.0);
        let scene = RenderScene::new(&terrain, Look::default(), Default::default());
        assert_eq!(scene.mesh.heights_m().size(), [MOST_SAMPLES, 51]);
        assert!(scene.land.extent_m.abs_diff_eq(terrain.ground.extent_m(), 5.0));
    }

    #[test]
    fn exaggeration_raises_the_land_but_moves_no_contour() {
        let scene = RenderScene::new(
            &cone([33, 33], -100.0),
            Look { exaggeration: 3.0, ..Look::default() },
            Default::default(),
        );
        assert_eq!((scene.surface_m(Vec2::splat(8000.0)), scene.surface_m(Vec2::ZERO)), (5700.0, 0.0));
        assert_eq!(scene.land.contour_m, 50.0);
    }

    #[test]
    fn a_walker_stands_on_the_finest_inset_and_sees_it() {
        let terrain = cone([257, 257], 100.0);
        let scene = RenderScene::new(&terrain, Look::default(), Default::default());
        let mut camera = Camera::overview(&scene, 1.6);
        assert!(camera.wanted_insets(&scene).len() <= 2);
        camera.set_walking(true, &scene);
        let raised = |block: TileBlock| {
            let mut ground =
                Patch::from(terrain.ground.clone()).resampled(block.footprint(&scene.footprint()));
            ground.heights_m = ground.heights_m.map(|height_m| height_m + block.depth as f32);
            Inset { block, ground, lakes: None }
        };
        let insets: Vec<_> = camera.wanted_insets(&scene).into_iter().map(raised).collect();
        assert!(insets.len() == 7 && insets[6].ground.footprint.cell_m() <= 0.5);

        let (closer, eye_m) = (scene.with_insets(&terrain, &insets), camera.eye_m());
        camera.keep_clear(&closer);
        assert!((camera.eye_m().y - eye_m.y - 7.0).abs() < 0.5, "{eye_m} became {}", camera.eye_m());
        let tiles = closer.mesh.tiles(camera.eye_m(), camera.clip_from_world(1.6, &closer), 0.005);
        assert_eq!(tiles[0].depth, 7);
        let [before, after] =
            [scene, closer].map(|scene| picture(scene, camera, Mode::Natural, [80, 50]).unwrap());
        assert!(before != after);
    }

    #[test]
    fn the_bands_start_at_the_lowest_dry_land() {
        let land =
            |foot_m| RenderScene::new(&cone([33, 33], foot_m), Look::default(), Default::default()).land;
        assert_eq!((land(4000.0).floor_m, land(4000.0).open_sea), (4000.0, 0.0));
        assert_eq!((land(-300.0).floor_m, land(-300.0).open_sea), (0.0, 1.0));
    }
}
