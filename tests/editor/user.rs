//! Someone at the editor, with a pointer, a keyboard and a folder of their own.

use std::path::{Path, PathBuf};
use std::time::Duration;

use eframe::wgpu;
use egui::{
    Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, Role, TouchPhase,
    ViewportCommand, vec2,
};
use egui_kittest::kittest::Queryable;
use egui_kittest::{Harness, HarnessBuilder};
use ridgeline_document::{Document, Sketch, StrokeKind};
use ridgeline_editor::{Editor, Folders};
use ridgeline_terrain::Field;
use tempfile::TempDir;

pub(crate) const RIDGE: [[f32; 2]; 3] = [[0.15, 0.3], [0.5, 0.22], [0.85, 0.3]];
pub(crate) const RIVER: [[f32; 2]; 3] = [[0.5, 0.45], [0.45, 0.7], [0.5, 0.99]];

pub(crate) struct User<Home = TempDir> {
    pub(crate) window: Harness<'static, Editor>,
    pub(crate) device: wgpu::Device,
    folder: Home,
}

impl User {
    pub(crate) fn new() -> Self {
        Self::at_home(tempfile::tempdir().unwrap(), Harness::builder())
    }
}

impl<Home: AsRef<Path>> User<Home> {
    /// One whose settings and recovery copies are in `folder`, with their other files.
    pub(crate) fn at_home(folder: Home, builder: HarnessBuilder<Editor>) -> Self {
        let folders = Folders {
            settings: folder.as_ref().join("settings"),
            autosave: folder.as_ref().join("autosave"),
        };
        // These would take most of a test's time, so a test that looks at them turns them on.
        if std::fs::create_dir(&folders.settings).is_ok() {
            let thrifty = r#"{"pauses_3d": true, "skips_sharpening": true}"#;
            std::fs::write(folders.settings.join("settings.json"), thrifty).unwrap();
        }
        let mut device = None;
        let builder = builder.with_size([1280.0, 720.0]).with_max_steps(1).with_step_dt(0.1).wgpu();
        let window = builder.build_eframe(|creation| {
            device = creation.wgpu_render_state.as_ref().map(|graphics| graphics.device.clone());
            Editor::new(creation, None, folders).unwrap()
        });
        let mut user = Self { window, device: device.unwrap(), folder };
        user.wait();
        user
    }

    pub(crate) fn restart(self) -> Self {
        self.restart_with(Harness::builder())
    }

    pub(crate) fn restart_with(self, builder: HarnessBuilder<Editor>) -> Self {
        drop(self.window);
        Self::at_home(self.folder, builder)
    }

    pub(crate) fn key(&mut self, key: Key) {
        self.press(Modifiers::NONE, key);
    }

    pub(crate) fn undo(&mut self) {
        self.press(Modifiers::COMMAND, Key::Z);
    }

    /// Drags between two places in a named control, each from 0 to 1 across it.
    pub(crate) fn drag_in(&mut self, role: Role, name: &str, ends: [[f32; 2]; 2]) {
        let rect = self.window.get_by_role_and_label(role, name).rect();
        let [from, to] = ends.map(|share| rect.lerp_inside(share));
        self.window.hover_at(from);
        self.window.drag_at(from);
        [0.3, 0.6, 1.0].into_iter().for_each(|share| self.window.hover_at(from.lerp(to, share)));
        self.window.drop_at(to);
        self.wait();
    }

    pub(crate) fn document(&self) -> &Document {
        self.window.state().document()
    }

    /// Runs frames until the background work is done and the window has settled.
    pub(crate) fn wait(&mut self) {
        let mut calm_frames = 0;
        while calm_frames < 3 {
            self.window.step();
            calm_frames += 1;
            if self.window.state().is_busy() {
                calm_frames = 0;
                std::thread::sleep(Duration::from_millis(10));
            }
        }
        self.window.check_accessibility();
    }

    pub(crate) fn scroll(&mut self, over: Pos2, up_px: f32) {
        self.window.hover_at(over);
        self.window.event(Event::MouseWheel {
            unit: MouseWheelUnit::Point,
            delta: vec2(0.0, up_px),
            phase: TouchPhase::Move,
            modifiers: Modifiers::NONE,
            source: MouseWheelSource::Wheel,
        });
        self.window.run_steps(8);
    }

    pub(crate) fn click(&mut self, button: &str) {
        // The last of that name is the one in the open menu or dialog.
        self.window.get_all_by_role_and_label(Role::Button, button).last().unwrap().click();
        self.wait();
    }

