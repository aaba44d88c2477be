//! Real windows and imitations of them, at the sizes and in the formats that users bring.

use rand::RngExt;
use rand::rngs::StdRng;
use rayon::prelude::*;
use ridgeline_terrain::{Class, Drainage, Field, Label, Measures, Shape, WINDOW_SAMPLES};

use super::imitation::Imitation;
use super::is_usable;
use crate::atlas::{PATCH_SAMPLES, Survey};
use crate::chance::{log_uniform, rng_for};

/// A map that is mostly sea may need many tries to find land.
const TRIES: usize = 12;
/// Ground of which less than this is changed is not an imitation.
const LEAST_CHANGED_SHARE: f32 = 0.15;

pub(super) struct MeasuredWindow {
    pub(super) measures: Measures,
    /// Of the real window.
    pub(super) class: Class,
    pub(super) imitation: Option<Imitation>,
    /// Which survey it came from.
    pub(super) survey: usize,
}

/// Half of them real: about `count` whole squares, and a few windows of each that is large enough.
pub(super) fn draw(surveys: &[Survey], count: usize, seed: u64) -> Vec<MeasuredWindow> {
    let pairs = |index: usize| {
        let (mut rng, survey) = (rng_for(seed, index), index % surveys.len());
        let real_m = (0..TRIES).find_map(|_| square(&surveys[survey], &mut rng))?;
        let imitation = Imitation::random(&mut rng);
        let (made_m, class) = (imitation.of(&real_m, &mut rng), Label::of(&real_m, 0.0).class());
        let changed = real_m.zip(&made_m, |real_m, made_m| f32::from(real_m != made_m));
        let [real_m, made_m] = [real_m, made_m].map(|heights_m| stored(heights_m, &mut rng));
        let spare = real_m.columns().saturating_sub(WINDOW_SAMPLES);
        let windows =
            (0..spare / 32).map(|_| ([0; 2].map(|_| rng.random_range(0..=spare)), [WINDOW_SAMPLES; 2]));
        let is_telling = |&(corner, size): &_| {
            changed.cropped(corner, size).mean() > LEAST_CHANGED_SHARE
                && is_usable(&real_m.cropped(corner, size), 0.0)
        };
        let pair = |(corner, size)| {
            let example = |heights_m: &Field, imitation| {
                let measures = *Shape::of(&heights_m.cropped(corner, size), 0.0).ok()?.measures();
                Some(MeasuredWindow { measures, class, imitation, survey })
            };
            Some([example(&real_m, None)?, example(&made_m, Some(imitation))?])
        };
        Some(
            windows
                .chain([([0; 2], real_m.size())])
                .filter(is_telling)
                .filter_map(pair)
                .flatten()
                .collect::<Vec<_>>(),
        )
    };
    (0..count.div_ceil(2)).into_par_iter().filter_map(pairs).flatten_iter().collect()
}

/// A square of up to a patch's samples, on the survey's own cells or on larger ones.
fn square(survey: &Survey, rng: &mut StdRng) -> Option<Field> {
    let samples =
        if rng.random() { PATCH_SAMPLES } else { log_uniform([48.0, PATCH_SAMPLES as f32], rng) as usize };
    let shrink = if rng.random_bool(0.6) { 1.0 } else { log_uniform([1.0, 4.7], rng) };
    // Tiles far from the equator are often used as they come, stretched from west to east.
    let squeeze = if rng.random_bool(0.2) { rng.random_range(0.55..1.0) } else { 1.0 };
    let [columns, rows] = survey.voids.size();
    let side = (samples as f32 * shrink).min(columns.min(rows) as f32);
    let size = [(side * squeeze) as usize, side as usize];
    let corner = [rng.random_range(0..=columns - size[0]), rng.random_range(0..=rows - size[1])];
    let heights_m = survey.ground.heights_m.cropped(corner, size);
    is_usable(&heights_m, survey.voids.cropped(corner, size).map(f32::from).mean())
        .then(|| heights_m.resampled([samples; 2]))
}

/// `heights_m` as a file might bring them back: with their hollows filled, resized, or rounded to metres or to eight bits.
fn stored(mut heights_m: Field, rng: &mut StdRng) -> Field {
    if rng.random_bool(0.25) {
        heights_m = Drainage::of(&heights_m, None).filled(heights_m, 1e-3);
    }
    if rng.random_bool(0.2) {
        let (size, times) = (heights_m.size(), rng.random_range(1.3..3.0));
        heights_m =
            heights_m.resampled(size.map(|samples| (samples as f32 * times) as usize)).resampled(size);
    }
    let (lowest_m, highest_m) = heights_m.range();
    let step_m = match rng.random_range(0..100) {
        0..30 => 1.0,
        30..42 => ((highest_m - lowest_m) / 255.0).max(f32::EPSILON),
        _ => return heights_m,
    };
    heights_m.map(|height_m| (height_m / step_m + 0.5).floor() * step_m)
}
