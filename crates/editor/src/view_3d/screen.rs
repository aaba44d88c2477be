//! A renderer whose picture egui can paint.

use std::sync::Arc;

use eframe::egui_wgpu::RenderState;
use egui::{Color32, Rect, Ui, pos2};
use image::RgbaImage;
use ridgeline_render::{Camera, RenderError, Renderer, Scene};

/// The longer side of a screenshot, whatever the size of the view.
const SCREENSHOT_PX: f32 = 1920.0;

pub(super) struct Screen {
    pub(super) graphics: RenderState,
    renderer: Renderer,
    texture: egui::TextureId,
}

impl Screen {
    pub(super) fn new(graphics: &RenderState) -> Self {
        let renderer = Renderer::new(&graphics.device, &graphics.queue);
        let filter = wgpu::FilterMode::Linear;
        let texture =
            graphics.renderer.write().register_native_texture(&graphics.device, renderer.texture(), filter);
        Self { graphics: graphics.clone(), renderer, texture }
    }

    pub(super) fn paint(&mut self, ui: &Ui, rect: Rect, scene: &Arc<Scene>, camera: Camera) {
        self.draw(scene, camera, rect.size() * ui.pixels_per_point());
        ui.painter().image(
            self.texture,
            rect,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );
    }

    pub(super) fn screenshot(
        &mut self,
        rect: Rect,
        scene: &Arc<Scene>,
        camera: Camera,
    ) -> Result<RgbaImage, RenderError> {
        self.draw(scene, camera, rect.size() * SCREENSHOT_PX / rect.size().max_elem());
        self.renderer.screenshot()
    }

    fn draw(&mut self, scene: &Arc<Scene>, camera: Camera, size_px: egui::Vec2) {
        if self.renderer.draw(scene, camera, [size_px.x, size_px.y].map(|side| side.round().max(1.0) as u32))
        {
            self.graphics.renderer.write().update_egui_texture_from_wgpu_texture(
                &self.graphics.device,
                self.renderer.texture(),
                wgpu::FilterMode::Linear,
                self.texture,
            );
        }
    }
}
