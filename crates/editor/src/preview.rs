//! One terrain, ready for every view.

use std::sync::Arc;

use egui::TextureHandle;
use ridgeline_render::{Climate, Look, Scene};
use ridgeline_terrain::Terrain;

use crate::map::contours::Contours;
use crate::map::shading;

const LEAST_SHADED_SAMPLES: usize = 512;

pub(crate) struct Preview {
    pub(crate) terrain: Arc<Terrain>,
    pub(crate) scene: Arc<Scene>,
    pub(crate) shaded: TextureHandle,
    pub(crate) grey: TextureHandle,
    pub(crate) contours: Contours,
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
            grey: texture("grey", shading::grey(&terrain)),
            contours: Contours::of(&terrain),
            terrain,
        }
    }
}
