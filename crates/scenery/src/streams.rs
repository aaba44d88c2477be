//! Where running water shows: in the rivers that were drawn, and in the valleys that drain the most land.

use std::collections::BTreeMap;

use glam::Vec2;
use ridgeline_terrain::{Drainage, Field, Grid, Link, Terrain};

use crate::{above_sea_cells, within};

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
/// Along the longer side of the copy that water is routed on, which bounds its time and memory.
const MOST_SAMPLES: usize = 2049;
/// The flow of a drawn river at its source.
const SPRING_FLOW: f32 = 0.3;
/// Beside trees and houses of true size a drawn river is at least this wide, unless that is more than
/// the next, which is a share of the map's longer side.
const LEAST_DRAWN_M: f32 = 10.0;
const MOST_WIDENED: f32 = 0.008;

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
    is_drawn: bool,
    /// The cell of its largest tributary.
    above: Option<usize>,
    below: usize,
}

/// Where the rain on a terrain runs.
pub struct Streams {
    /// The copy of the ground that it was routed on, as [`above_sea_cells`] gives it.
    pub above_sea_cells: Field,
    pub(crate) catchment_cells: Field,
    crossings: BTreeMap<usize, Crossing>,
    least_drawn_width: f32,
}

impl Streams {
    /// Routes the water on `terrain`, and keeps its drawn rivers wet.
    pub fn of(terrain: &Terrain) -> Self {
        let above_sea_cells = above_sea_cells(terrain, &within(MOST_SAMPLES, &terrain.ground.heights_m));
        let surface_cells = above_sea_cells.map(|height| height.max(0.0));
        let drainage = Drainage::of(&surface_cells, Some(&surface_cells.map(|height| height <= 0.0)));
        let catchment_cells = drainage.catchment_cells();
        let rivers = [&terrain.rivers[..], &terrain.traced_rivers].concat();
        let springs = springs(&rivers, &drainage, &catchment_cells);
        let crossings = smoothed(crossings(&surface_cells, &drainage, springs), surface_cells.span());
        let least_drawn_width = (LEAST_DRAWN_M / terrain.ground.extent_m().max_element()).min(MOST_WIDENED);
        Self { above_sea_cells, catchment_cells, crossings, least_drawn_width }
    }

    /// Every piece of every stream.
    pub fn reaches(&self) -> Vec<Reach> {
        self.crossings.values().map(|crossing| self.reach(crossing)).collect()
    }

    /// How far from a stream its damp ground reaches.
    pub fn damp_cells(&self) -> f32 {
        (DAMP * self.above_sea_cells.span().max_element()).max(2.0)
    }

    /// The reaches of each stream, from its source to where it ends or meets a larger one.
    pub(crate) fn courses(&self) -> impl Iterator<Item = Vec<Reach>> {
        let next = |&(&cell, crossing): &(&usize, &Crossing)| {
            self.crossings.get_key_value(&crossing.below).filter(|(_, below)| below.above == Some(cell))
        };
        self.crossings.iter().filter(|(_, crossing)| crossing.above.is_none()).map(move |source| {
            std::iter::successors(Some(source), next).map(|(_, crossing)| self.reach(crossing)).collect()
        })
    }

    /// The width of a drawn river where it passes a place, as a share of the map's longer side.
    pub(crate) fn drawn_width(&self, across: Vec2) -> f32 {
        let catchment_cells = &self.catchment_cells;
        let drained_cells = catchment_cells[catchment_cells.cell_at(across * catchment_cells.span())];
        self.width(SPRING_FLOW + drained_cells / (CATCHMENT * catchment_cells.cells().len() as f32), true)
    }

    fn reach(&self, &Crossing { middle, flow, is_drawn, below, .. }: &Crossing) -> Reach {
        let samples = &self.above_sea_cells;
        let end = self.crossings.get(&below).map_or_else(|| samples.position_of(below), |below| below.middle);
        Reach { ends: [middle, end].map(|end| end / samples.span()), width: self.width(flow, is_drawn) }
    }

    fn width(&self, flow: f32, is_drawn: bool) -> f32 {
        // A river still widens from its spring.
        let least = if is_drawn { self.least_drawn_width * (0.2 + 0.4 * flow).min(1.0) } else { 0.0 };
        (WIDTH * flow.powf(0.33).min(2.2)).max(least)
    }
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
        let flow = catchment_cells[from] / least_cells - if is_drawn[from] { -SPRING_FLOW } else { 1.0 };
        // Ground that was flattened for a town stays dry.
        if flow < 0.0 || is_level(surface_cells, surface_cells.position_of(from)) {
            continue;
        }
        let above = tributaries.get(&from).map(|&(cell, _)| cell);
        let middle = surface_cells.position_of(from);
        crossings.insert(from, Crossing { middle, flow, is_drawn: is_drawn[from], above, below: to });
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
