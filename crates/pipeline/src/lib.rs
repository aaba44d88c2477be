//! From a document to terrain, scores and files, without a window.

mod brushes;
mod build;
mod detail;
mod drawing;
mod dress;
mod export;
mod files;
mod generator;
mod lock;
mod place;
mod procedural;
mod score;
mod script;
mod survey;
mod tiles;
mod until;
mod vicinity;

pub use build::{Landscape, build, build_whole};
pub use detail::{detailer, has_other_detail};
pub use drawing::{Colour, Drawing, Found, Legend, Meaning};
pub use export::{export, export_document, export_map};
pub use files::{
    FileError, Opened, PROJECT_EXTENSION, PROJECT_EXTENSIONS, holds_work, is_project_path, open, open_with,
    read_drawing, save_project, stored,
};
pub use generator::{COARSE_SAMPLES, Generator, Stage};
pub use place::{Location, Place, PlaceError, TileSource};
pub use procedural::{procedural_sketch, regrown};
pub use score::{Probabilities, Score, Scorer};
pub use script::{SCRIPT_EXTENSIONS, ScriptFile, save_script};
pub use survey::trace;
pub use tiles::TileCache;
pub use until::{Attempt, Ending, Goal, Search};

/// The generator's stages one by one, so that training feeds the network just as generating does.
pub mod stages {
    pub use crate::generator::{Guide, Scene, grow};
    pub use crate::survey::traced_sketch;
}
