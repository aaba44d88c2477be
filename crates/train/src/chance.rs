//! Random draws for training examples.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use ridgeline_terrain::lerp;

/// The source of one example, so that a run gives the same ones on any number of threads.
pub(crate) fn rng_for(seed: u64, example: usize) -> StdRng {
    StdRng::seed_from_u64(seed.rotate_left(32) ^ example as u64)
}

pub(crate) fn log_uniform(range: [f32; 2], rng: &mut StdRng) -> f32 {
    log_lerp(range, rng.random())
}

/// The value that is `share` of the way from `least` to `greatest` on a log scale.
pub(crate) fn log_lerp([least, greatest]: [f32; 2], share: f32) -> f32 {
    lerp(least.ln(), greatest.ln(), share).exp()
}
