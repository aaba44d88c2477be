//! Standing a solid on the ground.

use glam::{EulerRot, Quat, Vec2, Vec3, Vec3Swizzles};
use ridgeline_document::{Model, Solid};
use ridgeline_terrain::{Footing, Form, Object};

use super::Plan;

pub(super) fn stand(model: &Model, Plan { ground, extent_m, .. }: &Plan) -> Object {
    let Model { solid, position, lift_m, rotation_deg, texture } = *model;
    let [turn, tilt, roll] = rotation_deg.to_array().map(f32::to_radians);
    let rotation = Quat::from_euler(EulerRot::YXZ, -turn, tilt, -roll);
    let ((form, size_m), place_m) = (form_and_size(solid), position * extent_m);
    let lowest_m = ground.surface_m(place_m) + lift_m;
    let middle_m = place_m.extend(lowest_m + reach_m(form, size_m, rotation.inverse() * Vec3::NEG_Y)).xzy();
    let position_m = middle_m - rotation * Vec3::Y * size_m.y / 2.0;
    let has_flat_base =
        lift_m == 0.0 && (tilt, roll) == (0.0, 0.0) && !matches!(form, Form::Sphere | Form::Torus { .. });
    let footing = if has_flat_base {
        Footing::LowestCorner { height_m: size_m.y }
    } else {
        Footing::Over { lift_m: position_m.y - ground.surface_m(place_m) }
    };
    Object { form, texture, position_m, rotation, size_m, age_years: 0.0, footing }
}

fn form_and_size(solid: Solid) -> (Form, Vec3) {
    let round = |radius_m: f32, height_m: f32| Vec3::new(2.0 * radius_m, height_m, 2.0 * radius_m);
    let percent = |part: f32, whole: f32| (100.0 * part / whole).round() as u8;
    match solid {
        Solid::Sphere { radius_m } => (Form::Sphere, round(radius_m, 2.0 * radius_m)),
        Solid::Torus { inner_radius_m, outer_radius_m } => (
            Form::Torus { hole_percent: percent(inner_radius_m, outer_radius_m).min(99) },
            round(outer_radius_m, outer_radius_m - inner_radius_m),
        ),
        Solid::Cylinder { radius_m, height_m } => (Form::Cylinder, round(radius_m, height_m)),
        Solid::Cube { length_m } => (Form::Cube, Vec3::splat(length_m)),
        Solid::Conical { top_radius_m, bottom_radius_m, height_m } => {
            let radius_m = top_radius_m.max(bottom_radius_m);
            let [top_percent, bottom_percent] =
                [top_radius_m, bottom_radius_m].map(|end_m| percent(end_m, radius_m));
            (Form::Conical { top_percent, bottom_percent }, round(radius_m, height_m))
        }
        Solid::Cuboid { length_m, width_m, height_m } => {
            (Form::Cuboid, Vec3::new(length_m, height_m, width_m))
        }
        Solid::Pyramid { length_m } => (Form::Pyramid, Vec3::splat(length_m)),
    }
}

/// How far an unturned solid reaches from its middle in the direction `way`.
fn reach_m(form: Form, size_m: Vec3, way: Vec3) -> f32 {
    let half_m = size_m / 2.0;
    let (up_m, square_m, round_m) =
        (half_m.y * way.y, half_m.xz().dot(way.xz().abs()), half_m.x * Vec2::length(way.xz()));
    match form {
        Form::Sphere => half_m.y,
        Form::Torus { .. } => round_m * (1.0 - half_m.y / half_m.x) + half_m.y,
        Form::Cylinder => round_m + up_m.abs(),
        Form::Conical { top_percent, bottom_percent } => {
            let [top_m, bottom_m] = [top_percent, bottom_percent].map(|end| round_m * f32::from(end) / 100.0);
            (top_m + up_m).max(bottom_m - up_m)
        }
        Form::Pyramid => up_m.max(square_m - up_m),
        Form::Cube | Form::Cuboid | Form::House | Form::Tree(_) => square_m + up_m.abs(),
    }
}
