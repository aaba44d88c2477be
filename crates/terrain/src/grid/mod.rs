//! A rectangle of samples.

pub(crate) mod rows;

use std::ops::{Add, Index, IndexMut, Mul, Sub};

use glam::Vec2;
use rayon::prelude::*;

use self::rows::fill_rows;
use crate::simd::{greater, lesser};
use crate::vectorised;

/// Samples in rows, north row first. Index it by `(x, y)`, or by a cell's place in [`Grid::cells`].
#[derive(Clone, PartialEq)]
pub struct Grid<T> {
    columns: usize,
    rows: usize,
    cells: Vec<T>,
}

/// A grid of numbers.
pub type Field = Grid<f32>;

impl<T> Grid<T> {
    /// Wraps `cells` as `[columns, rows]`.
    ///
    /// # Panics
    /// If the grid would be empty, or `cells` has another length.
    pub fn new([columns, rows]: [usize; 2], cells: Vec<T>) -> Self {
        assert!(!cells.is_empty() && cells.len() == columns * rows, "cells must fill {columns}×{rows}");
        Self { columns, rows, cells }
    }

    /// A grid with `value` everywhere.
    pub fn filled(size: [usize; 2], value: T) -> Self
    where
        T: Clone,
    {
        Self::new(size, vec![value; size[0] * size[1]])
    }

    /// A grid of `sample(x, y)`.
    pub fn from_fn([columns, rows]: [usize; 2], mut sample: impl FnMut(usize, usize) -> T) -> Self {
        let mut cells = Vec::with_capacity(columns * rows);
        for y in 0..rows {
            cells.extend((0..columns).map(|x| sample(x, y)));
        }
        Self::new([columns, rows], cells)
    }

    /// [`Grid::from_fn`] in parallel, which repays only costly samples.
    pub fn par_from_fn([columns, rows]: [usize; 2], sample: impl Fn(usize, usize) -> T + Sync) -> Self
    where
        T: Send,
    {
        let cells = (0..(columns * rows) as u32).into_par_iter().with_min_len(4 * columns);
        let at = |cell| sample((cell % columns as u32) as usize, (cell / columns as u32) as usize);
        Self::new([columns, rows], cells.map(at).collect())
    }

    /// Samples from west to east.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Samples from north to south.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// `[columns, rows]`.
    pub fn size(&self) -> [usize; 2] {
        [self.columns, self.rows]
    }

    /// The position of the south-east sample: N samples span N − 1 cells.
    pub fn span(&self) -> Vec2 {
        Vec2::new((self.columns - 1) as u32 as f32, (self.rows - 1) as u32 as f32)
    }

    /// Every sample, row by row.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// Every sample, row by row.
    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// Every sample, row by row.
    pub fn into_cells(self) -> Vec<T> {
        self.cells
    }

    /// One row, west to east.
    pub fn row(&self, y: usize) -> &[T] {
        &self.cells[y * self.columns..][..self.columns]
    }

    /// One row, west to east.
    pub fn row_mut(&mut self, y: usize) -> &mut [T] {
        &mut self.cells[y * self.columns..][..self.columns]
    }

    /// The cell nearest to a position in cells, which may lie outside.
    #[inline]
    pub fn cell_at(&self, position: Vec2) -> usize {
        let [x, y] = (position.clamp(Vec2::ZERO, self.span()) + 0.5).to_array().map(|at| at as u32);
        y as usize * self.columns + x as usize
    }

    /// The position of a cell.
    pub fn position_of(&self, cell: usize) -> Vec2 {
        Vec2::new((cell % self.columns) as f32, (cell / self.columns) as f32)
    }
}

impl<T: Copy> Grid<T> {
    /// A grid of `f` of each sample.
    pub fn map<U>(&self, f: impl FnMut(T) -> U) -> Grid<U> {
        Grid::new(self.size(), self.cells.iter().copied().map(f).collect())
    }

    /// A grid of `f` of each sample and its twin in an equally large grid.
    pub fn zip<U: Copy, V>(&self, other: &Grid<U>, mut f: impl FnMut(T, U) -> V) -> Grid<V> {
        assert_eq!(self.size(), other.size());
        Grid::new(self.size(), self.cells.iter().zip(&other.cells).map(|(&a, &b)| f(a, b)).collect())
    }

    /// [`Grid::zip`] in place.
    #[inline(always)]
    pub fn update<U: Copy>(&mut self, other: &Grid<U>, mut f: impl FnMut(T, U) -> T) {
        assert_eq!(self.size(), other.size());
        for (a, &b) in self.cells.iter_mut().zip(&other.cells) {
            *a = f(*a, b);
        }
    }

