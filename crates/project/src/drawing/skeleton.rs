//! The centre lines of ink.

use glam::Vec2;
use ridgeline_terrain::{Field, Grid};

use super::regions::{AROUND, around, beside};

/// The lines down the middle of `ink`, in cells. A branch ends on the line that it leaves. With
/// `to_outlet`, each network is followed toward the end for which that is least.
pub(super) fn lines(ink: &Grid<bool>, to_outlet: Option<&Field>) -> Vec<Vec<Vec2>> {
    let (skeleton, half_widths) = (thinned(ink.clone()), ink.map(|inked| !inked).distance_cells(64));
    let mut taken = ink.map(|_| false);
    let (mut survey, mut tree) = (BreadthFirst::new(&skeleton), BreadthFirst::new(&skeleton));
    let mut lines = Vec::new();
    for start in (0..ink.cells().len()).filter(|&cell| skeleton[cell]) {
        let network = survey.spread(start);
        let Some(&furthest) = network.last() else { continue };
        let ends = network.iter().copied().filter(|&cell| neighbours(&skeleton, cell).count() == 1);
        let root =
            to_outlet.and_then(|far| ends.min_by(|&a, &b| far[a].total_cmp(&far[b]))).unwrap_or(furthest);
        // The longest way to the root is the trunk, and every other way ends where it meets a longer one.
        for (rank, tip) in tree.spread(root).into_iter().rev().enumerate() {
            let mut way = vec![tip];
            let mut cell = tip;
            while !std::mem::replace(&mut taken[cell], true) && cell != root {
                cell = tree.came_from[cell].unwrap_or(root);
                way.push(cell);
            }
            // Thinning leaves whiskers as long as the pen is wide.
            if rank == 0 || way.len() as f32 > 3.0 + 2.5 * half_widths[cell] {
                lines.push(way.into_iter().map(|cell| ink.position_of(cell)).collect());
            }
        }
    }
    lines
}

/// Breadth-first searches of a skeleton, none of which enters a cell twice.
struct BreadthFirst<'a> {
    skeleton: &'a Grid<bool>,
    came_from: Grid<Option<usize>>,
}

impl<'a> BreadthFirst<'a> {
    fn new(skeleton: &'a Grid<bool>) -> Self {
        Self { skeleton, came_from: skeleton.map(|_| None) }
    }

    /// The cells that are joined to `start`, nearest first; or none, if an earlier search found them.
    fn spread(&mut self, start: usize) -> Vec<usize> {
        if self.came_from[start].is_some() {
            return Vec::new();
        }
        self.came_from[start] = Some(start);
        let (mut found, mut searched) = (vec![start], 0);
        while let Some(&cell) = found.get(searched) {
            searched += 1;
            for next in neighbours(self.skeleton, cell) {
                if self.came_from[next].is_none() {
                    self.came_from[next] = Some(cell);
                    found.push(next);
                }
            }
        }
        found
    }
}

fn neighbours(ink: &Grid<bool>, cell: usize) -> impl Iterator<Item = usize> {
    around(ink, cell).filter(|&next| ink[next])
}

/// Guo and Hall's thinning: it peels two sides in turn, and never breaks a line or loses a dot.
pub(super) fn thinned(mut ink: Grid<bool>) -> Grid<bool> {
    let mut left: Vec<_> = (0..ink.cells().len()).filter(|&cell| ink[cell]).collect();
    loop {
        let before = left.len();
        for first in [0, 4] {
            let is_spare = |cell: usize| {
                let p: [bool; 8] = std::array::from_fn(|side| {
                    beside(&ink, cell, AROUND[(side + first) % 8]).is_some_and(|next| ink[next])
                });
                let count =
                    |holds: &dyn Fn(usize) -> bool| (0..8).step_by(2).filter(|&side| holds(side)).count();
                let crossings = count(&|side| !p[side] && (p[side + 1] || p[(side + 2) % 8]));
                let company =
                    count(&|side| p[side] || p[side + 1]).min(count(&|side| p[side] || p[(side + 7) % 8]));
                crossings == 1 && (2..=3).contains(&company) && !((p[0] || p[1] || !p[3]) && p[2])
            };
            let spare: Vec<_> = left.extract_if(.., |&mut cell| is_spare(cell)).collect();
            spare.into_iter().for_each(|cell| ink[cell] = false);
        }
        if left.len() == before {
            return ink;
        }
    }
}
