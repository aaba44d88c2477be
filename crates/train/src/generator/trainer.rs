//! One step of training.

use burn::module::Module;
use burn::tensor::{Tensor, s};
use ridgeline_nets::{Kernels, PatchGan, UNet};
use ridgeline_terrain::{Seed, smoothstep};

use super::Recipe;
use super::batch::Batch;
use super::losses::{holds, imitation};
use crate::gan::{Gan, Report};
use crate::losses;

/// Learning rates: without the discriminator, and then the generator's and the discriminator's. The network is deep and has
/// no normalisation, so its warm-up blows up at 1e-3.
const WARM_UP_RATE: f32 = 3e-4;
const CONTEST_RATES: [f32; 2] = [1e-4, 5e-4];
/// The discriminator sees each crop less this margin, which lies at random to either side.
const SHIFT_CELLS: usize = 16;
/// The log of the most that it sees heights exaggerated or flattened by.
const EXAGGERATION: f32 = 0.2;

pub(super) struct Trainer {
    pub(super) gan: Gan<UNet, PatchGan>,
    pub(super) kernels: Kernels,
}

impl Trainer {
    pub(super) fn step(&mut self, batch: &Batch, step: usize, recipe: &Recipe) -> Report {
        let (gan, kernels) = (&mut self.gan, self.kernels);
        let seed = |purpose| Seed::new(recipe.seed).named(purpose).nth(step as u64);
        let relief = recipe.variant().forward(&gan.generator, batch.input.clone(), seed("dropout"), kernels);
        if step < recipe.warm_up_steps {
            let rate = WARM_UP_RATE * smoothstep(-5.0, 60.0, step as f32);
            return gan.teach_generator(imitation(relief, batch, kernels), rate, step);
        }

        let pace = smoothstep(-10.0, 300.0, (step - recipe.warm_up_steps) as f32)
            * (1.0 - 0.9 * smoothstep(0.6, 1.0, step as f32 / recipe.steps as f32));
        let [generator_rate, discriminator_rate] = CONTEST_RATES.map(|rate| pace * rate);
        let judge = |network: &PatchGan, heights: Tensor<4>, purpose| {
            network.forward(glimpse(heights, seed(purpose)), batch.styles.clone(), kernels)
        };
        let made = batch.made(relief.clone());
        let critique = losses::discriminator(
            &judge(&gan.discriminator, batch.real.clone(), "real"),
            &judge(&gan.discriminator, made.clone().detach(), "made"),
        );
        let report = gan.teach_discriminator(critique, discriminator_rate);

        let mut terms = holds(relief, batch, kernels);
        let scores = judge(&gan.discriminator.clone().no_grad(), made, "again");
        terms.push(("adversarial", 1.0, losses::adversarial(&scores)));
        [report, gan.teach_generator(terms, generator_rate, step)].concat()
    }
}

/// `heights` shifted and exaggerated at random. Without the shift, the generator learns where the discriminator's strides
/// fall and draws a grid. They are not turned, since that would hide streaks that all run one way.
fn glimpse(heights: Tensor<4>, seed: Seed) -> Tensor<4> {
    let side = heights.dims()[1] - SHIFT_CELLS;
    // It often stops at an end, so that the border is judged too.
    let [rows, columns] = [0, 1].map(|axis| {
        let first = seed.nth(axis).below(SHIFT_CELLS + 13).saturating_sub(6).min(SHIFT_CELLS);
        first..first + side
    });
    heights.slice(s![.., rows, columns])
        * (EXAGGERATION * (2.0 * seed.named("exaggeration").uniform() - 1.0)).exp()
}
