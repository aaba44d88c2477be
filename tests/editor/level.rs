//! Making a level: landforms, regions, sculpting, paint, roads, and checking it all.

use egui::{Event, Key, Modifiers, Role, TouchDeviceId, TouchId, TouchPhase};
use egui_kittest::kittest::Queryable;
use glam::Vec2;
use ridgeline_document::{Effect, Project, StrokeKind, Style};
use ridgeline_pipeline::{Generator, build_whole};
use ridgeline_terrain::{Field, Heightfield, Terrain, reached_on_foot};

use crate::user::{User, at};

const LOOP: [[f32; 2]; 5] = [[0.4, 0.4], [0.6, 0.4], [0.62, 0.5], [0.6, 0.6], [0.4, 0.6]];

fn with_a_mesa() -> User {
    let mut user = User::new();
    user.menu("Landforms", "Plateau");
    user.draw(&LOOP);
    user
}

#[test]
fn a_landform_is_drawn_named_found_changed_and_hidden() {
    let mut user = with_a_mesa();
    let rise_m = |user: &User| at(&user.heights_m(), [0.5; 2]) - at(&user.heights_m(), [0.2, 0.5]);
    assert!(rise_m(&user) > 250.0, "{} m", rise_m(&user));

    user.key(Key::M);
    user.click("Plateau 1");
    user.window.get_by_label("Set rise").click();
    user.wait();
    let before_m = rise_m(&user);
    user.retype("Set rise to", &format!("{}", user.sketch().strokes[0].rise_m.unwrap() + 200.0));
    assert!((rise_m(&user) - before_m - 200.0).abs() < 20.0);

    user.window.get_by_role_and_label(Role::TextInput, "Name").focus();
    user.wait();
    user.enter("Table");
    assert!(user.sees("Table (Plateau)"));
    user.window.get_by_label("Show Table (Plateau)").click();
    user.key(Key::X);
    user.draw(&LOOP);
    assert!(user.sketch().strokes[0].tag.is_hidden, "the eraser leaves what is hidden");

    user.key(Key::M);
    user.window.get_by_role_and_label(Role::TextInput, "Find").focus();
    user.wait();
    user.enter("river");
    assert!(!user.sees("Table (Plateau)"));
}

#[test]
fn reach_says_when_it_starts_in_the_sea() {
    let mut user = User::new();
    user.menu("Examples", "Coastal level");
    user.menu("Level", "Reach");
    for (start, is_at_sea) in [([0.5, 0.98], true), ([0.2, 0.6], false)] {
        user.draw(&[start]);
        assert_eq!(user.sees("Nobody can stand there"), is_at_sea);
    }
    user.click("Done");
    assert!(!user.sees("Click where a player starts"));
}

#[test]
fn a_mesa_is_out_of_reach_until_it_has_a_ramp() {
    let mut user = with_a_mesa();
    let reaches_top = |user: &mut User| {
        user.menu("Level", "Reach");
        user.draw(&[[0.1, 0.8]]);
        user.retype("Walkable limit", "25");
        let [red, green, _] = user.colour_at([0.55, 0.45]);
        user.click("Done");
        green > 150 && green > red + 20
    };
    assert!(!reaches_top(&mut user));
    user.menu("Sculpt", "Ramp");
    user.draw(&[[0.2, 0.5], [0.3, 0.45], [0.45, 0.5]]);
    let ramp = &user.document().retouches[0];
    assert!(
        ramp.path.len() == 2
            && matches!(ramp.effect, Effect::Ramp { heights_m: [low, high] } if high > low + 200.0)
    );
    assert!(reaches_top(&mut user));

    user.click("Slopes");
    let is_red = |[red, green, _]: [u8; 3]| red > 170 && green < 110;
    assert!(
        (0..12).any(|step| is_red(user.colour_at([0.5, 0.38 + 0.003 * step as f32])))
            && !is_red(user.colour_at([0.55, 0.45]))
    );
}

#[test]
fn a_layer_of_ones_own_is_painted_shown_alone_erased_and_exported() {
    let mut user = User::new();
    user.menu("Level", "Paint");
    user.click("New layer");
    user.retype("Width", "1 km");
    user.draw(&[[0.2, 0.3], [0.8, 0.3]]);
    user.choose("Layer", "erase paint");
    user.draw(&[[0.7, 0.2], [0.7, 0.4]]);
    user.choose("Layer", "dirt");
    user.click("Show alone");
    assert_eq!([[0.3, 0.3], [0.7, 0.3], [0.3, 0.7]].map(|place| user.colour_at(place)[0]), [255, 0, 0]);

    user.press(Modifiers::COMMAND, Key::E);
    user.click("Unreal");
    user.retype_path("level.png");
    let dirt = image::open(user.path("level_layer_dirt.png")).unwrap().into_luma8();
    assert_eq!([3, 7].map(|tenths| dirt[(tenths * dirt.width() / 10, 3 * dirt.height() / 10)][0]), [255, 0]);

    user.click("Remove layer");
    assert!(user.document().layers.is_empty() && user.document().retouches.len() == 1);
}

