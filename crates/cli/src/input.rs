//! From the file that a command names to terrain.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{bail, ensure};
use ridgeline_document::{Ground, Project, Settings, Style, limits};
use ridgeline_formats::{
    ByteOrder, Encoding, Hints, IMPORT_SAMPLES, Map, Note, Problem, ReadError, Unit, read_map,
};
use ridgeline_pipeline::{FileError, Opened, ScriptFile, Stage, build, open_with};
use ridgeline_terrain::{Terrain, size_for};

use crate::choice::{number_in, one_of};
use crate::network::Network;
use crate::output::Size;

/// A project, a picture of a sketch, or a heightmap with whatever its file leaves unsaid.
#[derive(clap::Args)]
pub(crate) struct Input {
    /// A project, a script, a picture of a sketch or a heightmap
    pub(crate) file: PathBuf,
    #[command(flatten)]
    scale: Scale,
}

/// What a heightmap's file may leave unsaid.
#[derive(clap::Args)]
pub(crate) struct Scale {
    /// The length of a heightmap's longer side, in metres
    #[arg(long, value_name = "METRES", value_parser = number_in(limits::EXTENT_M))]
    extent_m: Option<f32>,
    /// The heights of black and white in a picture, in metres
    #[arg(long, value_name = "LOW,HIGH", value_parser = range_m, allow_hyphen_values = true)]
    range_m: Option<[f32; 2]>,
    /// Take the terraces out of an 8-bit heightmap
    #[arg(long)]
    smooth: bool,
    #[command(flatten)]
    reading: Reading,
}

/// How a heightmap's bytes are to be read, where its file does not say.
#[derive(clap::Args)]
pub(crate) struct Reading {
    /// How a PNG's colours stand for heights [default: as they look]
    #[arg(long, value_parser = one_of(Encoding::ALL, Encoding::name))]
    encoding: Option<Encoding>,
    /// The samples in a file with no header [default: a square]
    #[arg(long, value_name = "WxH", value_parser = |text: &str| Size::parse(text, IMPORT_SAMPLES))]
    raw_size: Option<Size>,
    /// The byte order of a file with no header [default: the one that gives smoother ground]
    #[arg(long, value_name = "ORDER", value_parser = one_of(ByteOrder::ALL, ByteOrder::name))]
    byte_order: Option<ByteOrder>,
}

impl Input {
    /// A heightmap as it is, or a project built with `samples` along its longer side, and its style.
    pub(crate) fn terrain(&self, samples: usize) -> anyhow::Result<(Terrain, Style)> {
        let (project, what) = match self.scale.reading.open(&self.file)? {
            Opened::Project(project) => (project, "a project"),
            Opened::Drawing(sketch) => (Project { document: sketch.into(), ground: None }, "a sketch"),
            Opened::Script(script) => (scripted(&script)?, "a script"),
            Opened::Map(map) => return Ok((self.scale.apply(map, &self.file)?.terrain(), Style::default())),
        };
        let (name, unscaled) =
            (self.file.display(), self.scale.extent_m.is_none() && self.scale.range_m.is_none());
        ensure!(unscaled, "{name} is {what} and has its own scale; leave out --extent-m and --range-m");
        let Settings { extent_m, style, .. } = project.document.sketch.settings;
        let ground = ground(&project, None, &Network::default())?;
        Ok((build(&project.document, &ground, size_for(extent_m, samples)), style))
    }
}

impl Scale {
    /// The heights in a file, at this scale. It prints what was assumed or repaired.
    pub(crate) fn heightmap(&self, path: &Path) -> anyhow::Result<Map> {
        self.apply(self.reading.heightmap(path)?, path)
    }

    fn apply(&self, mut map: Map, path: &Path) -> anyhow::Result<Map> {
        let name = path.display();
        if let Some(extent_m) = self.extent_m {
            map = map.with_extent_m(extent_m);
        }
        if let Some(range_m) = self.range_m {
            ensure!(map.unit() == Unit::Level, "{name} is already in metres; leave out --range-m");
            map = map.with_range_m(range_m);
        }
        if self.smooth {
            map = map.smoothed();
        }
        for note in map.notes() {
            let remedy = match note {
                Note::AssumedExtent(_) => " (--extent-m)",
                Note::AssumedRange(_) => " (--range-m)",
                Note::EightBit => " (--smooth)",
                _ => "",
            };
            eprintln!("note: {name}: {note}{remedy}");
        }
        Ok(map)
    }
}

impl Reading {
    /// The heights in a file, for a command that takes nothing else. Any picture is read as heights.
    pub(crate) fn heightmap(&self, path: &Path) -> anyhow::Result<Map> {
        match self.open(path)? {
            Opened::Map(map) => Ok(map),
            Opened::Drawing(_) => Ok(read_map(path)?),
            Opened::Script(_) => {
                bail!("{} is a script; make a heightmap of it with `ridgeline generate`", path.display())
            }
            Opened::Project(_) => {
                bail!("{} is a project; make a heightmap of it with `ridgeline generate`", path.display())
            }
        }
    }

    fn open(&self, path: &Path) -> anyhow::Result<Opened> {
        let raw_size = self.raw_size.map(Size::or_square);
        match open_with(path, Hints { encoding: self.encoding, raw_size, byte_order: self.byte_order }) {
            Err(FileError::Read(
                ref error @ ReadError { problem: Problem::RawSize { ref fits, .. }, .. },
            )) if !fits.is_empty() => {
                bail!("{error} (--raw-size)")
            }
            outcome => Ok(outcome?),
        }
    }
}

/// The project of a script that has no errors. It prints the script's diagnostics.
pub(crate) fn scripted(script: &ScriptFile) -> anyhow::Result<Project> {
    eprint!("{}", script.listing());
    script.check()?;
    Ok(script.project())
}

/// The ground that was saved with the project, unless an earlier `stage` or other weights are wanted.
pub(crate) fn ground(
    project: &Project,
    stage: Option<Stage>,
    network: &Network,
) -> anyhow::Result<Arc<Ground>> {
    if project.document.script.as_ref().is_some_and(|script| script.text != script.built) {
        eprintln!("note: the project's script has errors, so the land is that of its last good text");
    }
    if let (Some(saved), None, None) = (&project.ground, stage, &network.weights) {
        return Ok(saved.clone());
    }
    Ok(Arc::new(network.generator()?.ground(&project.document.sketch, stage.unwrap_or(Stage::Finished))))
}

fn range_m(text: &str) -> Result<[f32; 2], String> {
    let (least, most) = limits::HEIGHT_M.into_inner();
    let height_m =
        |text: &str| text.trim().parse().ok().filter(|height_m| limits::HEIGHT_M.contains(height_m));
    match text.split_once(',').map(|(low, high)| (height_m(low), height_m(high))) {
        Some((Some(low_m), Some(high_m))) if low_m < high_m => Ok([low_m, high_m]),
        _ => Err(format!("give a lower and a higher height from {least} to {most}, such as 0,1500")),
    }
}
