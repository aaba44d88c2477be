use std::sync::Arc;

use glam::Vec3;
use ridgeline_document::{Area, Courses, Document, Forest, Model, Road, Solid, Species, Texture, Town, Tree};
use ridgeline_terrain::{Field, Form, Heightfield, River, RiverKind, Roadway, Station, Terrain, smoothstep};

use super::*;

const SIDE_M: f32 = 2000.0;

/// From west to east: a plain, a river at 500 m, a range at 1200 m, a cliff at 1700 m, and the sea.
fn land(samples: usize) -> Terrain {
    let cell_m = SIDE_M / (samples - 1) as f32;
    let heights_m = Field::from_fn([samples; 2], |x, y| {
        let (east_m, south_m) = (x as f32 * cell_m, y as f32 * cell_m);
        let range_m = 70.0 * smoothstep(280.0, 0.0, (east_m - 1200.0).abs());
        let valley_m = 0.02 * (east_m - 500.0).abs().min(400.0) - 0.004 * south_m;
        80.0 + valley_m + range_m - 120.0 * smoothstep(1700.0, 1770.0, east_m)
    });
    let station = |step| Station {
        position_m: Vec2::new(500.0, 100.0 * step as f32),
        width_m: 6.0,
        ..Station::default()
    };
    let rivers = vec![River { kind: RiverKind::Drawn, stations: (0..=20).map(station).collect() }];
    Terrain { rivers, ..Terrain::new(Heightfield { heights_m, cell_m }, 0.0) }
}

fn dressed(scene: &Scene, samples: usize) -> Terrain {
    built(scene, land(129), land(samples))
}

fn plan_of(terrain: &Terrain) -> Plan {
    let (ground, bands) = (terrain.ground.clone(), terrain.bands);
    Plan { extent_m: ground.extent_m(), ground: ground.into(), sea_level_m: 0.0, lakes: None, bands }
}

/// `terrain` with `scene` as it is placed on `plan`.
fn built(scene: &Scene, plan: Terrain, mut terrain: Terrain) -> Terrain {
    let (progress, mut ground) = (Progress::default(), Patch::from(terrain.ground.clone()));
    let (water, coarse) = (plan_of(&plan).water(&plan.rivers, Vec::new()), Patch::from(plan.ground.clone()));
    let finer = |footprint| coarse.resampled(footprint);
    let (mut dressing, earthworks) = dress(
        plan_of(&plan),
        water,
        FinerLand { planned: &finer, finished: &finer },
        scene,
        Seed::new(1),
        &progress,
    )
    .unwrap();
    earthworks.grade(&mut ground, None, 0.0, &progress).unwrap();
    dressing.stand_on(|at_m| ground.surface_m(at_m), |_| true);
    terrain.ground.heights_m = ground.heights_m;
    Terrain { dressing, ..terrain }
}

fn road(path: [[f32; 2]; 2], winds: bool) -> Arc<Road> {
    Arc::new(Road::new(path.map(Vec2::from).into(), winds, 7.0, Texture::Road))
}

fn model(solid: Solid, position: [f32; 2], rotation_deg: [f32; 3]) -> Model {
    let (position, rotation_deg) = (position.into(), rotation_deg.into());
    Model { solid, position, lift_m: 0.0, rotation_deg, texture: Texture::Brick }
}

fn village() -> Scene {
    let forest = |area| Forest { trees_per_hectare: 40.0, ..Forest::natural(area, Vec2::splat(SIDE_M)) };
    let band = Area::Outline([[0.0, 0.4], [1.0, 0.4], [1.0, 0.6], [0.0, 0.6]].map(Vec2::from).into());
    let swath = Area::Swath { path: vec![Vec2::new(0.4, 0.2), Vec2::new(0.4, 0.8)], radius_m: 60.0 };
    let tree =
        |east| Tree { position: Vec2::new(east, 0.1), species: Species::Palm, height_m: 9.0, age_years: 9.0 };
    Scene {
        models: [[0.1, 0.45], [0.55, 0.9]]
            .map(|at| model(Solid::Cube { length_m: 20.0 }, at, [30.0, 0.0, 0.0]))
            .into(),
        trees: vec![tree(0.1), tree(0.25), tree(0.95)],
        roads: vec![road([[0.05, 0.5], [0.8, 0.5]], true), road([[0.14, 0.2], [0.14, 0.9]], true)],
        forests: vec![
            Arc::new(forest(band)),
            Arc::new(Forest { species: vec![Species::Palm], ..forest(swath) }),
        ],
        towns: vec![Town::of(30, Vec2::new(0.2, 0.5)), Town::of(10, Vec2::new(0.15, 0.55))],
    }
}

