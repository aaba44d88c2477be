//! The log: failures that stop nothing, and what the libraries have to say.

use std::fs::{self, File};
use std::path::Path;

use env_logger::{Builder, Env, Target};

/// Names the levels to log, as `env_logger` reads them.
const VARIABLE: &str = "RIDGELINE_LOG";
/// A longer log is begun again.
const MOST_BYTES: u64 = 1 << 20;

/// For a command, whose own warnings go to standard error.
pub(crate) fn to_terminal() {
    Builder::from_env(Env::new().filter_or(VARIABLE, "ridgeline=warn")).init();
}

/// For the editor. It adds to `path`, which other editors may have open too.
pub(crate) fn to_file(path: &Path) {
    let open = || {
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        if fs::metadata(path).is_ok_and(|log| log.len() > MOST_BYTES) {
            File::create(path)?;
        }
        File::options().create(true).append(true).open(path)
    };
    let target = open().map_or(Target::Stderr, |file| Target::Pipe(Box::new(file)));
    Builder::from_env(Env::new().filter_or(VARIABLE, "warn,ridgeline=info")).target(target).init();
    log::info!("Ridgeline {} on {}", env!("CARGO_PKG_VERSION"), std::env::consts::OS);
}
