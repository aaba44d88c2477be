//! Roads, forests and buildings on the map.

use egui::{Color32, Painter, Pos2, Rect, Shape};
use glam::{Vec3, Vec3Swizzles};
use ridgeline_terrain::{Object, Terrain};

use super::{marks, on_screen};
use crate::theme::{BRIDGE, BUILDING, ROAD, SCRIM, TOO_STEEP};

/// More than this would only hide the map.
const MOST_BUILDINGS: usize = 20_000;
const MOST_GRADES: usize = 8;

/// The roads as they were built, and the outline of each house and model.
pub(super) fn built(Terrain { ground, dressing, .. }: &Terrain, map: Rect) -> Vec<Shape> {
    let at = |point_m: &Vec3| on_screen(map, point_m.xz() / ground.extent_m());
    let px_per_m = map.width() / ground.extent_m().x;
    let mut shapes = Vec::new();
    for road in &dressing.roads {
        let (path, width_px): (Vec<_>, _) =
            (road.points_m.iter().map(at).collect(), (road.width_m * px_per_m).max(1.8));
        shapes.push(Shape::line(path.clone(), (width_px + 1.4, SCRIM)));
        shapes.extend(
            road.bridges
                .iter()
                .map(|span| Shape::line(path[span.clone()].to_vec(), (width_px + 4.5, BRIDGE))),
        );
        shapes.push(Shape::line(path.clone(), (width_px, ROAD)));
        shapes.extend(
            road.too_steep()
                .into_iter()
                .map(|(run, _)| Shape::line(path[run].to_vec(), (width_px + 3.0, TOO_STEEP))),
        );
    }
    let outline = |object: &Object| {
        // No smaller than can be seen.
        let half_m = (object.size_m / 2.0).max(Vec3::splat(0.8 / px_per_m));
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(|[east, south]| {
            at(&(object.middle_m() + object.rotation * (half_m * Vec3::new(east, 0.0, south))))
        });
        Shape::convex_polygon(corners.into(), BUILDING, egui::Stroke::NONE)
    };
    shapes.extend(
        dressing.objects.iter().filter(|object| !object.form.is_tree()).take(MOST_BUILDINGS).map(outline),
    );
    shapes
}

/// Says how steep each road is where it most breaks its grade.
pub(super) fn paint_grades(painter: &Painter, Terrain { ground, dressing, .. }: &Terrain, map: Rect) {
    let worst = dressing
        .roads
        .iter()
        .filter_map(|road| Some((road, road.too_steep().into_iter().max_by(|a, b| a.1.total_cmp(&b.1))?)));
    for (road, (run, grade)) in worst.take(MOST_GRADES) {
        let at = on_screen(map, road.points_m[run.start().midpoint(*run.end())].xz() / ground.extent_m());
        marks::label(painter, at, &format!("Too steep: {:.0}%", 100.0 * grade));
    }
}

/// The line of a brushed road, by which the eraser takes it.
pub(super) fn drawn_road(path: &[Pos2]) -> Vec<Shape> {
    Shape::dashed_line(path, (1.0, SCRIM), 3.0, 4.0)
}

pub(super) fn swath(path: &[Pos2], radius_px: f32, colour: Color32) -> Vec<Shape> {
    let bands = path.array_windows().map(|&ends| Shape::line_segment(ends, (2.0 * radius_px, colour)));
    path.iter().map(|&centre| Shape::circle_filled(centre, radius_px, colour)).chain(bands).collect()
}