#[test]
fn a_road_bridges_the_river_and_cuts_a_level_bed_through_the_range() {
    let scene = Scene { roads: vec![road([[0.05, 0.5], [0.8, 0.5]], false)], ..Scene::default() };
    let (bare, built) = (land(513).ground, dressed(&scene, 513));
    let Roadway { points_m, bridges, .. } = &built.dressing.roads[0];
    let over_river = points_m.iter().position(|point_m| point_m.x >= 500.0).unwrap();
    let river_m = Vec2::new(500.0, 1000.0);
    assert!(bridges.iter().any(|bridge| bridge.contains(&over_river)), "{bridges:?}");
    assert!(points_m[over_river].y > bare.surface_m(river_m) + 3.0);
    assert_eq!(built.ground.surface_m(river_m), bare.surface_m(river_m));

    let pass_m = |south_m: f32| built.ground.surface_m(Vec2::new(1200.0, south_m));
    assert!(pass_m(1000.0) < bare.surface_m(Vec2::new(1200.0, 1000.0)) - 20.0);
    assert!((pass_m(997.0) - pass_m(1003.0)).abs() < 0.1);
    assert_eq!(pass_m(700.0), bare.surface_m(Vec2::new(1200.0, 700.0)));
}

#[test]
fn a_road_over_a_high_range_gets_a_pass_that_can_be_climbed() {
    let heights_m =
        Field::from_fn([257; 2], |x, _| 50.0 + 150.0 * smoothstep(50.0, 0.0, x.abs_diff(128) as f32));
    let plan = Terrain::new(Heightfield::spanning(Vec2::splat(SIDE_M), heights_m), 0.0);
    let scene = Scene { roads: vec![road([[0.05, 0.5], [0.95, 0.5]], false)], ..Scene::default() };
    let terrain = built(&scene, plan.clone(), plan);
    let grade = |[from_m, to_m]: &[Vec3; 2]| (to_m.y - from_m.y).abs() / from_m.xz().distance(to_m.xz());
    let steepest = terrain.dressing.roads[0].points_m.array_windows().map(grade).fold(0.0, f32::max);
    assert!(steepest < 0.33, "{steepest}, where the range itself has 0.58");
    assert!(terrain.ground.surface_m(Vec2::splat(1000.0)) < 160.0);
    let beside_m = |south_m: f32| terrain.ground.surface_m(Vec2::new(1000.0, 1000.0 + south_m));
    assert_eq!(beside_m(200.0 - beside_m(0.0) + 20.0), 200.0, "its banks are about as wide as they are high");
}

#[test]
fn a_road_in_a_cutting_meets_another_on_the_level() {
    let roads = vec![road([[0.3, 0.5], [0.8, 0.5]], false), road([[0.6, 0.2], [0.6, 0.8]], false)];
    let terrain = dressed(&Scene { roads, ..Scene::default() }, 1025);
    for (corner, size) in [([560, 512], [110, 1]), ([614, 460], [1, 110])] {
        let line_m = terrain.ground.heights_m.cropped(corner, size);
        let steepest = line_m.steepness().range().1 / terrain.ground.cell_m;
        assert!(steepest < 0.4, "{steepest}");
    }
}

#[test]
fn a_road_winds_between_its_ends_in_the_same_way_at_every_size() {
    let scene = Scene { roads: vec![road([[0.05, 0.3], [0.8, 0.6]], true)], ..Scene::default() };
    let [small, large] = [129, 513].map(|samples| -> Vec<Vec2> {
        dressed(&scene, samples).dressing.roads[0].points_m.iter().map(|point_m| point_m.xz()).collect()
    });
    assert_eq!(small, large);
    let (from_m, to_m) = (Vec2::new(100.0, 600.0), Vec2::new(1600.0, 1200.0));
    assert!(large[0].distance(from_m) < 0.01 && large[large.len() - 1].distance(to_m) < 0.01);
    assert!(ridgeline_terrain::line_length(&large) > 1.05 * from_m.distance(to_m));
    assert!(large.array_windows().all(|&[a, b, c]| (b - a).angle_to(c - b).abs() < 0.8));
}

#[test]
fn each_winding_road_has_its_own_course_though_others_share_its_ends() {
    let (west, east) = (Vec2::new(0.05, 0.5), Vec2::new(0.8, 0.5));
    let through = |path: [Vec2; 3]| Arc::new(Road::new(path.into(), true, 7.0, Texture::Road));
    let bends = [0.1, 0.9, 0.9].map(|south| Vec2::new(0.4, south));
    let roads = [[west, bends[0], east], [east, bends[1], west], [east, bends[2], west]].map(through);
    let mut document = Document { roads: roads.into(), ..Document::default() };
    document.sketch.settings.extent_m = Vec2::splat(SIDE_M);
    let courses = Courses::of(&document, &dressed(&document.scene(), 129));
    for (road, bend) in document.roads.iter().zip(bends) {
        let lines = courses.lines(road);
        assert_eq!(lines.len(), 1);
        assert!(lines[0].points.len() > 3 && lines[0].distance(bend, Vec2::ONE) < 0.05);
    }
}

