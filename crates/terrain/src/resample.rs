//! Changing a field's size, with its corners staying put.

use std::ops::RangeInclusive;

use glam::Vec2;
use rayon::prelude::*;

use crate::grid::rows::{fill_bands, fill_rows, sum_taps};
use crate::{Field, Footprint, vectorised};

/// Positions that differ by less than this share of a cell differ only by rounding.
const ROUNDING_CELLS: f64 = 1e-6;
/// The pass along rows takes this many at once, each in its own lane of a vector.
const STRIP_ROWS: usize = 16;

/// Where new samples lie along one side of a field, in its cells.
#[derive(Clone, Copy, PartialEq)]
struct Axis {
    first: f64,
    step: f64,
    count: usize,
}

impl Axis {
    fn spanning(from: usize, to: usize) -> Self {
        Self { first: 0.0, step: (from - 1) as f64 / (to - 1).max(1) as f64, count: to }
    }

    fn centres(self) -> impl Iterator<Item = f64> {
        (0..self.count).map(move |index| self.first + index as f64 * self.step)
    }

    /// Whether the new samples are all of `count` old ones.
    fn is_all_of(self, count: usize) -> bool {
        let drift = self.first.abs() + (self.step - 1.0).abs() * (count - 1) as f64;
        self.count == count && drift < ROUNDING_CELLS
    }

    /// The old samples, of `count`, that the new ones depend on.
    fn needed(self, count: usize) -> RangeInclusive<usize> {
        let (first, last) = (self.first, self.first + (self.count - 1) as f64 * self.step);
        let is_aligned = Self { first: first - first.round(), ..self }.is_all_of(self.count);
        let reach = if is_aligned { 0.0 } else { 2.0 * self.step.max(1.0) + 1.0 };
        let [first, last] = [first - reach, last + reach].map(|at| (at.round() as usize).min(count - 1));
        first..=last
    }
}

impl Footprint {
    /// The corner and the size of the part of it that [`Field::carried`] reads to give `other`.
    pub(crate) fn under(&self, other: &Self) -> ([usize; 2], [usize; 2]) {
        let axes = self.axes_of(other);
        let needed = [0, 1].map(|axis| axes[axis].needed(self.size[axis]));
        (needed.each_ref().map(|run| *run.start()), needed.map(Iterator::count))
    }

    /// Whether `other` is some of its own samples.
    pub(crate) fn has_samples_of(&self, other: &Self) -> bool {
        let is_aligned =
            |axis: Axis| Axis { first: axis.first - axis.first.round(), ..axis }.is_all_of(axis.count);
        self.axes_of(other).into_iter().all(is_aligned)
    }

    fn axes_of(&self, other: &Self) -> [Axis; 2] {
        let (first, step) =
            ((other.origin_m - self.origin_m) / self.spacing_m, other.spacing_m / self.spacing_m);
        [0, 1].map(|axis| Axis { first: first[axis], step: step[axis], count: other.size[axis] })
    }
}

impl Field {
    /// The same surface on `[columns, rows]` samples: bicubic, and averaged where it shrinks. It rings
    /// beside a step, so heights that a user gets go through [`Field::resampled_bounded`].
    pub fn resampled(&self, size: [usize; 2]) -> Self {
        self.on_axes([0, 1].map(|axis| Axis::spanning(self.size()[axis], size[axis])), false)
    }

    /// [`Field::resampled`] from the samples of one footprint to those of another.
    pub fn carried(&self, from: &Footprint, to: &Footprint) -> Self {
        self.between(from, to, false)
    }

    /// [`Field::carried`] with no overshoot.
    pub fn carried_bounded(&self, from: &Footprint, to: &Footprint) -> Self {
        self.between(from, to, true)
    }

    /// The same surface with a new sample between each two.
    pub fn doubled(&self) -> Self {
        self.resampled(self.size().map(|samples| 2 * samples - 1))
    }

    /// The same surface on every other sample, of an odd number.
    pub fn halved(&self) -> Self {
        self.resampled(self.size().map(|samples| samples.div_ceil(2)))
    }

    /// The bicubic value at a position in cells; outside, that of the nearest edge.
    pub fn sample_cubic(&self, position: Vec2) -> f32 {
        let position = position.clamp(Vec2::ZERO, self.span());
        let [across, down] = [0, 1].map(|axis| {
            let (before, last) = (position[axis] as usize, self.size()[axis] - 1);
            [0, 1, 2, 3].map(|tap| {
                let weight = catmull_rom(position[axis] - (before + tap) as f32 + 1.0);
                ((before + tap).saturating_sub(1).min(last), weight)
            })
        });
        // Summing differences keeps level ground exactly level.
        let nearby = self[(across[1].0, down[1].0)];
        let row = |y| across.iter().map(|&(x, weight)| weight * (self[(x, y)] - nearby)).sum::<f32>();
        nearby + down.iter().map(|&(y, weight)| weight * row(y)).sum::<f32>()
    }

