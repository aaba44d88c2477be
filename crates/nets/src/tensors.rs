//! Plain values to tensors and back.

use burn::module::Param;
use burn::tensor::activation::softmax;
use burn::tensor::{Device, Tensor, TensorData};
use ridgeline_terrain::{Field, Grid};

/// Stacks equally large grids of `f32` or `[f32; N]` as `[batch, rows, columns, channels]`.
pub fn images<'a, Pixel: bytemuck::Pod>(
    grids: impl IntoIterator<Item = &'a Grid<Pixel>>,
    device: &Device,
) -> Tensor<4> {
    let (mut values, mut dims) = (Vec::<f32>::new(), [0, 0, 0, size_of::<Pixel>() / size_of::<f32>()]);
    for grid in grids {
        values.extend_from_slice(bytemuck::cast_slice(grid.cells()));
        dims = [dims[0] + 1, grid.rows(), grid.columns(), dims[3]];
    }
    Tensor::from_data(TensorData::new(values, dims), device)
}

/// A batch of one `grid`, which takes over its memory.
pub(crate) fn image<Pixel: bytemuck::Pod>(grid: Grid<Pixel>, device: &Device) -> Tensor<4> {
    let dims = [1, grid.rows(), grid.columns(), size_of::<Pixel>() / size_of::<f32>()];
    Tensor::from_data(TensorData::new(bytemuck::cast_vec::<_, f32>(grid.into_cells()), dims), device)
}

/// A batch of one image with one channel, as a field.
pub(crate) fn field(image: Tensor<4>) -> Field {
    let [_, rows, columns, _] = image.dims();
    Field::new([columns, rows], image.try_into_vec_as().expect("a float tensor reads as f32"))
}

/// A part of a network that is saved with it, and never learned.
pub(crate) fn fixed<const RANK: usize>(tensor: Tensor<RANK>) -> Param<Tensor<RANK>> {
    Param::from_tensor(tensor.detach()).set_require_grad(false)
}

/// The probabilities for the first row of `logits`.
pub(crate) fn probabilities<const CLASSES: usize>(logits: Tensor<2>) -> [f32; CLASSES] {
    let probabilities: Vec<f32> = softmax(logits, 1).into_data().iter().collect();
    std::array::from_fn(|class| probabilities[class])
}
