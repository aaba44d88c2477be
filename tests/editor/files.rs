//! Typed paths, exporting, importing and opening a place.

use std::fs;
use std::path::PathBuf;

use egui::{Event, Key, Modifiers, Role, ViewportCommand};
use egui_kittest::kittest::Queryable;
use serde_json::json;

use crate::tile_server::{Answer, TileServer};
use crate::user::{RIDGE, User};

fn export_for_unity(user: &mut User) {
    user.press(Modifiers::COMMAND, Key::E);
    user.click("Unity");
    user.click("513");
    user.retype_path("land");
}

/// Runs frames, without waiting for the background work, until `text` shows.
fn step_until(user: &mut User, text: &str) {
    let mut idle_frames = 0;
    while !user.sees(text) {
        idle_frames += usize::from(!user.window.state().is_busy());
        assert!(idle_frames < 20, "{text} never showed");
        user.window.step();
    }
    user.window.run_steps(2);
}

fn shown_path(user: &User) -> PathBuf {
    user.window.get_by_role_and_label(Role::TextInput, "Path").value().unwrap().into()
}

#[test]
fn a_relative_path_starts_in_the_folder_of_the_suggestion() {
    let mut user = User::new();
    user.file_action(Key::S, "isle");
    user.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    user.enter("second");
    assert!(user.path("second.ridge").exists());

    fs::create_dir(user.path("maps")).unwrap();
    user.press(Modifiers::COMMAND, Key::E);
    user.enter("maps/land");
    assert!(user.path("maps/land.png").exists());
    user.press(Modifiers::COMMAND, Key::E);
    assert_eq!(shown_path(&user), user.path("maps/land.png"));
    user.key(Key::Escape);

    user.press(Modifiers::COMMAND, Key::O);
    user.enter("isle.ridge");
    assert_eq!(user.window.state().title(), "isle.ridge - Ridgeline");
}

#[test]
fn a_missing_folder_keeps_the_dialog_open_with_what_was_typed() {
    let mut user = User::new();
    let (command, shifted) = (Modifiers::COMMAND, Modifiers::COMMAND | Modifiers::SHIFT);
    for (modifiers, key) in [(command, Key::S), (command, Key::E), (shifted, Key::E)] {
        user.press(modifiers, key);
        user.type_path("missing/isle");
        assert!(user.sees("There is no folder") && shown_path(&user) == user.path("missing/isle"));
        user.click("Cancel");
    }
}

#[test]
fn an_export_shows_its_numbers_and_repeats_with_one_key() {
    let mut user = User::new();
    export_for_unity(&mut user);
    assert!(
        user.sees("Exported for Unity")
            && user.sees("Terrain height")
            && user.path("land_splat.png").exists()
    );
    let first = fs::read(user.path("land.raw")).unwrap();
    assert_eq!(first.len(), 2 * 513 * 513);
    user.click("Close");

    user.draw(&RIDGE);
    user.key(Key::F5);
    assert!(user.sees("Exported for Unity") && fs::read(user.path("land.raw")).unwrap() != first);
}

#[test]
fn an_export_that_ends_after_a_new_project_has_begun_leaves_that_alone() {
    let mut user = User::new();
    user.draw(&RIDGE);
    user.file_action(Key::S, "isle");
    user.press(Modifiers::COMMAND, Key::E);
    user.click("Unity");
    user.click("2049");
    user.window.get_by_role_and_label(Role::Button, "Export").click();
    user.window.run_steps(4);
    user.window.key_press_modifiers(Modifiers::COMMAND, Key::N);
    step_until(&mut user, "Create");
    user.click("Create");
    assert!(user.path("isle.raw").exists());
    assert!(user.kinds().is_empty() && user.document().height_range_m.is_none());
    assert!(!user.window.state().title().starts_with('*'));
}

#[test]
fn the_export_dialog_counts_the_files_of_the_users_own_layers() {
    let mut user = User::new();
    user.menu("Examples", "Coastal level");
    user.press(Modifiers::COMMAND, Key::E);
    user.click("Godot");
    assert!(user.sees("in 12 files") && user.sees("Simplified to within"));
}

#[test]
fn closing_waits_for_an_export_and_a_cancelled_one_leaves_the_earlier_file() {
    let mut user = User::new();
    fs::write(user.path("land.png"), "earlier").unwrap();
    user.press(Modifiers::COMMAND, Key::E);
    user.click("8193");
    user.retype_path("land");
    user.window.get_by_role_and_label(Role::Button, "Replace").click();
    step_until(&mut user, "Progress");
    user.window.key_press_modifiers(Modifiers::COMMAND, Key::Q);
    assert!(!user.window_gets(&ViewportCommand::Close) && user.sees("will close once"));
    user.window.get_by_role_and_label(Role::Button, "Cancel").click();
    while !user.window_gets(&ViewportCommand::Close) {}
    assert!(user.sees("Cancelled") && fs::read(user.path("land.png")).unwrap() == b"earlier");
}

#[test]
fn a_raw_file_is_asked_about_with_its_likeliest_size() {
    let mut user = User::new();
    let level = |cell: usize| (20_000.0 + 9000.0 * (0.2 * (cell % 60) as f32).sin()) as u16;
    fs::write(user.path("map.r16"), (0..60 * 40).map(level).flat_map(u16::to_be_bytes).collect::<Vec<_>>())
        .unwrap();
    user.file_action(Key::O, "map.r16");
    user.window.get_by_role_and_label(Role::SpinButton, "Longer side").focus();
    user.wait();
    user.press(Modifiers::COMMAND, Key::A);
    user.window.event(Event::Text("5900".into()));
    user.key(Key::Tab);
    user.click("Import");
    let map = &user.document().reference.as_ref().unwrap().map;
    assert!(map.heights_m.size() == [60, 40] && (map.cell_m - 100.0).abs() < 0.01 && user.sees("big-endian"));
}

#[test]
fn a_place_becomes_the_reference_with_its_credit_or_says_why_not() {
    let mut user = User::new();
    let open = |user: &mut User, server: &TileServer| {
        let settings = json!({"address": server.address, "cache": user.path("tiles"), "width_m": 500});
        fs::create_dir_all(user.path("settings")).unwrap();
        fs::write(user.path("settings/places.json"), settings.to_string()).unwrap();
        user.press(Modifiers::COMMAND, Key::L);
        assert!(user.sees("from 127.0.0.1"));
        user.window.event(Event::Text("33°S 70.1°W".into()));
        user.key(Key::Enter);
    };
    open(&mut user, &TileServer::start(|_| Answer::HangUp));
    assert!(user.sees("you may be offline") && user.document().reference.is_none());

    open(&mut user, &TileServer::start(|_| Answer::Tile));
    let reference = user.document().reference.as_ref().unwrap();
    assert_eq!(reference.name, "33.000°S 70.100°W");
    assert!(reference.map.attribution.as_ref().unwrap().contains("127.0.0.1"));
    user.press(Modifiers::COMMAND, Key::E);
    assert!(user.sees("The reference is not exported"));
}
