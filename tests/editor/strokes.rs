//! Changing what is drawn: selecting, reshaping, heights, seeds and the retouching brushes.

use std::fs;
use std::sync::Arc;

use egui::{Key, Modifiers, Role, Shape};
use egui_kittest::kittest::Queryable;
use ridgeline_document::{Project, Stroke, StrokeKind};
use ridgeline_terrain::Field;

use crate::user::{RIDGE, RIVER, User, at};

fn runs_through(stroke: &Stroke, places: &[[f32; 2]]) -> bool {
    let is_near = |(point, &place): (&ridgeline_document::Point, &[f32; 2])| {
        point.position.distance(place.into()) < 0.005
    };
    stroke.points.len() == places.len() && stroke.points.iter().zip(places).all(is_near)
}

#[test]
fn strokes_are_moved_reshaped_widened_duplicated_and_deleted() {
    let mut user = User::new();
    user.draw(&RIDGE);
    user.key(Key::V);
    user.draw(&RIVER);
    let drawn = user.sketch().clone();

    user.click("Select");
    user.draw(&[[0.325, 0.26], [0.325, 0.3], [0.325, 0.36]]);
    assert!(runs_through(&user.sketch().strokes[0], &[[0.15, 0.4], [0.5, 0.32], [0.85, 0.4]]));
    user.undo();
    user.draw(&[RIDGE[1], [0.5, 0.15], [0.5, 0.1]]);
    assert!(
        runs_through(&user.sketch().strokes[0], &[RIDGE[0], [0.5, 0.1], RIDGE[2]]),
        "it stays selected through an undo"
    );
    user.drag_in(Role::Slider, "Width", [[0.5, 0.5], [0.95, 0.5]]);
    assert!(
        user.sketch().strokes[0].width_m > Some(12_000.0) && user.sketch().strokes[1] == drawn.strokes[1]
    );
    user.click("Steady");
    assert!(user.sketch().strokes[0].points.iter().all(|point| point.position.y > 0.103));

    user.draw(&[[0.05, 0.02], [0.5, 0.5], [0.95, 0.9]]);
    user.press(Modifiers::COMMAND, Key::D);
    assert_eq!(user.kinds(), [StrokeKind::Ridge, StrokeKind::River].repeat(2));
    user.key(Key::Delete);
    assert_eq!(user.sketch().strokes[1..], drawn.strokes[1..], "the copies were selected");
    (0..5).for_each(|_| user.undo());
    assert_eq!(*user.sketch(), drawn);
}

#[test]
fn the_land_follows_heights_drawn_on_the_profile() {
    let mut user = User::new();
    user.draw(&RIDGE);
    let drawn = user.sketch().clone();
    user.press(Modifiers::COMMAND, Key::A);
    user.click("Other seeds");
    assert!(
        user.window.query_by_role_and_label(Role::Canvas, "Profile").is_none(),
        "it would crowd the 3D view"
    );
    user.click("Close");
    user.drag_in(Role::Canvas, "Profile", [[0.3, 0.6], [0.8, 0.05]]);

    let (heights_m, points) = (user.heights_m(), &user.sketch().strokes[0].points);
    let set: Vec<_> = points.iter().filter_map(|point| Some((point.position, point.height_m?))).collect();
    assert!(set.len() < points.len() && set[set.len() - 1].1 > set[0].1 + 400.0);
    let miss_m: f32 =
        set.iter().map(|&(position, height_m)| (at(&heights_m, position.into()) - height_m).abs()).sum();
    assert!(miss_m / (set.len() as f32) < 120.0);
    user.window.get_by_role_and_label(Role::CheckBox, "Set height").click();
    user.wait();
    assert!(user.sketch().strokes[0].points.iter().all(|point| point.height_m.is_none()));
    (0..2).for_each(|_| user.undo());
    assert_eq!(*user.sketch(), drawn);
}

#[test]
fn outlines_are_drawn_and_a_shaky_hand_is_steadied() {
    let mut user = User::new();
    let shaky: Vec<_> = (0..24).map(|step| [0.3 + 0.01 * step as f32, [0.494, 0.506][step % 2]]).collect();
    user.draw(&shaky);
    assert!(
        user.sketch().strokes[0].points[2..22].iter().all(|point| (point.position.y - 0.5).abs() < 0.002)
    );

    for (tool, [x, y], side) in
        [("Coast", [0.1, 0.1], 0.8), ("Lake", [0.2, 0.2], 0.14), ("Basin", [0.6, 0.62], 0.14)]
    {
        user.click(tool);
        user.draw(&[[x, y], [x + side, y], [x + side, y + side], [x, y + side], [x, y + 0.02]]);
    }
    let terrain = user.window.state().terrain().unwrap();
    let heights_m = &terrain.ground.heights_m;
    assert!(at(heights_m, [0.02, 0.5]) < 0.0 && at(terrain.lakes.as_ref().unwrap(), [0.27, 0.27]) > 0.9);
    assert!((at(heights_m, [0.65, 0.67]) - at(heights_m, [0.69, 0.71])).abs() < 15.0);
}

