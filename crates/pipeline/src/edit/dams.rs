//! Letting out the water that an edit would hold back, by ways that lie within its reach.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use ridgeline_terrain::{Drainage, Field, Grid, Link, Seed, smoothstep};

use crate::generator::{Canvas, stamp};

/// Shallower water than this share of the relief is no pond.
const PUDDLE: f32 = 1e-4;
/// Within the reach, this much is left to silt up, and a deeper hollow is let out.
const SILT: f32 = 0.006;
/// Each round lets out the lowest place of every pond, which may leave smaller ones.
const MOST_ROUNDS: usize = 12;
/// A way out goes a cell further to spare a cut of this share of the relief.
const DETOUR: f32 = 0.004;
const WANDER_CELLS: f32 = 14.0;
/// At the edge of the reach a valley has no room for its outer side, so there a step costs this many more.
const EDGE_DETOUR: f32 = 12.0;
/// The least fall of a channel, and of silt.
const LEAST_SLOPE: f32 = 1e-4;
/// A channel's valley is about a cell wider on each side for this share of the relief in depth, and between these.
const VALLEY_DEPTH: f32 = 0.004;
const VALLEY_CELLS: [f32; 2] = [3.0, 16.0];
/// Within this distance of a lake or a basin, its sides are cut back less.
const BANK_CELLS: usize = 7;

/// `heights_m` with no more water standing outside the reach than on `old_m`. If it `silts`, none stands inside.
pub(super) fn drained(
    mut heights_m: Field,
    old_m: &Field,
    shares: &Field,
    is_level: &Grid<bool>,
    canvas: &Canvas,
    silts: bool,
) -> Field {
    let sinks = heights_m.zip(is_level, |height_m, is_level| is_level || height_m <= canvas.sea_level_m);
    let is_free = shares.zip(&sinks, |share, is_sink| share > 0.0 && !is_sink);
    let room = shares.zip(&is_free, |share, is_free| is_free.then(|| smoothstep(0.0, 0.5, share)));
    // The banks of a lake must go on holding it.
    let side_room = room.zip(&is_level.distance_cells(BANK_CELLS), |room, cells| {
        room.unwrap_or(0.0) * smoothstep(2.0, BANK_CELLS as f32, cells)
    });
    let to_free_cells = is_free.distance_cells(2);
    let (was_m, puddle_m) =
        (Drainage::of(old_m, Some(&sinks)).filled(old_m.clone(), 0.0), PUDDLE * canvas.relief_m);
    let mut drainage = Drainage::of(&heights_m, Some(&sinks));
    let shore_m = canvas.sea_level_m + puddle_m;
    for _ in 0..MOST_ROUNDS {
        let water_m = drainage.filled(heights_m.clone(), 0.0);
        let allowed_m = |cell: usize| match is_free[cell] {
            true if silts => heights_m[cell] + SILT * canvas.relief_m,
            true => heights_m[cell] + SILT * canvas.relief_m + was_m[cell] - old_m[cell],
            false if to_free_cells[cell] < 1.5 => was_m[cell].max(heights_m[cell]),
            _ => f32::MAX,
        };
        let mut flooded: Vec<_> =
            (0..water_m.cells().len()).filter(|&cell| water_m[cell] - puddle_m > allowed_m(cell)).collect();
        flooded
            .sort_by(|&a, &b| water_m[a].total_cmp(&water_m[b]).then(allowed_m(a).total_cmp(&allowed_m(b))));
        flooded.dedup_by_key(|cell| water_m[*cell]);
        let mut floor_m = heights_m.clone();
        for start in flooded {
            let level_m = allowed_m(start);
            let way = way_out(start, level_m, &heights_m, &water_m, &room, canvas);
            let Some((&outlet, channel)) = way.split_first() else { continue };
            let fall_m =
                ((level_m - water_m[outlet]) / way.len() as f32).min(40.0 * LEAST_SLOPE * canvas.cell_m);
            for (steps, &cell) in (1..).zip(channel.iter().rev()).filter(|&(_, &cell)| is_free[cell]) {
                floor_m[cell] = floor_m[cell].min((level_m - fall_m * steps as f32).max(shore_m));
            }
        }
        if floor_m == heights_m {
            break;
        }
        heights_m = valleys_along(&floor_m, &heights_m, &side_room, canvas);
        drainage = Drainage::of(&heights_m, Some(&sinks));
    }
    if silts {
        let mut water_m = heights_m.clone();
        for Link { from, to } in drainage.downstream().rev() {
            let fall_m = if is_free[from] { LEAST_SLOPE * canvas.cell_m } else { 0.0 };
            water_m[from] = water_m[from].max(water_m[to] + fall_m);
        }
        heights_m.update(
            &water_m.zip(&is_free, |water_m, is_free| is_free.then_some(water_m)),
            |height_m, silt_m| silt_m.unwrap_or(height_m),
        );
    }
    heights_m
}

