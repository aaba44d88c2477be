//! The generator: a pix2pix U-Net from a sketch's channels to heights.

use burn::module::Module;
use burn::tensor::{Device, Tensor, TensorData};
use bytemuck::{Pod, Zeroable};
use ridgeline_terrain::{Grid, Seed};

use crate::layer::ConvLayer;
use crate::tensors::image;
use crate::{Kernels, images, without_checkerboard};

const FINE_CHANNELS: usize = size_of::<Fine>() / size_of::<f32>();
pub(crate) const CONTEXT_CHANNELS: usize = size_of::<Context>() / size_of::<f32>();

/// Channels at ½, ¼, ⅛ and 1/16 of the size. Multiples of 16 fill the widest vectors.
const WIDTHS: [usize; 4] = [32, 48, 64, 96];

/// Which of the networks that Lott compares this is. The default is the one that ships.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Design {
    /// Halve a 256² map down to 1×1, where the default stops at 16×16.
    pub point_bottleneck: bool,
    /// Take randomness from dropout in the decoder, where the default reads noise channels.
    pub dropout: bool,
    /// See no streams, spurs or floors, where the default sees those of the grown valleys.
    pub strokes_only: bool,
}

impl Design {
    /// 1 for each channel that this network sees, and 0 for the rest.
    fn mask(self) -> Fine {
        let all: Fine = bytemuck::cast([1.0_f32; FINE_CHANNELS]);
        let drainage = f32::from(!self.strokes_only);
        Fine {
            spurs: drainage,
            streams: [drainage; 3],
            floor: drainage,
            noise: f32::from(!self.dropout),
            ..all
        }
    }
}

/// What the U-Net sees of one cell. Heights are in units of the local roughness.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Fine {
    /// How near a drawn crest and a drawn river are.
    pub strokes: [f32; 2],
    /// 1 on standing water.
    pub water: f32,
    /// The eastward and the southward slope of the smooth ground that the output is added to.
    pub slope: [f32; 2],
    /// How far that stands over its surroundings.
    pub bulge: f32,
    /// How far its spurs stand over it, and its side valleys under it.
    pub spurs: f32,
    /// How much water the cell carries, and how near it is to streams of two sizes.
    pub streams: [f32; 3],
    /// High on a level floor.
    pub floor: f32,
    /// White noise.
    pub noise: f32,
}

/// What it sees that varies slowly.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Context {
    /// The log of the roughness against the cell.
    pub steepness: f32,
    /// The fields of the [`Character`](ridgeline_terrain::Character) that the ground should have.
    pub character: [f32; 3],
    /// The share of each named style.
    pub styles: [f32; 4],
}

/// What it sees of one map.
#[derive(Clone)]
pub struct Channels {
    /// At the map's size.
    pub fine: Grid<Fine>,
    /// At a quarter of the size, rounded up.
    pub context: Grid<Context>,
}

/// A batch of [`Channels`] on a device.
#[derive(Clone)]
pub struct Input {
    fine: Tensor<4>,
    /// The discriminator sees this too.
    pub context: Tensor<4>,
    dropout_seed: Seed,
}

impl Input {
    /// Stacks maps of one size.
    pub fn new(batch: &[&Channels], dropout_seed: Seed, device: &Device) -> Self {
        let fine = images(batch.iter().map(|channels| &channels.fine), device);
        Self { fine, context: images(batch.iter().map(|channels| &channels.context), device), dropout_seed }
    }

    /// One map, without a copy of it.
    pub(crate) fn of(Channels { fine, context }: Channels, dropout_seed: Seed, device: &Device) -> Self {
        Self { fine: image(fine, device), context: image(context, device), dropout_seed }
    }
}

/// Strided convolutions down; bilinear doubling, an added skip and convolutions up.
#[derive(Module, Debug)]
pub struct UNet {
    down: Vec<ConvLayer>,
    context: ConvLayer,
    /// `up[level]` works at the size that `down[level]` makes.
    up: Vec<Vec<ConvLayer>>,
    #[module(skip)]
    design: Design,
}

impl UNet {
    /// An untrained network.
    pub fn new(design: Design, device: &Device) -> Self {
        let depth = if design.point_bottleneck { 8 } else { WIDTHS.len() };
        let width = |level: usize| WIDTHS[level.min(WIDTHS.len() - 1)];
        let inputs = |level: usize| level.checked_sub(1).map_or(FINE_CHANNELS, width);
        let layer = |inputs, outputs| ConvLayer::new(3, inputs, outputs, device);
        let up = |level| match level {
            0 => vec![layer(width(0), width(0)), layer(width(0), 16), layer(16, 4).linear()],
            1 => vec![layer(width(1), width(1)), layer(width(1), width(0))],
            2 => vec![layer(width(2), width(1))],
            _ => vec![layer(width(level), width(level - 1))],
        };
        Self {
            down: (0..depth).map(|level| ConvLayer::halving(inputs(level), width(level), device)).collect(),
            context: ConvLayer::new(1, CONTEXT_CHANNELS, width(1), device),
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
        if self.design != Design::default() {
            let mask = image(Grid::filled([1, 1], self.design.mask()), &features.device());
            features = features * mask;
        }
        for (level, layer) in self.down.iter().enumerate() {
            skips.extend((level > 0).then(|| features.clone()));
            features = layer.forward(features, kernels);
            if level == 1 {
                features = features + self.context.forward(input.context.clone(), kernels);
            }
        }
        for (level, layers) in self.up.iter().enumerate().rev() {
            features = layers.iter().fold(features, |features, layer| layer.forward(features, kernels));
            if self.design.dropout && level >= 2 {
                features = dropped_out(features, input.dropout_seed.nth(level as u64));
            }
            if let Some(skip) = skips.pop() {
                features = kernels.enlarge_onto(features, skip);
            }
        }
        without_checkerboard(kernels.unfolded(features).narrow(1, 0, rows).narrow(2, 0, columns), kernels)
    }

    /// The multiplications and additions in the learned layers, for one map of `size`.
    pub fn flop(&self, size: [usize; 2]) -> usize {
        let pixels = |level: usize| size.iter().map(|side| side.div_ceil(2 << level)).product::<usize>();
        let levels = self.down.iter().zip(&self.up).enumerate().map(|(level, (down, up))| {
            pixels(level) * up.iter().chain([down]).map(ConvLayer::flop_per_pixel).sum::<usize>()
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
