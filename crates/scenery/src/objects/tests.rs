use std::f32::consts::PI;

use glam::{Quat, Vec2, Vec3};
use ridgeline_terrain::{Dressing, Footing, Footprint, Object, Species};

use super::*;

fn triangles(parts: &[Part]) -> impl Iterator<Item = [Vec3; 3]> {
    parts
        .iter()
        .flat_map(|part| part.triangles.iter().map(|ends| ends.map(|at| part.corners[at as usize].position)))
}

#[test]
fn each_solid_is_closed_faces_outward_and_has_its_volume() {
    for (form, volume) in [
        (Form::Sphere, PI / 6.0),
        (Form::Torus { hole_percent: 50 }, 2.0 * PI * 0.375 * PI * 0.125 * 0.5),
        (Form::Cylinder, PI / 4.0),
        (Form::Cube, 1.0),
        (Form::Conical { top_percent: 0, bottom_percent: 100 }, PI / 12.0),
        (Form::Conical { top_percent: 100, bottom_percent: 50 }, 1.75 * PI / 12.0),
        (Form::Pyramid, 1.0 / 3.0),
    ] {
        // Seen from off its axis, any hole or flipped face would change the sum.
        let cone =
            |corners: [Vec3; 3]| glam::Mat3::from_cols(corners[0] + 2.0, corners[1] + 2.0, corners[2] + 2.0);
        let enclosed: f32 =
            triangles(&parts(form, Texture::Stone, 0)).map(|corners| cone(corners).determinant() / 6.0).sum();
        assert!((enclosed / volume - 1.0).abs() < 0.02, "{form:?} holds {enclosed}");
    }
}

#[test]
fn every_level_of_a_tree_is_cheaper_than_the_last_and_about_as_tall() {
    for species in Species::ALL {
        let levels: Vec<_> =
            (0..DETAIL_LEVELS).map(|level| parts(Form::Tree(species), Texture::Bark, level)).collect();
        assert!(levels.is_sorted_by(|finer, coarser| triangles(finer).count() > triangles(coarser).count()));
        for level in &levels {
            let top = triangles(level).flatten().map(|corner| corner.y).fold(0.0, f32::max);
            assert!((0.95..1.02).contains(&top), "{species:?} is {top} tall");
        }
    }
}

#[test]
fn an_apartment_block_has_no_windows_in_its_roof() {
    let [walls, roof] = &parts(Form::Cuboid, Texture::Apartment, 0)[..] else { panic!("not two parts") };
    assert_eq!((walls.texture, walls.triangles.len()), (None, 10));
    assert_eq!((roof.texture, roof.triangles.len()), (Some(Texture::Stone), 2));
}

#[test]
fn a_house_has_steps_from_its_door_down_to_ground_that_falls_away() {
    let house = parts(Form::House, Texture::Apartment, 0);
    let is_tread = |corners: &[Vec3; 3]| {
        corners.iter().all(|it| it.y == corners[0].y && it.z > 0.43) && corners.iter().any(|it| it.z > 0.5)
    };
    let mut treads: Vec<_> = triangles(&house).filter(is_tread).map(|[corner, ..]| corner.y).collect();
    treads.retain(|&height| height > -0.35);
    treads.sort_by(f32::total_cmp);
    assert!(treads[0] < -0.3 && treads[treads.len() - 1] > 0.0, "{treads:?}");
    assert!(treads.array_windows().all(|[lower, upper]| upper - lower < 0.03));
}

#[test]
fn a_house_clears_the_same_fields_at_every_size_of_mask() {
    let house = Object {
        form: Form::House,
        texture: Texture::Apartment,
        position_m: Vec3::new(150.0, 1.0, 150.0),
        rotation: Quat::IDENTITY,
        size_m: Vec3::splat(10.0),
        age_years: 0.0,
        footing: Footing::HighestCorner,
    };
    let dressing = Dressing { objects: vec![house], roads: Vec::new() };
    for cells in [60, 1200] {
        let mask = cleared_mask(&dressing, &Footprint::whole(Vec2::splat(300.0), [cells + 1; 2]));
        assert_eq!([200, 270].map(|east_m| mask[(east_m * cells / 300, cells / 2)]), [255, 0]);
    }
}

#[test]
fn the_textures_differ_and_have_no_seams() {
    let images = Texture::ALL.map(texture_image);
    for (index, image) in images.iter().enumerate() {
        assert!(images[..index].iter().all(|other| other != image));
        let step = |from: usize, to: usize| -> u32 {
            (0..TEXTURE_PX).map(|y| u32::from(image[(from, y)][1].abs_diff(image[(to, y)][1]))).sum()
        };
        let largest = (1..TEXTURE_PX).map(|x| step(x - 1, x)).max().unwrap();
        assert!(largest > 0 && step(TEXTURE_PX - 1, 0) <= largest * 5 / 4, "{:?}", Texture::ALL[index]);
    }
}
