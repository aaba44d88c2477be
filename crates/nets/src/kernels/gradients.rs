//! The backward pass of [`convolve`](super::convolve()).

use pulp::Simd;
use rayon::prelude::*;

use super::padding::{Band, KernelWindow, Outside};
use super::slide::Slide;
use super::tile::{Tiled, pack, run_tiled, vectorised};
use super::{Conv, Dims, Images, add};

/// The gradient before the activation, from the one after it. A leaky ReLU keeps its input's sign.
pub(crate) fn activation_gradient(gradient: &[f32], output: &[f32], leak: f32) -> Vec<f32> {
    // A branch would be mispredicted for every other value.
    let through =
        move |(gradient, &output): (&f32, &f32)| gradient * (leak + (1.0 - leak) * f32::from(output > 0.0));
    gradient.par_iter().zip(output).with_min_len(1 << 15).map(through).collect()
}

pub(crate) fn bias_gradient(gradient: Images) -> Vec<f32> {
    let [_, _, columns, outputs] = gradient.dims;
    let mut row_sums = vec![0.0; columns * outputs];
    gradient.values.chunks_exact(columns * outputs).for_each(|row| add(&mut row_sums, row));
    let mut sums = vec![0.0; outputs];
    row_sums.chunks_exact(outputs).for_each(|pixel| add(&mut sums, pixel));
    sums
}

/// The gradient of an input of `dims`.
///
/// That of the padded input is itself a convolution of the output's gradient, with the weights mirrored
/// and one group of channels for each position within a stride.
pub(crate) fn input_gradient(conv: Conv, dims: Dims, weights: &[f32], gradient: Images) -> Vec<f32> {
    let Conv { side, stride, outputs, .. } = conv;
    let (inputs, reach) = (dims[3], side / stride);
    let groups = stride * stride * inputs;
    let mut mirrored = vec![0.0; weights.len()];
    for (index, weights) in weights.chunks_exact(outputs).enumerate() {
        let (dy, dx, input) = (index / inputs / side, index / inputs % side, index % inputs);
        let tap = (reach - 1 - dy / stride) * reach + (reach - 1 - dx / stride);
        let group = (dy % stride * stride + dx % stride) * inputs + input;
        for (output, &weight) in weights.iter().enumerate() {
            mirrored[(tap * outputs + output) * groups + group] = weight;
        }
    }
    let stops = [gradient.dims[1] + reach - 1, gradient.dims[2] + reach - 1];
    let window = KernelWindow { side: reach, stride: 1, margin: reach - 1, outside: Outside::Zeros, stops };
    let values =
        Slide { input: gradient, window, weights: &mirrored, bias: &vec![0.0; groups], leak: 1.0 }.output();
    fold_margin(conv, Images { values: &values, dims: [dims[0], stops[0], stops[1], groups] }, dims)
}

/// Spreads each pixel's groups over a stride, and gives the margin's share to any edge that it repeated.
fn fold_margin(conv: Conv, grouped: Images, [batch, rows, columns, channels]: Dims) -> Vec<f32> {
    let (stride, margin, repeats_edge) = (conv.stride, conv.margin(), conv.outside == Outside::NearestEdge);
    let mut folded = vec![0.0; batch * rows * columns * channels];
    folded.par_chunks_mut(rows * columns * channels).enumerate().for_each(|(image, folded)| {
        let mut padded = Vec::new();
        for padded_y in 0..grouped.dims[1] * stride {
            let y = padded_y.saturating_sub(margin).min(rows - 1);
            if !repeats_edge && y + margin != padded_y {
                continue;
            }
            padded.clear();
            let runs = grouped.row(image, padded_y / stride).chunks_exact(stride * channels);
            runs.skip(padded_y % stride).step_by(stride).for_each(|run| padded.extend_from_slice(run));

            let row = &mut folded[y * columns * channels..][..columns * channels];
            let (west, rest) = padded.split_at(margin * channels);
            let (inside, east) = rest.split_at(row.len());
            add(row, inside);
            if repeats_edge {
                west.chunks_exact(channels).for_each(|pixel| add(row, pixel));
                east.chunks_exact(channels)
                    .for_each(|pixel| add(&mut row[(columns - 1) * channels..], pixel));
            }
        }
    });
    folded
}

