//! The lock brush, which keeps coarse ground as it was.

use std::borrow::Cow;
use std::sync::Arc;

use ridgeline_document::{Effect, Ground, Retouch};
use ridgeline_terrain::{Field, smoothstep};

use crate::vicinity::{Vicinity, mix};

/// Enlarging reads this far around a place, so a lock keeps this much more than its radius.
const LOCK_MARGIN_CELLS: f32 = 3.0;
/// Around a lock, small landforms give way to the new ones over this distance,
const LOCK_DETAIL_FADE_CELLS: f32 = 8.0;
/// and the general height of the land over this one.
const LOCK_FADE_CELLS: f32 = 26.0;

/// `ground` with what the locks keep laid over it.
pub(crate) fn locked<'a>(ground: &'a Ground, retouches: &[Arc<Retouch>]) -> Cow<'a, Ground> {
    let mut ground = Cow::Borrowed(ground);
    // The earlier go on top, as they were when a later one was brushed.
    for retouch in retouches.iter().rev() {
        if let Effect::Lock(kept) = &retouch.effect {
            lock(ground.to_mut(), kept, retouch);
        }
    }
    ground
}

fn lock(ground: &mut Ground, kept: &Ground, retouch: &Retouch) {
    let (size, span) = (ground.heights_m.size(), ground.heights_m.span());
    let path: Vec<_> = retouch.path.iter().map(|&at| at * span).collect();
    let held_cells = retouch.radius * span.max_element() + LOCK_MARGIN_CELLS;
    let Some(vicinity) = Vicinity::around(&path, held_cells + LOCK_FADE_CELLS, span, size) else { return };
    let kept_m = kept.heights_m.resampled(size);
    let lift_m = kept_m.zip(&ground.heights_m, |kept_m, new_m| kept_m - new_m).blurred(6.0);
    let kept_lakes = kept.lakes.as_ref().map(|lakes| lakes.resampled(size));
    if kept_lakes.is_some() {
        ground.lakes.get_or_insert_with(|| Field::filled(size, 0.0));
    }
    for (at, distance) in vicinity.samples() {
        let [near, far] = [LOCK_DETAIL_FADE_CELLS, LOCK_FADE_CELLS]
            .map(|fade_cells| smoothstep(held_cells + fade_cells, held_cells, distance));
        ground.heights_m[at] = mix(ground.heights_m[at] + far * lift_m[at], kept_m[at], near);
        if let Some(lakes) = &mut ground.lakes {
            lakes[at] = mix(lakes[at], kept_lakes.as_ref().map_or(0.0, |kept| kept[at]), near);
        }
    }
}
