//! The training loop of every network that answers with a class.

use std::f64::consts::PI;

use burn::module::Module;
use burn::nn::loss::CrossEntropyLossConfig;
use burn::optim::decay::WeightDecayConfig;
use burn::optim::{AdamConfig, GradientsParams};
use burn::tensor::{Device, Int, Tensor, TensorData};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use ridgeline_nets::Perceptron;

use crate::progress::TrainingBar;

/// Adam on the cross-entropy of random batches.
#[derive(Clone, Copy)]
pub(crate) struct Supervised {
    pub(crate) steps: usize,
    pub(crate) seed: u64,
    pub(crate) batch: usize,
    /// The rate falls from here to zero along half a cosine.
    pub(crate) first_rate: f64,
    /// The share of each label that is spread over all the classes, so that no answer is certain.
    pub(crate) smoothing: Option<f32>,
    pub(crate) weight_decay: Option<f32>,
    pub(crate) shows_progress: bool,
}

impl Supervised {
    pub(crate) fn new(steps: usize, seed: u64) -> Self {
        Self {
            steps,
            seed,
            batch: 256,
            first_rate: 0.01,
            smoothing: None,
            weight_decay: None,
            shows_progress: true,
        }
    }

    /// The device to make the untrained network on.
    pub(crate) fn device(&self) -> Device {
        let device = Device::flex().autodiff();
        device.seed(self.seed);
        device
    }

    /// `network`, once it has learned `labels`. `logits` runs it on the examples with the given indices.
    pub(crate) fn run<M: Module>(
        &self,
        mut network: M,
        labels: &[usize],
        logits: impl Fn(&M, &[usize]) -> Tensor<2>,
    ) -> M {
        let device = Device::flex().autodiff();
        let mut rng = StdRng::seed_from_u64(self.seed);
        let mut optimizer =
            AdamConfig::new().with_weight_decay(self.weight_decay.map(WeightDecayConfig::new)).init();
        let cross_entropy = CrossEntropyLossConfig::new().with_smoothing(self.smoothing).init(&device);
        let mut progress = self.shows_progress.then(|| TrainingBar::new(0, self.steps));
        for step in 0..self.steps {
            let batch: Vec<_> =
                (0..self.batch).map(|_| rng.random_range(0..labels.len() as i32) as usize).collect();
            let targets: Vec<_> = batch.iter().map(|&example| labels[example] as i32).collect();
            let targets = Tensor::<1, Int>::from_data(TensorData::from(&targets[..]), &device);
            let loss = cross_entropy.forward(logits(&network, &batch), targets);
            let gradients = GradientsParams::from_grads(loss.backward(), &network);
            let rate = self.first_rate * (1.0 + (PI * step as f64 / self.steps as f64).cos()) / 2.0;
            network = optimizer.step(rate, network, gradients);
            if let Some(progress) = &mut progress {
                progress.record(&[("cross-entropy", loss.into_scalar())]);
            }
        }
        network.valid()
    }

    /// A network of `hidden` neurons that gives each of `rows` its label, which is under `classes`.
    pub(crate) fn perceptron(
        &self,
        rows: &[&[f32]],
        labels: &[usize],
        hidden: usize,
        classes: usize,
    ) -> Perceptron {
        let device = self.device();
        self.run(Perceptron::for_inputs(matrix(rows, &device), hidden, classes), labels, |network, batch| {
            network.forward(matrix(&batch.iter().map(|&example| rows[example]).collect::<Vec<_>>(), &device))
        })
    }
}

/// One or more equally long rows, as a tensor.
pub(crate) fn matrix(rows: &[&[f32]], device: &Device) -> Tensor<2> {
    Tensor::from_data(TensorData::new(rows.concat(), [rows.len(), rows[0].len()]), device)
}
