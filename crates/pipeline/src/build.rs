//! From coarse ground to terrain of the size asked for.

use ridgeline_document::{Ground, Sketch};
use ridgeline_terrain::{Heightfield, Terrain};

/// The terrain of `sketch`, whose coarse `ground` is generated already, on `[columns, rows]` samples.
pub fn build(sketch: &Sketch, ground: &Ground, size: [usize; 2]) -> Terrain {
    Terrain {
        ground: Heightfield::spanning(sketch.settings.extent_m, ground.heights_m.resampled(size)),
        sea_level_m: sketch.settings.sea_level_m,
        lakes: ground.lakes.as_ref().map(|lakes| lakes.resampled(size).map(|share| share.clamp(0.0, 1.0))),
    }
}
