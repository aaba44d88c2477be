//! The detail network, a small pix2pix U-Net that adds one octave to any ground, and its discriminator.

use burn::module::{Module, Param};
use burn::tensor::{Device, Tensor, TensorData};
use ridgeline_terrain::{Cues, Field, Gauge, Grid, Octaves};
use xxhash_rust::xxh3::xxh3_64;

use crate::layer::ConvLayer;
use crate::tensors::{field, fixed};
use crate::{Kernels, Processor, WeightsError, images, weights};

const NAME: &str = "detail";

/// From the [`Cues`] of some ground to the relief of the next octave, in units of its roughness.
#[derive(Module, Debug)]
pub struct DetailNet {
    first: ConvLayer,
    /// At half the size.
    inner: Vec<ConvLayer>,
    last: Vec<ConvLayer>,
}

impl DetailNet {
    /// An untrained network.
    pub fn new(device: &Device) -> Self {
        let layer = |inputs, outputs| ConvLayer::new(3, inputs, outputs, device);
        Self {
            first: layer(Cues::CHANNELS, 32),
            inner: vec![ConvLayer::halving(32, 48, device), layer(48, 48), layer(48, 32)],
            last: vec![layer(32, 32), layer(32, 16), layer(16, 4).linear()],
        }
    }

    /// One channel at twice the size of `channels`, whose samples are its even ones.
    pub fn forward(&self, channels: Tensor<4>, kernels: Kernels) -> Tensor<4> {
        let through = |layers: &[ConvLayer], features| {
            layers.iter().fold(features, |features, layer| layer.forward(features, kernels))
        };
        let skip = self.first.forward(channels, kernels);
        let joined = kernels.enlarge_onto(through(&self.inner, skip.clone()), skip);
        kernels.unfolded(through(&self.last, joined))
    }
}

/// A PatchGAN that tells a real octave from a made one.
#[derive(Module, Debug)]
pub struct DetailGan {
    down: Vec<ConvLayer>,
    context: ConvLayer,
    /// For patches of about 15 and 45 samples.
    verdicts: Vec<ConvLayer>,
}

/// What it made of a batch.
pub struct Judgement {
    /// One score for each patch, at each patch size: positive for surveyed ground.
    pub scores: Vec<Tensor<4>>,
    /// The output of each hidden layer.
    pub features: Vec<Tensor<4>>,
}

impl DetailGan {
    /// The channels in which it sees the doubled ground.
    pub const VIEWS: usize = 8;

    /// An untrained discriminator.
    pub fn new(device: &Device) -> Self {
        Self {
            down: [(Self::VIEWS, 32), (32, 48), (48, 64)]
                .map(|(from, to)| ConvLayer::halving(from, to, device))
                .into(),
            context: ConvLayer::new(1, Cues::CHANNELS, 32, device),
            verdicts: vec![
                ConvLayer::new(1, 48, 1, device).linear(),
                ConvLayer::new(3, 64, 1, device).linear(),
            ],
        }
    }

    /// Judges `views`, under a `context` of half their size.
    pub fn forward(&self, views: Tensor<4>, context: Tensor<4>, kernels: Kernels) -> Judgement {
        let mut features = vec![self.down[0].forward(views, kernels)];
        let mut latest = features[0].clone() + self.context.forward(context, kernels);
        for layer in &self.down[1..] {
            latest = layer.forward(latest, kernels);
            features.push(latest.clone());
        }
        let verdicts = self.verdicts.iter().zip(&features[1..]);
        let scores = verdicts.map(|(layer, features)| layer.forward(features.clone(), kernels)).collect();
        Judgement { scores, features }
    }
}

/// What a weights file holds.
#[derive(Module, Debug)]
struct Record {
    network: DetailNet,
    gauge: Param<Tensor<1>>,
}

impl Record {
    fn new(network: DetailNet, Gauge(weights): Gauge, device: &Device) -> Self {
        Self { network, gauge: fixed(Tensor::from_data(TensorData::from(weights), device)) }
    }
}

/// A trained [`DetailNet`] and its [`Gauge`], ready to use and free of burn's types.
pub struct Detailer {
    network: DetailNet,
    gauge: Gauge,
    processor: Processor,
    fingerprint: u64,
}

impl Detailer {
    /// Reads what [`Detailer::save`] wrote.
    pub fn load(weights: &[u8], processor: Processor) -> Result<Self, WeightsError> {
        let device = processor.device();
        let blank = Record::new(DetailNet::new(&device), Gauge([0.0; Cues::READINGS]), &device);
        let Record { network, gauge } = weights::load(NAME, blank, weights)?;
        let values: Vec<f32> = gauge.val().into_data().iter().collect();
        let gauge = Gauge(std::array::from_fn(|term| values[term]));
        Ok(Self { network, gauge, processor, fingerprint: xxh3_64(weights) })
    }

    /// The weights file of `network`.
    pub fn save(network: DetailNet, gauge: Gauge) -> Result<Vec<u8>, WeightsError> {
        weights::save(NAME, &Record::new(network, gauge, &Device::flex()))
    }

    /// A hash of the weights file.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint
    }

    /// The multiplications and additions in the learned layers, for channels of `size`.
    pub fn flop(&self, [columns, rows]: [usize; 2]) -> usize {
        let DetailNet { first, inner, last } = &self.network;
        let outer: usize = last.iter().chain([first]).map(ConvLayer::flop_per_pixel).sum();
        let inner: usize = inner.iter().map(ConvLayer::flop_per_pixel).sum();
        columns * rows * outer + columns.div_ceil(2) * rows.div_ceil(2) * inner
    }
}

impl Octaves for Detailer {
    fn gauge(&self) -> &Gauge {
        &self.gauge
    }

    fn relief(&self, channels: &Grid<[f32; Cues::CHANNELS]>) -> Field {
        // Inside the pool, each layer starts on this thread at once and need not wake another first.
        rayon::scope(|_| {
            field(
                self.network.forward(images([channels], &self.processor.device()), self.processor.kernels()),
            )
        })
    }
}
