//! The part of a grid that lies near a line.

use std::ops::Range;

use glam::Vec2;
use ridgeline_terrain::{Field, Footprint, share_along};

/// A rectangle of a grid, with each sample's distance from a line. Work on it costs nothing elsewhere.
pub(crate) struct Vicinity {
    corner: [usize; 2],
    /// Up to the reach.
    distances: Field,
}

impl Vicinity {
    /// What lies within `reach` of `path` on a grid of `size`, if anything. The grid spans `extent`, in
    /// the unit of the path and the reach.
    pub(crate) fn around(path: &[Vec2], reach: f32, extent: Vec2, size: [usize; 2]) -> Option<Self> {
        let cell = extent / Vec2::from(size.map(|samples| samples.max(2) as f32 - 1.0));
        let covered = |least: Vec2, most: Vec2| -> [Range<usize>; 2] {
            let (first, end) = (((least - reach) / cell).ceil(), (most + reach) / cell + 1.0);
            [0, 1].map(|axis| first[axis] as usize..(end[axis] as usize).min(size[axis]))
        };
        let [columns, rows] =
            covered(path.iter().copied().reduce(Vec2::min)?, path.iter().copied().reduce(Vec2::max)?);
        if columns.is_empty() || rows.is_empty() {
            return None;
        }
        let mut squares = Field::filled([columns.len(), rows.len()], reach * reach);
        for [from, to] in pieces(path, reach) {
            let [xs, ys] = covered(from.min(to), from.max(to));
            let xs = xs.start.max(columns.start)..xs.end.min(columns.end);
            for y in ys.start.max(rows.start)..ys.end.min(rows.end) {
                for x in xs.clone() {
                    let position = Vec2::new(x as f32, y as f32) * cell;
                    let nearest = from.lerp(to, share_along(from, to, position));
                    let square = &mut squares[(x - columns.start, y - rows.start)];
                    *square = square.min(position.distance_squared(nearest));
                }
            }
        }
        let distance = |square: f32| if square < reach * reach { square.sqrt() } else { reach };
        Some(Self { corner: [columns.start, rows.start], distances: squares.map(distance) })
    }

    /// What lies within `reach_m` of `path_m` on `footprint`, if anything.
    pub(crate) fn on(footprint: &Footprint, path_m: &[Vec2], reach_m: f32) -> Option<Self> {
        let path_m: Vec<_> =
            path_m.iter().map(|at_m| (at_m.as_dvec2() - footprint.origin_m).as_vec2()).collect();
        Self::around(&path_m, reach_m, footprint.extent_m(), footprint.size)
    }

    /// The position in the whole grid of the vicinity's north-west sample.
    pub(crate) fn corner(&self) -> [usize; 2] {
        self.corner
    }

    /// `[columns, rows]`.
    pub(crate) fn size(&self) -> [usize; 2] {
        self.distances.size()
    }

    /// Each sample's place in the whole grid, and its distance from the line.
    pub(crate) fn samples(&self) -> impl Iterator<Item = ((usize, usize), f32)> {
        let [west, north] = self.corner;
        (0..self.distances.rows()).flat_map(move |y| {
            (west..).zip(self.distances.row(y)).map(move |(x, &distance)| ((x, north + y), distance))
        })
    }
}

/// `path` in segments that are neither so short nor so long that their bounds would waste work.
fn pieces(path: &[Vec2], reach: f32) -> Vec<[Vec2; 2]> {
    let (mut pieces, mut from) = (Vec::new(), path[0]);
    for (index, &to) in path.iter().enumerate() {
        let length = from.distance(to);
        if length > 0.05 * reach || index == path.len() - 1 {
            let count = (length / (2.0 * reach)).ceil().max(1.0);
            let at = |piece: usize| from.lerp(to, piece as f32 / count);
            pieces.extend((0..count as usize).map(|piece| [at(piece), at(piece + 1)]));
            from = to;
        }
    }
    pieces
}
