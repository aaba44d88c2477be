//! `ridgeline generate`.

use std::path::PathBuf;

use anyhow::bail;
use ridgeline_pipeline::{export_document, open};

use crate::console::with_bar;
use crate::options::input::Land;
use crate::options::network::{EarlyStage, Network};
use crate::options::target::Target;
use crate::options::until::{Until, Verdict};
use crate::summary::report;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A .ridge project, a .tdl, .txt or .xml script, or a picture of red ridges, blue rivers and green peaks
    input: PathBuf,
    #[command(flatten)]
    target: Target,
    /// Use this seed in place of the project's
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Stop early, to see what each step adds
    #[arg(long, conflicts_with = "until")]
    stage: Option<EarlyStage>,
    #[command(flatten)]
    network: Network,
    #[command(flatten)]
    until: Until,
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let mut export = args.target.export(Some(&args.input))?;
    let Land::Project(mut project) = Land::of(open(&args.input)?)? else {
        bail!(
            "cannot generate from {}: it is a heightmap; give a .ridge project, which `ridgeline trace` makes \
             of a heightmap, or a picture of red ridges, blue rivers and green peaks on a plain background",
            args.input.display()
        );
    };
    let settings = &mut project.document.sketch.settings;
    if let Some(seed) = args.seed.filter(|&seed| seed != settings.seed) {
        settings.seed = seed;
        project.ground = None;
    }

    let sketch = &project.document.sketch;
    let base = sketch.base.as_ref().map(|base| &base.map);
    export.attribution = base.and_then(|map| map.attribution.clone());
    export.palette = args.target.palette(&project.document);
    let size = args.target.size(
        &export,
        sketch.settings.extent_m.to_array(),
        base.map(|map| map.heights_m.size()),
    )?;

    let verdict = args.until.steer(&mut project, size, &args.network)?;
    let ground = args.network.ground(&project, args.stage)?;
    let summary = with_bar(|progress| export_document(&export, &project.document, &ground, size, progress))?;
    report(&summary)?;
    verdict.map_or(Ok(()), Verdict::report)
}
