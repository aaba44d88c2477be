//! `ridgeline completions`: tab completion for a shell.

use clap_complete::Shell;

use crate::console::print_line;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell that will load the script
    shell: Shell,
}

pub(crate) fn run(args: Args, mut command: clap::Command) -> anyhow::Result<()> {
    // clap panics when it cannot write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "ridgeline", &mut script);
    print_line(&String::from_utf8(script)?)
}
