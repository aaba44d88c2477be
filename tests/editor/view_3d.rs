//! Drawing on the 3D view, walking in it, and how it looks.

use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;
use ridgeline_document::{Document, StrokeKind};

use crate::user::{User, at};

#[test]
fn a_ridge_is_drawn_in_3d_walked_on_and_photographed() {
    let mut user = User::new();
    user.click("Draw in 3D");
    user.drag_in(Role::Canvas, "3D view", [[0.35, 0.5], [0.65, 0.5]]);
    assert_eq!((user.kinds(), user.window.state().camera()), (vec![StrokeKind::Ridge], None));
    let points = &user.sketch().strokes[0].points;
    let [start, end] = [points[0].position, points[points.len() - 1].position];
    assert!(
        end.x > start.x + 0.2 && start.midpoint(end).distance([0.5; 2].into()) < 0.25,
        "{start} to {end}"
    );

    let picture = |user: &mut User| {
        let view = user.window.get_by_label("3D view").rect();
        let [x, y, width, height] = [view.min.x, view.min.y, view.width(), view.height()].map(|px| px as u32);
        image::imageops::crop_imm(&user.picture(), x, y, width, height).to_image()
    };
    user.menu("View", "Pause 3D");
    user.click("Look…");
    let (natural, heights_m) = (picture(&mut user), user.heights_m());
    user.drag_in(Role::Slider, "Snow line", [[0.4, 0.5], [0.0, 0.5]]);
    let snowy = picture(&mut user);
    let whites = |picture: &image::RgbaImage| {
        picture.pixels().filter(|pixel| pixel.0.iter().all(|&level| level > 200)).count()
    };
    assert!(whites(&snowy) > whites(&natural) + 2000);
    user.window.get_by_label("Clay").click();
    user.wait();
    assert!(whites(&picture(&mut user)) < whites(&snowy) / 2 && user.heights_m() == heights_m);
    user.press(Modifiers::COMMAND | Modifiers::SHIFT, Key::E);
    user.type_path("clay");
    let screenshot = image::open(user.path("clay.png")).unwrap();
    assert_eq!(screenshot.width().max(screenshot.height()), 1920);

    user.click("Walk");
    let eye_m = user.window.state().camera().unwrap().eye_m();
    let under_m = at(&heights_m, [eye_m.x, eye_m.z].map(|along_m| along_m / 16_000.0));
    assert!((eye_m.y - under_m).abs() < 60.0, "the eye is at {eye_m}, over ground at {under_m} m");
}

#[test]
fn the_look_is_undone_and_saved_with_the_project() {
    let mut user = User::new();
    user.menu("Examples", "Canyon");
    let example = user.document().clone();
    user.click("Look…");
    assert_eq!(*user.document(), example, "showing the controls changes nothing");
    user.drag_in(Role::Slider, "Snow line", [[0.9, 0.5], [0.3, 0.5]]);
    user.drag_in(Role::Slider, "Sun height", [[0.5, 0.5], [0.0, 0.5]]);
    let appearance = user.document().appearance;
    assert!(appearance.palette.unwrap().snow_line < 0.6 && appearance.look.sun_height_deg == 5.0);
    assert!(!user.sees("Result 2"), "it is the same land");
    user.key(Key::Escape);
    assert!(!user.sees("Sun height"));
    user.file_action(Key::S, "dusk");
    (0..2).for_each(|_| user.undo());
    assert_eq!(Document { height_range_m: None, ..user.document().clone() }, example);

    user.file_action(Key::O, "dusk.ridge");
    user.click("Discard changes");
    assert_eq!(user.document().appearance, appearance);
}

#[test]
fn a_stroke_drawn_in_3d_leaves_no_button_held() {
    let mut user = User::new();
    user.key(Key::I);
    let centre = user.window.get_by_label("3D view").rect().center();
    let right = |px| centre + egui::vec2(px, 0.0);
    user.window.hover_at(centre);
    user.window.drag_at(centre);
    user.window.hover_at(right(40.0));
    user.window.drop_at(right(40.0));
    user.wait();
    user.key(Key::I);
    [60.0, 90.0].into_iter().for_each(|px| user.window.hover_at(right(px)));
    user.wait();
    assert_eq!((user.kinds(), user.window.state().camera()), (vec![StrokeKind::Ridge], None));
}
