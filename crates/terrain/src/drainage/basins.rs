//! The hollows in a map, and where each overflows.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hint::select_unpredictable;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Link;
use crate::{Field, Grid, vectorised};

/// The cells that share a pit. All that reach an outlet are basin [`Basins::OUTSIDE`].
pub(super) struct Basins {
    labels: Grid<u32>,
    count: usize,
}

impl Basins {
    const OUTSIDE: u32 = 0;

    pub(super) fn of(receivers: &Grid<u32>, sinks: Option<&Grid<bool>>) -> Self {
        let [columns, rows] = receivers.size();
        let mut labels = Grid::filled([columns, rows], Self::OUTSIDE);
        let mut count = 1;
        for y in 1..rows.saturating_sub(1) {
            let inner = (y * columns..).zip(receivers.row(y)).take(columns - 1).skip(1);
            for (cell, _) in inner.filter(|&(cell, &receiver)| receiver as usize == cell) {
                if !sinks.is_some_and(|sinks| sinks[cell]) {
                    labels[cell] = count as u32;
                    count += 1;
                }
            }
        }
        if count > 1 {
            labels = ends(receivers.clone()).map(|end| labels[end as usize]);
        }
        Self { labels, count }
    }

    /// For each basin with a pit, the link by which it overflows.
    pub(super) fn spillways(&self, heights: &Field) -> Vec<Link> {
        if self.count == 1 {
            return Vec::new();
        }
        let cells = heights.cells().len();
        let (north, south) =
            rayon::join(|| self.passes(heights, 0..cells / 2), || self.passes(heights, cells / 2..cells));
        let mut spillways = Vec::with_capacity(self.count);
        let mut drained = vec![false; self.count];
        // Prim's algorithm from the outside inward: a priority flood of basins in place of cells.
        let mut frontier = BinaryHeap::new();
        let mut basin = Self::OUTSIDE as usize;
        loop {
            drained[basin] = true;
            let onward =
                north[basin].iter().chain(&south[basin]).filter(|pass| !drained[pass.basin as usize]);
            frontier.extend(onward.copied().map(Reverse));
            let mut lowest = std::iter::from_fn(|| frontier.pop()).map(|pass| pass.0);
            let Some(pass) = lowest.find(|pass| !drained[pass.basin as usize]) else { return spillways };
            spillways.push(Link { from: pass.beyond as usize, to: pass.within as usize });
            basin = pass.basin as usize;
        }
    }

    /// For each basin, its lowest pass into each neighbouring basin, of those that lead from `cells` to a later cell.
    fn passes(&self, heights: &Field, cells: Range<usize>) -> Vec<Vec<Saddle>> {
        let (labels, columns) = (self.labels.cells(), self.labels.columns());
        let mut lowest = FxHashMap::with_capacity_and_hasher(2 * self.count, FxBuildHasher);
        for step in [1, columns - 1, columns, columns + 1] {
            let onward = labels.get(cells.start + step..).unwrap_or_default();
            for_each_difference(&labels[cells.clone()], onward, |index| {
                let pair @ [first, second] = [cells.start + index, cells.start + index + step];
                let [within, beyond] =
                    select_unpredictable(labels[first] > labels[second], pair, [second, first]);
                // As one number, the lesser of two is found without a branch.
                let level = sortable(heights[first].max(heights[second]));
                let pass = u128::from(level) << 64 | (within as u128) << 32 | beyond as u128;
                let known =
                    lowest.entry(u64::from(labels[within]) << 32 | u64::from(labels[beyond])).or_insert(pass);
                *known = pass.min(*known);
            });
        }
        let mut passes = vec![Vec::new(); self.count];
        for pass in lowest.into_values() {
            let [level, first, second] = [64, 32, 0].map(|shift| (pass >> shift) as u32);
            for [within, beyond] in [[first, second], [second, first]] {
                let basin = labels[beyond as usize];
                passes[labels[within as usize] as usize].push(Saddle { level, basin, within, beyond });
            }
        }
        passes
    }
}

/// The cell where the water of each ends. Every pass skips to where later cells have got to, so a few are enough.
fn ends(mut onward: Grid<u32>) -> Grid<u32> {
    let mut open: Vec<_> = (0..onward.cells().len() as u32).collect();
    while !open.is_empty() {
        // Written always and advanced only for a cell that is still open, since a branch would often be mispredicted.
        let mut kept = 0;
        for index in 0..open.len() {
            let cell = open[index];
            let second = onward[onward[cell as usize] as usize];
            let third = onward[second as usize];
            (onward[cell as usize], open[kept]) = (third, cell);
            kept += usize::from(third != second);
        }
        open.truncate(kept);
        open.reverse();
    }
    onward
}

/// Calls `visit` with each index at which `a` and `b` differ.
fn for_each_difference(a: &[u32], b: &[u32], mut visit: impl FnMut(usize)) {
    const RUN: usize = 32;
    let runs = a.as_chunks::<RUN>().0.iter().zip(b.as_chunks::<RUN>().0);
    let (rest, mut masks) = (runs.len() * RUN..a.len().min(b.len()), vec![0; runs.len()]);
    // A mask takes a few vector instructions, where a branch at each cell would often be mispredicted.
    vectorised(
        #[inline(always)]
        || {
            for (mask, (a, b)) in masks.iter_mut().zip(runs.clone()) {
                *mask = (0..RUN).fold(0, |mask, bit| mask | u32::from(a[bit] != b[bit]) << bit);
            }
        },
    );
    for (run, mut mask) in masks.into_iter().enumerate() {
        while mask != 0 {
            visit(run * RUN + mask.trailing_zeros() as usize);
            mask &= mask - 1;
        }
    }
    rest.filter(|&index| a[index] != b[index]).for_each(visit);
}

/// Two neighbouring cells on either side of a divide. The lowest sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Saddle {
    level: u32,
    /// The basin of `beyond`.
    basin: u32,
    within: u32,
    beyond: u32,
}

/// An integer that sorts as `height` does.
fn sortable(height: f32) -> u32 {
    let bits = height.to_bits() as i32;
    (bits ^ (bits >> 31 | i32::MIN)) as u32
}
