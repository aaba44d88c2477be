//! Drawing a new stroke.

use std::sync::Arc;

use ridgeline_document::{History, Point, Stroke, StrokeKind};

use super::{Options, Pointer};

/// A new point is kept once the pointer is this far from the last.
const POINT_SPACING_PX: f32 = 5.0;
/// An outline that ends this near its start is closed.
const CLOSING_PX: f32 = 24.0;
/// The longest wobble that full smoothing takes out.
const SMOOTHING_PX: f32 = 60.0;

/// The stroke in hand, which is the document's last.
pub(super) struct Drawing {
    /// As the hand drew it, before smoothing.
    trail: Stroke,
    smoothing_px: f32,
}

impl Drawing {
    pub(super) fn begin(
        kind: StrokeKind,
        width_m: f32,
        Options { height_m, rise_m, .. }: Options,
        smoothing: f32,
        pointer: Pointer,
        history: &mut History,
    ) -> Self {
        let trail =
            Stroke { rise_m, ..Stroke::new(kind, vec![Point::within_limits(pointer.position, height_m)]) }
                .with_width(width_m, &history.document().sketch.settings);
        history.edit().sketch.strokes.push(Arc::new(trail.clone()));
        Self { trail, smoothing_px: smoothing * SMOOTHING_PX }
    }

    pub(super) fn extend(&mut self, pointer: Pointer, history: &mut History) {
        let Stroke { kind, points, .. } = &mut self.trail;
        // A river must fall, so only the point where it was begun holds the height.
        let height_m = points[0].height_m.filter(|_| *kind != StrokeKind::River);
        let point = Point::within_limits(pointer.position, height_m);
        if *kind == StrokeKind::Peak {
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
        if is_outline && has_left && pointer.distance_px(points[0].position) < CLOSING_PX {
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
