//! From the file that a command names to terrain.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::ensure;
use ridgeline_document::{Ground, Project, Style, limits};
use ridgeline_formats::Unit;
use ridgeline_pipeline::{Opened, Stage, build, open};
use ridgeline_terrain::{Terrain, size_for};

use crate::network::Network;

/// A project, or a heightmap with whatever its file leaves unsaid.
#[derive(clap::Args)]
pub(crate) struct Input {
    /// A project or a heightmap
    pub(crate) file: PathBuf,
    /// The length of a heightmap's longer side, in metres
    #[arg(long, value_name = "METRES", value_parser = extent_m)]
    extent_m: Option<f32>,
    /// The heights of black and white in a picture, in metres
    #[arg(long, value_name = "LOW,HIGH", value_parser = range_m, allow_hyphen_values = true)]
    range_m: Option<[f32; 2]>,
}

impl Input {
    /// A heightmap as it is, or a project built with `samples` along its longer side, and its style.
    pub(crate) fn terrain(&self, samples: usize) -> anyhow::Result<(Terrain, Style)> {
        let name = self.file.display();
        match open(&self.file)? {
            Opened::Project(project) => {
                let unscaled = self.extent_m.is_none() && self.range_m.is_none();
                ensure!(
                    unscaled,
                    "{name} is a project and has its own scale; leave out --extent-m and --range-m"
                );
                let sketch = &project.document.sketch;
                let size = size_for(sketch.settings.extent_m, samples);
                Ok((
                    build(sketch, &*ground(&project, None, &Network::default())?, size),
                    sketch.settings.style,
                ))
            }
            Opened::Map(mut map) => {
                if let Some(extent_m) = self.extent_m {
                    map = map.with_extent_m(extent_m);
                }
                if let Some(range_m) = self.range_m {
                    ensure!(map.unit() == Unit::Level, "{name} is already in metres; leave out --range-m");
                    map = map.with_range_m(range_m);
                }
                for note in map.notes() {
                    eprintln!("note: {name}: {note}");
                }
                Ok((map.terrain(), Style::default()))
            }
        }
    }
}

/// The ground that was saved with the project, unless an earlier `stage` or other weights are wanted.
pub(crate) fn ground(
    project: &Project,
    stage: Option<Stage>,
    network: &Network,
) -> anyhow::Result<Arc<Ground>> {
    if let (Some(saved), None, None) = (&project.ground, stage, &network.weights) {
        return Ok(saved.clone());
    }
    Ok(Arc::new(network.generator()?.ground(&project.document.sketch, stage.unwrap_or(Stage::Finished))))
}

fn extent_m(text: &str) -> Result<f32, String> {
    let (least, most) = limits::EXTENT_M.into_inner();
    let extent_m = text.parse().ok().filter(|extent_m| limits::EXTENT_M.contains(extent_m));
    extent_m.ok_or_else(|| format!("give a number of metres from {least} to {most}"))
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
