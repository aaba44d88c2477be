//! Seeded random input, which knows little of the editor, and so finds what no one thought to try.
//!
//! The seed fixes the choices, but not how far the background work has come when each is made.

use std::collections::BTreeSet;
use std::fs;

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, Rect, Role, TouchPhase, vec2};
use egui_kittest::kittest::{NodeT, Queryable};
use egui_kittest::{Harness, HarnessBuilder};
use ridgeline_document::{Document, Project};
use ridgeline_editor::Editor;
use ridgeline_terrain::{Field, Heightfield, Seed, Terrain};

use crate::user::User;

/// As fast as a hand, so that much is done to land that is still being made.
const FRAME_S: f64 = 0.01;
const FILES: [&str; 8] =
    ["isle.ridge", "survey.tif", "grey.png", "town.txt", "damaged.ridge", "山 1", "saved.ridge", "no/folder"];
const TEXTS: [&str; 16] = [
    "0",
    "-1",
    "0.5",
    "7",
    "300",
    "1e-30",
    "1e30",
    "-1e30",
    "NaN",
    "inf",
    "",
    "山\u{301}",
    "\nmountain 300 400 200 500\n",
    "\ntown 500 500 9\nroad 0 0 900 900\n",
    "\nentity:hills\n",
    "\"(",
];
const KEYS: &str = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 1 2 [ ] F1 F2 F5 Space Tab Enter Escape \
                    Delete Backspace Left Right Up Down";
/// With these as the tests have them, an action takes a fraction of the time.
const COSTLY: [&str; 2] = ["Pause 3D", "Sharpen at rest"];
const COMMAND_KEYS: &str = "A D Z Z Z Y Y S O R I E N";

#[test]
fn a_few_random_actions_break_nothing() {
    act_at_random(1, 100);
}

#[test]
#[ignore = "long"]
fn ten_thousand_random_actions_break_nothing() {
    let setting = |name| std::env::var(name).ok().map(|number| number.parse().unwrap());
    act_at_random(setting("RIDGELINE_SEED").unwrap_or(2), setting("RIDGELINE_ACTIONS").unwrap_or(10_000));
}

fn act_at_random(seed: u64, actions: u64) {
    let (mut monkey, mut changes) = (Monkey::new(seed), 0);
    for action in 1..=actions {
        let before = monkey.user.document().clone();
        print!("\n{action}:");
        monkey.act();
        changes += u64::from(*monkey.user.document() != before);
        if action % 100 == 0 {
            monkey.check_at_rest();
        }
        if action % 500 == 0 || action == actions || monkey.has_quit {
            monkey = monkey.restarted();
        }
    }
    println!("\n{changes} actions changed the document; {} controls were used", monkey.used.len());
    assert!(changes > actions / 20);
}

#[derive(Clone, PartialEq)]
struct Control {
    role: Role,
    name: String,
    rect: Rect,
}

struct Monkey {
    user: User,
    chance: Seed,
    controls: Vec<Control>,
    /// Those that the last action brought up, such as a menu's.
    new_controls: Vec<Control>,
    used: BTreeSet<String>,
    pointer: Pos2,
    held: Option<PointerButton>,
    has_quit: bool,
}

impl Monkey {
    fn new(seed: u64) -> Self {
        let user = User::at_home(tempfile::tempdir().unwrap(), window());
        write_files(&user);
        let (controls, new_controls, used, pointer, held, has_quit) = Default::default();
        let mut monkey =
            Self { user, chance: Seed::new(seed), controls, new_controls, used, pointer, held, has_quit };
        monkey.look();
        monkey
    }

    fn act(&mut self) {
        if self.user.sees("Latitude, longitude") {
            self.key(Modifiers::NONE, Key::Escape);
        } else if self.finds(Role::TextInput, "Path").is_some() {
            self.answer_with_a_path();
        } else {
            match self.below(100) {
                0..35 => self.click_a_control(),
                35..55 => self.drag_in(&[Role::Canvas]),
                55..62 => self.drag_in(&[Role::Slider, Role::SpinButton, Role::Splitter]),
                62..80 => self.press_one_of(KEYS, &[Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT]),
                80..88 => self.press_one_of(COMMAND_KEYS, &[Modifiers::COMMAND]),
                88..95 => self.type_in_a_field(),
                95..99 => self.scroll(),
                _ => self.resize_the_window(),
            }
        }
        self.look();
    }

    /// Lets a dialog or a menu appear, and sees what there is.
    fn look(&mut self) {
        (0..2).for_each(|_| self.frame([]));
        let mut controls = Vec::new();
        for node in self.user.window.root().children_recursive() {
            let about = node.accesskit_node();
            let name = about.label().or_else(|| about.value()).unwrap_or_default();
            // This is how the editor reports a panic on another thread.
            assert!(!name.contains("hit a bug"), "{name}");
            if about.has_bounds() && !about.is_disabled() {
                controls.push(Control { role: about.role(), name, rect: node.rect() });
            }
        }
        let is_new = |control: &&Control| !self.controls.iter().any(|old| old.name == control.name);
        self.new_controls = controls.iter().filter(is_new).cloned().collect();
        self.controls = controls;
    }

