use ridgeline_terrain::{Dressing, Field, Footing, Heightfield};

use super::choice::{Draw, MOST_TRIANGLES};
use super::*;
use crate::{Camera, Look, Mode, RenderScene, picture};

fn meadow(objects: Vec<Object>) -> Terrain {
    let ground = Heightfield { heights_m: Field::filled([33, 33], 10.0), cell_m: 1000.0 / 32.0 };
    Terrain { dressing: Dressing { objects, roads: Vec::new() }, ..Terrain::new(ground, 0.0) }
}

fn solid(form: Form, texture: Texture, [east_m, south_m]: [f32; 2], size_m: f32) -> Object {
    let position_m = Vec3::new(east_m, 10.0, south_m);
    Object {
        form,
        texture,
        position_m,
        rotation: Quat::IDENTITY,
        size_m: Vec3::splat(size_m),
        age_years: 0.0,
        footing: Footing::Over { lift_m: 0.0 },
    }
}

#[test]
fn a_brick_cube_shows_red_and_shades_the_ground() {
    let view = |objects| {
        let scene = RenderScene::new(&meadow(objects), Look::default(), Default::default());
        let camera = Camera::overview(&scene, 1.6);
        picture(scene, camera, Mode::Natural, [160, 100]).unwrap()
    };
    let (bare, built) =
        (view(Vec::new()), view(vec![solid(Form::Cube, Texture::Brick, [400.0, 600.0], 150.0)]));
    let pairs = || {
        bare.pixels().zip(built.pixels()).map(|(before, after)| [before, after].map(|it| it.0.map(u32::from)))
    };
    let is_red = |[red, green, ..]: [u32; 4]| 4 * red > 5 * green;
    assert!(pairs().filter(|&[before, after]| is_red(after) && !is_red(before)).count() > 100);
    assert!(
        pairs().filter(|[before, after]| after[1] > after[0] && 5 * after[1] < 4 * before[1]).count() > 50
    );
}

#[test]
fn a_crowd_is_all_drawn_within_the_triangles_of_a_frame_and_a_few_get_the_finest_mesh() {
    let drawn = |across: usize, size_m: f32| {
        let place_m = |index: usize| {
            [index % across, index / across].map(|at| 200.0 + 600.0 * at as f32 / across as f32)
        };
        let spheres =
            (0..across * across).map(|index| solid(Form::Sphere, Texture::Stone, place_m(index), size_m));
        let scene = RenderScene::new(&meadow(spheres.collect()), Look::default(), Default::default());
        let (camera, objects) = (Camera::overview(&scene, 1.6), scene.objects.as_ref().unwrap());
        let (clip_from_world, to_sun) = (camera.clip_from_world(1.6, &scene), Vec3::ONE.normalize());
        let seen =
            VisibleSet::of(objects, camera.eye_m(), clip_from_world, Camera::pixel_rad(1000), to_sun).seen;
        (
            seen.iter().map(|draw| draw.instances.len()).sum::<usize>(),
            seen.iter().map(Draw::triangles).sum::<usize>(),
        )
    };
    let (instances, triangles) = drawn(300, 10.0);
    assert!(instances == 90_000 && triangles <= MOST_TRIANGLES, "{instances} in {triangles}");
    assert_eq!(drawn(2, 150.0), (4, 4 * parts(Form::Sphere, Texture::Stone, 0)[0].triangles.len()));
}
