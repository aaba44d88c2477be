//! Changing a field's size, with its corners staying put.

use crate::Field;
use crate::rows::{fill_rows, sum_taps};

impl Field {
    /// The same surface on `[columns, rows]` samples: bicubic, and averaged where it shrinks.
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
    fn flat_stays_flat_between_any_sizes() {
        for (from, to) in [(1, 5), (2, 9), (3, 2), (40, 1), (40, 7), (7, 40)] {
            let (least, greatest) = Field::filled([from, from], 3.0).resampled([to, to]).range();
            assert!(least > 2.9999 && greatest < 3.0001, "{from} to {to}");
        }
    }
}
