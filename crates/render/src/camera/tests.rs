use ridgeline_terrain::{Field, Heightfield, Terrain};

use super::*;
use crate::Look;
use crate::scene::tests::cone;

#[test]
fn the_overview_shows_every_corner_and_the_summit() {
    for (size, foot_m, aspect) in [([65, 65], 1.0, 1.8), ([9, 65], 5000.0, 1.0), ([65, 9], 200.0, 0.6)] {
        let scene = RenderScene::new(&cone(size, foot_m), Look::default(), Default::default());
        let clip_from_world = Camera::overview(&scene, aspect).clip_from_world(aspect, &scene);
        for across in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE, Vec2::splat(0.5)] {
            let position_m = across * scene.land.extent_m;
            let seen = clip_from_world.project_point3(position_m.extend(scene.surface_m(position_m)).xzy());
            assert!(seen.abs().max_element() < 1.0 && seen.z > 0.0, "{size:?}: {across} is at {seen}");
        }
    }
}

#[test]
fn a_pixel_picks_the_ground_that_it_shows() {
    let scene = RenderScene::new(&cone([65, 33], 100.0), Look::default(), Default::default());
    let camera = Camera::overview(&scene, 1.5);
    for on_map in [Vec2::new(0.55, 0.6), Vec2::new(0.1, 0.9), Vec2::new(0.95, 0.1)] {
        let in_view = camera.in_view(on_map, 1.5, &scene).unwrap();
        let position_m = on_map * scene.land.extent_m;
        let drawn = camera
            .clip_from_world(1.5, &scene)
            .project_point3(position_m.extend(scene.surface_m(position_m)).xzy());
        assert!(in_view.abs_diff_eq(0.5 + drawn.xy() * Vec2::new(0.5, -0.5), 1e-4));
        assert!(camera.ground_at(in_view, 1.5, &scene).unwrap().abs_diff_eq(on_map, 1e-3));
    }
    assert_eq!(camera.ground_at(Vec2::ZERO, 1.5, &scene), None);
}

#[test]
fn the_ground_under_the_pointer_stays_there_through_a_zoom() {
    let scene = RenderScene::new(&cone([65, 65], 100.0), Look::default(), Default::default());
    let (mut camera, on_map) = (Camera::overview(&scene, 1.5), Vec2::new(0.2, 0.8));
    let (pointer, before_m) = (camera.in_view(on_map, 1.5, &scene).unwrap(), camera.seen_m(on_map, &scene));
    camera.focus_on(pointer, 1.5, &scene);
    camera.zoom(4.0, &scene);
    assert!(camera.in_view(on_map, 1.5, &scene).unwrap().abs_diff_eq(pointer, 1e-3));
    assert!(camera.seen_m(on_map, &scene).abs_diff_eq(before_m / 4.0, 5.0));
}

#[test]
fn a_walker_stays_on_the_map_at_eye_height() {
    let scene = RenderScene::new(&cone([65, 65], -200.0), Look::default(), Default::default());
    let mut camera = Camera::overview(&scene, 1.5);
    camera.set_walking(true, &scene);
    let start_m = camera.eye_m;
    for _ in 0..200 {
        camera.fly(Vec3::ONE, 3.0, &scene);
        camera.zoom(1.1, &scene);
        camera.orbit(Vec2::new(0.001, 0.01), &scene);
        camera.pan(Vec2::new(0.0, 0.01), &scene);
        assert!((1.69..2.0).contains(&(camera.eye_m.y - scene.surface_m(camera.eye_m.xz()))));
        assert!(camera.eye_m.xz().min_element() >= 0.0 && camera.eye_m.xz().max_element() <= 16_000.0);
    }
    assert!(camera.eye_m.distance(start_m) > 5000.0);
}

#[test]
fn no_move_ends_in_the_ground() {
    let scene = RenderScene::new(&cone([65, 65], -200.0), Look::default(), Default::default());
    let moves: [fn(&mut Camera, &RenderScene); 4] = [
        |camera, scene| camera.fly(Vec3::new(0.0, -0.2, 1.0), 0.3, scene),
        |camera, scene| camera.zoom(1.5, scene),
        |camera, scene| camera.orbit(Vec2::new(0.3, -0.1), scene),
        |camera, scene| camera.pan(Vec2::new(0.0, -0.2), scene),
    ];
    for make_move in moves {
        let mut camera = Camera::overview(&scene, 1.5);
        let mut lowest_m = f32::INFINITY;
        for _ in 0..60 {
            make_move(&mut camera, &scene);
            lowest_m = lowest_m.min(camera.eye_m.y - scene.surface_m(camera.eye_m.xz()));
        }
        assert!((3.9..400.0).contains(&lowest_m), "came within {lowest_m} m");
    }
}

#[test]
fn a_walk_on_a_steep_slope_does_not_start_facing_it() {
    let heights_m = Field::from_fn([65, 65], |_, y| 640.0 - 10.0 * y as f32);
    let slope = Terrain::new(Heightfield { heights_m, cell_m: 10.0 }, -100.0);
    let scene = RenderScene::new(&slope, Look::default(), Default::default());
    let mut camera = Camera::overview(&scene, 1.5);
    assert!(camera.forward().xz().normalize().y < -0.7, "it looks up the slope");
    camera.set_walking(true, &scene);
    assert!((-0.25..0.25).contains(&camera.forward().z), "{}", camera.forward());
}

#[test]
fn a_walk_that_would_start_at_sea_starts_on_the_shore() {
    let scene = RenderScene::new(&cone([65, 65], -200.0), Look::default(), Default::default());
    let mut camera = Camera::overview(&scene, 1.5);
    (camera.eye_m, camera.pitch_rad) = (Vec3::new(200.0, 500.0, 200.0), -1.5);
    assert!(scene.surface_m(camera.eye_m.xz()) <= 0.0);
    camera.set_walking(true, &scene);
    let ground_m = scene.surface_m(camera.eye_m.xz());
    assert!((DRY_M..150.0).contains(&ground_m), "{ground_m} m");
}

#[test]
fn a_walk_that_would_start_in_a_lake_starts_on_its_shore() {
    let mut terrain =
        Terrain::new(Heightfield { heights_m: Field::filled([65; 2], 50.0), cell_m: 10.0 }, 0.0);
    terrain.lakes = Some(Field::from_fn([65; 2], |x, _| f32::from(x < 30)));
    let scene = RenderScene::new(&terrain, Look::default(), Default::default());
    let mut camera = Camera::overview(&scene, 1.5);
    (camera.eye_m, camera.pitch_rad) = (Vec3::new(100.0, 200.0, 300.0), -1.5);
    camera.set_walking(true, &scene);
    assert!((295.0..330.0).contains(&camera.eye_m.x), "{}", camera.eye_m);
}
