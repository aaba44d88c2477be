//! Which way the ground faces.

use glam::{Vec2, Vec3};
use ridgeline_terrain::Heightfield;

/// The unit normal, with x east, y up and z south.
pub fn normal(ground: &Heightfield, across: Vec2) -> Vec3 {
    let (heights_m, span) = (&ground.heights_m, ground.heights_m.span());
    let rise = |step: Vec2| {
        let [from, to] = [-step, step].map(|step| (across * span + step).clamp(Vec2::ZERO, span));
        (heights_m.sample(to) - heights_m.sample(from)) / ((to - from).dot(step) * ground.cell_m)
    };
    Vec3::new(-rise(Vec2::X), 1.0, -rise(Vec2::Y)).normalize()
}

#[cfg(test)]
mod tests {
    use ridgeline_terrain::Field;

    use super::*;

    #[test]
    fn ground_that_rises_to_the_south_faces_north_up_to_its_corners() {
        let ground = Heightfield { heights_m: Field::from_fn([4, 3], |_, y| 10.0 * y as f32), cell_m: 10.0 };
        for across in [Vec2::ZERO, Vec2::splat(0.4), Vec2::ONE] {
            assert!(normal(&ground, across).abs_diff_eq(Vec3::new(0.0, 1.0, -1.0).normalize(), 1e-5));
        }
    }
}
