//! Finding one's way on the map.

use egui::{Event, Key, Modifiers, PointerButton, Role};
use egui_kittest::kittest::Queryable;

use crate::user::{RIDGE, User};

fn last_peak(user: &User) -> [f32; 2] {
    user.sketch().strokes.last().unwrap().points[0]
        .position
        .to_array()
        .map(|along| (along * 50.0).round() / 50.0)
}

#[test]
fn tools_work_where_they_point_after_a_zoom_and_a_pan() {
    let mut user = User::new();
    user.key(Key::P);
    // Enough to double its size.
    user.scroll(user.on_map([0.2, 0.2]), 347.0);
    user.draw(&[[0.6, 0.6]]);
    assert_eq!(last_peak(&user), [0.4, 0.4]);

    for (place, pressed) in [([0.6, 0.6], true), ([0.2, 0.6], false)] {
        let pos = user.on_map(place);
        user.window.hover_at(pos);
        user.window.event(Event::PointerButton {
            pos,
            button: PointerButton::Secondary,
            pressed,
            modifiers: Modifiers::NONE,
        });
    }
    user.draw(&[[0.6, 0.6]]);
    assert_eq!(last_peak(&user), [0.6, 0.4]);

    user.click("Reset views");
    user.draw(&[[0.8, 0.8]]);
    assert_eq!(last_peak(&user), [0.8, 0.8]);
}

#[test]
fn the_divider_is_dragged_from_the_maps_side_and_draws_nothing() {
    let mut user = User::new();
    let before = user.window.get_by_label("Map").rect();
    user.drag_in(Role::Canvas, "Map", [[0.998, 0.5], [0.8, 0.5]]);
    assert!(
        user.window.get_by_label("Map").rect().width() < 0.85 * before.width() && user.kinds().is_empty()
    );
}

#[test]
fn the_map_is_resized_under_its_strokes_and_the_readout_follows() {
    let mut user = User::new();
    user.draw(&RIDGE);
    let drawn = user.sketch().clone();
    for side in ["Map width", "Map height"] {
        user.window.get_by_role_and_label(Role::SpinButton, side).focus();
        user.wait();
        user.press(Modifiers::COMMAND, Key::A);
        user.window.event(Event::Text("4 km".into()));
        user.key(Key::Enter);
    }
    assert_eq!(
        (user.sketch().settings.extent_m, &user.sketch().strokes),
        ([4000.0; 2].into(), &drawn.strokes)
    );
    user.window.hover_at(user.on_map([0.5, 0.25]));
    user.wait();
    assert!(user.sees("2.00 km east  1.00 km south  height"));
    (0..2).for_each(|_| user.undo());
    assert_eq!(*user.sketch(), drawn);
}

#[test]
fn the_maps_tints_follow_the_style_and_not_the_palette() {
    let mut user = User::new();
    user.draw(&RIDGE);
    let plain = [0.1, 0.9];
    let green = user.colour_at(plain);
    user.click("Look…");
    user.click("Arid");
    assert!(user.document().appearance.palette.is_some() && user.colour_at(plain) == green);
    user.choose("Style", "Desert range");
    let sandy = user.colour_at(plain);
    assert!(green[0] < green[1] && sandy[0] > sandy[1]);
}
