//! Fitting the rule that says how rough the next octave is.

use anyhow::Result;
use rayon::prelude::*;
use ridgeline_terrain::{Cues, Gauge, Seed};

use super::example::Halving;
use super::sources::{PATCH_SAMPLES, Sources};

const MOST_PATCHES: usize = 1500;
const TERMS: usize = Cues::READINGS;

/// The least-squares fit over as many patches as the run has `steps`, up to [`MOST_PATCHES`].
pub(super) fn fit(sources: &Sources, seed: Seed, steps: usize) -> Result<Gauge> {
    let observe = |index: usize| {
        let halving = Halving::draw(sources, seed.nth(index as u64), |coarse, _| coarse)?;
        let (readings, roughness) = (halving.cues.readings(), halving.roughness());
        let places = || (8..PATCH_SAMPLES / 2 - 4).step_by(6).map(|at| at + Cues::REACH_CELLS);
        let samples = places().flat_map(|y| places().map(move |x| (x, y)));
        Ok(samples.map(|at| (readings.each_ref().map(|it| it[at]), roughness[at].ln())).collect())
    };
    let patches: Vec<Vec<_>> =
        (0..steps.clamp(2, MOST_PATCHES)).into_par_iter().map(observe).collect::<Result<_>>()?;
    Ok(Gauge(least_squares(patches.into_iter().flatten())))
}

/// The weights whose sums with each row's terms come nearest to its value, by Gauss-Jordan elimination.
fn least_squares(rows: impl Iterator<Item = ([f32; TERMS], f32)>) -> [f32; TERMS] {
    let mut normal = [[0.0; TERMS + 1]; TERMS];
    for (terms, value) in rows {
        for (sums, term) in normal.iter_mut().zip(terms) {
            for (sum, other) in sums.iter_mut().zip(terms.into_iter().chain([value])) {
                *sum += f64::from(term) * f64::from(other);
            }
        }
    }
    for pivot in 0..TERMS {
        // A term that never varies would leave nothing to divide by.
        normal[pivot][pivot] += 1e-3;
        let scaled = normal[pivot].map(|sum| sum / normal[pivot][pivot]);
        normal = normal.map(|sums| std::array::from_fn(|column| sums[column] - sums[pivot] * scaled[column]));
        normal[pivot] = scaled;
    }
    normal.map(|sums| sums[TERMS] as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn least_squares_finds_the_weights_behind_exact_sums() {
        let weights: [f32; TERMS] = std::array::from_fn(|term| term as f32 - 2.5);
        let row = |index| {
            let terms: [f32; TERMS] = std::array::from_fn(|term| Seed::new(index).nth(term as u64).uniform());
            (terms, terms.iter().zip(weights).map(|(term, weight)| term * weight).sum())
        };
        let found = least_squares((0..500).map(row));
        assert!(found.iter().zip(weights).all(|(found, weight)| (found - weight).abs() < 1e-3), "{found:?}");
    }
}
