//! The heights of black and white in an engine's heightmap, which stay as they are while the land is edited.

use ridgeline_document::{Document, Ground};
use ridgeline_formats::{holding, roomy};

/// The detail may take the land this share of the range past its coarse ground.
const DETAIL: f32 = 0.02;

/// The range that `document` keeps, or else one that suits its settings or its survey. If its `ground` has
/// outgrown that, it is wider, with room to spare again.
pub fn height_range_m(document: &Document, ground: &Ground) -> [f32; 2] {
    let settings = &document.sketch.settings;
    let usual = || match &document.sketch.base {
        Some(base) => roomy(base.map.heights_m.range().into()),
        None => roomy([settings.sea_level_m, settings.peak_height_m()]),
    };
    let (lowest_m, highest_m) = ground.heights_m.range();
    let detail_m = if document.height_range_m.is_some() { 0.0 } else { DETAIL * (highest_m - lowest_m) };
    holding(document.height_range_m.unwrap_or_else(usual), [lowest_m - detail_m, highest_m + detail_m])
}
