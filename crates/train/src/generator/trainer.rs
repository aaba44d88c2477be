//! One step of training.

use burn::module::Module;
use burn::tensor::Tensor;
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
        let relief = self.gan.generator.forward(batch.input.clone(), self.kernels);
        let Distances { height, shape, uphill, moments } = Distances::of(&relief, batch, self.kernels);
        let mut terms = vec![("height", HEIGHT_WEIGHT, height), ("shape", SHAPE_WEIGHT, shape)];

        let progress = step as f32 / recipe.steps as f32;
        let mut rate = WARM_UP_RATE * smoothstep(-20.0, 200.0, step as f32);
        let mut report = Report::new();
        if recipe.is_adversarial(step) {
            rate = CONTEST_RATE * (1.0 - 0.9 * smoothstep(0.6, 1.0, progress));
            let seed = Seed::new(recipe.seed).named("shifts").nth(step as u64);
            let made_m = batch.given.smooth_m.clone() + relief * batch.given.unit_m.clone();
            let (critique, [adversarial, texture]) = self.contest(made_m, batch, seed, rate);
            report.push(("discriminator", critique));
            terms.extend([("uphill", UPHILL_WEIGHT, uphill), ("moments", MOMENTS_WEIGHT, moments)]);
            terms.extend([("adversarial", ADVERSARIAL_WEIGHT, adversarial), ("texture", 1.0, texture)]);
        }
        report.extend(self.gan.teach_generator(terms, rate, step));
        report
    }

    /// Trains the discriminator. Returns its loss, and the generator's adversarial and texture losses.
    fn contest(&mut self, made_m: Tensor<4>, batch: &Batch, seed: Seed, rate: f32) -> (f32, [Tensor<1>; 2]) {
        // Without a random shift, the generator learns where the discriminator's strides fall and draws a grid.
        // It often stops at an end, so that the border is judged too.
        let [north, west] =
            [0, 1].map(|axis| seed.nth(axis).below(SHIFT_CELLS + 13).saturating_sub(6).min(SHIFT_CELLS));
        let shifted = |images: Tensor<4>, shrink: usize| {
            let side = images.dims()[1] - SHIFT_CELLS / shrink;
            images.narrow(1, north / shrink, side).narrow(2, west / shrink, side)
        };
        let judge = |network: &PatchGan, heights_m, crops: &Crops| {
            let (unit_m, context) = (shifted(crops.unit_m.clone(), 1), shifted(crops.context.clone(), 4));
            network.forward(shifted(heights_m, 1), unit_m, context, self.kernels)
        };

        let discriminator = &self.gan.discriminator;
        let real = judge(discriminator, batch.real.heights_m.clone(), &batch.real);
        let loss = losses::discriminator(&real, &judge(discriminator, made_m.clone().detach(), &batch.given));
        let made = judge(&discriminator.clone().no_grad(), made_m, &batch.given);
        let adversarial = losses::adversarial(&made);
        // Grown ground has no real twin to be like.
        let twins = [real, made].map(|Judgement { scores, features }| Judgement {
            scores,
            features: features.into_iter().map(|it| it.narrow(0, 0, batch.surveyed.max(1))).collect(),
        });
        let texture = losses::texture(&twins[0], &twins[1]) * f32::from(batch.surveyed > 0);
        (self.gan.teach_discriminator(loss, rate), [adversarial, texture])
    }
}
