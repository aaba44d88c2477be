//! `ridgeline generate`.

use std::path::PathBuf;

use anyhow::{Context, bail};
use glam::Vec2;
use ridgeline_document::Project;
use ridgeline_formats::EXPORT_SAMPLES;
use ridgeline_pipeline::{COARSE_SAMPLES, has_other_detail};
use ridgeline_project::{
    FileError, Opened, export_document, height_range_m, is_project_path, open, read_place, stamp_files,
};
use ridgeline_terrain::{Likeness, size_for};

use crate::console::{note, say, with_bar};
use crate::destination::{check_destination, save_undrawn};
use crate::options::ink::InkArgs;
use crate::options::input::Loaded;
use crate::options::network::{EarlyStage, Network};
use crate::options::target::OutputArgs;
use crate::options::until::{Until, Verdict};
use crate::summary::report;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A .ridge project, a .tdl, .txt or .xml script, or a picture or an SVG of a sketch
    input: PathBuf,
    #[command(flatten)]
    target: OutputArgs,
    #[command(flatten)]
    ink: InkArgs,
    /// Use this seed in place of the project's
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Take the valleys, the roughness and the slopes of this heightmap
    #[arg(long, value_name = "MAP")]
    like: Option<PathBuf>,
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
    let mut export = target.export(&[inputs, args.like.as_slice()].concat())?;
    let mut project = args.project(args.open()?)?;
    let stamps = stamp_files(&project.document, &args.input);
    export.files().iter().try_for_each(|file| check_destination(file, &stamps))?;
    let (sketch, extent_m) = (&project.document.sketch, project.document.extent_m());
    let framed = |span: Vec2| (span * extent_m / sketch.settings.extent_m).round().max(Vec2::ONE) + 1.0;
    let own_size =
        sketch.base.as_ref().map(|base| framed(base.map.heights_m.span()).to_array().map(|it| it as usize));
    export.painting = target.painting(&project.document);
    let size = target.size(&export, extent_m, own_size)?;

    // The class is that of the whole map, at a size that fits in memory.
    let scored = size_for(extent_m, size[0].max(size[1]).min(*EXPORT_SAMPLES.end()));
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
        let Loaded::Project(mut project) = Loaded::of(opened, &self.input, &self.ink)? else {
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
        settings.seed = self.seed.unwrap_or(settings.seed);
        if let Some(path) = &self.like {
            let like = Likeness::of(&read_place(path)?);
            settings.like = Some(like.with_context(|| {
                format!("{} is level or under 32 samples across, so it has no shapes to take", path.display())
            })?);
        }
        Ok(project)
    }

    /// Writes the input as a project, with its ground.
    fn save(&self) -> anyhow::Result<()> {
        let opened = self.open()?;
        // Saving one project as another replaces that, as any export replaces the file that it names.
        let is_forced = self.target.force || matches!(opened, Opened::Project(_));
        let mut project = self.project(opened)?;
        self.target.reframe(&mut project.document)?;
        let size = size_for(project.document.extent_m(), COARSE_SAMPLES);
        let verdict = self.until.steer(&mut project, size, &self.network)?;
        let ground = self.network.ground(&project, None)?;
        let range_m @ [black_m, white_m] = height_range_m(&project.document, &ground);
        if project.document.height_range_m.replace(range_m).is_some_and(|was_m| was_m != range_m) {
            note(format!(
                "the land has outgrown the project's height range, which is now {black_m} to {white_m} m"
            ));
        }
        project.ground = Some(ground);
        save_undrawn(&project, &self.target.output, is_forced)?;
        say(format!(
            "wrote {}: {} strokes",
            self.target.output.display(),
            project.document.sketch.strokes.len()
        ));
        verdict.map_or(Ok(()), Verdict::report)
    }
}
