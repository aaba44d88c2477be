//! Where running water shows: in the rivers that were drawn, and in the valleys that drain the most land.

use std::collections::BTreeMap;

use glam::Vec2;
use ridgeline_terrain::{Drainage, Field, Grid, Link};

use crate::texture::{Texel, texel};

/// The share of the map that must drain through a place for a stream to show there undrawn.
const CATCHMENT: f32 = 0.012;
/// The width of a stream that drains twice as much, as a share of the map's longer side.
const WIDTH: f32 = 0.0012;
/// How far from a stream its damp ground reaches, likewise.
const DAMP: f32 = 0.011;
/// How far from its stroke a river's bed may lie, likewise.
const WANDER: f32 = 0.011;
/// Water crosses a dam up to this share of the map's relief, as surveys are full of small false ones.
const HIGHEST_DAM: f32 = 0.03;

/// A short, straight piece of a stream.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    /// From the west and the north edge, 0 to 1, upstream first.
    pub ends: [Vec2; 2],
    /// As a share of the map's longer side.
    pub width: f32,
}

/// Where a stream crosses a cell.
#[derive(Clone, Copy)]
struct Crossing {
    middle: Vec2,
    /// 0 where a stream starts, and 1 where it drains twice [`CATCHMENT`].
    flow: f32,
    /// The cell of its largest tributary.
    above: Option<usize>,
    below: usize,
}

pub(crate) fn damp_cells(surface: &Field) -> f32 {
    (DAMP * surface.span().max_element()).max(2.0)
}

/// The streams on `surface_cells`, which include the `rivers` that were drawn.
pub(crate) fn streams(
    surface_cells: &Field,
    drainage: &Drainage,
    catchment_cells: &Field,
    rivers: &[Vec<Vec2>],
) -> Vec<Reach> {
    let span = surface_cells.span();
    let crossings =
        smoothed(crossings(surface_cells, drainage, springs(rivers, drainage, catchment_cells)), span);
    let reach = |&Crossing { middle, flow, below, .. }: &Crossing| {
        let end =
            crossings.get(&below).map_or_else(|| surface_cells.position_of(below), |below| below.middle);
        Reach { ends: [middle / span, end / span], width: WIDTH * flow.powf(0.33).min(2.2) }
    };
    crossings.values().map(reach).collect()
}

/// The shader's `stream_map`, on the samples of `surface`. It holds the way to each stream, so banks
/// are smooth from any distance.
pub(crate) fn stream_map(streams: &[Reach], surface: &Field) -> Grid<Texel> {
    let (span, damp) = (surface.span(), damp_cells(surface));
    // For each cell, the way to the nearest stream, and its half width.
    let mut nearest = surface.map(|_| Vec2::new(damp, 0.0).extend(0.0));
    for Reach { ends, width } in streams {
        let [start, end] = ends.map(|end| end * span);
        let [least, most] = [start.min(end) - damp, start.max(end) + damp + 1.0]
            .map(|corner| corner.clamp(Vec2::ZERO, span).to_array().map(|along| along as usize));
        let along = (end - start) / start.distance_squared(end).max(1e-6);
        for (x, y) in (least[1]..=most[1]).flat_map(|y| (least[0]..=most[0]).map(move |x| (x, y))) {
            let here = Vec2::new(x as f32, y as f32);
            let way = start.lerp(end, (here - start).dot(along).clamp(0.0, 1.0)) - here;
            if way.length_squared() < nearest[(x, y)].truncate().length_squared() {
                nearest[(x, y)] = way.extend(0.5 * width * span.max_element());
            }
        }
    }
    nearest.map(|known| {
        let way = known.truncate() / damp;
        texel((0.5 + 0.5 * way).extend(way.length()).extend(known.z / damp))
    })
}

