//! The brushes that work on the finished land.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Document, Effect, History, Lock, Point, Retouch, Stroke};
use ridgeline_pipeline::narrow_strokes;

use super::{Options, Pointer, Seen};

/// A new point is kept once the pointer is this share of the radius from the last.
const POINT_SPACING: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Touch {
    Flatten,
    Smooth,
    Lock,
}

impl Touch {
    pub(crate) const ALL: [Self; 3] = [Self::Flatten, Self::Smooth, Self::Lock];

    pub(crate) fn of(effect: &Effect) -> Self {
        match effect {
            Effect::Flatten { .. } => Self::Flatten,
            Effect::Smooth => Self::Smooth,
            Effect::Lock(_) => Self::Lock,
        }
    }
}

pub(super) fn begin(
    touch: Touch,
    radius_m: f32,
    options: Options,
    pointer: Pointer,
    seen: Seen<'_>,
    history: &mut History,
) {
    let under_m = seen.height_m(pointer.position);
    let start = Point::within_limits(pointer.position, options.height_m.or(Some(under_m.round())));
    let effect = match touch {
        Touch::Flatten => Effect::Flatten { height_m: start.height_m.unwrap_or(under_m) },
        Touch::Smooth => Effect::Smooth,
        Touch::Lock => Effect::Lock(Lock {
            ground: Arc::clone(seen.ground),
            strokes: narrow_strokes(&history.document().sketch, seen.ground),
        }),
    };
    history.edit().retouches.push(Arc::new(Retouch { effect, path: vec![start.position], radius_m }));
}

pub(super) fn extend(pointer: Pointer, history: &mut History) {
    let map_m = history.document().sketch.settings.extent_m.x;
    let Some(Retouch { path, radius_m, .. }) = history.edit().retouches.last_mut().map(Arc::make_mut) else {
        return;
    };
    if pointer.shift {
        path.truncate(1);
    }
    let position = Point::within_limits(pointer.position, None).position;
    let spacing_px = POINT_SPACING * *radius_m * pointer.map_px.x / map_m;
    if path.last().is_some_and(|&last| last != position && pointer.distance_px(last) >= spacing_px) {
        path.push(position);
    }
}

/// Removes each retouch whose middle line the eraser touches on its way from `from` to the pointer.
pub(super) fn erase(from: Vec2, pointer: Pointer, radius_px: f32, document: &mut Document) {
    let sweep = Stroke::along(&[from, pointer.position]).subdivided(pointer.map_px, radius_px);
    document.retouches.retain(|retouch| {
        let middle = Stroke::along(&retouch.path);
        sweep.points.iter().all(|point| middle.distance(point.position, pointer.map_px) > radius_px)
    });
}
