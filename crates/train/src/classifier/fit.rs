//! The training loop.

use std::f64::consts::PI;

use burn::module::Module;
use burn::nn::loss::CrossEntropyLossConfig;
use burn::optim::{AdamConfig, GradientsParams};
use burn::tensor::{Device, Int, Tensor, TensorData};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use ridgeline_nets::Classifier;
use ridgeline_terrain::{Class, Features};

use crate::progress::Progress;

const BATCH: usize = 256;
/// The rate falls from here to zero along half a cosine.
const FIRST_LEARNING_RATE: f64 = 0.01;

/// A network that has learned to give each of `features` its twin in `classes`.
pub(super) fn fit(features: &[Features], classes: &[Class], steps: usize, seed: u64) -> Classifier {
    let device = Device::flex().autodiff();
    device.seed(seed);
    let mut rng = StdRng::seed_from_u64(seed);
    let integers = |values: Vec<i32>| Tensor::<1, Int>::from_data(TensorData::from(&values[..]), &device);
    let inputs = Classifier::inputs(features, &device);
    let targets = integers(classes.iter().map(|&class| class as i32).collect());

    let mut network = Classifier::for_inputs(inputs.clone());
    let mut optimizer = AdamConfig::new().init();
    let cross_entropy = CrossEntropyLossConfig::new().init(&device);
    let mut progress = Progress::new(0, steps);
    for step in 0..steps {
        let batch = integers((0..BATCH).map(|_| rng.random_range(0..features.len() as i32)).collect());
        let logits = network.forward(inputs.clone().select(0, batch.clone()));
        let loss = cross_entropy.forward(logits, targets.clone().select(0, batch));
        let gradients = GradientsParams::from_grads(loss.backward(), &network);
        let rate = FIRST_LEARNING_RATE * (1.0 + (PI * step as f64 / steps as f64).cos()) / 2.0;
        network = optimizer.step(rate, network, gradients);
        progress.record(&[("cross-entropy", loss.into_scalar())]);
    }
    network.valid()
}
