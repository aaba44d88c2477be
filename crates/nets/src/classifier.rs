//! Rahmon's feature network: one hidden layer from a terrain's features to its class.

use burn::module::{Module, Param};
use burn::nn::{Linear, LinearConfig};
use burn::store::{ModuleRecord, RecordError};
use burn::tensor::activation::softmax;
use burn::tensor::{Bytes, Device, Tensor, TensorData};
use ridgeline_terrain::{Class, Features};

/// The widest of the layers that the paper compares.
const HIDDEN: usize = 40;

/// Weights that are not a classifier's.
#[derive(Debug, thiserror::Error)]
#[error("the classifier's weights cannot be used ({0}); make them again with `ridgeline train classifier`")]
pub struct ClassifierError(RecordError);

/// Gives the probability of each [`Class`].
#[derive(Module, Debug)]
pub struct Classifier {
    input_mean: Param<Tensor<2>>,
    input_deviation: Param<Tensor<2>>,
    hidden: Linear,
    output: Linear,
}

impl Classifier {
    /// An untrained network that standardises its input by the spread of `examples`.
    pub fn for_inputs(examples: Tensor<2>) -> Self {
        let device = examples.device();
        let fixed = |tensor: Tensor<2>| Param::from_tensor(tensor.detach()).set_require_grad(false);
        Self {
            input_mean: fixed(examples.clone().mean_dim(0)),
            input_deviation: fixed(examples.var_bias(0).sqrt().clamp_min(0.01)),
            hidden: LinearConfig::new(Features::BEST, HIDDEN).init(&device),
            output: LinearConfig::new(HIDDEN, Class::ALL.len()).init(&device),
        }
    }

    /// The network that [`Classifier::to_bytes`] saved.
    pub fn from_bytes(weights: &[u8]) -> Result<Self, ClassifierError> {
        let blank = Self::for_inputs(Tensor::zeros([1, Features::BEST], &Device::flex()));
        ModuleRecord::from_bytes(Bytes::from_bytes_vec(weights.to_vec()))
            .and_then(|record| blank.try_load_record(record))
            .map_err(ClassifierError)
    }

    /// The weights, as a burnpack file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, ClassifierError> {
        self.clone().into_record().into_bytes().map(|bytes| bytes.to_vec()).map_err(ClassifierError)
    }

    /// One row of input for each terrain. Heights and slopes span decades, so they go in on a log-like scale.
    pub fn inputs(terrains: &[Features], device: &Device) -> Tensor<2> {
        let rows: Vec<f32> = terrains.iter().flat_map(Features::best).map(f32::asinh).collect();
        Tensor::from_data(TensorData::new(rows, [terrains.len(), Features::BEST]), device)
    }

    /// The logits of the classes, for each row of [`Classifier::inputs`].
    pub fn forward(&self, inputs: Tensor<2>) -> Tensor<2> {
        let standardised = (inputs - self.input_mean.val()) / self.input_deviation.val();
        self.output.forward(self.hidden.forward(standardised).tanh())
    }

    /// The probabilities, in the order of [`Class::ALL`].
    pub fn probabilities(&self, features: &Features) -> [f32; 3] {
        let inputs = Self::inputs(std::slice::from_ref(features), &self.input_mean.val().device());
        let probabilities: Vec<f32> = softmax(self.forward(inputs), 1).into_data().iter().collect();
        std::array::from_fn(|class| probabilities[class])
    }
}

#[cfg(test)]
mod tests {
    use ridgeline_terrain::Field;

    use super::*;

    #[test]
    fn saved_weights_give_the_same_probabilities() {
        let ramps =
            [1.0, 30.0].map(|rise_m| Features::of(&Field::from_fn([9, 9], |x, _| rise_m * x as f32), 0.0));
        let network = Classifier::for_inputs(Classifier::inputs(&ramps, &Device::flex()));
        let reloaded = Classifier::from_bytes(&network.to_bytes().unwrap()).unwrap();
        assert_eq!(reloaded.probabilities(&ramps[0]), network.probabilities(&ramps[0]));
        assert!((network.probabilities(&ramps[1]).iter().sum::<f32>() - 1.0).abs() < 1e-5);
    }

    #[test]
    fn other_bytes_are_refused() {
        assert!(Classifier::from_bytes(b"these are not the weights of any network").is_err());
    }
}
