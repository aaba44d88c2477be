//! The script panel.

use std::fs;
use std::time::Duration;

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;
use ridgeline_document::{Document, StrokeKind};

use crate::user::{RIVER, User, at};

const WEST: &str = "map 4000\nmountain 1000 2000 600 900\n";
const EAST: &str = "map 4000\nmountain 3000 2000 600 900\n";

impl User {
    fn text(&self) -> String {
        self.document().script.as_ref().map(|script| script.text.to_string()).unwrap_or_default()
    }

    fn click_in_script(&mut self) {
        self.window.get_by_label("Script text").click();
        self.wait();
        self.press(Modifiers::COMMAND, Key::End);
    }

    fn write(&mut self, text: &str) {
        self.window.event(Event::Paste(text.into()));
        self.wait();
    }

    fn open_script(&mut self, text: &str) {
        fs::write(self.path("land.txt"), text).unwrap();
        self.file_action(Key::O, "land.txt");
    }

    /// For what a watching thread will bring about in its own time.
    fn wait_until(&mut self, holds: impl Fn(&Self) -> bool) {
        for _ in 0..600 {
            self.wait();
            if holds(self) {
                return;
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        panic!("it never happened");
    }
}

#[test]
fn the_land_follows_typing_and_the_last_good_land_outlasts_an_error() {
    let mut user = User::new();
    user.key(Key::F2);
    user.click_in_script();
    user.write(WEST);
    let good_m = user.heights_m();
    assert!((at(&good_m, [0.25, 0.5]) - 600.0).abs() < 20.0);

    user.write("cube 9 0 9 5 marble");
    assert!(user.sees("3:14  Unknown texture `marble`"));
    assert_eq!(user.heights_m(), good_m);

    // The diagnostic selects its word, so typing replaces just that.
    user.click("3:14  Unknown texture `marble`.");
    user.write("br");
    user.click("brick");
    assert_eq!(user.text(), format!("{WEST}cube 9 0 9 5 brick"));
    assert!(user.sees("No problems") && user.document().scene().models.len() == 1);

    user.key(Key::Escape);
    while user.document().script.is_some() {
        user.undo();
    }
    assert_eq!(user.document(), &Document::default());
    assert!(user.sees("Start in TDL"));
}

#[test]
fn keys_type_and_tab_completes_while_the_script_has_the_keyboard() {
    let mut user = User::new();
    user.click("Script");
    user.click("Start in TDL");
    let (seed, start) = (user.sketch().settings.seed, user.text());
    for (key, letter) in
        [(Key::E, "e"), (Key::N, "n"), (Key::Tab, ""), (Key::R, "r"), (Key::I, "i"), (Key::V, "v")]
    {
        user.window.event(Event::Text(letter.into()));
        user.key(key);
    }
    user.key(Key::Tab);
    assert_eq!(user.text(), format!("{start}entity:river"));
    assert!(user.sees("missing its mandatory attribute `start`"));

    // N would have changed the seed, and V would have picked the river brush.
    user.draw(&RIVER);
    assert_eq!((user.sketch().settings.seed, user.kinds().pop()), (seed, Some(StrokeKind::Ridge)));
}

#[test]
fn a_file_that_changes_is_reloaded_but_never_over_unsaved_typing() {
    let mut user = User::new();
    user.open_script(WEST);
    fs::write(user.path("land.txt"), EAST).unwrap();
    user.wait_until(|user| user.text() == EAST);
    assert!(at(&user.heights_m(), [0.75, 0.5]) > 580.0);
    assert_eq!(user.window.state().title(), "land.txt - Ridgeline");

    user.click_in_script();
    user.write("tree 9 9");
    fs::write(user.path("land.txt"), WEST).unwrap();
    user.wait_until(|user| user.sees("has changed on disk"));
    assert_eq!(user.text(), format!("{EAST}tree 9 9"));
    user.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(user.path("land.txt")).unwrap(), WEST, "saving asks first");
    user.click("Cancel");
    user.click("Load the file");
    assert_eq!(user.text(), WEST);

    user.click("Undo");
    user.click_in_script();
    user.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(user.path("land.txt")).unwrap(), format!("{EAST}tree 9 9"));
    assert_eq!(user.window.state().title(), "land.txt - Ridgeline");
}

#[test]
fn a_script_that_is_drawn_over_is_saved_as_a_project_that_needs_no_other_file() {
    let mut user = User::new();
    user.open_script(&format!("{WEST}cube 9 0 9 5 brick\n"));
    user.key(Key::V);
    user.draw(&RIVER);
    user.click_in_script();
    user.write("lake 3000 800 300\n");
    assert!(user.kinds().contains(&StrokeKind::Lake) && user.kinds().pop() == Some(StrokeKind::River));

    user.file_action(Key::S, "land.ridge");
    let (document, heights_m) = (user.document().clone(), user.heights_m());
    fs::remove_file(user.path("land.txt")).unwrap();
    let mut user = user.restart();
    user.file_action(Key::O, "land.ridge");
    assert_eq!((user.document(), user.heights_m()), (&document, heights_m));
}

#[test]
fn a_typed_stamp_is_read_from_beside_the_script() {
    let mut user = User::new();
    let row = |y: i32| {
        (0..17_i32).map(|x| format!("{} ", 80 - 10 * (x - 8).abs().max((y - 8).abs()))).collect::<String>()
    };
    let rows: Vec<_> = (0..17).map(row).collect();
    let header = "ncols 17\nnrows 17\nxllcorner 0\nyllcorner 0\ncellsize 10";
    fs::write(user.path("pyramid.asc"), format!("{header}\n{}\n", rows.join("\n"))).unwrap();
    fs::write(user.path("land.tdl"), "$screen_size:400,400\n").unwrap();
    user.file_action(Key::O, "land.tdl");
    let before_m = at(&user.heights_m(), [0.5; 2]);

    user.click_in_script();
    user.write("entity:stamp\nstart:(150,150)\nend:(250,250)\nrise:300\nmap:pyramid.asc\n");
    let rise_m = at(&user.heights_m(), [0.5; 2]) - before_m;
    assert!(user.sees("No problems"));
    assert!(user.kinds().contains(&StrokeKind::Stamp) && rise_m > 200.0, "{rise_m} m");
}

#[test]
fn every_example_script_opens_clean_with_a_road_a_town_and_a_forest() {
    let mut user = User::new();
    for (name, example) in ["Village", "Bay"].into_iter().zip(&ridgeline_assets::SCRIPT_EXAMPLES) {
        user.menu("Examples", name);
        let scene = user.document().scene();
        assert!(user.sees("No problems") && example.text.lines().count() < 40, "{}", example.name);
        assert!(!(scene.roads.is_empty() || scene.towns.is_empty() || scene.forests.is_empty()));
    }
}
