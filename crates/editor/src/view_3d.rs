//! The 3D view: the renderer's texture, and the mouse and keys that move its camera.

use std::sync::Arc;

use eframe::egui_wgpu::RenderState;
use egui::{Align2, Color32, Event, Key, PointerButton, Rect, Response, Role, Sense, Ui, WidgetInfo, pos2};
use glam::{Vec2, Vec3};
use ridgeline_render::{Camera, Renderer, Scene};

use crate::input::Attention;
use crate::land::Preview;
use crate::map::marks;
use crate::pointer::{Drag, wheel_zoom};

const FLIGHT_KEYS: [(Key, Vec3); 6] = [
    (Key::W, Vec3::Z),
    (Key::S, Vec3::NEG_Z),
    (Key::A, Vec3::NEG_X),
    (Key::D, Vec3::X),
    (Key::Q, Vec3::NEG_Y),
    (Key::E, Vec3::Y),
];
const ORBIT_RAD_PER_PX: f32 = 0.006;
const LOOK_RAD_PER_PX: f32 = 0.003;

pub(crate) struct View3d {
    graphics: RenderState,
    renderer: Renderer,
    texture: egui::TextureId,
    /// Until the user moves it, the camera keeps the whole map in view.
    moved_camera: Option<Camera>,
    /// The size of the map that the camera was moved on.
    extent_m: Vec2,
    /// Flight keys that went down alone, and so not the S of Ctrl+S.
    held_keys: Vec<Key>,
    drag: Drag,
}

impl View3d {
    pub(crate) fn new(graphics: &RenderState) -> Self {
        let renderer = Renderer::new(&graphics.device, &graphics.queue);
        let filter = wgpu::FilterMode::Linear;
        let texture =
            graphics.renderer.write().register_native_texture(&graphics.device, renderer.texture(), filter);
        let graphics = graphics.clone();
        Self {
            graphics,
            renderer,
            texture,
            moved_camera: None,
            extent_m: Vec2::ZERO,
            held_keys: Vec::new(),
            drag: Drag::default(),
        }
    }

    pub(crate) fn moved_camera(&self) -> Option<Camera> {
        self.moved_camera
    }

    pub(crate) fn reset(&mut self) {
        self.moved_camera = None;
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, preview: Option<&Preview>, attention: Attention) {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "3D view"));
        let Some(Preview { scene, terrain, .. }) = preview.filter(|_| rect.is_positive()) else { return };
        if std::mem::replace(&mut self.extent_m, terrain.ground.extent_m()) != self.extent_m {
            self.reset();
        }

        let before = self.moved_camera.unwrap_or_else(|| Camera::overview(scene, rect.aspect_ratio()));
        let mut camera = before;
        camera.keep_clear(scene);
        self.follow_mouse(&mut camera, scene, ui, &response, attention.pointer);
        self.follow_keys(&mut camera, scene, ui, attention.keyboard);
        if camera != before {
            self.moved_camera = Some(camera);
        }

        self.paint(ui, rect, scene, camera);
        if self.moved_camera.is_none() && response.hovered() {
            let hint = "Drag to orbit · scroll to zoom · W A S D to fly";
            marks::caption(
                &ui.painter_at(rect),
                rect.center_bottom() - egui::vec2(0.0, 14.0),
                Align2::CENTER_BOTTOM,
                hint,
            );
        }
    }

    fn follow_mouse(
        &mut self,
        camera: &mut Camera,
        scene: &Scene,
        ui: &Ui,
        view: &Response,
        has_pointer: bool,
    ) {
        if let Some((button, dragged_px)) = self.drag.follow(ui, view.rect, has_pointer) {
            let dragged_px = Vec2::new(dragged_px.x, dragged_px.y);
            match (button, ui.input(|input| input.modifiers.shift)) {
                (PointerButton::Primary, false) => camera.orbit(dragged_px * ORBIT_RAD_PER_PX, scene),
                (PointerButton::Secondary, _) => camera.look(dragged_px * LOOK_RAD_PER_PX, scene),
                _ => camera.pan(dragged_px / view.rect.height(), scene),
            }
        }
        if let Some(factor) = wheel_zoom(ui, view) {
            camera.zoom(factor, scene);
        }
    }

    fn follow_keys(&mut self, camera: &mut Camera, scene: &Scene, ui: &Ui, has_keyboard: bool) {
        ui.input(|input| {
            self.held_keys.extend(input.events.iter().filter_map(|event| match *event {
                Event::Key { key, pressed: true, repeat: false, modifiers, .. } if !modifiers.command => {
                    Some(key)
                }
                _ => None,
            }));
            let held = FLIGHT_KEYS.iter().filter(|(key, _)| has_keyboard && self.held_keys.contains(key));
            let heading: Vec3 = held.map(|(_, heading)| heading).sum();
            if heading != Vec3::ZERO {
                let haste = if input.modifiers.shift { 3.0 } else { 1.0 };
                camera.fly(heading, haste * input.stable_dt.min(0.2), scene);
            }
            let flies = |key: &Key| FLIGHT_KEYS.iter().any(|(flight_key, _)| flight_key == key);
            self.held_keys.retain(|key| has_keyboard && flies(key) && input.key_down(*key));
        });
        if !self.held_keys.is_empty() {
            ui.ctx().request_repaint();
        }
    }

    fn paint(&mut self, ui: &Ui, rect: Rect, scene: &Arc<Scene>, camera: Camera) {
        let size_px = (rect.size() * ui.pixels_per_point()).round();
        if self.renderer.draw(scene, camera, [size_px.x as u32, size_px.y as u32]) {
            self.graphics.renderer.write().update_egui_texture_from_wgpu_texture(
                &self.graphics.device,
                self.renderer.texture(),
                wgpu::FilterMode::Linear,
                self.texture,
            );
        }
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        ui.painter().image(self.texture, rect, whole, Color32::WHITE);
    }
}
