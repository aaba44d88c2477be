//! Laying the edited coarse ground over the survey, at any size.

use glam::Vec2;
use ridgeline_document::{Base, Ground, Sketch, StrokeKind};
use ridgeline_terrain::{Field, smoothstep};

use super::edits::{Edits, Stretch};
use super::land::HEALING_REACH_CELLS;
use super::water::BED_CELLS;
use crate::window::{Window, mix};

/// Within this distance of a removed line, the survey's fine detail would still show its channel or crest.
const SCAR_CELLS: f32 = 8.0;

/// The survey on `size` samples, changed by as much as `ground` differs from it.
pub(crate) fn blended(sketch: &Sketch, base: &Base, ground: &Ground, size: [usize; 2]) -> Field {
    let mut heights_m = base.map.resampled(size);
    let coarse_m = base.map.resampled(ground.heights_m.size());
    if coarse_m == ground.heights_m {
        return heights_m;
    }
    let change_m = ground.heights_m.zip(&coarse_m, |edited_m, survey_m| edited_m - survey_m);
    let mut fine_m = coarse_m.resampled(size);
    fine_m.update(&heights_m, |coarse_m, survey_m| survey_m - coarse_m);

    let span = coarse_m.span();
    let edits = Edits::between(&base.traced, &sketch.strokes, span);
    // What to add to the survey. It stays zero wherever no edit reaches.
    let mut added_m = Field::filled(size, 0.0);
    for removed in edits.removed.iter().filter(|removed| !edits.is_redrawn(removed)) {
        let [east, south] =
            (graft_offset_cells(removed, span) * fine_m.span() / span).to_array().map(|by| by as isize);
        let window = Window::around(&removed.path, SCAR_CELLS, span, size);
        for (at @ (x, y), distance) in window.iter().flat_map(Window::samples) {
            if heights_m[at] > sketch.settings.sea_level_m {
                let graft_m = fine_m[(mirrored(x, east, size[0]), mirrored(y, south, size[1]))];
                added_m[at] = mix(added_m[at], graft_m - fine_m[at], smoothstep(SCAR_CELLS, 3.0, distance));
            }
        }
    }
    // Water and level ground have no fine detail.
    for river in edits.added.iter().filter(|added| added.kind == StrokeKind::River) {
        for (at, distance) in Window::around(&river.path, 3.0, span, size).iter().flat_map(Window::samples) {
            added_m[at] = mix(added_m[at], -fine_m[at], smoothstep(3.0, BED_CELLS, distance));
        }
    }
    let level =
        ground.heights_m.steepness().zip(&change_m, |rise_m, change_m| rise_m == 0.0 && change_m != 0.0);
    if level.cells().contains(&true) {
        let calm = level.distance_cells(4).map(|distance| smoothstep(4.0, 2.0, distance)).resampled(size);
        for (cell, added_m) in added_m.cells_mut().iter_mut().enumerate() {
            *added_m = mix(*added_m, -fine_m[cell], calm[cell]);
        }
    }
    drop(fine_m);
    added_m.update(&change_m.resampled(size), |added_m, change_m| added_m + change_m);
    heights_m
        .update(&added_m, |height_m, added_m| if added_m == 0.0 { height_m } else { height_m + added_m });
    heights_m
}

/// From a removed line to the land whose fine detail replaces its own: to one side, toward the middle.
fn graft_offset_cells(removed: &Stretch, span: Vec2) -> Vec2 {
    let (first, last) = (removed.path[0], removed.path[removed.path.len() - 1]);
    let aside = (last - first).normalize_or(Vec2::X).perp();
    aside * aside.dot(span - first - last).signum() * 0.7 * HEALING_REACH_CELLS
}

/// `index + offset`, folded back at the ends of `0..count`.
fn mirrored(index: usize, offset: isize, count: usize) -> usize {
    let last = count - 1;
    last.saturating_sub(last.abs_diff((index as isize + offset).unsigned_abs()))
}
