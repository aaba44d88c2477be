//! `ridgeline completions`: tab completion for a shell.

use std::io::Write;

use clap_complete::Shell;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell that will load the script
    shell: Shell,
}

pub(crate) fn run(args: Args, mut command: clap::Command) -> anyhow::Result<()> {
    // clap panics when it cannot write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "ridgeline", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}
