//! Which heights become black and white, and what the user should know of the result.

use ridgeline_terrain::{Field, Terrain};

use super::preset::World;
use super::{Export, ExportFormat, Preset};
use crate::scale::{Extent, Scale};

/// No engine takes a range of nothing, which flat ground would have.
const LEAST_RANGE_M: f32 = 1.0;

impl Export {
    /// The scale of the whole map, whose exported samples are `heights_m`.
    pub(super) fn scale(&self, format: ExportFormat, terrain: &Terrain, heights_m: &Field) -> Scale {
        let (lowest_m, highest_m) = heights_m.range();
        let [min_m, max_m] = match (self.preset.and_then(Preset::world), self.range_m) {
            (Some(world), _) => self.range_in(world, [lowest_m, highest_m], terrain.sea_level_m),
            _ if !format.has_levels() => [lowest_m, highest_m],
            (_, Some([black_m, white_m])) if black_m < white_m => {
                [black_m.min(lowest_m), white_m.max(highest_m)]
            }
            _ => [lowest_m, if highest_m > lowest_m { highest_m } else { lowest_m + LEAST_RANGE_M }],
        };
        let (extent_m, attribution) = (Extent::new(terrain.ground.extent_m()), self.attribution.clone());
        Scale { min_m, max_m, extent_m, sea_level_m: terrain.sea_level_m, attribution }
    }

    fn range_in(&self, world: World, [lowest_m, highest_m]: [f32; 2], sea_level_m: f32) -> [f32; 2] {
        // The height that is put at the game's sea, or at its floor, and how far up the range that is.
        let (anchor_m, anchor_share) = match (world.sea_m, self.fits_heights) {
            (Some(sea_m), false) => (sea_level_m, sea_m / world.top_m),
            // High land stands a little clear of the game's sea.
            (Some(sea_m), true) => (sea_level_m.max(lowest_m - 0.5 * sea_m), sea_m / world.top_m),
            (None, false) => (0.0, 0.0),
            (None, true) => (lowest_m, 0.0),
        };
        let needed_m = if self.fits_heights { (highest_m - anchor_m) / (1.0 - anchor_share) } else { 0.0 };
        let span_m = world.top_m.max(needed_m);
        let black_m = anchor_m - anchor_share * span_m;
        [black_m, black_m + span_m]
    }

    /// What the engine will show differently from Ridgeline.
    pub(super) fn notes(&self, scale: &Scale, heights_m: &Field) -> Vec<String> {
        let (mut notes, extent_m) = (Vec::new(), scale.extent_m.sides_m());
        let cell_m = extent_m / heights_m.span();
        if self.preset == Some(Preset::Godot) && cell_m.max_element() > 1.01 * cell_m.min_element() {
            notes.push(
                "the cells are not square, and Terrain3D has one spacing; HTerrain's map scale takes both"
                    .into(),
            );
        }
        let Some(world) = self.preset.and_then(Preset::world) else { return notes };
        if (extent_m / world.side_m - 1.0).abs().max_element() > 0.01 {
            let ([width_m, length_m], side_m) = (extent_m.to_array(), world.side_m);
            notes.push(format!(
                "the game's map is {side_m} m square, so this one of {width_m:.0} by {length_m:.0} m is stretched to that"
            ));
        }
        let (black_m, white_m) = (scale.min_m, scale.max_m);
        let shown = world.top_m / (white_m - black_m);
        if shown < 0.999 {
            notes.push(format!("heights are squeezed to {:.0}% to fit the game", 100.0 * shown));
        }
        // Within a level of either end, nothing is lost.
        let kept_m = black_m - 0.01..=white_m + 0.01;
        let clipped = heights_m.cells().iter().filter(|height_m| !kept_m.contains(height_m)).count();
        if clipped > 0 {
            let percent = (100.0 * clipped as f32 / heights_m.cells().len() as f32).ceil();
            let advice = if self.fits_heights { "" } else { "; fitting the heights would keep all the land" };
            notes.push(format!(
                "heights are clipped on {percent}% of the map, as the game holds only {black_m:.0} to {white_m:.0} m{advice}"
            ));
        }
        notes
    }
}
