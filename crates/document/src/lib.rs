//! The document that every way of authoring edits.

mod appearance;
mod check;
mod eraser;
mod file;
mod frame;
mod ground;
mod history;
mod identity;
pub mod limits;
mod packed;
mod painting;
mod reference;
mod region;
mod reshape;
mod retouch;
mod scene;
mod script;
mod settings;
mod stored_map;
mod stroke;
mod stroke_kind;
mod text;
mod underlay;

use std::sync::Arc;

pub use appearance::Appearance;
pub use file::ProjectError;
pub use frame::Frame;
pub use ground::{Ground, Waters};
pub use history::{Edition, History};
pub use identity::{Identity, Tag};
pub use reference::Reference;
pub use reshape::Grip;
pub use retouch::{Effect, Lock, Retouch};
pub use ridgeline_scenery::{Climate, Layer, Rule};
use ridgeline_terrain::Erosion;
pub use ridgeline_terrain::{Species, Texture};
pub use scene::{Area, Clearing, Courses, Forest, Model, PlacedTown, Road, Scene, Solid, Town, Tree};
pub use script::{Script, World};
pub use settings::{COARSE_SAMPLES, Country, Settings, Style};
pub use stored_map::StoredMap;
pub use stroke::{Origin, Point, Stroke};
pub use stroke_kind::StrokeKind;
pub use text::decode_text;
pub use underlay::Underlay;

/// What a `.ridge` file holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Project {
    /// The user's work.
    pub document: Document,
    /// The ground as it was last made. The document's land is this, changed only where the sketch has changed since.
    pub ground: Option<Arc<Ground>>,
    /// Names the method and the weights that added detail to it when it was saved.
    pub detail: Option<String>,
}

/// Everything that the user edits and can undo. Clones share their strokes, retouches and maps.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    /// What the land is generated from.
    pub sketch: Sketch,
    /// The part of the world that is shown and exported, unless that is the sketch's own rectangle.
    pub frame: Option<Frame>,
    /// The heights of black and white in an engine's heightmap, once they have been settled.
    pub height_range_m: Option<[f32; 2]>,
    /// What is brushed onto the generated land, in order. The sketch's ground does not depend on it.
    pub retouches: Vec<Arc<Retouch>>,
    /// The kinds of ground that the user has added.
    pub layers: Vec<Layer>,
    /// How worn the land is. The sketch's ground does not depend on this either.
    pub erosion: Erosion,
    /// The roads that are brushed onto the land.
    pub roads: Vec<Arc<Road>>,
    /// The forests that are brushed onto the land.
    pub forests: Vec<Arc<Forest>>,
    /// The towns that are placed on the land.
    pub towns: Vec<PlacedTown>,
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

impl Document {
    /// Whether nothing is on the map that a change of its size would move or stretch.
    pub fn is_blank(&self) -> bool {
        let Self { sketch, frame, retouches, .. } = self;
        let has_marks = !sketch.strokes.is_empty() || !retouches.is_empty() || !self.scene().is_empty();
        !has_marks && sketch.base.is_none() && frame.is_none()
    }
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
