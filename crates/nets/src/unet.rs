//! The generator: a pix2pix U-Net from a sketch's channels to heights.

use burn::module::Module;
use burn::tensor::{Device, Tensor, s};
use bytemuck::{Pod, Zeroable};
use ridgeline_terrain::Grid;

use crate::layer::{ConvLayer, ResidualBlock};
use crate::tensors::image;
use crate::{Kernels, images, without_checkerboard};

pub(crate) const FINE_CHANNELS: usize = size_of::<Fine>() / size_of::<f32>();
pub(crate) const CONTEXT_CHANNELS: usize = size_of::<Context>() / size_of::<f32>();

/// Channels at ½, ¼, ⅛ and 1/16 of the size. Multiples of 16 fill the widest vectors.
const WIDTHS: [usize; 4] = [48, 64, 96, 128];
/// The residual blocks at each of those sizes, on the way down and on the way up.
const BLOCKS: [[usize; 2]; 4] = [[0, 1], [1, 3], [1, 3], [0, 2]];
/// The channels of the layer before the last.
const LAST_WIDTH: usize = 32;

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
    /// How far the grown ground stands over it.
    pub relief: f32,
    /// How far it stands over the guide.
    pub uplift: f32,
    /// How much water the cell carries, and how near it is to streams of two sizes.
    pub streams: [f32; 3],
    /// White noise.
    pub noise: f32,
}

/// What it sees that varies slowly.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Context {
    /// The log of the roughness against the cell.
    pub steepness: f32,
    /// As in a [`Likeness`](ridgeline_terrain::Likeness).
    pub fineness: f32,
    /// 1 if the sketch is a tracing, whose lines say more of the ground between them.
    pub traced: f32,
    /// The share of each named style.
    pub styles: [f32; 4],
    /// Noise of several sizes, which stands for all that a sketch does not say of the rock.
    pub noise: [f32; 5],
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
    pub(crate) context: Tensor<4>,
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

/// Strided convolutions down; bilinear doubling and an added skip up; residual blocks both ways.
#[derive(Module, Debug)]
pub struct UNet {
    levels: Vec<Level>,
    context: ConvLayer,
    last: ConvLayer,
}

/// The layers that work at one size.
#[derive(Module, Debug)]
struct Level {
    halving: ConvLayer,
    down: Vec<ResidualBlock>,
    up: Vec<ResidualBlock>,
    /// To the channels of the level above.
    narrowing: ConvLayer,
}

impl UNet {
    /// How many times the network that ships halves a map: from 256² to 16×16.
    pub(crate) const DEPTH: usize = WIDTHS.len();

    /// An untrained network.
    pub(crate) fn new(depth: usize, device: &Device) -> Self {
        let width = |level: usize| WIDTHS[level.min(WIDTHS.len() - 1)];
        let level = |level: usize| {
            let [inputs, outputs] =
                level.checked_sub(1).map_or([FINE_CHANNELS, LAST_WIDTH], |above| [width(above); 2]);
            let [down, up] = (BLOCKS.get(level).unwrap_or(&[0, 0]))
                .map(|count| (0..count).map(|_| ResidualBlock::new(width(level), device)).collect());
            Level {
                halving: ConvLayer::halving(inputs, width(level), device).zero_padded(),
                down,
                up,
                narrowing: ConvLayer::new(3, width(level), outputs, device).zero_padded(),
            }
        };
        Self {
            levels: (0..depth).map(level).collect(),
            context: ConvLayer::new(1, CONTEXT_CHANNELS, width(1), device).linear(),
            last: ConvLayer::new(3, LAST_WIDTH, 4, device).zero_padded().linear(),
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
        let through = |blocks: &[ResidualBlock], features| {
            let apply = |layer: &ConvLayer, input| layer.forward(input, kernels);
            blocks.iter().fold(features, |features, block| block.forward(features, apply))
        };
        let (mut features, mut skips) = (fine, Vec::new());
        for (index, level) in self.levels.iter().enumerate() {
            skips.extend((index > 0).then(|| features.clone()));
            features = level.halving.forward(features, kernels);
            if index == 1 {
                features = features + self.context.forward(context.clone(), kernels);
            }
            features = through(&level.down, features);
        }
        for (index, level) in self.levels.iter().enumerate().rev() {
            features = change(index, level.narrowing.forward(through(&level.up, features), kernels));
            if let Some(skip) = skips.pop() {
                features = kernels.enlarge_onto(features, skip);
            }
        }
        let mut heights = kernels.unfolded(self.last.forward(features, kernels));
        // Even a slice of everything is costly to train through.
        if heights.dims()[1..3] != [rows, columns] {
            heights = heights.slice(s![.., ..rows, ..columns]);
        }
        without_checkerboard(heights, kernels)
    }

    /// The multiplications and additions in the learned layers, for one map of `size`.
    pub(crate) fn flop(&self, size: [usize; 2]) -> usize {
        let pixels = |level: usize| size.iter().map(|side| side.div_ceil(2 << level)).product::<usize>();
        let levels = self.levels.iter().enumerate().map(|(index, Level { halving, down, up, narrowing })| {
            let blocks: usize = down.iter().chain(up).map(ResidualBlock::flop_per_pixel).sum();
            pixels(index) * (halving.flop_per_pixel() + blocks + narrowing.flop_per_pixel())
        });
        levels.sum::<usize>()
            + pixels(1) * self.context.flop_per_pixel()
            + pixels(0) * self.last.flop_per_pixel()
    }
}
