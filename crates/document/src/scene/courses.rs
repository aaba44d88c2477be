//! Where the roads that find their own way were built.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_terrain::{Roadway, Terrain};

use crate::{Document, Point, Road, Stroke};

/// A course keeps one of this many built points, which leaves it about as fine as a line drawn by hand.
const THINNING: usize = 2;

/// The ways that a document's brushed roads took of their own on one terrain.
#[derive(Clone, Debug, Default)]
pub struct Courses(Vec<(Arc<Road>, Vec<Arc<Stroke>>)>);

impl Courses {
    /// Those in `terrain`, which was built from `document`.
    pub fn of(document: &Document, terrain: &Terrain) -> Self {
        let parts_of = |road: &Road| {
            let built = terrain.dressing.roads.iter().filter(|built| winds_along(road, built));
            let mut parts: Vec<_> =
                built.map(|built| Arc::new(course(road, &built.points_m, document))).collect();
            // A road that is given twice is built twice.
            parts.dedup();
            parts
        };
        let winding = document.roads.iter().filter(|road| road.winds || road.steepest_grade.is_some());
        Self(winding.map(|road| (Arc::clone(road), parts_of(road))).collect())
    }

    /// Where `road` is shown: along each part of its course, or its own path if it has none.
    pub fn lines(&self, road: &Arc<Road>) -> Vec<Arc<Stroke>> {
        match self.0.iter().find(|(known, _)| known == road) {
            Some((_, parts)) if !parts.is_empty() => parts.clone(),
            _ => vec![Arc::new(road.line())],
        }
    }
}

/// Whether `built` is the way that `road` found, or a part of it.
fn winds_along(road: &Road, built: &Roadway) -> bool {
    let is_its_path = |waypoints: &[Vec2]| road.path == waypoints || road.path.iter().rev().eq(waypoints);
    (road.width_m, road.texture) == (built.width_m, built.texture)
        && built.waypoints.as_deref().is_some_and(is_its_path)
}

/// It has the heights that were built, if `road` sets any.
fn course(road: &Road, points_m: &[Vec3], document: &Document) -> Stroke {
    let (origin_m, extent_m) = (document.frame().origin_m, document.sketch.settings.extent_m);
    let kept = points_m.iter().step_by(THINNING).chain(points_m.last());
    let point = |point_m: &Vec3| {
        Point::within_limits(
            (point_m.xz() + origin_m) / extent_m,
            (!road.heights_m.is_empty()).then_some(point_m.y),
        )
    };
    let mut points: Vec<_> = kept.map(point).collect();
    points.dedup_by_key(|point| point.position);
    Stroke { points, ..road.line() }
}
