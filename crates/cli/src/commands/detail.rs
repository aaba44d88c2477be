//! `ridgeline train detail` and `ridgeline evaluate detail`.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use ridgeline_nets::Detailer;
use ridgeline_pipeline::detailer;
use ridgeline_train::{DetailEvaluation, DetailRecipe, DetailRun};

use crate::console;
use crate::destination::check_destination;
use crate::options::network::{Device, read_weights};

#[derive(clap::Args)]
pub(crate) struct TrainArgs {
    /// Folders of .hgt or GeoTIFF maps, best of lidar
    #[arg(required = true, value_name = "DIR")]
    dirs: Vec<PathBuf>,
    /// The folder for weights and checkpoints. A run that was stopped there resumes
    #[arg(short, long, value_name = "FOLDER", default_value = "runs/detail")]
    output: PathBuf,
    /// A CSV file of `map,kind` lines: rock, gullied or soil
    #[arg(long, value_name = "CSV")]
    kinds: Option<PathBuf>,
    /// Steps of the optimiser, in all
    #[arg(long, default_value_t = DetailRecipe::SHIPPED.steps, value_parser = at_least_one)]
    steps: usize,
    /// Steps before the discriminator joins in [default: a twentieth of them]
    #[arg(long, value_name = "STEPS")]
    warm_up: Option<usize>,
    /// Decides the patches, the first weights and the batches
    #[arg(long, default_value_t = DetailRecipe::SHIPPED.seed)]
    seed: u64,
    /// Steps between checkpoints
    #[arg(long, value_name = "STEPS", default_value = "1000")]
    checkpoint_every: NonZeroUsize,
    #[command(flatten)]
    device: Device,
}

#[derive(clap::Args)]
pub(crate) struct EvaluateArgs {
    /// A folder of .hgt or GeoTIFF maps, best of lidar
    dir: PathBuf,
    /// Use these weights from `train detail`, and not the ones that ship
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
    /// Also draw a square of each map above its rebuilt twin
    #[arg(long, value_name = "PNG")]
    sheet: Option<PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

fn at_least_one(text: &str) -> Result<usize, std::num::ParseIntError> {
    text.parse().map(NonZeroUsize::get)
}

pub(crate) fn train(args: TrainArgs) -> anyhow::Result<()> {
    let TrainArgs { steps, seed, .. } = args;
    let run = DetailRun {
        maps: &args.dirs,
        kinds: args.kinds.as_deref(),
        folder: &args.output,
        recipe: DetailRecipe { steps, warm_up_steps: args.warm_up.unwrap_or(steps / 20), seed },
        checkpoint_steps: args.checkpoint_every.get(),
        processor: args.device.processor,
    };
    console::say(format!("wrote {}", run.train()?.display()));
    Ok(())
}

pub(crate) fn evaluate(EvaluateArgs { dir, weights, sheet, json }: EvaluateArgs) -> anyhow::Result<()> {
    if let Some(sheet) = &sheet {
        check_destination(sheet, &[])?;
    }
    let detailer = match &weights {
        Some(path) => Arc::new(read_weights(path, |bytes| Detailer::load(bytes, Default::default()))?),
        None => detailer(),
    };
    console::print(&DetailEvaluation::of(&detailer, &dir, sheet.as_deref())?, json)
}
