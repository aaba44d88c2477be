//! A generator, its discriminator and their optimisers.

use anyhow::Result;
use burn::module::{Module, ModuleMapper, ModuleVisitor, Param};
use burn::optim::{AdamConfig, GradientsParams, ModuleOptimizer};
use burn::store::ModuleRecord;
use burn::tensor::{Bytes, Tensor};

/// The shipped weights are a running average over about this many steps, which steadies a GAN's wobble.
const AVERAGED_STEPS: f32 = 600.0;
const STEPS_BETWEEN_AVERAGES: usize = 10;

/// One step's losses by name.
pub(crate) type Report = Vec<(&'static str, f32)>;
/// A loss with its name and its weight.
pub(crate) type Term = (&'static str, f32, Tensor<1>);

/// All that a step of training changes.
pub(crate) struct Gan<G, D> {
    pub(crate) generator: G,
    pub(crate) averaged: G,
    pub(crate) discriminator: D,
    generator_optimiser: ModuleOptimizer,
    discriminator_optimiser: ModuleOptimizer,
}

impl<G: Module, D: Module> Gan<G, D> {
    pub(crate) fn new(generator: G, discriminator: D) -> Self {
        let adam = || AdamConfig::new().with_beta_1(0.5).with_beta_2(0.99).with_epsilon(1e-8).init();
        Self {
            averaged: generator.valid(),
            generator,
            discriminator,
            generator_optimiser: adam(),
            discriminator_optimiser: adam(),
        }
    }

    /// Takes one step down the weighted sum of `terms`.
    pub(crate) fn teach_generator(&mut self, terms: Vec<Term>, rate: f32, step: usize) -> Report {
        let report = terms.iter().map(|(name, _, loss)| (*name, loss.clone().into_scalar::<f32>())).collect();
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

    /// Takes one step down `loss`, and returns its value.
    pub(crate) fn teach_discriminator(&mut self, loss: Tensor<1>, rate: f32) -> f32 {
        let gradients = GradientsParams::from_grads(loss.backward(), &self.discriminator);
        self.discriminator =
            self.discriminator_optimiser.step(f64::from(rate), self.discriminator.clone(), gradients);
        loss.into_scalar()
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

    /// Everything that [`Gan::restored`] needs.
    pub(crate) fn state(&self) -> Result<[Vec<u8>; 5]> {
        let parts = [
            self.generator.clone().into_record().into_bytes()?,
            self.averaged.clone().into_record().into_bytes()?,
            self.discriminator.clone().into_record().into_bytes()?,
            self.generator_optimiser.into_bytes()?,
            self.discriminator_optimiser.into_bytes()?,
        ];
        Ok(parts.map(|bytes| bytes.to_vec()))
    }

    pub(crate) fn restored(self, state: [Vec<u8>; 5]) -> Result<Self> {
        let [generator, averaged, discriminator, generator_optimiser, discriminator_optimiser] =
            state.map(Bytes::from_bytes_vec);
        Ok(Self {
            generator: self.generator.try_load_record(ModuleRecord::from_bytes(generator)?)?,
            averaged: self.averaged.try_load_record(ModuleRecord::from_bytes(averaged)?)?,
            discriminator: self.discriminator.try_load_record(ModuleRecord::from_bytes(discriminator)?)?,
            generator_optimiser: self.generator_optimiser.from_bytes(generator_optimiser)?,
            discriminator_optimiser: self.discriminator_optimiser.from_bytes(discriminator_optimiser)?,
        })
    }
}
