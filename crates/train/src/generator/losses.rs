//! What the generator is punished for, besides its discriminator.

use burn::tensor::Tensor;
use ridgeline_nets::{Kernels, derivatives, halved};

use super::batch::Batch;
use crate::losses::{channel_means, mean_of};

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
