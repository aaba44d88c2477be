//! `ridgeline generate`.

use std::path::PathBuf;

use anyhow::bail;
use ridgeline_document::Project;
use ridgeline_formats::EXPORT_SAMPLES;
use ridgeline_pipeline::{
    COARSE_SAMPLES, FileError, Opened, export_document, has_other_detail, is_project_path, open,
};
use ridgeline_terrain::size_for;

use crate::console::{note, say, with_bar};
use crate::destination::save_undrawn;
use crate::options::ink::Ink;
use crate::options::input::Land;
use crate::options::network::{EarlyStage, Network};
use crate::options::target::Target;
use crate::options::until::{Until, Verdict};
use crate::summary::report;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A .ridge project, a .tdl, .txt or .xml script, or a picture or an SVG of a sketch
    input: PathBuf,
    #[command(flatten)]
    target: Target,
    #[command(flatten)]
    ink: Ink,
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
    let (target, inputs) = (&args.target, std::slice::from_ref(&args.input));
    if is_project_path(&target.output) {
        let other = target.size.map(|_| "--size").or(args.stage.map(|_| "--stage"));
        target.check_for_project(other, inputs)?;
        return args.save();
    }
    let mut export = target.export(inputs)?;
    let mut project = args.project(args.open()?)?;
    let sketch = &project.document.sketch;
    let own_size = sketch.base.as_ref().map(|base| base.map.heights_m.size());
    export.palette = target.palette(&project.document);
    let size = target.size(&export, sketch.settings.extent_m, own_size)?;

    // The class is that of the whole map, at a size that fits in memory.
    let scored =
        size_for(project.document.sketch.settings.extent_m, size[0].max(size[1]).min(*EXPORT_SAMPLES.end()));
    let verdict = args.until.steer(&mut project, scored, &args.network)?;
    let ground = args.network.ground(&project, args.stage)?;
    let summary = with_bar(|progress| export_document(&export, &project.document, &ground, size, progress))?;
    report(&summary)?;
    verdict.map_or(Ok(()), Verdict::report)
}

impl Args {
    fn open(&self) -> Result<Opened, FileError> {
        self.ink.open(&self.input)?.map_or_else(|| open(&self.input), Ok)
    }

    fn project(&self, opened: Opened) -> anyhow::Result<Project> {
        let Land::Project(mut project) = Land::of(opened, &self.input, &self.ink)? else {
            bail!(
                "cannot generate from {}: it is a heightmap; `ridgeline trace` makes a project of one. If it is a \
                 sketch, say what a colour stands for with --ink",
                self.input.display()
            );
        };
        if has_other_detail(&project) {
            note(
                "another version of Ridgeline saved the project. Its ground is as it was saved, but its detail is \
                 new, and its streams, winding roads and trees may have moved; the changelog says how to keep the old detail",
            );
        }
        let settings = &mut project.document.sketch.settings;
        if let Some(seed) = self.seed.filter(|&seed| seed != settings.seed) {
            settings.seed = seed;
            project.ground = None;
        }
        Ok(project)
    }

    /// Writes the input as a project, with its ground.
    fn save(&self) -> anyhow::Result<()> {
        let opened = self.open()?;
        // Saving one project as another replaces that, as any export replaces the file that it names.
        let is_forced = self.target.force || matches!(opened, Opened::Project(_));
        let mut project = self.project(opened)?;
        let size = size_for(project.document.sketch.settings.extent_m, COARSE_SAMPLES);
        let verdict = self.until.steer(&mut project, size, &self.network)?;
        project.ground = Some(self.network.ground(&project, None)?);
        save_undrawn(&project, &self.target.output, is_forced)?;
        say(format!(
            "wrote {}: {} strokes",
            self.target.output.display(),
            project.document.sketch.strokes.len()
        ));
        verdict.map_or(Ok(()), Verdict::report)
    }
}
