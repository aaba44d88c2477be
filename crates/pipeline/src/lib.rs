//! From a document to terrain, scores and files, without a window.

mod build;
mod files;
mod generator;
mod score;

pub use build::build;
pub use files::{
    EXPORT_SAMPLES, ExportFormat, FileError, Opened, PROJECT_EXTENSION, export, open, save_project,
};
pub use generator::{COARSE_SAMPLES, Generator, Stage};
pub use score::{Score, Scorer};

/// The generator's stages one by one, so that training feeds the network just as generating does.
pub mod stages {
    pub use crate::generator::{Guide, Scene, grow};
}
