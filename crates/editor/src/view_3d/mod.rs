//! The 3D view, and the mouse and keys that move its camera.

mod look;
mod pen;
mod screen;

use std::sync::Arc;

use eframe::egui_wgpu::RenderState;
use egui::{Align2, Event, Key, PointerButton, Rect, Response, Ui, vec2};
use glam::{Vec2, Vec3, Vec3Swizzles};
use image::RgbaImage;
use pen::Pen;
use ridgeline_render::{Camera, Mode, RenderError, RenderScene, TileBlock};
use screen::{Screen, Sight};

use crate::canvas::CanvasContext;
use crate::command::{Command, Commands};
use crate::input::Attention;
use crate::land::Subject;
use crate::map::marks;
use crate::pointer::{Drag, fill_with_picture, fill_with_view, wheel_zoom};
use crate::preview::Preview;
use crate::theme;
use crate::tools::Tool;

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
    mode: Mode,
    pub(crate) shows_look: bool,
    /// Whether all goes on but the drawing of the land.
    pub(crate) is_paused: bool,
    /// Whether a drag uses the tool in hand, and does not orbit.
    pub(crate) draws: bool,
    /// The finer ground that it would have shown in this frame.
    pub(crate) wanted_insets: Vec<TileBlock>,
    screen: Screen,
    /// For the reference, once it has been shown beside the land.
    second_screen: Option<Screen>,
    pen: Pen,
    /// Until the user moves it, the camera keeps the whole map in view.
    moved_camera: Option<Camera>,
    /// What the last frame showed.
    sight: Option<Sight>,
    /// The size of the map that the camera was moved on.
    extent_m: Vec2,
    /// Flight keys that went down alone, and so not the S of Ctrl+S.
    held_keys: Vec<Key>,
    drag: Drag,
}

