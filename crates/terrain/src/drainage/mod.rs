//! Where water goes.
//!
//! Each cell drains to its steepest neighbour. Hollows are then joined to the outside over their
//! lowest passes (Cordonnier, Bovy and Braun, 2019), which takes linear time where a priority flood
//! would sort every cell.

mod basins;
mod descent;

use std::f32::consts::SQRT_2;

use self::basins::Basins;
pub(crate) use self::descent::steepest_descent;
use crate::{Field, Grid};

/// A forest in which every cell leads to an outlet: the border, or a cell marked as a sink.
pub struct Drainage {
    /// The next cell downstream; an outlet is its own.
    receivers: Grid<u32>,
    /// Every cell but the outlets, each before its receiver.
    sources_first: Vec<u32>,
}

/// Water's step from one cell to the next.
#[derive(Clone, Copy)]
pub struct Link {
    /// The upstream cell.
    pub from: usize,
    /// The neighbour that it drains to.
    pub to: usize,
}

impl Drainage {
    /// Routes the water on `heights`. It leaves at the border and wherever `sinks` is true.
    pub fn of(heights: &Field, sinks: Option<&Grid<bool>>) -> Self {
        let mut receivers = steepest_descent(heights);
        for (cell, _) in sinks.iter().flat_map(|sinks| sinks.cells()).enumerate().filter(|(_, sink)| **sink) {
            receivers[cell] = cell as u32;
        }
        let basins = Basins::of(&receivers, sinks);
        for pass in basins.spillways(heights) {
            // Turn round the path from the pass down to the pit.
            let (mut cell, mut receiver) = (pass.from as u32, pass.to as u32);
            loop {
                let next = std::mem::replace(&mut receivers[cell as usize], receiver);
                if next == cell {
                    break;
                }
                (cell, receiver) = (next, cell);
            }
        }
        Self { sources_first: sources_first(receivers.cells()), receivers }
    }

    /// Every link, each before the links that its water goes on through. Reverse it to climb.
    pub fn downstream(&self) -> impl DoubleEndedIterator<Item = Link> {
        let link = |&from: &u32| Link { from: from as usize, to: self.receivers[from as usize] as usize };
        self.sources_first.iter().map(link)
    }

    /// The cell that `cell` drains to, unless it is an outlet.
    pub fn receiver(&self, cell: usize) -> Option<usize> {
        Some(self.receivers[cell] as usize).filter(|&receiver| receiver != cell)
    }

    /// The length of a link.
    #[inline]
    pub fn length_cells(&self, link: Link) -> f32 {
        let step = link.from.abs_diff(link.to);
        if step == 1 || step == self.receivers.columns() { 1.0 } else { SQRT_2 }
    }

    /// How many cells drain through each cell, itself included.
    pub fn catchment_cells(&self) -> Field {
        let mut catchment = Field::filled(self.receivers.size(), 1.0);
        for Link { from, to } in self.downstream() {
            catchment[to] += catchment[from];
        }
        catchment
    }

    /// `heights` with every dam cut through.
    pub fn breached(&self, mut heights: Field) -> Field {
        for Link { from, to } in self.downstream() {
            heights[to] = heights[to].min(heights[from]);
        }
        heights
    }

    /// `heights` with every hollow filled, so that each cell is at least `least_fall` above the next.
    pub fn filled(&self, mut heights: Field, least_fall: f32) -> Field {
        for Link { from, to } in self.downstream().rev() {
            heights[from] = heights[from].max(heights[to] + least_fall);
        }
        heights
    }
}

impl Field {
    /// How deep the water lies on these heights once every hollow is full. It leaves as in [`Drainage::of`].
    pub fn pond_depths(&self, sinks: Option<&Grid<bool>>) -> Self {
        let mut depths = Drainage::of(self, sinks).filled(self.clone(), 0.0);
        depths.update(self, |water, ground| water - ground);
        depths
    }
}

fn sources_first(receivers: &[u32]) -> Vec<u32> {
    let mut donors = vec![0_u8; receivers.len()];
    for &receiver in receivers {
        donors[receiver as usize] += 1;
    }
    // A queue that is written always and advanced only when a cell is ready: these branches would be
    // mispredicted half of the time. An outlet is its own donor, so it is never ready.
    let mut order = vec![0; receivers.len() + 1];
    let mut queued = 0;
    for (cell, &count) in donors.iter().enumerate() {
        order[queued] = cell as u32;
        queued += usize::from(count == 0);
    }
    let mut next = 0;
    while next < queued {
        let receiver = receivers[order[next] as usize];
        donors[receiver as usize] -= 1;
        order[queued] = receiver;
        queued += usize::from(donors[receiver as usize] == 0);
        next += 1;
    }
    order.truncate(queued);
    order
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Seed;

    fn outlets(drainage: &Drainage) -> impl Iterator<Item = usize> {
        (0..drainage.receivers.cells().len()).filter(|&cell| drainage.receiver(cell).is_none())
    }

    #[test]
    fn all_rain_reaches_the_border_of_any_map() {
        for (seed, size) in [[1, 1], [2, 7], [3, 3], [40, 23], [64, 64]].into_iter().enumerate() {
            for heights in [Seed::new(seed as u64).white_noise(size), Field::filled(size, -5.0)] {
                let drainage = Drainage::of(&heights, None);
                let catchment = drainage.catchment_cells();
                let inner = size[0].saturating_sub(2) * size[1].saturating_sub(2);
                assert_eq!(outlets(&drainage).count(), size[0] * size[1] - inner);
                assert_eq!(
                    outlets(&drainage).map(|cell| catchment[cell]).sum::<f32>(),
                    (size[0] * size[1]) as f32
                );
            }
        }
    }

    fn crater_with_a_notch() -> Field {
        let mut crater = Field::from_fn([9, 9], |x, y| match x.abs_diff(4).max(y.abs_diff(4)) {
            4 => 0.0,
            ring => 10.0 * ring as f32 + 1.0,
        });
        crater[(7, 4)] = 25.0;
        crater
    }

    #[test]
    fn a_crater_fills_to_its_notch_or_is_cut_there() {
        let crater = crater_with_a_notch();
        let drainage = Drainage::of(&crater, None);
        assert_eq!(drainage.filled(crater.clone(), 0.0)[(4, 4)], 25.0);
        let breached = drainage.breached(crater);
        assert_eq!((breached[(7, 4)], breached[(1, 4)]), (1.0, 31.0));
    }

    #[test]
    fn a_sink_keeps_its_water() {
        let crater = crater_with_a_notch();
        let drainage = Drainage::of(&crater, Some(&crater.map(|height| height == 1.0)));
        assert_eq!(drainage.breached(crater.clone()), crater);
        assert_eq!(drainage.catchment_cells()[(4, 4)], 25.0);
    }
}
