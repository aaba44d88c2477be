//! Pixel shuffle: four channels become a square of four pixels.

use super::Images;

/// `images` of four channels as one channel at twice the size.
pub(crate) fn unfold(images: Images) -> Vec<f32> {
    transposed_pairs(images.values, [images.dims[2], 2])
}

/// The gradient of its input.
pub(crate) fn unfold_gradient(gradient: Images) -> Vec<f32> {
    transposed_pairs(gradient.values, [2, gradient.dims[2] / 2])
}

/// Transposes each run of `values` that is a matrix of pairs with these `rows` and `columns`.
fn transposed_pairs(values: &[f32], [rows, columns]: [usize; 2]) -> Vec<f32> {
    let mut pairs = Vec::with_capacity(values.len() / 2);
    for matrix in values.as_chunks::<2>().0.chunks(rows * columns) {
        (0..columns).for_each(|column| pairs.extend((0..rows).map(|row| matrix[row * columns + column])));
    }
    pairs.into_flattened()
}
