//! Convolution, bias and leaky ReLU in one pass.

use pulp::Simd;
use rayon::prelude::*;
use ridgeline_terrain::sum_taps;

use super::padding::{Band, Outside, Window};
use super::tile::{Tiled, copy_prefix, pack, run_tiled, vectorised};
use super::{Dims, Images};

/// A convolution's geometry and activation. Edge pixels repeat outward, so that a border looks like more land.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conv {
    /// The window's width and height; a multiple of `stride`.
    pub(crate) side: usize,
    pub(crate) stride: usize,
    pub(crate) outputs: usize,
    /// The slope of the activation below zero, from 0 to 1. At 1 there is no activation.
    pub(crate) leak: f32,
}

impl Conv {
    pub(crate) fn margin(&self) -> usize {
        (self.side - 1) / 2
    }

    pub(crate) fn output_dims(&self, [batch, rows, columns, _]: Dims) -> Dims {
        [batch, rows.div_ceil(self.stride), columns.div_ceil(self.stride), self.outputs]
    }

    pub(super) fn window(&self, input: Dims) -> Window {
        let [_, rows, columns, _] = self.output_dims(input);
        let outside = Outside::NearestEdge;
        Window {
            side: self.side,
            stride: self.stride,
            margin: self.margin(),
            outside,
            stops: [rows, columns],
        }
    }
}

/// Convolves `input` with `weights`, which are `[side, side, inputs, outputs]`.
pub(crate) fn convolve(conv: Conv, input: Images, weights: &[f32], bias: &[f32]) -> Vec<f32> {
    Slide { input, window: conv.window(input.dims), weights, bias, leak: conv.leak }.output()
}

/// A window's weights slid over an input.
pub(super) struct Slide<'a> {
    pub(super) input: Images<'a>,
    pub(super) window: Window,
    pub(super) weights: &'a [f32],
    pub(super) bias: &'a [f32],
    pub(super) leak: f32,
}

impl Slide<'_> {
    pub(super) fn output(self) -> Vec<f32> {
        match (self.input.dims[3], self.bias.len(), self.window.stride) {
            (1, 1, 1) => self.by_bands(|band, output| self.filter_band(band, output)),
            (_, outputs, _) => run_tiled(outputs, self),
        }
    }

    /// An output whose rows are written, a band at a time and on every thread, by `fill`.
    fn by_bands(&self, fill: impl Fn(&Band, &mut [f32]) + Sync) -> Vec<f32> {
        let ([rows, columns], outputs) = (self.window.stops, self.bias.len());
        let band_rows = self.window.band_rows();
        let mut output = vec![0.0; self.input.dims[0] * rows * columns * outputs];
        let bands =
            output.par_chunks_mut(rows * columns * outputs).enumerate().flat_map(|(image, output)| {
                let bands = output.par_chunks_mut(band_rows * columns * outputs).enumerate();
                bands.map(move |(index, output)| (image, index * band_rows, output))
            });
        bands.for_each_init(Band::default, |band, (image, first_row, output)| {
            band.gather(self.input, &self.window, image, first_row..rows.min(first_row + band_rows));
            fill(band, output);
        });
        output
    }

    /// One channel would leave a tile's vectors nearly empty, so these run along the row.
    fn filter_band(&self, band: &Band, output: &mut [f32]) {
        let Window { side, stops: [_, columns], .. } = self.window;
        for (y, row) in output.chunks_exact_mut(columns).enumerate() {
            let tap = |(index, &weight): (usize, &f32)| {
                (&band.onward_from_row(y + index / side)[index % side..], weight)
            };
            let taps: Vec<_> = self.weights.iter().enumerate().map(tap).collect();
            sum_taps(row, taps.iter().copied());
            for value in row {
                let sum = *value + self.bias[0];
                *value = sum.max(sum * self.leak);
            }
        }
    }
}

impl Tiled for Slide<'_> {
    type Output = Vec<f32>;

    fn run<S: Simd, const PIXELS: usize, const VECTORS: usize>(self, simd: S) -> Vec<f32> {
        let [weights, bias] = [self.weights, self.bias].map(|rows| pack::<S, VECTORS>(rows, self.bias.len()));
        self.by_bands(|band, output| {
            vectorised(
                simd,
                #[inline(always)]
                || self.fill_band::<S, PIXELS, VECTORS>(simd, band, &weights, &bias, output),
            );
        })
    }
}

impl Slide<'_> {
    #[inline(always)]
    fn fill_band<S: Simd, const PIXELS: usize, const VECTORS: usize>(
        &self,
        simd: S,
        band: &Band,
        weights: &[[S::f32s; VECTORS]],
        bias: &[[S::f32s; VECTORS]],
        output: &mut [f32],
    ) {
        let Window { side, stride, stops: [_, columns], .. } = self.window;
        let (inputs, outputs, width) = (self.input.dims[3], self.bias.len(), VECTORS * S::F32_LANES);
        let leak = simd.splat_f32s(self.leak);
        for (block, (weights, &bias)) in weights.chunks_exact(side * side * inputs).zip(bias).enumerate() {
            for (y, row) in output.chunks_exact_mut(columns * outputs).enumerate() {
                for (tile, pixels) in row.chunks_mut(PIXELS * outputs).enumerate() {
                    let mut sums = [bias; PIXELS];
                    for dy in 0..side {
                        let values =
                            &band.onward_from_row(y * stride + dy)[tile * PIXELS * stride * inputs..];
                        let weights = &weights[dy * side * inputs..][..side * inputs];
                        sums = accumulate(simd, sums, values, stride * inputs, weights);
                    }
                    for sum in sums.as_flattened_mut() {
                        *sum = simd.max_f32s(*sum, simd.mul_f32s(*sum, leak));
                    }
                    for (x, sums) in sums.into_iter().enumerate() {
                        if let Some(pixel) = pixels.get_mut(x * outputs..(x + 1) * outputs) {
                            copy_prefix(&mut pixel[block * width..], bytemuck::cast_slice(&sums), width);
                        }
                    }
                }
            }
        }
    }
}

/// Adds one row of the window to the sums of pixels that lie `step` values apart.
#[inline(always)]
fn accumulate<S: Simd, const PIXELS: usize, const VECTORS: usize>(
    simd: S,
    mut sums: [[S::f32s; VECTORS]; PIXELS],
    values: &[f32],
    step: usize,
    weights: &[[S::f32s; VECTORS]],
) -> [[S::f32s; VECTORS]; PIXELS] {
    // Equal, known lengths let the compiler drop the bounds checks from the loop.
    let mut runs = [&values[..weights.len()]; PIXELS];
    for (pixel, run) in runs.iter_mut().enumerate() {
        *run = &values[pixel * step..][..weights.len()];
    }
    // With `enumerate` one check would stay, and it costs the register that a sum needs.
    for index in 0..weights.len() {
        let weights = weights[index];
        for (sums, run) in sums.iter_mut().zip(runs) {
            let value = simd.splat_f32s(run[index]);
            for (sum, weight) in sums.iter_mut().zip(weights) {
                *sum = simd.mul_add_e_f32s(value, weight, *sum);
            }
        }
    }
    sums
}
