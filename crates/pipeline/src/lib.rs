//! From a document to terrain, scores and files, without a window.

mod build;
mod drawing;
mod files;
mod generator;
mod procedural;
mod retouch;
mod score;
mod survey;
mod until;
mod window;

pub use build::{amplify, build, build_with};
pub use files::{
    EXPORT_SAMPLES, ExportFormat, FileError, Opened, PROJECT_EXTENSION, export, open, save_project,
};
pub use generator::{COARSE_SAMPLES, Generator, Stage};
pub use procedural::{procedural_sketch, regrown};
pub use score::{Probabilities, Score, Scorer};
pub use survey::trace;
pub use until::{Attempt, Ending, Goal, Search};

/// The generator's stages one by one, so that training feeds the network just as generating does.
pub mod stages {
    pub use crate::generator::{Guide, Scene, grow};
    pub use crate::survey::traced_sketch;
}
