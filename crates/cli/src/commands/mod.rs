//! One module for each command.

mod amplifier;
mod bench;
mod check;
mod completions;
mod convert;
mod detail;
mod generate;
mod generator;
mod info;
mod place;
mod procedural;
mod render;
mod score;
mod scorer;
mod trace;

use clap::{CommandFactory, Subcommand};
use ridgeline_train::ScoringNetwork;

use crate::Cli;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Build a project, a script or a picture of a sketch into a heightmap, or save it as a .ridge project
    Generate(generate::Args),
    /// Make a heightmap with faults, midpoint displacement or noise
    Procedural(procedural::Args),
    /// Say whether a terrain is sealevel, lowland or mountain, and how real it looks
    Score(score::Args),
    /// Print a heightmap's size and range
    Info(info::Args),
    /// Change a heightmap's format or size
    Convert(convert::Args),
    /// Download the real ground around a place, as a heightmap or a .ridge project
    Place(place::Args),
    /// Make a project that edits a heightmap, with its rivers, ridges and peaks as strokes
    Trace(trace::Args),
    /// Draw the 3D view to a PNG, without a window
    Render(render::Args),
    /// List what is wrong with a script, by line and column
    Check(check::Args),
    /// Train a network on a folder of elevation maps
    #[command(subcommand)]
    Train(Train),
    /// Measure a network or the amplifier on a folder of elevation maps
    #[command(subcommand)]
    Evaluate(Evaluate),
    /// Time the generators on this computer
    Bench(bench::Args),
    /// Print the script that gives a shell tab completion
    Completions(completions::Args),
}

#[derive(Subcommand)]
pub(crate) enum Train {
    /// The U-Net that turns sketches into ground
    Generator(generator::TrainArgs),
    /// The U-Net that adds detail to any ground
    Detail(detail::TrainArgs),
    /// The feature network behind the score
    Classifier(scorer::TrainArgs),
    /// The convolutional classifier
    Cnn(scorer::TrainArgs),
    /// The network behind the realism score
    Realism(scorer::TrainArgs),
}

#[derive(Subcommand)]
pub(crate) enum Evaluate {
    /// How near a map that is shrunk four times and amplified back comes to the real one
    Amplifier(amplifier::Args),
    /// How like lidar the detail network rebuilds it from an eighth of its size
    Detail(detail::EvaluateArgs),
    /// How near ground made from a tracing comes to the ground that was traced
    Generator(generator::EvaluateArgs),
    /// Accuracy by class, confusion matrices, ROC curves and cross-validation
    Classifier(scorer::EvaluateArgs),
    /// How well realism ranks real ground above noise, faults and blur
    Realism(scorer::EvaluateRealismArgs),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<()> {
        match self {
            Self::Generate(args) => generate::run(args),
            Self::Procedural(args) => procedural::run(args),
            Self::Score(args) => score::run(args),
            Self::Info(args) => info::run(args),
            Self::Convert(args) => convert::run(args),
            Self::Place(args) => place::run(args),
            Self::Trace(args) => trace::run(args),
            Self::Render(args) => render::run(args),
            Self::Check(args) => check::run(args),
            Self::Train(Train::Generator(args)) => generator::train(args),
            Self::Train(Train::Detail(args)) => detail::train(args),
            Self::Train(Train::Classifier(args)) => scorer::train(ScoringNetwork::Classifier, args),
            Self::Train(Train::Cnn(args)) => scorer::train(ScoringNetwork::Cnn, args),
            Self::Train(Train::Realism(args)) => scorer::train(ScoringNetwork::Realism, args),
            Self::Evaluate(Evaluate::Amplifier(args)) => amplifier::evaluate(args),
            Self::Evaluate(Evaluate::Detail(args)) => detail::evaluate(args),
            Self::Evaluate(Evaluate::Generator(args)) => generator::evaluate(args),
            Self::Evaluate(Evaluate::Classifier(args)) => scorer::evaluate_classifier(args),
            Self::Evaluate(Evaluate::Realism(args)) => scorer::evaluate_realism(args),
            Self::Bench(args) => bench::run(args),
            Self::Completions(args) => completions::run(args, Cli::command()),
        }
    }
}
