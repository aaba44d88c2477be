//! The document that every way of authoring edits.

mod appearance;
mod eraser;
mod file;
mod history;
pub mod limits;
mod reference;
mod reshape;
mod retouch;
mod scene;
mod script;
mod settings;
mod stored_map;
mod stroke;
mod text;
mod underlay;

use std::sync::Arc;

pub use appearance::Appearance;
pub use file::ProjectError;
pub use history::History;
pub use reference::Reference;
pub use reshape::Grip;
pub use retouch::{Effect, Retouch};
use ridgeline_terrain::{Erosion, Field};
pub use ridgeline_terrain::{Species, Texture};
pub use scene::{Area, Courses, Forest, Model, Road, Scene, Solid, Town, Tree};
pub use script::{Script, World};
pub use settings::{Settings, Style};
pub use stored_map::StoredMap;
pub use stroke::{Point, Stroke, StrokeKind};
pub use text::decode_text;
pub use underlay::Underlay;

/// What a `.ridge` file holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Project {
    /// The user's work.
    pub document: Document,
    /// The ground that was generated from exactly this document's sketch.
    pub ground: Option<Arc<Ground>>,
    /// Names the method and the weights that added detail to it when it was saved.
    pub detail: Option<String>,
}

/// Everything that the user edits and can undo. Clones share their strokes, retouches and maps.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    /// What the land is generated from.
    pub sketch: Sketch,
    /// What is brushed onto the generated land, in order. The sketch's ground does not depend on it.
    pub retouches: Vec<Arc<Retouch>>,
    /// How worn the land is. The sketch's ground does not depend on this either.
    pub erosion: Erosion,
    /// The roads that are brushed onto the land.
    pub roads: Vec<Arc<Road>>,
    /// The forests that are brushed onto the land.
    pub forests: Vec<Arc<Forest>>,
    /// The text that describes part of the land, or all of it.
    pub script: Option<Arc<Script>>,
    /// What that text last described. Its strokes are in the sketch too, unless the user has changed them.
    pub world: Option<Arc<World>>,
    /// A map to draw over.
    pub reference: Option<Reference>,
    /// A picture to draw over.
    pub underlay: Option<Underlay>,
    /// How the land is lit and coloured.
    pub appearance: Appearance,
}

impl From<Sketch> for Document {
    fn from(sketch: Sketch) -> Self {
        Self { sketch, ..Self::default() }
    }
}

/// Everything that the generator reads. Clones share their strokes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sketch {
    /// What holds for the whole map.
    pub settings: Settings,
    /// In the order they were drawn.
    pub strokes: Vec<Arc<Stroke>>,
    /// Real ground that the strokes edit. Without it, they make all the land.
    pub base: Option<Arc<Base>>,
}

/// A surveyed map and the strokes that describe it. The land differs from the survey only near where a
/// sketch's strokes differ from these.
#[derive(Clone, Debug, PartialEq)]
pub struct Base {
    /// The name of the file that it came from.
    pub name: String,
    /// Its heights.
    pub map: Arc<StoredMap>,
    /// The strokes as they were traced.
    pub traced: Vec<Arc<Stroke>>,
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

impl Ground {
    /// Whether a project can hold it.
    fn is_finite(&self) -> bool {
        let mut samples = self.lakes.iter().chain([&self.heights_m]).flat_map(|field| field.cells());
        samples.all(|sample| sample.is_finite())
    }
}
