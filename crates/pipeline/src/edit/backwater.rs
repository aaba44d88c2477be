//! How far along the rivers a change of a set water level is felt.

use std::sync::Arc;

use ridgeline_document::{Settings, Stroke, StrokeKind};
use ridgeline_terrain::{Footprint, Grid, River, RiverKind, Station, spaced};

use crate::changes::{Changes, Stretch};
use crate::generator::{Canvas, Kept, stamp};

/// A river ends this near to the water that it joins, and runs this near to its line.
const MEETING_CELLS: f32 = 4.0;
/// Below water that is raised, a river has the room to come down at this slope.
const CASCADE_SLOPE: f32 = 0.08;
/// A river that is within this share of the relief above a set level may have been raised to it.
const HELD_UP: f32 = 0.02;

/// The cells of `footprint` where one of the `rivers` needs a new bed, if the strokes that are `gone` or newly
/// `drawn` set any level.
pub(super) fn regraded(
    [gone, drawn]: [&[Arc<Stroke>]; 2],
    Changes { removed, added }: &Changes,
    (rivers, footprint): (&[River], &Footprint),
    settings: &Settings,
    canvas: &Canvas,
    kept: &Kept,
) -> Option<Grid<bool>> {
    // A new river is the one to give way where it meets an old one.
    let is_redrawn = gone.iter().any(|it| it.kind == StrokeKind::River);
    let set_m = levels_m(drawn, if is_redrawn { added } else { &[] }, settings, canvas, kept);
    let held_m = levels_m(gone, removed, settings, canvas, kept)
        .map(|unset_m| unset_m.map(|level_m| Some(level_m? + HELD_UP * canvas.relief_m)));
    let mut is_regraded = None;
    for levels_m in [set_m, held_m].iter().flatten() {
        let marks = is_regraded.get_or_insert_with(|| Grid::filled(canvas.size, false));
        mark_downstream(marks, rivers, levels_m, footprint);
        mark_upstream(marks, rivers, levels_m, footprint);
    }
    is_regraded
}

/// The heights that are set on the level ground among `strokes`, and on the rivers among `stretches`.
fn levels_m(
    strokes: &[Arc<Stroke>],
    stretches: &[Stretch],
    settings: &Settings,
    canvas: &Canvas,
    kept: &Kept,
) -> Option<Grid<Option<f32>>> {
    let (mut levels_m, unset) = (None, || Grid::filled(canvas.size, None));
    for flat in strokes.iter().filter(|stroke| stroke.kind.is_flat()) {
        if let Some(level_m) = flat.points.iter().filter_map(|point| point.height_m).reduce(f32::min) {
            let to_water_cells = covered(flat, settings, canvas, kept).distance_cells(MEETING_CELLS as usize);
            levels_m.get_or_insert_with(unset).update(&to_water_cells, |was_m, cells| {
                if cells < MEETING_CELLS { Some(level_m) } else { was_m }
            });
        }
    }
    for river in stretches.iter().filter(|stretch| stretch.kind == StrokeKind::River) {
        for (position, &level_m) in river.path.iter().zip(&river.given_m).filter(|it| it.1.is_some()) {
            let levels_m = levels_m.get_or_insert_with(unset);
            stamp::disc(levels_m, position + canvas.origin(), MEETING_CELLS, |was_m, _| *was_m = level_m);
        }
    }
    levels_m
}

/// The cells under `flat`, with the arms and the rest of any level ground that was there.
fn covered(flat: &Stroke, settings: &Settings, canvas: &Canvas, kept: &Kept) -> Grid<bool> {
    let line: Vec<_> = flat.points.iter().map(|point| canvas.cells_at(point.position)).collect();
    let mut covered = match flat.is_loop(settings.extent_m) {
        true => stamp::enclosed(canvas.size, &line),
        false => stamp::marks(canvas.size, spaced(&line, 1.0)),
    };
    let cells: Vec<_> = (0..covered.cells().len()).filter(|&cell| covered[cell]).collect();
    if let Some(level_m) = kept.level_m(&cells) {
        covered.update(&kept.heights_m, |is_covered, height_m| is_covered || height_m == Some(level_m));
    }
    covered
}

/// Marks where a drawn one of `rivers` lies higher than the `levels_m` that it has passed, or far lower.
fn mark_downstream(
    marks: &mut Grid<bool>,
    rivers: &[River],
    levels_m: &Grid<Option<f32>>,
    footprint: &Footprint,
) {
    for River { stations, .. } in rivers.iter().filter(|river| river.kind == RiverKind::Drawn) {
        let (mut ceiling_m, mut cascade_m) = (f32::INFINITY, f32::NEG_INFINITY);
        for [station, next] in stations.array_windows() {
            let cell = marks.cell_at(footprint.cells_at(station.position_m));
            if let Some(level_m) = levels_m[cell] {
                (ceiling_m, cascade_m) = (ceiling_m.min(level_m), level_m);
            }
            marks[cell] |= !(cascade_m..=ceiling_m).contains(&station.level_m);
            cascade_m -= CASCADE_SLOPE * station.position_m.distance(next.position_m);
        }
    }
}

/// Marks where any of `rivers` lies lower than the `levels_m` that it runs to.
fn mark_upstream(
    marks: &mut Grid<bool>,
    rivers: &[River],
    levels_m: &Grid<Option<f32>>,
    footprint: &Footprint,
) {
    let position = |station: &Station| footprint.cells_at(station.position_m);
    // Each round backs the water up one more tributary.
    let (mut backed_m, mut has_spread) = (levels_m.map(|_| None), true);
    while std::mem::take(&mut has_spread) {
        for River { stations, .. } in rivers {
            let mut floor_m = backed_m[marks.cell_at(position(&stations[stations.len() - 1]))];
            for station in stations.iter().rev() {
                let cell = marks.cell_at(position(station));
                floor_m = levels_m[cell].into_iter().chain(floor_m).reduce(f32::max);
                if floor_m > Some(station.level_m) {
                    marks[cell] = true;
                    stamp::disc(&mut backed_m, position(station), MEETING_CELLS, |backed_m, _| {
                        if *backed_m < floor_m {
                            (*backed_m, has_spread) = (floor_m, true);
                        }
                    });
                }
            }
        }
    }
}
