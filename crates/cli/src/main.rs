//! The `ridgeline` binary: a thin shell around the other crates.
#![warn(clippy::print_stderr, clippy::print_stdout, reason = "they panic on a closed pipe; use `console`")]

mod commands;
mod console;
mod destination;
mod logging;
mod options;
mod summary;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser};
use ridgeline_formats::PlanError;

use self::commands::Command;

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

fn main() -> ExitCode {
    let Cli { file, command } = Cli::parse();
    let run = |command: Command| {
        logging::to_terminal();
        command.run()
    };
    let Err(error) = command.map_or_else(|| edit(file), run) else { return ExitCode::SUCCESS };
    if let Some(misuse) = error.downcast_ref::<clap::Error>() {
        misuse.exit();
    }
    console::say(format!("error: {error:#}"));
    if error.is::<PlanError>() { ExitCode::from(BAD_USAGE) } else { ExitCode::FAILURE }
}

fn edit(file: Option<PathBuf>) -> anyhow::Result<()> {
    if let Some(missing) = file.as_ref().filter(|file| !file.exists()) {
        let name = missing.display();
        if missing.extension().is_none() {
            let message = format!("'{name}' is neither a command nor a file");
            return Err(Cli::command().error(ErrorKind::InvalidSubcommand, message).into());
        }
        anyhow::bail!("cannot open {name}: there is no such file; check its name and folder");
    }
    logging::to_file(&ridgeline_editor::Folders::usual().log_file());
    Ok(ridgeline_editor::run(file)?)
}
