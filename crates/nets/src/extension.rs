//! The fast kernels as a burn backend extension, for flex, ndarray and autodiff over either.

#![expect(deprecated, reason = "ndarray is kept as a second backend that checks the first")]

use burn::backend::autodiff::checkpoint::base::Checkpointer;
use burn::backend::autodiff::checkpoint::strategy::CheckpointStrategy;
use burn::backend::autodiff::grads::Gradients;
use burn::backend::autodiff::ops::{Backward, Ops, OpsKind};
use burn::backend::tensor::FloatTensor;
use burn::backend::{Autodiff, Backend, Flex, NdArray, TensorMetadata, backend_extension};
use burn::tensor::TensorData;
use burn_ndarray::NdArrayTensor;

use crate::kernels::{self, Conv, Dims, Images};

#[backend_extension(Autodiff, Flex, NdArray)]
pub(crate) trait Fused: Backend {
    fn fused_convolve(
        input: FloatTensor<Self>,
        weights: FloatTensor<Self>,
        bias: FloatTensor<Self>,
        conv: Conv,
    ) -> FloatTensor<Self>;

    fn fused_enlarge_onto(coarse: FloatTensor<Self>, fine: FloatTensor<Self>) -> FloatTensor<Self>;

    fn fused_unfold(images: FloatTensor<Self>) -> FloatTensor<Self>;
}

/// A backend whose tensors are in main memory.
trait InMemory: Backend {
    /// Lends the tensor's values in row-major order, copying only if they are stored otherwise.
    fn read<R>(tensor: &FloatTensor<Self>, reader: impl FnOnce(&[f32]) -> R) -> R;

    fn read_images<R>(tensor: &FloatTensor<Self>, reader: impl FnOnce(Images) -> R) -> R {
        Self::read(tensor, |values| reader(Images { values, dims: tensor.shape().dims() }))
    }

    fn tensor<const RANK: usize>(values: Vec<f32>, dims: [usize; RANK]) -> FloatTensor<Self> {
        Self::float_from_data(TensorData::new(values, dims), &Default::default())
    }
}

impl InMemory for Flex {
    fn read<R>(tensor: &FloatTensor<Self>, reader: impl FnOnce(&[f32]) -> R) -> R {
        match tensor.as_slice() {
            Some(values) => reader(values),
            None => reader(tensor.to_contiguous().as_slice().expect("the networks are f32")),
        }
    }
}

impl InMemory for NdArray {
    fn read<R>(tensor: &FloatTensor<Self>, reader: impl FnOnce(&[f32]) -> R) -> R {
        let NdArrayTensor::F32(storage) = tensor else { unreachable!("the networks are f32") };
        reader(storage.view().as_standard_layout().as_slice().expect("standard layout is contiguous"))
    }
}

fn convolve<B: InMemory>([input, weights, bias]: [&FloatTensor<B>; 3], conv: Conv) -> FloatTensor<B> {
    B::read_images(input, |input| {
        let output =
            B::read(weights, |weights| B::read(bias, |bias| kernels::convolve(conv, input, weights, bias)));
        B::tensor(output, conv.output_dims(input.dims))
    })
}

fn enlarge_onto<B: InMemory>(coarse: &FloatTensor<B>, fine: &FloatTensor<B>) -> FloatTensor<B> {
    B::read_images(fine, |fine| {
        B::tensor(B::read_images(coarse, |coarse| kernels::enlarge_onto(coarse, fine)), fine.dims)
    })
}

fn unfold<B: InMemory>(images: &FloatTensor<B>) -> FloatTensor<B> {
    let [batch, rows, columns, _] = images.shape().dims();
    B::tensor(B::read_images(images, kernels::unfold), [batch, 2 * rows, 2 * columns, 1])
}

macro_rules! fuse_in_memory {
    ($($backend:ty),*) => {$(
        impl Fused for $backend {
            fn fused_convolve(
                input: FloatTensor<Self>,
                weights: FloatTensor<Self>,
                bias: FloatTensor<Self>,
                conv: Conv,
            ) -> FloatTensor<Self> {
                convolve::<Self>([&input, &weights, &bias], conv)
            }

            fn fused_enlarge_onto(coarse: FloatTensor<Self>, fine: FloatTensor<Self>) -> FloatTensor<Self> {
                enlarge_onto::<Self>(&coarse, &fine)
            }

            fn fused_unfold(images: FloatTensor<Self>) -> FloatTensor<Self> {
                unfold::<Self>(&images)
            }
        }
    )*};
}

