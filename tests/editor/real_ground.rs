//! Starting from a survey, or from a picture of a sketch.

use egui::{Key, Modifiers, Shape};
use egui_kittest::kittest::Queryable;
use ridgeline_document::StrokeKind;
use ridgeline_terrain::{Field, Heightfield, Terrain};

use crate::user::{RIDGE, User, at};

#[test]
fn a_surveyed_river_is_removed_by_deleting_it() {
    let mut user = User::new();
    let heights_m = Field::from_fn([301, 301], |x, y| {
        let across = (x as f32 - 150.0).abs();
        900.0 - y as f32 + 12.0 * across.min(20.0) + 0.2 * across
    });
    let survey = Terrain::new(Heightfield { heights_m, cell_m: 50.0 }, 0.0);
    ridgeline_project::export(&survey, &user.path("valley.tif")).unwrap();
    user.file_action(Key::R, "valley.tif");
    user.click("Edit this map");
    let survey_m = survey.ground.heights_m;
    assert_eq!(user.heights_m(), survey_m, "tracing changes nothing");

    user.draw(&[[0.47, 0.02], [0.53, 1.01]]);
    user.key(Key::Delete);
    let (valley, far) = ([0.5, 0.6], [0.01, 0.6]);
    assert!(at(&user.heights_m(), valley) > at(&survey_m, valley) + 50.0);
    assert_eq!(at(&user.heights_m(), far), at(&survey_m, far));

    user.click("Compare");
    let [land, reference] =
        ["Map", "Reference beside the map"].map(|name| user.window.get_by_label(name).rect());
    assert!((land.size() - reference.size()).length() < 3.0 && land.right() <= reference.left());
    user.key(Key::T);
    assert!(user.sees("Reference beside the 3D view"));
    user.undo();
    assert_eq!(user.heights_m(), survey_m);
}

#[test]
fn compared_maps_give_their_own_sizes() {
    let mut user = User::new();
    user.draw(&RIDGE);
    let heights_m = Field::from_fn([121, 81], |x, y| (x + y) as f32);
    let survey = Terrain::new(Heightfield { heights_m, cell_m: 50.0 }, 0.0);
    ridgeline_project::export(&survey, &user.path("slope.tif")).unwrap();
    user.file_action(Key::R, "slope.tif");
    user.click("Compare");
    for caption in ["Your land, 16 km × 16 km", "Reference map, 6 km × 4 km"] {
        let mut painted = user.window.output().shapes.iter().map(|clipped| &clipped.shape);
        assert!(painted.any(|shape| matches!(shape, Shape::Text(text) if text.galley.text() == caption)));
    }
}

#[test]
fn a_picture_of_a_sketch_becomes_strokes_in_one_step() {
    let mut user = User::new();
    let picture = image::RgbImage::from_fn(200, 200, |x, y| match (x, y) {
        (30..170, 49..52) => [255, 0, 0].into(),
        (99..102, 90..200) => [0, 0, 255].into(),
        _ => [255; 3].into(),
    });
    picture.save(user.path("sketch.png")).unwrap();

    user.file_action(Key::I, "sketch.png");
    assert!(user.sees("1 ridge") && user.sees("1 river") && user.kinds().is_empty());
    user.choose("Red", "Peaks");
    user.window.get_by_label("Lay the picture under the map").click();
    user.click("Add");
    assert!(user.kinds() == [StrokeKind::River, StrokeKind::Peak] && user.document().underlay.is_some());
    assert_eq!(user.window.state().title(), "*Untitled - Ridgeline");
    user.press(Modifiers::COMMAND, Key::Z);
    assert!(user.kinds().is_empty() && user.document().underlay.is_none());

    user.file_action(Key::O, "sketch.png");
    user.click("Read it as a heightmap");
    user.click("Import");
    assert!(user.document().reference.is_some());
}

#[test]
fn any_picture_lies_under_the_map_and_is_saved_with_it() {
    let mut user = User::new();
    image::RgbImage::from_pixel(60, 30, [255, 0, 255].into()).save(user.path("napkin.webp")).unwrap();
    user.menu("File", "Lay picture under…");
    user.type_path("napkin.webp");
    let [red, green, blue] = user.colour_at([0.5, 0.5]);
    assert!(red > green + 40 && blue > green + 40 && user.sketch().settings.extent_m.y == 8000.0);
    user.file_action(Key::S, "traced");
    let saved =
        ridgeline_document::Project::from_json(&std::fs::read(user.path("traced.ridge")).unwrap()).unwrap();
    assert_eq!(saved.document, *user.document());
    user.window.get_by_label("Remove picture").click_accesskit();
    user.wait();
    assert!(user.document().underlay.is_none());
}

#[test]
fn a_surveys_units_are_shown_and_can_be_overruled_and_a_shrunk_map_is_told() {
    let mut user = User::new();
    let header = "ncols 8200\nnrows 2\nxllcorner 500000\nyllcorner 4000000\ncellsize 1\n";
    std::fs::write(user.path("strip.asc"), header.to_owned() + &"1000 ".repeat(16_399) + "0").unwrap();
    user.file_action(Key::R, "strip.asc");
    assert!(user.sees("assuming metres"));
    user.choose("Its numbers are", "feet");
    user.window.get_by_label("Missing ground is marked by a number").click();
    user.wait();
    user.click("Import");
    assert_eq!(user.document().reference.as_ref().unwrap().map.heights_m.range(), (304.8, 304.8));
    assert!(user.sees("shrunk to 8193x2"));
}

#[test]
fn the_left_panels_scroll_bar_is_clear_of_its_controls() {
    let mut user = User::new();
    let survey =
        Terrain::new(Heightfield { heights_m: Field::from_fn([9, 9], |x, _| x as f32), cell_m: 500.0 }, 0.0);
    ridgeline_project::export(&survey, &user.path("slope.tif")).unwrap();
    user.file_action(Key::R, "slope.tif");
    let edge = user.window.get_by_label("Remove reference").rect().right_center();
    let (x, y) = (edge.x as u32, edge.y as u32);
    let without_bar = user.picture();
    user.window.hover_at(egui::pos2(20.0, 210.0));
    user.wait();
    let with_bar = user.picture();
    let differs = |x| with_bar[(x, y)] != without_bar[(x, y)];
    assert!((x..x + 10).any(differs) && !(x - 10..x).any(differs));
}

#[test]
fn the_map_or_a_region_becomes_like_the_reference() {
    let mut user = User::new();
    let heights_m = Field::from_fn([201, 201], |x, y| 500.0 + 20.0 * ((x + y / 3) % 8).abs_diff(4) as f32);
    let survey = Terrain::new(Heightfield { heights_m, cell_m: 90.0 }, 0.0);
    ridgeline_project::export(&survey, &user.path("gullies.tif")).unwrap();
    user.draw(&RIDGE);
    user.file_action(Key::R, "gullies.tif");
    user.click("Your land");
    let before_m = user.heights_m();
    user.menu("Edit", "Like the reference");
    let like = user.sketch().settings.like.unwrap();
    assert!(like.valley_spacing < -1.0 && user.heights_m() != before_m, "{like:?}");
    user.click("Forget");
    assert_eq!(user.sketch().settings.like, None);

    user.click("Level");
    user.click("Region");
    user.click("Like the reference");
    user.draw(&[[0.6, 0.6], [0.9, 0.6], [0.9, 0.9], [0.6, 0.9], [0.6, 0.62]]);
    assert_eq!(
        (user.sketch().settings.like, user.sketch().regions().next().unwrap().country.like),
        (None, Some(like))
    );
}
