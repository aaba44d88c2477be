//! The line between land and sea, which detail keeps to.

use crate::headlands::headland;
use crate::{Field, Patch, River, lerp, smoothstep};

/// Land keeps at least this share of its height over the sea, and the sea of its depth.
const LEAST_SHARE: f32 = 0.1;
/// A ragged coast keeps more, or what it gains would all be beach.
const RAGGED_SHARE: f32 = 0.4;
/// It lies up to this far out, in cells of the coarse ground. It never lies further in, where houses may stand.
const HEADLAND_CELLS: f32 = 1.1;
/// It stays where it was within the first of these distances of a river's mouth, and is free past the second.
const MOUTH_CELLS: [f32; 2] = [1.3, 2.8];

/// That of one whole map.
pub(super) struct Coast {
    /// The ground as it was.
    ground: Patch,
    sea_level_m: f32,
    /// Where it is ragged, how far each sample of that ground may rise.
    headlands_m: Option<Field>,
}

impl Coast {
    /// That of `ground`, unless all of it is well above the sea or under it.
    pub(super) fn of(ground: &Patch, sea_level_m: f32) -> Option<Self> {
        let (lowest_m, highest_m) = ground.heights_m.range();
        // Enlarging may ring this far under the lowest sample.
        let reached_m = lerp(lowest_m, highest_m, -0.02)..highest_m;
        reached_m.contains(&sea_level_m).then(|| Self {
            ground: ground.clone(),
            sea_level_m,
            headlands_m: None,
        })
    }

    /// Gives it headlands and islets that are smaller than its cells, but for where `rivers` end.
    pub(super) fn roughen(&mut self, rivers: &[River]) {
        let (Patch { footprint, heights_m }, sea_level_m) = (&self.ground, self.sea_level_m);
        let to_shore_cells = heights_m.map(|height_m| height_m > sea_level_m).signed_distance_cells(3);
        let mut rises_m = heights_m.steepness().zip(&to_shore_cells, |fall_m, cells| {
            HEADLAND_CELLS
                * fall_m
                * if cells > 0.0 { smoothstep(1.5, 0.5, cells) } else { smoothstep(-2.5, -1.5, cells) }
        });
        let [held_m, free_m] = MOUTH_CELLS.map(|cells| cells * footprint.cell_m());
        for mouth in rivers.iter().filter_map(|river| river.stations.last()) {
            for (at, way_m, _) in footprint.samples_near([mouth.position_m; 2], free_m) {
                rises_m[at] *= smoothstep(held_m, free_m, way_m.length());
            }
        }
        self.headlands_m = Some(rises_m);
    }

    /// Puts it back on any part of the map. Even samples that keep their side of sea level would move the line between them.
    pub(super) fn restore(&self, Patch { footprint, heights_m }: &mut Patch) {
        let (coarse, mut was_m) = (&self.ground.footprint, self.ground.resampled(*footprint).heights_m);
        if let Some(headlands_m) = &self.headlands_m {
            let rises_m = headlands_m.carried_bounded(coarse, footprint);
            for (cell, rise_m) in rises_m.cells().iter().enumerate().filter(|(_, rise_m)| **rise_m > 0.0) {
                let position_m = footprint.position_m((cell % footprint.size[0], cell / footprint.size[0]));
                was_m[cell] += rise_m * headland(position_m, coarse.cell_m());
            }
        }
        let land_share = if self.headlands_m.is_some() { RAGGED_SHARE } else { LEAST_SHARE };
        heights_m.update(&was_m, |height_m, was_m| match was_m > self.sea_level_m {
            true => height_m.max(lerp(self.sea_level_m, was_m, land_share)),
            false => height_m.min(lerp(self.sea_level_m, was_m, LEAST_SHARE)),
        });
    }
}