/// The gradient of the weights, as `[side, side, inputs, outputs]`.
pub(crate) fn weight_gradient(conv: Conv, input: Images, gradient: Images) -> Vec<f32> {
    run_tiled(conv.outputs, Correlate { input, window: conv.window(input.dims), gradient })
}

struct Correlate<'a> {
    input: Images<'a>,
    window: KernelWindow,
    gradient: Images<'a>,
}

impl Tiled for Correlate<'_> {
    type Output = Vec<f32>;

    fn run<S: Simd, const TAPS: usize, const VECTORS: usize>(self, simd: S) -> Vec<f32> {
        let [batch, rows, columns, outputs] = self.gradient.dims;
        let length = self.window.side.pow(2) * self.input.dims[3] * outputs;
        let band_rows = self.window.band_rows();
        let bands: Vec<_> =
            (0..batch).flat_map(|image| (0..rows).step_by(band_rows).map(move |y| (image, y))).collect();

        // One share of the bands for each thread, added in order, so that the sum is repeatable.
        let shares = bands.par_chunks(bands.len().div_ceil(rayon::current_num_threads())).map(|bands| {
            let (mut sums, mut band) = (vec![0.0; length], Band::default());
            for &(image, first_row) in bands {
                let end_row = rows.min(first_row + band_rows);
                band.gather(self.input, &self.window, image, first_row..end_row);
                let [start, end] = [first_row, end_row].map(|y| (image * rows + y) * columns * outputs);
                let gradient = pack::<S, VECTORS>(&self.gradient.values[start..end], outputs);
                vectorised(
                    simd,
                    #[inline(always)]
                    || self.add_band::<S, TAPS, VECTORS>(simd, &band, &gradient, &mut sums),
                );
            }
            sums
        });
        let mut shares: Vec<_> = shares.collect();
        let mut total = shares.pop().unwrap_or_default();
        shares.iter().for_each(|share| add(&mut total, share));
        total
    }
}

impl Correlate<'_> {
    #[inline(always)]
    fn add_band<S: Simd, const TAPS: usize, const VECTORS: usize>(
        &self,
        simd: S,
        band: &Band,
        gradient: &[[S::f32s; VECTORS]],
        totals: &mut [f32],
    ) {
        let KernelWindow { side, stride, stops: [_, columns], .. } = self.window;
        let (inputs, outputs, width) = (self.input.dims[3], self.gradient.dims[3], VECTORS * S::F32_LANES);
        for (block, gradient) in gradient.chunks_exact(gradient.len() / outputs.div_ceil(width)).enumerate() {
            for (dy, totals) in totals.chunks_exact_mut(side * inputs * outputs).enumerate() {
                for (tile, totals) in totals.chunks_mut(TAPS * outputs).enumerate() {
                    let mut sums = [[simd.splat_f32s(0.0); VECTORS]; TAPS];
                    for (y, gradient) in gradient.chunks_exact(columns).enumerate() {
                        let values = &band.onward_from_row(y * stride + dy)[tile * TAPS..];
                        for (x, gradient) in gradient.iter().enumerate() {
                            for (sums, &value) in sums.iter_mut().zip(&values[x * stride * inputs..][..TAPS])
                            {
                                let value = simd.splat_f32s(value);
                                for (sum, &gradient) in sums.iter_mut().zip(gradient) {
                                    *sum = simd.mul_add_e_f32s(value, gradient, *sum);
                                }
                            }
                        }
                    }
                    for (tap, sums) in sums.into_iter().enumerate() {
                        if let Some(totals) = totals.get_mut(tap * outputs..(tap + 1) * outputs) {
                            add(&mut totals[block * width..], bytemuck::cast_slice(&sums));
                        }
                    }
                }
            }
        }
    }
}
