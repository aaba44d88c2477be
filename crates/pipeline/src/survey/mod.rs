//! Editing real ground: a sketch with a base changes the survey only near the strokes that were edited.
//!
//! The change is worked out on the coarse grid and added to the survey at the size asked for, so the
//! survey keeps its own detail, and a sample that no edit reaches keeps its bits.

mod blend;
mod hills;
mod scar;
#[cfg(test)]
mod tests;
mod tracing;
mod water;

use ridgeline_document::{Base, Ground, Sketch};
use ridgeline_terrain::size_for;

pub(crate) use self::blend::blended;
use self::scar::Scar;
pub use self::tracing::{trace, traced_sketch};
use crate::changes::Changes;
use crate::{COARSE_SAMPLES, Generator, Stage};

/// Landforms smaller than this blur are texture, and larger ones are the shape of the land.
const TEXTURE_CELLS: f32 = 5.0;

/// The coarse survey with the edits of `sketch` made to it.
pub(crate) fn edited_ground(generator: &Generator, sketch: &Sketch, base: &Base, stage: Stage) -> Ground {
    let survey_m = base.map.resampled(size_for(sketch.settings.extent_m, COARSE_SAMPLES));
    let changes = Changes::between([&base.traced, &sketch.strokes], &sketch.settings, survey_m.span(), true);
    let mut heights_m = survey_m.clone();
    for scar in Scar::all(&changes, sketch, &survey_m) {
        scar.heal(&mut heights_m);
        let old_m = heights_m.detail(TEXTURE_CELLS);
        let mut new_m = old_m.clone();
        scar.graft(&mut new_m, &survey_m.detail(TEXTURE_CELLS));
        let change_m = new_m.zip(&old_m, |new_m, old_m| new_m - old_m);
        // No gully is cut so deep that the sea would show in it.
        let deepest_m = |height_m: f32| 0.7 * (height_m - sketch.settings.sea_level_m).max(0.0);
        heights_m.update(&change_m, |height_m, change_m| height_m + change_m.max(-deepest_m(height_m)));
    }
    hills::add(&mut heights_m, &changes.added, sketch.settings, generator, stage);
    let lakes = water::add(&mut heights_m, &changes.added, sketch.settings);
    Ground { lakes, ..Ground::new(sketch.clone(), heights_m, generator.version()) }
}