impl View3d {
    pub(crate) fn new(graphics: &RenderState) -> Self {
        Self {
            mode: Mode::default(),
            shows_look: false,
            is_paused: false,
            draws: false,
            wanted_insets: Vec::new(),
            screen: Screen::new(graphics),
            second_screen: None,
            pen: Pen::new(graphics),
            moved_camera: None,
            sight: None,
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

    pub(crate) fn is_walking(&self) -> bool {
        self.moved_camera.is_some_and(|camera| camera.is_walking())
    }

    /// Where the walker stands, from 0 to 1 across the frame, and the way that they look.
    pub(crate) fn walker(&self) -> Option<[Vec2; 2]> {
        let camera = self.moved_camera.filter(Camera::is_walking)?;
        Some([camera.eye_m().xz() / self.extent_m, camera.forward().xz().normalize_or_zero()])
    }

    pub(crate) fn toggle_walking(&mut self) {
        if let Some(Sight { scene, camera, .. }) = &mut self.sight {
            camera.set_walking(!camera.is_walking(), scene);
            self.moved_camera = Some(*camera);
        }
    }

    pub(crate) fn screenshot(&mut self) -> Option<Result<RgbaImage, RenderError>> {
        self.sight.as_ref().map(|sight| self.screen.screenshot(sight))
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        mut canvas: CanvasContext<'_>,
        subject: Subject,
        commands: &mut Commands,
    ) {
        let (view, response) = fill_with_view(ui, "3D view");
        let Some(scene) = canvas.land.scene(subject).filter(|_| view.is_positive()) else { return };
        // A survey's shorter side changes a little with the samples that it is shown at.
        let extent_m = scene.footprint().extent_m();
        if !std::mem::replace(&mut self.extent_m, extent_m)
            .abs_diff_eq(extent_m, 0.01 * extent_m.max_element())
        {
            self.reset();
        }

        let draws = self.draws && subject == Subject::Sketch && canvas.tools.current() != Tool::Select;
        let held_still = self.sight.as_ref().filter(|_| self.pen.is_down()).map(|sight| sight.camera);
        let camera = held_still.unwrap_or_else(|| self.steer(ui, &response, scene, canvas.attention, draws));
        let sight = self.sight.insert(Sight { scene: Arc::clone(scene), mode: self.mode, camera, view });
        if self.is_paused {
            marks::caption(
                &ui.painter_at(view),
                view.center(),
                Align2::CENTER_CENTER,
                "Paused in the View menu",
            );
        } else {
            self.screen.paint(ui, sight);
            if subject == Subject::Sketch {
                self.wanted_insets = camera.wanted_insets(scene);
            }
        }
        if draws {
            self.pen.show(ui, &response, sight.clone(), &mut canvas);
        }

        if let Some(hint) = self.hint(draws).filter(|_| response.hovered() && !canvas.tools.is_active()) {
            marks::caption(
                &ui.painter_at(view),
                view.center_bottom() - vec2(0.0, 14.0),
                Align2::CENTER_BOTTOM,
                hint,
            );
        }
        buttons(ui, view, commands);
        look::window(ui.ctx(), &mut self.shows_look, view, &mut self.mode, canvas.history);
    }

    /// The reference, from where the land was last seen.
    pub(crate) fn show_beside(&mut self, ui: &mut Ui, reference: Option<&Preview>) {
        let view = fill_with_picture(ui, "Reference beside the 3D view");
        let reference = reference.filter(|_| !self.is_paused);
        let Some((Preview { scene, .. }, sight)) = reference.zip(self.sight.as_ref()) else { return };
        let mut sight = Sight { scene: Arc::clone(scene), view, ..*sight };
        sight.camera.keep_clear(scene);
        self.second_screen.get_or_insert_with(|| Screen::new(&self.screen.graphics)).paint(ui, &sight);
    }

    fn hint(&self, draws: bool) -> Option<&'static str> {
        match self.moved_camera {
            _ if draws => Some("Drag to draw · Space+drag to orbit"),
            Some(camera) => camera.is_walking().then_some("W A S D to walk · drag to look around"),
            None => Some("Drag to orbit · scroll to zoom · W A S D to fly"),
        }
    }

    fn steer(
        &mut self,
        ui: &Ui,
        view: &Response,
        scene: &RenderScene,
        attention: Attention,
        draws: bool,
    ) -> Camera {
        let before = self.moved_camera.unwrap_or_else(|| Camera::overview(scene, view.rect.aspect_ratio()));
        let mut camera = before;
        camera.keep_clear(scene);
        let is_pens = draws && !ui.input(|input| input.key_down(Key::Space));
        let dragged = self.drag.follow(ui, view.rect, attention.pointer);
        follow_mouse(
            &mut camera,
            scene,
            ui,
            view,
            dragged.filter(|&(button, _)| !is_pens || button != PointerButton::Primary),
        );
        self.follow_keys(&mut camera, scene, ui, attention.keyboard);
        if camera != before {
            self.moved_camera = Some(camera);
        }
        camera
    }

    fn follow_keys(&mut self, camera: &mut Camera, scene: &RenderScene, ui: &Ui, has_keyboard: bool) {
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
}

fn follow_mouse(
    camera: &mut Camera,
    scene: &RenderScene,
    ui: &Ui,
    view: &Response,
    dragged: Option<(PointerButton, egui::Vec2)>,
) {
    if let Some((button, dragged_px)) = dragged {
        let dragged_px = Vec2::new(dragged_px.x, dragged_px.y);
        match (button, ui.input(|input| input.modifiers.shift)) {
            (PointerButton::Primary, false) => camera.orbit(dragged_px * ORBIT_RAD_PER_PX, scene),
            (PointerButton::Secondary, _) => camera.look(dragged_px * LOOK_RAD_PER_PX, scene),
            _ => camera.pan(dragged_px / view.rect.height(), scene),
        }
    }
    if let Some(factor) = wheel_zoom(ui, view) {
        if let Some(in_view) = view.hover_pos().map(|at| (at - view.rect.min) / view.rect.size()) {
            camera.focus_on(Vec2::new(in_view.x, in_view.y), view.rect.aspect_ratio(), scene);
        }
        camera.zoom(factor, scene);
    }
}

/// They float in a layer of their own, so that a press on one does not reach the view.
fn buttons(ui: &Ui, view: Rect, commands: &mut Commands) {
    let area = egui::Area::new(egui::Id::unique("3D buttons")).fade_in(false);
    area.fixed_pos(view.min + egui::Vec2::splat(theme::GAP_PX)).show(ui.ctx(), |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for command in [Command::ToggleDrawIn3d, Command::ToggleWalking, Command::ToggleLook] {
                commands.button(ui, command);
            }
        });
    });
}