    pub(crate) fn choose(&mut self, list: &str, choice: &str) {
        self.window.get_by_role_and_label(Role::ComboBox, list).click();
        self.wait();
        self.click(choice);
    }

    pub(crate) fn menu(&mut self, menu: &str, item: &str) {
        self.click(menu);
        self.click(item);
    }

    pub(crate) fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.window.key_press_modifiers(modifiers, key);
        self.wait();
    }

    /// The harness gives up on a slow device, so the frames before this one are waited for here.
    pub(crate) fn picture(&mut self) -> image::RgbaImage {
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        self.window.render().unwrap()
    }

    pub(crate) fn sees(&self, text: &str) -> bool {
        self.window.query_all_by_label_contains(text).next().is_some()
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.as_ref().join(name)
    }

    /// Answers the open dialog, whose suggestion is selected.
    pub(crate) fn type_path(&mut self, name: &str) {
        self.enter(&self.path(name).display().to_string());
    }

    pub(crate) fn enter(&mut self, text: &str) {
        self.window.event(Event::Text(text.into()));
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// The same, once something else has had the keyboard.
    pub(crate) fn retype_path(&mut self, name: &str) {
        self.window.get_by_role_and_label(Role::TextInput, "Path").focus();
        self.press(Modifiers::COMMAND, Key::A);
        self.type_path(name);
    }

    /// Types over the number in a named field.
    pub(crate) fn retype(&mut self, field: &str, number: &str) {
        self.window.get_by_role_and_label(Role::SpinButton, field).focus();
        self.press(Modifiers::COMMAND, Key::A);
        self.enter(number);
    }

    pub(crate) fn file_action(&mut self, key: Key, name: &str) {
        self.press(Modifiers::COMMAND, key);
        self.type_path(name);
    }

    /// A place on a square map, to within its margin.
    pub(crate) fn on_map(&self, [x, y]: [f32; 2]) -> Pos2 {
        let view = self.window.get_by_label("Map").rect();
        view.center() + vec2(x - 0.5, y - 0.5) * (view.size().min_elem() - 36.0)
    }

    /// Presses and drags, and keeps the button down.
    pub(crate) fn begin_stroke(&mut self, path: &[[f32; 2]]) {
        self.window.hover_at(self.on_map(path[0]));
        self.window.drag_at(self.on_map(path[0]));
        path.iter().for_each(|&place| self.window.hover_at(self.on_map(place)));
        self.wait();
    }

    pub(crate) fn draw(&mut self, path: &[[f32; 2]]) {
        self.begin_stroke(path);
        self.window.drop_at(self.on_map(path[path.len() - 1]));
        self.wait();
    }

    pub(crate) fn draw_with_shift(&mut self, ends: [[f32; 2]; 2]) {
        let (button, modifiers) = (PointerButton::Primary, Modifiers::SHIFT);
        self.window.event(Event::ModifiersChanged(modifiers));
        for (place, pressed) in ends.into_iter().zip([true, false]) {
            let pos = self.on_map(place);
            self.window.hover_at(pos);
            self.window.event(Event::PointerButton { pos, button, pressed, modifiers });
        }
        self.window.event(Event::ModifiersChanged(Modifiers::NONE));
        self.wait();
    }

    /// The red, green and blue that the map shows at a place.
    pub(crate) fn colour_at(&mut self, place: [f32; 2]) -> [u8; 3] {
        let at = self.on_map(place);
        let [red, green, blue, _] = self.picture()[(at.x as u32, at.y as u32)].0;
        [red, green, blue]
    }

    pub(crate) fn sketch(&self) -> &Sketch {
        &self.window.state().document().sketch
    }

    pub(crate) fn kinds(&self) -> Vec<StrokeKind> {
        self.sketch().strokes.iter().map(|stroke| stroke.kind).collect()
    }

    pub(crate) fn heights_m(&self) -> Field {
        self.window.state().terrain().unwrap().ground.heights_m.clone()
    }

    /// Steps one frame at a time, because a command to the window lasts only one.
    pub(crate) fn window_gets(&mut self, command: &ViewportCommand) -> bool {
        (0..4).any(|_| {
            self.window.step();
            self.window.output().viewport_output[&egui::ViewportId::ROOT].commands.contains(command)
        })
    }
}

pub(crate) fn at(heights_m: &Field, [x, y]: [f32; 2]) -> f32 {
    heights_m[((x * heights_m.span().x).round() as usize, (y * heights_m.span().y).round() as usize)]
}
