//! `ridgeline evaluate amplifier`.

use std::path::PathBuf;

use ridgeline_train::AmplifierEvaluation;

use crate::console;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Heightmaps, or folders of .hgt and GeoTIFF maps, of which those with cells of up to 40 m are used
    #[arg(required = true)]
    maps: Vec<PathBuf>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn evaluate(Args { maps, json }: Args) -> anyhow::Result<()> {
    console::print(&AmplifierEvaluation::of(&maps)?, json)
}