fn roughness_m(heights_m: &Field, [x, y]: [f32; 2]) -> f32 {
    let along_m: Vec<f32> = (-6..=6).map(|step| at(heights_m, [x + step as f32 / 255.0, y])).collect();
    along_m.array_windows().map(|[before, here, after]| (before + after - 2.0 * here).abs()).sum()
}

#[test]
fn land_is_flattened_smoothed_and_locked_against_another_seed() {
    let mut user = User::new();
    user.draw(&RIDGE);
    let ([town, slope, kept], before_m) = ([[0.25, 0.36], [0.5, 0.3], [0.75, 0.34]], user.heights_m());
    for (shelf, tool, [x, y]) in
        [("Sculpt", "Flatten", town), ("Sculpt", "Smooth", slope), ("Level", "Lock", kept)]
    {
        user.menu(shelf, tool);
        user.draw(&[[x, y], [x + 0.03, y], [x - 0.03, y]]);
    }
    let after_m = user.heights_m();
    assert!((at(&after_m, [town[0] + 0.02, town[1] + 0.02]) - at(&before_m, town)).abs() < 30.0);
    assert!(roughness_m(&after_m, town) < 0.1);
    assert!(roughness_m(&after_m, slope) < 0.6 * roughness_m(&before_m, slope));

    user.click("Other seeds");
    user.window.get_all_by_label_contains("Seed ").next_back().unwrap().click();
    user.wait();
    assert_ne!(user.sketch().settings.seed, 1);
    assert!(user.heights_m() != after_m && (at(&user.heights_m(), kept) - at(&after_m, kept)).abs() < 0.01);
    user.click("Seed 1");
    assert_eq!(user.heights_m(), after_m);
    user.click("Close");

    user.key(Key::X);
    user.draw(&[[0.75, 0.45], kept]);
    assert_eq!((user.document().retouches.len(), user.kinds().len()), (2, 1));
}

#[test]
fn a_frame_of_drawing_has_as_much_to_paint_with_500_strokes_as_with_5() {
    let mut user = User::new();
    let painted = [5, 500].map(|count| {
        let mut project = Project::default();
        project.document.sketch.strokes = (0..count)
            .map(|index| {
                let [x, y] = [index % 10, index / 10].map(|step| step as f32);
                Arc::new(Stroke::through(
                    StrokeKind::Ridge,
                    [[0.1 * x, 0.02 * y], [0.1 * x + 0.07, 0.02 * y]],
                ))
            })
            .collect();
        fs::write(user.path("many.ridge"), project.to_json()).unwrap();
        user.file_action(Key::O, "many.ridge");
        user.begin_stroke(&RIVER);
        let shapes = user.window.output().shapes.iter().filter(|it| !matches!(it.shape, Shape::Noop)).count();
        assert_eq!(user.kinds().len(), count + 1);
        user.key(Key::Escape);
        user.window.drop_at(user.on_map(RIVER[2]));
        shapes
    });
    assert!(painted[1] <= painted[0] + 10, "{painted:?}");

    let (picture, on_a_ridge) = (user.picture(), user.on_map([0.53, 0.5]));
    let [red, _, blue, _] = picture[(on_a_ridge.x as u32, on_a_ridge.y as u32)].0;
    assert!(red > 200 && blue < 120, "the strokes are still shown");
}

#[test]
fn a_profile_that_closed_under_a_drag_is_not_drawn_on_by_hovering() {
    let mut user = User::new();
    user.draw(&RIDGE);
    user.press(Modifiers::COMMAND, Key::A);
    let profile = user.window.get_by_role_and_label(Role::Canvas, "Profile").rect();
    user.window.hover_at(profile.center());
    user.window.drag_at(profile.center());
    user.key(Key::Escape);
    user.window.drop_at(profile.center());
    user.press(Modifiers::COMMAND, Key::A);
    let before = user.sketch().clone();
    user.window.hover_at(profile.lerp_inside([0.9, 0.1]));
    user.wait();
    assert_eq!(*user.sketch(), before);
}
