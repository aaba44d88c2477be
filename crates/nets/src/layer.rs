//! A learned convolution.

use burn::module::{Module, Param};
use burn::tensor::{Device, Distribution, Tensor};

use crate::Kernels;
use crate::kernels::{Conv, Outside};

pub(crate) const LEAK: f32 = 0.2;
const POWER_ITERATIONS: usize = 8;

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
            conv: Conv { side, stride: 1, outputs, leak: LEAK, outside: Outside::NearestEdge },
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

    /// The same layer with zeros beyond the image.
    pub(crate) fn zero_padded(mut self) -> Self {
        self.conv.outside = Outside::Zeros;
        self
    }

    /// The same layer with weights `gain` times as large.
    fn scaled(self, gain: f32) -> Self {
        Self { weights: Param::from_tensor((self.weights.val() * gain).detach()), ..self }
    }

    /// [`ConvLayer::forward`] with the weights divided by an estimate of their largest singular value (Miyato and others, 2018).
    pub(crate) fn forward_normalised(&self, input: Tensor<4>, kernels: Kernels) -> Tensor<4> {
        let matrix: Tensor<2> = self.weights.val().reshape([-1, self.conv.outputs as i32]);
        let length = |vector: Tensor<2>| vector.square().sum().sqrt();
        let fixed = matrix.clone().detach();
        let gram = fixed.clone().transpose().matmul(fixed);
        let strongest = (0..POWER_ITERATIONS).fold(gram.clone().sum_dim(1), |vector, _| {
            let vector = gram.clone().matmul(vector);
            vector.clone() / length(vector).unsqueeze()
        });
        let weights = self.weights.val() / length(matrix.matmul(strongest)).unsqueeze();
        kernels.convolve(self.conv, input, weights, self.bias.val())
    }

    pub(crate) fn forward(&self, input: Tensor<4>, kernels: Kernels) -> Tensor<4> {
        kernels.convolve(self.conv, input, self.weights.val(), self.bias.val())
    }

    /// Multiplications and additions for each pixel of the output.
    pub(crate) fn flop_per_pixel(&self) -> usize {
        2 * self.weights.val().shape().num_elements()
    }
}

/// Two layers whose output is added to their input.
#[derive(Module, Debug)]
pub(crate) struct ResidualBlock {
    first: ConvLayer,
    second: ConvLayer,
}

impl ResidualBlock {
    /// It starts by changing little, so that a stack of them trains like a shallow network.
    pub(crate) fn new(channels: usize, device: &Device) -> Self {
        let layer = || ConvLayer::new(3, channels, channels, device).zero_padded();
        Self { first: layer(), second: layer().linear().scaled(0.3) }
    }

    /// `apply` runs each layer.
    pub(crate) fn forward(
        &self,
        input: Tensor<4>,
        apply: impl Fn(&ConvLayer, Tensor<4>) -> Tensor<4>,
    ) -> Tensor<4> {
        apply(&self.second, apply(&self.first, input.clone())) + input
    }

    pub(crate) fn flop_per_pixel(&self) -> usize {
        self.first.flop_per_pixel() + self.second.flop_per_pixel()
    }
}
