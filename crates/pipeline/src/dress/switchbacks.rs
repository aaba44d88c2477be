//! Another way for the stretches of a road that are steeper than it may be.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use glam::Vec2;
use ridgeline_terrain::{Footprint, Grid, Patch, bounds, line_length, spaced};

use super::grading::{WET_COST, earthworks_m, held_m, smoothed};
use super::hairpins::opened;
use super::{Plan, Water};
use crate::landforms::heights_along;

/// A way is looked for on at most this many cells along a side, each at least a road wide.
const SEARCH_CELLS: f32 = 96.0;
/// A step goes up to this many cells, so that it can cross a steep slope at a slight angle.
const STRIDE: i32 = 6;
/// A way aims at this share of its grade, since rounding its bends shortens it.
const AIM: f32 = 0.8;
/// What a cell costs: for the square of its excess over that grade, and for the square of the slope across it.
const STEEP_COST: f32 = 120.0;
const HILLSIDE_COST: f32 = 1.5;
/// What turning right round costs, in cells.
const HAIRPIN_COST: f32 = 36.0;
/// A long step that is this many times too steep is not tried.
const HOPELESS: f32 = 2.5;
const MOST_DETOURS: usize = 16;

/// `line_m`, whose points are evenly spaced, with detours where it cannot keep to `grade`. There is none if it can,
/// or if no detour does better.
pub(super) fn eased(
    line_m: &[Vec2],
    grade: f32,
    width_m: f32,
    (plan, water): (&Plan, &Water),
    land: &dyn Fn(Footprint) -> Patch,
) -> Option<Vec<Vec2>> {
    let step_m = line_length(line_m) / line_m.len().checked_sub(1).filter(|&steps| steps > 1)? as f32;
    let excess_m = |line_m: &[Vec2]| -> Vec<f32> {
        let land_m: Vec<_> =
            heights_along(line_m, step_m, land).into_iter().map(|it| it.max(plan.sea_level_m)).collect();
        let levels_m = held_m(&land_m, grade * step_m, earthworks_m(width_m));
        levels_m
            .array_windows()
            .map(|[from_m, to_m]| ((to_m - from_m).abs() - 1.05 * grade * step_m).max(0.0))
            .collect()
    };
    let (before_m, mut eased_m, mut next) = (excess_m(line_m), Vec::new(), 0);
    for stretch in steep_stretches(&before_m, grade * step_m).into_iter().take(MOST_DETOURS) {
        let (drawn_m, lacking_m) =
            (&line_m[stretch.start..=stretch.end], before_m[stretch.clone()].iter().sum::<f32>());
        let [least_m, most_m] = bounds(drawn_m.iter().copied());
        let margin_m = (0.35 * least_m.distance(most_m)).max(20.0 * width_m);
        let spacing_m = (((most_m - least_m).max_element() + 2.0 * margin_m) / SEARCH_CELLS).max(width_m);
        let corners_m =
            [least_m - margin_m, most_m + margin_m].map(|it| plan.ground.footprint.nearest_m(it).as_dvec2());
        let ground = land(Footprint::around(corners_m, spacing_m.into()));
        let is_wet = |at_m| water.is_near(plan, at_m, 0.5 * spacing_m);
        let way_m =
            cheapest(&ground, [drawn_m[0], drawn_m[drawn_m.len() - 1]], AIM * grade, is_wet, |at_m| {
                plan.holds(at_m)
            });
        let way_m = spaced(&smoothed(spaced(&way_m, step_m), 1.0), step_m);
        if way_m.len() > 2 && excess_m(&way_m).iter().sum::<f32>() < 0.25 * lacking_m {
            eased_m.extend(line_m[next..stretch.start].iter().chain(&way_m));
            next = stretch.end + 1;
        }
    }
    eased_m.extend(&line_m[next..]);
    (next > 0)
        .then(|| spaced(&smoothed(opened(spaced(&eased_m, step_m), step_m, width_m, grade), 1.0), step_m))
}

/// The steps that have an `excess_m` over `rise_m`, with enough of the road before and after to turn off it.
fn steep_stretches(excess_m: &[f32], rise_m: f32) -> Vec<Range<usize>> {
    let mut stretches = Vec::<Range<usize>>::new();
    for (index, &over_m) in excess_m.iter().enumerate().filter(|(_, over_m)| **over_m > 0.0) {
        let lead = 24 + (4.0 * over_m / rise_m).min(40.0) as usize;
        let mut wanted = index.saturating_sub(lead)..(index + lead).min(excess_m.len());
        while let Some(last) = stretches.pop_if(|last| last.end + 1 >= wanted.start) {
            wanted = last.start.min(wanted.start)..last.end.max(wanted.end);
        }
        stretches.push(wanted);
    }
    stretches
}

