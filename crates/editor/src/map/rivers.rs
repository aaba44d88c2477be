//! Running water on the map.

use egui::{Rect, Shape};
use ridgeline_terrain::{Station, Terrain};

use super::on_screen;
use crate::theme::STREAM;

/// A river is drawn at least this wide, or it would hardly show.
const LEAST_PX: f32 = 0.7;
/// A wider river would show the gaps between its pieces.
const JOINED_PX: f32 = 4.0;

/// The rivers of a terrain that lies on `map`, as far as they are in `view` and not in a lake.
pub(super) fn shapes(Terrain { ground, lakes, rivers, .. }: &Terrain, map: Rect, view: Rect) -> Vec<Shape> {
    let (extent_m, mut shapes) = (ground.extent_m(), Vec::new());
    let is_in_lake =
        |at: &Station| lakes.as_ref().is_some_and(|lakes| lakes.sample(at.position_m / ground.cell_m) > 0.5);
    for ends in rivers.iter().flat_map(|river| river.stations.array_windows::<2>()) {
        let width_px = ends[0].width_m * map.width() / extent_m.x;
        let ends_px = ends.map(|end| on_screen(map, end.position_m / extent_m));
        if Rect::from_points(&ends_px).expand(width_px).intersects(view) && !ends.iter().all(is_in_lake) {
            shapes.push(Shape::line_segment(ends_px, (width_px.hypot(LEAST_PX), STREAM)));
            shapes.extend(
                (width_px > JOINED_PX).then(|| Shape::circle_filled(ends_px[0], 0.5 * width_px, STREAM)),
            );
        }
    }
    shapes
}
