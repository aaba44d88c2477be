//! `ridgeline score`.

use std::collections::BTreeMap;
use std::fmt;

use ridgeline_pipeline::{COARSE_SAMPLES, Scorer};
use ridgeline_terrain::Class;
use serde::Serialize;

use crate::input::Input;
use crate::output;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    class: &'static str,
    probabilities: BTreeMap<&'static str, f32>,
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{}", self.class)?;
        for class in Class::ALL.map(Class::name) {
            writeln!(out, "  {class:<8} {:5.1}%", 100.0 * self.probabilities[class])?;
        }
        Ok(())
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let (terrain, _) = args.input.terrain(COARSE_SAMPLES)?;
    let score = Scorer::new()?.score(&terrain);
    let probabilities = Class::ALL.map(|class| (class.name(), score.probability(class))).into();
    output::print(&Report { class: score.class().name(), probabilities }, args.json)
}
