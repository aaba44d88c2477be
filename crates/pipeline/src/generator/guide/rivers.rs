//! Rivers' courses: which way each flows, and where it ends.

use glam::Vec2;
use ridgeline_document::StrokeKind;
use ridgeline_terrain::{Drainage, Field, Grid, Pin, steadied};

use super::beds::{self, Riverbed};
use super::{Flat, Kept};
use crate::generator::canvas::Canvas;
use crate::generator::line::{Knot, Line, evenly_spaced, wander};
use crate::generator::stamp;

/// A river that ends this near to water or the edge is taken to reach it.
pub(super) const SNAP_CELLS: f32 = 7.0;
/// A river drawn from a summit springs this far below it.
const SPRING_CELLS: f32 = 10.0;
/// A river flows the likelier way unless that is uphill by more than this share of the relief.
const LEEWAY: f32 = 0.1;
/// How far a river that is led on keeps from its own course, at a quarter of the size.
const DYKE_SAMPLES: usize = 3;

/// Lays the rivers of `lines` on `heights_m`, at their countries' `depths`. `water_m` has the level of the water that they may reach,
/// and gains theirs.
pub(super) fn lay(
    lines: &[Line],
    [heights_m, depths]: [&Field; 2],
    water_m: &mut Grid<Option<f32>>,
    flats: Option<&Grid<Option<Flat>>>,
    canvas: &Canvas,
    kept: Option<&Kept>,
) -> Vec<Riverbed> {
    let of_kind = |kind| lines.iter().filter(move |line| line.kind == kind);
    let to_peak = canvas.quarter_distances(of_kind(StrokeKind::Peak).flat_map(Line::positions), 4);
    let routing_m = kept.map_or_else(|| heights_m.clone(), |kept| kept.over(heights_m));
    let mut waterways = Waterways {
        heights_m,
        depths,
        routing_m,
        kept,
        water_m,
        flats,
        canvas,
        to_peak,
        drainage: None,
        rivers: Vec::new(),
    };
    let mut waiting: Vec<_> = of_kind(StrokeKind::River).collect();
    // Trunks come before their tributaries: first whatever has a way out, then whatever joins that.
    while !waiting.is_empty() {
        let before = waiting.len();
        waiting.retain(|line| {
            let is_ready =
                line.is_surveyed || ends(&line.knots).iter().any(|&end| waterways.outlet(end).is_some());
            if is_ready {
                waterways.add(line);
            }
            !is_ready
        });
        if waiting.len() == before {
            waterways.add(waiting.remove(0));
        }
    }
    beds::level_crossings(&mut waterways.rivers, canvas);
    waterways.rivers
}

fn ends(knots: &[Knot]) -> [Vec2; 2] {
    [knots[0].position, knots[knots.len() - 1].position]
}

/// Where a river can end.
#[derive(Clone, Copy)]
enum Outlet {
    Edge(Vec2),
    Water(Pin),
}

struct Waterways<'a> {
    heights_m: &'a Field,
    /// How much of the way to the sea a river cuts down, at a quarter of the size.
    depths: &'a Field,
    /// What says which way is down: the kept land, so that no edit turns a river round.
    routing_m: Field,
    kept: Option<&'a Kept>,
    /// Standing water, and the rivers laid so far.
    water_m: &'a mut Grid<Option<f32>>,
    flats: Option<&'a Grid<Option<Flat>>>,
    canvas: &'a Canvas,
    /// At a quarter of the size.
    to_peak: Field,
    /// Of the ground at a quarter of the size; made when a river first needs leading on.
    drainage: Option<Drainage>,
    rivers: Vec<Riverbed>,
}

