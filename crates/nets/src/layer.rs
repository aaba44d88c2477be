//! A learned convolution.

use burn::module::{Module, Param};
use burn::tensor::{Device, Distribution, Tensor};

use crate::Kernels;
use crate::kernels::Conv;

const LEAK: f32 = 0.2;
/// How many styles a network can learn, besides its own blend of them.
pub const STYLES: usize = 4;

/// A convolution with a bias and, unless it is [`Layer::linear`], a leaky ReLU.
#[derive(Module, Debug)]
pub(crate) struct Layer {
    weights: Param<Tensor<4>>,
    bias: Param<Tensor<1>>,
    /// What each style adds to the weights; empty in a layer that all styles share.
    accents: Vec<Param<Tensor<4>>>,
    #[module(skip)]
    conv: Conv,
}

impl Layer {
    /// A layer that keeps the size, with a window of `side`.
    pub(crate) fn new(side: usize, inputs: usize, outputs: usize, device: &Device) -> Self {
        let spread = (1.5 / (side * side * inputs) as f64).sqrt();
        let weights =
            Tensor::random([side, side, inputs, outputs], Distribution::Normal(0.0, spread), device);
        Self {
            weights: Param::from_tensor(weights),
            bias: Param::from_tensor(Tensor::zeros([outputs], device)),
            accents: Vec::new(),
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

    /// The same layer with weights of its own for each style, which start as the shared ones.
    pub(crate) fn styled(mut self) -> Self {
        self.accents = (0..STYLES).map(|_| Param::from_tensor(self.weights.val().zeros_like())).collect();
        self
    }

    pub(crate) fn forward(&self, input: Tensor<4>, style: Option<usize>, kernels: Kernels) -> Tensor<4> {
        let weights = match style.and_then(|style| self.accents.get(style)) {
            Some(accent) => self.weights.val() + accent.val(),
            None => self.weights.val(),
        };
        kernels.convolve(self.conv, input, weights, self.bias.val())
    }

    /// Multiplications and additions for each pixel of the output.
    pub(crate) fn flop_per_pixel(&self) -> usize {
        2 * self.weights.val().shape().num_elements()
    }
}