    /// [`Field::resampled`] with no overshoot: each sample stays between the old ones on either side of it.
    pub fn resampled_bounded(&self, size: [usize; 2]) -> Self {
        self.on_axes([0, 1].map(|axis| Axis::spanning(self.size()[axis], size[axis])), true)
    }

    fn between(&self, from: &Footprint, to: &Footprint, is_bounded: bool) -> Self {
        let (corner, size) = from.under(to);
        let axes = from.part(corner.map(|at| at as isize), size).axes_of(to);
        if size == self.size() {
            self.on_axes(axes, is_bounded)
        } else {
            self.cropped(corner, size).on_axes(axes, is_bounded)
        }
    }

    fn on_axes(&self, [across, down]: [Axis; 2], is_bounded: bool) -> Self {
        let taps = |from, to: Axis| (!to.is_all_of(from)).then(|| Taps::new(from, to));
        let across_taps = taps(self.columns(), across);
        // Working out the taps can cost as much as using them, and most maps are square.
        let is_square = (self.columns(), across) == (self.rows(), down);
        let down_taps = if is_square { &across_taps } else { &taps(self.rows(), down) };
        match (&across_taps, down_taps) {
            (None, None) => self.clone(),
            (None, Some(down)) => self.with_rows(down, is_bounded),
            (Some(across), None) => self.with_columns(across, is_bounded),
            // The pass along rows costs more, so it gets the grid with fewer of them.
            (Some(across), Some(down)) if down.axis.step > 1.0 + ROUNDING_CELLS => {
                self.with_rows(down, is_bounded).with_columns(across, is_bounded)
            }
            (Some(across), Some(down)) => self.with_columns(across, is_bounded).with_rows(down, is_bounded),
        }
    }

    /// Each sample brought within the range of `bounds(x, y)`.
    fn clamped<I: Iterator<Item = f32>>(mut self, bounds: impl Fn(usize, usize) -> I + Sync) -> Self {
        let columns = self.columns();
        self.cells_mut().par_chunks_mut(columns).enumerate().for_each(|(y, row)| {
            for (x, sample) in row.iter_mut().enumerate() {
                let (least, most) = bounds(x, y)
                    .fold((f32::MAX, f32::MIN), |(least, most), bound| (least.min(bound), most.max(bound)));
                *sample = sample.max(least).min(most);
            }
        });
        self
    }

    fn with_columns(&self, taps: &Taps, is_bounded: bool) -> Self {
        let across = taps.axis;
        let cubic = fill_bands([across.count, self.rows()], STRIP_ROWS, |first_row, band| {
            let (mut old, mut new) =
                (vec![[0.0; STRIP_ROWS]; self.columns()], vec![[0.0; STRIP_ROWS]; across.count]);
            for (strip, out) in band.chunks_mut(STRIP_ROWS * across.count).enumerate() {
                for y in 0..out.len() / across.count {
                    let row = self.row(first_row + strip * STRIP_ROWS + y);
                    old.iter_mut().zip(row).for_each(|(column, &value)| column[y] = value);
                }
                taps.apply(&old, &mut new);
                for (y, row) in out.chunks_exact_mut(across.count).enumerate() {
                    row.iter_mut().zip(&new).for_each(|(value, column)| *value = column[y]);
                }
            }
        });
        if !is_bounded {
            return cubic;
        }
        let spans = neighbours(self.columns(), across);
        cubic.clamped(|x, y| self.row(y)[spans[x].clone()].iter().copied())
    }

    fn with_rows(&self, taps: &Taps, is_bounded: bool) -> Self {
        let down = taps.axis;
        let cubic = fill_rows([self.columns(), down.count], |y, out| {
            let weights = taps.weights[y * taps.count..][..taps.count].iter().enumerate();
            sum_taps(out, weights.map(|(tap, &weight)| (self.row(taps.first[y] + tap), weight)));
        });
        if !is_bounded {
            return cubic;
        }
        let spans = neighbours(self.rows(), down);
        cubic.clamped(|x, y| spans[y].clone().map(move |old_y| self[(x, old_y)]))
    }
}

/// For each output sample, the input samples that it stands for or lies between.
fn neighbours(from: usize, to: Axis) -> Vec<RangeInclusive<usize>> {
    let reach = (to.step - 1.0).max(0.0) / 2.0 - ROUNDING_CELLS;
    let span = |centre: f64| {
        ((centre - reach).floor() as usize).min(from - 1)..=((centre + reach).ceil() as usize).min(from - 1)
    };
    to.centres().map(span).collect()
}