impl Waterways<'_> {
    fn add(&mut self, line: &Line) {
        let mut knots = line.knots.clone();
        if self.runs_backward(&knots) {
            knots.reverse();
        }
        if !line.is_surveyed {
            let scale = self.canvas.quarter_scale();
            let is_spring = |knot: &Knot| self.to_peak.sample(knot.position * scale) > SPRING_CELLS * scale.x;
            knots.drain(..knots.iter().position(is_spring).unwrap_or(0));
            knots.extend(self.way_out(&knots));
            wander(&mut knots, self.canvas, 24.0, 2.2);
            knots.extend(self.outlet(ends(&knots)[1]).map(|outlet| match outlet {
                Outlet::Edge(position) | Outlet::Water(Pin { position, .. }) => Knot::at(position, None),
            }));
        }
        // Closer than a cell, so that a diagonal bed has no gaps.
        let knots = evenly_spaced(&knots, 0.7 * line.spacing_cells);
        let river = Riverbed::along(
            &knots,
            line,
            [self.heights_m, self.depths],
            self.water_m,
            self.canvas,
            self.kept,
        );
        for pin in &river.bed {
            stamp::disc(self.water_m, pin.position, 1.0, |water_m, _| *water_m = water_m.or(Some(pin.value)));
        }
        self.rivers.push(river);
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
        let is_flat = |pin: Pin| self.flats.is_some_and(|flats| flats[flats.cell_at(pin.position)].is_some());
        let is_kept =
            self.kept.is_some_and(|kept| knots.iter().any(|knot| kept.bed_m(knot.position).is_some()));
        let leeway_m = LEEWAY * self.canvas.relief_m;
        let [first_m, last_m] = [0, 1].map(|end| match (outlets[end], outlets[1 - end]) {
            (Some(Outlet::Edge(_)), None) => f32::NEG_INFINITY,
            // A river that is drawn from a lake to the edge can cut its way there.
            (Some(Outlet::Water(pin)), Some(Outlet::Edge(_))) if is_flat(pin) && end == 0 && !is_kept => {
                pin.value + leeway_m
            }
            // It could come to a lake over lower ground only on a dyke.
            (Some(Outlet::Water(pin)), Some(Outlet::Edge(_)) | None) if is_flat(pin) => pin.value,
            // A tributary is far likelier than a river that splits.
            (Some(Outlet::Water(pin)), _) => pin.value - leeway_m,
            _ => self.routing_m.sample(ends[end]),
        });
        first_m < last_m
    }

    /// The way that water would go on from a river's last knot, until it can end.
    fn way_out(&mut self, knots: &[Knot]) -> Vec<Knot> {
        let mouth = ends(knots)[1];
        if self.outlet(mouth).is_some() {
            return Vec::new();
        }
        let mut coarse_m = self.routing_m.resampled(self.canvas.quarter_size());
        let drainage = self.drainage.take().unwrap_or_else(|| Drainage::of(&coarse_m, None));
        let mut way = self.downhill(mouth, &drainage);
        self.drainage = Some(drainage);
        let upstream = knots[..knots.len().saturating_sub(10)].iter().map(|knot| knot.position);
        if way.iter().any(|at| upstream.clone().any(|position| position.distance(*at) < 5.0)) {
            // It would run back along itself. With a dyke there it goes round, or crosses where it must.
            coarse_m.update(&self.canvas.quarter_distances(upstream, DYKE_SAMPLES), |height_m, distance| {
                height_m + self.canvas.relief_m * (1.0 - distance / DYKE_SAMPLES as f32)
            });
            way = self.downhill(mouth, &Drainage::of(&coarse_m, None));
        }
        let corners: Vec<_> = steadied(&way).into_iter().map(|position| Knot::at(position, None)).collect();
        evenly_spaced(&corners, 1.0).split_off(1)
    }

    /// Follows `drainage`, which is at a quarter of the size, from `start` to an outlet.
    fn downhill(&self, start: Vec2, drainage: &Drainage) -> Vec<Vec2> {
        let (quarter, scale) = (&self.to_peak, self.canvas.quarter_scale());
        let mut way = vec![start];
        for cell in
            std::iter::successors(Some(quarter.cell_at(start * scale)), |&cell| drainage.receiver(cell))
                .skip(1)
        {
            way.push(quarter.position_of(cell) / scale);
            if self.outlet(way[way.len() - 1]).is_some() {
                break;
            }
        }
        way
    }
}
