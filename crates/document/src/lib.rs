//! The document that every way of authoring edits.

mod eraser;
mod file;
mod history;
pub mod limits;
mod reference;
mod settings;
mod stroke;

use std::sync::Arc;

pub use file::ProjectError;
pub use history::History;
pub use reference::{Reference, StoredMap};
use ridgeline_terrain::Field;
pub use settings::{Settings, Style};
pub use stroke::{Point, Stroke, StrokeKind};

/// What a `.ridge` file holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Project {
    /// The user's work.
    pub document: Document,
    /// The ground that was generated from exactly this document's sketch.
    pub ground: Option<Arc<Ground>>,
}

/// Everything that the user edits and can undo. Clones share their strokes and their reference map.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    /// What the land is generated from.
    pub sketch: Sketch,
    /// A map to draw over.
    pub reference: Option<Reference>,
}

/// Everything that the generator reads. Clones share their strokes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sketch {
    /// What holds for the whole map.
    pub settings: Settings,
    /// In the order they were drawn.
    pub strokes: Vec<Arc<Stroke>>,
}

/// The coarse ground that was generated from a sketch. A project keeps it, so that new weights or
/// another processor's rounding cannot change a user's land.
#[derive(Clone, Debug, PartialEq)]
pub struct Ground {
    /// About 256 samples along the longer side.
    pub heights_m: Field,
    /// How much of each sample is lake, from 0 to 1, if there are lakes.
    pub lakes: Option<Field>,
    /// Names the generator and the weights that made it.
    pub generator: String,
}
