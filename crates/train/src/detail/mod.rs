//! Training the detail network: to put back the octave that halving takes from real ground.

mod batch;
mod evaluation;
mod example;
mod gauge;
mod sources;
mod trainer;

use std::collections::VecDeque;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use ridgeline_formats::write_whole;
use ridgeline_nets::{DetailGan, DetailNet, Detailer, Processor};
use ridgeline_terrain::Seed;
use serde::Serialize;
use serde_json::json;

use self::batch::DetailBatch;
pub use self::evaluation::DetailEvaluation;
use self::example::DetailExample;
use self::sources::Sources;
use crate::checkpoint::Checkpoint;
use crate::gan::Gan;
use crate::progress::TrainingBar;

/// The weights that are saved are a running average over about this many steps.
const AVERAGED_STEPS: f32 = 600.0;
/// Each step draws its crops from this many of the latest examples, and makes one more.
const POOL_EXAMPLES: usize = 300;

/// Everything that decides what a run learns. A run resumes only with the same recipe.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct DetailRecipe {
    /// Updates of the weights, in all.
    pub steps: usize,
    /// How many of the steps come first, without the discriminator.
    pub warm_up_steps: usize,
    /// The source of all randomness.
    pub seed: u64,
}

impl DetailRecipe {
    /// What made the weights that ship.
    pub const SHIPPED: Self = Self { steps: 36_000, warm_up_steps: 1800, seed: 1 };
}

/// A training run: what to learn from, and where to keep the results.
pub struct DetailRun<'a> {
    /// Folders of `.hgt` and GeoTIFF maps.
    pub maps: &'a [PathBuf],
    /// A CSV file that gives some of the maps a kind of ground.
    pub kinds: Option<&'a Path>,
    /// Gets `detail.weights` and `checkpoint`.
    pub folder: &'a Path,
    /// What to learn, and for how long.
    pub recipe: DetailRecipe,
    /// Steps between checkpoints.
    pub checkpoint_steps: usize,
    /// Where to compute.
    pub processor: Processor,
}

impl DetailRun<'_> {
    /// Trains to the end, from the folder's checkpoint if it has one. Returns the path of the weights.
    pub fn train(&self) -> Result<PathBuf> {
        let (recipe, path) = (self.recipe, self.folder.join("detail.weights"));
        let sources = Sources::load(self.maps, self.kinds)?;
        let checkpoint =
            Checkpoint { folder: self.folder, recipe: json!(recipe), maps: json!(sources.labels()) };
        let (device, seed) = (self.processor.device().autodiff(), Seed::new(recipe.seed));
        device.seed(recipe.seed);
        let (mut gan, steps_done) =
            checkpoint.resume(Gan::new(DetailNet::new(&device), DetailGan::new(&device), AVERAGED_STEPS))?;

        let gauge = gauge::fit(&sources, seed.named("gauge"), recipe.steps)?;
        let save = |gan: &Gan<DetailNet, DetailGan>, steps_done| {
            let weights = Detailer::save(gan.averaged.clone(), gauge)?;
            write_whole(&path, |out| out.write_all(&weights))?;
            checkpoint.save(gan, steps_done)
        };
        let example = |index: usize| DetailExample::draw(&sources, seed.named("examples").nth(index as u64));
        let pooled = POOL_EXAMPLES.min(recipe.steps);
        let mut pool = (steps_done..steps_done + pooled).map(example).collect::<Result<VecDeque<_>>>()?;
        let mut progress = TrainingBar::new(steps_done, recipe.steps);
        for step in steps_done..recipe.steps {
            let batch = DetailBatch::from(&pool, seed.named("batches").nth(step as u64), &device);
            let (losses, next) = rayon::join(
                || trainer::step(&mut gan, &batch, step, recipe, self.processor.kernels()),
                || example(step + pooled),
            );
            pool.pop_front();
            pool.push_back(next?);
            ensure!(
                losses.iter().all(|(_, loss)| loss.is_finite()),
                "training diverged at step {step}; try another --seed"
            );
            progress.record(&losses);
            if (step + 1).is_multiple_of(self.checkpoint_steps) {
                save(&gan, step + 1)?;
            }
        }
        save(&gan, recipe.steps)?;
        Ok(path)
    }
}
