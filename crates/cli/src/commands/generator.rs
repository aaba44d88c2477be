//! `ridgeline train generator` and `ridgeline evaluate generator`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use ridgeline_pipeline::Stage;
use ridgeline_train::{GeneratorEvaluation, GeneratorRun, Recipe};

use crate::console;
use crate::destination::check_destination;
use crate::options::misuse;
use crate::options::network::{Device, EarlyStage, Network};

#[derive(clap::Args)]
pub(crate) struct TrainArgs {
    /// A folder of .hgt or GeoTIFF maps
    dir: PathBuf,
    /// The folder for weights, checkpoints and sample sheets. A run that was stopped there resumes
    #[arg(short, long, value_name = "FOLDER", default_value = "runs/generator")]
    output: PathBuf,
    /// A CSV file of `map,style` lines: alpine, hills, desert or canyon
    #[arg(long, value_name = "CSV")]
    styles: Option<PathBuf>,
    /// Steps of the optimiser, in all
    #[arg(long, default_value_t = Recipe::USUAL.steps)]
    steps: usize,
    /// Steps before the discriminator joins in [default: a fifth of them]
    #[arg(long, value_name = "STEPS")]
    warm_up: Option<usize>,
    /// Patches of 256² to cut and trace over the run
    #[arg(long, default_value_t = Recipe::USUAL.patches)]
    patches: usize,
    /// Crops in each step
    #[arg(long, default_value_t = Recipe::USUAL.batch)]
    batch: usize,
    /// The side of a crop
    #[arg(long, default_value_t = Recipe::USUAL.crop)]
    crop: usize,
    /// Decides the patches, the first weights and the batches
    #[arg(long, default_value_t = Recipe::USUAL.seed)]
    seed: u64,
    /// The size of the U-Net's innermost layer on a 256² map
    #[arg(long, default_value = "16")]
    bottleneck: Bottleneck,
    /// Where the network's variety comes from
    #[arg(long, default_value = "noise")]
    randomness: Randomness,
    /// Show the network no streams
    #[arg(long)]
    no_drainage: bool,
    /// Steps between checkpoints
    #[arg(long, value_name = "STEPS", default_value = "1000")]
    checkpoint_every: NonZeroUsize,
    #[command(flatten)]
    device: Device,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Bottleneck {
    #[value(name = "16", alias = "16x16")]
    Sixteen,
    #[value(name = "1", alias = "1x1")]
    One,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Randomness {
    Noise,
    Dropout,
}

#[derive(clap::Args)]
pub(crate) struct EvaluateArgs {
    /// A folder of .hgt or GeoTIFF maps
    dir: PathBuf,
    /// Patches to trace and generate again
    #[arg(long, default_value = "100")]
    patches: NonZeroUsize,
    /// Stop early, to see what each step adds
    #[arg(long)]
    stage: Option<EarlyStage>,
    /// Also draw the first few patches beside their real ground
    #[arg(long, value_name = "PNG")]
    sheet: Option<PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    network: Network,
}

pub(crate) fn train(args: TrainArgs) -> anyhow::Result<()> {
    let TrainArgs { steps, patches, batch, crop, seed, .. } = args;
    let recipe = Recipe {
        steps,
        warm_up_steps: args.warm_up.unwrap_or(steps / 5),
        patches,
        batch,
        crop,
        seed,
        point_bottleneck: args.bottleneck == Bottleneck::One,
        dropout: args.randomness == Randomness::Dropout,
        strokes_only: args.no_drainage,
    };
    recipe.check().map_err(misuse)?;
    let run = GeneratorRun {
        maps: &args.dir,
        styles: args.styles.as_deref(),
        folder: &args.output,
        recipe,
        checkpoint_steps: args.checkpoint_every.get(),
        processor: args.device.processor,
    };
    console::say(format!("wrote {}", run.train()?.display()));
    Ok(())
}

pub(crate) fn evaluate(args: EvaluateArgs) -> anyhow::Result<()> {
    if let Some(sheet) = &args.sheet {
        check_destination(sheet, &[])?;
    }
    let (generator, stage) = (args.network.generator()?, args.stage.map_or(Stage::Finished, Stage::from));
    let evaluation =
        GeneratorEvaluation::of(&generator, stage, &args.dir, args.patches.get(), args.sheet.as_deref())?;
    console::print(&evaluation, args.json)
}
