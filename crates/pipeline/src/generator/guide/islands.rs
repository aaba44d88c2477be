//! Ridges and peaks that stand out of the sea, or out of a lake or a basin that was drawn before them.

use std::collections::{HashMap, HashSet};

use glam::Vec2;
use ridgeline_terrain::{Grid, line_length, signed_area};

use super::{Flat, LowIsland, STEEPEST_CLIMB_CELLS};
use crate::generator::canvas::Canvas;
use crate::generator::line::{Knot, Line};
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
/// This many discs along each radius of a crest give the same outline as all of them, and bound the work on a scribble.
const DISCS_PER_RADIUS: f32 = 4.0;
/// A coast is made ragged by up to this much afterward.
const STRAY_CELLS: f32 = 4.0;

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
    let rise_m = crest.top_m(canvas.sea_level_m).map(|top_m| top_m - canvas.sea_level_m);
    let by_rise =
        rise_m.map(|rise_m| (STEEPEST_CLIMB_CELLS * (rise_m / canvas.relief_m).min(1.0)).max(LOW_CELLS));
    crest.width_cells.map(|width_cells| DRY * 0.5 * width_cells).or(by_rise).unwrap_or(USUAL_CELLS)
}

/// Adds the island of `crest` to the `land`, if it has one.
pub(super) fn raise_from_sea(land: &mut Grid<bool>, crest: &Line, canvas: &Canvas) -> Option<LowIsland> {
    let radius_cells = crest.island_cells?;
    let afloat: Vec<_> = crest.positions().filter(|&at| !land[land.cell_at(at)]).collect();
    let cells = raise(land, true, &afloat, radius_cells, canvas);
    LowIsland::of(crest, cells, canvas.sea_level_m).filter(|_| afloat.len() == crest.knots.len())
}

/// Takes it out of `flats`, but for any part that is set to lie under them.
pub(super) fn raise_from_flat(
    flats: &mut Grid<Option<Flat>>,
    crest: &Line,
    canvas: &Canvas,
) -> Option<LowIsland> {
    let radius_cells = crest.island_cells?;
    let level_m = |knot: &Knot| Some(flats[flats.cell_at(knot.position)]?.level_m);
    let emerges =
        |knot: &&Knot| level_m(knot).is_some_and(|level_m| knot.given_m.is_none_or(|it| it > level_m));
    let afloat: Vec<_> = crest.knots.iter().filter(emerges).map(|knot| knot.position).collect();
    let one_level_m =
        level_m(&crest.knots[0]).filter(|&first_m| crest.knots.iter().all(|it| level_m(it) == Some(first_m)));
    let cells = raise(flats, None, &afloat, radius_cells, canvas);
    LowIsland::of(crest, cells, one_level_m?)
}

/// Makes `map` `dry` around the places that are `afloat`. Returns the cells that were wet there, out to where a shore may stray.
fn raise<T: Copy + PartialEq>(
    map: &mut Grid<T>,
    dry: T,
    afloat: &[Vec2],
    radius_cells: f32,
    canvas: &Canvas,
) -> Vec<usize> {
    let ([swing, bay_radii], bays) = (BAYS, canvas.seed.named("islands").waves());
    let (mut squares, mut nearest) = (HashSet::new(), HashMap::new());
    let is_first = |at: &&Vec2| {
        squares.insert((*at * DISCS_PER_RADIUS / radius_cells).floor().to_array().map(|at| at as i32))
    };
    for &position in afloat.iter().filter(is_first) {
        for (y, run) in stamp::disc_rows(canvas.size, position, (1.0 + swing) * radius_cells + STRAY_CELLS) {
            for cell in run.map(|x| y * canvas.size[0] + x).filter(|&cell| map[cell] != dry) {
                let cells = nearest.entry(cell).or_insert(f32::MAX);
                *cells = map.position_of(cell).distance(position).min(*cells);
            }
        }
    }
    nearest.retain(|&cell, to_crest_cells| {
        let bay = bays.at(map.position_of(cell) - canvas.origin(), bay_radii * radius_cells, 3);
        let offshore_cells = *to_crest_cells - radius_cells * (1.0 + swing * (0.7 * bay).tanh());
        if offshore_cells < 0.0 {
            map[cell] = dry;
        }
        offshore_cells < STRAY_CELLS
    });
    nearest.into_keys().collect()
}
