//! From a document to terrain, scores and files, without a window.

mod build;
mod drawing;
mod files;
mod generator;
mod retouch;
mod score;
mod survey;
mod window;

pub use build::{amplify, build, build_with};
pub use files::{
    EXPORT_SAMPLES, ExportFormat, FileError, Opened, PROJECT_EXTENSION, export, open, save_project,
};
pub use generator::{COARSE_SAMPLES, Generator, Stage};
pub use score::{Score, Scorer};
pub use survey::trace;

/// The generator's stages one by one, so that training feeds the network just as generating does.
pub mod stages {
    pub use crate::generator::{Guide, Scene, grow};
    pub use crate::survey::traced_sketch;
}
