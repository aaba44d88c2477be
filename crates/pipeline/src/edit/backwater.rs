//! How far along the rivers a new water level is felt.

use ridgeline_document::{Sketch, Stroke, StrokeKind};
use ridgeline_terrain::{Footprint, Grid, River, RiverKind, Station, spaced};

use crate::changes::Stretch;
use crate::generator::{Canvas, Kept, stamp};

/// A river ends this near to the water that it joins, and runs this near to its line.
const MEETING_CELLS: f32 = 4.0;
/// Below water that is raised, a river has the room to come down at this slope.
const CASCADE_SLOPE: f32 = 0.08;

/// The heights that an edit sets on level ground, and in the stretches that it has `added` to rivers, if it sets any.
pub(super) fn new_levels_m(
    [old, new]: [&Sketch; 2],
    added: &[Stretch],
    canvas: &Canvas,
    kept: &Kept,
) -> Option<Grid<Option<f32>>> {
    let (mut levels_m, unset) = (None, || Grid::filled(canvas.size, None));
    for flat in Stroke::lacking(&new.strokes, &old.strokes).iter().filter(|stroke| stroke.kind.is_flat()) {
        if let Some(level_m) = flat.points.iter().filter_map(|point| point.height_m).reduce(f32::min) {
            let to_water_cells = covered(flat, new, canvas, kept).distance_cells(MEETING_CELLS as usize);
            levels_m.get_or_insert_with(unset).update(&to_water_cells, |was_m, cells| {
                if cells < MEETING_CELLS { Some(level_m) } else { was_m }
            });
        }
    }
    // A new river is the one to give way where it meets an old one.
    let is_redrawn =
        Stroke::lacking(&old.strokes, &new.strokes).iter().any(|it| it.kind == StrokeKind::River);
    for river in added.iter().filter(|stretch| is_redrawn && stretch.kind == StrokeKind::River) {
        for (position, &level_m) in river.path.iter().zip(&river.given_m).filter(|it| it.1.is_some()) {
            let levels_m = levels_m.get_or_insert_with(unset);
            stamp::disc(levels_m, position + canvas.origin(), MEETING_CELLS, |was_m, _| *was_m = level_m);
        }
    }
    levels_m
}

/// The cells under `flat`, with the arms and the rest of any level ground that was there.
fn covered(flat: &Stroke, sketch: &Sketch, canvas: &Canvas, kept: &Kept) -> Grid<bool> {
    let line: Vec<_> = flat.points.iter().map(|point| canvas.cells_at(point.position)).collect();
    let mut covered = match flat.is_loop(sketch.settings.extent_m) {
        true => stamp::enclosed(canvas.size, &line),
        false => stamp::marks(canvas.size, spaced(&line, 1.0)),
    };
    let cells: Vec<_> = (0..covered.cells().len()).filter(|&cell| covered[cell]).collect();
    if let Some(level_m) = kept.level_m(&cells) {
        covered.update(&kept.heights_m, |is_covered, height_m| is_covered || height_m == Some(level_m));
    }
    covered
}

/// The cells of `footprint` where one of `rivers` needs a new bed to run downhill through `levels_m`. That is upstream as
/// far as it lies lower, with its tributaries, and for a drawn one downstream as far as it lies higher or far lower.
pub(super) fn regraded(rivers: &[River], levels_m: &Grid<Option<f32>>, footprint: &Footprint) -> Grid<bool> {
    let mut is_regraded = levels_m.map(|_| false);
    let cell_of = |station: &Station| levels_m.cell_at(footprint.cells_at(station.position_m));
    for River { stations, .. } in rivers.iter().filter(|river| river.kind == RiverKind::Drawn) {
        let (mut ceiling_m, mut cascade_m) = (f32::INFINITY, f32::NEG_INFINITY);
        for [station, next] in stations.array_windows() {
            if let Some(level_m) = levels_m[cell_of(station)] {
                (ceiling_m, cascade_m) = (ceiling_m.min(level_m), level_m);
            }
            is_regraded[cell_of(station)] |= !(cascade_m..=ceiling_m).contains(&station.level_m);
            cascade_m -= CASCADE_SLOPE * station.position_m.distance(next.position_m);
        }
    }

    // Each round backs the water up one more tributary.
    let (mut backed_m, mut has_spread) = (levels_m.map(|_| None), true);
    while std::mem::take(&mut has_spread) {
        for River { stations, .. } in rivers {
            let mut floor_m = backed_m[cell_of(&stations[stations.len() - 1])];
            for station in stations.iter().rev() {
                floor_m = levels_m[cell_of(station)].into_iter().chain(floor_m).reduce(f32::max);
                if floor_m > Some(station.level_m) {
                    is_regraded[cell_of(station)] = true;
                    stamp::disc(
                        &mut backed_m,
                        footprint.cells_at(station.position_m),
                        MEETING_CELLS,
                        |it, _| {
                            if *it < floor_m {
                                (*it, has_spread) = (floor_m, true);
                            }
                        },
                    );
                }
            }
        }
    }
    is_regraded
}
