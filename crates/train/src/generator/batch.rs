//! Turning sites into batches.

use std::collections::VecDeque;

use burn::tensor::Tensor;
use rayon::prelude::*;
use ridgeline_nets::{Channels, Design, Input, Processor, images, without_checkerboard};
use ridgeline_pipeline::stages::{Guide, Scene, grow};
use ridgeline_terrain::{Field, Grid, Seed};

use super::Recipe;
use super::sites::{Site, Sites};
use crate::atlas::PATCH_SAMPLES;

/// Batches are drawn from this many of the latest patches, which bounds memory to about 1 GB.
const POOL_PATCHES: usize = 160;

/// The height of a radar survey's noise.
const SPECKLE_M: f32 = 2.5;

/// Everything that training needs of one patch.
pub(super) struct Example {
    /// With the real ground's own drainage, so that the answer is known cell by cell.
    surveyed: Channels,
    /// With grown drainage, as in use. Only the strokes and the look of the answer are known.
    grown: Channels,
    real_m: Field,
    guide_m: Field,
    unit_m: Field,
    on_stroke: Field,
}

impl Example {
    pub(super) fn of(Site { ground, sketch }: Site, design: Design) -> Self {
        let guide = Guide::of(&sketch);
        let scene = Scene::of(&guide);
        let real_m = despeckled(&ground.heights_m);
        let ruggedness = scene.ruggedness_of(&real_m);
        let channels =
            |drained_m: &Field| scene.channels(drained_m, &ruggedness, sketch.settings.style, design);
        let (surveyed, grown, unit_m) =
            (channels(&real_m), channels(&grow(&guide)), scene.unit_m(&ruggedness));
        Self { surveyed, grown, real_m, unit_m, on_stroke: scene.on_stroke(), guide_m: guide.heights_m }
    }
}

/// Takes out the speckle, which the network would imitate, and keeps sharp crests.
fn despeckled(heights_m: &Field) -> Field {
    heights_m.zip(&heights_m.detail(0.8), |height_m, detail_m| {
        height_m - detail_m / detail_m.hypot(SPECKLE_M) * SPECKLE_M
    })
}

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
        let fresh = (self.end.max(end - held)..end).into_par_iter();
        self.examples.par_extend(
            fresh.map(|index| Example::of(self.sites.get(seed.nth(index as u64)), self.recipe.design())),
        );
        self.examples.drain(..self.examples.len() - held);
        self.end = end;
    }

    /// Random crops of one style, turned and flipped. The last `grown` of them have grown drainage.
    pub(super) fn batch(&self, step: usize, grown: usize, processor: Processor) -> Batch {
        let device = &processor.device().autodiff();
        let seed = Seed::new(self.recipe.seed).named("batches").nth(step as u64);
        let count = self.recipe.batch;
        let style = self.examples[seed.below(self.examples.len())].surveyed.style;
        let alike: Vec<_> = self.examples.iter().filter(|example| example.surveyed.style == style).collect();
        let crops: Vec<_> = (0..count)
            .map(|index| {
                let seed = seed.nth(index as u64);
                let example = alike[seed.below(alike.len())];
                let crop = Crop::random(self.recipe.crop, seed);
                let Channels { fine, context, .. } =
                    if index + grown < count { &example.surveyed } else { &example.grown };
                let channels = Channels { fine: crop.of(fine), context: crop.of(context), style };
                (
                    channels,
                    [&example.real_m, &example.guide_m, &example.unit_m, &example.on_stroke]
                        .map(|field| crop.of(field)),
                )
            })
            .collect();
        let channels: Vec<_> = crops.iter().map(|(channels, _)| channels).collect();
        let has_real_drainage: Vec<_> =
            (0..count).map(|index| Field::filled([1, 1], f32::from(index + grown < count))).collect();
        let [real_m, guide_m, unit_m, on_stroke] =
            [0, 1, 2, 3].map(|which| images(crops.iter().map(|(_, fields)| &fields[which]), device));
        Batch {
            input: Input::new(&channels, seed, device),
            // The U-Net ends with this filter. Asked for what it takes out, the network would draw ripples.
            real_m: without_checkerboard(real_m, processor.kernels()),
            guide_m,
            unit_m,
            on_stroke,
            has_real_drainage: images(&has_real_drainage, device),
        }
    }
}

/// One step's data, as `[batch, rows, columns, 1]`.
pub(super) struct Batch {
    pub(super) input: Input,
    pub(super) real_m: Tensor<4>,
    pub(super) guide_m: Tensor<4>,
    pub(super) unit_m: Tensor<4>,
    /// 1 on a stroke, easing to 0 a few cells away.
    pub(super) on_stroke: Tensor<4>,
    /// One value for each crop: 1 if it has the real ground's drainage, else 0.
    pub(super) has_real_drainage: Tensor<4>,
}

/// A square of a patch in one of its eight orientations.
struct Crop {
    corner: [usize; 2],
    side: usize,
    flipped: [bool; 2],
    transposed: bool,
}

impl Crop {
    fn random(side: usize, seed: Seed) -> Self {
        let coin = |name| seed.named(name).uniform() < 0.5;
        // Multiples of four line up with the quarter-size channels. Extra crops touch the border, which is rare.
        let corner = ["west", "north"].map(|name| {
            (4 * seed.named(name).below((PATCH_SAMPLES - side) / 4 + 5))
                .saturating_sub(8)
                .min(PATCH_SAMPLES - side)
        });
        Self { corner, side, flipped: [coin("mirrored"), coin("upended")], transposed: coin("transposed") }
    }

    /// This part of `grid`, which covers the whole patch at any of its sizes.
    fn of<T: Copy>(&self, grid: &Grid<T>) -> Grid<T> {
        let shrink = PATCH_SAMPLES / grid.columns();
        let side = self.side / shrink;
        let source = |axis: usize, at| {
            self.corner[axis] / shrink + if self.flipped[axis] { side - 1 - at } else { at }
        };
        Grid::from_fn([side; 2], |x, y| {
            let (x, y) = if self.transposed { (y, x) } else { (x, y) };
            grid[(source(0, x), source(1, y))]
        })
    }
}
