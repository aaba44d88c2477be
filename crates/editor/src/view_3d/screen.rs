//! A renderer whose picture egui can paint.

use std::sync::Arc;
use std::time::Duration;

use eframe::egui_wgpu::RenderState;
use egui::{Color32, Rect, Ui, pos2};
use image::RgbaImage;
use ridgeline_render::{Camera, Paint, RenderError, Renderer, Scene};

/// The longer side of a screenshot, whatever the size of the view.
const SCREENSHOT_PX: f32 = 1920.0;
/// How soon a draft is looked at again, as scrolling ends with no event.
const DRAFT_LIFE: Duration = Duration::from_millis(200);

/// The land as one view shows it.
#[derive(Clone)]
pub(super) struct Sight {
    pub(super) scene: Arc<Scene>,
    pub(super) paint: Paint,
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
            && (self.paint, self.camera, self.view) == (other.paint, other.camera, other.view)
    }
}

pub(super) struct Screen {
    pub(super) graphics: RenderState,
    renderer: Renderer,
    texture: egui::TextureId,
    shown: Option<Sight>,
}

impl Screen {
    pub(super) fn new(graphics: &RenderState) -> Self {
        let renderer = Renderer::new(&graphics.device, &graphics.queue);
        let filter = wgpu::FilterMode::Linear;
        let texture =
            graphics.renderer.write().register_native_texture(&graphics.device, renderer.texture(), filter);
        Self { graphics: graphics.clone(), renderer, texture, shown: None }
    }

    /// While the hand is at work, each change is drawn as a draft. It sharpens when the hand lets go.
    pub(super) fn paint(&mut self, ui: &Ui, sight: &Sight) {
        let (is_scrolling, is_pressing) =
            ui.input(|input| (input.is_scrolling(), input.pointer.any_down() || !input.keys_down.is_empty()));
        // A draft's pixels for each point, and the samples that there is time for in a frame.
        let (draft, samples) = match self.graphics.adapter.get_info().device_type {
            wgpu::DeviceType::Cpu => (0.5, 1),
            wgpu::DeviceType::DiscreteGpu => (ui.pixels_per_point(), 4),
            _ => (1.0, 1),
        };
        if !is_scrolling && !is_pressing {
            if self.draw(sight, ui.pixels_per_point(), samples) {
                ui.ctx().request_repaint();
            }
        } else if self.shown.as_ref() != Some(sight) {
            self.draw(sight, draft, samples);
        }
        if is_scrolling {
            ui.ctx().request_repaint_after(DRAFT_LIFE);
        }
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        ui.painter().image(self.texture, sight.view, whole, Color32::WHITE);
    }

    pub(super) fn screenshot(&mut self, sight: &Sight) -> Result<RgbaImage, RenderError> {
        let size_px = sight.size_px(SCREENSHOT_PX / sight.view.size().max_elem());
        self.renderer.screenshot(&sight.scene, sight.paint, sight.camera, size_px)
    }

    /// Returns whether there was anything left to draw.
    fn draw(&mut self, sight: &Sight, pixels_per_point: f32, samples: usize) -> bool {
        let Sight { scene, paint, camera, .. } = self.shown.insert(sight.clone());
        let size_px = sight.size_px(pixels_per_point);
        let drew = (0..samples).filter(|_| self.renderer.draw(scene, *paint, *camera, size_px)).count() > 0;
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
