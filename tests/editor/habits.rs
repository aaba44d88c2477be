//! What outlives a run: unsaved work, recent files and the layout.

use std::fs;
use std::path::Path;
use std::time::{Duration, SystemTime};

use egui::os::OperatingSystem;
use egui::{Key, Modifiers, ViewportCommand};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use crate::user::{RIDGE, RIVER, User};

/// A second user, who finds the recovery copies as they are on the disk at this instant.
fn after_a_kill(user: &User) -> User {
    let home = tempfile::tempdir().unwrap();
    for slot in fs::read_dir(user.path("autosave")).unwrap().map(Result::unwrap) {
        let copy = home.path().join("autosave").join(slot.file_name());
        fs::create_dir_all(&copy).unwrap();
        for file in fs::read_dir(slot.path()).unwrap().map(Result::unwrap) {
            // Windows lets nobody read the lock, which is empty.
            fs::write(copy.join(file.file_name()), fs::read(file.path()).unwrap_or_default()).unwrap();
        }
    }
    User::at_home(home, Harness::builder())
}

/// Makes `file` newer than any copy, however coarse the file system's clock is.
fn date_ahead(file: &Path) {
    let later = SystemTime::now() + Duration::from_secs(60);
    fs::File::options().write(true).open(file).unwrap().set_modified(later).unwrap();
}

#[test]
fn work_is_offered_back_after_a_kill_until_it_is_saved() {
    let mut user = User::new();
    user.draw(&RIDGE);
    user.file_action(Key::S, "isle");
    user.draw(&RIVER);

    let mut heir = after_a_kill(&user);
    assert!(heir.sees("unsaved changes to isle.ridge") && !heir.sees("saved after this copy"));
    heir.click("Not now");
    let mut heir = heir.restart();
    heir.click("Recover");
    assert_eq!((heir.document(), heir.window.state().title()), (user.document(), "*isle.ridge - Ridgeline"));
    heir.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_dir(heir.path("autosave")).unwrap().count(), 0);
}

#[test]
fn a_copy_that_outlived_its_save_opens_as_the_saved_file() {
    let mut user = User::new();
    user.file_action(Key::S, "isle");
    user.draw(&RIDGE);
    let mut heir = after_a_kill(&user);
    user.press(Modifiers::COMMAND, Key::S);
    date_ahead(&user.path("isle.ridge"));

    heir.click("Recover");
    assert_eq!((heir.document(), heir.window.state().title()), (user.document(), "isle.ridge - Ridgeline"));
    assert_eq!(fs::read_dir(heir.path("autosave")).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn copies_go_on_after_their_folder_is_cleared_away() {
    let mut user = User::new();
    user.draw(&RIDGE);
    fs::remove_dir_all(user.path("autosave")).unwrap();
    user.draw(&RIVER);
    let mut heir = after_a_kill(&user);
    heir.click("Recover");
    assert_eq!(heir.document(), user.document());
}

#[test]
fn a_lost_graphics_device_closes_the_window_and_keeps_even_the_stroke_in_hand() {
    let mut user = User::new();
    user.begin_stroke(&RIDGE);
    let work = user.document().clone();
    user.device.destroy();
    user.device.poll(eframe::wgpu::PollType::wait_indefinitely()).ok();
    assert!(user.window_gets(&ViewportCommand::Close));

    let mut user = user.restart();
    user.click("Recover");
    assert_eq!(*user.document(), work);
    user.press(Modifiers::COMMAND, Key::Q);
    user.window.get_by_label("Discard changes").click_accesskit();
    assert!(user.window_gets(&ViewportCommand::Close));
    assert!(!user.restart().sees("Recover"), "what was discarded on purpose is not offered");
}

#[test]
fn a_failing_autosave_is_reported_once() {
    let mut user = User::new();
    fs::write(user.path("autosave"), "in the way").unwrap();
    user.draw(&RIDGE);
    assert!(user.sees("Cannot keep a recovery copy"));
    user.click("Dismiss");
    user.draw(&RIVER);
    assert!(!user.sees("recovery copy") && user.kinds().len() == 2);
}

#[test]
fn the_theme_the_layout_and_recent_files_are_remembered() {
    let builder = Harness::builder().with_os(OperatingSystem::Mac).with_pixels_per_point(2.0);
    let mut user = User::at_home(tempfile::tempdir().unwrap(), builder);
    user.draw(&RIDGE);
    user.press(Modifiers::MAC_CMD | Modifiers::COMMAND, Key::S);
    user.type_path("range");
    user.menu("View", "Light theme");
    user.key(Key::T);
    let (saved, view) = (user.document().clone(), user.window.get_by_label("3D view").rect());

    let mut user = user.restart();
    assert_eq!(user.window.ctx.theme(), egui::Theme::Light);
    assert!((user.window.get_by_label("3D view").rect().width() - view.width()).abs() < 2.0);
    user.click("File");
    user.window.get_by_label_contains("Open recent").click();
    user.wait();
    user.click("range.ridge");
    assert_eq!(*user.document(), saved);
}

#[test]
fn reopening_a_project_and_saving_first_shows_what_was_saved() {
    let mut user = User::new();
    user.file_action(Key::S, "isle");
    user.draw(&RIDGE);
    let work = user.document().clone();
    user.file_action(Key::O, "isle.ridge");
    user.click("Save");
    assert_eq!((user.document(), user.window.state().title()), (&work, "isle.ridge - Ridgeline"));
}

#[test]
fn a_file_that_something_else_has_written_is_not_saved_over_without_asking() {
    let mut user = User::new();
    user.file_action(Key::S, "isle");
    user.draw(&RIDGE);
    let (path, theirs) = (user.path("isle.ridge"), r#"{"version": 99}"#);
    fs::write(&path, theirs).unwrap();
    date_ahead(&path);
    let mut heir = after_a_kill(&user);
    assert!(heir.sees("saved after this copy"));
    heir.click("Recover");

    for user in [&mut heir, &mut user] {
        user.press(Modifiers::COMMAND, Key::S);
        assert!(user.sees("has changed on the disk"));
        user.key(Key::Enter);
        assert!(user.sees("Replace it?") && fs::read_to_string(&path).unwrap() == theirs);
    }
    user.click("Replace");
    user.draw(&RIVER);
    user.press(Modifiers::COMMAND, Key::S);
    assert_eq!(user.window.state().title(), "isle.ridge - Ridgeline", "its own save is no news");
}

#[test]
fn no_frame_is_asked_for_while_nothing_changes() {
    let mut user = User::new();
    user.draw(&RIDGE);
    user.menu("View", "Sharpen at rest");
    user.menu("View", "Pause 3D");
    while user.window.state().is_sharpening() {
        std::thread::sleep(Duration::from_millis(50));
        user.window.step();
    }
    // The 3D view rests, and then smooths itself.
    user.window.run_steps(20);
    let window = &user.window.output().viewport_output[&egui::ViewportId::ROOT];
    assert_eq!(window.repaint_delay, Duration::MAX, "{:?}", user.window.ctx.repaint_causes());
}
