//! Opening, saving, downloading and exporting, each off the UI thread.

mod cards;
mod queues;
mod revision;
mod script_source;

use std::path::PathBuf;
use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::limits::LimitError;
use ridgeline_document::{Edition, Project, Reference, Sketch, StoredMap, Underlay};
use ridgeline_formats::{
    Artwork, Export, ExportError, Hints, Map, Note, Problem, ReadError, Summary, read_artwork, read_tiles,
};
use ridgeline_pipeline::{Generator, trace};
use ridgeline_project::{
    Drawing, FileError, Opened, Place, PlaceError, StampShelf, TileSource, export_document, open,
    read_drawing, read_place, read_stamp, save_project, save_script, stored,
};
use ridgeline_terrain::{Likeness, Progress, size_for};

pub(crate) use self::queues::FileQueues;
pub(crate) use self::revision::Revision;
pub(crate) use self::script_source::{ScriptSource, editable};
use crate::autosave::Slot;
use crate::dialogs::{Dialog, DrawingDialog, ExportSetup, Import};
use crate::land::LandSource;
use crate::map::underlay::underlay_of;
use crate::words::file_name;
use crate::worker::{Panic, guarded};

pub(crate) enum Job {
    /// A project, a script, a picture of a sketch, or a map to be the reference.
    Open(PathBuf),
    /// A map, or its tiles.
    LoadReference(Vec<PathBuf>),
    /// A map to be the reference, with the answers to its questions.
    Import(Box<Import>),
    Download(Place, TileSource),
    ImportSketch(PathBuf),
    LayPicture(PathBuf),
    LoadStamp(PathBuf),
    LikePlace(PathBuf),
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
        source: LandSource,
        edition: Box<Edition>,
    },
    SaveScript {
        path: PathBuf,
        text: Arc<str>,
        stamps: StampShelf,
    },
    Export {
        setup: Box<ExportSetup>,
        source: LandSource,
    },
}

/// A project's file, as it was when it was read or written.
pub(crate) struct SavedFile {
    pub(crate) path: PathBuf,
    pub(crate) revision: Option<Revision>,
}

pub(crate) enum Outcome {
    Opened {
        file: SavedFile,
        project: Project,
    },
    OpenedScript {
        source: ScriptSource,
        project: Project,
    },
    SavedScript(ScriptSource),
    Recovered {
        slot: Slot,
        project: Project,
    },
    Traced(Sketch),
    Stamp(Box<StoredMap>),
    Likeness(Option<Likeness>),
    SavedScreenshot(PathBuf),
    /// `shape` is the picture's width and height.
    Laid {
        underlay: Underlay,
        shape: Vec2,
    },
    /// The strokes in a project or a script.
    Imported {
        path: PathBuf,
        sketch: Sketch,
    },
    /// `notes` tell what was repaired or assumed, and `shrinking` if the map was too large to keep whole.
    Loaded {
        reference: Reference,
        notes: Vec<String>,
        shrinking: Option<String>,
    },
    Saved {
        file: SavedFile,
        edition: Edition,
    },
    Exported {
        export: Export,
        summary: Summary,
        /// False if another was opened while it ran.
        is_of_open_project: bool,
    },
    Asks(Asking),
    Cancelled,
}

/// A file that only the user can say what to make of.
pub(crate) enum Asking {
    Map(Box<Import>),
    Drawing(Box<DrawingDialog>),
}

impl From<Asking> for Dialog {
    fn from(asking: Asking) -> Self {
        match asking {
            Asking::Map(import) => Self::Import(import),
            Asking::Drawing(dialog) => Self::Drawing(dialog),
        }
    }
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
    #[error(transparent)]
    Bug(#[from] Panic),
}

impl Job {
    /// What to show while it runs.
    pub(crate) fn description(&self) -> String {
        match self {
            Self::Open(path)
            | Self::ImportSketch(path)
            | Self::LayPicture(path)
            | Self::LoadStamp(path)
            | Self::LikePlace(path) => {
                format!("Opening {}…", file_name(path))
            }
            Self::LoadReference(paths) => format!("Opening {}…", file_name(&paths[0])),
            Self::Import(import) => format!("Opening {}…", file_name(&import.paths[0])),
            Self::Recover(_) => "Recovering…".into(),
            Self::Trace { reference, .. } => format!("Tracing {}…", reference.name),
            Self::Save { path, .. } | Self::SaveScript { path, .. } | Self::Screenshot { path, .. } => {
                format!("Saving {}…", file_name(path))
            }
            Self::Export { setup, .. } => format!("Exporting {}…", file_name(&setup.export.path)),
            Self::Download(place, _) => format!("Downloading {}…", place.centre),
        }
    }

