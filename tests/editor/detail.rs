//! The sharper land that comes when the hand rests, and the erosion sliders.

use std::time::Duration;

use egui::{Event, Key, Role};
use ridgeline_document::Project;

use crate::user::{RIDGE, RIVER, User};

fn shown_samples(user: &User) -> usize {
    user.window.state().shown_terrain().unwrap().ground.heights_m.columns()
}

pub(crate) fn rest(user: &mut User) {
    while user.window.state().is_sharpening() {
        user.window.step();
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn the_land_sharpens_while_the_hand_rests_and_never_while_it_draws() {
    let mut user = User::new();
    user.draw(&RIDGE);
    user.menu("View", "Sharpen at rest");
    rest(&mut user);
    assert_eq!(shown_samples(&user), 1025);
    let sharp_m = user.window.state().shown_terrain().unwrap().ground.heights_m.resampled([256; 2]);
    assert!((&sharp_m - &user.heights_m()).rms() < 0.015 * sharp_m.range().1);

    // The pause is long enough for the work to start, and the next stroke stops it.
    user.draw(&RIVER);
    user.window.run_steps(6);
    user.begin_stroke(&[[0.2, 0.8], [0.3, 0.7], [0.2, 0.6]]);
    rest(&mut user);
    user.window.run_steps(6);
    assert!(shown_samples(&user) == 256 && !user.window.state().is_sharpening());

    user.window.drop_at(user.on_map([0.2, 0.6]));
    user.wait();
    rest(&mut user);
    user.window.run_steps(6);
    assert!(shown_samples(&user) == 1025 && !user.window.state().is_sharpening());
}

#[test]
fn zooming_and_walking_bring_the_ground_down_to_half_a_metre() {
    let mut user = User::new();
    user.draw(&RIDGE);
    user.menu("View", "Sharpen at rest");
    let finest_cells_m = |user: &mut User| {
        for _ in 0..8 {
            user.window.run_steps(2);
            rest(user);
        }
        user.window.state().finest_cells_m().unwrap()
    };
    assert!(finest_cells_m(&mut user)[0] > 15.0);

    user.window.hover_at(user.on_map(RIDGE[1]));
    user.window.run_steps(2);
    user.window.event(Event::Zoom(1e4));
    user.window.run_steps(2);
    user.menu("View", "Pause 3D");
    user.click("Walk");
    let cells_m = finest_cells_m(&mut user);
    assert!(cells_m.iter().all(|cell_m| (0.25..=0.5).contains(cell_m)), "{cells_m:?}");
}

#[test]
fn erosion_is_a_step_to_undo_and_is_saved_over_the_same_ground() {
    let mut user = User::new();
    user.draw(&RIDGE);
    let bare_m = user.heights_m();
    user.drag_in(Role::Slider, "Thermal", [[0.1, 0.5], [0.9, 0.5]]);
    let crumbled_m = user.heights_m();
    assert!(crumbled_m.steepness().range().1 < 0.8 * bare_m.steepness().range().1);
    user.drag_in(Role::Slider, "Hydraulic", [[0.1, 0.5], [0.6, 0.5]]);
    assert!(user.heights_m().mean() < crumbled_m.mean());

    user.file_action(Key::S, "worn.ridge");
    let saved = Project::from_json(&std::fs::read(user.path("worn.ridge")).unwrap()).unwrap();
    assert_eq!(saved.document.erosion, user.document().erosion);
    assert_eq!(saved.ground.unwrap().heights_m, bare_m);

    user.undo();
    assert_eq!(user.heights_m(), crumbled_m);
    user.undo();
    assert_eq!(user.heights_m(), bare_m);
}
