//! Rahmon's feature network: one hidden layer from a terrain's features to its class.

use ridgeline_terrain::{Class, FeatureSet, Features};

use crate::tensors::probabilities;
use crate::{Perceptron, WeightsError, weights};

const NAME: &str = "classifier";

/// Gives the probability of each [`Class`], from [`FeatureSet::BEST`].
#[derive(Debug)]
pub struct Classifier(pub Perceptron);

impl Classifier {
    /// The widest of the layers that the paper compares.
    pub const HIDDEN: usize = 40;

    /// The network that [`Classifier::to_bytes`] saved.
    pub fn from_bytes(weights: &[u8]) -> Result<Self, WeightsError> {
        let blank = Perceptron::blank(FeatureSet::BEST.count(), Self::HIDDEN, Class::ALL.len());
        weights::load(NAME, blank, weights).map(Self)
    }

    /// The weights, as a burnpack file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, WeightsError> {
        weights::save(NAME, &self.0)
    }

    /// One row of input. Heights and slopes span decades, so they go in on a log-like scale.
    pub fn input(features: &Features, set: FeatureSet) -> Vec<f32> {
        features.select(set).map(f32::asinh).collect()
    }

    /// The probabilities, in the order of [`Class::ALL`].
    pub fn probabilities(&self, features: &Features) -> [f32; 3] {
        probabilities(self.0.logits(&Self::input(features, FeatureSet::BEST)))
    }
}

#[cfg(test)]
mod tests {
    use ridgeline_terrain::Field;

    use super::*;

    #[test]
    fn saved_weights_give_the_same_probabilities() {
        let ramp = Features::of(&Field::from_fn([9, 9], |x, _| 0.01 * x as f32), 0.0);
        let network = Classifier(Perceptron::blank(36, Classifier::HIDDEN, 3));
        let reloaded = Classifier::from_bytes(&network.to_bytes().unwrap()).unwrap();
        assert_eq!(reloaded.probabilities(&ramp), network.probabilities(&ramp));
        assert!((network.probabilities(&ramp).iter().sum::<f32>() - 1.0).abs() < 1e-5);
    }

    #[test]
    fn other_bytes_and_other_networks_are_refused() {
        assert!(Classifier::from_bytes(b"these are not the weights of any network").is_err());
        assert!(Classifier::from_bytes(&Classifier(Perceptron::blank(9, 5, 2)).to_bytes().unwrap()).is_err());
    }
}
