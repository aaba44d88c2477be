//! The road and the forest brush.

use egui::Key;
use ridgeline_document::Project;
use ridgeline_terrain::Dressing;

use crate::user::{RIDGE, RIVER, User};

const ROAD: [[f32; 2]; 3] = [[0.2, 0.75], [0.5, 0.72], [0.8, 0.75]];
const FOREST: [[f32; 2]; 2] = [[0.25, 0.6], [0.25, 0.85]];

fn dressing(user: &User) -> Dressing {
    user.window.state().terrain().unwrap().dressing.clone()
}

/// The red, green and blue that the map shows at a place.
fn colour_at(user: &mut User, place: [f32; 2]) -> [u8; 3] {
    let at = user.on_map(place);
    let [red, green, blue, _] = user.picture()[(at.x as u32, at.y as u32)].0;
    [red, green, blue]
}

#[test]
fn a_road_and_a_forest_are_drawn_saved_and_undone_over_the_same_ground() {
    let mut user = User::new();
    user.draw(&RIDGE);
    user.key(Key::V);
    user.draw(&RIVER);
    let (bare_m, open) = (user.heights_m(), colour_at(&mut user, [0.25, 0.65]));

    user.click("Road");
    user.draw(&ROAD);
    assert!(!dressing(&user).roads[0].bridges.is_empty() && user.heights_m() != bare_m);
    user.click("Forest");
    user.draw(&FOREST);
    let trees = dressing(&user).objects;
    assert!(trees.len() > 2000 && trees.iter().all(|tree| (tree.position_m.x - 4000.0).abs() < 700.0));
    assert!(colour_at(&mut user, [0.25, 0.65])[0] < open[0] - 15);

    user.file_action(Key::S, "lane.ridge");
    let saved = Project::from_json(&std::fs::read(user.path("lane.ridge")).unwrap()).unwrap();
    assert_eq!((&saved.document, &saved.ground.unwrap().heights_m), (user.document(), &bare_m));

    user.undo();
    assert!(dressing(&user).objects.is_empty() && dressing(&user).roads.len() == 1);
    user.undo();
    assert!(dressing(&user).is_empty() && user.heights_m() == bare_m);
}

#[test]
fn the_eraser_cuts_a_road_and_clears_trees_and_a_click_lays_no_road() {
    let mut user = User::new();
    user.key(Key::Num1);
    user.draw(&ROAD[..1]);
    assert!(user.document().roads.is_empty());
    user.draw(&ROAD);
    user.key(Key::Num2);
    user.draw(&FOREST);
    let planted = dressing(&user).objects.len();

    user.key(Key::X);
    user.draw(&[[0.6, 0.65], [0.6, 0.8]]);
    assert_eq!((dressing(&user).roads.len(), user.document().forests.len()), (2, 1));
    user.draw(&FOREST[..1]);
    assert!((1..planted).contains(&dressing(&user).objects.len()));
}