#[test]
fn trees_and_houses_stand_on_the_ground_clear_of_water_roads_and_cliffs() {
    for samples in [129, 513] {
        let Terrain { ground, dressing: Dressing { objects, roads }, .. } = dressed(&village(), samples);
        let count = |form| objects.iter().filter(|object| object.form == form).count();
        assert_eq!(count(Form::House), 40);
        assert!([Species::Pine, Species::Palm].iter().all(|&kind| count(Form::Tree(kind)) > 100));
        for object in objects.iter().filter(|object| object.form != Form::Cube) {
            let (place_m, is_house) = (object.position_m.xz(), object.form == Form::House);
            let above_m = object.position_m.y - ground.surface_m(place_m);
            assert!((-0.001..if is_house { 4.0 } else { 0.001 }).contains(&above_m), "{object:?}");
            assert!((place_m.x - 500.0).abs() > 3.0 && place_m.x < 1720.0, "{object:?}");
            let road_m =
                roads.iter().flat_map(|road| &road.points_m).map(|point_m| point_m.xz().distance(place_m));
            assert!(road_m.fold(f32::MAX, f32::min) > if is_house { 9.0 } else { 6.0 }, "{object:?}");
        }
    }
}

#[test]
fn a_mixed_wood_turns_from_oak_and_birch_to_pine_with_height() {
    let heights_m = Field::from_fn([65; 2], |x, _| 10.0 + 4.0 * x as f32);
    let plan = Terrain::new(Heightfield::spanning(Vec2::splat(SIDE_M), heights_m), 0.0);
    let band = Area::Outline([[0.0, 0.3], [1.0, 0.3], [1.0, 0.7], [0.0, 0.7]].map(Vec2::from).into());
    let scene =
        Scene { forests: vec![Arc::new(Forest::natural(band, Vec2::splat(SIDE_M)))], ..Scene::default() };
    let terrain = built(&scene, plan.clone(), plan);
    let [oaks, birches, pines] = [Species::Oak, Species::Birch, Species::Pine].map(|species| {
        let trees = || terrain.dressing.objects.iter().filter(|tree| tree.form == Form::Tree(species));
        [0.0..0.5 * SIDE_M, 0.5 * SIDE_M..SIDE_M]
            .map(|half| trees().filter(|tree| half.contains(&tree.position_m.x)).count())
    });
    assert!(oaks[0] > 100 && birches[0] > 100 && pines[1] > pines[0], "{oaks:?} {birches:?} {pines:?}");
    assert_eq!([oaks[1], birches[1]], [0, 0]);
}

#[test]
fn no_house_is_built_over_a_single_tree() {
    let mut scene = Scene { towns: vec![Town::of(20, Vec2::new(0.1, 0.5))], ..Scene::default() };
    let plot_m = dressed(&scene, 129).dressing.objects[0].position_m.xz();
    scene.trees.push(Tree {
        position: plot_m / SIDE_M,
        species: Species::Oak,
        height_m: 20.0,
        age_years: 80.0,
    });
    let objects = dressed(&scene, 129).dressing.objects;
    let near: Vec<_> =
        objects.iter().filter(|object| object.position_m.xz().distance(plot_m) < 15.0).collect();
    assert_eq!((objects.len(), near.len(), near[0].form), (21, 1, Form::Tree(Species::Oak)));
}

#[test]
fn the_order_of_the_scene_and_the_direction_of_a_road_change_nothing() {
    let mut backward = village();
    let Scene { models, trees, roads, forests, towns } = &mut backward;
    models.reverse();
    trees.reverse();
    roads.reverse();
    forests.reverse();
    towns.reverse();
    Arc::make_mut(&mut roads[0]).path.reverse();
    assert!(dressed(&backward, 257) == dressed(&village(), 257));
}

#[test]
fn a_forest_brushed_twice_has_its_trees_once_and_about_as_many_as_it_counts() {
    let area = Area::Swath { path: vec![Vec2::new(0.1, 0.2), Vec2::new(0.1, 0.8)], radius_m: 120.0 };
    let forest = Arc::new(Forest::natural(area, Vec2::splat(SIDE_M)));
    let trees = |times| {
        dressed(&Scene { forests: vec![forest.clone(); times], ..Scene::default() }, 129).dressing.objects
    };
    assert!(trees(1) == trees(2));
    let share = trees(1).len() as f32 / forest.tree_count(Vec2::splat(SIDE_M)) as f32;
    assert!((0.55..0.95).contains(&share), "{share}");
}

