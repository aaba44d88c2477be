//! Drawing, undoing, flying, and files.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{Key, Modifiers, Role, ViewportCommand, vec2};
use egui_kittest::kittest::Queryable;
use ridgeline_document::{Document, Project, StrokeKind};
use ridgeline_terrain::Field;

use crate::user::{RIDGE, RIVER, User, at};

/// A project from the first release, with every field that it could write.
const VERSION_1: &str = include_str!("../projects/version-1.ridge");

#[test]
fn draw_undo_fly_and_export() {
    let mut user = User::new();
    let empty_m = user.heights_m();

    user.begin_stroke(&RIDGE);
    assert!(
        at(&user.heights_m(), RIDGE[1]) > at(&empty_m, RIDGE[1]) + 400.0,
        "it grows while the button is down"
    );
    user.window.drop_at(user.on_map(RIDGE[2]));
    user.click("River");
    user.draw(&RIVER);
    let valley_m = user.heights_m();
    user.click("Peak");
    user.draw(&[[0.2, 0.8]]);
    assert_eq!(user.kinds(), [StrokeKind::Ridge, StrokeKind::River, StrokeKind::Peak]);
    assert!(user.sees("Mountain 100%") || user.sees("Mountain 9"));

    user.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(user.heights_m(), valley_m);
    user.click("Redo");
    assert!(at(&user.heights_m(), [0.2, 0.8]) > at(&valley_m, [0.2, 0.8]) + 400.0);
    user.click("Undo");

    user.menu("View", "Pause 3D");
    let overview = user.picture();
    user.press(Modifiers::NONE, Key::W);
    let start = user.window.state().camera().unwrap();
    user.window.key_down(Key::W);
    user.window.run_steps(4);
    user.window.key_up(Key::W);
    user.wait();
    let flown_m = user.window.state().camera().unwrap().eye_m() - start.eye_m();
    assert!(flown_m.dot(start.forward()) > 1000.0);
    let (view, flight) = (user.window.get_by_label("3D view").rect(), user.picture());
    let [x, y] = [view.center().x as u32, view.center().y as u32];
    assert!((0..50).filter(|step| flight[(x + step, y)] != overview[(x + step, y)]).count() > 40);

    let before_orbit = user.window.state().camera().unwrap();
    user.window.drag_at(view.center());
    user.window.hover_at(view.center() + vec2(100.0, 0.0));
    user.window.drop_at(view.center() + vec2(100.0, 0.0));
    user.wait();
    assert!(user.window.state().camera().unwrap().forward().angle_between(before_orbit.forward()) > 0.2);

    user.press(Modifiers::COMMAND, Key::E);
    user.click("513");
    user.retype_path("valley");
    assert!(user.sees("Exported"));
    let image = image::open(user.path("valley.png")).unwrap();
    assert_eq!((image.color(), image.width(), image.height()), (image::ColorType::L16, 513, 513));
    let exported_m = ridgeline_formats::read_map(&user.path("valley.png")).unwrap().heightfield().heights_m;
    let squared_error = exported_m.resampled(valley_m.size()).zip(&valley_m, |a, b| (a - b).powi(2));
    let (lowest_m, highest_m) = valley_m.range();
    assert!(squared_error.mean().sqrt() < 0.015 * (highest_m - lowest_m), "the export is the preview");
    assert!(at(&exported_m, RIDGE[1]) > at(&exported_m, RIVER[1]) + 400.0);

    let first_export = fs::read(user.path("valley.png")).unwrap();
    user.click("New seed");
    user.file_action(Key::E, "valley.png");
    assert_eq!(fs::read(user.path("valley.png")).unwrap(), first_export, "it asks before replacing");
    user.click("Replace");
    assert_ne!(fs::read(user.path("valley.png")).unwrap(), first_export);
}

