//! One terrain, ready for every view.

use std::sync::Arc;

use egui::TextureHandle;
use glam::Vec2;
use ridgeline_render::{Climate, Inset, Look, Scene};
use ridgeline_terrain::{Footprint, Terrain};

use crate::close_up::Wanted;
use crate::map::contours::Contours;
use crate::map::shading;

const LEAST_SHADED_SAMPLES: usize = 512;

pub(crate) struct Preview {
    pub(crate) terrain: Arc<Terrain>,
    pub(crate) scene: Arc<Scene>,
    pub(crate) shaded: TextureHandle,
    pub(crate) grey: TextureHandle,
    pub(crate) contours: Contours,
    /// The finer ground that it has.
    pub(crate) refined: Wanted,
    pub(crate) inset: Option<MapInset>,
}

/// Finer pictures of a part of the map.
pub(crate) struct MapInset {
    /// From the west and the north edge, 0 to 1.
    pub(crate) corners: [Vec2; 2],
    pub(crate) shaded: TextureHandle,
    pub(crate) grey: TextureHandle,
}

impl MapInset {
    pub(crate) fn new(
        ctx: &egui::Context,
        map: &Terrain,
        base: &Footprint,
        Inset { block, ground, lakes }: &Inset,
        climate: Climate,
    ) -> Self {
        let texture = |name, image| ctx.load_texture(name, image, egui::TextureOptions::LINEAR);
        let first = Vec2::from(block.corner().map(|at| at as f32));
        let span = Vec2::from(base.doubled(block.depth).size.map(|samples| (samples - 1) as f32));
        Self {
            corners: [first, first + ground.heights_m.span()].map(|corner| corner / span),
            shaded: texture("shaded inset", shading::shaded_part(map, ground, lakes.as_ref(), climate)),
            grey: texture("grey inset", shading::grey(map, &ground.heights_m)),
        }
    }
}

impl Preview {
    pub(crate) fn new(ctx: &egui::Context, terrain: Arc<Terrain>, climate: Climate, look: Look) -> Self {
        let texture = |name, image| ctx.load_texture(name, image, egui::TextureOptions::LINEAR);
        let (scene, shaded) = rayon::join(
            || Scene::new(&terrain, look),
            || shading::shaded(&terrain, climate, LEAST_SHADED_SAMPLES),
        );
        Self {
            scene: Arc::new(scene),
            shaded: texture("shaded", shaded),
            grey: texture("grey", shading::grey(&terrain, &terrain.ground.heights_m)),
            contours: Contours::of(&terrain),
            refined: Wanted::default(),
            inset: None,
            terrain,
        }
    }
}
