//! A generator, its discriminator and their optimisers.

use anyhow::Result;
use burn::module::{Module, ModuleMapper, ModuleVisitor, Param};
use burn::optim::{AdamConfig, GradientsParams, ModuleOptimizer};
use burn::store::ModuleRecord;
use burn::tensor::{Bytes, Tensor};

const STEPS_BETWEEN_AVERAGES: usize = 10;

/// One step's losses by name.
pub(crate) type Report = Vec<(&'static str, f32)>;
/// A loss with its name and its weight.
pub(crate) type Term = (&'static str, f32, Tensor<1>);

/// All that a step of training changes.
pub(crate) struct Gan<G, D> {
    pub(crate) generator: G,
    /// A running average of it over about `averaged_steps`, which steadies a GAN's wobble. This is what ships.
    pub(crate) averaged: G,
    averaged_steps: f32,
    pub(crate) discriminator: D,
    generator_optimiser: ModuleOptimizer,
    discriminator_optimiser: ModuleOptimizer,
}

impl<G: Module, D: Module> Gan<G, D> {
    pub(crate) fn new(generator: G, discriminator: D, averaged_steps: f32) -> Self {
        let adam = || AdamConfig::new().with_beta_1(0.5).with_beta_2(0.99).with_epsilon(1e-8).init();
        Self {
            averaged: generator.valid(),
            averaged_steps,
            generator,
            discriminator,
            generator_optimiser: adam(),
            discriminator_optimiser: adam(),
        }
    }

    /// Takes one step down the weighted sum of `terms`.
    pub(crate) fn teach_generator(&mut self, terms: Vec<Term>, rate: f32, step: usize) -> Report {
        let report = descend(&mut self.generator, &mut self.generator_optimiser, terms, rate);
        self.update_average(step);
        report
    }

    /// Takes one step down the discriminator's `critique`.
    pub(crate) fn teach_discriminator(&mut self, critique: Tensor<1>, rate: f32) -> Report {
        let terms = vec![("discriminator", 1.0, critique)];
        descend(&mut self.discriminator, &mut self.discriminator_optimiser, terms, rate)
    }

    /// Takes a step down the generator's `terms` and one down the discriminator's `critique`, each at its own rate.
    /// Both see the discriminator as it was. They must share no tracked tensor, or burn would merge their graphs.
    pub(crate) fn teach_both(
        &mut self,
        terms: impl FnOnce(&D) -> Vec<Term> + Send,
        critique: impl FnOnce(&D) -> Tensor<1> + Send,
        [generator_rate, discriminator_rate]: [f32; 2],
        step: usize,
    ) -> Report {
        let Self { generator, discriminator, generator_optimiser, discriminator_optimiser, .. } = self;
        let frozen = discriminator.clone().no_grad();
        // Much of each half runs on one core, so they run side by side.
        let (own, critic) = rayon::join(
            move || descend(generator, generator_optimiser, terms(&frozen), generator_rate),
            || {
                let terms = vec![("discriminator", 1.0, critique(discriminator))];
                descend(discriminator, discriminator_optimiser, terms, discriminator_rate)
            },
        );
        self.update_average(step);
        [critic, own].concat()
    }

    /// Moves the average toward the generator, every few steps.
    fn update_average(&mut self, step: usize) {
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
        if !step.is_multiple_of(STEPS_BETWEEN_AVERAGES) {
            return;
        }
        // Early on, a long memory would be mostly of the random start.
        let between = STEPS_BETWEEN_AVERAGES as f32;
        let share = between / (step as f32 / 8.0).clamp(between, self.averaged_steps);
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
            ..self
        })
    }
}

/// Takes one step down the weighted sum of `terms`, and returns their values.
fn descend<M: Module>(
    network: &mut M,
    optimiser: &mut ModuleOptimizer,
    terms: Vec<Term>,
    rate: f32,
) -> Report {
    let report = terms.iter().map(|(name, _, loss)| (*name, loss.clone().into_scalar::<f32>())).collect();
    let total = Tensor::cat(terms.into_iter().map(|(_, weight, loss)| loss * weight).collect(), 0).sum();
    let gradients = GradientsParams::from_grads(total.backward(), network);
    *network = optimiser.step(f64::from(rate), network.clone(), gradients);
    report
}
