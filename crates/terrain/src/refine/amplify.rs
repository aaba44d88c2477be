//! Adding an octave of detail at each doubling.

use super::creases::creases;
use super::gullies::gullies;
use super::roughness::roughness;
use super::sediment::Silt;
use super::talus::Talus;
use super::{Land, stages};
use crate::{Cancelled, Field, Heightfield, Progress};

/// The strength of each new octave, the last also standing for any more. Real hillsides grow smoother as
/// they are seen closer.
const OCTAVES: [f32; 5] = [1.0, 0.95, 0.8, 0.66, 0.55];
/// After this many octaves the crests are sharp, and more than this share of sharpening would raise fins on them.
const ROUNDED_OCTAVES: usize = 2;
const RESHARPENING: f32 = 0.4;
/// How much deeper gullies are at the greatest hydraulic erosion.
const RAIN_GAIN: f32 = 0.25;
/// Gullies are no deeper on a wall than on this slope (58°).
const STEEPEST_SLOPE: f32 = 1.6;
/// Steps of thermal erosion on each new octave.
const SLIDES: usize = 3;
/// New detail gives way to a set height over this many cells.
const SET_HEIGHT_CELLS: f32 = 4.0;

impl Land {
    /// Brings the ground to each of `sizes` in turn.
    pub(super) fn amplify(
        &mut self,
        sizes: &[[usize; 2]],
        is_generated: bool,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        if sizes.is_empty() {
            return Ok(());
        }
        let source_span = self.ground.heights_m.span();
        let mut roughness = roughness(&self.ground, is_generated);
        // No rain falls on a sea bed. A survey's low ground, though, is as likely to be dry.
        if is_generated {
            let is_land = |height_m| f32::from(height_m > self.landmarks.sea_level_m);
            roughness.update(&self.ground.heights_m, |roughness, height_m| roughness * is_land(height_m));
        }
        let mut talus = Talus::default();
        for (octave, (size, progress)) in stages(sizes, progress).enumerate() {
            let mut fallen_m = talus.heap(&self.ground, &progress)?;
            self.landmarks.rivers.wash(&mut fallen_m);
            self.landmarks.shift(&mut self.ground.heights_m, fallen_m);

            let Heightfield { heights_m, cell_m } = &self.ground;
            let (from, cliff_m) = (heights_m.size(), STEEPEST_SLOPE * cell_m);
            let enlarged = Heightfield::spanning(self.extent_m, heights_m.resampled(size));
            let shrink = (enlarged.cell_m / cell_m).min(1.0);
            let fall_m = heights_m.steepness().blurred(0.8).map(|fall_m| shrink * fall_m.min(cliff_m));
            let strength =
                OCTAVES[octave.min(OCTAVES.len() - 1)] * (1.0 + RAIN_GAIN * self.erosion.hydraulic);
            // A step that is not a whole doubling adds a part of an octave.
            let depth = strength * (-shrink.log2()).min(1.2).sqrt();
            let mut depth_m =
                fall_m.zip(&roughness.resampled(from), |fall_m, roughness| depth * roughness * fall_m);
            talus.shelter(&mut depth_m);
            self.ground = enlarged;
            progress.reach(0.08)?;

            self.carve(
                if octave < ROUNDED_OCTAVES { 1.0 } else { RESHARPENING },
                depth_m,
                &progress.part(0.08..0.65),
            )?;
            let cells_per_source_cell = (self.ground.heights_m.span() / source_span).element_product();
            let silt = Silt { fall_m: fall_m.blurred(1.0), cells_per_source_cell };
            self.settle(SET_HEIGHT_CELLS, Some(&silt), &progress.part(0.65..1.0))?;
        }
        Ok(())
    }

    /// Sharpens freshly enlarged ground, and cuts gullies into it. `depth_m` has the size that it had before.
    fn carve(&mut self, sharpening: f32, depth_m: Field, progress: &Progress) -> Result<(), Cancelled> {
        let heights_m = &mut self.ground.heights_m;
        self.landmarks.shift(heights_m, creases(heights_m, sharpening));
        progress.reach(0.1)?;
        let cut_m = gullies(
            heights_m,
            &depth_m.resampled(heights_m.size()),
            depth_m.size(),
            &progress.part(0.1..1.0),
        )?;
        self.landmarks.shift(heights_m, cut_m);
        if self.erosion.thermal > 0.0 {
            let mut worn = self.ground.clone();
            self.erosion.slide(&mut worn, SLIDES, &[], progress)?;
            worn.heights_m.update(&self.ground.heights_m, |worn_m, height_m| worn_m - height_m);
            self.landmarks.shift(&mut self.ground.heights_m, worn.heights_m);
        }
        Ok(())
    }
}
