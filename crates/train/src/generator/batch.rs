//! Turning sites into batches.

use std::array;
use std::collections::VecDeque;

use burn::tensor::{Device, Tensor};
use bytemuck::Pod;
use rayon::prelude::*;
use ridgeline_nets::{Context, Fine, Input, Processor, blurred, images, without_checkerboard};
use ridgeline_terrain::{Field, Grid, Seed};

use super::Recipe;
use super::example::Example;
use super::sites::Sites;
use crate::atlas::PATCH_SAMPLES;

/// Batches are drawn from this many of the latest patches, which bounds memory to about 0.8 GB.
const POOL_PATCHES: usize = 160;

/// A window that slides over the patches as training goes on. What it holds depends only on the step.
pub(super) struct Pool<'a> {
    sites: &'a Sites,
    recipe: &'a Recipe,
    examples: VecDeque<Example>,
    /// The number of the patch after the last one held.
    end: usize,
}

impl<'a> Pool<'a> {
    pub(super) fn new(sites: &'a Sites, recipe: &'a Recipe) -> Self {
        Self { sites, recipe, examples: VecDeque::new(), end: 0 }
    }

    /// Slides the window to where it is at `step`.
    pub(super) fn advance(&mut self, step: usize) {
        let Recipe { patches, steps, .. } = *self.recipe;
        let held = POOL_PATCHES.min(patches);
        let end = held + ((patches - held) * step).div_ceil((steps - 1).max(1));
        let seed = Seed::new(self.recipe.seed).named("patches");
        self.examples.par_extend((self.end.max(end - held)..end).into_par_iter().map(|index| {
            let seed = seed.nth(index as u64);
            Example::of(&self.sites.get(seed), seed)
        }));
        self.examples.drain(..self.examples.len() - held);
        self.end = end;
    }

    /// Random crops.
    pub(super) fn batch(&self, step: usize, processor: Processor) -> Batch {
        let Recipe { batch, crop, seed, .. } = *self.recipe;
        let seed = Seed::new(seed).named("batches").nth(step as u64);
        let cropped = |seed: Seed| {
            self.examples[seed.below(self.examples.len())].cropped(random_corner(crop, seed), crop)
        };
        Batch::of(&(0..batch as u64).map(|index| cropped(seed.nth(index))).collect::<Vec<_>>(), processor)
    }
}

/// One step's data, as `[batch, rows, columns, channels]`.
pub(super) struct Batch {
    pub(super) input: Input,
    /// These four are as in an [`Example`].
    pub(super) grown: Tensor<4>,
    pub(super) smooth: Tensor<4>,
    pub(super) unit: Tensor<4>,
    pub(super) real: Tensor<4>,
    /// Nine channels, with 1 in that of the neighbour that a large stream runs to.
    pub(super) outflow: Tensor<4>,
    /// 1 on land and 0 on water.
    pub(super) land: Tensor<4>,
    /// 1 on a stroke, easing to 0 a few cells away.
    pub(super) on_stroke: Tensor<4>,
    /// As in a [`Context`], at a quarter of the size.
    pub(super) fineness: Tensor<4>,
    /// The same, with one pixel for each crop.
    pub(super) traced: Tensor<4>,
    pub(super) styles: Tensor<4>,
}

impl Batch {
    fn of(crops: &[Example], processor: Processor) -> Self {
        fn stacked<Pixel: Pod>(
            crops: &[Example],
            device: &Device,
            grid: impl Fn(&Example) -> Grid<Pixel>,
        ) -> Tensor<4> {
            images(&crops.iter().map(grid).collect::<Vec<_>>(), device)
        }
        let device = &processor.device().autodiff();
        let field = |field: fn(&Example) -> &Field| images(crops.iter().map(field), device);
        let corner = |crop: &Example| -> Grid<Context> { crop.channels.context.cropped([0, 0], [1, 1]) };
        let one_hot =
            |outflow: Option<u8>| array::from_fn::<_, 9, _>(|at| f32::from(outflow == Some(at as u8)));
        let on_stroke = |Fine { strokes: [crest, river], .. }| (0.5 * crest.max(river)).powi(2);
        // The U-Net ends with this filter. Asked for what it takes out, the network would draw ripples.
        let (real, kernels) = (field(|crop| &crop.real), processor.kernels());
        let broad = blurred(real.clone(), kernels);
        let real = without_checkerboard(real - broad.clone(), kernels) + broad;
        Self {
            input: Input::new(&crops.iter().map(|crop| &crop.channels).collect::<Vec<_>>(), device),
            grown: field(|crop| &crop.grown),
            smooth: field(|crop| &crop.smooth),
            unit: field(|crop| &crop.unit),
            real,
            outflow: stacked(crops, device, |crop| crop.outflow.map(one_hot)),
            land: stacked(crops, device, |crop| crop.channels.fine.map(|fine| 1.0 - fine.water)),
            on_stroke: stacked(crops, device, |crop| crop.channels.fine.map(on_stroke)),
            fineness: stacked(crops, device, |crop| crop.channels.context.map(|it| it.fineness)),
            traced: stacked(crops, device, |crop| corner(crop).map(|it| it.traced)),
            styles: stacked(crops, device, |crop| corner(crop).map(|it| it.styles)),
        }
    }

    /// The ground that the network's `relief` stands for. Water stays as it was grown.
    pub(super) fn made(&self, relief: Tensor<4>) -> Tensor<4> {
        self.grown.clone() + (relief - self.grown_relief()) * (self.unit.clone() * self.land.clone())
    }

    /// The output that would give the grown ground back.
    pub(super) fn grown_relief(&self) -> Tensor<4> {
        (self.grown.clone() - self.smooth.clone()) / self.unit.clone()
    }
}

/// Multiples of four line up with the quarter-size channels. Extra crops touch the border, which is rare.
fn random_corner(side: usize, seed: Seed) -> [usize; 2] {
    ["west", "north"].map(|name| {
        (4 * seed.named(name).below((PATCH_SAMPLES - side) / 4 + 5))
            .saturating_sub(8)
            .min(PATCH_SAMPLES - side)
    })
}
