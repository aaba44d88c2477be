//! The `ridgeline` binary: a thin shell around the other crates, with one module for each command.

mod amplifier;
mod bench;
mod check;
mod choice;
mod classifier;
mod completions;
mod convert;
mod export;
mod generate;
mod generator;
mod info;
mod input;
mod network;
mod output;
mod place;
mod procedural;
mod render;
mod score;
mod trace;
mod until;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};
use ridgeline_formats::PlanError;
use ridgeline_train::ScoringNetwork;

/// As clap exits.
const BAD_USAGE: u8 = 2;

/// A preview allocates many short-lived grids, which the system allocator would hand back each time.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Draw a sketch, get real terrain. With no command, opens the editor.
#[derive(Parser)]
#[command(name = "ridgeline", version, args_conflicts_with_subcommands = true)]
struct Cli {
    /// A project, a script, a picture of a sketch or a heightmap to open in the editor
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Build a project, a script or a picture of a sketch into a heightmap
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
    /// Time the network and a whole preview on this computer
    Bench(bench::Args),
    /// Print the script that gives a shell tab completion
    Completions(completions::Args),
}

#[derive(Subcommand)]
enum Train {
    /// The U-Net that turns sketches into ground
    Generator(generator::TrainArgs),
    /// The feature network behind the score
    Classifier(classifier::TrainArgs),
    /// The convolutional classifier
    Cnn(classifier::TrainArgs),
    /// The network behind the realism score
    Realism(classifier::TrainArgs),
}

#[derive(Subcommand)]
enum Evaluate {
    /// How near a map that is shrunk four times and amplified back comes to the real one
    Amplifier(amplifier::Args),
    /// How near ground made from a tracing comes to the ground that was traced
    Generator(generator::EvaluateArgs),
    /// Accuracy by class, confusion matrices, ROC curves and cross-validation
    Classifier(classifier::EvaluateArgs),
    /// How well realism ranks real ground above noise, faults and blur
    Realism(classifier::EvaluateRealismArgs),
}

fn main() -> ExitCode {
    let Cli { file, command } = Cli::parse();
    let outcome = match command {
        None => edit(file),
        Some(Command::Generate(args)) => generate::run(args),
        Some(Command::Procedural(args)) => procedural::run(args),
        Some(Command::Score(args)) => score::run(args),
        Some(Command::Info(args)) => info::run(args),
        Some(Command::Convert(args)) => convert::run(args),
        Some(Command::Place(args)) => place::run(args),
        Some(Command::Trace(args)) => trace::run(args),
        Some(Command::Render(args)) => render::run(args),
        Some(Command::Check(args)) => check::run(args),
        Some(Command::Bench(args)) => bench::run(args),
        Some(Command::Completions(args)) => completions::run(args, Cli::command()),
        Some(Command::Train(Train::Generator(args))) => generator::train(args),
        Some(Command::Evaluate(Evaluate::Generator(args))) => generator::evaluate(args),
        Some(Command::Evaluate(Evaluate::Amplifier(args))) => amplifier::evaluate(args),
        Some(Command::Train(Train::Classifier(args))) => classifier::train(ScoringNetwork::Classifier, args),
        Some(Command::Train(Train::Cnn(args))) => classifier::train(ScoringNetwork::Cnn, args),
        Some(Command::Train(Train::Realism(args))) => classifier::train(ScoringNetwork::Realism, args),
        Some(Command::Evaluate(Evaluate::Realism(args))) => classifier::evaluate_realism(args),
        Some(Command::Evaluate(Evaluate::Classifier(args))) => classifier::evaluate(args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            if error.is::<PlanError>() { ExitCode::from(BAD_USAGE) } else { ExitCode::FAILURE }
        }
    }
}

fn edit(file: Option<PathBuf>) -> anyhow::Result<()> {
    if let Some(missing) = file.as_ref().filter(|file| !file.exists()) {
        let name = missing.display();
        if missing.extension().is_none() {
            let message = format!("'{name}' is neither a command nor a file");
            Cli::command().error(ErrorKind::InvalidSubcommand, message).exit();
        }
        anyhow::bail!("cannot open {name}: there is no such file; check its name and folder");
    }
    Ok(ridgeline_editor::run(file)?)
}
