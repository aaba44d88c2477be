//! Sliding a window's weights over an image, which is both a convolution and its input's gradient.

mod winograd;

use pulp::Simd;
use rayon::prelude::*;
use ridgeline_terrain::sum_taps;

use self::winograd::{StrideOne, StrideTwo, Winograd};
use super::padding::{Band, KernelWindow};
use super::tile::{Tiled, copy_prefix, pack, run_tiled, vectorised};
use super::{Images, zeros};

/// Running sums: `VECTORS` vectors of output channels for each of `PIXELS` neighbours in a row.
pub(super) type Sums<S, const PIXELS: usize, const VECTORS: usize> = [[<S as Simd>::f32s; VECTORS]; PIXELS];

pub(super) struct Slide<'a> {
    pub(super) input: Images<'a>,
    pub(super) window: KernelWindow,
    pub(super) weights: &'a [f32],
    pub(super) bias: &'a [f32],
    pub(super) leak: f32,
}

impl Slide<'_> {
    pub(super) fn output(self) -> Vec<f32> {
        let (inputs, outputs) = (self.input.dims[3], self.bias.len());
        match self.window {
            KernelWindow { stride: 1, .. } if (inputs, outputs) == (1, 1) => self.filtered(),
            // With few inputs, mixing the rows would cost more than it saves.
            KernelWindow { side: 3, stride: 1, .. } if inputs >= 4 => {
                run_tiled(outputs, Winograd(self, StrideOne))
            }
            KernelWindow { side: 4, stride: 2, .. } if inputs >= 4 => {
                run_tiled(outputs, Winograd(self, StrideTwo))
            }
            _ => run_tiled(outputs, self),
        }
    }

    /// An output that `fill` writes `band_rows` at a time, on every thread.
    pub(super) fn by_bands(&self, band_rows: usize, fill: impl Fn(&mut Band, &mut [f32]) + Sync) -> Vec<f32> {
        let ([rows, columns], outputs) = (self.window.stops, self.bias.len());
        let mut output = zeros(self.input.dims[0] * rows * columns * outputs);
        let bands =
            output.par_chunks_mut(rows * columns * outputs).enumerate().flat_map(|(image, output)| {
                let bands = output.par_chunks_mut(band_rows * columns * outputs).enumerate();
                bands.map(move |(index, output)| (image, index * band_rows, output))
            });
        bands.for_each_init(Band::default, |band, (image, first_row, output)| {
            band.gather(self.input, &self.window, image, first_row..first_row + band_rows);
            fill(band, output);
        });
        output
    }

    /// One channel would leave a tile's vectors nearly empty, so these run along the row.
    fn filtered(&self) -> Vec<f32> {
        const BAND_ROWS: usize = 16;
        let KernelWindow { side, stops: [_, columns], .. } = self.window;
        self.by_bands(BAND_ROWS, |band, output| {
            for (y, row) in output.chunks_exact_mut(columns).enumerate() {
                let under = |tap: usize| &band.onward_from_row(y + tap / side)[tap % side..];
                let taps: Vec<_> = (0..side * side).map(|tap| (under(tap), self.weights[tap])).collect();
                sum_taps(row, taps.iter().copied());
                for value in row {
                    let sum = *value + self.bias[0];
                    *value = sum.max(sum * self.leak);
                }
            }
        })
    }

    #[inline(always)]
    fn fill_band<S: Simd, const PIXELS: usize, const VECTORS: usize>(
        &self,
        simd: S,
        band: &Band,
        weights: &[[S::f32s; VECTORS]],
        bias: &[[S::f32s; VECTORS]],
        output: &mut [f32],
    ) {
        let KernelWindow { side, stride, stops: [_, columns], .. } = self.window;
        let (inputs, outputs) = (self.input.dims[3], self.bias.len());
        for (block, (weights, &bias)) in weights.chunks_exact(side * side * inputs).zip(bias).enumerate() {
            for (y, row) in output.chunks_exact_mut(columns * outputs).enumerate() {
                for (tile, pixels) in row.chunks_mut(PIXELS * outputs).enumerate() {
                    let mut sums = [bias; PIXELS];
                    for dy in 0..side {
                        let values =
                            &band.onward_from_row(y * stride + dy)[tile * PIXELS * stride * inputs..];
                        let weights = &weights[dy * side * inputs..][..side * inputs];
                        // Starting each row afresh keeps the total in memory, and the registers free.
                        let row_sums =
                            accumulate::<S, PIXELS, VECTORS>(simd, values, stride * inputs, weights);
                        for (sum, &more) in std::hint::black_box(&mut sums)
                            .as_flattened_mut()
                            .iter_mut()
                            .zip(row_sums.as_flattened())
                        {
                            *sum = simd.add_f32s(*sum, more);
                        }
                    }
                    self.activate_into(simd, sums, block, pixels);
                }
            }
        }
    }

    /// Writes `sums`, through the activation, to one `block` of the channels of `pixels`.
    #[inline(always)]
    pub(super) fn activate_into<S: Simd, const PIXELS: usize, const VECTORS: usize>(
        &self,
        simd: S,
        mut sums: Sums<S, PIXELS, VECTORS>,
        block: usize,
        pixels: &mut [f32],
    ) {
        let (outputs, width, leak) = (self.bias.len(), VECTORS * S::F32_LANES, simd.splat_f32s(self.leak));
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

impl Tiled for Slide<'_> {
    type Output = Vec<f32>;

    fn run<S: Simd, const PIXELS: usize, const VECTORS: usize>(self, simd: S) -> Vec<f32> {
        let [weights, bias] = [self.weights, self.bias].map(|rows| pack::<S, VECTORS>(rows, self.bias.len()));
        self.by_bands(self.window.band_rows(), |band, output| {
            vectorised(
                simd,
                #[inline(always)]
                || self.fill_band::<S, PIXELS, VECTORS>(simd, band, &weights, &bias, output),
            );
        })
    }
}

/// The sums under one row of the window, for pixels that lie `step` values apart.
#[inline(always)]
pub(super) fn accumulate<S: Simd, const PIXELS: usize, const VECTORS: usize>(
    simd: S,
    values: &[f32],
    step: usize,
    weights: &[[S::f32s; VECTORS]],
) -> Sums<S, PIXELS, VECTORS> {
    let mut sums = [[simd.splat_f32s(0.0); VECTORS]; PIXELS];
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
