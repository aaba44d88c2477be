//! The crops of one step, and the ways in which their ground is looked at.

use std::collections::VecDeque;

use burn::tensor::{Device, Tensor};
use glam::Vec2;
use ridgeline_nets::{DetailGan, Kernels, images, stencils};
use ridgeline_terrain::{Cues, Grid, Seed};

use super::example::DetailExample;

const CROPS: u64 = 6;
/// The side of a crop, before it is doubled.
const CROP_CELLS: usize = 48;
/// The side of the doubled part that is judged. Nearer the edges, the network sees too little.
const JUDGED_SAMPLES: usize = 80;
const VIEWS: usize = DetailGan::VIEWS;

pub(super) struct DetailBatch {
    pub(super) channels: Tensor<4>,
    /// This and the rest cover only the judged part.
    pub(super) relief: Tensor<4>,
    /// The channels without their noise.
    pub(super) context: Tensor<4>,
    bumps: Tensor<4>,
    /// What turns each of [`STENCILS`] to face the slope.
    turns: [Tensor<4>; 3],
    /// The judged part's north-west sample.
    corner: [usize; 2],
}

type Stencil = [[f32; 3]; 3];

const NONE: Stencil = [[0.0; 3]; 3];
const EAST: Stencil = [[0.0; 3], [-0.6, 0.0, 0.6], [0.0; 3]];
const SOUTH: Stencil = [[0.0, -0.6, 0.0], [0.0; 3], [0.0, 0.6, 0.0]];
const EAST_EAST: Stencil = [[0.0; 3], [0.7, -1.4, 0.7], [0.0; 3]];
const SOUTH_SOUTH: Stencil = [[0.0, 0.7, 0.0], [0.0, -1.4, 0.0], [0.0, 0.7, 0.0]];
const EAST_SOUTH: Stencil = [[0.35, 0.0, -0.35], [0.0; 3], [-0.35, 0.0, 0.35]];
const HERE: Stencil = [[0.0; 3], [0.0, 0.5, 0.0], [0.0; 3]];

/// Each view is a sum of three filters, weighted by [`turns`]. The views are the slope along and across the
/// hillside, the bending along it, across it and both, the bending along the grid and its diagonals, and the height.
const STENCILS: [[Stencil; VIEWS]; 3] = [
    [EAST, EAST, EAST_EAST, EAST_EAST, EAST_EAST, EAST_EAST, EAST_SOUTH, HERE],
    [SOUTH, SOUTH, SOUTH_SOUTH, SOUTH_SOUTH, SOUTH_SOUTH, SOUTH_SOUTH, NONE, NONE],
    [NONE, NONE, EAST_SOUTH, EAST_SOUTH, EAST_SOUTH, NONE, NONE, NONE],
];

fn turns(Vec2 { x, y }: Vec2) -> [[f32; VIEWS]; 3] {
    let (xx, yy, xy) = (x * x, y * y, x * y);
    [
        [x, -y, xx, yy, -2.0 * xy, 1.0, 1.0, 1.0],
        [y, x, yy, xx, 2.0 * xy, -1.0, 0.0, 0.0],
        [0.0, 0.0, xy, -xy, xx - yy, 0.0, 0.0, 0.0],
    ]
}

impl DetailBatch {
    pub(super) fn from(pool: &VecDeque<DetailExample>, seed: Seed, device: &Device) -> Self {
        // Without a random shift, the network learns where the discriminator's strides fall and draws a grid.
        let corner = [0, 1].map(|axis| 6 + seed.named("shift").nth(axis).below(4));
        let crops: Vec<_> = (0..CROPS)
            .map(|crop| {
                let (seed, example) = (seed.nth(crop), &pool[seed.nth(crop).below(pool.len())]);
                let first =
                    [0, 1].map(|axis| seed.nth(axis).below(example.channels.columns() - CROP_CELLS + 1));
                (example, first, [0, 1].map(|axis| 2 * first[axis] + corner[axis]))
            })
            .collect();
        let side = [JUDGED_SAMPLES; 2];
        let context = |&(example, _, judged): &(&DetailExample, _, [usize; 2])| {
            let mut context =
                example.channels.cropped(judged.map(|at| at.div_ceil(2)), [JUDGED_SAMPLES / 2; 2]);
            context.cells_mut().iter_mut().for_each(|channels| channels[Cues::CHANNELS - 4..].fill(0.0));
            context
        };
        let turns: Vec<_> =
            crops.iter().map(|&(it, _, judged)| it.uphill.cropped(judged, side).map(turns)).collect();
        Self {
            channels: stacked(
                crops.iter().map(|&(it, first, _)| it.channels.cropped(first, [CROP_CELLS; 2])),
                device,
            ),
            relief: stacked(crops.iter().map(|&(it, _, judged)| it.relief.cropped(judged, side)), device),
            context: stacked(crops.iter().map(context), device),
            bumps: stacked(crops.iter().map(|&(it, _, judged)| it.bumps.cropped(judged, side)), device),
            turns: [0, 1, 2]
                .map(|part| stacked(turns.iter().map(|turns| turns.map(|turn| turn[part])), device)),
            corner,
        }
    }

    /// The judged part of the network's output.
    pub(super) fn judged(&self, output: Tensor<4>) -> Tensor<4> {
        output.narrow(1, self.corner[1], JUDGED_SAMPLES).narrow(2, self.corner[0], JUDGED_SAMPLES)
    }

    /// The ground with this `relief`, as the discriminator sees it.
    pub(super) fn views(&self, relief: Tensor<4>, kernels: Kernels) -> Tensor<4> {
        let ground = relief + self.bumps.clone();
        let [first, second, third] = [0, 1, 2].map(|part| {
            let taps = [0, 1, 2].map(|y| [0, 1, 2].map(|x| STENCILS[part].map(|stencil| stencil[y][x])));
            stencils(ground.clone(), &taps, kernels) * self.turns[part].clone()
        });
        first + second + third
    }
}

fn stacked<Pixel: bytemuck::Pod>(grids: impl Iterator<Item = Grid<Pixel>>, device: &Device) -> Tensor<4> {
    images(&grids.collect::<Vec<_>>(), device)
}