/// By cell. `is_drawn` starts as the springs.
fn crossings(
    surface_cells: &Field,
    drainage: &Drainage,
    mut is_drawn: Grid<bool>,
) -> BTreeMap<usize, Crossing> {
    let least_cells = CATCHMENT * surface_cells.cells().len() as f32;
    let (lowest, highest) = surface_cells.range();
    // The trough is the lowest that the water in a cell has been.
    let (mut catchment_cells, mut trough) = (surface_cells.map(|_| 1.0), surface_cells.clone());
    let (mut crossings, mut tributaries) = (BTreeMap::new(), BTreeMap::<usize, (usize, f32)>::new());
    for Link { from, to } in drainage.downstream() {
        if surface_cells[to] - trough[from] > HIGHEST_DAM * (highest - lowest) {
            continue;
        }
        trough[to] = trough[to].min(trough[from]);
        catchment_cells[to] += catchment_cells[from];
        is_drawn[to] |= is_drawn[from];
        let flow = catchment_cells[from] / least_cells - if is_drawn[from] { -0.3 } else { 1.0 };
        // Ground that was flattened for a town stays dry.
        if flow < 0.0 || is_level(surface_cells, surface_cells.position_of(from)) {
            continue;
        }
        let above = tributaries.get(&from).map(|&(cell, _)| cell);
        crossings.insert(from, Crossing { middle: surface_cells.position_of(from), flow, above, below: to });
        if tributaries.get(&to).is_none_or(|&(_, other_flow)| other_flow < flow) {
            tributaries.insert(to, (from, flow));
        }
    }
    crossings
}

/// Rounds off the steps from cell to cell. A tributary bends to meet its trunk, and never the reverse.
fn smoothed(mut crossings: BTreeMap<usize, Crossing>, span: Vec2) -> BTreeMap<usize, Crossing> {
    for _ in 0..(span.max_element() / 200.0).clamp(3.0, 8.0) as usize {
        let middle_of = |cell| crossings.get(&cell).map(|crossing| crossing.middle);
        let eased = |(&cell, &crossing): (&usize, &Crossing)| {
            let ends = crossing.above.and_then(middle_of).zip(middle_of(crossing.below));
            let between = ends.map_or(crossing.middle, |(above, below)| above.midpoint(below));
            (cell, Crossing { middle: crossing.middle.midpoint(between), ..crossing })
        };
        crossings = crossings.iter().map(eased).collect();
    }
    crossings
}

fn is_level(surface: &Field, position: Vec2) -> bool {
    let height = |offset: Vec2| surface[surface.cell_at(position + 2.0 * offset)];
    [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
        .into_iter()
        .all(|offset| height(offset) == height(Vec2::ZERO))
}

/// Where water must enter to keep `rivers` wet: at each dry place, the cell to either side that drains most.
fn springs(rivers: &[Vec<Vec2>], drainage: &Drainage, catchment_cells: &Field) -> Grid<bool> {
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

    /// 1 where a sample lies in a stream.
    fn water(surface_cells: &Field, rivers: &[Vec<Vec2>]) -> Field {
        let drainage = Drainage::of(surface_cells, None);
        let map = stream_map(
            &streams(surface_cells, &drainage, &drainage.catchment_cells(), rivers),
            surface_cells,
        );
        map.map(|[.., distance, half_width]| f32::from(distance < half_width))
    }

    /// Valleys every 8 cells, too narrow to gather a stream by y = 60, that fall to the south.
    fn furrows() -> Field {
        Field::from_fn([257, 257], |x, y| 100.0 + (x % 8).abs_diff(4) as f32 - 0.1 * y as f32)
    }

    #[test]
    fn a_drawn_river_has_water_in_its_bed_from_its_source() {
        let beside_a_bed = vec![Vec2::new(101.5, 20.0) / 256.0, Vec2::new(101.5, 200.0) / 256.0];
        let water = water(&furrows(), &[beside_a_bed]);
        assert!(water[(100, 25)] > 0.5 && water[(100, 60)] > 0.5);
        assert!(water[(100, 10)] < 0.1 && water[(102, 60)] < 0.1 && water[(108, 60)] < 0.1);
    }

    #[test]
    fn no_stream_climbs_out_of_a_dammed_valley() {
        let dammed = Field::from_fn([65, 65], |x, y| {
            100.0 + 3.0 * x.abs_diff(32) as f32 - 0.5 * y as f32
                + (20.0 - 2.0 * y.abs_diff(54) as f32).max(0.0)
        });
        let water = water(&dammed, &[]);
        assert!(water[(32, 35)] > 0.5 && water[(32, 52)] < 0.5);
    }
}
