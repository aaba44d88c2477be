//! Choosing how much of a product to keep in registers.

use pulp::Simd;
use ridgeline_terrain::Inlined;

/// Work whose inner loop holds `SCALARS` × `VECTORS` running sums, each a vector of output channels.
pub(super) trait Tiled {
    type Output;

    fn run<S: Simd, const SCALARS: usize, const VECTORS: usize>(self, simd: S) -> Self::Output;
}

/// The most scalars that a tile has: how far past the end of a row one may read.
pub(super) const WIDEST_TILE: usize = 8;

/// Runs `work` on this processor's widest vectors, with the largest tile that divides `channels`.
pub(super) fn run_tiled<W: Tiled>(channels: usize, work: W) -> W::Output {
    struct Choose<W>(usize, W);

    impl<W: Tiled> pulp::WithSimd for Choose<W> {
        type Output = W::Output;

        fn with_simd<S: Simd>(self, simd: S) -> W::Output {
            let Self(channels, work) = self;
            let vectors = channels.div_ceil(S::F32_LANES);
            match (S::REGISTER_COUNT >= 32, vectors % 3, vectors % 2) {
                (true, 0, _) => work.run::<S, 8, 3>(simd),
                (true, _, 0) => work.run::<S, 8, 2>(simd),
                // Three vectors a scalar would need all 16 registers, and one spill halves the speed.
                (false, _, 0) => work.run::<S, 6, 2>(simd),
                _ => work.run::<S, 8, 1>(simd),
            }
        }
    }

    pulp::Arch::new().dispatch(Choose(channels, work))
}

/// Runs `work`, which must be `#[inline(always)]`, with `simd`'s instructions switched on.
pub(super) fn vectorised<S: Simd>(simd: S, work: impl FnMut()) {
    simd.vectorize(Inlined(work));
}

/// Regroups rows of `channels` numbers into blocks of `VECTORS` vectors, zero-padded: block by block,
/// then row by row, which is the order in which a tile reads them.
pub(super) fn pack<S: Simd, const VECTORS: usize>(rows: &[f32], channels: usize) -> Vec<[S::f32s; VECTORS]> {
    let width = VECTORS * S::F32_LANES;
    let mut packed = Vec::with_capacity(channels.div_ceil(width) * rows.len() / channels);
    for first in (0..channels).step_by(width) {
        packed.extend(rows.chunks_exact(channels).map(|row| {
            let mut block: [S::f32s; VECTORS] = std::array::from_fn(|_| bytemuck::Zeroable::zeroed());
            copy_prefix(bytemuck::cast_slice_mut(&mut block), &row[first..], width);
            block
        }));
    }
    packed
}

/// Copies as much as fits, up to `width`. A constant `width` makes the usual, whole case a few moves.
#[inline(always)]
pub(super) fn copy_prefix(to: &mut [f32], from: &[f32], width: usize) {
    if to.len() >= width && from.len() >= width {
        to[..width].copy_from_slice(&from[..width]);
    } else {
        to.iter_mut().zip(from).for_each(|(to, from)| *to = *from);
    }
}
