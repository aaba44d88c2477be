//! A part of the world with a soft edge: what a brush covers, or the inside of a loop.

use glam::{Vec2, Vec3};

use crate::line::trimmed;
use crate::{Field, Footprint, bounds, lerp, line_length, share_along, smoothstep};

/// A long segment is scanned in pieces of at least this many cells, since its bounds would waste work.
const PIECE_CELLS: f32 = 16.0;

/// How much of each place is covered, from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Zone {
    line_m: Vec<Vec2>,
    /// How much is covered at each point of the line. With none, all.
    pressures: Vec<f32>,
    is_loop: bool,
    /// All is covered up to the first of these distances from the line, and nothing beyond the second.
    edges_m: [f32; 2],
    line_bounds_m: [Vec2; 2],
}

impl Zone {
    /// What lies near `line_m`, which may be one point.
    pub fn along(line_m: Vec<Vec2>, pressures: Vec<f32>, edges_m: [f32; 2]) -> Self {
        let edges_m = [edges_m[0].min(0.999 * edges_m[1]), edges_m[1]];
        Self { line_bounds_m: bounds(line_m.iter().copied()), line_m, pressures, is_loop: false, edges_m }
    }

    /// What lies beside `line_m`. However wide it is, it starts to fade at the line's ends.
    pub fn beside(line_m: Vec<Vec2>, edges_m: [f32; 2]) -> Self {
        Self::along(trimmed(line_m, edges_m[0]), Vec::new(), edges_m)
    }

    /// What `outline_m` encloses, with a border that is `border_m` wide and lies across it.
    pub fn inside(mut outline_m: Vec<Vec2>, border_m: f32) -> Self {
        outline_m.push(outline_m[0]);
        Self { is_loop: true, ..Self::along(outline_m, Vec::new(), [-0.5 * border_m, 0.5 * border_m]) }
    }

    /// The same line at full pressure, with other edges.
    #[must_use]
    pub fn with_edges(&self, edges_m: [f32; 2]) -> Self {
        Self::along(self.line_m.clone(), Vec::new(), edges_m)
    }

    /// Its line in pieces of `length_m`, from its start. The last may be shorter.
    pub fn pieces(&self, length_m: f32) -> Vec<Self> {
        let (mut pieces, mut piece, mut left_m) = (Vec::new(), Vec::new(), length_m);
        for ([from_m, to_m], [from, to]) in self.segments() {
            let (mut from, to) = (from_m.extend(from), to_m.extend(to));
            piece.extend(piece.is_empty().then_some(from));
            while let Some(share) = Some(left_m / from.truncate().distance(to_m)).filter(|&share| share < 1.0)
            {
                (from, left_m) = (from.lerp(to, share), length_m);
                piece.push(from);
                pieces.push(std::mem::replace(&mut piece, vec![from]));
            }
            left_m -= from.truncate().distance(to_m);
            piece.push(to);
        }
        let zone = |piece: Vec<Vec3>| {
            let (line_m, pressures) = piece.into_iter().map(|it| (it.truncate(), it.z)).unzip();
            Self::along(line_m, pressures, self.edges_m)
        };
        pieces.into_iter().chain([piece]).map(zone).collect()
    }

    /// That of its line.
    pub fn length_m(&self) -> f32 {
        line_length(&self.line_m)
    }

    /// The corners of the rectangle around it.
    pub fn bounds_m(&self) -> [Vec2; 2] {
        [self.line_bounds_m[0] - self.edges_m[1], self.line_bounds_m[1] + self.edges_m[1]]
    }

    /// How much of one place it covers.
    pub fn share_at(&self, position_m: Vec2) -> f32 {
        let [least_m, most_m] = self.bounds_m();
        if position_m != position_m.clamp(least_m, most_m) {
            return 0.0;
        }
        let is_inside = self.is_loop && crossings(&self.line_m, position_m.y).is_inside(position_m.x);
        let shares = self.segments().map(|([from_m, to_m], [from, to])| {
            let along = share_along(from_m, to_m, position_m);
            let distance_m = position_m.distance(from_m.lerp(to_m, along));
            lerp(from, to, along)
                * smoothstep(
                    self.edges_m[1],
                    self.edges_m[0],
                    if is_inside { -distance_m } else { distance_m },
                )
        });
        if is_inside { shares.fold(1.0, f32::min) } else { shares.fold(0.0, f32::max) }
    }

    /// How much it covers of each sample of `footprint` that is near it, with the first of those. Its edge is
    /// spread over `blur_m` more, so that what is thinner than a cell shows faintly and not in dots.
    pub fn shares(&self, footprint: &Footprint, blur_m: f32) -> Option<([usize; 2], Field)> {
        let [full_m, none_m] = [self.edges_m[0] - 0.5 * blur_m, self.edges_m[1] + 0.5 * blur_m];
        let (corner, part) = footprint.clipped(self.line_bounds_m, none_m)?;
        if self.is_loop {
            let inside_m = inside_m(&self.line_m, &part, none_m);
            return Some((corner, inside_m.map(|inside_m| smoothstep(none_m, full_m, -inside_m))));
        }
        let mut shares = Field::filled(part.size, 0.0);
        for (ends_m, [from, to]) in self.segments() {
            visit_near(ends_m, &part, none_m, |at, distance_m, along| {
                shares[at] = shares[at].max(lerp(from, to, along) * smoothstep(none_m, full_m, distance_m));
            });
        }
        Some((corner, shares))
    }

