//! Land that can be asked for on any footprint.

use glam::Vec2;

use crate::{Bands, Cancelled, Dressing, Field, Footprint, Heightfield, Patch, Progress, River, Terrain};

/// A map that gives one part at a time, so that the whole need never be in memory. Footprints of one lattice
/// agree wherever they overlap.
pub trait Land: Sync {
    /// The distances from west to east and from north to south.
    fn extent_m(&self) -> Vec2;

    /// Ground at or below this height is under the sea.
    fn sea_level_m(&self) -> f32;

    /// The heights on `footprint`.
    fn patch(&self, footprint: Footprint, progress: &Progress) -> Result<Patch, Cancelled>;

    /// How much of each sample of `footprint` is lake, from 0 to 1, if the map has lakes.
    fn lakes(&self, footprint: &Footprint) -> Option<Field>;

    /// What its tree line and its snow line are measured between.
    fn bands(&self) -> Bands;

    /// Its running water, with at least all that shows on `footprint`.
    fn rivers(&self, footprint: &Footprint) -> Vec<River>;

    /// All that stands on it, at heights that are yet to be fitted to a patch.
    fn dressing(&self) -> &Dressing;

    /// What stands on `footprint`, from its north-west corner. The whole map also has what stands off it.
    fn dressing_on(&self, footprint: &Footprint) -> Dressing {
        if footprint.extent_m().abs_diff_eq(self.extent_m(), 0.5 * footprint.cell_m()) {
            return self.dressing().clone();
        }
        let mut part = self.dressing().part(|position_m| footprint.contains(position_m, 0.0));
        part.shift(|position_m| position_m - footprint.origin_m.as_vec2());
        part
    }

    /// The rivers on `footprint`, from its north-west corner, at the heights of their beds on its samples.
    fn rivers_on(&self, footprint: &Footprint) -> Vec<River> {
        let (rivers, cell_m) = (self.rivers(footprint), footprint.cell_m());
        let [least_m, most_m] = footprint.corners_m().map(|corner_m| corner_m.as_vec2());
        let corners_m = [least_m - 1e-3 * cell_m, most_m + 1e-3 * cell_m];
        let mut parts: Vec<_> = rivers.iter().flat_map(|river| river.clipped(corners_m)).collect();
        for station in parts.iter_mut().flat_map(|part| &mut part.stations) {
            station.position_m = station.position_m.clamp(least_m, most_m) - least_m;
            station.level_m = station.bed_m(cell_m);
        }
        parts
    }

    /// `footprint` as a map of its own.
    fn terrain(&self, footprint: Footprint, progress: &Progress) -> Result<Terrain, Cancelled> {
        self.patch(footprint, progress).map(|patch| self.terrain_of(patch))
    }

    /// The same for a patch that is built already.
    fn terrain_of(&self, Patch { footprint, heights_m }: Patch) -> Terrain {
        let ground = Heightfield::spanning(footprint.extent_m(), heights_m);
        // Its cells are square, which may make one side a little longer or shorter than the footprint's.
        let stretch = ground.extent_m() / footprint.extent_m();
        let (mut rivers, mut dressing) = (self.rivers_on(&footprint), self.dressing_on(&footprint));
        rivers
            .iter_mut()
            .flat_map(|river| &mut river.stations)
            .for_each(|station| station.position_m *= stretch);
        dressing.shift(|position_m| position_m * stretch);
        dressing.stand_on(|at_m| ground.surface_m(at_m), |_| true);
        Terrain {
            ground,
            sea_level_m: self.sea_level_m(),
            lakes: self.lakes(&footprint),
            rivers,
            dressing,
            bands: self.bands(),
        }
    }
}

/// A map as it is, with no new detail at any size.
impl Land for Terrain {
    fn extent_m(&self) -> Vec2 {
        self.ground.extent_m()
    }

    fn sea_level_m(&self) -> f32 {
        self.sea_level_m
    }

    fn patch(&self, footprint: Footprint, progress: &Progress) -> Result<Patch, Cancelled> {
        let heights_m = self.ground.heights_m.carried_bounded(&self.ground.footprint(), &footprint);
        progress.reach(1.0).map(|()| Patch { footprint, heights_m })
    }

    fn lakes(&self, footprint: &Footprint) -> Option<Field> {
        self.lakes.as_ref().map(|lakes| lakes.carried_bounded(&self.ground.footprint(), footprint))
    }

    fn bands(&self) -> Bands {
        self.bands
    }

    fn rivers(&self, _: &Footprint) -> Vec<River> {
        if self.rivers.is_empty() { self.streams() } else { self.rivers.clone() }
    }

    fn dressing(&self) -> &Dressing {
        &self.dressing
    }
}
