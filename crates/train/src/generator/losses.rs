//! What the two networks are punished for.

use burn::tensor::Tensor;
use burn::tensor::activation::relu;
use ridgeline_nets::{Judgement, Kernels, derivatives, halved};

use super::batch::Batch;

/// How many sizes, each half the last, the ground is compared at.
const OCTAVES: usize = 4;

/// How far made ground is from the real ground, in the network's units.
pub(super) struct Likeness {
    /// L1 on height, mostly under the strokes.
    pub(super) height: Tensor<1>,
    /// L1 on slope and curvature, for crops with the real ground's drainage.
    pub(super) shape: Tensor<1>,
    /// How much too rough or smooth each octave is. The L1 terms alone would blur whatever is uncertain.
    pub(super) roughness: Tensor<1>,
}

impl Likeness {
    pub(super) fn of(made_m: &Tensor<4>, batch: &Batch, kernels: Kernels) -> Self {
        let error = (made_m.clone() - batch.real_m.clone()).abs() / batch.unit_m.clone();
        let height =
            (error * (batch.on_stroke.clone() + batch.has_real_drainage.clone() * 0.1 + 0.02)).mean();

        let mut level = [made_m.clone(), batch.real_m.clone(), batch.unit_m.clone()];
        let (mut shapes, mut roughnesses) = (Vec::new(), Vec::new());
        for octave in 0..OCTAVES {
            if octave > 0 {
                level = level.map(|images| halved(images, kernels));
            }
            let [made_m, real_m, unit_m] = level.clone();
            let [count, ..] = unit_m.dims();
            let per_unit = (unit_m * 1.6_f32.powi(octave as i32)).recip().repeat_dim(3, 3);
            let [made, real] =
                [made_m, real_m].map(|heights_m| derivatives(heights_m, kernels) * per_unit.clone());
            let gaps = (made.clone() - real.clone()).abs().reshape([count as i32, -1]).mean_dim(1);
            shapes.push((gaps * batch.has_real_drainage.clone().reshape([count, 1])).mean());
            let [made, real] = [made, real].map(|bands| (channel_means(bands.abs()) + 0.01).log());
            roughnesses.push((made - real).abs().mean());
        }
        Self { height, shape: mean_of(shapes), roughness: mean_of(roughnesses) }
    }
}

/// The hinge loss: real patches should score above 1, and made ones below −1.
pub(super) fn discriminator(real: &Judgement, made: &Judgement) -> Tensor<1> {
    let hinge = |(real, made): (&Tensor<4>, &Tensor<4>)| {
        relu(-real.clone() + 1.0).mean() + relu(made.clone() + 1.0).mean()
    };
    mean_of(real.scores.iter().zip(&made.scores).map(hinge).collect())
}

/// How sure the discriminator is that the ground is made.
pub(super) fn adversarial(made: &Judgement) -> Tensor<1> {
    -mean_of(made.scores.iter().map(|scores| scores.clone().mean()).collect())
}

/// How differently the discriminator's features respond to each made crop and its real twin, on average.
pub(super) fn texture(real: &Judgement, made: &Judgement) -> Tensor<1> {
    let gap = |(real, made): (&Tensor<4>, &Tensor<4>)| {
        let [real, made] =
            [real.clone().detach(), made.clone()].map(|features| channel_means(features.abs()));
        (made - real.clone()).abs().mean() / (real.mean() + 1e-3)
    };
    mean_of(real.features.iter().zip(&made.features).map(gap).collect())
}

/// `[batch, channels]` means over each image.
fn channel_means(images: Tensor<4>) -> Tensor<2> {
    let [count, rows, columns, channels] = images.dims();
    // Rows first: a long last axis keeps the reduction vectorised.
    let columns_means = images.reshape([count, rows, columns * channels]).mean_dim(1);
    columns_means.reshape([count, columns, channels]).mean_dim(1).reshape([count, channels])
}

fn mean_of(losses: Vec<Tensor<1>>) -> Tensor<1> {
    Tensor::cat(losses, 0).mean()
}
