//! One step of training.

use burn::tensor::{Tensor, s};
use ridgeline_nets::{Judgement, Kernels, PatchGan, UNet};
use ridgeline_terrain::{Seed, smoothstep};

use super::Recipe;
use super::batch::{Batch, Crops};
use super::losses::Distances;
use crate::gan::{Gan, Report};
use crate::losses;

/// Learning rates without and with the discriminator.
const WARM_UP_RATE: f32 = 1e-3;
const CONTEST_RATE: f32 = 4e-4;
/// Against 1 for the texture.
const HEIGHT_WEIGHT: f32 = 0.6;
const SHAPE_WEIGHT: f32 = 3.0;
const UPHILL_WEIGHT: f32 = 4.0;
const MOMENTS_WEIGHT: f32 = 3.0;
/// Light, since the discriminator alone would trade clean valleys for any texture that fools it.
const ADVERSARIAL_WEIGHT: f32 = 0.12;
/// The discriminator sees each crop less this margin, which lies at random to either side.
const SHIFT_CELLS: usize = 16;

pub(super) struct Trainer {
    pub(super) gan: Gan<UNet, PatchGan>,
    pub(super) kernels: Kernels,
}

impl Trainer {
    pub(super) fn step(&mut self, batch: &Batch, step: usize, recipe: &Recipe) -> Report {
        let (gan, kernels) = (&mut self.gan, self.kernels);
        let seed = |purpose| Seed::new(recipe.seed).named(purpose).nth(step as u64);
        let relief = recipe.variant().forward(&gan.generator, batch.input.clone(), seed("dropout"), kernels);
        let distances = || Distances::of(&relief, batch, kernels);
        if !recipe.is_adversarial(step) {
            let Distances { height, shape, .. } = distances();
            let terms = vec![("height", HEIGHT_WEIGHT, height), ("shape", SHAPE_WEIGHT, shape)];
            return gan.teach_generator(terms, WARM_UP_RATE * smoothstep(-20.0, 200.0, step as f32), step);
        }

        let judge = judge(seed("shifts"), kernels);
        let made_m = batch.given.smooth_m.clone() + relief.clone() * batch.given.unit_m.clone();
        let real = judge(&gan.discriminator, batch.real.heights_m.clone(), &batch.real);
        let critique = |network: &_| {
            losses::discriminator(&real, &judge(network, made_m.clone().detach(), &batch.given))
        };
        let terms = |network: &_| {
            let Distances { height, shape, uphill, moments } = distances();
            let made = judge(network, made_m.clone(), &batch.given);
            // Grown ground has no real twin to be like.
            let texture =
                losses::texture(&real, &made, batch.surveyed.max(1)) * f32::from(batch.surveyed > 0);
            vec![
                ("height", HEIGHT_WEIGHT, height),
                ("shape", SHAPE_WEIGHT, shape),
                ("uphill", UPHILL_WEIGHT, uphill),
                ("moments", MOMENTS_WEIGHT, moments),
                ("adversarial", ADVERSARIAL_WEIGHT, losses::adversarial(&made)),
                ("texture", 1.0, texture),
            ]
        };
        let rate = CONTEST_RATE * (1.0 - 0.9 * smoothstep(0.6, 1.0, step as f32 / recipe.steps as f32));
        gan.teach_both(terms, critique, [rate; 2], step)
    }
}

/// What a discriminator makes of some heights on some crops. Without a random shift, the generator learns where the
/// discriminator's strides fall and draws a grid.
fn judge(seed: Seed, kernels: Kernels) -> impl Fn(&PatchGan, Tensor<4>, &Crops) -> Judgement {
    // It often stops at an end, so that the border is judged too.
    let [north, west] =
        [0, 1].map(|axis| seed.nth(axis).below(SHIFT_CELLS + 13).saturating_sub(6).min(SHIFT_CELLS));
    let shifted = move |images: Tensor<4>, shrink: usize| {
        let side = images.dims()[1] - SHIFT_CELLS / shrink;
        let [rows, columns] = [north, west].map(|first| first / shrink..first / shrink + side);
        images.slice(s![.., rows, columns])
    };
    move |network, heights_m, crops| {
        let (unit_m, context) = (shifted(crops.unit_m.clone(), 1), shifted(crops.context.clone(), 4));
        network.forward(shifted(heights_m, 1), unit_m, context, kernels)
    }
}
