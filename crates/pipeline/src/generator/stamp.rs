//! Painting round shapes and outlines onto grids.

use std::ops::Range;

use glam::Vec2;
use ridgeline_terrain::{Grid, line_length};

/// Calls `paint(value, distance)` for each cell within `radius` of `centre`, all in cells.
pub(crate) fn disc<T>(grid: &mut Grid<T>, centre: Vec2, radius: f32, mut paint: impl FnMut(&mut T, f32)) {
    for (y, run) in disc_rows(grid.size(), centre, radius) {
        let (west, dy) = (run.start as u32 as f32 - centre.x, y as u32 as f32 - centre.y);
        for (step, value) in (0_u16..).zip(&mut grid.row_mut(y)[run]) {
            let dx = west + f32::from(step);
            paint(value, (dx * dx + dy * dy).sqrt());
        }
    }
}

/// Each row of a grid that a disc covers, and its run of cells there.
#[inline]
pub(super) fn disc_rows(
    [columns, rows]: [usize; 2],
    centre: Vec2,
    radius: f32,
) -> impl Iterator<Item = (usize, Range<usize>)> {
    covered(centre.y, radius, rows).map(move |y| {
        let dy = y as u32 as f32 - centre.y;
        (y, covered(centre.x, (radius * radius - dy * dy).max(0.0).sqrt(), columns))
    })
}

/// Those of `count` cells in a line that are within `radius` of `centre`.
#[inline]
pub(super) fn covered(centre: f32, radius: f32, count: usize) -> Range<usize> {
    let [first, end] = [-radius, radius].map(|reach| ((centre + reach + 1.0) as u32 as usize).min(count));
    first..end
}

/// The cells that a closed `outline` winds round. One that crosses itself has no holes.
pub(crate) fn enclosed(size: [usize; 2], outline: &[Vec2]) -> Grid<bool> {
    let [columns, rows] = size;
    let mut turns = Grid::filled([columns + 1, rows], 0_i32);
    for (&from, &to) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        for y in from.y.min(to.y).ceil() as usize..(from.y.max(to.y).ceil() as usize).min(rows) {
            let x = from.x + (to.x - from.x) * (y as f32 - from.y) / (to.y - from.y);
            turns[((x.ceil() as usize).min(columns), y)] += if to.y > from.y { 1 } else { -1 };
        }
    }
    let mut winding = 0;
    Grid::from_fn(size, |x, y| {
        winding = turns[(x, y)] + if x == 0 { 0 } else { winding };
        winding != 0
    })
}

/// Whether a line comes back near enough to its start to be meant as a loop.
pub(super) fn is_loop(line: &[Vec2]) -> bool {
    line_length(line) > 8.0 && comes_back(line)
}

/// The same, however short it is.
pub(super) fn comes_back(line: &[Vec2]) -> bool {
    line[0].distance(line[line.len() - 1]) < 0.3 * line_length(line)
}

/// The cells that are nearest to `positions`. Those off the map mark nothing.
pub(crate) fn marks(size: [usize; 2], positions: impl IntoIterator<Item = Vec2>) -> Grid<bool> {
    let mut marks = Grid::filled(size, false);
    for position in positions {
        let cell = marks.cell_at(position);
        marks[cell] |= marks.position_of(cell).distance_squared(position) < 1.0;
    }
    marks
}
