//! The score panel, the strip of results, procedural maps and generating until.

use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;
use ridgeline_document::StrokeKind;

use crate::user::{RIDGE, RIVER, User};

impl User {
    fn with_a_procedural_map() -> Self {
        let mut user = Self::new();
        user.click("Procedural map…");
        user
    }

    fn click_containing(&mut self, words: &str) {
        self.window.get_by_label_contains(words).click();
        self.wait();
    }

    fn type_number(&mut self, name: &str, number: &str) {
        self.window.get_by_role_and_label(Role::SpinButton, name).focus();
        self.wait();
        self.press(Modifiers::COMMAND, Key::A);
        self.window.event(egui::Event::Text(number.into()));
        self.key(Key::Enter);
    }

    fn base_range_m(&self) -> (f32, f32) {
        self.sketch().base.as_ref().unwrap().map.heights_m.range()
    }

    /// The share of the map's pixels that have the colour of a flaw.
    fn marked_share(&mut self) -> f32 {
        let (view, picture) = (self.window.get_by_label("Map").rect(), self.picture());
        let on_map =
            picture.enumerate_pixels().filter(|&(x, y, _)| view.contains(egui::pos2(x as f32, y as f32)));
        let is_marked = |[red, green, blue, _]: [u8; 4]| red.min(blue) > green.saturating_add(30);
        on_map.filter(|(_, _, pixel)| is_marked(pixel.0)).count() as f32 / view.area()
    }
}

#[test]
fn a_click_on_a_result_returns_to_it_and_can_be_undone() {
    let mut user = User::new();
    user.draw(&RIDGE);
    assert!(user.sees("%, by the CNN ") && user.sees("Realism 0."));
    let first = user.document().clone();
    user.key(Key::V);
    user.draw(&RIVER);
    let second = user.document().clone();

    user.click_containing("Result 1: 100% mountain, realism 0.");
    assert_eq!(*user.document(), first);
    user.undo();
    assert_eq!(*user.document(), second);
    assert!(user.sees("Result 2") && !user.sees("Result 3"));
}

#[test]
fn roads_and_forests_join_the_result_that_they_are_on() {
    let mut user = User::new();
    for (key, path) in [(Key::R, RIDGE), (Key::Num1, RIVER), (Key::Num2, RIDGE)] {
        user.key(key);
        user.draw(&path);
    }
    assert!(!user.sees("Result 2"));
    let dressed = user.document().clone();
    user.key(Key::N);
    user.click_containing("Result 1");
    assert_eq!(*user.document(), dressed);
}

#[test]
fn noise_is_told_where_it_does_not_drain_and_regrows_into_land_that_does() {
    let mut user = User::with_a_procedural_map();
    assert!(user.sees("Realism 0.0") && user.marked_share() < 0.001);
    user.click_containing("% of the land does not drain");
    assert!(user.marked_share() > 0.03);

    user.click("Regrow");
    assert!(user.sketch().base.is_none() && user.kinds().contains(&StrokeKind::River));
    assert!(!user.sees("does not drain") && !user.sees("Octaves"));
}

#[test]
fn settings_show_at_once_and_end_as_one_step_with_a_base_to_draw_on() {
    let mut user = User::with_a_procedural_map();
    let perlin = user.document().clone();
    user.drag_in(Role::Slider, "Persistence", [[0.5, 0.5], [0.7, 0.5]]);
    assert_ne!(*user.document(), perlin);
    assert_eq!(user.sketch().base.as_ref().unwrap().map.heights_m.size(), [1025; 2]);
    user.choose("Generator", "Fault formation");
    user.click("Island");
    assert!(user.sees("FIR filter") && user.base_range_m() == (-130.0, 270.0));

    user.click("Done");
    let strokes = user.kinds().len();
    user.draw(&RIDGE);
    assert!(user.kinds().len() == strokes + 1 && user.sketch().base.as_ref().unwrap().name == "fault 1");
    user.undo();
    user.undo();
    assert!(user.sketch().base.is_none() && user.kinds().is_empty());
}

#[test]
fn until_starts_from_the_preset_keeps_the_users_heights_and_cancel_takes_it_all_back() {
    let mut user = User::with_a_procedural_map();
    user.choose("Class", "Lowland");
    user.click("Try seeds");
    assert!(user.sees("Passed after 1 try") && user.base_range_m() == (20.0, 160.0));

    user.type_number("Highest point", "90");
    user.type_number("Most tries", "2");
    user.choose("Class", "Mountain");
    user.click("Try seeds");
    assert!(user.sees("No seed passed in 2 tries") && user.base_range_m() == (20.0, 90.0));

    user.click("Cancel");
    assert_eq!(*user.document(), Default::default());
}

#[test]
fn a_small_map_gets_lower_mountains_that_are_still_mountains() {
    let mut user = User::new();
    ["Map width", "Map height"].into_iter().for_each(|side| user.type_number(side, "4"));
    user.click("Procedural map…");
    assert!(user.base_range_m() == (80.0, 880.0) && (user.sees("Mountain 100%") || user.sees("Mountain 9")));
}

#[test]
fn a_search_on_a_sketch_passes_or_can_be_stopped() {
    let mut user = User::new();
    user.draw(&RIDGE);
    user.menu("Edit", "Generate until…");
    user.choose("Class", "Lowland");
    user.click("Try seeds");
    assert!(user.sees("Passed after") && (user.sees("Lowland 100%") || user.sees("Lowland 9")));

    user.choose("Class", "Sea level");
    user.type_number("Most tries", "10000");
    user.window.get_by_label("Try seeds").click();
    user.window.run_steps(3);
    user.click("Stop");
    assert!(user.sees("Cancelled after"));
}

#[test]
fn a_search_opens_on_the_lands_class_and_cancel_takes_back_every_try() {
    let mut user = User::new();
    let before = user.document().clone();
    user.menu("Edit", "Generate until…");
    assert_eq!(user.window.get_by_role_and_label(Role::ComboBox, "Class").value().unwrap(), "Lowland");
    user.choose("Class", "Sea level");
    user.type_number("Most tries", "1");
    (0..2).for_each(|_| user.click("Try seeds"));
    assert!(user.sees("No seed passed") && *user.document() != before);
    user.click("Cancel");
    assert!(!user.sees("Try seeds") && *user.document() == before);
}

#[test]
fn zooming_in_scores_the_ground_in_view() {
    let mut user = User::new();
    user.draw(&RIDGE);
    user.menu("View", "Sharpen at rest");
    user.window.hover_at(user.on_map([0.5, 0.4]));
    for (zoom, [shown, hidden]) in
        [(12.0, ["In view 0.", "Realism 0."]), (0.01, ["Realism 0.", "In view 0."])]
    {
        user.window.event(egui::Event::Zoom(zoom));
        for _ in 0..4 {
            user.window.run_steps(6);
            crate::detail::rest(&mut user);
        }
        assert!(user.sees(shown) && !user.sees(hidden), "{shown}");
    }
}
