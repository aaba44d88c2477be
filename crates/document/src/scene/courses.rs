//! Where the roads that find their own way were built.

use std::sync::Arc;

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_terrain::{Roadway, Terrain};

use crate::{Document, Point, Road, Stroke};

/// A course keeps one of this many built points, which leaves it about as fine as a line drawn by hand.
const THINNING: usize = 4;
/// How far the ends of a whole road may stray in being built, as a share of the map.
const ROUNDING: f32 = 1e-3;

/// The ways that a document's brushed, winding roads took on one terrain.
#[derive(Clone, Debug, Default)]
pub struct Courses(Vec<(Arc<Road>, Arc<Stroke>)>);

impl Courses {
    /// Those in `terrain`, which was built from `document`.
    pub fn of(document: &Document, terrain: &Terrain) -> Self {
        let (all, extent_m) = (document.scene().roads, terrain.ground.extent_m());
        let mut courses = Vec::new();
        for built in &terrain.dressing.roads {
            // A built road does not name its source, so it goes to whichever has the nearest ends.
            let miss = |road: &Arc<Road>| miss(road, built, extent_m);
            let Some(least) = all.iter().filter_map(miss).reduce(f32::min) else { continue };
            for road in document.roads.iter().filter(|road| road.winds && miss(road) == Some(least)) {
                courses.push((Arc::clone(road), Arc::new(course(&built.points_m, extent_m))));
            }
        }
        Self(courses)
    }

    /// Where `road` is shown: along each part of its course, or its own path if it has none.
    pub fn lines(&self, road: &Arc<Road>) -> Vec<Arc<Stroke>> {
        let parts = self.0.iter().filter(|(known, _)| known == road);
        let parts: Vec<_> = parts.map(|(_, part)| Arc::clone(part)).collect();
        if parts.is_empty() { vec![Arc::new(Stroke::along(&road.path))] } else { parts }
    }
}

/// How far the ends of `built` are from those of `road`, if it can be that road or a part of it.
fn miss(road: &Road, built: &Roadway, extent_m: Vec2) -> Option<f32> {
    let on_map = |position: Vec2| position.clamp(Vec2::ZERO, Vec2::ONE);
    let [start, end] = ends(&road.path).map(on_map);
    let [first, last] = ends(&built.points_m).map(|end_m| end_m.xz() / extent_m);
    let miss = (start.distance(first) + end.distance(last)).min(start.distance(last) + end.distance(first));
    let is_cut_by_the_edge = || road.path.iter().any(|&position| on_map(position) != position);
    let is_alike = (road.width_m, road.texture) == (built.width_m, built.texture);
    (is_alike && (miss < ROUNDING || is_cut_by_the_edge())).then_some(miss)
}

fn ends<T: Copy + Default>(line: &[T]) -> [T; 2] {
    [line.first(), line.last()].map(|end| end.copied().unwrap_or_default())
}

fn course(points_m: &[Vec3], extent_m: Vec2) -> Stroke {
    let kept = points_m.iter().step_by(THINNING).chain(points_m.last());
    let mut path: Vec<_> =
        kept.map(|point_m| Point::rounded(point_m.xz() / extent_m, None).position).collect();
    path.dedup();
    Stroke::along(&path)
}
