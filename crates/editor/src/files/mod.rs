//! Opening, saving, downloading and exporting, each off the UI thread.

mod cards;
mod queues;
mod stamp;

use std::path::PathBuf;
use std::sync::Arc;

use ridgeline_document::limits::LimitError;
use ridgeline_document::{Project, Reference, Sketch, StoredMap};
use ridgeline_formats::{
    Export, ExportError, Hints, Map, Note, Problem, ReadError, Summary, read_map, read_map_with,
};
use ridgeline_pipeline::{
    FileError, Generator, Opened, Place, PlaceError, TileSource, export_document, open, save_project,
    save_script, trace,
};
use ridgeline_terrain::{Progress, size_for};

pub(crate) use self::queues::FileQueues;
pub(crate) use self::stamp::Stamp;
use crate::autosave::Slot;
use crate::dialogs::{Import, Order};
use crate::land::Recipe;
use crate::script::{Source, editable};
use crate::words::file_name;
use crate::worker::{Panic, guarded};

pub(crate) enum Job {
    /// A project, a script, a picture of a sketch, or a map to be the reference.
    Open(PathBuf),
    LoadReference(PathBuf),
    /// A map to be the reference, with the answers to its questions.
    Import(Import),
    Download(Place, TileSource),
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
    SaveScript {
        path: PathBuf,
        text: Arc<str>,
    },
    Export {
        order: Order,
        recipe: Recipe,
    },
}

/// A project's file, as it was when it was read or written.
pub(crate) struct SavedFile {
    pub(crate) path: PathBuf,
    pub(crate) stamp: Option<Stamp>,
}

pub(crate) enum Outcome {
    Opened {
        file: SavedFile,
        project: Project,
    },
    OpenedScript {
        source: Source,
        project: Project,
    },
    SavedScript(Source),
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
        file: SavedFile,
        project: Project,
    },
    Exported {
        export: Export,
        summary: Summary,
    },
    /// A map that leaves something unsaid.
    Asks(Import),
    Cancelled,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Export(#[from] ExportError),
    #[error(transparent)]
    Place(#[from] PlaceError),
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
            Self::Open(path)
            | Self::LoadReference(path)
            | Self::Import(Import { path, .. })
            | Self::ImportSketch(path) => {
                format!("Opening {}…", file_name(path))
            }
            Self::Recover(_) => "Recovering…".into(),
            Self::Trace { reference, .. } => format!("Tracing {}…", reference.name),
            Self::Save { path, .. } | Self::SaveScript { path, .. } | Self::Screenshot { path, .. } => {
                format!("Saving {}…", file_name(path))
            }
            Self::Export { order, .. } => format!("Exporting {}…", file_name(&order.export.path)),
            Self::Download(place, _) => format!("Downloading {}…", place.centre),
        }
    }

    fn run(self, generator: &Generator, progress: &Progress) -> Result<Outcome, Failure> {
        match self {
            Self::Open(path) => opened(path),
            Self::LoadReference(path) => {
                let map = read_map(&path);
                asked_or_loaded(path, map)
            }
            Self::Import(import) => {
                Ok(loaded(file_name(&import.path), &import.read().map_err(FileError::from)?))
            }
            Self::Download(place, source) => {
                Ok(loaded(place.centre.to_string(), &place.open(Place::USUAL_SAMPLES, &source, progress)?))
            }
            Self::ImportSketch(path) => match open(&path)? {
                Opened::Drawing(sketch) => Ok(Outcome::Imported { path, sketch }),
                Opened::Project(project) => Ok(Outcome::Imported { path, sketch: project.document.sketch }),
                Opened::Script(script) => {
                    script.check()?;
                    Ok(Outcome::Imported { path, sketch: script.project().document.sketch })
                }
                Opened::Map(_) => Err(Failure::NotASketch(path)),
            },
            Self::Screenshot { path, picture } => {
                ridgeline_formats::write_picture(&picture, &path).map_err(FileError::from)?;
                Ok(Outcome::Pictured(path))
            }
            Self::Recover(slot) => recovered(slot),
            Self::Trace { reference, sea_level_m } => {
                Ok(Outcome::Traced(trace(reference.name, reference.map, sea_level_m)?))
            }
            Self::Save { path, recipe } => {
                // A sketch that breaks the generator is still worth saving.
                let project =
                    Project { ground: guarded(|| recipe.ground(generator)).ok(), document: recipe.document };
                save_project(&project, &path)?;
                Ok(Outcome::Saved { file: SavedFile { stamp: Stamp::of(&path), path }, project })
            }
            Self::SaveScript { path, text } => {
                save_script(&text, &path)?;
                Ok(Outcome::SavedScript(Source { stamp: Stamp::of(&path), path, text }))
            }
            Self::Export { order: Order { mut export, samples }, recipe } => {
                let sketch = &recipe.document.sketch;
                export.attribution = sketch.base.as_ref().and_then(|base| base.map.attribution.clone());
                let size = size_for(sketch.settings.extent_m, samples);
                let summary =
                    export_document(&export, &recipe.document, &recipe.ground(generator), size, progress)?;
                Ok(Outcome::Exported { export, summary })
            }
        }
    }
}

