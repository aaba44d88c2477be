//! Lone samples that no ground could have: a bird in the lidar, or a flipped bit.

use rayon::prelude::*;
use ridgeline_terrain::Field;

/// A spike stands off its neighbours by more than this, than this many cells, and than this many times
/// the difference among them.
const LEAST_M: f32 = 30.0;
const LEAST_CELLS: f32 = 2.0;
const LEAST_SPREADS: f32 = 4.0;

/// The lone spikes of a map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spikes {
    /// How many there are.
    pub count: usize,
    /// The column and the row of the worst, from 0.
    pub worst: (usize, usize),
    /// How far that is above its neighbours, or below if negative.
    pub worst_m: f32,
}

impl Spikes {
    pub(crate) fn among(spikes: &[((usize, usize), f32)]) -> Option<Self> {
        let &(worst, worst_m) = spikes.iter().max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))?;
        Some(Self { count: spikes.len(), worst, worst_m })
    }
}

/// The place of each spike, and how far it stands off. One unit of `samples` is `unit_m` high.
pub(crate) fn find(samples: &Field, unit_m: f32, cell_m: f32) -> Vec<((usize, usize), f32)> {
    let ([columns, rows], least) = (samples.size(), LEAST_M.max(LEAST_CELLS * cell_m) / unit_m);
    let stand_off = move |x: usize, y: usize| {
        let here = samples[(x, y)];
        // Nearly every sample is cleared by one neighbour.
        if here.is_nan() || (here - samples[(if x == 0 { 1 } else { x - 1 }, y)]).abs() <= least {
            return None;
        }
        let around = |at: usize, count: usize| at.saturating_sub(1)..(at + 2).min(count);
        let places = around(y, rows).flat_map(|v| around(x, columns).map(move |u| (u, v)));
        let known = places.filter(|&at| at != (x, y)).map(|at| samples[at]).filter(|it| !it.is_nan());
        let (low, high, count) = known
            .fold((f32::MAX, f32::MIN, 0), |(low, high, count), it| (low.min(it), high.max(it), count + 1));
        let off = here - here.max(low).min(high);
        (count >= 3 && off.abs() > least.max(LEAST_SPREADS * (high - low))).then_some(((x, y), off * unit_m))
    };
    (0..rows).into_par_iter().flat_map_iter(|y| (0..columns).filter_map(move |x| stand_off(x, y))).collect()
}
