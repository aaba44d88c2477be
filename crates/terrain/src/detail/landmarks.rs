//! What new detail and erosion must leave as it was: coasts, level ground, set heights and rivers.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::Vec2;

use super::coast::Coast;
use crate::rivers::open;
use crate::shores::Shores;
use crate::{
    Cancelled, Erosion, Field, Footprint, Grid, Patch, Progress, River, carve, smoothstep, soft_clamped,
};

/// A lake's bank climbs to the land over this many cells of each level.
const BANK_CELLS: f32 = 1.5;
/// Worn ground climbs back to a set height over this share of the map's longer side.
const WORN_SUMMIT: f32 = 0.04;
/// New detail gives way to a set height over this many cells.
const SUMMIT_CELLS: f32 = 4.0;

/// No new detail overtops the tallest peak within this many cells of the coarse ground.
const CROWN_CELLS: f32 = 20.0;

/// The landmarks of one whole map.
pub struct Landmarks {
    pub(super) sea_level_m: f32,
    coast: Option<Coast>,
    pub(super) shores: Option<Shores>,
    /// Each place, and its height.
    summits_m: Vec<(Vec2, f32)>,
    /// Those of them that are the tallest peak, each with how far that is kept clear.
    crowns_m: Vec<(Vec2, f32, f32)>,
    /// Those whose beds are cut.
    pub rivers: Vec<River>,
    pub(super) gullies: Vec<River>,
}

impl Landmarks {
    /// Those of `ground`, which keeps its height at `summits_m`. It has no rivers yet.
    pub fn of(ground: &Patch, sea_level_m: f32, is_generated: bool, summits_m: &[Vec2]) -> Self {
        let on_map = summits_m.iter().filter(|&&position_m| ground.footprint.contains(position_m, 0.0));
        Self {
            sea_level_m,
            coast: Coast::of(ground, sea_level_m),
            shores: Shores::of(ground, sea_level_m, is_generated),
            summits_m: on_map.map(|&position_m| (position_m, ground.height_at_m(position_m))).collect(),
            crowns_m: Vec::new(),
            rivers: Vec::new(),
            gullies: Vec::new(),
        }
    }

    /// Takes any summit of the height `tallest_m` or more, on cells of `cell_m`, for the highest land around.
    pub fn crown(&mut self, tallest_m: f32, cell_m: f32) {
        let is_tallest =
            |&&(_, height_m): &&(Vec2, f32)| tallest_m - height_m < 0.002 * (tallest_m - self.sea_level_m);
        self.crowns_m = self
            .summits_m
            .iter()
            .filter(is_tallest)
            .map(|&(at_m, height_m)| (at_m, height_m, CROWN_CELLS * cell_m))
            .collect();
    }

    /// Eases `change_m` off wherever it would raise `ground` past the tallest peak.
    fn spare_crowns(&self, Patch { footprint, heights_m }: &Patch, change_m: &mut Field) {
        for &(position_m, top_m, reach_m) in &self.crowns_m {
            for (at, way_m, _) in footprint.samples_near([position_m; 2], reach_m) {
                let (room_m, rise_m) = ((top_m - heights_m[at]).abs(), change_m[at].max(0.0));
                change_m[at] -= (rise_m - soft_clamped(rise_m, room_m))
                    * smoothstep(reach_m, 0.7 * reach_m, way_m.length());
            }
        }
    }

    /// Wears down all the `ground` of a map of `extent_m` but its landmarks. Rock that slides into `beds` is carried away.
    pub fn erode(
        &self,
        ground: &mut Patch,
        extent_m: Vec2,
        erosion: Erosion,
        beds: &[River],
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        if !erosion.is_none() {
            let change_m = erosion.wear(ground, extent_m, |copy| self.water(copy, beds), progress)?;
            self.shift(&mut ground.heights_m, &change_m);
            self.raise_summits(ground, WORN_SUMMIT * extent_m.max_element());
            self.restore(ground);
        }
        Ok(())
    }

