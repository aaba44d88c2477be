//! A network with one hidden layer.

use burn::module::{Module, Param};
use burn::nn::{Linear, LinearConfig};
use burn::tensor::{Device, Tensor, TensorData};

use crate::tensors::fixed;

/// Standardises its inputs, and passes them through `tanh` neurons to one logit for each class.
#[derive(Module, Debug)]
pub struct Perceptron {
    input_mean: Param<Tensor<2>>,
    input_deviation: Param<Tensor<2>>,
    hidden: Linear,
    output: Linear,
}

impl Perceptron {
    /// An untrained network that standardises its input by the spread of `examples`, one in each row.
    pub fn for_inputs(examples: Tensor<2>, hidden: usize, classes: usize) -> Self {
        let (device, [_, inputs]) = (examples.device(), examples.dims());
        Self {
            input_mean: fixed(examples.clone().mean_dim(0)),
            input_deviation: fixed(examples.var_bias(0).sqrt().clamp_min(0.01)),
            hidden: LinearConfig::new(inputs, hidden).init(&device),
            output: LinearConfig::new(hidden, classes).init(&device),
        }
    }

    /// A network of the right shape to load weights into.
    pub(crate) fn blank(inputs: usize, hidden: usize, classes: usize) -> Self {
        Self::for_inputs(Tensor::zeros([1, inputs], &Device::flex()), hidden, classes)
    }

    /// The logits of the classes, for each row.
    pub fn forward(&self, inputs: Tensor<2>) -> Tensor<2> {
        let standardised = (inputs - self.input_mean.val()) / self.input_deviation.val();
        self.output.forward(self.hidden.forward(standardised).tanh())
    }

    /// The logits of one row.
    pub(crate) fn logits(&self, input: &[f32]) -> Tensor<2> {
        let row = TensorData::new(input.to_vec(), [1, input.len()]);
        self.forward(Tensor::from_data(row, &self.input_mean.val().device()))
    }
}
