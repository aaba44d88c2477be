//! Convolution, bias and leaky ReLU in one pass.

use super::padding::{KernelWindow, Outside};
use super::slide::Slide;
use super::{Dims, Images};

/// A convolution's geometry and activation.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conv {
    /// The window's width and height; a multiple of `stride`.
    pub(crate) side: usize,
    pub(crate) stride: usize,
    pub(crate) outputs: usize,
    /// The slope of the activation below zero, from 0 to 1. At 1 there is no activation.
    pub(crate) leak: f32,
    pub(crate) outside: Outside,
}

impl Conv {
    pub(crate) fn margin(&self) -> usize {
        (self.side - 1) / 2
    }

    pub(crate) fn output_dims(&self, [batch, rows, columns, _]: Dims) -> Dims {
        [batch, rows.div_ceil(self.stride), columns.div_ceil(self.stride), self.outputs]
    }

    pub(super) fn window(&self, input: Dims) -> KernelWindow {
        let [_, rows, columns, _] = self.output_dims(input);
        KernelWindow {
            side: self.side,
            stride: self.stride,
            margin: self.margin(),
            outside: self.outside,
            stops: [rows, columns],
        }
    }
}

/// Convolves `input` with `weights`, which are `[side, side, inputs, outputs]`.
pub(crate) fn convolve(conv: Conv, input: Images, weights: &[f32], bias: &[f32]) -> Vec<f32> {
    Slide { input, window: conv.window(input.dims), weights, bias, leak: conv.leak }.output()
}
