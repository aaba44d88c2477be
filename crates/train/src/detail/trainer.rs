//! One step of training.

use burn::tensor::Tensor;
use ridgeline_nets::{DetailGan, DetailNet, Kernels, halved};
use ridgeline_terrain::smoothstep;

use super::DetailRecipe;
use super::batch::DetailBatch;
use crate::gan::{Gan, Report};
use crate::losses::{self, channel_means};

/// Learning rates without and with the discriminator.
const WARM_UP_RATE: f32 = 2e-3;
const CONTEST_RATE: f32 = 6e-4;
/// The discriminator learns this much faster.
const DISCRIMINATOR_HASTE: f32 = 1.8;
/// Light, since all that it gains from a stronger L1 is a blur of whatever is uncertain.
const RELIEF_WEIGHT: f32 = 0.3;
const ADVERSARIAL_WEIGHT: f32 = 0.22;
const TEXTURE_WEIGHT: f32 = 0.5;
const MOMENTS_WEIGHT: f32 = 1.0;

pub(super) fn step(
    gan: &mut Gan<DetailNet, DetailGan>,
    batch: &DetailBatch,
    step: usize,
    recipe: DetailRecipe,
    kernels: Kernels,
) -> Report {
    let made = batch.judged(gan.generator.forward(batch.channels.clone(), kernels));
    let error = made.clone() - batch.relief.clone();
    // The ground must still shrink to what it was made from.
    let shape = halved(halved(error.clone(), kernels), kernels).abs().mean();
    let mut terms = vec![("relief", RELIEF_WEIGHT, error.abs().mean()), ("shape", 1.0, shape)];
    if step < recipe.warm_up_steps {
        return gan.teach_generator(terms, WARM_UP_RATE * smoothstep(-20.0, 100.0, step as f32), step);
    }

    let [made, real] = [made, batch.relief.clone()].map(|relief| batch.views(relief, kernels));
    terms.push(("moments", MOMENTS_WEIGHT, (moments(&made) - moments(&real)).abs().mean()));

    let judge =
        |network: &DetailGan, views: Tensor<4>| network.forward(views, batch.context.clone(), kernels);
    let real = judge(&gan.discriminator, real);
    let critique =
        |network: &_| losses::discriminator(&real.scores, &judge(network, made.clone().detach()).scores);
    let terms = |network: &_| {
        let made = judge(network, made.clone());
        terms.push(("adversarial", ADVERSARIAL_WEIGHT, losses::adversarial(&made.scores)));
        terms.push(("texture", TEXTURE_WEIGHT, losses::texture(&real, &made)));
        terms
    };
    let rate = CONTEST_RATE * (1.0 - 0.92 * smoothstep(0.4, 1.0, step as f32 / recipe.steps as f32));
    gan.teach_both(terms, critique, [rate, DISCRIMINATOR_HASTE * rate], step)
}

/// For each crop and view: how large it is, how much of that is in a few sharp features, and to which side they lean.
fn moments(views: &Tensor<4>) -> Tensor<2> {
    let sizes = views.clone().abs();
    let size = channel_means(sizes.clone()) + 0.01;
    let power = channel_means(sizes.clone() * sizes.clone()) + 1e-4;
    let lean = channel_means(views.clone() * sizes) / power.clone();
    Tensor::cat(vec![size.clone().log(), (power / (size.clone() * size)).log(), lean], 1)
}
