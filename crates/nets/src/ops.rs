//! The operations that the image networks are made of, on the fast kernels or on burn's own.
//!
//! Images are `[batch, rows, columns, channels]`.

use burn::backend::Dispatch;
use burn::tensor::Tensor;
use burn::tensor::activation::leaky_relu;
use burn::tensor::module::{conv2d, interpolate};
use burn::tensor::ops::{ConvOptions, InterpolateMode, InterpolateOptions, PadMode};

use crate::extension::Fused;
use crate::kernels::{Conv, Outside};

/// Whose code does the arithmetic. Both give the same results, up to rounding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kernels {
    /// Ours, for the flex and ndarray devices.
    Fused,
    /// burn's, for any device.
    Stock,
}

impl Kernels {
    /// `weights` are `[side, side, inputs, outputs]`.
    pub(crate) fn convolve(
        self,
        conv: Conv,
        input: Tensor<4>,
        weights: Tensor<4>,
        bias: Tensor<1>,
    ) -> Tensor<4> {
        if self == Self::Fused {
            let (input, weights, bias) =
                (input.into_dispatch(), weights.into_dispatch(), bias.into_dispatch());
            return Tensor::from_dispatch(Dispatch::fused_convolve(input, weights, bias, conv));
        }
        let [_, rows, columns, _] = input.dims();
        let margins = |length: usize| {
            (
                conv.margin(),
                (length.div_ceil(conv.stride) - 1) * conv.stride + conv.side - conv.margin() - length,
            )
        };
        let mode = match conv.outside {
            Outside::NearestEdge => PadMode::Edge,
            Outside::Zeros => PadMode::Constant(0.0),
        };
        let padded = channels_first(input).pad([margins(rows), margins(columns)], mode);
        let options = ConvOptions::new([conv.stride; 2], [0; 2], [1; 2], 1);
        let output = conv2d(padded, weights.permute([3, 2, 0, 1]), Some(bias), options);
        channels_last(if conv.leak == 1.0 { output } else { leaky_relu(output, conv.leak.into()) })
    }

    /// Images of four channels as one channel at twice the size, each pixel becoming a square of four.
    pub(crate) fn unfolded(self, images: Tensor<4>) -> Tensor<4> {
        if self == Self::Fused {
            return Tensor::from_dispatch(Dispatch::fused_unfold(images.into_dispatch()));
        }
        let [batch, rows, columns, _] = images.dims();
        images.reshape([batch * rows, columns, 2, 2]).swap_dims(1, 2).reshape([
            batch,
            2 * rows,
            2 * columns,
            1,
        ])
    }

    /// `fine` plus `coarse` at twice its size.
    pub(crate) fn enlarge_onto(self, coarse: Tensor<4>, fine: Tensor<4>) -> Tensor<4> {
        if self == Self::Fused {
            return Tensor::from_dispatch(Dispatch::fused_enlarge_onto(
                coarse.into_dispatch(),
                fine.into_dispatch(),
            ));
        }
        let ([_, coarse_rows, coarse_columns, _], [_, rows, columns, _]) = (coarse.dims(), fine.dims());
        let doubled = if coarse.device().is_autodiff() {
            // Neither wgpu nor ndarray has a backward pass for bilinear interpolation.
            [2, 3].into_iter().fold(channels_first(coarse), doubled_along)
        } else {
            let options = InterpolateOptions::new(InterpolateMode::Bilinear)
                .with_align_corners(false)
                .with_output_size([2 * coarse_rows, 2 * coarse_columns]);
            interpolate(channels_first(coarse), options)
        };
        channels_last(doubled.narrow(2, 0, rows).narrow(3, 0, columns) + channels_first(fine))
    }
}

/// Splits each pixel in two, each half leaning a quarter of the way toward its neighbour.
fn doubled_along(images: Tensor<4>, axis: usize) -> Tensor<4> {
    let mut dims = images.dims();
    let length = dims[axis];
    let [first, last] = [0, length - 1].map(|start| images.clone().narrow(axis, start, 1));
    let padded = Tensor::cat(vec![first, images.clone(), last], axis);
    let halves =
        [0, 2].map(|start| images.clone() * 0.75 + padded.clone().narrow(axis, start, length) * 0.25);
    dims[axis] *= 2;
    Tensor::stack::<5>(halves.into(), axis + 1).reshape(dims)
}

// These are views, so a chain of stock operations keeps its data channels first throughout.
fn channels_first(images: Tensor<4>) -> Tensor<4> {
    images.permute([0, 3, 1, 2])
}

fn channels_last(images: Tensor<4>) -> Tensor<4> {
    images.permute([0, 2, 3, 1])
}

#[cfg(test)]
mod tests {
    use burn::tensor::{Device, TensorData};
    use ridgeline_terrain::Seed;

    use super::*;
    use crate::Processor;

