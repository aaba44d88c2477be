//! The road and the forest brush.

use egui::{Key, Modifiers};
use glam::{Vec2, Vec3Swizzles};
use ridgeline_document::Project;
use ridgeline_terrain::Dressing;

use crate::user::{RIDGE, RIVER, User};

const ROAD: [[f32; 2]; 3] = [[0.2, 0.75], [0.5, 0.72], [0.8, 0.75]];
const FOREST: [[f32; 2]; 2] = [[0.25, 0.6], [0.25, 0.85]];

fn dressing(user: &User) -> Dressing {
    user.window.state().terrain().unwrap().dressing.clone()
}

/// The points of the roads as they were built, from 0 to 1 across the map.
fn built(user: &User) -> Vec<Vec2> {
    let points_m = dressing(user).roads.into_iter().flat_map(|road| road.points_m);
    points_m.map(|point_m| point_m.xz() / user.sketch().settings.extent_m).collect()
}

#[test]
fn a_road_and_a_forest_are_drawn_saved_and_undone_over_the_same_ground() {
    let mut user = User::new();
    user.draw(&RIDGE);
    user.key(Key::V);
    user.draw(&RIVER);
    let (bare_m, open) = (user.heights_m(), user.colour_at([0.25, 0.65]));

    user.click("Road");
    user.draw(&ROAD);
    assert!(!dressing(&user).roads[0].bridges.is_empty() && user.heights_m() != bare_m);
    user.click("Forest");
    user.draw(&FOREST);
    let trees = dressing(&user).objects;
    assert!(trees.len() > 2000 && trees.iter().all(|tree| (tree.position_m.x - 4000.0).abs() < 700.0));
    assert!(user.colour_at([0.25, 0.65])[0] < open[0] - 15);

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

#[test]
fn with_shift_the_eraser_cuts_a_bridge_and_spares_the_land() {
    let mut user = User::new();
    let across = [[0.4, 0.73], [0.55, 0.73]];
    for (key, path) in [(Key::V, &RIVER[..]), (Key::U, &across), (Key::Num1, &ROAD)] {
        user.key(key);
        user.draw(path);
    }
    let counts =
        |user: &User| [user.document().roads.len(), user.kinds().len(), user.document().retouches.len()];
    user.key(Key::X);
    user.draw_with_shift(across);
    // The road winds down to its bridge, and may pass under the eraser more than once.
    assert!(matches!(counts(&user), [2 | 3, 1, 1]), "{:?}", counts(&user));
    user.draw(&across);
    assert_eq!(counts(&user)[1..], [2, 0]);
}

#[test]
fn a_winding_road_is_erased_and_selected_where_it_runs() {
    let mut user = User::new();
    user.key(Key::P);
    user.draw(&[[0.55, 0.6]]);
    user.key(Key::Num1);
    user.draw(&[[0.1, 0.05], [0.9, 0.05]]);
    let other = user.document().roads[0].clone();
    // It runs off the map, so only one of its ends is built.
    user.draw_with_shift([[0.1, 0.6], [1.02, 0.6]]);
    let (drawn, before) = (user.document().clone(), built(&user));
    let aside = |at: &&Vec2| (1e4 * (at.y - 0.6).abs()) as u32;
    let bend = *before.iter().filter(|at| at.y > 0.06).max_by_key(aside).unwrap();
    assert!(drawn.roads[1].winds && (bend.y - 0.6).abs() > 0.08);

    user.key(Key::X);
    user.draw(&[[0.48, 0.6]]);
    assert_eq!(*user.document(), drawn);
    user.draw(&[bend.into()]);
    let is_near = |points: &[Vec2], at: Vec2, reach| points.iter().any(|point| point.distance(at) < reach);
    let after = built(&user);
    assert!(user.document().roads.len() == 3 && !is_near(&after, bend, 0.015));
    assert!(after.iter().all(|&at| is_near(&before, at, 0.002)), "the rest stays where it was");

    user.undo();
    user.key(Key::M);
    user.draw(&[bend.into()]);
    user.key(Key::Delete);
    assert_eq!(user.document().roads, [other]);
}

#[test]
fn roads_and_forests_are_selected_moved_duplicated_and_deleted() {
    let mut user = User::new();
    user.key(Key::Num1);
    user.draw(&ROAD);
    user.key(Key::Num2);
    user.draw(&FOREST);
    let drawn = user.document().clone();
    let moves = |user: &User| {
        let [now, then] =
            [user.document(), &drawn].map(|it| [it.roads[0].path[0], it.forests[0].area.points()[0]]);
        [0, 1].map(|which| (100.0 * (now[which] - then[which])).round().to_array())
    };
    let counts = |user: &User| [user.document().roads.len(), user.document().forests.len()];

    user.key(Key::M);
    user.draw(&[[0.25, 0.745], [0.25, 0.445]]);
    assert_eq!(moves(&user), [[0.0, -30.0], [0.0, 0.0]], "a road is taken before the forest under it");
    user.draw(&[[0.275, 0.8], [0.375, 0.8]]);
    assert_eq!(moves(&user), [[0.0, -30.0], [10.0, 0.0]]);
    user.key(Key::Delete);
    assert_eq!(counts(&user), [1, 0]);
    user.undo();

    user.draw(&[[0.05, 0.05], [0.95, 0.95]]);
    user.click("Duplicate");
    assert_eq!(counts(&user), [2, 2]);
    user.press(Modifiers::COMMAND, Key::A);
    user.key(Key::Delete);
    assert!(dressing(&user).is_empty());
    (0..4).for_each(|_| user.undo());
    assert_eq!(*user.document(), drawn);
}

#[test]
fn the_map_shows_through_the_glow_of_a_selected_road() {
    let mut user = User::new();
    user.key(Key::Num1);
    user.draw(&[[0.2, 0.5], [0.8, 0.5]]);
    let beside = [0.4, 0.5055];
    let [_, _, plain] = user.colour_at(beside);
    user.press(Modifiers::COMMAND, Key::A);
    let [_, _, lit] = user.colour_at(beside);
    assert!((plain + 30..180).contains(&lit), "blue goes from {plain} to {lit}");
}