    /// The same for the samples under `part`, which lies inside it from `[west, north]`.
    pub fn update_part<U: Copy>(
        &mut self,
        [west, north]: [usize; 2],
        part: &Grid<U>,
        mut f: impl FnMut(T, U) -> T,
    ) {
        for y in 0..part.rows {
            let row = &mut self.cells[(north + y) * self.columns + west..][..part.columns];
            row.iter_mut().zip(part.row(y)).for_each(|(own, &other)| *own = f(*own, other));
        }
    }

    /// Gives each border sample the value of the nearest sample inside it.
    pub fn extend_to_border(&mut self) {
        let [columns, rows] = self.size();
        let inward = |at: usize, count: usize| at.min(count.saturating_sub(2)).max(1).min(count - 1);
        let sides = (0..rows).flat_map(|y| [(0, y), (columns - 1, y)]);
        for (x, y) in sides.chain((0..columns).flat_map(|x| [(x, 0), (x, rows - 1)])) {
            self[(x, y)] = self[(inward(x, columns), inward(y, rows))];
        }
    }

    /// Copies in as much of `part` as fits, with its north-west sample at `corner`.
    pub fn paste(&mut self, corner: [isize; 2], part: &Self) {
        let [columns, rows] = [0, 1].map(|axis| {
            corner[axis].max(0)..(corner[axis] + part.size()[axis] as isize).min(self.size()[axis] as isize)
        });
        for y in rows.filter(|_| !columns.is_empty()) {
            let from =
                &part.row((y - corner[1]) as usize)[(columns.start - corner[0]) as usize..][..columns.len()];
            self.cells[y as usize * self.columns + columns.start as usize..][..from.len()]
                .copy_from_slice(from);
        }
    }

    /// The part of `size` whose north-west sample is `[west, north]`.
    pub fn cropped(&self, [west, north]: [usize; 2], size: [usize; 2]) -> Self {
        let mut cells = Vec::with_capacity(size[0] * size[1]);
        (north..north + size[1]).for_each(|y| cells.extend_from_slice(&self.row(y)[west..][..size[0]]));
        Self::new(size, cells)
    }
}

impl Field {
    /// The bilinear value at a position in cells; outside, that of the nearest edge.
    #[inline]
    pub fn sample(&self, position: Vec2) -> f32 {
        let position = position.clamp(Vec2::ZERO, self.span());
        // Processors convert to and from 32 bits in one instruction, and to `usize` in many.
        let corner = position.to_array().map(|at| at as u32);
        let [west, north] = corner.map(|at| at as usize);
        let within = position - Vec2::from(corner.map(|at| at as f32));
        let (east, south) = ((west + 1).min(self.columns - 1), (north + 1).min(self.rows - 1));
        let along = |y| crate::lerp(self[(west, y)], self[(east, y)], within.x);
        crate::lerp(along(north), along(south), within.y)
    }

    /// The part of `size` from `[west, north]`, which may reach outside. There the field is mirrored and
    /// turned over, so that slopes run on and stay as rough as they were.
    pub fn continued(&self, [west, north]: [isize; 2], size: [usize; 2]) -> Self {
        let edge_and_mirror = |at: isize, count: usize| {
            let edge = at.clamp(0, count as isize - 1);
            (edge as usize, (2 * edge - at).clamp(0, count as isize - 1) as usize)
        };
        let turned = |edge: f32, mirror: f32| edge + (edge - mirror);
        let columns: Vec<_> = (west..).take(size[0]).map(|x| edge_and_mirror(x, self.columns)).collect();
        fill_rows(size, |y, out| {
            let (edge, mirror) = edge_and_mirror(north + y as isize, self.rows);
            let rows = [self.row(edge), self.row(mirror)];
            for (out, &(edge, mirror)) in out.iter_mut().zip(&columns) {
                let [on_edge, mirrored] = rows.map(|row| turned(row[edge], row[mirror]));
                *out = turned(on_edge, mirrored);
            }
        })
    }

