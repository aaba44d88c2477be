//! Windows with fewer multiplications: Winograd's minimal filtering, down the columns (Lavin and Gray, 2016).
//!
//! Six rows of input are mixed with each other, and so are the rows of the window. Six products of one with the other
//! then hold several rows of output, which would otherwise take eight products or twelve.

use pulp::Simd;
use rayon::prelude::*;
use ridgeline_terrain::sum_taps;

use super::{Slide, Sums, accumulate};
use crate::kernels::padding::{Band, KernelWindow};
use crate::kernels::tile::{Tiled, pack, vectorised};

const PRODUCTS: usize = 6;

/// How the rows are mixed for one shape of window.
pub(super) trait Mixing: Sync {
    /// Each product's share of each row of the window.
    const WINDOW: [&[f32]; PRODUCTS];

    /// Each row of output's share of each product.
    const OUTPUTS: &[[f32; PRODUCTS]];

    /// What each product takes from the `rows` of input.
    fn inputs(rows: [f32; PRODUCTS]) -> [f32; PRODUCTS];
}

/// F(4, 3), for a 3×3 window with a stride of 1.
pub(super) struct StrideOne;

impl Mixing for StrideOne {
    const WINDOW: [&[f32]; PRODUCTS] = [
        &[1.0 / 4.0, 0.0, 0.0],
        &[-1.0 / 6.0, -1.0 / 6.0, -1.0 / 6.0],
        &[-1.0 / 6.0, 1.0 / 6.0, -1.0 / 6.0],
        &[1.0 / 24.0, 1.0 / 12.0, 1.0 / 6.0],
        &[1.0 / 24.0, -1.0 / 12.0, 1.0 / 6.0],
        &[0.0, 0.0, 1.0],
    ];
    const OUTPUTS: &[[f32; PRODUCTS]] = &[
        [1.0, 1.0, 1.0, 1.0, 1.0, 0.0],
        [0.0, 1.0, -1.0, 2.0, -2.0, 0.0],
        [0.0, 1.0, 1.0, 4.0, 4.0, 0.0],
        [0.0, 1.0, -1.0, 8.0, -8.0, 1.0],
    ];

    #[inline(always)]
    fn inputs([a, b, c, d, e, f]: [f32; PRODUCTS]) -> [f32; PRODUCTS] {
        let [even, odd, wide_even, wide_odd] = [e - 4.0 * c, d - 4.0 * b, e - c, 2.0 * (d - b)];
        [
            4.0 * (a - c) + wide_even,
            even + odd,
            even - odd,
            wide_even + wide_odd,
            wide_even - wide_odd,
            4.0 * (b - d) + (f - d),
        ]
    }
}

/// F(2, 2) on the even rows and on the odd ones, for a 4×4 window with a stride of 2.
pub(super) struct StrideTwo;

impl Mixing for StrideTwo {
    const WINDOW: [&[f32]; PRODUCTS] = [
        &[1.0, 0.0, 0.0, 0.0],
        &[0.0, 1.0, 0.0, 0.0],
        &[1.0, 0.0, 1.0, 0.0],
        &[0.0, 1.0, 0.0, 1.0],
        &[0.0, 0.0, 1.0, 0.0],
        &[0.0, 0.0, 0.0, 1.0],
    ];
    const OUTPUTS: &[[f32; PRODUCTS]] = &[[1.0, 1.0, 1.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 1.0, 1.0, 1.0]];

    #[inline(always)]
    fn inputs([a, b, c, d, e, f]: [f32; PRODUCTS]) -> [f32; PRODUCTS] {
        [a - c, b - d, c, d, e - c, f - d]
    }
}

/// A slide whose window is the one that `M` is for.
pub(super) struct Winograd<'a, M>(pub(super) Slide<'a>, pub(super) M);

impl<M: Mixing> Tiled for Winograd<'_, M> {
    type Output = Vec<f32>;

    fn run<S: Simd, const PIXELS: usize, const VECTORS: usize>(self, simd: S) -> Vec<f32> {
        let Slide { weights, bias, window, .. } = self.0;
        let packed = |rows: &[f32]| pack::<S, VECTORS>(rows, bias.len());
        let mixed = |shares: &[f32]| {
            let mut mixed = vec![0.0; weights.len() / window.side];
            let rows = weights.chunks_exact(mixed.len()).zip(shares.iter().copied());
            sum_taps(&mut mixed, rows.filter(|&(_, share)| share != 0.0));
            packed(&mixed)
        };
        let (weights, bias): (Vec<_>, _) = (M::WINDOW.into_par_iter().map(mixed).collect(), packed(bias));
        self.0.by_bands(M::OUTPUTS.len(), |band, output| {
            vectorised(
                simd,
                #[inline(always)]
                || {
                    Self::mix(band);
                    self.fill_band::<S, PIXELS, VECTORS>(simd, band, &weights, &bias, output);
                },
            );
        })
    }
}

impl<M: Mixing> Winograd<'_, M> {
    #[inline(always)]
    fn mix(band: &mut Band) {
        let [a, b, c, d, e, f] = band.rows_mut();
        for (((((a, b), c), d), e), f) in a.iter_mut().zip(b).zip(c).zip(d).zip(e).zip(f) {
            [*a, *b, *c, *d, *e, *f] = M::inputs([*a, *b, *c, *d, *e, *f]);
        }
    }

    #[inline(always)]
    fn fill_band<S: Simd, const PIXELS: usize, const VECTORS: usize>(
        &self,
        simd: S,
        band: &Band,
        weights: &[Vec<[S::f32s; VECTORS]>],
        bias: &[[S::f32s; VECTORS]],
        output: &mut [f32],
    ) {
        let Self(slide, _) = self;
        let KernelWindow { side, stride, stops: [_, columns], .. } = slide.window;
        let (inputs, outputs) = (slide.input.dims[3], slide.bias.len());
        let mut products = [[[simd.splat_f32s(0.0); VECTORS]; PIXELS]; PRODUCTS];
        for (block, &bias) in bias.iter().enumerate() {
            for x in (0..columns).step_by(PIXELS) {
                // One loop for all of them keeps the finished ones in memory, and the registers free.
                for (row, weights) in weights.iter().enumerate() {
                    let values = &band.onward_from_row(row)[x * stride * inputs..];
                    let weights = &weights[block * side * inputs..][..side * inputs];
                    products[row] = accumulate(simd, values, stride * inputs, weights);
                }
                // The last band may have fewer rows.
                for (pixels, shares) in output.chunks_exact_mut(columns * outputs).zip(M::OUTPUTS) {
                    let mut sums: Sums<S, PIXELS, VECTORS> = [bias; PIXELS];
                    for (product, &share) in products.iter().zip(shares).filter(|(_, share)| **share != 0.0) {
                        for (sum, &more) in sums.as_flattened_mut().iter_mut().zip(product.as_flattened()) {
                            *sum = simd.mul_add_e_f32s(simd.splat_f32s(share), more, *sum);
                        }
                    }
                    slide.activate_into(simd, sums, block, &mut pixels[x * outputs..]);
                }
            }
        }
    }
}
