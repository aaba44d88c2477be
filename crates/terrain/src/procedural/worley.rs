//! Worley noise along a row, from few calls of the `noise` crate.
//!
//! While one point stays the nearest, the squared distance to it is a parabola of known curvature. A stretch
//! whose middle lies on the parabola through its ends therefore lies on it throughout.

use noise::Vector2;
use noise::core::worley::{ReturnType, distance_functions, worley_2d};
use noise::permutationtable::NoiseHasher;

/// With a longer step, in cells of the noise, the nearest point changes too often for this to pay.
const LONGEST_STEP: f64 = 1.0 / 12.0;
const ROUNDING: f64 = 1e-10;

/// Fills `row` with √2 times the distance to the nearest point, from `west` on in steps of `east`.
pub(super) fn fill_row(row: &mut [f64], table: &impl NoiseHasher, west: Vector2<f64>, east: Vector2<f64>) {
    let square_at = |x: usize| twice_squared_distance(table, west + east * x as f64);
    if east.magnitude_squared() > LONGEST_STEP * LONGEST_STEP {
        row.iter_mut().enumerate().for_each(|(x, square)| *square = square_at(x));
    } else {
        for end in [0, row.len() - 1] {
            row[end] = square_at(end);
        }
        fill_between_ends(row, 0, 2.0 * east.magnitude_squared(), &square_at);
    }
    row.iter_mut().for_each(|square| *square = square.abs().sqrt());
}

fn twice_squared_distance(table: &impl NoiseHasher, at: Vector2<f64>) -> f64 {
    worley_2d(table, distance_functions::euclidean_squared, ReturnType::Distance, at) + 1.0
}

/// `stretch` starts at sample `first` of its row.
fn fill_between_ends(stretch: &mut [f64], first: usize, curvature: f64, square_at: &impl Fn(usize) -> f64) {
    let &mut [start, _, .., end] = stretch else { return };
    let (middle, length) = (stretch.len() / 2, (stretch.len() - 1) as f64);
    let slope = (end - start) / length;
    let parabola = |x: f64| start + x * (slope - curvature * (length - x));
    stretch[middle] = square_at(first + middle);
    if (stretch[middle] - parabola(middle as f64)).abs() < ROUNDING {
        (0..).zip(stretch).for_each(|(x, square)| *square = parabola(f64::from(x)));
    } else {
        fill_between_ends(&mut stretch[..=middle], first, curvature, square_at);
        fill_between_ends(&mut stretch[middle..], first + middle, curvature, square_at);
    }
}

#[cfg(test)]
mod tests {
    use noise::permutationtable::PermutationTable;

    use super::*;

    #[test]
    fn a_row_is_the_crates_noise_at_every_sample() {
        let (table, west) = (PermutationTable::new(1), Vector2::new(3.7, 11.2));
        for (samples, step) in [(2, 0.01), (3, 0.05), (1025, 0.003), (700, 0.04), (90, 0.3)] {
            let (mut row, east) = (vec![0.0; samples], Vector2::new(0.8, 0.6) * step);
            fill_row(&mut row, &table, west, east);
            for (x, distance) in row.into_iter().enumerate() {
                let direct = twice_squared_distance(&table, west + east * x as f64).sqrt();
                assert!(
                    (distance - direct).abs() < 1e-6,
                    "sample {x} of {samples}: {distance} is not {direct}"
                );
            }
        }
    }
}
