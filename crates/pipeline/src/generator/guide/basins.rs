//! Basins and lakes: level ground.

use glam::Vec2;
use ridgeline_document::StrokeKind;
use ridgeline_terrain::{Field, Grid, Pin, lerp, smoothstep};

use super::{Flat, Kept, LowIsland, inlets, islands};
use crate::generator::canvas::Canvas;
use crate::generator::line::{Line, wander};
use crate::generator::stamp;

/// The half-width of a basin that is drawn as a line or a dot.
const BRUSH_CELLS: f32 = 7.0;
/// A shore begins to have bays of a few cells on cells of the first of these widths, and has them fully by the second.
const RAGGED_CELLS_M: [f32; 2] = [120.0, 700.0];

/// The land falls away from a flat over this distance, and stands this share of the relief over it at first.
const APRON_CELLS: f32 = 45.0;
const BRIM: f32 = 0.015;

/// The flats that `lines` make on `heights_m`, if any. Their `low_islands` are added to that list.
pub(super) fn level(
    lines: &[Line],
    heights_m: &Field,
    low_islands: &mut Vec<LowIsland>,
    canvas: &Canvas,
    kept: Option<&Kept>,
) -> Option<Grid<Option<Flat>>> {
    let (mut flats, mut lakes) = (None, Vec::new());
    for line in lines {
        low_islands.extend(flats.as_mut().and_then(|flats| islands::raise_from_flat(flats, line, canvas)));
        if !line.kind.is_flat() {
            continue;
        }
        let shore = shore(line, canvas);
        let cells = covered_cells(line, &shore, canvas);
        if cells.is_empty() {
            continue;
        }
        let flats = flats.get_or_insert_with(|| Grid::filled(canvas.size, None::<Flat>));
        let given_m = line.knots.iter().filter_map(|knot| knot.given_m).reduce(f32::min);
        let joined_m = cells.iter().find_map(|&cell| flats[cell]).map(|flat| flat.level_m);
        let level_m = given_m.or(joined_m).or_else(|| kept?.level_m(&cells)).unwrap_or_else(|| {
            // Below all the ground that it replaces, so that it lies in a hollow, and yet above the sea.
            let lowest_m = cells.iter().map(|&cell| heights_m[cell]).fold(f32::INFINITY, f32::min);
            let level_m = kept.and_then(|kept| kept.lowest_m(&cells));
            let level_m = level_m.unwrap_or(lerp(canvas.sea_level_m, lowest_m, 0.85));
            level_m.max(canvas.sea_level_m + 0.004 * canvas.relief_m)
        });
        let flat = Flat { level_m, kind: line.kind };
        cells.into_iter().for_each(|cell| flats[cell] = Some(flat));
        if line.kind == StrokeKind::Lake && stamp::is_loop(&shore) {
            lakes.push((shore, flat));
        }
    }
    flats.iter_mut().for_each(|flats| inlets::grow(flats, &lakes, lines, canvas));
    flats
}

/// Raises the land around any of the `water` that it is under, so that this lies in an upland and not on a wall.
pub(super) fn embank(heights_m: &mut Field, water: &[Pin], canvas: &Canvas) {
    let (mut lift_m, scale) = (Field::filled(canvas.quarter_size(), 0.0), canvas.quarter_scale());
    let mut has_lifted = false;
    for pin in water.iter().step_by(3).filter(|pin| pin.value > heights_m.sample(pin.position)) {
        let (rise_m, radius) = (pin.value - heights_m.sample(pin.position), APRON_CELLS * scale.x);
        let rise_m = rise_m + rise_m.min(BRIM * canvas.relief_m);
        stamp::disc(&mut lift_m, pin.position * scale, radius, |lift_m, distance| {
            *lift_m = lift_m.max(rise_m * smoothstep(radius, 0.0, distance));
        });
        has_lifted = true;
    }
    if has_lifted {
        // It climbs from the shore no more steeply than it must.
        let land = heights_m.map(|height_m| height_m <= canvas.sea_level_m).distance_cells(6).blurred(1.0);
        let lift_m =
            lift_m.resampled(canvas.size).zip(&land, |lift_m, inland| lift_m * smoothstep(0.5, 5.5, inland));
        canvas.shift(heights_m, &lift_m);
    }
}

/// The outermost cells of each flat, at its level.
pub(super) fn rims(flats: &Grid<Option<Flat>>) -> Vec<Pin> {
    let inset_cells = flats.map(|flat| flat.is_none()).distance_cells(2);
    let rim = |cell: usize| Some(Pin { position: flats.position_of(cell), value: flats[cell]?.level_m });
    (0..flats.cells().len()).filter(|&cell| inset_cells[cell] < 1.5).filter_map(rim).collect()
}

fn shore(line: &Line, canvas: &Canvas) -> Vec<Vec2> {
    let mut knots = line.knots.clone();
    wander(&mut knots, canvas, 22.0, 2.6);
    wander(
        &mut knots,
        canvas,
        9.0,
        2.4 * smoothstep(RAGGED_CELLS_M[0].ln(), RAGGED_CELLS_M[1].ln(), canvas.cell_m.ln()),
    );
    knots.iter().map(|knot| knot.position).collect()
}

fn covered_cells(line: &Line, outline: &[Vec2], canvas: &Canvas) -> Vec<usize> {
    let (mut covered, radius_cells) = if stamp::is_loop(outline) {
        (stamp::enclosed(canvas.size, outline), 1.5)
    } else {
        (Grid::filled(canvas.size, false), BRUSH_CELLS * line.bulk)
    };
    let bulges = canvas.seed.named("shores").waves();
    for &position in outline {
        let radius_cells = radius_cells * (1.0 + 0.2 * bulges.at(position, 30.0, 2)).max(0.5);
        stamp::disc(&mut covered, position, radius_cells, |covered, _| *covered = true);
    }
    (0..covered.cells().len()).filter(|&cell| covered[cell]).collect()
}
