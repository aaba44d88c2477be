//! A renderer whose picture egui can paint.

use std::sync::Arc;

use eframe::egui_wgpu::RenderState;
use egui::{Color32, Rect, Ui};
use image::RgbaImage;
use ridgeline_render::{Camera, Mode, RenderError, RenderScene, Renderer};

use crate::widgets::WHOLE_TEXTURE;

/// The longer side of a screenshot, whatever the size of the view.
const SCREENSHOT_PX: f32 = 1920.0;
/// A view that has held still for this long is drawn in full.
const REST_S: f64 = 0.35;

/// The land as one view shows it.
#[derive(Clone)]
pub(super) struct Sight {
    pub(super) scene: Arc<RenderScene>,
    pub(super) mode: Mode,
    pub(super) camera: Camera,
    pub(super) view: Rect,
}

impl Sight {
    fn size_px(&self, pixels_per_point: f32) -> [u32; 2] {
        [self.view.width(), self.view.height()].map(|side| (side * pixels_per_point).round() as u32)
    }
}

impl PartialEq for Sight {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.scene, &other.scene)
            && (self.mode, self.camera, self.view) == (other.mode, other.camera, other.view)
    }
}

pub(super) struct Screen {
    pub(super) graphics: RenderState,
    renderer: Renderer,
    texture: egui::TextureId,
    shown: Option<Sight>,
    /// When that last changed, on egui's clock.
    changed_s: f64,
}

impl Screen {
    pub(super) fn new(graphics: &RenderState) -> Self {
        let renderer = Renderer::new(&graphics.device, &graphics.queue);
        let filter = wgpu::FilterMode::Linear;
        let texture =
            graphics.renderer.write().register_native_texture(&graphics.device, renderer.texture(), filter);
        Self { graphics: graphics.clone(), renderer, texture, shown: None, changed_s: 0.0 }
    }

    /// Each change is drawn as a draft, which sharpens once the view and the hand are still.
    pub(super) fn paint(&mut self, ui: &Ui, sight: &Sight) {
        // A draft's pixels for each point, and the samples that there is time for in a frame.
        let (draft, samples) = match self.graphics.adapter.get_info().device_type {
            wgpu::DeviceType::Cpu => (0.5, 1),
            wgpu::DeviceType::DiscreteGpu => (ui.pixels_per_point(), 4),
            _ => (1.0, 1),
        };
        let (now_s, is_pressing) = ui.input(|input| (input.time, input.pointer.any_down()));
        if self.shown.as_ref() != Some(sight) {
            (self.shown, self.changed_s) = (Some(sight.clone()), now_s);
            self.draw(sight, draft, samples);
        }
        let wait_s = self.changed_s + REST_S - now_s;
        if wait_s > 0.0 {
            ui.ctx().request_repaint_after_secs(wait_s as f32);
        } else if !is_pressing && self.draw(sight, ui.pixels_per_point(), samples) {
            ui.ctx().request_repaint();
        }
        ui.painter().image(self.texture, sight.view, WHOLE_TEXTURE, Color32::WHITE);
    }

    pub(super) fn screenshot(&mut self, sight: &Sight) -> Result<RgbaImage, RenderError> {
        let size_px = sight.size_px(SCREENSHOT_PX / sight.view.size().max_elem());
        // This takes the renderer's texture from under the window.
        self.shown = None;
        self.renderer.screenshot(&sight.scene, sight.mode, sight.camera, size_px)
    }

    /// Returns whether there was anything left to draw.
    fn draw(&mut self, sight: &Sight, pixels_per_point: f32, samples: usize) -> bool {
        let Sight { scene, mode, camera, .. } = sight;
        let size_px = sight.size_px(pixels_per_point);
        let drew = (0..samples).filter(|_| self.renderer.draw(scene, *mode, *camera, size_px)).count() > 0;
        if drew {
            self.graphics.renderer.write().update_egui_texture_from_wgpu_texture(
                &self.graphics.device,
                self.renderer.texture(),
                wgpu::FilterMode::Linear,
                self.texture,
            );
        }
        drew
    }
}
