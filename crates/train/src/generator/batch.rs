//! Turning sites into batches.

use std::collections::VecDeque;

use burn::tensor::Tensor;
use rayon::prelude::*;
use ridgeline_nets::{Input, Processor, images, without_checkerboard};
use ridgeline_terrain::{Field, Seed};

use super::Recipe;
use super::example::{Example, Viewed};
use super::sites::Sites;
use crate::atlas::PATCH_SAMPLES;

/// Batches are drawn from this many of the latest patches, which bounds memory to about 1.4 GB.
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
        let Recipe { patches, steps, warm_up_steps, .. } = *self.recipe;
        let held = POOL_PATCHES.min(patches);
        let end_at = |step: usize| held + ((patches - held) * step).div_ceil((steps - 1).max(1));
        let (end, seed) = (end_at(step), Seed::new(self.recipe.seed).named("patches"));
        self.examples.par_extend((self.end.max(end - held)..end).into_par_iter().map(|index| {
            let seed = seed.nth(index as u64);
            Example::of(&self.sites.get(seed), index + held >= end_at(warm_up_steps), seed)
        }));
        self.examples.drain(..self.examples.len() - held);
        self.end = end;
    }

    /// Random crops. The last `grown` of them are of grown ground, if the pool has any.
    pub(super) fn batch(&self, step: usize, grown: usize, processor: Processor) -> Batch {
        let Recipe { batch, crop, seed, .. } = *self.recipe;
        let seed = Seed::new(seed).named("batches").nth(step as u64);
        let with_grown: Vec<_> =
            self.examples.iter().filter_map(|it| Some((it, it.grown.as_ref()?))).collect();
        let surveyed = if with_grown.is_empty() { batch } else { batch - grown };
        let (given, real): (Vec<_>, Vec<_>) = (0..batch)
            .map(|index| {
                let seed = seed.nth(index as u64);
                let (example, given) = if index < surveyed {
                    let example = &self.examples[seed.below(self.examples.len())];
                    (example, &example.surveyed)
                } else {
                    with_grown[seed.below(with_grown.len())]
                };
                let corner = random_corner(crop, seed);
                (given.cropped(corner, crop), example.surveyed.cropped(corner, crop))
            })
            .unzip();
        let device = &processor.device().autodiff();
        let channels: Vec<_> = given.iter().map(|crop| &crop.channels).collect();
        let is_surveyed: Vec<_> =
            (0..batch).map(|index| Field::filled([1, 1], f32::from(index < surveyed))).collect();
        Batch {
            input: Input::new(&channels, device),
            given: Crops::of(&given, processor),
            real: Crops::of(&real, processor),
            on_stroke: images(given.iter().map(|crop| &crop.on_stroke), device),
            is_surveyed: images(&is_surveyed, device),
            surveyed,
        }
    }
}

/// One step's data, as `[batch, rows, columns, 1]`.
pub(super) struct Batch {
    pub(super) input: Input,
    /// The ground that the network is shown the outline of.
    pub(super) given: Crops,
    /// The same crops of the real ground.
    pub(super) real: Crops,
    /// 1 on a stroke, easing to 0 a few cells away.
    pub(super) on_stroke: Tensor<4>,
    /// One value for each crop: 1 if the given ground is the real ground, else 0.
    pub(super) is_surveyed: Tensor<4>,
    /// How many those are. They come first.
    pub(super) surveyed: usize,
}

/// A batch of [`Viewed`].
pub(super) struct Crops {
    pub(super) heights_m: Tensor<4>,
    pub(super) smooth_m: Tensor<4>,
    pub(super) unit_m: Tensor<4>,
    pub(super) context: Tensor<4>,
}

impl Crops {
    fn of(crops: &[Viewed], processor: Processor) -> Self {
        let device = &processor.device().autodiff();
        let stacked = |field: fn(&Viewed) -> &Field| images(crops.iter().map(field), device);
        let smooth_m = stacked(|crop| &crop.smooth_m);
        // The U-Net ends with this filter. Asked for what it takes out, the network would draw ripples.
        let relief_m =
            without_checkerboard(stacked(|crop| &crop.heights_m) - smooth_m.clone(), processor.kernels());
        Self {
            heights_m: smooth_m.clone() + relief_m,
            smooth_m,
            unit_m: stacked(|crop| &crop.unit_m),
            context: images(crops.iter().map(|crop| &crop.channels.context), device),
        }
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
