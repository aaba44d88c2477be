//! The losses of a contest with a discriminator.

use burn::tensor::Tensor;
use burn::tensor::activation::relu;
use ridgeline_nets::Judgement;

/// The hinge loss: real patches should score above 1, and made ones below −1.
pub(crate) fn discriminator(real: &[Tensor<4>], made: &[Tensor<4>]) -> Tensor<1> {
    let hinge = |(real, made): (&Tensor<4>, &Tensor<4>)| {
        relu(-real.clone() + 1.0).mean() + relu(made.clone() + 1.0).mean()
    };
    mean_of(real.iter().zip(made).map(hinge).collect())
}

/// How sure the discriminator is that the ground is made.
pub(crate) fn adversarial(made: &[Tensor<4>]) -> Tensor<1> {
    -mean_of(made.iter().map(|scores| scores.clone().mean()).collect())
}

/// How differently the discriminator's features respond to each made crop and its real twin.
pub(crate) fn texture(real: &Judgement, made: &Judgement) -> Tensor<1> {
    let gap = |(real, made): (&Tensor<4>, &Tensor<4>)| {
        let [real, made] =
            [real.clone().detach(), made.clone()].map(|features| channel_means(features.abs()));
        (made - real.clone()).abs().mean() / (real.mean() + 1e-3)
    };
    mean_of(real.features.iter().zip(&made.features).map(gap).collect())
}

/// `[batch, channels]` means over each image.
pub(crate) fn channel_means(images: Tensor<4>) -> Tensor<2> {
    let [count, rows, columns, channels] = images.dims();
    // As a product, since burn's means along an axis are several times slower, forward and backward.
    let pixels = rows * columns;
    let shares = Tensor::<3>::full([count, 1, pixels], 1.0 / pixels as f32, &images.device());
    shares.matmul(images.reshape([count, pixels, channels])).reshape([count, channels])
}

pub(crate) fn mean_of(losses: Vec<Tensor<1>>) -> Tensor<1> {
    Tensor::cat(losses, 0).mean()
}