/// `heights_m` with a valley to hold each channel of `floor_m`. Its sides are lowered and not planed, so they keep their
/// spurs. They have `room` from 0 at the edge of the reach to 1.
fn valleys_along(floor_m: &Field, heights_m: &Field, room: &Field, canvas: &Canvas) -> Field {
    let mut sides = heights_m.map(|height_m| (height_m, height_m));
    for cell in (0..floor_m.cells().len()).filter(|&cell| floor_m[cell] < heights_m[cell]) {
        let (level_m, depth_m) = (floor_m[cell], heights_m[cell] - floor_m[cell]);
        let radius_cells =
            (VALLEY_CELLS[0] + depth_m / (VALLEY_DEPTH * canvas.relief_m)).min(VALLEY_CELLS[1]);
        stamp::disc(&mut sides, floor_m.position_of(cell), radius_cells, |(was_m, side_m), distance| {
            let share = (1.0 - distance / radius_cells).max(0.0).powf(1.5);
            *side_m = side_m.min(*was_m - share * depth_m.min(*was_m - level_m));
        });
    }
    let mut heights_m = sides.zip(room, |(was_m, side_m), room| was_m + room * (side_m - was_m));
    heights_m.update(floor_m, f32::min);
    heights_m
}

/// The cells of the cheapest channel at `level_m` from `start` to lower water, the outlet first, by Dijkstra's
/// algorithm. There are none if it has no way through what has `room`.
fn way_out(
    start: usize,
    level_m: f32,
    heights_m: &Field,
    water_m: &Field,
    room: &Grid<Option<f32>>,
    canvas: &Canvas,
) -> Vec<usize> {
    let ([columns, rows], ease) = (heights_m.size(), Seed::new(0).named("ways out").waves());
    let (mut came_from, mut waiting) = (HashMap::new(), BinaryHeap::from([Reverse((0_u64, start, start))]));
    while let Some(Reverse((cost, cell, before))) = waiting.pop() {
        if came_from.contains_key(&cell) {
            continue;
        }
        came_from.insert(cell, before);
        let (x, y) = (cell % columns, cell / columns);
        if water_m[cell] < level_m {
            return std::iter::successors(Some(cell), |cell| Some(came_from[cell]).filter(|&it| it != start))
                .collect();
        }
        if cell != start && room[cell].is_none() && heights_m[cell] > level_m {
            continue;
        }
        for (near_x, near_y) in (y.saturating_sub(1)..(y + 2).min(rows)).flat_map(|near_y| {
            (x.saturating_sub(1)..(x + 2).min(columns)).map(move |near_x| (near_x, near_y))
        }) {
            let near = near_y * columns + near_x;
            let cut = (heights_m[near] - level_m).max(0.0) / (DETOUR * canvas.relief_m);
            // On even ground the cheapest way would be dead straight.
            let whim = ease.at(heights_m.position_of(near), WANDER_CELLS, 2).exp();
            let cramped = 1.0 + EDGE_DETOUR * room[near].map_or(0.0, |room| 1.0 - room);
            let length = whim * cramped * if near_x != x && near_y != y { 141.0 } else { 100.0 };
            if !came_from.contains_key(&near) {
                waiting.push(Reverse((cost + (length * (1.0 + cut)) as u64, near, cell)));
            }
        }
    }
    Vec::new()
}
