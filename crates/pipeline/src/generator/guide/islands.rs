//! Ridges and peaks that stand out of the sea, or out of a lake or a basin that was drawn before them.

use glam::Vec2;
use ridgeline_terrain::{Field, Grid, lerp, line_length, signed_area};

use super::{Crest, CrestKind, Flat, STEEPEST_CLIMB_CELLS};
use crate::generator::canvas::Canvas;
use crate::generator::line::Line;
use crate::generator::stamp;

/// An island's radius is at most these shares of its lake's radius, and of its distance from a coast.
const LAKE_ROOM: f32 = 0.45;
const SEA_ROOM: f32 = 0.7;
/// The sea has room for a radius of between these.
const SEA_CELLS: [f32; 2] = [11.0, 50.0];
/// The share of its crest's width that is dry.
const DRY: f32 = 0.8;
/// Its radius where nothing is set, the least where only a height is, and the least that the cells show.
const USUAL_CELLS: f32 = 18.0;
const LOW_CELLS: f32 = 12.0;
const LEAST_CELLS: f32 = 4.0;
/// Its shore goes in and out by up to this share of that radius, in bays that are this many radii long.
const BAYS: [f32; 2] = [0.4, 3.2];
/// The land around a crest stays under this share of a rise that is set.
const SHOULDERS: f32 = 0.9;

/// Gives each crest of `lines` that is off the `land`, or in an earlier loop of flat, its [`Line::island_cells`]. One that
/// is all afloat is narrowed to that, or its skirt would rise again beyond the water.
pub(super) fn fit(lines: &mut [Line], land: Option<&Grid<bool>>, canvas: &Canvas) {
    let Some(last_crest) = lines.iter().rposition(|line| line.kind.is_crest()) else { return };
    let mut room_cells = land.and_then(|land| room_at_sea_cells(lines, land));
    for line in &mut lines[..=last_crest] {
        let positions: Vec<_> = line.positions().collect();
        if line.kind.is_flat() && stamp::is_loop(&positions) {
            let own_cells = LAKE_ROOM * 2.0 * signed_area(&positions).abs() / line_length(&positions);
            let room_cells = room_cells.get_or_insert_with(|| Grid::filled(canvas.size, None));
            room_cells.update(&stamp::enclosed(canvas.size, &positions), |cells, is_inside| {
                if is_inside { Some(own_cells) } else { cells }
            });
        } else if let Some(room_cells) = room_cells.as_ref().filter(|_| line.kind.is_crest()) {
            let rooms: Vec<_> =
                positions.iter().filter_map(|&at| room_cells[room_cells.cell_at(at)]).collect();
            let Some(most_cells) = rooms.iter().copied().reduce(f32::min) else { continue };
            let radius_cells = wanted_cells(line, canvas).min(most_cells).max(LEAST_CELLS);
            line.island_cells = Some(radius_cells);
            if rooms.len() == positions.len() {
                line.width_cells = Some(2.0 * radius_cells / DRY);
                line.bulk = line.bulk.min(radius_cells / DRY / canvas.country.skirt_cells);
            }
        }
    }
}

/// The largest radius for an island in each cell off the `land`, if any crest of `lines` lies there.
fn room_at_sea_cells(lines: &[Line], land: &Grid<bool>) -> Option<Grid<Option<f32>>> {
    let mut crests = lines.iter().filter(|line| line.kind.is_crest()).flat_map(Line::positions);
    crests.any(|at| !land[land.cell_at(at)]).then(|| {
        let offshore_cells = land.distance_cells((SEA_CELLS[1] / SEA_ROOM) as usize);
        offshore_cells.map(|cells| (cells > 0.0).then_some((SEA_ROOM * cells).max(SEA_CELLS[0])))
    })
}

/// The radius of the island of `crest`, if it had all the room.
fn wanted_cells(crest: &Line, canvas: &Canvas) -> f32 {
    let rise_m = top_m(crest, canvas.sea_level_m).map(|top_m| top_m - canvas.sea_level_m);
    let by_rise =
        rise_m.map(|rise_m| (STEEPEST_CLIMB_CELLS * (rise_m / canvas.relief_m).min(1.0)).max(LOW_CELLS));
    crest.width_cells.map(|width_cells| DRY * 0.5 * width_cells).or(by_rise).unwrap_or(USUAL_CELLS)
}