fn opened(path: PathBuf) -> Result<Outcome, Failure> {
    // Taken first, so that a change while the file is being read is noticed.
    let stamp = Stamp::of(&path);
    match open(&path) {
        Ok(Opened::Script(script)) => {
            let script = editable(script)?;
            Ok(Outcome::OpenedScript {
                project: script.project(),
                source: Source { path, text: script.text, stamp },
            })
        }
        Ok(Opened::Project(project)) => Ok(Outcome::Opened { file: SavedFile { path, stamp }, project }),
        Ok(Opened::Drawing(sketch)) => Ok(Outcome::Imported { path, sketch }),
        Ok(Opened::Map(map)) => asked_or_loaded(path, Ok(map)),
        Err(FileError::Read(error)) => asked_or_loaded(path, Err(error)),
        Err(error) => Err(error.into()),
    }
}

fn recovered(slot: Slot) -> Result<Outcome, Failure> {
    let Opened::Project(project) = open(&slot.project_path())? else {
        return Err(Failure::NotAProject(slot.project_path()));
    };
    // The editor may have stopped just after a save, before it could remove the copy.
    if let Some(path) = slot.origin().filter(|path| !slot.is_newer_than(path))
        && let Ok(Outcome::Opened { file, project: saved }) = opened(path)
        && saved.document == project.document
    {
        slot.remove();
        return Ok(Outcome::Opened { file, project: saved });
    }
    Ok(Outcome::Recovered { slot, project })
}

fn asked_or_loaded(path: PathBuf, map: Result<Map, ReadError>) -> Result<Outcome, Failure> {
    let (map, sizes) = match map {
        // The likeliest size of a raw file becomes the suggestion.
        Err(ReadError { problem: Problem::RawSize { fits, .. }, .. }) if !fits.is_empty() => {
            (read_map_with(&path, Hints { raw_size: Some(fits[0]), ..Hints::default() }), fits)
        }
        map => (map, Vec::new()),
    };
    let (map, name) = (map.map_err(FileError::from)?, file_name(&path));
    Ok(Import::of(path, &map, sizes).map_or_else(|| loaded(name, &map), Outcome::Asks))
}

fn loaded(name: String, map: &Map) -> Outcome {
    // The user has seen and accepted the rest.
    let is_news = |note: &Note| matches!(note, Note::FilledVoids(_) | Note::Raw(..));
    let mut notes: Vec<_> = map.notes().into_iter().filter(is_news).map(|note| note.to_string()).collect();
    notes.extend(map.attribution().map(String::from));
    let map = Arc::new(StoredMap::new(map.heightfield()).crediting(map.attribution()));
    Outcome::Loaded { reference: Reference { name, map, opacity: Reference::DEFAULT_OPACITY }, notes }
}