    fn check_at_rest(&mut self) {
        self.release();
        self.look();
        if self.finds(Role::Button, "Stop").is_some() {
            self.user.window.get_by_role_and_label(Role::Button, "Stop").click_accesskit();
        }
        self.user.wait();
        self.look();
        assert!(self.user.heights_m().cells().iter().all(|height_m| height_m.is_finite()));
        let saved = as_saved(self.user.document());
        let again = Project::from_json(saved.as_bytes()).unwrap().to_json();
        assert!(again == saved, "{:?}", again.lines().zip(saved.lines()).find(|(a, b)| a != b));
    }

    /// Whatever was unsaved must come back.
    fn restarted(mut self) -> Self {
        self.check_at_rest();
        let is_unsaved = self.user.window.state().title().starts_with('*') && !self.has_quit;
        let work = as_saved(self.user.document());
        let mut monkey = Self { user: self.user.restart_with(window()), has_quit: false, ..self };
        if is_unsaved {
            print!(" recover");
            monkey.user.click("Recover");
            assert!(as_saved(monkey.user.document()) == work);
        }
        monkey.look();
        monkey
    }

    fn click_a_control(&mut self) {
        let roles = [Role::Button, Role::CheckBox, Role::RadioButton, Role::ComboBox, Role::ColorWell];
        if let Some(control) = self.choose(&roles) {
            self.press(control.rect.center(), PointerButton::Primary);
            self.release();
        }
    }

    /// One drag in five keeps its button down through whatever comes next.
    fn drag_in(&mut self, roles: &[Role]) {
        let Some(Control { rect, .. }) = self.choose(roles) else { return };
        let button = self.pick(&[PointerButton::Secondary, PointerButton::Middle, PointerButton::Primary]);
        let button = if self.below(2) == 0 { PointerButton::Primary } else { button };
        let modifiers = if self.below(5) == 0 { Modifiers::SHIFT } else { Modifiers::NONE };
        let start = self.place_in(rect);
        self.frame([Event::ModifiersChanged(modifiers)]);
        self.press(start, button);
        for _ in 0..self.below(4) {
            self.pointer = self.place_in(rect.expand(40.0));
            self.frame([Event::PointerMoved(self.pointer)]);
        }
        if self.below(5) > 0 {
            self.release();
        }
        self.user.window.input_mut().events.push(Event::ModifiersChanged(Modifiers::NONE));
    }

    fn press_one_of(&mut self, names: &str, modifiers: &[Modifiers]) {
        let keys: Vec<_> = names.split_whitespace().map(|name| Key::from_name(name).unwrap()).collect();
        let (modifiers, key) = (self.pick(modifiers), self.pick(&keys));
        print!(" {modifiers:?} {key:?}");
        self.key(modifiers, key);
    }

    fn type_in_a_field(&mut self) {
        let Some(field) = self.choose(&[Role::SpinButton, Role::TextInput, Role::MultilineTextInput]) else {
            return;
        };
        let (text, replaces) = (self.pick(&TEXTS), field.role == Role::SpinButton || self.below(4) == 0);
        print!(" {text:?}");
        self.focus(&field);
        if replaces {
            self.key(Modifiers::COMMAND, Key::A);
        }
        self.frame([Event::Paste(text.into())]);
        self.key(Modifiers::NONE, Key::Enter);
    }

    /// Random input here could write outside the user's folder, or open the system's own dialog.
    fn answer_with_a_path(&mut self) {
        self.release();
        let name = self.pick(&FILES);
        print!(" path {name}");
        self.user
            .window
            .query_all_by_label("513")
            .for_each(|smallest_export| smallest_export.click_accesskit());
        let field = self.finds(Role::TextInput, "Path").unwrap();
        let path = self.user.path(name).display().to_string();
        self.focus(&field);
        self.key(Modifiers::COMMAND, Key::A);
        self.frame([Event::Text(path.clone())]);
        // The second agrees to replace a file, and the third gives up.
        for key in [Key::Enter, Key::Enter, Key::Escape] {
            let typed =
                self.user.window.query_by_role_and_label(Role::TextInput, "Path").and_then(|it| it.value());
            if typed.is_some_and(|typed| typed == path || key == Key::Escape) {
                self.key(Modifiers::NONE, key);
                self.frame([]);
            }
        }
    }

    fn scroll(&mut self) {
        self.pointer = self.place_in(self.user.window.ctx.content_rect());
        let (unit, phase, modifiers) = (MouseWheelUnit::Line, TouchPhase::Move, Modifiers::NONE);
        let delta = vec2(0.0, self.pick(&[-200.0, -3.0, 3.0, 200.0]));
        print!(" scroll {delta:?} at {:?}", self.pointer);
        let wheel =
            Event::MouseWheel { unit, delta, phase, modifiers, source: egui::MouseWheelSource::Wheel };
        self.frame([Event::PointerMoved(self.pointer), wheel]);
    }

