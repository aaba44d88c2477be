//! The brushes that work on the finished land.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Document, Effect, History, Lock, Point, Retouch, Stroke, limits};
use ridgeline_pipeline::narrow_strokes;

use super::{Options, Pointer, VisibleLand};

/// A new point is kept once the pointer is this share of the radius from the last, and at least the next.
const POINT_SPACING: f32 = 0.3;
const LEAST_SPACING_PX: f32 = 2.0;
/// The usual rise of a dab and step of a terrace, in widths of the brush.
const RISE: f32 = 0.06;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Touch {
    Raise,
    Lower,
    Flatten,
    Smooth,
    Ramp,
    Terrace,
    Roughen,
    Erode,
    Paint,
    Lock,
}

impl Touch {
    pub(crate) const SCULPTING: [Self; 8] = {
        use Touch::*;
        [Raise, Lower, Flatten, Smooth, Ramp, Terrace, Roughen, Erode]
    };

    pub(crate) fn of(effect: &Effect) -> Self {
        match effect {
            Effect::Raise { rise_m: ..0.0 } => Self::Lower,
            Effect::Raise { .. } => Self::Raise,
            Effect::Flatten { .. } => Self::Flatten,
            Effect::Smooth => Self::Smooth,
            Effect::Ramp { .. } => Self::Ramp,
            Effect::Terrace { .. } => Self::Terrace,
            Effect::Roughen => Self::Roughen,
            Effect::Erode => Self::Erode,
            Effect::Paint { .. } => Self::Paint,
            Effect::Lock(_) => Self::Lock,
        }
    }

    /// The rise of a brush of `width_m` that is given none, to a decimetre.
    pub(crate) fn usual_rise_m(self, width_m: f32) -> f32 {
        let share = if self == Self::Terrace { 0.25 * RISE } else { RISE };
        ((10.0 * share * width_m).round() / 10.0).clamp(*limits::STEP_M.start(), 1000.0)
    }

    /// What it does with these `options` and this width, on land at `under_m`. A lock needs more than numbers.
    pub(super) fn effect(self, options: Options, width_m: f32, under_m: f32) -> Option<Effect> {
        let (rise_m, height_m) =
            (options.rise_m.unwrap_or(self.usual_rise_m(width_m)), options.height_m.unwrap_or(under_m));
        Some(match self {
            Self::Raise => Effect::Raise { rise_m },
            Self::Lower => Effect::Raise { rise_m: -rise_m },
            Self::Flatten => Effect::Flatten { height_m },
            Self::Smooth => Effect::Smooth,
            Self::Ramp => Effect::Ramp { heights_m: [height_m, height_m + options.rise_m.unwrap_or(0.0)] },
            Self::Terrace => Effect::Terrace { step_m: rise_m },
            Self::Roughen => Effect::Roughen,
            Self::Erode => Effect::Erode,
            Self::Paint => Effect::Paint { layer: options.layer },
            Self::Lock => return None,
        })
    }
}

/// The retouch in hand, which is the document's last.
pub(super) struct Retouching {
    /// The land before a ramp, if its far end is to meet that.
    land_m: Option<Box<dyn Fn(Vec2) -> f32>>,
}

impl Retouching {
    pub(super) fn begin(
        touch: Touch,
        width_m: f32,
        options: Options,
        pointer: Pointer,
        seen: VisibleLand<'_>,
        history: &mut History,
    ) -> Self {
        let start = Point::within_limits(pointer.position, Some(seen.height_m(pointer.position)));
        let effect =
            touch.effect(options, width_m, start.height_m.unwrap_or_default()).unwrap_or_else(|| {
                let strokes = narrow_strokes(&history.document().sketch, seen.ground);
                Effect::Lock(Lock { ground: Arc::clone(seen.ground), strokes })
            });
        let pressures =
            pointer.pressure.filter(|_| !matches!(touch, Touch::Ramp | Touch::Lock)).into_iter().collect();
        let (Options { strength, falloff, .. }, plain) =
            (options, Retouch::new(effect, vec![start.position], 0.5 * width_m));
        history.edit().retouches.push(Arc::new(Retouch { pressures, strength, falloff, ..plain }));
        let meets_land = touch == Touch::Ramp && options.rise_m.is_none();
        Self { land_m: meets_land.then(|| Box::new(seen.snapshot()) as _) }
    }

    pub(super) fn extend(&self, pointer: Pointer, history: &mut History) {
        let map_m = history.document().sketch.settings.extent_m.x;
        let Some(Retouch { effect, path, pressures, radius_m, .. }) =
            history.edit().retouches.last_mut().map(Arc::make_mut)
        else {
            return;
        };
        if pointer.shift || Touch::of(effect) == Touch::Ramp {
            path.truncate(1);
            pressures.truncate(1);
        }
        let position = Point::within_limits(pointer.position, None).position;
        let spacing_px = (POINT_SPACING * *radius_m * pointer.map_px.x / map_m).max(LEAST_SPACING_PX);
        if path.last().is_some_and(|&last| last != position && pointer.distance_px(last) >= spacing_px) {
            path.push(position);
            pressures.extend(pressures.last().map(|&last| pointer.pressure.unwrap_or(last)));
        } else if let Some((last, pressure)) = pressures.last_mut().zip(pointer.pressure) {
            // A pen lands lightly, and then bears down.
            *last = last.max(pressure);
        }
        if let (Effect::Ramp { heights_m: [_, end_m] }, Some(land_m)) = (effect, &self.land_m) {
            *end_m = Point::within_limits(position, Some(land_m(position))).height_m.unwrap_or(*end_m);
        }
    }
}

/// A click makes no ramp.
pub(super) fn end(history: &mut History) {
    history.edit().retouches.pop_if(|last| Touch::of(&last.effect) == Touch::Ramp && last.path.len() < 2);
}

/// Removes each retouch whose middle line the eraser touches on its way from `from` to the pointer.
pub(super) fn erase(from: Vec2, pointer: Pointer, radius_px: f32, document: &mut Document) {
    let sweep = Stroke::along(&[from, pointer.position]).subdivided(pointer.map_px, radius_px);
    document.retouches.retain(|retouch| {
        let middle = Stroke::along(&retouch.path);
        retouch.tag.is_hidden
            || sweep.points.iter().all(|point| middle.distance(point.position, pointer.map_px) > radius_px)
    });
}
