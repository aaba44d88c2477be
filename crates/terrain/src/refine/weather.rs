//! Eroding ground of any size so that it looks alike at all of them.

use super::gullies::gullies;
use super::{Land, doublings, stages};
use crate::{Cancelled, Field, Heightfield, Progress, size_for};

/// The large landforms are eroded on this many samples along the longer side.
const COARSE_SAMPLES: usize = 256;
/// Steps of thermal erosion on that grid, and at each doubling of it.
const COARSE_SLIDES: usize = 32;
const FINE_SLIDES: usize = 8;
/// The depth of the gullies that the heaviest rain adds to each octave, against the fall across a cell.
const RILLS: f32 = 0.2;
/// Worn ground climbs back to a set height over this many of its cells.
const SET_HEIGHT_CELLS: f32 = 10.0;

impl Land {
    /// Erodes the large landforms on a small copy, and then each finer octave that the ground has.
    pub(super) fn weather(&mut self, progress: &Progress) -> Result<(), Cancelled> {
        if self.erosion.is_none() {
            return Ok(());
        }
        let own = self.ground.heights_m.size();
        let enlargement = (self.ground.heights_m.span().max_element() / (COARSE_SAMPLES - 1) as f32).max(1.0);
        let coarse = if enlargement > 1.0 { size_for(self.extent_m, COARSE_SAMPLES) } else { own };
        let sizes = [vec![coarse], doublings(coarse, own)].concat();
        let mut change_m = Field::filled([1, 1], 0.0);
        for (size, progress) in stages(&sizes, &progress.part(0.0..0.7)) {
            let before_m = self.ground.heights_m.resampled(size);
            let mut worn = Heightfield::spanning(self.extent_m, &before_m + &change_m.resampled(size));
            let sinks = self.landmarks.sinks(&before_m);
            let water: Vec<_> = (0..sinks.cells().len()).filter(|&cell| sinks[cell]).collect();
            // Rock slides first, or it would bury what the rain has cut.
            let slides = if size == coarse { COARSE_SLIDES } else { FINE_SLIDES };
            self.erosion.slide(&mut worn, slides, &water, &progress)?;
            if size == coarse {
                self.erosion.rain(&mut worn, &sinks, &progress)?;
            }
            if self.erosion.hydraulic > 0.0 {
                let depth = RILLS * self.erosion.hydraulic;
                let depth_m = worn.heights_m.steepness().blurred(1.5).map(|fall_m| depth * fall_m);
                let cut_m =
                    gullies(&worn.heights_m, &depth_m, size.map(|samples| samples.div_ceil(2)), &progress)?;
                worn.heights_m.update(&cut_m, |height_m, cut_m| height_m + cut_m);
            }
            change_m = &worn.heights_m - &before_m;
        }
        self.landmarks.shift(&mut self.ground.heights_m, change_m);
        self.settle(SET_HEIGHT_CELLS * enlargement, None, &progress.part(0.7..1.0))
    }
}
