//! Cropping and extending the map.

use glam::Vec2;
use ridgeline_document::{Frame, History};

use super::Pointer;

/// A side that is dragged to within this of the old one stays there. A shorter drag is a slip of the hand.
const SNAP_PX: f32 = 10.0;

/// Moves the frame to the rectangle from `start` to the pointer, in whole metres.
pub(super) fn set(start: Vec2, Pointer { position: end, map_px, .. }: Pointer, history: &mut History) {
    let (document, [old_first, old_last]) = (history.document(), history.document().frame_corners());
    if ((end - start).abs() * map_px).min_element() < SNAP_PX {
        return;
    }
    let (Frame { origin_m, extent_m }, own_m) = (document.frame(), document.sketch.settings.extent_m);
    let [first_m, last_m] =
        [(start.min(end), old_first, origin_m), (start.max(end), old_last, origin_m + extent_m)].map(
            |(corner, old, old_m)| {
                Vec2::select(
                    ((corner - old).abs() * map_px).cmplt(Vec2::splat(SNAP_PX)),
                    old_m,
                    (corner * own_m).round(),
                )
            },
        );
    history.edit().reframe(Frame { origin_m: first_m, extent_m: last_m - first_m });
}
