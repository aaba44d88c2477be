//! One step of training, and the state that it changes.

use anyhow::Result;
use burn::module::{Module, ModuleMapper, ModuleVisitor, Param};
use burn::optim::{AdamConfig, GradientsParams, ModuleOptimizer};
use burn::store::ModuleRecord;
use burn::tensor::{Bytes, Device, Tensor};
use ridgeline_nets::{Kernels, PatchGan, UNet};
use ridgeline_terrain::{Seed, smoothstep};

use super::Recipe;
use super::batch::Batch;
use super::losses::{self, Likeness};

/// Learning rates without and with the discriminator.
const WARM_UP_RATE: f32 = 1e-3;
const CONTEST_RATE: f32 = 4e-4;
/// Against 1 for the other losses.
const SHAPE_WEIGHT: f32 = 4.0;
/// Light, since the discriminator alone would trade clean valleys for any texture that fools it.
const ADVERSARIAL_WEIGHT: f32 = 0.12;
/// The discriminator sees each crop less this margin, which lies at random to either side.
const SHIFT_CELLS: usize = 16;
/// The shipped weights are a running average over about this many steps, which steadies a GAN's wobble.
const AVERAGED_STEPS: f32 = 600.0;
const STEPS_BETWEEN_AVERAGES: usize = 10;

/// Both networks and their optimisers.
pub(super) struct Trainer {
    generator: UNet,
    pub(super) averaged: UNet,
    discriminator: PatchGan,
    generator_optimiser: ModuleOptimizer,
    discriminator_optimiser: ModuleOptimizer,
    kernels: Kernels,
}

/// One step's losses by name.
pub(super) type Report = Vec<(&'static str, f32)>;

impl Trainer {
    pub(super) fn new(recipe: &Recipe, device: &Device, kernels: Kernels) -> Self {
        device.seed(recipe.seed);
        let adam = || AdamConfig::new().with_beta_1(0.5).with_beta_2(0.99).with_epsilon(1e-8).init();
        let generator = UNet::new(recipe.design(), device);
        Self {
            averaged: generator.valid(),
            generator,
            discriminator: PatchGan::new(device),
            generator_optimiser: adam(),
            discriminator_optimiser: adam(),
            kernels,
        }
    }

    pub(super) fn step(&mut self, batch: &Batch, step: usize, recipe: &Recipe) -> Report {
        let output = self.generator.forward(batch.input.clone(), self.kernels);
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
        report.extend(terms.iter().map(|(name, _, loss)| (*name, loss.clone().into_scalar::<f32>())));

        let total = Tensor::cat(terms.into_iter().map(|(_, weight, loss)| loss * weight).collect(), 0).sum();
        let gradients = GradientsParams::from_grads(total.backward(), &self.generator);
        self.generator = self.generator_optimiser.step(f64::from(rate), self.generator.clone(), gradients);
        if step.is_multiple_of(STEPS_BETWEEN_AVERAGES) {
            // Early on, a long memory would be mostly of the random start.
            let between = STEPS_BETWEEN_AVERAGES as f32;
            self.update_average(between / (step as f32 / 8.0).clamp(between, AVERAGED_STEPS));
        }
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
        let real = judge(&self.discriminator, shifted(batch.real_m.clone(), 1));
        let loss = losses::discriminator(&real, &judge(&self.discriminator, made_m.clone().detach()));
        let gradients = GradientsParams::from_grads(loss.backward(), &self.discriminator);

        let made = judge(&self.discriminator.clone().no_grad(), made_m);
        self.discriminator =
            self.discriminator_optimiser.step(f64::from(rate), self.discriminator.clone(), gradients);
        (loss.into_scalar(), [losses::adversarial(&made), losses::texture(&real, &made)])
    }

    /// Moves the average by `share` toward the generator.
    fn update_average(&mut self, share: f32) {
        struct Blend {
            latest: std::collections::VecDeque<Tensor<1>>,
            share: f32,
        }
        impl ModuleVisitor for Blend {
            fn visit_float<const RANK: usize>(&mut self, param: &Param<Tensor<RANK>>) {
                self.latest.push_back(param.val().reshape([-1]));
            }
        }
        impl ModuleMapper for Blend {
            fn map_float<const RANK: usize>(&mut self, param: Param<Tensor<RANK>>) -> Param<Tensor<RANK>> {
                let latest = self.latest.pop_front().expect("both networks have the same layers");
                param
                    .map(|average| latest.reshape(average.dims()) * self.share + average * (1.0 - self.share))
            }
        }
        let mut blend = Blend { latest: Default::default(), share };
        self.generator.valid().visit(&mut blend);
        self.averaged = self.averaged.clone().map(&mut blend);
    }

    /// Everything that [`Trainer::restored`] needs.
    pub(super) fn state(&self) -> Result<[Vec<u8>; 5]> {
        let parts = [
            self.generator.clone().into_record().into_bytes()?,
            self.averaged.clone().into_record().into_bytes()?,
            self.discriminator.clone().into_record().into_bytes()?,
            self.generator_optimiser.into_bytes()?,
            self.discriminator_optimiser.into_bytes()?,
        ];
        Ok(parts.map(|bytes| bytes.to_vec()))
    }

    pub(super) fn restored(self, state: [Vec<u8>; 5]) -> Result<Self> {
        let [generator, averaged, discriminator, generator_optimiser, discriminator_optimiser] =
            state.map(Bytes::from_bytes_vec);
        Ok(Self {
            generator: self.generator.try_load_record(ModuleRecord::from_bytes(generator)?)?,
            averaged: self.averaged.try_load_record(ModuleRecord::from_bytes(averaged)?)?,
            discriminator: self.discriminator.try_load_record(ModuleRecord::from_bytes(discriminator)?)?,
            generator_optimiser: self.generator_optimiser.from_bytes(generator_optimiser)?,
            discriminator_optimiser: self.discriminator_optimiser.from_bytes(discriminator_optimiser)?,
            kernels: self.kernels,
        })
    }
}
