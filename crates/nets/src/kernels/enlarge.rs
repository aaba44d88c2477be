//! Bilinear doubling, fused with a U-Net's skip connection.

use rayon::prelude::*;

use super::{Dims, Images};

/// The two coarse samples, of `count`, between which fine sample `index` lies: the nearer, then the further.
fn parents(index: usize, count: usize) -> (usize, usize) {
    let near = index / 2;
    (near, if index.is_multiple_of(2) { near.saturating_sub(1) } else { (near + 1).min(count - 1) })
}

/// `fine` plus `coarse` at twice its size, less a last row or column where `fine` has an odd number.
pub(crate) fn enlarge_onto(coarse: Images, fine: Images) -> Vec<f32> {
    let [_, rows, columns, channels] = fine.dims;
    let mut sum = super::zeros(fine.values.len());
    let sum_rows = sum.par_chunks_mut(columns * channels).enumerate().with_min_len(16);
    sum_rows.for_each_init(Vec::new, |blend, (index, sum)| {
        let (image, y) = (index / rows, index % rows);
        let (near, far) = parents(y, coarse.dims[1]);
        blend.clear();
        blend.extend(
            coarse.row(image, near).iter().zip(coarse.row(image, far)).map(|(a, b)| 0.75 * a + 0.25 * b),
        );
        let pixels = sum.chunks_exact_mut(channels).zip(fine.row(image, y).chunks_exact(channels));
        for (x, (sum, fine)) in pixels.enumerate() {
            let (near, far) = parents(x, coarse.dims[2]);
            let parents = blend[near * channels..].iter().zip(&blend[far * channels..]);
            for ((sum, fine), (near, far)) in sum.iter_mut().zip(fine).zip(parents) {
                *sum = fine + 0.75 * near + 0.25 * far;
            }
        }
    });
    sum
}

/// The gradient of [`enlarge_onto`]'s coarse input, of `dims`.
pub(crate) fn enlarge_gradient(gradient: Images, [batch, rows, columns, channels]: Dims) -> Vec<f32> {
    let row_length = columns * channels;
    let mut coarse = vec![0.0; batch * rows * row_length];
    coarse.par_chunks_mut(rows * row_length).enumerate().for_each(|(image, coarse)| {
        let mut blend = vec![0.0; row_length];
        for y in 0..gradient.dims[1] {
            blend.fill(0.0);
            for (x, pixel) in gradient.row(image, y).chunks_exact(channels).enumerate() {
                share_out(&mut blend, pixel, parents(x, columns));
            }
            share_out(coarse, &blend, parents(y, rows));
        }
    });
    coarse
}

fn share_out(sums: &mut [f32], child: &[f32], (near, far): (usize, usize)) {
    for (parent, share) in [(near, 0.75), (far, 0.25)] {
        sums[parent * child.len()..].iter_mut().zip(child).for_each(|(sum, value)| *sum += share * value);
    }
}
