//! What stands on finished land. Positions are metres east, up and south from the map's north-west corner.

mod kinds;
mod standing;

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::{Quat, Vec2, Vec3};
pub use kinds::{Form, Species, Texture};
pub use standing::Footing;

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
    /// How it meets the ground.
    pub footing: Footing,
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
    /// The rise for each metre from each of them to the next, as it was designed. Coarse cells make it uneven.
    pub grades: Vec<f32>,
    /// The points that each bridge spans, from one abutment to the other.
    pub bridges: Vec<RangeInclusive<usize>>,
    /// From edge to edge.
    pub width_m: f32,
    /// Its surface.
    pub texture: Texture,
    /// The rise for each metre that it was to keep under.
    pub steepest_grade: f32,
    /// The path that it was asked to wind through, from either end, 0 to 1 across the map. One that keeps to its line has none.
    pub waypoints: Option<Arc<[Vec2]>>,
}

impl Roadway {
    /// Each run of its points that is steeper than it may be, with the steepest grade in that.
    pub fn too_steep(&self) -> Vec<(RangeInclusive<usize>, f32)> {
        /// Smoothing and rounding leave a grade this many times too steep.
        const SLACK: f32 = 1.1;
        let steep = self.grades.iter().copied().enumerate();
        let steep: Vec<_> = steep.filter(|&(_, grade)| grade > SLACK * self.steepest_grade).collect();
        let run = |run: &[(usize, f32)]| {
            (run[0].0..=run[run.len() - 1].0 + 1, run.iter().map(|it| it.1).fold(0.0, f32::max))
        };
        steep.chunk_by(|a, b| a.0 + 1 == b.0).map(run).collect()
    }
}
