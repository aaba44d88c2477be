//! What kind of terrain a result is.

use ridgeline_nets::{Classifier, ClassifierError};
use ridgeline_terrain::{Class, Features, Terrain};

/// Scores terrain with the feature network.
#[derive(Debug)]
pub struct Scorer {
    classifier: Classifier,
}

/// How likely a terrain is to be of each class.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    probabilities: [f32; 3],
}

impl Scorer {
    /// A scorer with the weights that ship with Ridgeline.
    pub fn new() -> Result<Self, ClassifierError> {
        Self::with_weights(ridgeline_assets::CLASSIFIER_WEIGHTS)
    }

    /// A scorer with weights from `ridgeline train classifier`.
    pub fn with_weights(weights: &[u8]) -> Result<Self, ClassifierError> {
        Ok(Self { classifier: Classifier::from_bytes(weights)? })
    }

    /// Scores a terrain. The cost does not depend on its size.
    pub fn score(&self, terrain: &Terrain) -> Score {
        let features = Features::of(&terrain.ground.heights_m, terrain.sea_level_m);
        Score { probabilities: self.classifier.probabilities(&features) }
    }
}

impl Score {
    /// From 0 to 1. Those of all the classes sum to 1.
    pub fn probability(&self, class: Class) -> f32 {
        self.probabilities[class as usize]
    }

    /// The likeliest class.
    pub fn class(&self) -> Class {
        let likelier = |a, b| if self.probability(b) > self.probability(a) { b } else { a };
        Class::ALL.into_iter().fold(Class::Sealevel, likelier)
    }
}

#[cfg(test)]
mod tests {
    use ridgeline_terrain::{Field, Heightfield};

    use super::*;

    /// Rolling ground 4 km across.
    fn waves(samples: usize, lowest_m: f32, range_m: f32, sea_level_m: f32) -> Terrain {
        let heights_m = Field::from_fn([samples; 2], |x, y| {
            let [x, y] = [x, y].map(|at| at as f32 / (samples - 1) as f32);
            lowest_m + range_m * (0.5 + 0.3 * (9.0 * x + 2.0 * y).sin() + 0.2 * (14.0 * y).cos())
        });
        let ground = Heightfield { heights_m, cell_m: 4000.0 / (samples - 1) as f32 };
        Terrain::new(ground, sea_level_m)
    }

    #[test]
    fn clear_cases_get_their_class_at_any_size() {
        let scorer = Scorer::new().unwrap();
        for (lowest_m, range_m, sea_level_m, class) in [
            (200.0, 2000.0, 0.0, Class::Mountain),
            (-300.0, 900.0, 0.0, Class::Mountain),
            (5.0, 300.0, 0.0, Class::Lowland),
            (4000.0, 200.0, 0.0, Class::Lowland),
            (-100.0, 200.0, 0.0, Class::Sealevel),
            (1000.0, 200.0, 1100.0, Class::Sealevel),
            (-100.0, 200.0, -150.0, Class::Lowland),
            (0.0, 0.0, 0.0, Class::Sealevel),
            (3.0, 0.0, 0.0, Class::Lowland),
            (2500.0, 0.0, 0.0, Class::Lowland),
        ] {
            for samples in [33, 256, 700] {
                let score = scorer.score(&waves(samples, lowest_m, range_m, sea_level_m));
                assert_eq!(score.class(), class, "{range_m} m up from {lowest_m} m, {samples} samples");
                assert!(score.probability(class) > 0.9, "{range_m} m up from {lowest_m} m: {score:?}");
            }
        }
    }
}
