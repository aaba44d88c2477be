//! Fixed filters for one-channel images.

use burn::tensor::{Tensor, TensorData};

use crate::Kernels;
use crate::kernels::Conv;

/// Filters one-channel `images` by the outer product of `taps` with itself, keeping every `stride`th pixel.
fn filter(images: Tensor<4>, taps: &[f32], stride: usize, kernels: Kernels) -> Tensor<4> {
    let weights = taps.iter().flat_map(|row| taps.iter().map(move |column| row * column)).collect();
    convolved(Conv { side: taps.len(), stride, outputs: 1, leak: 1.0 }, images, weights, kernels)
}

/// One-channel `images` without any pattern that repeats every two pixels, and with little else changed.
pub fn without_checkerboard(images: Tensor<4>, kernels: Kernels) -> Tensor<4> {
    filter(images, &[1.0, -6.0, 15.0, 44.0, 15.0, -6.0, 1.0].map(|tap| tap / 64.0), 1, kernels)
}

/// One-channel `images`, smoothed, at half the size.
pub fn halved(images: Tensor<4>, kernels: Kernels) -> Tensor<4> {
    filter(images, &[0.125, 0.375, 0.375, 0.125], 2, kernels)
}

/// The eastward slope, the southward slope and the Laplacian.
const DERIVATIVES: [[[f32; 3]; 3]; 3] = [
    [[0.0, 0.0, 0.0], [0.0, -0.5, 1.0], [0.0, 0.0, 0.0]],
    [[-0.5, 0.0, 1.0], [0.0, 0.0, -4.0], [0.5, 0.0, 1.0]],
    [[0.0, 0.0, 0.0], [0.0, 0.5, 1.0], [0.0, 0.0, 0.0]],
];

/// The eastward slope, the southward slope and the Laplacian of one-channel `images`, as three channels.
pub fn derivatives(images: Tensor<4>, kernels: Kernels) -> Tensor<4> {
    stencils(images, &DERIVATIVES, kernels)
}

/// The first two of those.
pub fn slopes(images: Tensor<4>, kernels: Kernels) -> Tensor<4> {
    stencils(images, &DERIVATIVES.map(|row| row.map(|[east, south, _]| [east, south])), kernels)
}

/// One-channel `images` under `N` filters of 3×3, whose `taps` are `[row, column, filter]`.
pub fn stencils<const N: usize>(images: Tensor<4>, taps: &[[[f32; N]; 3]; 3], kernels: Kernels) -> Tensor<4> {
    let weights = taps.as_flattened().as_flattened().to_vec();
    convolved(Conv { side: 3, stride: 1, outputs: N, leak: 1.0 }, images, weights, kernels)
}

fn convolved(conv: Conv, images: Tensor<4>, weights: Vec<f32>, kernels: Kernels) -> Tensor<4> {
    let device = images.device();
    let weights =
        Tensor::from_data(TensorData::new(weights, [conv.side, conv.side, 1, conv.outputs]), &device);
    kernels.convolve(conv, images, weights, Tensor::zeros([conv.outputs], &device))
}
