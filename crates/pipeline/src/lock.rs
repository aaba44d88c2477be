//! The lock brush on the coarse ground. The finished land under a lock is built from the lock's own.

use glam::Vec2;
use ridgeline_document::{Document, Effect, Ground, Lock};
use ridgeline_terrain::{Field, Footprint, mix, smoothstep};

use crate::vicinity::Vicinity;

/// Enlarging reads this far around a place, so a lock keeps this much more than its radius.
pub(crate) const MARGIN_CELLS: f32 = 3.0;
/// Around a lock, small landforms give way to the new ones over this distance,
const DETAIL_FADE_CELLS: f32 = 8.0;
/// and the general height of the land over this one.
const FADE_CELLS: f32 = 26.0;
/// Beside a lake that keeps its level, the land follows the lock again from this far.
const BANK_CELLS: usize = 8;

/// Each lock of `document` with its path and its radius. The earlier come last, since they go on top.
pub(crate) fn locks(document: &Document) -> impl Iterator<Item = (&Lock, Vec<Vec2>, f32)> {
    document.retouches.iter().rev().filter_map(|retouch| {
        let Effect::Lock(lock) = &retouch.effect else { return None };
        Some((
            lock,
            retouch.path.iter().map(|at| at * document.sketch.settings.extent_m).collect(),
            retouch.radius_m,
        ))
    })
}

/// Takes the land that is locked out of an edit's `shares` of `footprint`.
pub(crate) fn spare(shares: &mut Field, footprint: &Footprint, document: &Document) {
    let fade_m = DETAIL_FADE_CELLS * footprint.cell_m();
    for (_, path_m, radius_m) in locks(document) {
        let held_m = radius_m + MARGIN_CELLS * footprint.cell_m();
        for (at, distance_m) in
            Vicinity::on(footprint, &path_m, held_m + fade_m).iter().flat_map(Vicinity::samples)
        {
            shares[at] *= smoothstep(held_m, held_m + fade_m, distance_m);
        }
    }
}

/// New `ground` with what the locks of `document` keep laid over it.
pub(crate) fn locked(mut ground: Ground, document: &Document) -> Ground {
    for (lock, path_m, radius_m) in locks(document) {
        lay(&mut ground, &lock.ground, &path_m, radius_m, document.sketch.settings.extent_m);
    }
    ground
}

fn lay(ground: &mut Ground, kept: &Ground, path_m: &[Vec2], radius_m: f32, extent_m: Vec2) {
    let (footprint, kept_on) = (ground.footprint(extent_m), kept.footprint(extent_m));
    let (cell_m, held_m) = (footprint.cell_m(), radius_m + MARGIN_CELLS * footprint.cell_m());
    let Some(vicinity) = Vicinity::on(&footprint, path_m, held_m + FADE_CELLS * cell_m) else { return };
    let kept_m = kept.heights_m.carried(&kept_on, &footprint);
    let lift_m = (&kept_m - &ground.heights_m).blurred(6.0);
    let kept_lakes = kept.lakes.as_ref().map(|lakes| lakes.carried(&kept_on, &footprint));
    let to_lake_cells = |lakes: &Field| lakes.map(|share| share > 0.25).distance_cells(BANK_CELLS);
    let [to_new_lake, to_kept_lake] =
        [&ground.lakes, &kept_lakes].map(|lakes| lakes.as_ref().map(to_lake_cells));
    if kept_lakes.is_some() {
        ground.lakes.get_or_insert_with(|| Field::filled(footprint.size, 0.0));
    }
    for (at, distance_m) in vicinity.samples() {
        let [mut near, mut far] = [DETAIL_FADE_CELLS, FADE_CELLS]
            .map(|cells| smoothstep(held_m + cells * cell_m, held_m, distance_m));
        // A lake lies level or is not there, so neither ground's is blended with the other's land.
        let dryness = |to_lake: &Option<Field>| {
            to_lake.as_ref().map_or(1.0, |cells| smoothstep(0.0, BANK_CELLS as f32, cells[at]))
        };
        let (is_held, is_kept_lake) = (distance_m <= held_m, dryness(&to_kept_lake) == 0.0 && near > 0.5);
        if is_held || is_kept_lake {
            near = 1.0;
        } else {
            [near, far] = [near, far].map(|share| share * dryness(&to_new_lake));
        }
        ground.heights_m[at] = mix(ground.heights_m[at] + far * lift_m[at], kept_m[at], near);
        if let Some(lakes) = &mut ground.lakes {
            let beside = smoothstep(held_m + cell_m, held_m + 2.5 * cell_m, distance_m);
            let kept_lake = kept_lakes.as_ref().map_or(0.0, |kept| kept[at]);
            lakes[at] = if near == 1.0 { kept_lake } else { lakes[at] * beside };
        }
    }
}
