//! Rivers: which way each flows, where it ends, and a bed that never rises.

use std::collections::HashMap;

use glam::Vec2;
use ridgeline_terrain::{Drainage, Field, Grid, Pin, lerp, smoothstep, steadied};

use super::STEEPEST_CLIMB_CELLS;
use crate::generator::canvas::{Canvas, Knot, Line, evenly_spaced, wander};
use crate::generator::stamp;

/// A river that ends this near to water or the edge is taken to reach it.
const SNAP_CELLS: f32 = 7.0;
/// Left to itself, a river loses all but 1/e of its height above the sea over this distance.
const DESCENT_CELLS: f32 = 300.0;

/// To meet other water, a river falls at most by the whole relief over this many of its knots.
const STEEPEST_FALL_KNOTS: f32 = 150.0;

pub(super) struct River {
    /// From source to mouth.
    pub(super) bed: Vec<Pin>,
    pub(super) is_surveyed: bool,
}

/// Lays `lines` on `heights_m`. `water_m` has the level of the water that they may reach, and gains theirs.
pub(super) fn lay<'a>(
    lines: impl Iterator<Item = &'a Line>,
    heights_m: &Field,
    water_m: &mut Grid<Option<f32>>,
    canvas: &Canvas,
) -> Vec<River> {
    let mut network = Network { heights_m, water_m, canvas, drainage: None, rivers: Vec::new() };
    let on_map = |line: &&Line| line.knots.iter().any(|knot| canvas.inset_cells(knot.position) >= 0.0);
    let mut waiting: Vec<_> = lines.filter(on_map).collect();
    // Trunks come before their tributaries: first whatever has a way out, then whatever joins that.
    while !waiting.is_empty() {
        let before = waiting.len();
        waiting.retain(|line| {
            let is_ready =
                line.is_surveyed() || ends(&line.knots).iter().any(|&end| network.outlet(end).is_some());
            if is_ready {
                network.add(line);
            }
            !is_ready
        });
        if waiting.len() == before {
            network.add(waiting.remove(0));
        }
    }
    network.rivers
}

/// Cuts back whatever stands too steeply over `rivers`, so that one drawn through a ridge gets a gap.
pub(super) fn open_valleys<'a>(
    heights_m: &mut Field,
    rivers: impl Iterator<Item = &'a River>,
    canvas: &Canvas,
) {
    let mut rivers = rivers.peekable();
    if rivers.peek().is_none() {
        return;
    }
    let mut ceiling_m = Field::filled(canvas.quarter_size(), heights_m.range().1 + 0.2 * canvas.relief_m);
    let scale = ceiling_m.span() / canvas.span();
    let climb_m = canvas.relief_m / STEEPEST_CLIMB_CELLS / scale.x;
    for pin in rivers.flat_map(|river| river.bed.iter().step_by(3)) {
        stamp::disc(
            &mut ceiling_m,
            pin.position * scale,
            1.3 * STEEPEST_CLIMB_CELLS * scale.x,
            |ceiling_m, distance| {
                *ceiling_m = ceiling_m.min(pin.value + climb_m * distance.max(2.0));
            },
        );
    }
    heights_m.update(&ceiling_m.resampled(canvas.size), f32::min);
}

/// Where a river crosses itself, lowers the earlier reach to the later one.
fn level_loops(bed: &mut [Pin], canvas: &Canvas) {
    const NEIGHBOURS: usize = 12;
    let mut later_m = HashMap::new();
    let patch = |pin: &Pin| (pin.position / 2.5).round().to_array().map(|at| at as i32);
    let mut ceiling_m = f32::INFINITY;
    for index in (0..bed.len()).rev() {
        if let Some(later) = bed.get(index + NEIGHBOURS) {
            later_m.entry(patch(later)).or_insert(later.value);
        }
        let crossing_m = later_m.get(&patch(&bed[index])).copied().unwrap_or(f32::INFINITY);
        ceiling_m = crossing_m.min(ceiling_m + canvas.relief_m / STEEPEST_FALL_KNOTS);
        bed[index].value = bed[index].value.min(ceiling_m);
    }
    for index in 1..bed.len() {
        bed[index].value = bed[index].value.min(bed[index - 1].value);
    }
}