    /// Of the largest value in the tensor. Sums of a thousand products differ this much by their order.
    const TOLERANCE: f32 = 1e-4;

    fn random<const RANK: usize>(dims: [usize; RANK], name: &str, device: &Device) -> Tensor<RANK> {
        let values = Seed::new(1).named(name).white_noise([dims.iter().product(), 1]).into_cells();
        Tensor::from_data(TensorData::new(values, dims), device).require_grad()
    }

    fn values<const RANK: usize>(tensor: Option<Tensor<RANK>>) -> Vec<f32> {
        tensor.unwrap().try_into_vec_as().unwrap()
    }

    fn weighted_sum(output: &Tensor<4>) -> Tensor<1> {
        (output.clone() * random(output.dims(), "loss", &output.device())).sum()
    }

    fn assert_agree(case: &str, fused: &[Vec<f32>], stock: &[Vec<f32>]) {
        for (index, (fused, stock)) in fused.iter().zip(stock).enumerate() {
            assert_eq!(fused.len(), stock.len(), "{case}, result {index}");
            let largest = stock.iter().fold(0.0, |largest, value| value.abs().max(largest));
            let agrees = |(fused, stock): (&f32, &f32)| (fused - stock).abs() <= TOLERANCE * largest;
            assert!(largest > 0.0 && fused.iter().zip(stock).all(agrees), "{case}, result {index}");
        }
    }

    #[test]
    fn the_fused_convolution_and_its_gradients_match_burns() {
        // Odd sizes, single pixels, several bands, and channel counts for every tile and a ragged one.
        let cases = [
            ([2, 7, 9, 3], 3, 1, 16, 0.2),
            ([1, 11, 10, 6], 3, 1, 20, 0.2),
            ([1, 6, 19, 5], 4, 2, 32, 0.2),
            ([2, 5, 4, 12], 4, 2, 48, 0.0),
            ([1, 1, 1, 4], 3, 1, 7, 0.2),
            ([1, 2, 2, 4], 4, 2, 24, 0.2),
            ([1, 9, 11, 1], 5, 1, 1, 1.0),
            ([2, 5, 41, 1], 3, 1, 1, 0.2),
            ([3, 4, 3, 17], 1, 1, 70, 1.0),
        ];
        for processor in [Processor::Flex, Processor::Ndarray] {
            let device = processor.device().autodiff();
            let outsides = [Outside::NearestEdge, Outside::Zeros];
            for ((dims, side, stride, outputs, leak), outside) in
                cases.into_iter().flat_map(|case| outsides.map(|outside| (case, outside)))
            {
                let conv = Conv { side, stride, outputs, leak, outside };
                let [fused, stock] = [Kernels::Fused, Kernels::Stock].map(|kernels| {
                    let input = random(dims, "input", &device);
                    let weights = random([side, side, dims[3], outputs], "weights", &device);
                    let bias = random([outputs], "bias", &device);
                    let output = kernels.convolve(conv, input.clone(), weights.clone(), bias.clone());
                    let gradients = weighted_sum(&output).backward();
                    let (input, weights) = (input.grad(&gradients), weights.grad(&gradients));
                    [values(Some(output)), values(input), values(weights), values(bias.grad(&gradients))]
                });
                assert_agree(&format!("{processor:?} {dims:?} {conv:?}"), &fused, &stock);
            }
        }
    }

    #[test]
    fn the_fused_unfolding_and_its_gradient_match_burns() {
        let [fused, stock] = [Kernels::Fused, Kernels::Stock].map(|kernels| {
            let input = random([2, 3, 5, 4], "input", &Processor::Flex.device().autodiff());
            let output = kernels.unfolded(input.clone());
            let gradients = weighted_sum(&output).backward();
            [Some(output), input.grad(&gradients)].map(values)
        });
        assert_eq!(fused, stock);
    }

    #[test]
    fn the_fused_enlargement_and_its_gradients_match_burns() {
        for fine_dims in [[2, 8, 6, 5], [1, 7, 5, 16], [1, 2, 1, 3]] {
            let run = |processor: Processor, kernels: Kernels| {
                let ([batch, rows, columns, channels], device) = (fine_dims, processor.device().autodiff());
                let coarse = random(
                    [batch, usize::div_ceil(rows, 2), columns.div_ceil(2), channels],
                    "coarse",
                    &device,
                );
                let fine = random(fine_dims, "fine", &device);
                let output = kernels.enlarge_onto(coarse.clone(), fine.clone());
                let gradients = weighted_sum(&output).backward();
                [Some(output), coarse.grad(&gradients), fine.grad(&gradients)].map(values)
            };
            for processor in [Processor::Flex, Processor::Ndarray] {
                assert_agree(
                    &format!("{processor:?} {fine_dims:?}"),
                    &run(processor, Kernels::Fused),
                    &run(processor, Kernels::Stock),
                );
            }
        }
    }
}
