//! Level ground, cell by cell.

use ridgeline_document::StrokeKind;
use ridgeline_terrain::{Field, Grid};

/// A cell of a lake or a basin.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::generator) struct Flat {
    pub(in crate::generator) level_m: f32,
    pub(in crate::generator) kind: StrokeKind,
}

/// Brings `heights_m` to the level of each flat.
pub(in crate::generator) fn flatten(heights_m: &mut Field, flats: Option<&Grid<Option<Flat>>>) {
    if let Some(flats) = flats {
        heights_m.update(flats, |height_m, flat| flat.map_or(height_m, |flat| flat.level_m));
    }
}
