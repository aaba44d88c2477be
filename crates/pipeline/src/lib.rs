//! From a document to terrain, scores and files, without a window.

mod files;

pub use files::{
    EXPORT_SAMPLES, ExportFormat, FileError, Opened, PROJECT_EXTENSION, export, open, save_project,
};
