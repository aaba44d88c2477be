//! Opening, saving and exporting, each off the UI thread.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ridgeline_document::{Document, Project, Reference, Sketch};
use ridgeline_pipeline::{FileError, Generator, Opened, build, export, open, save_project};
use ridgeline_terrain::size_for;

use crate::land::Recipe;
use crate::worker::{Backlog, Panic, Worker, guarded};

pub(crate) enum Job {
    /// A project, or a map to be the reference.
    Open(PathBuf),
    LoadReference(PathBuf),
    Save {
        path: PathBuf,
        document: Document,
        recipe: Recipe,
    },
    Export {
        path: PathBuf,
        samples: usize,
        recipe: Recipe,
    },
}

pub(crate) enum Outcome {
    Opened {
        path: PathBuf,
        project: Project,
    },
    /// The strokes in a picture.
    Imported {
        path: PathBuf,
        sketch: Sketch,
    },
    /// `notes` tell what was repaired or assumed.
    Loaded {
        reference: Reference,
        notes: Vec<String>,
    },
    Saved {
        path: PathBuf,
        project: Project,
    },
    Exported {
        path: PathBuf,
        size: [usize; 2],
        range_m: (f32, f32),
    },
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Bug(#[from] Panic),
}

impl Job {
    /// What to show while it runs.
    pub(crate) fn description(&self) -> String {
        match self {
            Self::Open(path) | Self::LoadReference(path) => format!("Opening {}…", file_name(path)),
            Self::Save { path, .. } => format!("Saving {}…", file_name(path)),
            Self::Export { path, .. } => format!("Exporting {}…", file_name(path)),
        }
    }

    fn run(self, generator: &Generator) -> Result<Outcome, FileError> {
        match self {
            Self::Open(path) => Ok(match open(&path)? {
                Opened::Project(project) => Outcome::Opened { path, project },
                Opened::Drawing(sketch) => Outcome::Imported { path, sketch },
                Opened::Map(map) => loaded(&path, &map),
            }),
            Self::LoadReference(path) => Ok(loaded(&path, &ridgeline_formats::read_map(&path)?)),
            Self::Save { path, document, recipe } => {
                // A sketch that breaks the generator is still worth saving.
                let project = Project { document, ground: guarded(|| recipe.ground(generator)).ok() };
                save_project(&project, &path)?;
                Ok(Outcome::Saved { path, project })
            }
            Self::Export { path, samples, recipe } => {
                let size = size_for(recipe.document.sketch.settings.extent_m, samples);
                let terrain = build(&recipe.document, &recipe.ground(generator), size);
                export(&terrain, &path)?;
                Ok(Outcome::Exported { path, size, range_m: terrain.ground.heights_m.range() })
            }
        }
    }
}

fn loaded(path: &Path, map: &ridgeline_formats::Map) -> Outcome {
    let notes = map.notes().iter().map(ToString::to_string).collect();
    Outcome::Loaded { reference: Reference::new(file_name(path), map.heightfield()), notes }
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Exports have a queue of their own, so that a save never waits behind a large one.
pub(crate) struct FileQueues {
    projects: Worker<Job, Result<Outcome, FileError>>,
    exports: Worker<Job, Result<Outcome, FileError>>,
}

impl FileQueues {
    pub(crate) fn new(ctx: &egui::Context, generator: &Arc<Generator>) -> Self {
        let queue = || {
            let generator = Arc::clone(generator);
            Worker::spawn(ctx, Backlog::InOrder, move |job: Job| job.run(&generator))
        };
        Self { projects: queue(), exports: queue() }
    }

    pub(crate) fn start(&mut self, job: Job) {
        match job {
            Job::Export { .. } => self.exports.request(job),
            _ => self.projects.request(job),
        }
    }

    pub(crate) fn take_outcome(&mut self) -> Option<Result<Outcome, Failure>> {
        let answer = self.projects.take_answer().or_else(|| self.exports.take_answer())?;
        Some(answer.map_err(Failure::from).and_then(|outcome| Ok(outcome?)))
    }

    pub(crate) fn is_opening_or_saving(&self) -> bool {
        self.projects.is_busy()
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.projects.is_busy() || self.exports.is_busy()
    }
}
