//! Land that holds still, brushes that follow the zoom, and the frame.

use egui::{Key, Modifiers};
use glam::Vec2;

use crate::detail::rest;
use crate::user::{RIDGE, RIVER, User};

fn zoom_in(user: &mut User, place: [f32; 2], doublings: usize) {
    for _ in 0..doublings {
        user.scroll(user.on_map(place), 347.0);
        user.wait();
    }
}

#[test]
fn a_stroke_shows_its_reach_and_changes_nothing_else_and_undo_gives_back_the_exact_land() {
    let mut user = User::new();
    user.draw(&RIDGE);
    let ridge_m = user.heights_m();
    user.key(Key::V);
    user.begin_stroke(&RIVER);
    assert!(
        user.window.state().reach().concat().iter().all(|at| at.y > 0.2)
            && !user.window.state().reach().is_empty()
    );
    user.window.drop_at(user.on_map(RIVER[2]));
    user.wait();
    let both_m = user.heights_m();
    assert!(both_m != ridge_m && both_m.cropped([0, 0], [256, 80]) == ridge_m.cropped([0, 0], [256, 80]));

    user.menu("Edit", "Regenerate");
    assert!(user.heights_m() != both_m);
    for expected_m in [&both_m, &ridge_m] {
        user.undo();
        assert!(user.heights_m() == *expected_m);
    }
    user.press(Modifiers::COMMAND, Key::Y);
    user.file_action(Key::S, "two.ridge");
    user.file_action(Key::O, "two.ridge");
    assert!(user.heights_m() == both_m);
}

#[test]
fn regenerating_is_unsaved_work_and_so_is_undoing_it_after_a_save() {
    let (mut user, is_unsaved) = (User::new(), |user: &User| user.window.state().title().starts_with('*'));
    user.draw(&RIDGE);
    user.key(Key::V);
    user.draw(&RIVER);
    user.menu("Edit", "Regenerate");
    user.file_action(Key::S, "regenerated.ridge");
    assert!(!is_unsaved(&user));
    user.undo();
    assert!(is_unsaved(&user));
    user.press(Modifiers::COMMAND, Key::Y);
    assert!(!is_unsaved(&user));
    user.menu("Edit", "Regenerate");
    assert!(is_unsaved(&user));
}

#[test]
fn changes_are_shown_since_the_last_save() {
    let mut user = User::new();
    user.menu("View", "Changes");
    user.key(Key::P);
    user.draw(&[[0.7, 0.7]]);
    let is_red = |[red, green, _]: [u8; 3]| u16::from(red) > u16::from(green) + 50;
    assert!(is_red(user.colour_at([0.66, 0.66])) && !is_red(user.colour_at([0.1, 0.1])));
    user.file_action(Key::S, "peak.ridge");
    assert!(!is_red(user.colour_at([0.66, 0.66])));
}

#[test]
fn zooming_in_draws_smaller_things_and_the_map_stays_sharp_under_them() {
    let mut user = User::new();
    user.menu("View", "Sharpen at rest");
    zoom_in(&mut user, [0.5, 0.5], 5);
    rest(&mut user);
    user.key(Key::P);
    let plain_m = user.heights_m();
    user.begin_stroke(&[[0.5, 0.5]]);
    let width_m = user.sketch().strokes[0].width_m.unwrap();
    let draft_m = user.window.state().draft_m().unwrap();
    let (lowest_m, highest_m) = draft_m.range();
    assert!(
        width_m < 1000.0 && draft_m.columns() > 200 && highest_m - lowest_m > 0.15 * width_m,
        "{width_m} m"
    );

    user.window.drop_at(user.on_map([0.5, 0.5]));
    user.wait();
    while user.window.state().draft_m().is_some() {
        rest(&mut user);
        user.wait();
    }
    assert!(user.heights_m().cropped([0, 0], [100, 256]) == plain_m.cropped([0, 0], [100, 256]));
}

#[test]
fn the_frame_is_dragged_to_crop_and_typed_to_extend_and_strokes_land_where_they_are_drawn() {
    let mut user = User::new();
    user.draw(&RIDGE);
    let whole_m = user.heights_m();
    user.menu("Level", "Frame");
    user.draw(&[[0.5, 0.0], [0.8, 0.3], [1.0, 0.5]]);
    let frame = user.document().frame();
    assert!(
        frame.origin_m.abs_diff_eq(Vec2::new(8000.0, 0.0), 1.0)
            && frame.extent_m.abs_diff_eq(Vec2::splat(8000.0), 1.0)
    );
    assert!((user.heights_m().mean() - whole_m.cropped([128, 0], [128, 128]).mean()).abs() < 10.0);

    user.key(Key::P);
    user.draw(&[[0.5, 0.5]]);
    let peak = &user.sketch().strokes[1];
    assert!(peak.points[0].position.abs_diff_eq(Vec2::new(0.75, 0.25), 0.002) && peak.width_m < Some(4500.0));

    user.undo();
    user.menu("Edit", "Reset frame");
    assert!(user.heights_m() == whole_m);
    user.menu("Level", "Frame");
    user.retype("East edge", "20000");
    assert_eq!(user.window.state().terrain().unwrap().ground.extent_m().x, 20_000.0);
}