    fn resize_the_window(&mut self) {
        let size = self.pick(&[vec2(900.0, 560.0), vec2(1280.0, 720.0), vec2(900.0, 1000.0)]);
        print!(" resize {size:?}");
        self.user.window.set_size(size);
    }

    fn finds(&self, role: Role, name: &str) -> Option<Control> {
        self.controls.iter().rfind(|control| control.role == role && control.name == name).cloned()
    }

    /// Usually one that has just appeared, or else no menu would ever be used.
    fn choose(&mut self, roles: &[Role]) -> Option<Control> {
        let fitting = |all: &[Control]| {
            all.iter()
                .filter(|it| roles.contains(&it.role) && !COSTLY.contains(&&*it.name))
                .cloned()
                .collect()
        };
        let (new, all): (Vec<_>, Vec<_>) = (fitting(&self.new_controls), fitting(&self.controls));
        let among = if new.is_empty() || self.below(5) == 0 { all } else { new };
        let control = among.get(self.below(among.len()))?.clone();
        print!(" {:?} {:.40?}", control.role, control.name);
        self.used.insert(control.name.chars().take_while(|letter| !letter.is_ascii_digit()).collect());
        Some(control)
    }

    fn focus(&mut self, control: &Control) {
        let is_it = |node: &egui_kittest::Node<'_>| node.rect() == control.rect;
        self.user.window.query_all_by_role(control.role).filter(is_it).for_each(|node| node.focus());
        (0..2).for_each(|_| self.frame([]));
    }

    fn press(&mut self, pos: Pos2, button: PointerButton) {
        // Letting go could click something, which would change what is under the new place.
        if self.held.is_some() {
            self.pointer = pos;
            return self.frame([Event::PointerMoved(pos)]);
        }
        (self.pointer, self.held) = (pos, Some(button));
        let modifiers = self.user.window.ctx.input(|input| input.modifiers);
        self.frame([Event::PointerMoved(pos)]);
        self.frame([Event::PointerButton { pos, button, pressed: true, modifiers }]);
    }

    fn release(&mut self) {
        if let Some(button) = self.held.take() {
            let modifiers = self.user.window.ctx.input(|input| input.modifiers);
            self.frame([Event::PointerButton { pos: self.pointer, button, pressed: false, modifiers }]);
        }
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame([Event::ModifiersChanged(modifiers), event(true)]);
        self.user.window.input_mut().events.extend([event(false), Event::ModifiersChanged(Modifiers::NONE)]);
    }

    fn frame<const N: usize>(&mut self, events: [Event; N]) {
        let window = &mut self.user.window;
        window.input_mut().time = Some(window.ctx.input(|input| input.time) + FRAME_S);
        window.input_mut().events.extend(events);
        window.step();
        let commands = &window.output().viewport_output[&egui::ViewportId::ROOT].commands;
        self.has_quit |= commands.contains(&egui::ViewportCommand::Close);
    }

    fn below(&mut self, count: usize) -> usize {
        self.chance = self.chance.nth(0);
        self.chance.below(count)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn place_in(&mut self, rect: Rect) -> Pos2 {
        rect.lerp_inside([self.below(1000), self.below(1000)].map(|share| share as f32 / 1000.0))
    }
}

/// As in the real program, a letter that no font has is drawn as a box.
fn window() -> HarnessBuilder<Editor> {
    Harness::builder().allow_missing_glyphs()
}

fn as_saved(document: &Document) -> String {
    Project { document: document.clone(), ..Project::default() }.to_json()
}

fn write_files(user: &User) {
    let waves = Seed::new(1).waves();
    let heights_m =
        Field::from_fn([90, 60], |x, y| 300.0 + 200.0 * waves.at([x as f32, y as f32].into(), 40.0, 4));
    let survey = Terrain::new(Heightfield { heights_m, cell_m: 50.0 }, 0.0);
    ridgeline_project::export(&survey, &user.path("survey.tif")).unwrap();
    image::GrayImage::from_fn(40, 30, |x, y| [(4 * x + y) as u8].into()).save(user.path("grey.png")).unwrap();
    fs::write(user.path("isle.ridge"), ridgeline_assets::EXAMPLES[0].json).unwrap();
    fs::write(user.path("town.txt"), "map 900\nmountain 300 300 120 300\ntown 600 600 8\n").unwrap();
    fs::write(user.path("damaged.ridge"), r#"{"version": 1, "strokes": ["#).unwrap();
    // With no server to ask, no place can be downloaded.
    fs::create_dir_all(user.path("settings")).unwrap();
    fs::write(user.path("settings/places.json"), r#"{"address": "none"}"#).unwrap();
}
