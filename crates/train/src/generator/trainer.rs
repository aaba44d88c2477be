//! One step of training.

use burn::module::Module;
use burn::tensor::Tensor;
use ridgeline_nets::{Kernels, PatchGan, UNet};
use ridgeline_terrain::{Seed, smoothstep};

use super::Recipe;
use super::batch::Batch;
use super::losses::Likeness;
use crate::gan::{Gan, Report};
use crate::losses;

/// Learning rates without and with the discriminator.
const WARM_UP_RATE: f32 = 1e-3;
const CONTEST_RATE: f32 = 4e-4;
/// Against 1 for the other losses.
const SHAPE_WEIGHT: f32 = 4.0;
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
        let output = self.gan.generator.forward(batch.input.clone(), self.kernels);
        let made_m = batch.guide_m.clone() + output * batch.unit_m.clone();
        let Likeness { height, shape, roughness } = Likeness::of(&made_m, batch, self.kernels);
        let mut terms = vec![("height", 1.0, height), ("shape", SHAPE_WEIGHT, shape)];

        let progress = step as f32 / recipe.steps as f32;
        let mut rate = WARM_UP_RATE * smoothstep(-20.0, 200.0, step as f32);
        let mut report = Report::new();
        if recipe.is_adversarial(step) {
            rate = CONTEST_RATE * (1.0 - 0.9 * smoothstep(0.6, 1.0, progress));
            let seed = Seed::new(recipe.seed).named("shifts").nth(step as u64);
            let (critique, [adversarial, texture]) = self.contest(made_m, batch, seed, rate);
            report.push(("discriminator", critique));
            terms.push(("roughness", 1.0, roughness));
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
        let (unit_m, context) = (shifted(batch.unit_m.clone(), 1), shifted(batch.input.context.clone(), 4));
        let judge = |network: &PatchGan, heights_m| {
            network.forward(heights_m, unit_m.clone(), context.clone(), batch.input.style, self.kernels)
        };

        let made_m = shifted(made_m, 1);
        let discriminator = &self.gan.discriminator;
        let real = judge(discriminator, shifted(batch.real_m.clone(), 1));
        let loss = losses::discriminator(&real, &judge(discriminator, made_m.clone().detach()));
        let made = judge(&discriminator.clone().no_grad(), made_m);
        (
            self.gan.teach_discriminator(loss, rate),
            [losses::adversarial(&made), losses::texture(&real, &made)],
        )
    }
}
