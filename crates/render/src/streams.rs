//! Where running water shows: in the rivers that were drawn, and in the valleys that drain the most land.

use glam::Vec2;
use ridgeline_terrain::{Drainage, Field, Grid, Link};

/// The share of the map that must drain through a place for a stream to show there undrawn.
const CATCHMENT: f32 = 0.015;
/// As a share of the map's longer side.
const WIDTH: f32 = 0.003;
/// How far from its stroke a river's bed may lie, likewise.
const WANDER: f32 = 0.011;
/// Water crosses a dam up to this share of the map's relief, as surveys are full of small false ones.
const HIGHEST_DAM: f32 = 0.03;

/// Over 0.5 in a stream, and more as it grows.
pub(crate) fn streams(surface_cells: &Field, rivers: &[Vec<Vec2>]) -> Field {
    let sea = surface_cells.map(|height| height <= 0.0);
    let drainage = Drainage::of(surface_cells, Some(&sea));
    let least_cells = CATCHMENT * surface_cells.cells().len() as f32;
    let (lowest, highest) = surface_cells.range();
    let mut is_drawn = springs(rivers, &drainage);
    // The trough is the lowest that the water in a cell has been.
    let (mut catchment_cells, mut trough) = (surface_cells.map(|_| 1.0), surface_cells.clone());
    let mut strength = surface_cells.map(|_| 0.0);
    for Link { from, to } in drainage.downstream() {
        if surface_cells[to] - trough[from] > HIGHEST_DAM * (highest - lowest) {
            continue;
        }
        trough[to] = trough[to].min(trough[from]);
        catchment_cells[to] += catchment_cells[from];
        is_drawn[to] |= is_drawn[from];
        let flow = catchment_cells[from] / least_cells + f32::from(is_drawn[from]);
        let (start, end) = (sea.position_of(from), sea.position_of(to));
        // Ground that was flattened for a town stays dry.
        if flow < 1.0 || is_level(surface_cells, start) {
            continue;
        }
        strength[from] = 0.95 + 0.14 * flow.ln();
        // A diagonal step also wets the two cells beside it, or the stream would be a string of beads.
        for beside in [start.with_x(end.x), start.with_y(end.y)].map(|position| sea.cell_at(position)) {
            strength[beside] = f32::max(strength[beside], 0.3 * strength[from]);
        }
    }
    // The blur rounds off the steps from cell to cell, and makes a stream as wide at any map size.
    let width_cells = (WIDTH * surface_cells.span().max_element()).max(1.0);
    strength.blurred(0.65 * width_cells).map(|strength| strength * width_cells)
}

fn is_level(surface: &Field, position: Vec2) -> bool {
    let height = |offset: Vec2| surface[surface.cell_at(position + 2.0 * offset)];
    [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
        .into_iter()
        .all(|offset| height(offset) == height(Vec2::ZERO))
}

/// Where water must enter to keep `rivers` wet: at each dry place, the cell to either side that drains most.
fn springs(rivers: &[Vec<Vec2>], drainage: &Drainage) -> Grid<bool> {
    let catchment_cells = drainage.catchment_cells();
    let span = catchment_cells.span();
    let reach_cells = (WANDER * span.max_element()).max(1.0);
    let (mut springs, mut is_wet) = (catchment_cells.map(|_| false), catchment_cells.map(|_| false));
    let segments =
        rivers.iter().flat_map(|river| river.array_windows()).map(|ends| ends.map(|end| end * span));
    for [from, to] in segments {
        let aside = (to - from).normalize_or_zero().perp();
        let places = (0..=(from.distance(to) / reach_cells) as usize)
            .map(|step| from.move_towards(to, step as f32 * reach_cells));
        for place in places.filter(|&place| place == place.clamp(Vec2::ZERO, span)) {
            let steps = -2 * reach_cells as i32..=2 * reach_cells as i32;
            let across = steps.map(|step| catchment_cells.cell_at(place + 0.5 * step as f32 * aside));
            if across.clone().any(|cell| is_wet[cell]) {
                continue;
            }
            let spring = across.max_by(|&a, &b| catchment_cells[a].total_cmp(&catchment_cells[b]));
            let course = std::iter::successors(spring, |&cell| drainage.receiver(cell));
            for (step, cell) in course.enumerate() {
                springs[cell] |= step == 0;
                if std::mem::replace(&mut is_wet[cell], true) {
                    break;
                }
            }
        }
    }
    springs
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Valleys every 8 cells, too narrow to gather a stream by y = 60, that fall to the south.
    fn furrows() -> Field {
        Field::from_fn([257, 257], |x, y| 100.0 + (x % 8).abs_diff(4) as f32 - 0.1 * y as f32)
    }

    #[test]
    fn a_drawn_river_has_water_in_its_bed_from_its_source() {
        let beside_a_bed = vec![Vec2::new(101.5, 20.0) / 256.0, Vec2::new(101.5, 200.0) / 256.0];
        let water = streams(&furrows(), &[beside_a_bed]);
        assert!(water[(100, 25)] > 0.5 && water[(100, 60)] > 0.5);
        assert!(water[(100, 10)] < 0.1 && water[(102, 60)] < 0.1 && water[(108, 60)] < 0.1);
    }

    #[test]
    fn no_stream_climbs_out_of_a_dammed_valley() {
        let dammed = Field::from_fn([65, 65], |x, y| {
            100.0 + 3.0 * x.abs_diff(32) as f32 - 0.5 * y as f32
                + (20.0 - 2.0 * y.abs_diff(54) as f32).max(0.0)
        });
        let water = streams(&dammed, &[]);
        assert!(water[(32, 35)] > 0.5 && water[(32, 52)] < 0.5);
    }
}