    fn run(self, generator: &Generator, progress: &Progress) -> Result<Outcome, Failure> {
        match self {
            Self::Open(path) => opened(path),
            Self::LoadReference(paths) => {
                let map = read_tiles(&paths, Hints::default());
                asked_or_loaded(paths, map)
            }
            Self::Import(import) => {
                Ok(loaded(file_name(&import.paths[0]), &import.read().map_err(FileError::from)?))
            }
            Self::Download(place, source) => {
                Ok(loaded(place.centre.to_string(), &place.open(Place::USUAL_SAMPLES, &source, progress)?))
            }
            Self::ImportSketch(path) => match open(&path)? {
                Opened::Drawing(artwork, drawing) => Ok(asked_about(path, &artwork, drawing)),
                Opened::Project(project) => Ok(Outcome::Imported { path, sketch: project.document.sketch }),
                Opened::Script(script) => {
                    script.check()?;
                    Ok(Outcome::Imported { path, sketch: script.project().document.sketch })
                }
                Opened::Map(_) => {
                    Ok(read_drawing(&path).map(|(artwork, drawing)| asked_about(path, &artwork, drawing))?)
                }
            },
            Self::LayPicture(path) => {
                let artwork = read_artwork(&path).map_err(FileError::from)?;
                let shape = Vec2::new(artwork.pixels.width() as f32, artwork.pixels.height() as f32);
                Ok(Outcome::Laid { underlay: underlay_of(&path, &artwork), shape })
            }
            Self::LikePlace(path) => {
                Ok(Outcome::Likeness(Likeness::of(&read_place(&path).map_err(FileError::from)?)))
            }
            Self::LoadStamp(path) => Ok(Outcome::Stamp(read_stamp(&path).map_err(FileError::from)?.into())),
            Self::Screenshot { path, picture } => {
                ridgeline_formats::write_picture(&picture, &path).map_err(FileError::from)?;
                Ok(Outcome::SavedScreenshot(path))
            }
            Self::Recover(slot) => recovered(slot),
            Self::Trace { reference, sea_level_m } => {
                Ok(Outcome::Traced(trace(reference.name, reference.map, sea_level_m)?))
            }
            Self::Save { path, source, edition } => {
                // A sketch that breaks the generator is still worth saving, on the last ground that it had.
                let ground = guarded(|| source.ground(generator)).inspect_err(|bug| log::error!("{bug}"));
                let mut project = Project::from(source);
                project.ground = ground.ok().or(project.ground);
                save_project(&project, &path)?;
                Ok(Outcome::Saved {
                    file: SavedFile { revision: Revision::of(&path), path },
                    edition: *edition,
                })
            }
            Self::SaveScript { path, text, stamps } => {
                save_script(&text, &path, &stamps)?;
                Ok(Outcome::SavedScript(ScriptSource { revision: Revision::of(&path), path, text }))
            }
            Self::Export { setup, source } => {
                let ExportSetup { export, samples } = *setup;
                let size = size_for(source.document.extent_m(), samples);
                let summary =
                    export_document(&export, &source.document, &source.ground(generator), size, progress)?;
                Ok(Outcome::Exported { export, summary, is_of_open_project: true })
            }
        }
    }
}

fn opened(path: PathBuf) -> Result<Outcome, Failure> {
    // Taken first, so that a change while the file is being read is noticed.
    let revision = Revision::of(&path);
    match open(&path) {
        Ok(Opened::Script(script)) => {
            let script = editable(script)?;
            Ok(Outcome::OpenedScript {
                project: script.project(),
                source: ScriptSource { path, text: script.text, revision },
            })
        }
        Ok(Opened::Project(project)) => Ok(Outcome::Opened { file: SavedFile { path, revision }, project }),
        Ok(Opened::Drawing(artwork, drawing)) => Ok(asked_about(path, &artwork, drawing)),
        Ok(Opened::Map(map)) => asked_or_loaded(vec![path], Ok(map)),
        Err(FileError::Read(error)) => asked_or_loaded(vec![path], Err(error)),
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

fn asked_about(path: PathBuf, artwork: &Artwork, drawing: Drawing) -> Outcome {
    Outcome::Asks(Asking::Drawing(DrawingDialog::new(path, artwork, drawing).into()))
}

fn asked_or_loaded(paths: Vec<PathBuf>, map: Result<Map, ReadError>) -> Result<Outcome, Failure> {
    let (map, sizes) = match map {
        // The likeliest size of a raw file becomes the suggestion.
        Err(ReadError { problem: Problem::RawSize { fits, .. }, .. }) if !fits.is_empty() => {
            (read_tiles(&paths, Hints { raw_size: Some(fits[0]), ..Hints::default() }), fits)
        }
        map => (map, Vec::new()),
    };
    let (map, name) = (map.map_err(FileError::from)?, file_name(&paths[0]));
    Ok(Import::of(paths, &map, sizes)
        .map_or_else(|| loaded(name, &map), |it| Outcome::Asks(Asking::Map(it.into()))))
}

fn loaded(name: String, map: &Map) -> Outcome {
    // The user has seen and accepted the rest.
    let is_news = |note: &Note| {
        matches!(
            note,
            Note::FilledVoids(_)
                | Note::Joined(_)
                | Note::Raw(..)
                | Note::Spikes(_)
                | Note::IgnoredCompanion(_)
        )
    };
    let mut notes: Vec<_> = map.notes().into_iter().filter(is_news).map(|note| note.to_string()).collect();
    notes.extend(map.attribution().map(String::from));
    let (map, shrinking) = stored(map);
    let reference = Reference { name, map: Arc::new(map), opacity: Reference::DEFAULT_OPACITY };
    Outcome::Loaded { reference, notes, shrinking }
}