fuse_in_memory!(Flex, NdArray);

impl<B: InMemory, C: CheckpointStrategy> Fused for Autodiff<B, C> {
    fn fused_convolve(
        input: FloatTensor<Self>,
        weights: FloatTensor<Self>,
        bias: FloatTensor<Self>,
        conv: Conv,
    ) -> FloatTensor<Self> {
        let output = convolve::<B>([input.primitive(), weights.primitive(), bias.primitive()], conv);
        let parents = [input.node(), weights.node(), bias.node()];
        match Backward::<B, 3>::prepare::<C>(ConvolveBackward(conv), parents).compute_bound().stateful() {
            OpsKind::Tracked(step) => {
                step.finish([input.primitive().clone(), weights.primitive().clone(), output.clone()], output)
            }
            OpsKind::UnTracked(step) => step.finish(output),
        }
    }

    fn fused_enlarge_onto(coarse: FloatTensor<Self>, fine: FloatTensor<Self>) -> FloatTensor<Self> {
        let backward = EnlargeBackward { coarse_dims: coarse.primitive().shape().dims() };
        Backward::<B, 2>::prepare::<C>(backward, [coarse.node(), fine.node()])
            .compute_bound()
            .stateless(enlarge_onto::<B>(coarse.primitive(), fine.primitive()))
    }

    fn fused_unfold(images: FloatTensor<Self>) -> FloatTensor<Self> {
        let backward = UnfoldBackward { dims: images.primitive().shape().dims() };
        Backward::<B, 1>::prepare::<C>(backward, [images.node()])
            .compute_bound()
            .stateless(unfold::<B>(images.primitive()))
    }
}

#[derive(Debug)]
struct ConvolveBackward(Conv);

impl<B: InMemory> Backward<B, 3> for ConvolveBackward {
    /// The input, the weights and the output.
    type State = [FloatTensor<B>; 3];

    fn backward(self, ops: Ops<Self::State, 3>, gradients: &mut Gradients, _: &mut Checkpointer) {
        let (Self(conv), [input, weights, output]) = (self, ops.state);
        let values = B::read(&gradients.consume::<B>(&ops.node), |gradient| {
            B::read(&output, |output| kernels::activation_gradient(gradient, output, conv.leak))
        });
        let gradient = Images { values: &values, dims: output.shape().dims() };

        let [input_node, weights_node, bias_node] = ops.parents;
        if let Some(node) = input_node {
            let dims = input.shape().dims();
            let values = B::read(&weights, |weights| kernels::input_gradient(conv, dims, weights, gradient));
            gradients.register::<B>(node.id, B::tensor(values, dims));
        }
        if let Some(node) = weights_node {
            let values = B::read_images(&input, |input| kernels::weight_gradient(conv, input, gradient));
            gradients.register::<B>(node.id, B::tensor::<4>(values, weights.shape().dims()));
        }
        if let Some(node) = bias_node {
            gradients.register::<B>(node.id, B::tensor(kernels::bias_gradient(gradient), [conv.outputs]));
        }
    }
}

#[derive(Debug)]
struct EnlargeBackward {
    coarse_dims: Dims,
}

impl<B: InMemory> Backward<B, 2> for EnlargeBackward {
    type State = ();

    fn backward(self, ops: Ops<(), 2>, gradients: &mut Gradients, _: &mut Checkpointer) {
        let gradient = gradients.consume::<B>(&ops.node);
        let [coarse_node, fine_node] = ops.parents;
        if let Some(node) = coarse_node {
            let values =
                B::read_images(&gradient, |gradient| kernels::enlarge_gradient(gradient, self.coarse_dims));
            gradients.register::<B>(node.id, B::tensor(values, self.coarse_dims));
        }
        if let Some(node) = fine_node {
            gradients.register::<B>(node.id, gradient);
        }
    }
}

#[derive(Debug)]
struct UnfoldBackward {
    dims: Dims,
}

impl<B: InMemory> Backward<B, 1> for UnfoldBackward {
    type State = ();

    fn backward(self, ops: Ops<(), 1>, gradients: &mut Gradients, _: &mut Checkpointer) {
        let gradient = gradients.consume::<B>(&ops.node);
        if let [Some(node)] = ops.parents {
            gradients.register::<B>(
                node.id,
                B::tensor(B::read_images(&gradient, kernels::unfold_gradient), self.dims),
            );
        }
    }
}
