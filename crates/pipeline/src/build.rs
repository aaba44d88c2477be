//! From coarse ground to terrain of the size asked for.

use ridgeline_document::{Document, Ground, StrokeKind};
use ridgeline_terrain::{Heightfield, Terrain};

use crate::{retouch, survey};

/// The terrain of `document`, whose sketch's `ground` is generated already, on `[columns, rows]` samples.
pub fn build(document: &Document, ground: &Ground, size: [usize; 2]) -> Terrain {
    let Document { sketch, retouches, .. } = document;
    let ground = retouch::locked(ground, retouches);
    let heights_m = match &sketch.base {
        Some(base) => survey::blended(sketch, base, &ground, size),
        None => ground.heights_m.resampled(size),
    };
    let rivers = sketch.strokes.iter().filter(|stroke| stroke.kind == StrokeKind::River);
    let mut terrain = Terrain {
        ground: Heightfield::spanning(sketch.settings.extent_m, heights_m),
        sea_level_m: sketch.settings.sea_level_m,
        lakes: ground.lakes.as_ref().map(|lakes| lakes.resampled(size).map(|share| share.clamp(0.0, 1.0))),
        rivers: rivers.map(|river| river.points.iter().map(|point| point.position).collect()).collect(),
    };
    retouch::finish(&mut terrain, retouches, sketch.settings.extent_m);
    terrain
}