    /// The same on all of `footprint`.
    pub fn on(&self, footprint: &Footprint) -> Field {
        let mut shares = Field::filled(footprint.size, 0.0);
        if let Some((corner, part)) = self.shares(footprint, 0.0) {
            shares.paste(corner.map(|at| at as isize), &part);
        }
        shares
    }

    /// The ends of each, and the pressure at those.
    fn segments(&self) -> impl Iterator<Item = ([Vec2; 2], [f32; 2])> {
        let last = self.line_m.len() - 1;
        (0..last.max(1)).map(move |from| {
            let ends = [from, (from + 1).min(last)];
            (
                ends.map(|end| self.line_m[end]),
                ends.map(|end| self.pressures.get(end).copied().unwrap_or(1.0)),
            )
        })
    }
}

/// How far inside a closed `outline_m` each sample is, up to `reach_m` either way.
pub(crate) fn inside_m(outline_m: &[Vec2], footprint: &Footprint, reach_m: f32) -> Field {
    let mut distances_m = Field::filled(footprint.size, reach_m);
    for &ends_m in outline_m.array_windows() {
        visit_near(ends_m, footprint, reach_m, |at, distance_m, _| {
            distances_m[at] = distances_m[at].min(distance_m)
        });
    }
    for y in 0..footprint.size[1] {
        let row = crossings(outline_m, footprint.position_m((0, y)).y);
        for x in (0..footprint.size[0]).filter(|&x| !row.is_inside(footprint.position_m((x, y)).x)) {
            distances_m[(x, y)] *= -1.0;
        }
    }
    distances_m
}

/// Calls `visit` with each sample within `reach_m` of a segment, its distance, and how far along it lies.
fn visit_near(
    [from_m, to_m]: [Vec2; 2],
    footprint: &Footprint,
    reach_m: f32,
    mut visit: impl FnMut((usize, usize), f32, f32),
) {
    if !footprint.nears(bounds([from_m, to_m]), reach_m) {
        return;
    }
    let piece_m = (2.0 * reach_m).max(PIECE_CELLS * footprint.cell_m());
    let count = (from_m.distance(to_m) / piece_m).ceil().max(1.0);
    for piece in 0..count as usize {
        let ends_m = [piece, piece + 1].map(|end| from_m.lerp(to_m, end as f32 / count));
        for (at, way_m, along) in footprint.samples_near(ends_m, reach_m) {
            visit(at, way_m.length(), (piece as f32 + along) / count);
        }
    }
}

/// Where an outline crosses one row, from west to east, each with the winding number just past it.
struct Crossings(Vec<(f32, i32)>);

fn crossings(outline_m: &[Vec2], south_m: f32) -> Crossings {
    let crossing =
        outline_m.array_windows().filter(|[from_m, to_m]| (from_m.y <= south_m) != (to_m.y <= south_m));
    let mut all: Vec<_> = crossing
        .map(|[from_m, to_m]| {
            let east_m = lerp(from_m.x, to_m.x, (south_m - from_m.y) / (to_m.y - from_m.y));
            (east_m, if to_m.y > from_m.y { 1 } else { -1 })
        })
        .collect();
    all.sort_by(|a, b| a.0.total_cmp(&b.0));
    (1..all.len()).for_each(|index| all[index].1 += all[index - 1].1);
    Crossings(all)
}

impl Crossings {
    /// By the winding number, so that a loop that crosses itself has no holes.
    fn is_inside(&self, east_m: f32) -> bool {
        self.0[..self.0.partition_point(|crossing| crossing.0 < east_m)].last().is_some_and(|it| it.1 != 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_covered_as_its_sample_is() {
        let line_m = vec![Vec2::new(20.0, 20.0), Vec2::new(80.0, 30.0), Vec2::new(50.0, 90.0)];
        let footprint = Footprint::whole(Vec2::splat(100.0), [101; 2]);
        for (zone, middle) in
            [(Zone::inside(line_m.clone(), 8.0), 1.0), (Zone::along(line_m, Vec::new(), [2.0, 6.0]), 0.0)]
        {
            let shares = zone.on(&footprint);
            assert_eq!((shares[(50, 45)], shares[(5, 90)]), (middle, 0.0));
            let gaps =
                Field::from_fn([101; 2], |x, y| shares[(x, y)] - zone.share_at(footprint.position_m((x, y))));
            assert!(gaps.map(f32::abs).range().1 < 1e-3);
        }
    }

    #[test]
    fn a_light_pen_covers_less() {
        let zone = Zone::along(vec![Vec2::ZERO, Vec2::new(100.0, 0.0)], vec![0.0, 1.0], [0.1, 0.2]);
        assert!((zone.on(&Footprint::whole(Vec2::splat(100.0), [101; 2]))[(25, 0)] - 0.25).abs() < 0.01);
        let pieces = zone.pieces(40.0);
        let shares = [(0, 25.0), (1, 25.0), (1, 50.0), (2, 90.0)]
            .map(|(piece, x)| pieces[piece].share_at(Vec2::new(x, 0.0)));
        assert_eq!((pieces.len(), shares.map(|share| (100.0 * share).round())), (3, [25.0, 0.0, 50.0, 90.0]));
    }
}
