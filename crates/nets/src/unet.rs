//! The generator: a pix2pix U-Net from a sketch's channels to heights.

use burn::module::Module;
use burn::tensor::{Device, Tensor, TensorData};
use ridgeline_terrain::{Grid, Seed};

use crate::filters::unfolded;
use crate::layer::Layer;
use crate::{Kernels, images, without_checkerboard};

/// Input channels at the map's own size.
const FINE_CHANNELS: usize = 9;
/// Input channels that vary slowly, at a quarter of the size.
pub(crate) const CONTEXT_CHANNELS: usize = 6;

/// Channels at ½, ¼, ⅛ and 1/16 of the size. Multiples of 16 fill the widest vectors.
const WIDTHS: [usize; 4] = [32, 48, 64, 96];

/// Which of the networks that Lott compares this is. The default is the one that ships.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Design {
    /// Halve a 256² map down to 1×1, where the default stops at 16×16.
    pub point_bottleneck: bool,
    /// Take randomness from dropout in the decoder, where the default reads noise channels.
    pub dropout: bool,
    /// See the strokes alone, where the default also sees a drainage network.
    pub strokes_only: bool,
}

/// What the U-Net sees of one map.
#[derive(Clone)]
pub struct Channels {
    /// At the map's size.
    pub fine: Grid<[f32; FINE_CHANNELS]>,
    /// At a quarter of the size, rounded up.
    pub context: Grid<[f32; CONTEXT_CHANNELS]>,
    /// Which of the [`STYLES`](crate::STYLES) to use, if any.
    pub style: Option<usize>,
}

/// A batch of [`Channels`] on a device.
#[derive(Clone)]
pub struct Input {
    fine: Tensor<4>,
    /// The discriminator sees this too.
    pub context: Tensor<4>,
    /// And this.
    pub style: Option<usize>,
    dropout_seed: Seed,
}

impl Input {
    /// Stacks maps of one size and one style.
    pub fn new(batch: &[&Channels], dropout_seed: Seed, device: &Device) -> Self {
        let fine = images(batch.iter().map(|channels| &channels.fine), device);
        Self {
            fine,
            context: images(batch.iter().map(|channels| &channels.context), device),
            style: batch[0].style,
            dropout_seed,
        }
    }
}

/// Strided convolutions down; bilinear doubling, an added skip and convolutions up.
#[derive(Module, Debug)]
pub struct UNet {
    down: Vec<Layer>,
    context: Layer,
    /// `up[level]` works at the size that `down[level]` makes.
    up: Vec<Vec<Layer>>,
    #[module(skip)]
    design: Design,
}

impl UNet {
    /// An untrained network.
    pub fn new(design: Design, device: &Device) -> Self {
        let depth = if design.point_bottleneck { 8 } else { WIDTHS.len() };
        let width = |level: usize| WIDTHS[level.min(WIDTHS.len() - 1)];
        let inputs = |level: usize| level.checked_sub(1).map_or(FINE_CHANNELS, width);
        let layer = |inputs, outputs| Layer::new(3, inputs, outputs, device);
        let styled = |inputs, outputs| layer(inputs, outputs).styled();
        let up = |level| match level {
            0 => vec![styled(width(0), width(0)), styled(width(0), 16), styled(16, 4).linear()],
            1 => vec![styled(width(1), width(1)), styled(width(1), width(0))],
            2 => vec![styled(width(2), width(1))],
            _ => vec![layer(width(level), width(level - 1))],
        };
        Self {
            down: (0..depth).map(|level| Layer::halving(inputs(level), width(level), device)).collect(),
            context: Layer::new(1, CONTEXT_CHANNELS, width(1), device),
            up: (0..depth).map(up).collect(),
            design,
        }
    }

    /// Which variant this is.
    pub fn design(&self) -> Design {
        self.design
    }

    /// Heights as `[batch, rows, columns, 1]`.
    pub fn forward(&self, input: Input, kernels: Kernels) -> Tensor<4> {
        let [_, rows, columns, _] = input.fine.dims();
        let (mut features, mut skips) = (input.fine, Vec::new());
        for (level, layer) in self.down.iter().enumerate() {
            skips.extend((level > 0).then(|| features.clone()));
            features = layer.forward(features, input.style, kernels);
            if level == 1 {
                features = features + self.context.forward(input.context.clone(), None, kernels);
            }
        }
        for (level, layers) in self.up.iter().enumerate().rev() {
            features =
                layers.iter().fold(features, |features, layer| layer.forward(features, input.style, kernels));
            if self.design.dropout && level >= 2 {
                features = dropped_out(features, input.dropout_seed.nth(level as u64));
            }
            if let Some(skip) = skips.pop() {
                features = kernels.enlarge_onto(features, skip);
            }
        }
        without_checkerboard(unfolded(features).narrow(1, 0, rows).narrow(2, 0, columns), kernels)
    }

    /// The multiplications and additions in the learned layers, for one map of `size`.
    pub fn flop(&self, size: [usize; 2]) -> usize {
        let pixels = |level: usize| size.iter().map(|side| side.div_ceil(2 << level)).product::<usize>();
        let levels = self.down.iter().zip(&self.up).enumerate().map(|(level, (down, up))| {
            pixels(level) * up.iter().chain([down]).map(Layer::flop_per_pixel).sum::<usize>()
        });
        levels.sum::<usize>() + pixels(1) * self.context.flop_per_pixel()
    }
}

/// Drops half of the features. As in pix2pix it stays on in use, so it follows the document's seed.
fn dropped_out(features: Tensor<4>, seed: Seed) -> Tensor<4> {
    let mask =
        seed.white_noise([features.shape().num_elements(), 1]).map(|noise| f32::from(noise > 0.0) * 2.0);
    let mask = Tensor::from_data(TensorData::new(mask.into_cells(), features.dims()), &features.device());
    features * mask
}
