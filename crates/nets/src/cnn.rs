//! Rahmon's convolutional classifier: three convolutions, each with max pooling, and two dense layers.

use burn::module::Module;
use burn::nn::{Linear, LinearConfig};
use burn::tensor::activation::relu;
use burn::tensor::module::max_pool2d;
use burn::tensor::ops::MaxPoolOptions;
use burn::tensor::{Device, Tensor};
use ridgeline_terrain::{Class, Thumbnail};

use crate::layer::ConvLayer;
use crate::tensors::probabilities;
use crate::{Kernels, WeightsError, images, weights};

const NAME: &str = "cnn";
const CHANNELS: [usize; 4] = [Thumbnail::CHANNELS, 16, 16, 32];
const FLATTENED: usize = CHANNELS[3] * (Thumbnail::SIDE / 8).pow(2);
const HIDDEN: usize = 32;

/// Gives the probability of each [`Class`], from a [`Thumbnail`].
#[derive(Module, Debug)]
pub struct Cnn {
    convolutions: Vec<ConvLayer>,
    hidden: Linear,
    output: Linear,
}

impl Cnn {
    /// An untrained network.
    pub fn new(device: &Device) -> Self {
        Self {
            convolutions: CHANNELS
                .windows(2)
                .map(|pair| ConvLayer::new(3, pair[0], pair[1], device).linear())
                .collect(),
            hidden: LinearConfig::new(FLATTENED, HIDDEN).init(device),
            output: LinearConfig::new(HIDDEN, Class::ALL.len()).init(device),
        }
    }

    /// The network that [`Cnn::to_bytes`] saved.
    pub fn from_bytes(weights: &[u8]) -> Result<Self, WeightsError> {
        weights::load(NAME, Self::new(&Device::flex()), weights)
    }

    /// The weights, as a burnpack file.
    pub fn to_bytes(&self) -> Result<Vec<u8>, WeightsError> {
        weights::save(NAME, self)
    }

    /// The logits of the classes, for each of `[batch, rows, columns, channels]` thumbnails.
    pub fn forward(&self, thumbnails: Tensor<4>) -> Tensor<2> {
        let [batch, ..] = thumbnails.dims();
        let maps = self.convolutions.iter().fold(thumbnails, |maps, layer| {
            let channels_first = layer.forward(maps, Kernels::Fused).permute([0, 3, 1, 2]);
            relu(max_pool2d(channels_first, MaxPoolOptions::new([2, 2]))).permute([0, 2, 3, 1])
        });
        self.output.forward(relu(self.hidden.forward(maps.reshape([batch, FLATTENED]))))
    }

    /// The probabilities, in the order of [`Class::ALL`].
    pub fn probabilities(&self, thumbnail: &Thumbnail) -> [f32; 3] {
        probabilities(self.forward(images([&thumbnail.0], &self.output.weight.val().device())))
    }
}

#[cfg(test)]
mod tests {
    use ridgeline_terrain::Field;

    use super::*;

    #[test]
    fn saved_weights_give_the_same_probabilities() {
        let ramp = Thumbnail::of(&Field::from_fn([9, 9], |x, _| 90.0 * x as f32), 0.0);
        let network = Cnn::new(&Device::flex());
        let reloaded = Cnn::from_bytes(&network.to_bytes().unwrap()).unwrap();
        assert_eq!(reloaded.probabilities(&ramp), network.probabilities(&ramp));
        assert_ne!(Cnn::new(&Device::flex()).probabilities(&ramp), network.probabilities(&ramp));
    }
}
