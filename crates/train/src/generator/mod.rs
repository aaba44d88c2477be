//! Training the generator: a U-Net against a PatchGAN, on sketches traced from real ground.

mod batch;
mod evaluation;
mod example;
mod losses;
mod sheet;
mod sites;
mod sketches;
mod trainer;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use ridgeline_formats::{write_picture, write_whole};
use ridgeline_nets::{PatchGan, Processor, Sculptor, Variant};
use ridgeline_pipeline::{Generator, Stage};
use ridgeline_terrain::Seed;
use serde::Serialize;
use serde_json::json;

use self::batch::Pool;
pub use self::evaluation::GeneratorEvaluation;
use self::sheet::{SHEET_SITES, sheet};
use self::sites::Sites;
pub(crate) use self::sketches::SketchedSurvey;
use self::trainer::Trainer;
use crate::atlas::{Atlas, PATCH_SAMPLES};
use crate::checkpoint::Checkpoint;
use crate::gan::Gan;
use crate::progress::TrainingBar;

/// The weights that are saved are a running average over about this many steps.
const AVERAGED_STEPS: f32 = 800.0;

/// Everything that decides what a run learns. A run resumes only with the same recipe.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Recipe {
    /// Updates of the weights, in all.
    pub steps: usize,
    /// How many of the steps come first, without the discriminator.
    pub warm_up_steps: usize,
    /// How many patches are cut and traced over the run.
    pub patches: usize,
    /// Crops in each step.
    pub batch: usize,
    /// The side of a crop, a multiple of 16.
    pub crop: usize,
    /// The source of all randomness.
    pub seed: u64,
    /// See [`Variant::point_bottleneck`].
    pub point_bottleneck: bool,
    /// See [`Variant::dropout`].
    pub dropout: bool,
    /// See [`Variant::strokes_only`].
    pub strokes_only: bool,
}

impl Recipe {
    /// What a run follows unless it is told otherwise.
    pub const USUAL: Self = Self {
        steps: 30_000,
        warm_up_steps: 6000,
        patches: 6000,
        batch: 4,
        crop: 128,
        seed: 1,
        point_bottleneck: false,
        dropout: false,
        strokes_only: false,
    };

    fn variant(&self) -> Variant {
        Variant {
            point_bottleneck: self.point_bottleneck,
            dropout: self.dropout,
            strokes_only: self.strokes_only,
        }
    }

    /// Passes if a run can follow it.
    pub fn check(&self) -> Result<()> {
        ensure!(self.steps > 0 && self.patches > 0, "a run needs at least one step and one patch");
        ensure!((1..=256).contains(&self.batch), "a batch is 1 to 256 crops, not {}", self.batch);
        ensure!(
            (48..=PATCH_SAMPLES).contains(&self.crop) && self.crop.is_multiple_of(16),
            "a crop is a multiple of 16 from 48 to {PATCH_SAMPLES}, not {}",
            self.crop
        );
        Ok(())
    }
}

/// A training run: what to learn from, and where to keep the results.
pub struct GeneratorRun<'a> {
    /// A folder of `.hgt` and GeoTIFF maps.
    pub maps: &'a Path,
    /// A CSV file that gives some of the maps a style.
    pub styles: Option<&'a Path>,
    /// Gets `generator.weights`, `checkpoint` and a sample sheet for each checkpoint.
    pub folder: &'a Path,
    /// What to learn, and for how long.
    pub recipe: Recipe,
    /// Steps between checkpoints.
    pub checkpoint_steps: usize,
    /// Where to compute.
    pub processor: Processor,
}

impl GeneratorRun<'_> {
    /// Trains to the end, from the folder's checkpoint if it has one. Returns the path of the weights.
    pub fn train(&self) -> Result<PathBuf> {
        let recipe = &self.recipe;
        recipe.check()?;
        let sites = Sites::new(Atlas::load(self.maps)?, self.styles)?;
        let mut settings = json!(recipe);
        settings["network"] = Sculptor::NAME.trim().into();
        let checkpoint = Checkpoint { folder: self.folder, recipe: settings, maps: json!(sites.labels()) };
        let device = self.processor.device().autodiff();
        device.seed(recipe.seed);
        let (gan, steps_done) = checkpoint.resume(Gan::new(
            recipe.variant().network(&device),
            PatchGan::new(&device),
            AVERAGED_STEPS,
        ))?;
        let mut trainer = Trainer { gan, kernels: self.processor.kernels() };

        let mut pool = Pool::new(&sites, recipe);
        let mut progress = TrainingBar::new(steps_done, recipe.steps);
        pool.advance(steps_done.min(recipe.steps - 1));
        for step in steps_done..recipe.steps {
            let batch = pool.batch(step, self.processor);
            // Tracing new patches fills the moments in which a step uses one core.
            let (losses, ()) = rayon::join(
                || trainer.step(&batch, step, recipe),
                || pool.advance((step + 1).min(recipe.steps - 1)),
            );
            ensure!(
                losses.iter().all(|(_, loss)| loss.is_finite()),
                "training diverged at step {step}; try another --seed"
            );
            progress.record(&losses);
            if (step + 1).is_multiple_of(self.checkpoint_steps) && step + 1 < recipe.steps {
                self.save(&trainer, &sites, &checkpoint, step + 1)?;
            }
        }
        self.save(&trainer, &sites, &checkpoint, recipe.steps)?;
        Ok(self.weights_path())
    }

    fn weights_path(&self) -> PathBuf {
        self.folder.join("generator.weights")
    }

    fn save(
        &self,
        trainer: &Trainer,
        sites: &Sites,
        checkpoint: &Checkpoint,
        steps_done: usize,
    ) -> Result<()> {
        let weights = Sculptor::save(&trainer.gan.averaged, self.recipe.variant());
        write_whole(&self.weights_path(), |out| out.write_all(&weights))?;

        let generator = Generator::with(Sculptor::load(&weights, self.processor)?);
        let shown: Vec<_> =
            (0..SHEET_SITES as u64).map(|index| sites.get(Seed::new(index).named("sheet"))).collect();
        write_picture(
            &sheet(&generator, Stage::Finished, &shown)?,
            &self.folder.join(format!("sheet-{steps_done:06}.png")),
        )?;
        checkpoint.save(&trainer.gan, steps_done)
    }
}
