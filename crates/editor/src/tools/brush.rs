//! Drawing a new stroke.

use std::sync::Arc;

use ridgeline_document::{History, Point, Stroke, StrokeKind};

use super::Pointer;

/// A new point is kept once the pointer is this far from the last.
const POINT_SPACING_PX: f32 = 5.0;
/// An outline that ends this near its start is closed.
const CLOSING_PX: f32 = 24.0;
/// The longest wobble that full smoothing takes out.
const SMOOTHING_PX: f32 = 60.0;

/// The stroke in hand, which is the document's last.
pub(super) struct ActiveStroke {
    /// As the hand drew it, before smoothing.
    trail: Stroke,
    smoothing_px: f32,
}

impl ActiveStroke {
    pub(super) fn begin(trail: Stroke, smoothing: f32, history: &mut History) -> Self {
        history.edit().sketch.strokes.push(Arc::new(trail.clone()));
        Self { trail, smoothing_px: smoothing * SMOOTHING_PX }
    }

    pub(super) fn extend(&mut self, pointer: Pointer, history: &mut History) {
        let Stroke { kind, points, .. } = &mut self.trail;
        // A river must fall, so only the point where it was begun holds the height.
        let height_m = points[0].height_m.filter(|_| *kind != StrokeKind::River);
        let point = Point::within_limits(pointer.position, height_m);
        if kind.is_dotted() {
            points.clear();
        } else if pointer.shift {
            points.truncate(1);
        }
        let is_apart =
            |last: &Point| *last != point && pointer.distance_px(last.position) >= POINT_SPACING_PX;
        if points.last().is_none_or(is_apart) {
            points.push(point);
        }
        self.show(pointer, history);
    }

    pub(super) fn close_outline(&mut self, pointer: Pointer, history: &mut History) {
        let Stroke { kind, points, .. } = &mut self.trail;
        let is_outline = matches!(kind, StrokeKind::Basin | StrokeKind::Lake | StrokeKind::Coast);
        let has_left = points.iter().any(|point| pointer.distance_px(point.position) > CLOSING_PX);
        let is_back = is_outline && has_left && pointer.distance_px(points[0].position) < CLOSING_PX;
        if is_back || kind.is_area() && points.len() > 2 {
            points.push(points[0]);
            points.dedup();
            self.show(pointer, history);
        }
    }

    fn show(&self, pointer: Pointer, history: &mut History) {
        if let Some(stroke) = history.edit().sketch.strokes.last_mut() {
            *stroke = Arc::new(self.trail.smoothed(pointer.map_px, self.smoothing_px));
        }
    }
}
