//! `ridgeline train` and `ridgeline evaluate`, for the networks behind the score.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use ridgeline_nets::{Classifier, Cnn, Critic};
use ridgeline_pipeline::Scorer;
use ridgeline_train::{
    ClassifierEvaluation, CrossValidation, RealismEvaluation, ScoringNetwork, TrainingPlan,
};

use crate::console;
use crate::destination::check_destination;
use crate::options::network::read_weights;
use crate::options::values::count_in;

const COUNTS: RangeInclusive<usize> = 1..=5_000_000;

#[derive(clap::Args)]
pub(crate) struct TrainArgs {
    /// A folder of .hgt or GeoTIFF maps
    dir: PathBuf,
    /// The file to write the weights to [default: classifier.weights, cnn.weights or realism.weights]
    #[arg(short, long, value_name = "WEIGHTS")]
    output: Option<PathBuf>,
    #[command(flatten)]
    effort: Effort,
}

/// Changes to the plan behind what ships.
#[derive(clap::Args)]
struct Effort {
    /// Windows to draw from the maps
    #[arg(long, value_parser = count_in(COUNTS))]
    examples: Option<usize>,
    /// Steps of the optimiser
    #[arg(long, value_parser = count_in(COUNTS))]
    steps: Option<usize>,
    /// Decides the windows, the first weights and the batches
    #[arg(long)]
    seed: Option<u64>,
}

#[derive(clap::Args)]
#[command(mut_group("Effort", |group| group.requires("cross_validate")))]
pub(crate) struct EvaluateArgs {
    /// A folder of .hgt or GeoTIFF maps
    dir: PathBuf,
    /// Measure this feature network, and not the one that ships
    #[arg(long)]
    weights: Option<PathBuf>,
    /// Measure this CNN, and not the one that ships
    #[arg(long, value_name = "WEIGHTS")]
    cnn_weights: Option<PathBuf>,
    /// Draw the confusion matrices and the ROC curves in this folder
    #[arg(long, value_name = "FOLDER")]
    pictures: Option<PathBuf>,
    /// Train new feature networks on ten folds of the maps, split by region, and compare sets of features
    #[arg(long, conflicts_with_all = ["weights", "cnn_weights", "pictures"])]
    cross_validate: bool,
    #[command(flatten)]
    effort: Effort,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub(crate) struct EvaluateRealismArgs {
    /// A folder of .hgt or GeoTIFF maps
    dir: PathBuf,
    /// Measure these weights, and not the ones that ship
    #[arg(long)]
    weights: Option<PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

impl Effort {
    fn changing(&self, TrainingPlan { examples, steps, seed }: TrainingPlan) -> TrainingPlan {
        TrainingPlan {
            examples: self.examples.unwrap_or(examples),
            steps: self.steps.unwrap_or(steps),
            seed: self.seed.unwrap_or(seed),
        }
    }
}

pub(crate) fn train(
    network: ScoringNetwork,
    TrainArgs { dir, output, effort }: TrainArgs,
) -> anyhow::Result<()> {
    let output = output.unwrap_or_else(|| format!("{}.weights", network.name()).into());
    check_destination(&output, &[])?;
    network.train(effort.changing(network.shipped_plan()), &dir, &output)?;
    console::say(format!("wrote {}", output.display()));
    Ok(())
}

pub(crate) fn evaluate_classifier(args: EvaluateArgs) -> anyhow::Result<()> {
    if args.cross_validate {
        return console::print(
            &CrossValidation::of(args.effort.changing(CrossValidation::PLAN), &args.dir)?,
            args.json,
        );
    }
    let mut scorer = Scorer::new()?;
    if let Some(path) = &args.weights {
        scorer.classifier = read_weights(path, Classifier::from_bytes)?;
    }
    if let Some(path) = &args.cnn_weights {
        scorer.cnn = read_weights(path, Cnn::from_bytes)?;
    }
    let evaluation = ClassifierEvaluation::of(&scorer, &args.dir)?;
    if let Some(folder) = &args.pictures {
        evaluation.draw(folder)?;
    }
    console::print(&evaluation, args.json)
}

pub(crate) fn evaluate_realism(args: EvaluateRealismArgs) -> anyhow::Result<()> {
    let mut scorer = Scorer::new()?;
    if let Some(path) = &args.weights {
        scorer.critic = read_weights(path, Critic::from_bytes)?;
    }
    console::print(&RealismEvaluation::of(&scorer, &args.dir)?, args.json)
}
