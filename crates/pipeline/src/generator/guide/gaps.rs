//! Where a river crosses a ridge whose heights are set.

use super::STEEPEST_CLIMB_CELLS;
use super::beds::Riverbed;
use super::crests::{Crest, CrestKind};
use crate::generator::canvas::Canvas;
use crate::generator::stamp;

/// Crossings that are nearer than this count as one, which bounds the work on a scribble.
const APART_CELLS: f32 = 6.0;

/// Brings a ridge with set heights down to each drawn river that crosses it, as steeply as a valley's side may be. Held
/// up to the water's edge, it would leave a saw cut.
pub(super) fn open(crests: &mut [Crest], rivers: &[Riverbed], canvas: &Canvas) {
    let is_held = |crest: &Crest| crest.is_given && crest.kind == CrestKind::Ridge;
    let mut uncrossed =
        stamp::marks(canvas.size, crests.iter().filter(|it| is_held(it)).map(|crest| crest.pin.position));
    let mut crossings = Vec::new();
    for &pin in rivers.iter().filter(|river| !river.is_surveyed).flat_map(|river| &river.bed) {
        let mut is_crossing = false;
        stamp::disc(&mut uncrossed, pin.position, 1.0, |it, _| is_crossing |= *it);
        if is_crossing {
            stamp::disc(&mut uncrossed, pin.position, APART_CELLS, |it, _| *it = false);
            crossings.push(pin);
        }
    }
    let climb_m = canvas.relief_m / STEEPEST_CLIMB_CELLS;
    for Crest { pin, .. } in crests.iter_mut().filter(|it| is_held(it)) {
        let sides_m = crossings.iter().map(|bed| bed.value + climb_m * bed.position.distance(pin.position));
        pin.value = sides_m.fold(pin.value, f32::min);
    }
}
