//! The lines around regions of cells.

use std::collections::BTreeMap;

use glam::Vec2;

use crate::{Grid, signed_area, steadied};

/// Anything with fewer is a speck.
const FEWEST_CORNERS: usize = 8;

impl Grid<bool> {
    /// Smooth, closed lines that part true cells from the rest, in cells. Each starts at its west end, and
    /// runs clockwise unless it is round a hole.
    pub fn outlines(&self) -> Vec<Vec<Vec2>> {
        let smooth = |corners: Vec<[usize; 2]>| {
            let line: Vec<_> =
                corners.into_iter().map(|[x, y]| Vec2::new(x as f32, y as f32) - 0.5).collect();
            let line = steadied(&line);
            line.iter().step_by(2).chain(&line[..1]).copied().collect()
        };
        corner_loops(self).into_iter().filter(|corners| corners.len() >= FEWEST_CORNERS).map(smooth).collect()
    }

    /// One closed line for each part, which winds round its true cells only. It goes in and round each hole that has an
    /// outline of at least `fewest_points`.
    pub fn keyholed_outlines(&self, fewest_points: usize) -> Vec<Vec<Vec2>> {
        let (mut outlines, holes): (Vec<_>, Vec<_>) =
            self.outlines().into_iter().partition(|line| signed_area(line) > 0.0);
        for hole in holes.into_iter().filter(|hole| hole.len() >= fewest_points) {
            // A hole starts at its west end, so going west from there stays inside as far as an outline.
            let west_of_hole = |at: &Vec2| hole[0].x - at.x + 8.0 * (hole[0].y - at.y).abs();
            let corners = outlines.iter().enumerate().flat_map(|(outline, line)| {
                let west = line.iter().enumerate().filter(|(_, at)| at.x <= hole[0].x);
                west.map(move |(corner, at)| (west_of_hole(at), outline, corner))
            });
            if let Some((_, outline, corner)) = corners.min_by(|a, b| a.0.total_cmp(&b.0)) {
                let back = outlines[outline][corner];
                outlines[outline].splice(corner..corner, std::iter::once(back).chain(hole));
            }
        }
        outlines
    }
}

/// Cell (x, y) has corner (x, y) to its north-west.
fn corner_loops(cells: &Grid<bool>) -> Vec<Vec<[usize; 2]>> {
    let is_set = |x: usize, y: usize| x < cells.columns() && y < cells.rows() && cells[(x, y)];
    let mut onward = BTreeMap::<_, Vec<_>>::new();
    for (x, y) in (0..cells.rows()).flat_map(|y| (0..cells.columns()).map(move |x| (x, y))) {
        let corners = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]];
        let beyond = [(x, y.wrapping_sub(1)), (x + 1, y), (x, y + 1), (x.wrapping_sub(1), y)];
        for side in (0..4).filter(|&side| is_set(x, y) && !is_set(beyond[side].0, beyond[side].1)) {
            onward.entry(corners[side]).or_default().push(corners[(side + 1) % 4]);
        }
    }
    let starts: Vec<_> = onward.keys().copied().collect();
    let follow = |start| std::iter::successors(Some(start), |corner| onward.get_mut(corner)?.pop()).collect();
    starts.into_iter().map(follow).filter(|corners: &Vec<_>| corners.len() > 1).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ring_has_an_outline_inside_and_one_outside() {
        let ring = Grid::from_fn([3, 3], |x, y| (x, y) != (1, 1));
        assert_eq!(corner_loops(&ring).iter().map(Vec::len).collect::<Vec<_>>(), [13, 5]);
    }
}