    /// The least and the greatest value.
    pub fn range(&self) -> (f32, f32) {
        // With one running value, each comparison would wait for the last.
        const LANES: usize = 16;
        let (blocks, rest) = self.cells.as_chunks::<LANES>();
        let widened =
            |(least, greatest): (f32, f32), value: f32| (lesser(value, least), greater(value, greatest));
        let (least, greatest) = vectorised(
            #[inline(always)]
            || {
                let (mut least, mut greatest) = ([f32::INFINITY; LANES], [f32::NEG_INFINITY; LANES]);
                for block in blocks {
                    least = std::array::from_fn(|lane| lesser(block[lane], least[lane]));
                    greatest = std::array::from_fn(|lane| greater(block[lane], greatest[lane]));
                }
                (least, greatest)
            },
        );
        let of_blocks = (
            least.into_iter().fold(f32::INFINITY, lesser),
            greatest.into_iter().fold(f32::NEG_INFINITY, greater),
        );
        rest.iter().copied().fold(of_blocks, widened)
    }

    /// The root of the mean square.
    pub fn rms(&self) -> f32 {
        (self * self).mean().sqrt()
    }

    /// The mean value.
    pub fn mean(&self) -> f32 {
        (self.cells.iter().map(|&value| f64::from(value)).sum::<f64>() / self.cells.len() as f64) as f32
    }

    /// The change per cell toward the east and the south.
    #[inline(always)]
    pub fn gradient(&self, x: usize, y: usize) -> Vec2 {
        let (west, east) = (x.saturating_sub(1), (x + 1).min(self.columns - 1));
        let (north, south) = (y.saturating_sub(1), (y + 1).min(self.rows - 1));
        let per_cell = |steps| if steps == 2 { 0.5 } else { 1.0 };
        Vec2::new(
            (self[(east, y)] - self[(west, y)]) * per_cell(east - west),
            (self[(x, south)] - self[(x, north)]) * per_cell(south - north),
        )
    }

    /// The length of the gradient everywhere.
    pub fn steepness(&self) -> Self {
        fill_rows(self.size(), |y, out| {
            let (here, last) = (self.row(y), self.columns - 1);
            let (north, south) = (y.saturating_sub(1), (y + 1).min(self.rows - 1));
            let per_row = 1.0 / (south - north).max(1) as f32;
            let (north, south) = (self.row(north), self.row(south));
            vectorised(
                #[inline(always)]
                || {
                    let around = here.array_windows().zip(north[1..].iter().zip(&south[1..]));
                    for (out, ([west, _, east], (north, south))) in out[1..].iter_mut().zip(around) {
                        *out = Vec2::new(0.5 * (east - west), per_row * (south - north)).length();
                    }
                },
            );
            [out[0], out[last]] = [0, last].map(|x| self.gradient(x, y).length());
        })
    }
}

impl Add for &Field {
    type Output = Field;

    fn add(self, other: Self) -> Field {
        self.zip(other, f32::add)
    }
}

impl Sub for &Field {
    type Output = Field;

    fn sub(self, other: Self) -> Field {
        self.zip(other, f32::sub)
    }
}

impl Mul for &Field {
    type Output = Field;

    fn mul(self, other: Self) -> Field {
        self.zip(other, f32::mul)
    }
}

impl<T> Index<(usize, usize)> for Grid<T> {
    type Output = T;

    fn index(&self, (x, y): (usize, usize)) -> &T {
        debug_assert!(x < self.columns);
        &self.cells[y * self.columns + x]
    }
}

impl<T> IndexMut<(usize, usize)> for Grid<T> {
    fn index_mut(&mut self, (x, y): (usize, usize)) -> &mut T {
        debug_assert!(x < self.columns);
        &mut self.cells[y * self.columns + x]
    }
}

impl<T> Index<usize> for Grid<T> {
    type Output = T;

    fn index(&self, cell: usize) -> &T {
        &self.cells[cell]
    }
}

impl<T> IndexMut<usize> for Grid<T> {
    fn index_mut(&mut self, cell: usize) -> &mut T {
        &mut self.cells[cell]
    }
}

impl<T> std::fmt::Debug for Grid<T> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(formatter, "Grid({}×{})", self.columns, self.rows)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plane() -> Field {
        Field::from_fn([5, 4], |x, y| 2.0 * x as f32 - 3.0 * y as f32)
    }

    #[test]
    fn sampling_interpolates_inside_and_clamps_outside() {
        assert_eq!(plane().sample(Vec2::new(1.5, 0.25)), 2.25);
        assert_eq!(plane().sample(Vec2::new(99.0, -7.0)), 8.0);
    }

    #[test]
    fn a_plane_has_one_gradient_up_to_its_corners() {
        for (x, y) in [(0, 0), (2, 2), (4, 3)] {
            assert_eq!(plane().gradient(x, y), Vec2::new(2.0, -3.0));
        }
    }
}
