//! Laying the edited coarse ground over the survey, at any size.

use ridgeline_document::{Base, Ground, StrokeKind};
use ridgeline_terrain::{Field, mix, smoothstep};

use super::scar::Scar;
use super::water::BED_CELLS;
use crate::changes::Changes;
use crate::vicinity::Vicinity;

/// The survey on `size` samples, changed by as much as `ground` differs from it.
pub(crate) fn blended(base: &Base, ground: &Ground, size: [usize; 2]) -> Field {
    let sketch = &ground.sketch;
    let mut heights_m = base.map.resampled_bounded(size);
    let coarse_m = base.map.resampled(ground.heights_m.size());
    if coarse_m == ground.heights_m {
        return heights_m;
    }
    let change_m = ground.heights_m.zip(&coarse_m, |edited_m, survey_m| edited_m - survey_m);
    let mut fine_m = coarse_m.resampled(size);
    fine_m.update(&heights_m, |coarse_m, survey_m| survey_m - coarse_m);

    let span = coarse_m.span();
    let changes = Changes::between([&base.traced, &sketch.strokes], &sketch.settings, span, true);
    let mut new_fine_m = fine_m.clone();
    for scar in Scar::all(&changes, sketch, &coarse_m) {
        scar.within(&change_m).graft(&mut new_fine_m, &fine_m);
    }
    // Water and level ground have no fine detail.
    for river in changes.added.iter().filter(|added| added.kind == StrokeKind::River) {
        for (at, distance) in
            Vicinity::around(&river.path, 3.0, span, size).iter().flat_map(Vicinity::samples)
        {
            new_fine_m[at] *= smoothstep(BED_CELLS, 3.0, distance);
        }
    }
    let level =
        ground.heights_m.steepness().zip(&change_m, |rise_m, change_m| rise_m == 0.0 && change_m != 0.0);
    if level.cells().contains(&true) {
        let calm = level.distance_cells(4).map(|distance| smoothstep(4.0, 2.0, distance)).resampled(size);
        new_fine_m.update(&calm, |fine_m, calm| mix(fine_m, 0.0, calm));
    }
    // This is zero wherever no edit reaches.
    let mut added_m = new_fine_m;
    added_m.update(&fine_m, |new_m, old_m| new_m - old_m);
    drop(fine_m);
    added_m.update(&change_m.resampled(size), |added_m, change_m| added_m + change_m);
    heights_m
        .update(&added_m, |height_m, added_m| if added_m == 0.0 { height_m } else { height_m + added_m });
    heights_m
}
