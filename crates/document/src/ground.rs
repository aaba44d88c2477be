//! The coarse ground that a project keeps.

use glam::{DVec2, Vec2};
use ridgeline_terrain::{Bands, Erosion, Field, Footprint, Heightfield, River};

use crate::Sketch;

/// The coarse ground, with the sketch that it answers to. An edit changes it only within its reach, and
/// new weights or another processor's rounding cannot change it at all.
#[derive(Clone, Debug, PartialEq)]
pub struct Ground {
    /// About 256 samples along the longer side of the sketch's rectangle, and then the margins.
    pub heights_m: Field,
    /// How much of each sample is lake, from 0 to 1, if there are lakes.
    pub lakes: Option<Field>,
    /// How many cells it reaches past that rectangle to the west and north, and to the east and south.
    pub margins: [[usize; 2]; 2],
    /// Names the generator and the weights that first made it.
    pub generator: String,
    /// Its settings and its base, and the strokes that have shaped it. Narrow strokes join later.
    pub sketch: Sketch,
    /// What its tree line and its snow line are measured between.
    pub bands: Bands,
    /// Its running water, once that is settled.
    pub waters: Option<Waters>,
}

/// The rivers and streams of some ground.
#[derive(Clone, Debug, PartialEq)]
pub struct Waters {
    /// How worn the ground was that they were found on.
    pub erosion: Erosion,
    /// In metres from the north-west corner of the sketch's rectangle.
    pub rivers: Vec<River>,
}

// A project holds only finite ground, and saying so lets two `Arc`s of one ground be equal without a look inside.
impl Eq for Ground {}

impl Ground {
    /// `heights_m` over the rectangle of `sketch`, with no water yet.
    pub fn new(sketch: Sketch, heights_m: Field, generator: impl Into<String>) -> Self {
        let map = Heightfield::spanning(sketch.settings.extent_m, heights_m);
        let bands = Bands::of(&map, sketch.settings.sea_level_m);
        let (heights_m, generator) = (map.heights_m, generator.into());
        Self { heights_m, lakes: None, margins: [[0; 2]; 2], generator, sketch, bands, waters: None }
    }

    /// Its samples along each side of the sketch's rectangle.
    pub fn own_size(&self) -> [usize; 2] {
        [0, 1].map(|axis| self.heights_m.size()[axis] - self.margins[0][axis] - self.margins[1][axis])
    }

    /// Where its samples lie when that rectangle has these sides.
    pub fn footprint(&self, extent_m: Vec2) -> Footprint {
        let own = Footprint::between([DVec2::ZERO, extent_m.as_dvec2()], self.own_size());
        own.part(self.margins[0].map(|cells| -(cells as isize)), self.heights_m.size())
    }

    /// Whether a project can hold it.
    pub(crate) fn is_finite(&self) -> bool {
        let mut samples = self.lakes.iter().chain([&self.heights_m]).flat_map(|field| field.cells());
        let mut stations =
            self.waters.iter().flat_map(|waters| &waters.rivers).flat_map(|river| &river.stations);
        samples.all(|sample| sample.is_finite())
            && stations
                .all(|it| (it.position_m.element_sum() + it.level_m + it.brink_m + it.width_m).is_finite())
    }
}
