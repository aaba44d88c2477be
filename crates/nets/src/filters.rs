//! Fixed filters for one-channel images.

use burn::tensor::{Tensor, TensorData};

use crate::Kernels;
use crate::kernels::{Conv, Outside};

/// Filters one-channel `images` by the outer product of `taps` with itself, keeping every `stride`th pixel.
fn filter(images: Tensor<4>, taps: &[f32], stride: usize, kernels: Kernels) -> Tensor<4> {
    let weights = taps.iter().flat_map(|row| taps.iter().map(move |column| row * column)).collect();
    convolved(images, weights, taps.len(), stride, kernels)
}

/// One-channel `images` without any pattern that repeats every two pixels, and with little else changed.
pub fn without_checkerboard(images: Tensor<4>, kernels: Kernels) -> Tensor<4> {
    /// One, less the twelfth difference.
    const TAPS: [i16; 13] = [-1, 12, -66, 220, -495, 792, 3172, 792, -495, 220, -66, 12, -1];
    filter(images, &TAPS.map(|tap| f32::from(tap) / 4096.0), 1, kernels)
}

/// One-channel `images`, smoothed, at half the size.
pub fn halved(images: Tensor<4>, kernels: Kernels) -> Tensor<4> {
    filter(images, &[0.125, 0.375, 0.375, 0.125], 2, kernels)
}

/// One-channel `images` without what three halvings take from them: a blur of about 5 pixels. Sides are multiples of 8.
pub fn blurred(images: Tensor<4>, kernels: Kernels) -> Tensor<4> {
    let small = (0..3).fold(images, |images, _| halved(images, kernels));
    (0..3).fold(small, |small, _| {
        let [batch, rows, columns, _] = small.dims();
        let zeros = Tensor::zeros([batch, 2 * rows, 2 * columns, 1], &small.device());
        kernels.enlarge_onto(small, zeros)
    })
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

/// One-channel `images` under `N` filters of 3×3, whose `taps` are `[row, column, filter]`.
pub fn stencils<const N: usize>(images: Tensor<4>, taps: &[[[f32; N]; 3]; 3], kernels: Kernels) -> Tensor<4> {
    let weights = taps.as_flattened().as_flattened().to_vec();
    convolved(images, weights, 3, 1, kernels)
}

fn convolved(
    images: Tensor<4>,
    weights: Vec<f32>,
    side: usize,
    stride: usize,
    kernels: Kernels,
) -> Tensor<4> {
    let conv =
        Conv { side, stride, outputs: weights.len() / side.pow(2), leak: 1.0, outside: Outside::NearestEdge };
    let device = images.device();
    let weights =
        Tensor::from_data(TensorData::new(weights, [conv.side, conv.side, 1, conv.outputs]), &device);
    kernels.convolve(conv, images, weights, Tensor::zeros([conv.outputs], &device))
}
