//! Vectorised, threaded image operations on plain slices, with their derivatives.
//!
//! Images are `[batch, rows, columns, channels]`. With channels last, one row of a convolution's window
//! is one contiguous run, so the kernels need only a few padded rows at a time, and no unrolled copy.

mod convolve;
mod enlarge;
mod gradients;
mod padding;
mod slide;
mod tile;
mod unfold;

pub(crate) use convolve::{Conv, convolve};
pub(crate) use enlarge::{enlarge_gradient, enlarge_onto};
pub(crate) use gradients::{activation_gradient, bias_gradient, input_gradient, weight_gradient};
pub(crate) use padding::Outside;
use rayon::prelude::*;
pub(crate) use unfold::{unfold, unfold_gradient};

/// `[batch, rows, columns, channels]`.
pub(crate) type Dims = [usize; 4];

/// A borrowed batch of images.
#[derive(Clone, Copy)]
pub(crate) struct Images<'a> {
    pub(crate) values: &'a [f32],
    pub(crate) dims: Dims,
}

impl Images<'_> {
    fn row(&self, image: usize, y: usize) -> &[f32] {
        let [_, rows, columns, channels] = self.dims;
        &self.values[(image * rows + y) * columns * channels..][..columns * channels]
    }
}

/// Zeros that are written on every thread, and so lie in the caches of those that go on to fill them.
fn zeros(count: usize) -> Vec<f32> {
    let share = count / rayon::current_num_threads();
    rayon::iter::repeat_n(0.0, count).with_min_len(share.max(1 << 14)).collect()
}

fn add(sums: &mut [f32], values: &[f32]) {
    for (sum, value) in sums.iter_mut().zip(values) {
        *sum += value;
    }
}
