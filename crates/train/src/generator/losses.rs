//! What the generator is punished for, besides its discriminator.

use burn::tensor::Tensor;
use burn::tensor::activation::relu;
use ridgeline_nets::{Kernels, derivatives, halved, slopes};

use super::batch::{Batch, Crops};
use crate::losses::{channel_means, mean_of};

/// How many sizes, each half the last, the ground is compared at.
const OCTAVES: usize = 3;
/// Slopes and curvature grow by about this much from one of them to the next.
const OCTAVE_GAIN: f32 = 1.6;
/// The weight of the height away from the strokes, against 1 on them.
const OFF_STROKE: f32 = 0.3;
/// The weight of the shape of grown ground, at each size, against 1 for surveyed ground. Without it, lumps take the place of valleys.
const GROWN_SHAPE: [f32; OCTAVES] = [0.12, 0.4, 0.4];

/// How far made ground is from the ground that it should be like, in the network's units.
pub(super) struct Distances {
    /// L1 on height against the given ground, mostly under the strokes.
    pub(super) height: Tensor<1>,
    /// L1 on slope and curvature.
    pub(super) shape: Tensor<1>,
    /// How much of the ground slopes against the given ground, so that water would leave its streams.
    pub(super) uphill: Tensor<1>,
    /// How far the size, the spread and the lean of each octave are from those of surveyed ground.
    /// The L1 terms alone would blur whatever is uncertain.
    pub(super) moments: Tensor<1>,
}

impl Distances {
    /// `relief` is the network's output.
    pub(super) fn of(relief: &Tensor<4>, batch: &Batch, kernels: Kernels) -> Self {
        let Crops { heights_m, smooth_m, unit_m, .. } = &batch.given;
        let given = (heights_m.clone() - smooth_m.clone()) / unit_m.clone();
        let height = ((relief.clone() - given.clone()).abs() * (batch.on_stroke.clone() + OFF_STROKE)).mean();

        let [count, ..] = relief.dims();
        let is_surveyed = batch.is_surveyed.clone().reshape([count, 1]);
        let mut level = [relief.clone(), given];
        let (mut shapes, mut gaps) = (Vec::new(), Vec::new());
        for (octave, grown_weight) in GROWN_SHAPE.into_iter().enumerate() {
            if octave > 0 {
                level = level.map(|images| halved(images, kernels));
            }
            let [made, given] =
                level.clone().map(|relief| derivatives(relief / OCTAVE_GAIN.powi(octave as i32), kernels));
            let weights = is_surveyed.clone() * (1.0 - grown_weight) + grown_weight;
            let errors = (made.clone() - given.clone()).abs().reshape([count as i32, -1]).mean_dim(1);
            shapes.push((errors * weights).mean());
            gaps.push(((moments(made) - moments(given)).abs() * is_surveyed.clone()).mean());
        }
        Self {
            height,
            shape: mean_of(shapes),
            uphill: uphill(relief, &batch.given, kernels),
            moments: mean_of(gaps),
        }
    }
}

/// For each crop and channel: the log of the mean size, how much of it is in a few places, and its lean to one sign.
fn moments(values: Tensor<4>) -> Tensor<2> {
    let sizes = values.clone().abs();
    let size = (channel_means(sizes.clone()) + 0.01).log();
    let energy = channel_means(values.clone() * values.clone()) + 1e-4;
    let lean = channel_means(values * sizes) / energy.clone();
    Tensor::cat(vec![size.clone(), energy.log() - size * 2.0, lean], 1)
}

fn uphill(relief: &Tensor<4>, given: &Crops, kernels: Kernels) -> Tensor<1> {
    let made_m = given.smooth_m.clone() + relief.clone() * given.unit_m.clone();
    let unit_m = halved(given.unit_m.clone(), kernels);
    let [made, given] =
        [made_m, given.heights_m.clone()].map(|heights_m| slopes(halved(heights_m, kernels), kernels));
    let size_m = (given.clone() * given.clone()).sum_dim(3).sqrt() + unit_m.clone() * 0.05;
    relu(-(made * given).sum_dim(3) / (size_m * unit_m)).mean()
}
