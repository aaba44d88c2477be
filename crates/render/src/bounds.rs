//! Upright boxes, each given by its least and its greatest corner.

use glam::{Mat4, Vec3, Vec4};

pub(crate) fn around(points_m: impl Iterator<Item = Vec3>) -> [Vec3; 2] {
    points_m.fold([Vec3::MAX, Vec3::MIN], |[least_m, most_m], at_m| [least_m.min(at_m), most_m.max(at_m)])
}

/// To the nearest part of a box, which is 0 from inside it.
pub(crate) fn distance_m([least_m, most_m]: [Vec3; 2], eye_m: Vec3) -> f32 {
    eye_m.distance(eye_m.clamp(least_m, most_m))
}

/// Whether any of a box may be seen.
pub(crate) fn is_in_view([least_m, most_m]: [Vec3; 2], clip_from_world: Mat4) -> bool {
    let [x, y, w] = [0, 1, 3].map(|row| clip_from_world.row(row));
    let reaches_inside = |plane: Vec4| {
        plane.dot(Vec3::select(plane.truncate().cmpgt(Vec3::ZERO), most_m, least_m).extend(1.0)) >= 0.0
    };
    [w + x, w - x, w + y, w - y].into_iter().all(reaches_inside)
}
