//! `ridgeline score`.

use std::collections::BTreeMap;
use std::fmt;

use ridgeline_pipeline::{COARSE_SAMPLES, Probabilities, Scorer};
use ridgeline_terrain::{Class, Reason};
use serde::Serialize;

use crate::console;
use crate::options::input::InputArgs;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Scores {
    #[serde(flatten)]
    features: Opinion,
    cnn: Opinion,
    realism: f32,
    reasons: Vec<Finding>,
}

#[derive(Serialize)]
struct Opinion {
    class: &'static str,
    probabilities: BTreeMap<&'static str, f32>,
}

#[derive(Serialize)]
struct Finding {
    flaw: &'static str,
    words: String,
    share: f32,
    worst_at: Option<[f32; 2]>,
}

impl From<Probabilities> for Opinion {
    fn from(probabilities: Probabilities) -> Self {
        let by_name = Class::ALL.map(|class| (class.name(), probabilities.of(class)));
        Self { class: probabilities.class().name(), probabilities: by_name.into() }
    }
}

impl From<Reason> for Finding {
    fn from(reason: Reason) -> Self {
        let (share, worst_at) = (reason.share(), reason.worst_place().map(Into::into));
        Self { flaw: reason.flaw.name(), words: reason.words, share, worst_at }
    }
}

impl fmt::Display for Scores {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{:<10} features     CNN", self.features.class)?;
        for class in Class::ALL.map(Class::name) {
            let [features, cnn] =
                [&self.features, &self.cnn].map(|opinion| 100.0 * opinion.probabilities[class]);
            writeln!(out, "  {class:<8} {features:7.1}% {cnn:6.1}%")?;
        }
        writeln!(out, "realism {:.2}", self.realism)?;
        for Finding { words, worst_at, .. } in &self.reasons {
            let place = worst_at.map(|[x, y]| format!(" (most at x {x:.2}, y {y:.2})"));
            writeln!(out, "  {words}{}", place.unwrap_or_default())?;
        }
        Ok(())
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let (terrain, _) = args.input.terrain(COARSE_SAMPLES)?;
    let score = Scorer::new()?.score(&terrain);
    let report = Scores {
        features: score.probabilities.into(),
        cnn: score.cnn_probabilities.into(),
        realism: score.realism,
        reasons: score.reasons.into_iter().map(Finding::from).collect(),
    };
    console::print(&report, args.json)
}
