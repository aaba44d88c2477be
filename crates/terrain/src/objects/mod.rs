//! What stands on finished land. Positions are metres east, up and south from the map's north-west corner.

mod kinds;

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::{Quat, Vec2, Vec3};
pub use kinds::{Form, Species, Texture};

use crate::{Heightfield, lerp};

/// The objects and the roads of a terrain.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dressing {
    /// In an order that depends only on what and where they are.
    pub objects: Vec<Object>,
    /// Likewise.
    pub roads: Vec<Roadway>,
}

impl Dressing {
    /// Whether the land is bare.
    pub fn is_empty(&self) -> bool {
        self.objects.is_empty() && self.roads.is_empty()
    }
}

/// One instance of a form: scaled, then turned, then moved.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Object {
    /// Its shape.
    pub form: Form,
    /// What it is made of. A tree's leaves and a house's roof have their own.
    pub texture: Texture,
    /// The middle of its base.
    pub position_m: Vec3,
    /// About that point.
    pub rotation: Quat,
    /// Its length, height and width.
    pub size_m: Vec3,
    /// 0 unless it is a tree.
    pub age_years: f32,
}

impl Object {
    /// The middle of the box around it.
    pub fn middle_m(&self) -> Vec3 {
        self.position_m + self.rotation * Vec3::Y * 0.5 * self.size_m.y
    }

    /// From its middle to a corner of its base.
    pub fn radius_m(&self) -> f32 {
        0.5 * self.size_m.x.hypot(self.size_m.z)
    }
}

/// A road as it was built.
#[derive(Clone, Debug, PartialEq)]
pub struct Roadway {
    /// At least two, evenly spaced along the middle of its surface.
    pub points_m: Vec<Vec3>,
    /// The points that each bridge spans, from one abutment to the other.
    pub bridges: Vec<RangeInclusive<usize>>,
    /// From edge to edge.
    pub width_m: f32,
    /// Its surface.
    pub texture: Texture,
    /// The path that it was asked to wind through, from either end, 0 to 1 across the map. A drawn road has none.
    pub waypoints: Option<Arc<[Vec2]>>,
}

impl Heightfield {
    /// The height of the triangles that the 3D view and exported meshes are made of, which is what objects
    /// stand on. Off the map, the edge's.
    pub fn surface_m(&self, position_m: Vec2) -> f32 {
        let span = self.heights_m.span();
        let position = (position_m / self.cell_m).clamp(Vec2::ZERO, span);
        let corner = position.floor().min(span - 1.0).max(Vec2::ZERO);
        let at = |east, south| self.heights_m[self.heights_m.cell_at(corner + Vec2::new(east, south))];
        let Vec2 { x, y } = position - corner;
        if x + y <= 1.0 {
            lerp(at(0.0, 0.0), at(1.0, 0.0), x) + y * (at(0.0, 1.0) - at(0.0, 0.0))
        } else {
            lerp(at(0.0, 1.0), at(1.0, 1.0), x) + (1.0 - y) * (at(1.0, 0.0) - at(1.0, 1.0))
        }
    }
}