#[test]
fn a_turned_solid_touches_the_ground() {
    let ground =
        plan_of(&Terrain::new(Heightfield { heights_m: Field::filled([3, 3], 50.0), cell_m: 100.0 }, 0.0));
    for solid in [
        Solid::Sphere { radius_m: 4.0 },
        Solid::Torus { inner_radius_m: 3.0, outer_radius_m: 6.0 },
        Solid::Cylinder { radius_m: 2.0, height_m: 9.0 },
        Solid::Conical { top_radius_m: 1.0, bottom_radius_m: 4.0, height_m: 6.0 },
        Solid::Cuboid { length_m: 9.0, width_m: 2.0, height_m: 4.0 },
        Solid::Pyramid { length_m: 7.0 },
    ] {
        for rotation_deg in [[0.0; 3], [20.0, 90.0, 0.0], [70.0, 140.0, 25.0]] {
            let object = models::stand(&model(solid, [0.5; 2], rotation_deg), &ground);
            let corners = ridgeline_scenery::parts(object.form, object.texture, 0)
                .into_iter()
                .flat_map(|part| part.corners);
            let heights_m = corners
                .map(|corner| (object.position_m + object.rotation * (corner.position * object.size_m)).y);
            assert!(
                (heights_m.fold(f32::MAX, f32::min) - 50.0).abs() < 0.06,
                "{solid:?} at {rotation_deg:?}"
            );
        }
    }
    let turned = models::stand(&model(Solid::Cube { length_m: 1.0 }, [0.5; 2], [90.0, 0.0, 0.0]), &ground);
    assert!((turned.rotation * Vec3::NEG_Z).abs_diff_eq(Vec3::X, 1e-6), "north turns to east");
}

/// A road straight up the range, which rises by 70 m in 280.
fn over_the_range(change: impl FnOnce(&mut Road)) -> Roadway {
    let mut road = Arc::unwrap_or_clone(road([[0.4, 0.5], [0.6, 0.5]], false));
    change(&mut road);
    dressed(&Scene { roads: vec![Arc::new(road)], ..Scene::default() }, 257).dressing.roads.remove(0)
}

#[test]
fn a_road_that_cannot_keep_its_grade_finds_switchbacks() {
    let [straight, eased] =
        [None, Some(0.08)].map(|grade| over_the_range(|road| road.steepest_grade = grade));
    assert!(
        straight.waypoints.is_none()
            && !Roadway { steepest_grade: 0.08, ..straight.clone() }.too_steep().is_empty()
    );
    assert_eq!(eased.too_steep(), []);
    let line_m: Vec<_> = eased.points_m.iter().map(|point_m| point_m.xz()).collect();
    assert_eq!(
        super::hairpins::folds(&line_m, line_m[0].distance(line_m[1]), 1.5 * eased.width_m).count(),
        0
    );
    assert!(eased.points_m.len() > 2 * straight.points_m.len());
    let ends_m =
        |road: &Roadway| [road.points_m[0], road.points_m[road.points_m.len() - 1]].map(|it| it.xz());
    assert!(ends_m(&eased).into_iter().zip(ends_m(&straight)).all(|(a, b)| a.distance(b) < 0.1));
}

#[test]
fn a_road_keeps_the_heights_that_are_set_and_says_where_they_are_too_steep() {
    let road = over_the_range(|road| {
        (road.heights_m, road.steepest_grade) = (vec![Some(80.0), Some(160.0)], Some(0.1))
    });
    let middle_m = road.points_m[road.points_m.len() / 2];
    assert!((middle_m.y - 120.0).abs() < 1.0 && middle_m.z == 1000.0, "{middle_m}");
    assert!(
        matches!(road.too_steep()[..], [(_, grade)] if (grade - 0.2).abs() < 0.01),
        "{:?}",
        road.too_steep()
    );
}

#[test]
fn the_eraser_takes_only_the_trees_that_it_touches() {
    let forest = Forest::natural(
        Area::Swath { path: vec![Vec2::new(0.1, 0.5)], radius_m: 150.0 },
        Vec2::splat(SIDE_M),
    );
    let mut document = Document { forests: vec![Arc::new(forest)], ..Document::default() };
    document.sketch.settings.extent_m = Vec2::splat(SIDE_M);
    let trees = |document: &Document| dressed(&document.scene(), 129).dressing.objects;
    let (mut expected, middle) = (trees(&document), Vec2::new(0.12, 0.5));
    let count = expected.len();
    expected.retain(|tree| tree.position_m.xz().distance(middle * SIDE_M) >= 40.0);
    document.erase_scene(middle, middle, 40.0, &Courses::default());
    assert!(expected.len() + 20 < count && trees(&document) == expected);
}
