//! Where a river crosses a ridge whose heights are set.

use glam::Vec2;
use ridgeline_terrain::{Grid, Pin, lerp};

use super::STEEPEST_CLIMB_CELLS;
use super::beds::Riverbed;
use super::crests::{Crest, CrestKind};
use crate::generator::canvas::Canvas;
use crate::generator::stamp;

/// The ridge is back at its height this far from the river, at the latest. That is within the reach of drawing the river.
const WIDEST_SIDE_CELLS: f32 = 22.0;
/// Crests that are further apart than this belong to two ridges.
const BREAK_CELLS: f32 = 4.0;

/// Brings each such ridge down to the drawn rivers that cross it. Held up to the water's edge, it would leave a saw cut.
pub(super) fn open(crests: &mut [Crest], rivers: &[Riverbed], canvas: &Canvas) {
    let is_held = |crest: &&mut Crest| crest.is_given && crest.kind == CrestKind::Ridge;
    let mut held: Vec<_> = crests.iter_mut().filter(is_held).map(|crest| &mut crest.pin).collect();
    if held.is_empty() {
        return;
    }
    let mut beds_m = Grid::filled(canvas.size, None);
    for pin in rivers.iter().filter(|river| !river.is_surveyed).flat_map(|river| &river.bed) {
        stamp::disc(&mut beds_m, pin.position, 1.0, |bed_m, _| *bed_m = Some(pin.value));
    }
    lower_past_crossings(&mut held, &beds_m, canvas);
    held.reverse();
    lower_past_crossings(&mut held, &beds_m, canvas);
}

/// Lowers those of `crests` that follow one which is on a bed.
fn lower_past_crossings(crests: &mut [&mut Pin], beds_m: &Grid<Option<f32>>, canvas: &Canvas) {
    let (mut crossing, mut previous) = (None, Vec2::INFINITY);
    for Pin { position, value: height_m } in crests.iter_mut().map(|pin| &mut **pin) {
        let bed_m = beds_m[beds_m.cell_at(*position)].filter(|_| canvas.inset_cells(*position) >= 0.0);
        let earlier = crossing.filter(|_| position.distance(previous) < BREAK_CELLS);
        (crossing, previous) = (bed_m.map(|value| Pin { position: *position, value }).or(earlier), *position);
        if let Some(bed) = crossing.filter(|bed| bed.value < *height_m) {
            let side_cells = STEEPEST_CLIMB_CELLS * (*height_m - bed.value) / canvas.relief_m;
            let up = position.distance(bed.position) / side_cells.min(WIDEST_SIDE_CELLS);
            *height_m = lerp(bed.value, *height_m, up).min(*height_m);
        }
    }
}
