//! Opening, saving and exporting, each off the UI thread.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use ridgeline_document::limits::LimitError;
use ridgeline_document::{Project, Reference, Sketch};
use ridgeline_pipeline::{FileError, Generator, Opened, build, export, open, save_project, trace};
use ridgeline_terrain::size_for;

use crate::autosave::Slot;
use crate::land::Recipe;
use crate::worker::{Backlog, Panic, Worker, guarded};

pub(crate) enum Job {
    /// A project, a picture of a sketch, or a map to be the reference.
    Open(PathBuf),
    LoadReference(PathBuf),
    ImportSketch(PathBuf),
    Recover(Slot),
    Screenshot {
        path: PathBuf,
        picture: image::RgbaImage,
    },
    Trace {
        reference: Reference,
        sea_level_m: f32,
    },
    Save {
        path: PathBuf,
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
    Recovered {
        slot: Slot,
        project: Project,
    },
    Traced(Sketch),
    Pictured(PathBuf),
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
    #[error("cannot edit this map: {0}")]
    Untraceable(#[from] LimitError),
    #[error("{} is not a project", .0.display())]
    NotAProject(PathBuf),
    #[error("found no strokes in {}; draw red ridges, blue rivers and green peaks on black, white or nothing", .0.display())]
    NotASketch(PathBuf),
    #[error(transparent)]
    Bug(#[from] Panic),
}

impl Job {
    /// What to show while it runs.
    pub(crate) fn description(&self) -> String {
        match self {
            Self::Open(path) | Self::LoadReference(path) | Self::ImportSketch(path) => {
                format!("Opening {}…", file_name(path))
            }
            Self::Recover(_) => "Recovering…".into(),
            Self::Trace { reference, .. } => format!("Tracing {}…", reference.name),
            Self::Save { path, .. } | Self::Screenshot { path, .. } => format!("Saving {}…", file_name(path)),
            Self::Export { path, .. } => format!("Exporting {}…", file_name(path)),
        }
    }

    fn run(self, generator: &Generator) -> Result<Outcome, Failure> {
        match self {
            Self::Open(path) => Ok(match open(&path)? {
                Opened::Project(project) => Outcome::Opened { path, project },
                Opened::Drawing(sketch) => Outcome::Imported { path, sketch },
                Opened::Map(map) => loaded(&path, &map),
            }),
            Self::LoadReference(path) => {
                Ok(loaded(&path, &ridgeline_formats::read_map(&path).map_err(FileError::from)?))
            }
            Self::ImportSketch(path) => match open(&path)? {
                Opened::Drawing(sketch) => Ok(Outcome::Imported { path, sketch }),
                Opened::Project(project) => Ok(Outcome::Imported { path, sketch: project.document.sketch }),
                Opened::Map(_) => Err(Failure::NotASketch(path)),
            },
            Self::Screenshot { path, picture } => {
                ridgeline_formats::write_picture(&picture, &path).map_err(FileError::from)?;
                Ok(Outcome::Pictured(path))
            }
            Self::Recover(slot) => match open(&slot.project_path())? {
                Opened::Project(project) => Ok(Outcome::Recovered { slot, project }),
                _ => Err(Failure::NotAProject(slot.project_path())),
            },
            Self::Trace { reference, sea_level_m } => {
                Ok(Outcome::Traced(trace(reference.name, reference.map, sea_level_m)?))
            }
            Self::Save { path, recipe } => {
                // A sketch that breaks the generator is still worth saving.
                let project =
                    Project { ground: guarded(|| recipe.ground(generator)).ok(), document: recipe.document };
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
    projects: Worker<Job, Result<Outcome, Failure>>,
    exports: Worker<Job, Result<Outcome, Failure>>,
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
            Job::Export { .. } | Job::Screenshot { .. } => self.exports.request(job),
            _ => self.projects.request(job),
        }
    }

    pub(crate) fn take_outcome(&mut self) -> Option<Result<Outcome, Failure>> {
        let answer = self.projects.take_answer().or_else(|| self.exports.take_answer())?;
        Some(answer.map_err(Failure::from).flatten())
    }

    pub(crate) fn is_opening_or_saving(&self) -> bool {
        self.projects.is_busy()
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.projects.is_busy() || self.exports.is_busy()
    }
}
