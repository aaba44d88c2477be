//! A learned convolution.

use burn::module::{Module, Param};
use burn::tensor::{Device, Distribution, Tensor};

use crate::Kernels;
use crate::kernels::Conv;

const LEAK: f32 = 0.2;

/// A convolution with a bias and, unless it is [`ConvLayer::linear`], a leaky ReLU.
#[derive(Module, Debug)]
pub(crate) struct ConvLayer {
    weights: Param<Tensor<4>>,
    bias: Param<Tensor<1>>,
    #[module(skip)]
    conv: Conv,
}

impl ConvLayer {
    /// A layer that keeps the size, with a window of `side`.
    pub(crate) fn new(side: usize, inputs: usize, outputs: usize, device: &Device) -> Self {
        let spread = (1.5 / (side * side * inputs) as f64).sqrt();
        let weights =
            Tensor::random([side, side, inputs, outputs], Distribution::Normal(0.0, spread), device);
        Self {
            weights: Param::from_tensor(weights),
            bias: Param::from_tensor(Tensor::zeros([outputs], device)),
            conv: Conv { side, stride: 1, outputs, leak: LEAK },
        }
    }

    /// A layer that halves the size.
    pub(crate) fn halving(inputs: usize, outputs: usize, device: &Device) -> Self {
        let mut layer = Self::new(4, inputs, outputs, device);
        layer.conv.stride = 2;
        layer
    }

    /// The same layer without its activation.
    pub(crate) fn linear(mut self) -> Self {
        self.conv.leak = 1.0;
        self
    }

    pub(crate) fn forward(&self, input: Tensor<4>, kernels: Kernels) -> Tensor<4> {
        kernels.convolve(self.conv, input, self.weights.val(), self.bias.val())
    }

    /// Multiplications and additions for each pixel of the output.
    pub(crate) fn flop_per_pixel(&self) -> usize {
        2 * self.weights.val().shape().num_elements()
    }
}