/// The greatest height that is set for `crest`, in water at `level_m`.
fn top_m(crest: &Line, level_m: f32) -> Option<f32> {
    let given_m = crest.knots.iter().filter_map(|knot| knot.given_m).reduce(f32::max);
    given_m.or(crest.rise_m.map(|rise_m| level_m + rise_m))
}

/// Makes the island of `crest` `dry` in `map`, if it has one, and returns the cells that were not dry before.
pub(super) fn raise<T: Copy + PartialEq>(
    map: &mut Grid<T>,
    dry: T,
    crest: &Line,
    canvas: &Canvas,
) -> Vec<usize> {
    let Some(radius_cells) = crest.island_cells else { return Vec::new() };
    let ([swing, bay_radii], bays) = (BAYS, canvas.seed.named("islands").waves());
    let afloat: Vec<_> = crest.positions().filter(|&at| map[map.cell_at(at)] != dry).collect();
    let mut raised = Vec::new();
    for position in afloat {
        for (y, run) in stamp::disc_rows(canvas.size, position, (1.0 + swing) * radius_cells) {
            for x in run {
                let at = Vec2::new(x as f32, y as f32);
                let bay = || (0.7 * bays.at(at - canvas.origin(), bay_radii * radius_cells, 3)).tanh();
                if map[(x, y)] != dry && at.distance(position) < radius_cells * (1.0 + swing * bay()) {
                    map[(x, y)] = dry;
                    raised.push(y * map.columns() + x);
                }
            }
        }
    }
    raised
}

/// An island in a flat whose height or rise is set. Left to grow as the land around does, it would overtop that.
pub(in crate::generator) struct LowIsland {
    cells: Vec<usize>,
    level_m: f32,
    top_m: f32,
}

/// Takes the island of `crest` out of `flats`, unless its top is set to lie under them.
pub(super) fn raise_from_flat(
    flats: &mut Grid<Option<Flat>>,
    crest: &Line,
    canvas: &Canvas,
) -> Option<LowIsland> {
    let Flat { level_m, .. } = crest.positions().find_map(|at| flats[flats.cell_at(at)])?;
    let (top_m, is_afloat) =
        (top_m(crest, level_m), crest.positions().all(|at| flats[flats.cell_at(at)].is_some()));
    if top_m.is_some_and(|top_m| top_m <= level_m) {
        return None;
    }
    let cells = raise(flats, None, crest, canvas);
    top_m.filter(|_| is_afloat).map(|top_m| LowIsland { cells, level_m, top_m })
}

impl LowIsland {
    /// Gives the `crests` on each of `islands` its top, and takes their spurs away.
    pub(super) fn crown(islands: &[Self], crests: &mut Vec<Crest>, canvas: &Canvas) {
        let mut tops_m = Grid::filled(canvas.size, None);
        for island in islands {
            island.cells.iter().for_each(|&cell| tops_m[cell] = Some(island.top_m));
        }
        crests.retain_mut(|crest| {
            let Some(top_m) = tops_m[tops_m.cell_at(crest.pin.position)] else { return true };
            if !crest.is_given {
                (crest.pin.value, crest.is_given) = (top_m, true);
            }
            crest.kind != CrestKind::Spur
        });
    }

    /// Scales the land of each of `islands` down to lie under its top.
    pub(in crate::generator) fn lower(islands: &[Self], heights_m: &mut Field) {
        for &Self { ref cells, level_m, top_m } in islands {
            let rise_m =
                cells.iter().map(|&cell| heights_m[cell] - level_m).fold(f32::MIN_POSITIVE, f32::max);
            let scale = (SHOULDERS * (top_m - level_m) / rise_m).min(1.0);
            cells.iter().for_each(|&cell| heights_m[cell] = lerp(level_m, heights_m[cell], scale));
        }
    }
}
