//! Terrain that is not real, made to match a patch that is.

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use ridgeline_pipeline::Stage;
use ridgeline_terrain::{
    Drainage, Field, Label, LandPreset, Method, Parameter, Procedure, Seed, lerp, quantile,
};

use super::made;
use crate::chance::log_uniform;

/// Flatter ground is mostly a survey's grain and steps already, and is as real upside down.
const LEAST_HILLY_RELIEF_M: f32 = 150.0;

/// A way of making terrain that is not real.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Imitation {
    /// A generator, with random parameters.
    Procedural(Method),
    /// The real patch under a Gaussian blur of 1.2 to 5 cells.
    Blurred,
    /// The real patch upside down.
    Inverted,
    /// Noise with as much detail at each scale as the real patch.
    MatchedNoise,
    /// Noise with its hollows filled or cut open.
    DrainedNoise,
    /// The real patch under white noise.
    Grainy,
    /// The real patch on a few levels.
    Terraced,
    /// Noise that streams have cut into.
    ErodedNoise,
    /// What the generator makes of a sketch of the real patch, taken as far as this.
    Generated(Stage),
    /// The real patch with plain shapes brushed onto it.
    Brushed,
}

impl Imitation {
    /// What the network learns from, each with its weight. Diamond-square is kept back, to show
    /// how it does on a kind that it has never seen. So is finished land: taught that, it would give all of it a low
    /// score, and no longer say which is better.
    const TRAINED: [(Self, usize); 16] = [
        (Self::Procedural(Method::Perlin), 2),
        (Self::Procedural(Method::Fault), 2),
        (Self::Procedural(Method::Simplex), 1),
        (Self::Procedural(Method::Value), 1),
        (Self::Procedural(Method::Worley), 1),
        (Self::Procedural(Method::Ridged), 1),
        (Self::Blurred, 3),
        (Self::Inverted, 1),
        (Self::MatchedNoise, 2),
        (Self::DrainedNoise, 1),
        (Self::Grainy, 1),
        (Self::Terraced, 1),
        (Self::ErodedNoise, 5),
        (Self::Generated(Stage::Guide), 1),
        (Self::Generated(Stage::Grown), 7),
        (Self::Brushed, 6),
    ];
    /// What `evaluate` ranks real ground against.
    pub(super) const TESTED: [Self; 8] = [
        Self::Procedural(Method::Perlin),
        Self::Procedural(Method::Midpoint),
        Self::Procedural(Method::Fault),
        Self::Blurred,
        Self::ErodedNoise,
        Self::Generated(Stage::Grown),
        Self::Generated(Stage::Finished),
        Self::Brushed,
    ];

    /// One of those that the network learns from.
    pub(super) fn random(rng: &mut StdRng) -> Self {
        Self::TRAINED.choose_weighted(rng, |(_, weight)| *weight).expect("every weight is positive").0
    }

    pub(super) fn is_trained_on(self) -> bool {
        Self::TRAINED.iter().any(|(trained, _)| *trained == self)
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Procedural(method) => method.name(),
            Self::Blurred => "blurred",
            Self::Inverted => "inverted",
            Self::MatchedNoise => "matched noise",
            Self::DrainedNoise => "drained noise",
            Self::Grainy => "grainy",
            Self::Terraced => "terraced",
            Self::ErodedNoise => "eroded",
            Self::Generated(Stage::Guide) => "guide",
            Self::Generated(Stage::Grown) => "grown",
            Self::Generated(_) => "generated",
            Self::Brushed => "brushed",
        }
    }

    /// Ground of the size of `real_m` and, unless it is brushed, of its range of heights.
    pub(super) fn of(self, real_m: &Field, rng: &mut StdRng) -> Field {
        let (label, (lowest_m, highest_m)) = (Label::of(real_m, 0.0), real_m.range());
        let is_hilly = label.relief_m > LEAST_HILLY_RELIEF_M && label.sea_share == 0.0;
        let noise = |rng: &mut StdRng| {
            Self::Procedural([Method::Perlin, Method::Value, Method::Ridged][rng.random_range(0..3)])
                .of(real_m, rng)
        };
        let shape = match self {
            Self::Procedural(method) => {
                random_procedure(method, rng).terrain(rng.random(), real_m.size()).ground.heights_m
            }
            Self::Blurred => real_m.blurred(log_uniform([1.2, 5.0], rng)),
            Self::Brushed => return made::brushed(real_m, rng),
            Self::Generated(stage) => made::generated(real_m, stage, rng),
            Self::ErodedNoise => made::eroded(noise(rng), rng),
            Self::DrainedNoise => {
                let noise_m = noise(rng);
                let drainage = Drainage::of(&noise_m, None);
                if rng.random() { drainage.breached(noise_m) } else { drainage.filled(noise_m, 0.0) }
            }
            Self::Inverted if is_hilly => real_m.map(|height_m| -height_m),
            Self::Grainy if is_hilly => {
                let grain_m = log_uniform([1.5, 8.0], rng) * real_m.steepness().mean();
                real_m.zip(&Seed::new(rng.random()).white_noise(real_m.size()), |height_m, noise| {
                    height_m + grain_m * noise
                })
            }
            Self::Terraced if is_hilly => {
                let step_m = (highest_m - lowest_m) / rng.random_range(5.0..20.0);
                real_m.map(|height_m| (height_m / step_m).floor())
            }
            _ => matched_noise(real_m, Seed::new(rng.random())),
        };
        let (from, to) = shape.range();
        // Half get as much sea as the real patch, so that having a shore proves nothing.
        let (from, lowest_m) = if label.sea_share > 0.0 && rng.random() {
            (quantile(shape.cells().iter().copied(), label.sea_share), 0.0)
        } else {
            (from, lowest_m)
        };
        shape.map(|height| {
            lerp(lowest_m, highest_m, (height - from).max(0.0) / (to - from).max(f32::MIN_POSITIVE))
        })
    }
}

