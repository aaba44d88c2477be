//! A 3×3 window with a third fewer multiplications: Winograd's F(2, 3), down the columns (Lavin and Gray, 2016).
//!
//! Two rows of output take six products of the input's rows `a b c d` with the window's rows `p q r`. These four
//! do as well:
//!
//! ```text
//! shared  = (b + c) (p + q + r) / 2        upper = shared + opposed + (a − c) p
//! opposed = (c − b) (p − q + r) / 2        lower = shared − opposed + (d − b) r
//! ```

use pulp::Simd;

use super::{Slide, accumulate};
use crate::kernels::padding::Band;
use crate::kernels::tile::{Tiled, pack, vectorised};

/// A slide whose window is 3×3, with a stride of 1.
pub(super) struct RowPairs<'a>(pub(super) Slide<'a>);

impl Tiled for RowPairs<'_> {
    type Output = Vec<f32>;

    fn run<S: Simd, const PIXELS: usize, const VECTORS: usize>(self, simd: S) -> Vec<f32> {
        let Slide { weights, bias, .. } = self.0;
        let [weights, bias] =
            [&mixed_weights(weights), bias].map(|rows| pack::<S, VECTORS>(rows, bias.len()));
        self.0.by_bands(2, |band, output| {
            vectorised(
                simd,
                #[inline(always)]
                || {
                    mix_rows(band);
                    self.fill_pair::<S, PIXELS, VECTORS>(simd, band, &weights, &bias, output);
                },
            );
        })
    }
}

impl RowPairs<'_> {
    #[inline(always)]
    fn fill_pair<S: Simd, const PIXELS: usize, const VECTORS: usize>(
        &self,
        simd: S,
        band: &Band,
        weights: &[[S::f32s; VECTORS]],
        bias: &[[S::f32s; VECTORS]],
        output: &mut [f32],
    ) {
        let Self(slide) = self;
        let (columns, inputs, outputs) = (slide.window.stops[1], slide.input.dims[3], slide.bias.len());
        let zeros = [[simd.splat_f32s(0.0); VECTORS]; PIXELS];
        let mut products = [zeros; 4];
        for (block, (weights, bias)) in weights.chunks_exact(4 * 3 * inputs).zip(bias).enumerate() {
            for x in (0..columns).step_by(PIXELS) {
                // One loop for all four keeps the finished ones in memory, and the registers free.
                for (row, weights) in weights.chunks_exact(3 * inputs).enumerate() {
                    products[row] =
                        accumulate(simd, &band.onward_from_row(row)[x * inputs..], inputs, weights);
                }
                let [above, shared, opposed, below] = &products;
                // An odd number of rows ends with no lower one.
                let rows = output.chunks_exact_mut(columns * outputs);
                for (pixels, (sign, outer)) in rows.zip([(1.0, above), (-1.0, below)]) {
                    let mut sums = *outer;
                    for (pixel, sums) in sums.iter_mut().enumerate() {
                        for (vector, sum) in sums.iter_mut().enumerate() {
                            let inner = simd.mul_add_e_f32s(
                                simd.splat_f32s(sign),
                                opposed[pixel][vector],
                                shared[pixel][vector],
                            );
                            *sum = simd.add_f32s(simd.add_f32s(*sum, bias[vector]), inner);
                        }
                    }
                    slide.activate_into(simd, sums, block, &mut pixels[x * outputs..]);
                }
            }
        }
    }
}

fn mixed_weights(weights: &[f32]) -> Vec<f32> {
    let (p, rest) = weights.split_at(weights.len() / 3);
    let (q, r) = rest.split_at(p.len());
    let halves = |sign: f32| p.iter().zip(q).zip(r).map(move |((p, q), r)| 0.5 * (p + sign * q + r));
    p.iter().copied().chain(halves(1.0)).chain(halves(-1.0)).chain(r.iter().copied()).collect()
}

#[inline(always)]
fn mix_rows(band: &mut Band) {
    let [a, b, c, d] = band.rows_mut();
    for (((a, b), c), d) in a.iter_mut().zip(b).zip(c).zip(d) {
        [*a, *b, *c, *d] = [*a - *c, *b + *c, *c - *b, *d - *b];
    }
}
