//! What kind of terrain a result is, and how real it looks.

use ridgeline_nets::{Classifier, Cnn, Critic, WeightsError};
use ridgeline_terrain::{Class, Features, Field, Reason, Shape, Terrain, Thumbnail};

/// A place looks artificial where the evidence that it is real is under this.
const ARTIFICIAL_EVIDENCE: f32 = -1.0;
/// The worst of a map is one in this many of its windows.
const WORST_ONE_IN: usize = 8;
/// This much evidence scores 0.73, where none scores 0.5. It spreads the scores over their range.
const EVIDENCE_SCALE: f32 = 1.5;

/// Scores terrain with both classifiers and for realism.
#[derive(Debug)]
pub struct Scorer {
    /// The feature network.
    pub classifier: Classifier,
    /// The convolutional classifier.
    pub cnn: Cnn,
    /// The network behind realism.
    pub critic: Critic,
}

/// Everything that is said of a terrain.
#[derive(Clone, Debug, PartialEq)]
pub struct Score {
    /// From the feature network, which decides the class.
    pub probabilities: Probabilities,
    /// A second opinion, from the convolutional classifier.
    pub cnn_probabilities: Probabilities,
    /// From 0 to 1: how like real ground of its class the land is shaped.
    pub realism: f32,
    /// How it differs from that ground, worst first.
    pub reasons: Vec<Reason>,
}

/// How likely a terrain is to be of each class.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Probabilities([f32; 3]);

impl Scorer {
    /// A scorer with the weights that ship with Ridgeline.
    pub fn new() -> Result<Self, WeightsError> {
        Ok(Self {
            classifier: Classifier::from_bytes(ridgeline_assets::CLASSIFIER_WEIGHTS)?,
            cnn: Cnn::from_bytes(ridgeline_assets::CNN_WEIGHTS)?,
            critic: Critic::from_bytes(ridgeline_assets::REALISM_WEIGHTS)?,
        })
    }

    /// What the feature network and the convolutional one make of a terrain.
    pub fn classify(&self, Terrain { ground, sea_level_m, .. }: &Terrain) -> [Probabilities; 2] {
        [
            self.classifier.probabilities(&Features::of(&ground.heights_m, *sea_level_m)),
            self.cnn.probabilities(&Thumbnail::of(&ground.heights_m, *sea_level_m)),
        ]
        .map(Probabilities)
    }

    /// Scores a terrain of any size.
    pub fn score(&self, terrain: &Terrain) -> Score {
        let [probabilities, cnn_probabilities] = self.classify(terrain);
        let (realism, reasons) = self.realism(&terrain.ground.heights_m, terrain.sea_level_m, probabilities);
        Score { probabilities, cnn_probabilities, realism, reasons }
    }

    /// The realism of `heights_m` as land of these `classes`, and the reasons for it.
    pub fn realism(&self, heights_m: &Field, sea_level_m: f32, classes: Probabilities) -> (f32, Vec<Reason>) {
        let shape = match Shape::of(heights_m, sea_level_m) {
            Ok(shape) => shape,
            Err(shapeless) => return (0.0, vec![shapeless]),
        };
        let (whole, windows) = (self.critic.evidence(shape.measures(), classes.0), shape.windows());
        let mut parts: Vec<_> =
            windows.iter().map(|it| self.critic.evidence(&it.measures, classes.0)).collect();
        let artificial = shape.places_under(&windows, &parts, ARTIFICIAL_EVIDENCE);
        parts.sort_by(f32::total_cmp);
        let mean = |parts: &[f32]| {
            if parts.is_empty() { whole } else { parts.iter().sum::<f32>() / parts.len() as f32 }
        };
        // The eye goes to the worst of a map, so that counts as much as all of its parts do.
        let worst = &parts[..parts.len().div_ceil(WORST_ONE_IN)];
        let evidence = (whole + mean(&parts) + mean(worst)) / 3.0;
        let realism = 1.0 / (1.0 + (-evidence / EVIDENCE_SCALE).exp());
        let (class, is_convincing) = (classes.class(), realism >= Score::CONVINCING);
        (realism, shape.reasons(&self.critic.norms()[class as usize], class, is_convincing, Some(artificial)))
    }
}

impl Score {
    /// Land of this realism is more like real ground than like an imitation. Any less comes with a reason.
    pub const CONVINCING: f32 = 0.5;
}

impl Probabilities {
    /// From 0 to 1. Those of all the classes sum to 1.
    pub fn of(self, class: Class) -> f32 {
        self.0[class as usize]
    }

    /// The likeliest class.
    pub fn class(self) -> Class {
        let likelier = |a, b| if self.of(b) > self.of(a) { b } else { a };
        Class::ALL.into_iter().fold(Class::Sealevel, likelier)
    }
}

#[cfg(test)]
mod tests {
    use ridgeline_terrain::{Flaw, Heightfield, LandPreset, Method, Procedure, Seed};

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
                for probabilities in scorer.classify(&waves(samples, lowest_m, range_m, sea_level_m)) {
                    let case = format!("{range_m} m up from {lowest_m} m, {samples} samples");
                    assert!(probabilities.of(class) > 0.9, "{case}: {probabilities:?}");
                }
            }
        }
    }

    #[test]
    fn every_preset_is_of_its_class_and_is_known_for_noise_at_any_size() {
        let scorer = Scorer::new().unwrap();
        for (method, class) in
            Method::ALL.into_iter().flat_map(|method| Class::ALL.map(|class| (method, class)))
        {
            for samples in [129, 513] {
                let score = scorer
                    .score(&Procedure::new(method, LandPreset::for_class(class)).terrain(1, [samples; 2]));
                let is_of_class =
                    score.probabilities.of(class) > 0.8 && score.cnn_probabilities.class() == class;
                let is_explained = score.realism < Score::CONVINCING && !score.reasons.is_empty();
                assert!(is_of_class && is_explained, "{method:?} {class:?} {samples}: {score:?}");
            }
        }
    }

    #[test]
    fn shapes_that_it_never_trained_on_are_unreal_and_it_says_why() {
        let (scorer, size) = (Scorer::new().unwrap(), [200; 2]);
        let cone = |x: usize, y: usize| 2000.0 - 12.0 * (x as f32 - 90.0).hypot(y as f32 - 110.0);
        for (heights_m, flaw) in [
            (Field::filled(size, 0.0), Flaw::Flat),
            (Field::filled(size, 800.0), Flaw::Flat),
            (Field::new([2, 2], vec![1.0, 5.0, 900.0, 3.0]), Flaw::TooSmall),
            (waves(200, 200.0, 2000.0, 0.0).ground.heights_m, Flaw::Smooth),
            (Seed::new(1).white_noise(size).map(|noise| 1000.0 + 400.0 * noise), Flaw::Rough),
            (Field::from_fn(size, cone), Flaw::Smooth),
            (Field::from_fn(size, |x, y| (cone(x, y) / 60.0).round() * 60.0), Flaw::Terraced),
        ] {
            let score = scorer.score(&Terrain::new(Heightfield { heights_m, cell_m: 90.0 }, 0.0));
            let is_named = score.reasons.iter().any(|reason| reason.flaw == flaw);
            assert!((0.0..0.35).contains(&score.realism) && is_named, "{flaw:?}: {score:?}");
        }
    }
}