fn ends(knots: &[Knot]) -> [Vec2; 2] {
    [knots[0].position, knots[knots.len() - 1].position]
}

/// Where a river can end. A later variant is a likelier mouth.
#[derive(Clone, Copy)]
enum Outlet {
    Edge(Vec2),
    Water(Pin),
}

struct Network<'a> {
    heights_m: &'a Field,
    /// Standing water, and the rivers laid so far.
    water_m: &'a mut Grid<Option<f32>>,
    canvas: &'a Canvas,
    /// Of the ground at a quarter of the size; made when a river first needs leading on.
    drainage: Option<Drainage>,
    rivers: Vec<River>,
}

impl Network<'_> {
    fn add(&mut self, line: &Line) {
        let mut knots = line.knots.clone();
        if self.runs_backward(&knots) {
            knots.reverse();
        }
        if !line.is_surveyed() {
            let drawn = knots.len();
            knots.extend(self.way_out(&knots));
            wander(&mut knots[if line.has_heights() { drawn } else { 0 }..], self.canvas, 24.0, 2.2);
            knots.extend(self.outlet(ends(&knots)[1]).map(|outlet| match outlet {
                Outlet::Edge(position) | Outlet::Water(Pin { position, .. }) => {
                    Knot { position, given_m: None }
                }
            }));
        }
        let mut bed = self.bed(&evenly_spaced(&knots, 0.7), line.size);
        if !line.is_surveyed() {
            level_loops(&mut bed, self.canvas);
        }
        for pin in &bed {
            stamp::disc(self.water_m, pin.position, 1.0, |water_m, _| *water_m = water_m.or(Some(pin.value)));
        }
        self.rivers.push(River { bed, is_surveyed: line.is_surveyed() });
    }

    fn outlet(&self, end: Vec2) -> Option<Outlet> {
        let reach = SNAP_CELLS as i32;
        let around =
            (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| end + Vec2::new(x as f32, y as f32)));
        let water = around.map(|position| self.water_m.cell_at(position)).filter_map(|cell| {
            Some(Pin { value: self.water_m[cell]?, position: self.water_m.position_of(cell) })
        });
        let nearest = water
            .min_by(|a, b| a.position.distance_squared(end).total_cmp(&b.position.distance_squared(end)));
        let inset = self.canvas.inset_cells(end);
        if let Some(pin) = nearest.filter(|_| inset >= 0.0) {
            return Some(Outlet::Water(pin));
        }
        let steps =
            [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|step| end + step * (inset.max(0.0) + 1.0));
        steps
            .into_iter()
            .find(|&beyond| inset < SNAP_CELLS && self.canvas.inset_cells(beyond) < 0.0)
            .map(Outlet::Edge)
    }

    fn runs_backward(&self, knots: &[Knot]) -> bool {
        let mut given = knots.iter().filter_map(|knot| knot.given_m);
        if let Some((first_m, last_m)) =
            given.next().zip(given.next_back()).filter(|(first_m, last_m)| first_m != last_m)
        {
            return first_m < last_m;
        }
        let ends = ends(knots);
        let outlets = ends.map(|end| self.outlet(end));
        let [first_m, last_m] = [0, 1].map(|end| match (outlets[end], outlets[1 - end]) {
            (Some(Outlet::Edge(_)), None) => f32::NEG_INFINITY,
            // A tributary is far likelier than a river that splits.
            (Some(Outlet::Water(pin)), _) => pin.value - 0.1 * self.canvas.relief_m,
            _ => self.heights_m.sample(ends[end]),
        });
        first_m < last_m
    }

    /// The way that water would go on from a river's last knot, until it can end.
    fn way_out(&mut self, knots: &[Knot]) -> Vec<Knot> {
        let mouth = ends(knots)[1];
        if self.outlet(mouth).is_some() {
            return Vec::new();
        }
        let coarse_m = self.heights_m.resampled(self.canvas.quarter_size());
        let drainage = self.drainage.take().unwrap_or_else(|| Drainage::of(&coarse_m, None));
        let scale = coarse_m.span() / self.canvas.span();
        let mut way = vec![mouth];
        for cell in
            std::iter::successors(Some(coarse_m.cell_at(mouth * scale)), |&cell| drainage.receiver(cell))
                .skip(1)
        {
            way.push(coarse_m.position_of(cell) / scale);
            if self.outlet(way[way.len() - 1]).is_some() {
                break;
            }
        }
        self.drainage = Some(drainage);
        let upstream = &knots[..knots.len().saturating_sub(10)];
        if way.iter().any(|at| upstream.iter().any(|knot| knot.position.distance(*at) < 5.0)) {
            // It would run back into itself. Repairing the drainage finds it another way.
            return Vec::new();
        }
        let corners: Vec<_> =
            steadied(&way).into_iter().map(|position| Knot { position, given_m: None }).collect();
        evenly_spaced(&corners, 1.0).split_off(1)
    }

    /// Heights for `knots`: those that are set or met, straight between them, and a natural fall elsewhere.
    fn bed(&self, knots: &[Knot], size: f32) -> Vec<Pin> {
        let sea_level_m = self.canvas.sea_level_m;
        let fixed_m = |knot: &Knot| {
            let on_map = self.canvas.inset_cells(knot.position) >= 0.0;
            knot.given_m.or(self.water_m[self.water_m.cell_at(knot.position)].filter(|_| on_map))
        };
        let mut next_fixed = vec![None; knots.len() + 1];
        for (index, knot) in knots.iter().enumerate().rev() {
            next_fixed[index] = fixed_m(knot).map(|level_m| (index, level_m)).or(next_fixed[index + 1]);
        }
        let (mut bed, mut walked_cells, mut is_held) = (Vec::<Pin>::new(), 0.0, false);
        for (index, knot) in knots.iter().enumerate() {
            let (step_cells, previous_m) = bed
                .last()
                .map_or((0.0, f32::MAX), |last| (last.position.distance(knot.position), last.value));
            walked_cells += step_cells;
            let depth = (self.canvas.landforms.river_depth * size.sqrt()).min(0.95)
                * smoothstep(-25.0, 50.0, walked_cells);
            let cut_m = lerp(self.heights_m.sample(knot.position), sea_level_m, depth)
                .max(sea_level_m + 0.002 * self.canvas.relief_m);
            let natural_m = cut_m.min(lerp(previous_m, sea_level_m, step_cells / DESCENT_CELLS));
            let level_m = match next_fixed[index] {
                Some((at, level_m)) if at == index => level_m,
                Some((at, level_m)) if is_held => lerp(previous_m, level_m, 1.0 / (at - index + 1) as f32),
                Some((at, level_m)) => {
                    let ahead = (at - index) as f32 * self.canvas.relief_m;
                    natural_m.clamp(level_m + ahead / 30_000.0, level_m + ahead / STEEPEST_FALL_KNOTS)
                }
                // Past the last height that is fixed, it eases down to its natural depth.
                None if is_held => natural_m
                    .max(
                        (previous_m - step_cells * self.canvas.relief_m / 500.0)
                            .min(self.heights_m.sample(knot.position)),
                    )
                    .max(sea_level_m.min(previous_m)),
                None => natural_m,
            };
            is_held |= next_fixed[index].is_some_and(|(at, _)| at == index);
            bed.push(Pin { position: knot.position, value: level_m.min(previous_m) });
        }
        bed
    }
}
