//! The generator: a pix2pix U-Net from a sketch's channels to heights.

use burn::module::Module;
use burn::tensor::{Device, Tensor, s};
use bytemuck::{Pod, Zeroable};
use ridgeline_terrain::Grid;

use crate::layer::ConvLayer;
use crate::tensors::image;
use crate::{Kernels, images, without_checkerboard};

pub(crate) const FINE_CHANNELS: usize = size_of::<Fine>() / size_of::<f32>();
pub(crate) const CONTEXT_CHANNELS: usize = size_of::<Context>() / size_of::<f32>();

/// Channels at ½, ¼, ⅛ and 1/16 of the size. Multiples of 16 fill the widest vectors.
const WIDTHS: [usize; 4] = [32, 48, 64, 96];

/// What the U-Net sees of one cell. Heights are in units of the local roughness.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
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
    pub(crate) fine: Tensor<4>,
    /// The discriminator sees this too.
    pub context: Tensor<4>,
}

impl Input {
    /// Stacks maps of one size.
    pub fn new(batch: &[&Channels], device: &Device) -> Self {
        let fine = images(batch.iter().map(|channels| &channels.fine), device);
        Self { fine, context: images(batch.iter().map(|channels| &channels.context), device) }
    }

    /// One map, without a copy of it.
    pub(crate) fn of(Channels { fine, context }: Channels, device: &Device) -> Self {
        Self { fine: image(fine, device), context: image(context, device) }
    }
}

/// Strided convolutions down; bilinear doubling, an added skip and convolutions up.
#[derive(Module, Debug)]
pub struct UNet {
    down: Vec<ConvLayer>,
    context: ConvLayer,
    /// `up[level]` works at the size that `down[level]` makes.
    up: Vec<Vec<ConvLayer>>,
}

impl UNet {
    /// How many times the network that ships halves a map: from 256² to 16×16.
    pub(crate) const DEPTH: usize = WIDTHS.len();

    /// An untrained network.
    pub(crate) fn new(depth: usize, device: &Device) -> Self {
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
        }
    }

    /// Heights as `[batch, rows, columns, 1]`.
    pub(crate) fn forward(&self, input: Input, kernels: Kernels) -> Tensor<4> {
        self.forward_through(input, kernels, |_, features| features)
    }

    /// The same, with the decoder's features at each level passed through `change`.
    pub(crate) fn forward_through(
        &self,
        Input { fine, context }: Input,
        kernels: Kernels,
        change: impl Fn(usize, Tensor<4>) -> Tensor<4>,
    ) -> Tensor<4> {
        let [_, rows, columns, _] = fine.dims();
        let (mut features, mut skips) = (fine, Vec::new());
        for (level, layer) in self.down.iter().enumerate() {
            skips.extend((level > 0).then(|| features.clone()));
            features = layer.forward(features, kernels);
            if level == 1 {
                features = features + self.context.forward(context.clone(), kernels);
            }
        }
        for (level, layers) in self.up.iter().enumerate().rev() {
            features = layers.iter().fold(features, |features, layer| layer.forward(features, kernels));
            features = change(level, features);
            if let Some(skip) = skips.pop() {
                features = kernels.enlarge_onto(features, skip);
            }
        }
        let mut heights = kernels.unfolded(features);
        // Even a slice of everything is costly to train through.
        if heights.dims()[1..3] != [rows, columns] {
            heights = heights.slice(s![.., ..rows, ..columns]);
        }
        without_checkerboard(heights, kernels)
    }

    /// The multiplications and additions in the learned layers, for one map of `size`.
    pub(crate) fn flop(&self, size: [usize; 2]) -> usize {
        let pixels = |level: usize| size.iter().map(|side| side.div_ceil(2 << level)).product::<usize>();
        let levels = self.down.iter().zip(&self.up).enumerate().map(|(level, (down, up))| {
            pixels(level) * up.iter().chain([down]).map(ConvLayer::flop_per_pixel).sum::<usize>()
        });
        levels.sum::<usize>() + pixels(1) * self.context.flop_per_pixel()
    }
}