    /// The samples of some ground that are sea, level, or under one of `beds`.
    pub(super) fn water(&self, Patch { footprint, heights_m }: &Patch, beds: &[River]) -> Grid<bool> {
        let mut water = heights_m.map(|height_m| height_m <= self.sea_level_m);
        if let Some((_, cover)) = self.shores_on(footprint) {
            water.update(&cover, |is_sea, cover| is_sea || cover >= 0.5);
        }
        for ends in beds.iter().flat_map(|bed| bed.stations.array_windows::<2>()) {
            let line_m = ends.map(|station| station.position_m);
            footprint
                .samples_near(line_m, FRAC_1_SQRT_2 * footprint.cell_m())
                .for_each(|(at, ..)| water[at] = true);
        }
        water
    }

    /// The level ground and its cover of `footprint`, if any is near that.
    fn shores_on(&self, footprint: &Footprint) -> Option<(&Shores, Field)> {
        let shores = self.shores.as_ref()?;
        Some((shores, shores.cover(footprint)?))
    }

    /// Adds `change_m` to `heights_m`, easing off toward sea level.
    pub(super) fn shift(&self, heights_m: &mut Field, change_m: &Field) {
        heights_m.update(change_m, |height_m, change_m| {
            height_m + soft_clamped(change_m, 0.9 * (height_m - self.sea_level_m).abs())
        });
    }

    /// Brings all of a map's `ground` back to the set heights, over `reach_m` or a few cells around each.
    pub(super) fn raise_summits(&self, ground: &mut Patch, reach_m: f32) {
        let reach_m = reach_m.max(SUMMIT_CELLS * ground.footprint.cell_m());
        for &(position_m, height_m) in &self.summits_m {
            let shortfall_m = height_m - ground.smooth_height_at_m(position_m);
            for (at, way_m, _) in ground.footprint.samples_near([position_m; 2], reach_m) {
                ground.heights_m[at] += shortfall_m * smoothstep(reach_m, 0.0, way_m.length());
            }
        }
    }

    /// Adds new `relief` to `ground`, but for what would move a coast or a set height.
    pub(super) fn add(&self, ground: &mut Patch, mut relief: Patch) {
        self.spare_summits(&mut relief);
        self.spare_crowns(ground, &mut relief.heights_m);
        self.shift(&mut ground.heights_m, &relief.heights_m);
    }

    /// Fades new `relief` out toward each set height.
    fn spare_summits(&self, Patch { footprint, heights_m: relief_m }: &mut Patch) {
        let reach_m = SUMMIT_CELLS * footprint.cell_m();
        for &(position_m, _) in &self.summits_m {
            for (at, way_m, _) in footprint.samples_near([position_m; 2], reach_m) {
                relief_m[at] *= smoothstep(0.0, reach_m, way_m.length());
            }
        }
    }

    pub(super) fn open_gullies(&self, ground: &mut Patch) {
        open(&self.gullies, ground, self.sea_level_m);
    }

    /// Puts the coasts, the rivers and the level ground back on any part of the map.
    pub fn restore(&self, ground: &mut Patch) {
        self.coast.iter().for_each(|coast| coast.restore(ground));
        let shores = self.shores_on(&ground.footprint);
        shores.iter().for_each(|(shores, cover)| shores.hem(ground, cover));
        if !self.rivers.is_empty() {
            carve(&self.rivers, ground, self.sea_level_m);
        }
        shores.iter().for_each(|(shores, cover)| shores.lay(ground, cover, BANK_CELLS));
    }

    /// Puts back the edges of the water, which resampling blurs.
    pub(super) fn sharpen(&self, ground: &mut Patch) {
        self.coast.iter().for_each(|coast| coast.restore(ground));
        self.shores_on(&ground.footprint).iter().for_each(|(shores, cover)| shores.lay(ground, cover, 0.0));
    }

    /// Makes the coast and the lakes ragged, as those of a wide map must be from close by.
    pub(super) fn roughen_shores(&mut self) {
        self.shores.iter_mut().for_each(|shores| shores.is_frayed = true);
        self.coast.iter_mut().for_each(|coast| coast.roughen(&self.rivers));
    }
}
