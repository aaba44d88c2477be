//! Which heights become black and white, and what the user should know of the result.

use std::io;

use ridgeline_terrain::Land;

use super::preset::{GameWorld, far_m, terrain_3d_scale};
use super::spool::Spool;
use super::{Export, ExportFormat, Fit, Preset};
use crate::Tiling;
use crate::scale::{Extent, Scale};

/// No engine takes a range of nothing, which flat ground would have.
const LEAST_RANGE_M: f32 = 1.0;

/// The room under the land and over it that a new range has, as shares of the relief.
const ROOM: [f32; 2] = [0.15, 0.25];

/// Godot's camera sees this far until it is told otherwise, and Unity's and Blender's less far.
const USUAL_FAR_M: f32 = 4000.0;

impl Export {
    /// Whether it is for an engine whose black and white are [`Export::range_m`].
    pub fn keeps_range(&self) -> bool {
        self.preset.is_some_and(|preset| preset.world().is_none())
            && self.format().is_ok_and(ExportFormat::has_levels)
    }

    /// The scale of the whole export, whose samples of `land` are in `spool`.
    pub(super) fn scale(&self, format: ExportFormat, land: &dyn Land, spool: &Spool) -> Scale {
        let ([lowest_m, highest_m], whole) = (spool.range_m, spool.footprint);
        let [min_m, max_m] = match (self.preset.and_then(Preset::world), self.range_m) {
            (Some(world), _) => self.range_in(world, [lowest_m, highest_m], land.sea_level_m()),
            _ if !format.has_levels() => [lowest_m, highest_m],
            (_, Some(range_m)) if self.preset.is_some() => holding(range_m, [lowest_m, highest_m]),
            (_, Some([black_m, white_m])) if black_m < white_m => {
                [black_m.min(lowest_m), white_m.max(highest_m)]
            }
            _ => [lowest_m, if highest_m > lowest_m { highest_m } else { lowest_m + LEAST_RANGE_M }],
        };
        let (extent_m, attribution) = (Extent::new(whole.extent_m()), self.attribution.clone());
        let georeference = self.georeference.as_ref().map(|map| match self.window_m {
            Some([north_west, south_east]) => {
                map.part(north_west / land.extent_m().as_dvec2(), south_east / land.extent_m().as_dvec2())
            }
            None => map.clone(),
        });
        Scale {
            min_m,
            max_m,
            extent_m,
            sea_level_m: land.sea_level_m(),
            attribution,
            georeference,
            size: None,
            shares_edges: None,
        }
    }

    fn range_in(
        &self,
        world: GameWorld,
        land_m @ [lowest_m, highest_m]: [f32; 2],
        sea_level_m: f32,
    ) -> [f32; 2] {
        let true_m @ [black_m, white_m] = world.range_m(land_m, sea_level_m, false);
        // Where the game places the sea, only its bed can be too low.
        let is_clipped = highest_m > white_m || lowest_m < black_m && world.sea_m.is_none();
        match self.fit {
            Fit::IfNeeded if is_clipped => world.range_m(land_m, sea_level_m, true),
            Fit::Always => world.range_m(land_m, sea_level_m, true),
            Fit::IfNeeded | Fit::Clip => true_m,
        }
    }

    /// What the engine will show differently from Ridgeline.
    pub(super) fn notes(
        &self,
        format: ExportFormat,
        tiling: Tiling,
        scale: &Scale,
        spool: &Spool,
    ) -> io::Result<Vec<String>> {
        let (mut notes, extent_m) = (Vec::new(), scale.extent_m.sides_m());
        let cell_m = spool.footprint.spacing_m.as_vec2();
        if self.preset == Some(Preset::Godot) && cell_m.max_element() > 1.01 * cell_m.min_element() {
            notes.push(
                "the cells are not square, and Terrain3D has one spacing; HTerrain's map scale takes both"
                    .into(),
            );
        }
        let shown = terrain_3d_scale(cell_m.max_element().into());
        if self.preset == Some(Preset::Godot) && !tiling.shares_edges && shown != 1.0 {
            notes.push(format!(
                "Terrain3D takes spacings from 0.25 to 100 m, so the numbers show the map at {:.0}% of its size; another export size may fit",
                100.0 * shown
            ));
        }
        if self.preset.is_none() && format.is_mesh() && extent_m.length() > USUAL_FAR_M {
            let far_m = far_m(tiling.size(), cell_m.as_dvec2().to_array());
            notes.push(format!(
                "an engine's camera will not show all of it until its far distance is about {far_m} m"
            ));
        }
        let Some(world) = self.preset.and_then(Preset::world) else { return Ok(notes) };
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
        let heights_m = spool.read([0, 0], tiling.tile_size)?.heights_m;
        let clipped = heights_m.cells().iter().filter(|height_m| !kept_m.contains(height_m)).count();
        if clipped > 0 {
            let percent = (100.0 * clipped as f32 / heights_m.cells().len() as f32).ceil();
            let advice = if self.fit == Fit::Clip {
                "; fitting the heights would keep all the land"
            } else {
                "; all of that is sea bed"
            };
            notes.push(format!(
                "heights are clipped on {percent}% of the map, as the game holds only {black_m:.0} to {white_m:.0} m{advice}"
            ));
        }
        Ok(notes)
    }
}

/// `range_m`, with each end that `land_m` is past moved well beyond it.
pub fn holding([black_m, white_m]: [f32; 2], [lowest_m, highest_m]: [f32; 2]) -> [f32; 2] {
    let [under_m, over_m] = roomy([lowest_m.min(black_m), highest_m.max(white_m)]);
    [if lowest_m < black_m { under_m } else { black_m }, if highest_m > white_m { over_m } else { white_m }]
}

/// A range in round numbers that holds these heights with room to spare.
pub fn roomy([lowest_m, highest_m]: [f32; 2]) -> [f32; 2] {
    let relief_m = (highest_m - lowest_m).max(20.0);
    let step_m = 10_f32.powf((relief_m / 20.0).log10().floor());
    [
        ((lowest_m - ROOM[0] * relief_m) / step_m).floor() * step_m,
        ((highest_m + ROOM[1] * relief_m) / step_m).ceil() * step_m,
    ]
}

impl GameWorld {
    /// The heights of black and white for land from `lowest_m` to `highest_m`.
    fn range_m(self, [lowest_m, highest_m]: [f32; 2], sea_level_m: f32, is_fitted: bool) -> [f32; 2] {
        // The height that is put at the game's sea, or at its floor, and how far up the range that is.
        let (anchor_m, anchor_share) = match (self.sea_m, is_fitted) {
            (Some(sea_m), false) => (sea_level_m, sea_m / self.top_m),
            // High land stands a little clear of the game's sea.
            (Some(sea_m), true) => (sea_level_m.max(lowest_m - 0.5 * sea_m), sea_m / self.top_m),
            (None, false) => (0.0, 0.0),
            (None, true) => (lowest_m, 0.0),
        };
        let needed_m = if is_fitted { (highest_m - anchor_m) / (1.0 - anchor_share) } else { 0.0 };
        let span_m = self.top_m.max(needed_m);
        let black_m = anchor_m - anchor_share * span_m;
        [black_m, black_m + span_m]
    }
}
