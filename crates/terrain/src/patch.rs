//! Heights on a footprint.

use glam::{Vec2, Vec3};

use crate::{Field, Footprint, Heightfield, lerp};

/// The heights of a footprint. Outside it, each question gets the answer of the nearest edge.
#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    /// Where they lie.
    pub footprint: Footprint,
    /// One for each of its samples.
    pub heights_m: Field,
}

impl From<Heightfield> for Patch {
    fn from(ground: Heightfield) -> Self {
        Self { footprint: ground.footprint(), heights_m: ground.heights_m }
    }
}

impl Patch {
    /// `heights_m` over all of a map.
    pub fn whole(extent_m: Vec2, heights_m: Field) -> Self {
        Self { footprint: Footprint::whole(extent_m, heights_m.size()), heights_m }
    }

    /// The same surface on other samples, with no new detail and no overshoot.
    pub fn resampled(&self, footprint: Footprint) -> Self {
        Self { footprint, heights_m: self.heights_m.carried_bounded(&self.footprint, &footprint) }
    }

    /// The bilinear height at a position.
    #[inline]
    pub fn height_at_m(&self, position_m: Vec2) -> f32 {
        self.heights_m.sample(self.footprint.cells_at(position_m))
    }

    /// The bicubic height at a position.
    pub fn smooth_height_at_m(&self, position_m: Vec2) -> f32 {
        self.heights_m.sample_cubic(self.footprint.cells_at(position_m))
    }

    /// The height of the triangles that the 3D view and exported meshes are made of, which objects stand on.
    pub fn surface_m(&self, position_m: Vec2) -> f32 {
        self.heights_m.sample_triangles(self.footprint.cells_at(position_m), |height_m| height_m)
    }

    /// The unit normal at a position in its cells, with x east, y up and z south.
    pub fn normal(&self, at: Vec2) -> Vec3 {
        let span = self.heights_m.span();
        let rise = |axis: usize| {
            let [from, to] = [-1.0, 1.0].map(|step| (at + step * Vec2::AXES[axis]).clamp(Vec2::ZERO, span));
            let run_m = (to - from)[axis] * self.footprint.spacing_m[axis] as f32;
            (self.heights_m.sample(to) - self.heights_m.sample(from)) / run_m.max(f32::MIN_POSITIVE)
        };
        Vec3::new(-rise(0), 1.0, -rise(1)).normalize()
    }
}

impl Field {
    /// The value at a position in cells on two triangles to a cell, whose corners are `corner` of the samples.
    pub fn sample_triangles(&self, position: Vec2, corner: impl Fn(f32) -> f32) -> f32 {
        let position = position.clamp(Vec2::ZERO, self.span());
        let first = position.floor().min(self.span() - 1.0).max(Vec2::ZERO);
        let at = |east, south| corner(self[self.cell_at(first + Vec2::new(east, south))]);
        let Vec2 { x, y } = position - first;
        if x + y <= 1.0 {
            lerp(at(0.0, 0.0), at(1.0, 0.0), x) + y * (at(0.0, 1.0) - at(0.0, 0.0))
        } else {
            lerp(at(0.0, 1.0), at(1.0, 1.0), x) + (1.0 - y) * (at(1.0, 0.0) - at(1.0, 1.0))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ground_that_rises_to_the_south_faces_north_up_to_its_corners() {
        let ground = Patch::whole(Vec2::new(90.0, 20.0), Field::from_fn([4, 3], |_, y| 10.0 * y as f32));
        for at in [Vec2::ZERO, Vec2::splat(0.8), Vec2::new(3.0, 2.0)] {
            assert!(ground.normal(at).abs_diff_eq(Vec3::new(0.0, 1.0, -1.0).normalize(), 1e-5));
        }
    }
}
