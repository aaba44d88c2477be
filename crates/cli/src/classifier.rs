//! `ridgeline train classifier` and `ridgeline evaluate classifier`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::builder::RangedU64ValueParser;
use ridgeline_pipeline::Scorer;
use ridgeline_train::{ClassifierEvaluation, ClassifierPlan};

use crate::output;

#[derive(clap::Args)]
pub(crate) struct TrainArgs {
    /// A folder of .hgt or GeoTIFF maps
    dir: PathBuf,
    /// The file to write the weights to
    #[arg(short, long, value_name = "WEIGHTS", default_value = "classifier.weights")]
    output: PathBuf,
    /// Windows to draw from the maps
    #[arg(long, default_value_t = ClassifierPlan::SHIPPED.examples, value_parser = count())]
    examples: usize,
    /// Steps of the optimiser
    #[arg(long, default_value_t = ClassifierPlan::SHIPPED.steps, value_parser = count())]
    steps: usize,
    /// Decides the windows, the first weights and the batches
    #[arg(long, default_value_t = ClassifierPlan::SHIPPED.seed)]
    seed: u64,
}

#[derive(clap::Args)]
pub(crate) struct EvaluateArgs {
    /// A folder of .hgt or GeoTIFF maps
    dir: PathBuf,
    /// Measure these weights, and not the ones that ship
    #[arg(long)]
    weights: Option<PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

fn count() -> RangedU64ValueParser<usize> {
    (1..=5_000_000).into()
}

pub(crate) fn train(TrainArgs { dir, output, examples, steps, seed }: TrainArgs) -> anyhow::Result<()> {
    output::check_destination(&output, &dir)?;
    ClassifierPlan { examples, steps, seed }.train(&dir, &output)?;
    eprintln!("wrote {}", output.display());
    Ok(())
}

pub(crate) fn evaluate(args: EvaluateArgs) -> anyhow::Result<()> {
    let load = |path: &Path| anyhow::Ok(Scorer::with_weights(&fs::read(path)?)?);
    let scorer = match &args.weights {
        Some(path) => load(path).with_context(|| format!("cannot read {}", path.display()))?,
        None => Scorer::new()?,
    };
    output::print(&ClassifierEvaluation::of(&scorer, &args.dir)?, args.json)
}
