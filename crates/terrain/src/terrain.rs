//! Ground with its water and all that stands on it.

use crate::{Bands, Dressing, Field, Heightfield, Patch, River, Watershed};

/// Finished land: what is shown, scored and exported.
#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    /// The ground, sea bed included. As in a survey, a lake's height is that of its surface.
    pub ground: Heightfield,
    /// Ground at or below this height is under the sea.
    pub sea_level_m: f32,
    /// How much of each sample of the ground is lake, from 0 to 1, if there are lakes.
    pub lakes: Option<Field>,
    /// The running water.
    pub rivers: Vec<River>,
    /// What stands on it.
    pub dressing: Dressing,
    /// What its tree line and its snow line are measured between.
    pub bands: Bands,
}

impl Terrain {
    /// Bare ground with no water but the sea.
    pub fn new(ground: Heightfield, sea_level_m: f32) -> Self {
        let bands = Bands::of(&ground, sea_level_m);
        Self { ground, sea_level_m, lakes: None, rivers: Vec::new(), dressing: Dressing::default(), bands }
    }

    /// The streams that its rain gathers into.
    pub fn streams(&self) -> Vec<River> {
        let (ground, footprint) = (&self.ground, self.ground.footprint());
        let size = Watershed::size_for(footprint.size);
        let coarse = Patch::whole(footprint.extent_m(), ground.heights_m.resampled_bounded(size));
        let mut streams =
            Watershed::new(&coarse, footprint.extent_m(), self.sea_level_m, false).rivers(Vec::new());
        for stream in &mut streams {
            stream.follow(&footprint, |at_m| ground.height_at_m(at_m), coarse.footprint.cell_m());
        }
        streams
    }

    /// The same with [`Terrain::streams`] as its rivers.
    #[must_use]
    pub fn with_streams(self) -> Self {
        Self { rivers: self.streams(), ..self }
    }
}
