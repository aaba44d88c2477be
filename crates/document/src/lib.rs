//! The document that every way of authoring edits.

mod settings;
mod stroke;

use std::sync::Arc;

use ridgeline_terrain::Field;
pub use settings::{Settings, Style};
pub use stroke::{Point, Stroke, StrokeKind};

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