/// For each sample of `axis`, the weights of `count` neighbouring input samples.
struct Taps {
    axis: Axis,
    count: usize,
    first: Vec<usize>,
    weights: Vec<f32>,
}

impl Taps {
    fn new(from: usize, to: Axis) -> Self {
        let stretch = to.step.max(1.0);
        let reach = (4.0 * stretch).ceil() as usize;
        let count = reach.min(from);
        let mut taps = Self {
            axis: to,
            count,
            first: Vec::with_capacity(to.count),
            weights: vec![0.0; to.count * count],
        };
        for (centre, weights) in to.centres().zip(taps.weights.chunks_mut(count)) {
            let start = (centre - 2.0 * stretch).floor() as isize + 1;
            let first = start.clamp(0, (from - count) as isize);
            for source in start..start + reach as isize {
                let slot = source.clamp(0, from as isize - 1) - first;
                weights[slot as usize] += catmull_rom(((source as f64 - centre) / stretch) as f32);
            }
            let total: f32 = weights.iter().sum();
            weights.iter_mut().for_each(|weight| *weight /= total);
            taps.first.push(first as usize);
        }
        taps
    }

    /// Sets the `new` columns of a strip from its `old` ones.
    fn apply(&self, old: &[[f32; STRIP_ROWS]], new: &mut [[f32; STRIP_ROWS]]) {
        vectorised(
            #[inline(always)]
            || {
                for ((new, &first), weights) in
                    new.iter_mut().zip(&self.first).zip(self.weights.chunks(self.count))
                {
                    let mut sums = [0.0; STRIP_ROWS];
                    for (column, weight) in old[first..].iter().zip(weights) {
                        sums = std::array::from_fn(|y| sums[y] + weight * column[y]);
                    }
                    *new = sums;
                }
            },
        );
    }
}

fn catmull_rom(offset: f32) -> f32 {
    match offset.abs() {
        t if t < 1.0 => (1.5 * t - 2.5) * t * t + 1.0,
        t if t < 2.0 => ((-0.5 * t + 2.5) * t - 4.0) * t + 2.0,
        _ => 0.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn enlarging_keeps_the_samples_that_coincide() {
        let small = Field::from_fn([5, 3], |x, y| (x * x + 7 * y) as f32);
        let large = small.resampled([17, 9]);
        assert_eq!(Field::from_fn([5, 3], |x, y| large[(4 * x, 4 * y)]), small);
    }

    #[test]
    fn shrinking_averages_away_what_it_cannot_show() {
        let stripes = Field::from_fn([129, 129], |x, _| (x % 2) as f32);
        assert!((stripes.resampled([17, 17])[(8, 8)] - 0.5).abs() < 0.01);
    }

    #[test]
    fn a_cliff_gets_no_trench_at_its_foot_and_no_lip_at_its_top() {
        let cliff = Field::from_fn([40, 31], |x, y| if x + y / 3 < 22 { 0.0 } else { 160.0 });
        for size in [[257, 199], [41, 31], [23, 18], [7, 90], [2, 2]] {
            let (least, most) = cliff.resampled_bounded(size).range();
            assert!(least >= 0.0 && most <= 160.0, "{least} to {most} at {size:?}");
        }
        assert!(cliff.resampled([257, 199]).range().0 < -10.0);
    }

    #[test]
    fn a_part_of_any_lattice_equals_the_same_part_of_the_whole() {
        let (field, extent) = (crate::Seed::new(1).white_noise([61, 46]), Vec2::new(60.0, 45.0));
        let own = Footprint::whole(extent, field.size());
        for size in [[61, 46], [21, 16], [50, 70], [241, 181]] {
            let (whole, part_size) = (Footprint::whole(extent, size), size.map(|samples| samples / 3));
            for corner in [[0, 0], [5, 7], [0, 1].map(|axis| size[axis] - part_size[axis])] {
                let part = field.carried_bounded(&own, &whole.part(corner.map(|at| at as isize), part_size));
                let gap = &part - &field.resampled_bounded(size).cropped(corner, part_size);
                assert!(gap.map(f32::abs).range().1 < 1e-5, "{size:?} from {corner:?}");
            }
        }
    }

    #[test]
    fn flat_stays_flat_between_any_sizes() {
        for (from, to) in [(1, 5), (2, 9), (3, 2), (40, 1), (40, 7), (7, 40)] {
            let (least, greatest) = Field::filled([from, from], 3.0).resampled([to, to]).range();
            assert!(least > 2.9999 && greatest < 3.0001, "{from} to {to}");
        }
    }
}
