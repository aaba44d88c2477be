//! From the file that a command names to terrain.

use std::path::{Path, PathBuf};

use ridgeline_document::Project;
use ridgeline_formats::{Artwork, Map};
use ridgeline_pipeline::build_whole;
use ridgeline_project::Opened;
use ridgeline_terrain::{Terrain, size_for};

use super::heightmap::ScaleArgs;
use super::ink::InkArgs;
use super::network::Network;
use crate::console;

/// A file of any kind, and a heightmap's scale.
#[derive(clap::Args)]
pub(crate) struct InputArgs {
    /// A project, a script, a picture of a sketch or a heightmap
    pub(crate) file: PathBuf,
    #[command(flatten)]
    ink: InkArgs,
    #[command(flatten)]
    scale: ScaleArgs,
}

impl InputArgs {
    /// A heightmap as it is, or a project built with `samples` along its longer side, and the project.
    pub(crate) fn terrain(&self, samples: usize) -> anyhow::Result<(Terrain, Project)> {
        let opened = self.ink.open(&self.file)?.map_or_else(|| self.scale.open(&self.file), Ok)?;
        if matches!(opened, Opened::Drawing(Artwork { vectors: None, .. }, _)) {
            console::note(format!("{}: reading it as a sketch (--encoding grey)", self.file.display()));
        }
        let project = match Loaded::of(opened, &self.file, &self.ink)? {
            Loaded::Project(project) => project,
            Loaded::Map(map) => return Ok((map.terrain(), Project::default())),
        };
        let size = size_for(project.document.extent_m(), samples);
        let ground = Network::default().ground(&project, None)?;
        Ok((build_whole(&project.document, &ground, size), Project { ground: Some(ground), ..project }))
    }
}

/// What a file comes to, once a sketch or a script has become a project.
pub(crate) enum Loaded {
    Project(Project),
    Map(Map),
}

impl Loaded {
    /// It prints a script's diagnostics, and fails if any is an error.
    pub(crate) fn of(opened: Opened, path: &Path, ink: &InkArgs) -> anyhow::Result<Self> {
        let project = match opened {
            Opened::Map(map) => return Ok(Self::Map(map)),
            Opened::Project(project) => project,
            Opened::Drawing(_, drawing) => {
                Project { document: ink.sketch(&drawing, path)?.into(), ..Project::default() }
            }
            Opened::Script(script) => {
                script.listing().lines().for_each(console::say);
                script.check()?;
                script.project()
            }
        };
        if project.document.script.as_ref().is_some_and(|script| script.text != script.built) {
            console::note("the project's script has errors, so the land is that of its last good text");
        }
        Ok(Self::Project(project))
    }
}