fn random_procedure(method: Method, rng: &mut StdRng) -> Procedure {
    let mut changes = vec![
        (
            Parameter::Iterations,
            if method == Method::Fault { log_uniform([50.0, 4000.0], rng).round() } else { 13.0 },
        ),
        (Parameter::Falloff, log_uniform([50.0, 4000.0], rng).round()),
        (Parameter::LeastDisplacement, rng.random_range(0.0..100.0)),
        (Parameter::Filter, rng.random_range(-0.2..0.8_f32).max(0.0)),
        (Parameter::Roughness, rng.random_range(0.35..0.85)),
        (Parameter::Octaves, rng.random_range(3..=10) as f32),
        (Parameter::Persistence, rng.random_range(0.35..0.8)),
        (Parameter::Lacunarity, if rng.random() { 2.0 } else { rng.random_range(1.7..2.6) }),
        (Parameter::Zoom, log_uniform([0.06, 1.0], rng)),
        (Parameter::Smoothing, rng.random_range(-2.0..1.0_f32).max(0.0)),
        (Parameter::Valleys, rng.random_range(-0.7..1.3_f32).clamp(0.0, 1.0)),
        (Parameter::Island, rng.random_range(-5.0..1.0_f32).max(0.0)),
    ];
    changes.retain(|(parameter, _)| parameter.range(method).is_some());
    Procedure::new(method, LandPreset::Mountain).with(&changes).expect("each value is drawn within its range")
}

fn matched_noise(real_m: &Field, seed: Seed) -> Field {
    let (mut real_m, mut noise) = (real_m.clone(), seed.white_noise(real_m.size()));
    let mut sum_m = Field::filled(real_m.size(), 0.0);
    for sigma_cells in [0.5, 0.8, 1.5, 3.0, 6.0, 12.0] {
        let (coarser_m, coarser_noise) = (real_m.blurred(sigma_cells), noise.blurred(sigma_cells));
        let band = &noise - &coarser_noise;
        let gain_m = 0.75 * (&real_m - &coarser_m).rms() / band.rms();
        sum_m.update(&band, |sum_m, noise| sum_m + gain_m * noise);
        (real_m, noise) = (coarser_m, coarser_noise);
    }
    &sum_m + &real_m
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::rng_for;

    #[test]
    fn every_imitation_has_the_size_and_the_heights_of_its_patch() {
        let real_m =
            Procedure::new(Method::Perlin, LandPreset::Mountain).terrain(1, [48, 40]).ground.heights_m;
        for (index, imitation) in
            Imitation::TRAINED.map(|(it, _)| it).into_iter().chain(Imitation::TESTED).enumerate()
        {
            let made_m = imitation.of(&real_m, &mut rng_for(1, index));
            let has_its_range = imitation == Imitation::Brushed || made_m.range() == real_m.range();
            assert!(made_m != real_m && made_m.size() == real_m.size() && has_its_range, "{imitation:?}");
        }
        assert!(!Imitation::Procedural(Method::Midpoint).is_trained_on());
    }
}