#[test]
fn each_gesture_is_one_undo_step() {
    let mut user = User::new();
    user.draw(&RIDGE);
    let whole = user.sketch().clone();

    user.begin_stroke(&RIVER);
    user.press(Modifiers::NONE, Key::Escape);
    user.window.drop_at(user.on_map(RIVER[2]));
    user.press(Modifiers::NONE, Key::X);
    assert_eq!(*user.sketch(), whole);

    user.draw(&[[0.5, 0.1], [0.5, 0.2], [0.5, 0.4]]);
    assert_eq!(user.kinds(), [StrokeKind::Ridge; 2]);
    let slider = user.window.get_by_role_and_label(Role::Slider, "Ruggedness").rect();
    user.window.hover_at(slider.center());
    user.window.drag_at(slider.center());
    [20.0, 40.0].into_iter().for_each(|right| user.window.hover_at(slider.center() + vec2(right, 0.0)));
    user.window.drop_at(slider.center() + vec2(40.0, 0.0));
    user.wait();
    assert!(user.sketch().settings.ruggedness > 0.7);

    user.press(Modifiers::COMMAND, Key::Z);
    user.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(*user.sketch(), whole);
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_reference_is_shown_scored_and_kept_and_a_bad_file_changes_nothing() {
    let mut user = User::new();
    user.draw(&RIDGE);
    let before = user.window.state().document().clone();
    let slope = image::GrayImage::from_fn(40, 30, |x, _| [100 + x as u8].into());
    slope.save(user.path("slope.png")).unwrap();
    fs::write(user.path("broken.png"), &fs::read(user.path("slope.png")).unwrap()[..60]).unwrap();
    fs::write(user.path("future.ridge"), r#"{"version": 99}"#).unwrap();

    for (key, name, cause) in [(Key::R, "broken.png", "broken.png"), (Key::O, "future.ridge", "version 99")] {
        user.file_action(key, name);
        assert!(user.sees(cause));
        user.click("Dismiss");
        assert_eq!(*user.window.state().document(), before);
    }

    let dropped = Arc::new(Dropped(user.path("slope.png")));
    user.window.input_mut().dropped_files.push(dropped);
    user.wait();
    assert!(user.sees("8-bit heights"));
    user.click("Import");
    assert_eq!(user.heights_m().size(), [40, 30]);
    assert!(user.sees("Lowland 100%") || user.sees("Lowland 9"));
    user.draw(&RIVER);
    assert_ne!(user.heights_m().size(), [40, 30], "drawing brings the user's own land back");

    user.file_action(Key::S, "traced");
    fs::remove_file(user.path("slope.png")).unwrap();
    let saved = Project::from_json(&fs::read(user.path("traced.ridge")).unwrap()).unwrap();
    assert_eq!(saved.document, *user.window.state().document());
    assert_eq!(saved.document.reference.unwrap().name, "slope.png");
    assert_eq!(saved.ground.unwrap().heights_m, user.heights_m());
}

#[test]
fn an_old_project_keeps_its_saved_ground_until_it_is_edited() {
    let mut user = User::new();
    fs::write(user.path("old.ridge"), VERSION_1).unwrap();
    user.file_action(Key::O, "old.ridge");
    let saved_m = Field::from_fn([5, 5], |x, y| 100.5 * x as f32 - 7.0 * y as f32);
    assert_eq!((user.heights_m(), user.window.state().title()), (saved_m.clone(), "old.ridge - Ridgeline"));
    assert!(user.sees("Another version of the generator"));
    user.click("Dismiss");

    user.draw(&RIDGE);
    assert_ne!(user.heights_m(), saved_m);
    assert_eq!(user.window.state().title(), "*old.ridge - Ridgeline");
    user.press(Modifiers::COMMAND, Key::S);
    fs::copy(user.path("old.ridge"), user.path("regrown.ridge")).unwrap();
    user.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(user.heights_m(), saved_m, "not even a save loses it");

    fs::remove_file(user.path("old.ridge")).unwrap();
    user.press(Modifiers::COMMAND, Key::S);
    let read = |bytes: &[u8]| {
        let Project { document, ground, .. } = Project::from_json(bytes).unwrap();
        (Document { height_range_m: None, ..document }, ground.unwrap().heights_m.clone())
    };
    assert_eq!(read(&fs::read(user.path("old.ridge")).unwrap()), read(VERSION_1.as_bytes()));
    assert_eq!(user.window.state().camera(), None, "the S of Ctrl+S does not fly");

    user.file_action(Key::O, "regrown.ridge");
    assert!(user.window.state().title().starts_with("regrown") && !user.sees("Another version"));
}

#[test]
fn unsaved_work_is_never_left_without_asking() {
    let mut user = User::new();
    user.draw(&RIDGE);
    let start_new_map = |user: &mut User| {
        user.press(Modifiers::COMMAND, Key::N);
        user.click("Create");
        assert!(user.sees("Save the changes to Untitled?"));
    };

    start_new_map(&mut user);
    user.click("Cancel");
    start_new_map(&mut user);
    user.click("Save");
    user.type_path(&"too long".repeat(40));
    user.click("Dismiss");
    assert_eq!(user.kinds(), [StrokeKind::Ridge], "neither cancelling nor a failed save loses it");

    start_new_map(&mut user);
    user.click("Save");
    user.type_path("first");
    assert!(user.path("first.ridge").exists() && user.kinds().is_empty());

    user.draw(&RIVER);
    let viewport = user.window.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default();
    viewport.events.push(egui::ViewportEvent::Close);
    assert!(user.window_gets(&ViewportCommand::CancelClose));
    user.wait();
    user.window.get_by_label("Discard changes").click_accesskit();
    assert!(user.window_gets(&ViewportCommand::Close));
}

#[test]
fn every_example_opens_as_the_land_it_describes() {
    let mut user = User::new();
    for example in &ridgeline_assets::EXAMPLES {
        user.menu("Examples", example.name);
        let (heights_m, settings) = (user.heights_m(), user.sketch().settings);
        let mean_m = |kind| {
            let points =
                user.sketch().strokes.iter().filter(|stroke| stroke.kind == kind).flat_map(|it| &it.points);
            let along_m: Vec<f32> = points.map(|point| at(&heights_m, point.position.into())).collect();
            along_m.iter().sum::<f32>() / along_m.len() as f32
        };
        let rise_m = mean_m(StrokeKind::Ridge) - mean_m(StrokeKind::River);
        assert!(
            rise_m > 0.2 * settings.peak_height_m(),
            "{}: ridges stand {rise_m} m over rivers",
            example.name
        );
        let is_island = heights_m.row(0).iter().all(|&height_m| height_m <= settings.sea_level_m);
        assert_eq!(is_island, example.name == "Island");
    }
}

#[test]
fn the_sheet_of_controls_shows_its_last_key_without_scrolling() {
    let mut user = User::new();
    user.key(Key::F1);
    let [last, close] = ["F1", "Close"].map(|name| user.window.get_by_label(name).rect());
    assert!(last.bottom() < close.top() && user.sees("Winding road"));
}

#[test]
fn the_tools_stay_in_sight_when_the_left_panel_scrolls_and_picking_one_scrolls_back() {
    let mut user = User::new();
    user.window.set_size(vec2(1280.0, 600.0));
    user.wait();
    let tops =
        |user: &User| ["Landforms", "New seed"].map(|name| user.window.get_by_label(name).rect().top());
    let before = tops(&user);
    user.scroll(egui::pos2(20.0, 210.0), -100.0);
    let after = tops(&user);
    assert!(after[0] == before[0] && after[1] < before[1] - 50.0, "{before:?} became {after:?}");
    user.key(Key::V);
    assert_eq!(tops(&user), before);
}
