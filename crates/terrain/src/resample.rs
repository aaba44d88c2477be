//! Changing a field's size, with its corners staying put.

use std::ops::RangeInclusive;

use glam::Vec2;
use rayon::prelude::*;

use crate::Field;
use crate::rows::{fill_rows, sum_taps};

impl Field {
    /// The same surface on `[columns, rows]` samples: bicubic, and averaged where it shrinks. It rings
    /// beside a step, so heights that a user gets go through [`Field::resampled_bounded`].
    pub fn resampled(&self, [columns, rows]: [usize; 2]) -> Self {
        // The pass along rows does not vectorise, so it gets the grid with fewer of them.
        if self.size() == [columns, rows] {
            self.clone()
        } else if rows < self.rows() {
            self.with_rows(rows).with_columns(columns)
        } else {
            self.with_columns(columns).with_rows(rows)
        }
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
    pub fn resampled_bounded(&self, [columns, rows]: [usize; 2]) -> Self {
        if self.size() == [columns, rows] {
            self.clone()
        } else if rows < self.rows() {
            self.with_rows_bounded(rows).with_columns_bounded(columns)
        } else {
            self.with_columns_bounded(columns).with_rows_bounded(rows)
        }
    }

    fn with_columns_bounded(&self, columns: usize) -> Self {
        let (cubic, spans) = (self.with_columns(columns), neighbours(self.columns(), columns));
        cubic.clamped(|x, y| self.row(y)[spans[x].clone()].iter().copied())
    }

    fn with_rows_bounded(&self, rows: usize) -> Self {
        let (cubic, spans) = (self.with_rows(rows), neighbours(self.rows(), rows));
        cubic.clamped(|x, y| spans[y].clone().map(move |old_y| self[(x, old_y)]))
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

    fn with_columns(&self, columns: usize) -> Self {
        let taps = Taps::new(self.columns(), columns);
        fill_rows([columns, self.rows()], |y, out| {
            let row = self.row(y);
            for (out, (first, weights)) in out.iter_mut().zip(taps.iter()) {
                *out = match (weights, &row[first..]) {
                    ([w0, w1, w2, w3], [a, b, c, d, ..]) => (w0 * a + w1 * b) + (w2 * c + w3 * d),
                    (_, values) => weights.iter().zip(values).map(|(weight, value)| weight * value).sum(),
                };
            }
        })
    }

    fn with_rows(&self, rows: usize) -> Self {
        let taps = Taps::new(self.rows(), rows);
        fill_rows([self.columns(), rows], |y, out| {
            let weights = taps.weights[y * taps.count..][..taps.count].iter().enumerate();
            sum_taps(out, weights.map(|(tap, &weight)| (self.row(taps.first[y] + tap), weight)));
        })
    }
}

/// For each output sample, the input samples that it stands for or lies between.
fn neighbours(from: usize, to: usize) -> Vec<RangeInclusive<usize>> {
    let step = (from - 1) as f64 / (to - 1).max(1) as f64;
    let reach = (step - 1.0).max(0.0) / 2.0;
    let span = |centre: f64| {
        ((centre - reach).floor() as usize).min(from - 1)..=((centre + reach).ceil() as usize).min(from - 1)
    };
    (0..to).map(|index| span(index as f64 * step)).collect()
}

/// For each output sample, the weights of `count` neighbouring input samples.
struct Taps {
    count: usize,
    first: Vec<usize>,
    weights: Vec<f32>,
}

impl Taps {
    fn new(from: usize, to: usize) -> Self {
        let step = (from - 1) as f64 / (to - 1).max(1) as f64;
        let stretch = step.max(1.0);
        let reach = (4.0 * stretch).ceil() as usize;
        let count = reach.min(from);
        let mut taps = Self { count, first: Vec::with_capacity(to), weights: vec![0.0; to * count] };
        for (index, weights) in taps.weights.chunks_mut(count).enumerate() {
            let centre = index as f64 * step;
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

    fn iter(&self) -> impl Iterator<Item = (usize, &[f32])> {
        self.first.iter().copied().zip(self.weights.chunks_exact(self.count))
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
    fn flat_stays_flat_between_any_sizes() {
        for (from, to) in [(1, 5), (2, 9), (3, 2), (40, 1), (40, 7), (7, 40)] {
            let (least, greatest) = Field::filled([from, from], 3.0).resampled([to, to]).range();
            assert!(least > 2.9999 && greatest < 3.0001, "{from} to {to}");
        }
    }
}
