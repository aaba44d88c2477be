//! The discriminator: a PatchGAN that judges each neighbourhood of a map as surveyed or made.

use burn::module::Module;
use burn::tensor::{Device, Tensor};

use crate::layer::ConvLayer;
use crate::unet::CONTEXT_CHANNELS;
use crate::{Kernels, derivatives, halved};

/// Sees slopes and curvature, never the height itself, at the map's size and at a quarter of it.
#[derive(Module, Debug)]
pub struct PatchGan {
    down: Vec<ConvLayer>,
    coarse: ConvLayer,
    context: ConvLayer,
    /// For patches of about 40 and 90 cells.
    verdicts: Vec<ConvLayer>,
}

/// What the discriminator made of a batch.
pub struct Judgement {
    /// One score for each patch, at each patch size: positive for surveyed ground.
    pub scores: Vec<Tensor<4>>,
    /// The output of each hidden layer.
    pub features: Vec<Tensor<4>>,
}

impl PatchGan {
    /// An untrained discriminator.
    pub fn new(device: &Device) -> Self {
        Self {
            down: [(3, 32), (32, 48), (48, 64), (64, 64)]
                .map(|(from, to)| ConvLayer::halving(from, to, device))
                .into(),
            coarse: ConvLayer::new(3, 3, 48, device),
            context: ConvLayer::new(1, CONTEXT_CHANNELS, 48, device),
            verdicts: (0..2).map(|_| ConvLayer::new(3, 64, 1, device).linear()).collect(),
        }
    }

    /// Judges `heights` in units of the slowly varying `unit`, under the generator's `context`.
    pub fn forward(
        &self,
        heights: Tensor<4>,
        unit: Tensor<4>,
        context: Tensor<4>,
        kernels: Kernels,
    ) -> Judgement {
        let quartered = |images: &Tensor<4>| halved(halved(images.clone(), kernels), kernels);
        let coarse = derivatives(quartered(&heights), kernels) / (quartered(&unit) * 3.0);
        let mut latest = derivatives(heights, kernels) / unit;
        let mut features = Vec::new();
        for (level, layer) in self.down.iter().enumerate() {
            latest = layer.forward(latest, kernels);
            if level == 1 {
                latest = latest + self.coarse.forward(coarse.clone(), kernels);
                latest = latest + self.context.forward(context.clone(), kernels);
            }
            features.push(latest.clone());
        }
        let verdicts = self.verdicts.iter().zip(&features[2..]);
        let scores = verdicts.map(|(layer, features)| layer.forward(features.clone(), kernels)).collect();
        Judgement { scores, features }
    }
}