/// The cheapest way over `ground` between two ends, by Dijkstra's algorithm. A cell remembers only the best way into it
/// with the hill on the left, and the best with it on the right. That is nearly as good as every heading, and far quicker.
fn cheapest(
    ground: &Patch,
    ends_m: [Vec2; 2],
    grade: f32,
    is_wet: impl Fn(Vec2) -> bool,
    is_on_map: impl Fn(Vec2) -> bool,
) -> Vec<Vec2> {
    let Patch { footprint, heights_m } = ground;
    let (cell_m, columns) = (footprint.cell_m(), heights_m.columns());
    let position_m = |cell: usize| footprint.position_m((cell % columns, cell / columns));
    let tolls = Grid::from_fn(footprint.size, |x, y| {
        let (at_m, slope) = (footprint.position_m((x, y)), heights_m.gradient(x, y).length() / cell_m);
        is_on_map(at_m).then(|| 1.0 + WET_COST * f32::from(is_wet(at_m)) + HILLSIDE_COST * slope * slope)
    });
    let near =
        (-STRIDE..=STRIDE).flat_map(|x| (-STRIDE..=STRIDE).map(move |y| Vec2::new(x as f32, y as f32)));
    let is_multiple = |step: &Vec2| (2..=STRIDE).any(|times| step % times as f32 == Vec2::ZERO);
    let steps: Vec<_> = near.filter(|step| !is_multiple(step)).collect();
    let [start, goal] = ends_m.map(|end_m| heights_m.cell_at(footprint.cells_at(end_m)));

    // A state is twice a cell, and one more with the hill on the right.
    let (mut costs, mut came_from) =
        (vec![f32::MAX; 2 * tolls.cells().len()], vec![2 * start; 2 * tolls.cells().len()]);
    let (mut waiting, mut last) = (BinaryHeap::from([Reverse((0_u32, 2 * start))]), 2 * start);
    costs[2 * start] = 0.0;
    while let Some(Reverse((cost, state))) = waiting.pop() {
        let (cost, cell) = (f32::from_bits(cost), state / 2);
        if cell == goal {
            last = state;
            break;
        }
        if cost > costs[state] {
            continue;
        }
        let (at, uphill) = (heights_m.position_of(cell), heights_m.gradient(cell % columns, cell / columns));
        let heading = (at - heights_m.position_of(came_from[state] / 2)).normalize_or_zero();
        for &step in
            steps.iter().filter(|&&step| at + step == (at + step).clamp(Vec2::ZERO, heights_m.span()))
        {
            let (to, cells) = (heights_m.cell_at(at + step), step.length());
            let (next, allowed_m) =
                (2 * to + usize::from(step.perp_dot(uphill) > 0.0), cells * cell_m * grade);
            let is_hopeless = cells > 1.5 && (heights_m[to] - heights_m[cell]).abs() > HOPELESS * allowed_m;
            let toll = tolls[to].or((to == goal).then_some(1.0));
            let Some(toll) = toll.filter(|toll| !is_hopeless && cost + cells * toll < costs[next]) else {
                continue;
            };
            let middle_m = heights_m.sample(at + 0.5 * step);
            let excess =
                (((middle_m - heights_m[cell]).abs() + (heights_m[to] - middle_m).abs()) / allowed_m - 1.0)
                    .max(0.0);
            let turn = if cell == start { 0.0 } else { (0.5 - 0.5 * heading.dot(step / cells)).max(0.0) };
            let total =
                cost + cells * (toll + STEEP_COST * excess * (0.2 + excess)) + HAIRPIN_COST * turn.powf(0.75);
            if total < costs[next] {
                (costs[next], came_from[next]) = (total, state);
                waiting.push(Reverse((total.to_bits(), next)));
            }
        }
    }
    let states = std::iter::successors(Some(came_from[last]), |&state| Some(came_from[state]));
    let between_m = states.take_while(|&state| state != 2 * start).map(|state| position_m(state / 2));
    let mut way_m: Vec<_> = [ends_m[1]].into_iter().chain(between_m).chain([ends_m[0]]).collect();
    way_m.reverse();
    way_m
}