#[test]
fn a_pens_pressure_is_kept_with_what_it_raises() {
    let mut user = User::new();
    let before_m = user.heights_m();
    user.menu("Sculpt", "Raise");
    let pos = user.on_map([0.3, 0.5]);
    user.window.event(Event::Touch {
        device_id: TouchDeviceId(0),
        id: TouchId(0),
        phase: TouchPhase::Start,
        pos,
        force: Some(0.5),
    });
    user.draw(&[[0.3, 0.5], [0.6, 0.5]]);
    let Effect::Raise { rise_m } = user.document().retouches[0].effect else { panic!("it is no raise") };
    assert!((at(&(&user.heights_m() - &before_m), [0.45, 0.5]) - 0.5 * rise_m).abs() < 0.05 * rise_m);
}

#[test]
fn a_region_a_town_and_a_stamp_are_saved_and_opened() {
    let mut user = User::new();
    let green = user.colour_at([0.5; 2]);
    user.menu("Level", "Region");
    user.draw(&LOOP);
    let sandy = user.colour_at([0.5; 2]);
    assert!(
        green[1] > green[0]
            && sandy[0] > sandy[1]
            && user.sketch().strokes[0].country.style == Some(Style::Desert)
    );
    user.click("Town");
    user.draw(&[[0.8, 0.8]]);
    assert!(user.window.state().terrain().unwrap().dressing.objects.len() > 10);

    let cone_m =
        Field::from_fn([33; 2], |x, y| 900.0 - 50.0 * (x as f32 - 16.0).hypot(y as f32 - 16.0).min(16.0));
    ridgeline_project::export(
        &Terrain::new(Heightfield { heights_m: cone_m, cell_m: 100.0 }, 0.0),
        &user.path("cone.tif"),
    )
    .unwrap();
    let before_m = user.heights_m();
    user.menu("Tools", "Load stamp…");
    user.type_path("cone.tif");
    user.draw(&[[0.2, 0.2]]);
    assert!(at(&(&user.heights_m() - &before_m), [0.2; 2]) > 600.0);
    assert_eq!(user.kinds(), [StrokeKind::Stamp, StrokeKind::Region]);

    user.file_action(Key::S, "level");
    let saved = Project::from_json(&std::fs::read(user.path("level.ridge")).unwrap()).unwrap();
    assert_eq!(saved.document, *user.document());
}

#[test]
fn a_road_is_reshaped_and_takes_typed_heights() {
    let mut user = User::new();
    user.key(Key::Num1);
    user.draw(&[[0.2, 0.5], [0.8, 0.5]]);
    user.key(Key::M);
    user.click("Road 1");
    user.draw(&[[0.8, 0.5], [0.8, 0.6], [0.8, 0.7]]);
    let path = &user.document().roads[0].path;
    assert!(path[0].y < 0.51 && path[path.len() - 1].y > 0.69, "{path:?}");
    user.retype("Start height", "333");
    assert_eq!(user.window.state().terrain().unwrap().dressing.roads[0].points_m[0].y, 333.0);
}

#[test]
fn enter_in_a_new_map_goes_on_to_its_second_side() {
    let mut user = User::new();
    user.press(Modifiers::COMMAND, Key::N);
    user.retype("Width, west to east", "4000");
    assert!(user.sees("Height, north to south"));
    user.enter("3000");
    assert_eq!(user.document().extent_m().to_array(), [4000.0, 3000.0]);
}

#[test]
fn the_score_gives_its_space_to_the_view() {
    let mut user = User::new();
    let height_px = |user: &User| user.window.get_by_label("3D view").rect().height();
    let before_px = height_px(&user);
    user.click("Score");
    assert!(height_px(&user) > before_px + 120.0 && !user.sees("Realism"));
}

#[test]
fn in_the_example_level_the_mesa_can_be_climbed_and_the_wall_cannot() {
    let mut user = User::new();
    user.menu("Examples", "Coastal level");
    let document = user.document();
    let terrain = build_whole(document, &Generator::new().unwrap().follow(document, None), [1025; 2]);
    let is_sea = terrain.ground.heights_m.map(|height_m| height_m <= 0.0);
    let reached = reached_on_foot(&terrain.ground.into(), &is_sea, Vec2::new(700.0, 2600.0), 45.0);
    assert!(reached[(655, 575)] && !reached.row(80).contains(&true));
    assert!(terrain.dressing.roads[0].too_steep().is_empty());
}
