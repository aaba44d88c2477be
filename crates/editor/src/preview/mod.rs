//! One terrain, ready for every view.

pub(crate) mod contours;
pub(crate) mod shading;

use std::sync::Arc;

use egui::TextureHandle;
use glam::Vec2;
use ridgeline_document::Document;
use ridgeline_render::{Look, Painting, RenderScene, TileBlock};
use ridgeline_terrain::{Field, Patch, Terrain};

use self::contours::Contours;

/// Along the longer side.
pub(crate) const SHARP_SAMPLES: usize = 1025;
const LEAST_SHADED_SAMPLES: usize = 512;

#[derive(Clone)]
pub(crate) struct Preview {
    pub(crate) terrain: Arc<Terrain>,
    pub(crate) scene: Arc<RenderScene>,
    pub(crate) shaded: TextureHandle,
    pub(crate) grey: TextureHandle,
    pub(crate) contours: Arc<Contours>,
    /// The finer ground that it has.
    pub(crate) refined: Wanted,
    pub(crate) inset: Option<MapInset>,
}

/// The finer ground that the views would show.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Wanted {
    pub(crate) map: Option<TileBlock>,
    /// From a depth of 1 down.
    pub(crate) view_3d: Vec<TileBlock>,
}

/// Finer pictures of a part of the map.
#[derive(Clone)]
pub(crate) struct MapInset {
    /// The positions of its first and its last sample.
    pub(crate) corners: [Vec2; 2],
    pub(crate) ground: Arc<Patch>,
    pub(crate) lakes: Option<Arc<Field>>,
    pub(crate) shaded: TextureHandle,
    pub(crate) grey: TextureHandle,
}

impl MapInset {
    pub(crate) fn new(
        ctx: &egui::Context,
        map: &Terrain,
        document: &Document,
        ground: Patch,
        lakes: Option<Field>,
        painting: &Painting,
    ) -> Self {
        let texture = |name, image| ctx.load_texture(name, image, egui::TextureOptions::LINEAR);
        let (origin_m, extent_m) =
            (document.frame().origin_m.as_dvec2(), document.sketch.settings.extent_m.as_dvec2());
        Self {
            corners: ground
                .footprint
                .corners_m()
                .map(|corner_m| ((origin_m + corner_m) / extent_m).as_vec2()),
            shaded: texture("shaded inset", shading::shaded_part(map, &ground, lakes.as_ref(), painting)),
            grey: texture("grey inset", shading::grey(map, &ground.heights_m)),
            ground: Arc::new(ground),
            lakes: lakes.map(Arc::new),
        }
    }
}

impl Preview {
    pub(crate) fn new(ctx: &egui::Context, terrain: Arc<Terrain>, painting: Painting, look: Look) -> Self {
        let painting = Arc::new(painting);
        let texture = |name, image| ctx.load_texture(name, image, egui::TextureOptions::LINEAR);
        let (scene, shaded) = rayon::join(
            || RenderScene::new(&terrain, look, Arc::clone(&painting)),
            || shading::shaded(&terrain, &painting, LEAST_SHADED_SAMPLES),
        );
        Self {
            scene: Arc::new(scene),
            shaded: texture("shaded", shaded),
            grey: texture("grey", shading::grey(&terrain, &terrain.ground.heights_m)),
            contours: Arc::new(Contours::of(&terrain)),
            refined: Wanted::default(),
            inset: None,
            terrain,
        }
    }
}
