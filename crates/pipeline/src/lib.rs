//! From a document to terrain and scores. It touches no file and no window.

mod brushes;
mod build;
mod changes;
mod detail;
mod dress;
mod edit;
mod generator;
mod landforms;
mod lock;
mod procedural;
mod score;
mod survey;
mod tiles;
mod unshared;
mod until;
mod vicinity;
mod waters;

pub use build::{Landscape, build, build_whole};
pub use detail::{detail_name, detailer, has_other_detail};
pub use edit::reach_outlines;
pub use generator::{Generator, Stage};
pub use landforms::{USUAL_WIND_DEG, narrow_reach_m, narrow_strokes};
pub use procedural::{procedural_sketch, regrown};
pub use ridgeline_document::COARSE_SAMPLES;
pub use score::{Probabilities, Score, Scorer};
pub use survey::trace;
pub use tiles::TileCache;
pub use until::{Attempt, Ending, Goal, Search};

/// The generator's stages one by one, so that training feeds the network just as generating does.
pub mod stages {
    pub use crate::generator::{Guide, Outline};
    pub use crate::survey::traced_sketch;
}
