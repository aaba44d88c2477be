//! Editing real ground: a sketch with a base changes the survey only near the strokes that were edited.
//!
//! The change is worked out on the coarse grid and added to the survey at the size asked for, so the
//! survey keeps its own detail, and a sample that no edit reaches keeps its bits.

mod blend;
mod edits;
mod land;
#[cfg(test)]
mod tests;
mod tracing;
mod water;

use ridgeline_document::{Base, Ground, Sketch};
use ridgeline_terrain::size_for;

pub(crate) use self::blend::blended;
use self::edits::Edits;
use self::land::Land;
pub use self::tracing::{trace, traced_sketch};
use crate::{COARSE_SAMPLES, Generator, Stage};

/// The coarse survey with the edits of `sketch` made to it.
pub(crate) fn edited_ground(generator: &Generator, sketch: &Sketch, base: &Base, stage: Stage) -> Ground {
    let survey_m = base.map.resampled(size_for(sketch.settings.extent_m, COARSE_SAMPLES));
    let edits = Edits::between(&base.traced, &sketch.strokes, survey_m.span());
    let mut land = Land::new(survey_m, sketch.settings);
    let mut lakes = None;
    if !edits.is_empty() {
        edits
            .removed
            .iter()
            .filter(|removed| !edits.is_redrawn(removed))
            .for_each(|removed| land.heal(removed));
        let crests = land.crests(&edits.added);
        land.raise(&crests);
        land.weather(generator, stage);
        land.meet(&crests);
        lakes = water::add(&mut land.heights_m, &edits.added, sketch, generator);
    }
    Ground { heights_m: land.heights_m, lakes, generator: generator.version() }
}
