//! The discriminator: a PatchGAN that judges each neighbourhood of a map as surveyed or made.

use burn::module::Module;
use burn::tensor::activation::leaky_relu;
use burn::tensor::{Device, Tensor};

use crate::filters::blurred;
use crate::layer::{ConvLayer, LEAK, ResidualBlock};
use crate::{Kernels, derivatives};

/// Channels at ½, ¼, ⅛ and 1/16 of the size.
const WIDTHS: [usize; 4] = [64, 128, 192, 256];
/// How many ways [`views`] shows the ground.
const VIEWS: usize = 7;
/// Added to the local slope, since much is divided by it.
const LEAST_SLOPE: f32 = 0.02;
/// Normalised layers can only shrink what they are given, so without this a score would never reach the hinge.
const GAIN: f32 = 5.0;

/// Sees the ground and its style, and nothing of its sketch. Every layer is spectrally normalised.
#[derive(Module, Debug)]
pub struct PatchGan {
    first: Vec<ConvLayer>,
    /// For patches of about 30, 70 and 160 cells.
    levels: Vec<Level>,
}

#[derive(Module, Debug)]
struct Level {
    halving: ConvLayer,
    block: ResidualBlock,
    /// A score for any ground, and what each named style adds to it.
    verdicts: ConvLayer,
}

impl PatchGan {
    /// An untrained discriminator.
    pub fn new(device: &Device) -> Self {
        let level = |&[inputs, outputs]: &[usize; 2]| Level {
            halving: ConvLayer::halving(inputs, outputs, device).zero_padded(),
            block: ResidualBlock::new(outputs, device),
            verdicts: ConvLayer::new(1, outputs, 5, device).linear(),
        };
        let first =
            [ConvLayer::halving(VIEWS, WIDTHS[0], device), ConvLayer::new(3, WIDTHS[0], WIDTHS[0], device)];
        Self {
            first: first.map(ConvLayer::zero_padded).into(),
            levels: WIDTHS.array_windows().map(level).collect(),
        }
    }

    /// A score for each patch of `heights` at each patch size, which is positive for surveyed ground. The heights are in
    /// cells, and `styles` has the share of each named style, as `[batch, 1, 1, 4]`.
    pub fn forward(&self, heights: Tensor<4>, styles: Tensor<4>, kernels: Kernels) -> Vec<Tensor<4>> {
        let apply = |layer: &ConvLayer, input| layer.forward_normalised(input, kernels);
        let shares = Tensor::cat(vec![styles.clone().narrow(3, 0, 1).ones_like(), styles], 3) * GAIN;
        let mut latest = self.first.iter().fold(views(heights, kernels), |input, layer| apply(layer, input));
        let mut scores = Vec::new();
        for Level { halving, block, verdicts } in &self.levels {
            latest = block.forward(apply(halving, latest), apply);
            scores
                .push((apply(verdicts, leaky_relu(latest.clone(), LEAK.into())) * shares.clone()).sum_dim(3));
        }
        scores
    }
}

/// Slopes, curvature and relief against the local slope, so that a plain is judged as closely as a range. Then the slopes
/// as a hillshade shows them, and the local slope itself. The factors bring each to about 1.
fn views(heights: Tensor<4>, kernels: Kernels) -> Tensor<4> {
    let derivatives = derivatives(heights.clone(), kernels);
    let slopes = derivatives.clone().narrow(3, 0, 2);
    let steepness = (slopes.clone().square().sum_dim(3) + 1e-6).sqrt();
    let local = blurred(steepness, kernels) + LEAST_SLOPE;
    let relief = (heights.clone() - blurred(heights, kernels)) * 0.5;
    let shapes = Tensor::cat(vec![derivatives, relief], 3) * (local.clone().recip() * 1.5);
    Tensor::cat(vec![shapes, slopes.tanh() * 4.0, local.log() + 1.6], 3)
}
