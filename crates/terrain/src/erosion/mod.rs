//! Erosion as a finish: rock that slides, and rain that carries soil downhill. Each step reaches a bounded
//! number of cells.

mod brush;
mod creases;
mod dissection;
mod gullies;
mod runoff;
mod slopes;
mod slump;
#[cfg(test)]
mod tests;

use glam::Vec2;

pub use self::brush::rain_cut_m;
pub(crate) use self::creases::creases;
pub(crate) use self::dissection::dissection_m;
pub(crate) use self::gullies::gullies;
use self::runoff::runoff;
use crate::grid::rows::fill_rows;
use crate::{Cancelled, Field, Footprint, Grid, Heightfield, Patch, Progress, size_for, smoothstep};

/// How worn the land is. Each strength is from 0, untouched, to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Erosion {
    /// Steep ground crumbles and slides, until it lies at its angle of repose.
    pub thermal: f32,
    /// Rain deepens the valleys, and leaves their soil on the plains.
    pub hydraulic: f32,
}

/// The angle of repose at the least and the greatest thermal strength, as slopes: 40° and 17°.
const REPOSE_SLOPES: [f32; 2] = [0.84, 0.3];
/// The share of the excess slope that slides in a step. Past a quarter, the steps overshoot.
const SLIDE: f32 = 0.2;

/// The large landforms are eroded on this many samples along the longer side.
const COARSEST_COPY_SAMPLES: usize = 256;
/// Steps of thermal erosion on that grid, and at each doubling of it.
const COARSE_SLIDES: usize = 32;
const FINE_SLIDES: usize = 8;
/// The depth of the gullies that the heaviest rain adds to each octave, against the fall across a cell.
const RILLS: f32 = 0.2;

const STORMS: usize = 4;
/// What one storm cuts from an even slope, against the fall across a cell. Gathered water cuts more.
const ERODIBILITY: f32 = 0.2;
/// Past this many times an even slope's water, a stream cuts no faster.
const LARGEST_DISCHARGE: f32 = 12.0;
/// Below the first of these slopes water drops all of its load, and above the second none.
const PLAIN_SLOPES: [f32; 2] = [0.02, 0.15];
/// The most that one storm leaves in a cell, before it is spread into a fan.
const DEEPEST_DROP_CELLS: f32 = 0.15;

impl Erosion {
    /// The values that each strength may take.
    pub const STRENGTHS: std::ops::RangeInclusive<f32> = 0.0..=1.0;

    /// Whether it changes nothing.
    pub fn is_none(self) -> bool {
        self == Self::default()
    }

    /// How far it moves each sample of `ground`, on a map of `extent_m`. The large landforms are worn on a small copy and then each
    /// finer octave in turn, so that the result looks alike at any size. Rock that slides into `water` is lost.
    pub(crate) fn wear(
        self,
        ground: &Patch,
        extent_m: Vec2,
        water: impl Fn(&Patch) -> Grid<bool>,
        progress: &Progress,
    ) -> Result<Field, Cancelled> {
        let (own, longer) = (
            ground.heights_m.size(),
            (extent_m.max_element() / ground.footprint.cell_m()).round() as usize + 1,
        );
        let copies = std::iter::successors(Some(COARSEST_COPY_SAMPLES), |samples| Some(2 * samples - 1));
        let copies =
            copies.take_while(|&samples| samples == COARSEST_COPY_SAMPLES || 6 * samples < 5 * longer);
        let copies = copies.filter(|&samples| samples < longer);
        let footprints = copies.map(|samples| Footprint::whole(extent_m, size_for(extent_m, samples)));
        let mut change_m = Field::filled([1, 1], 0.0);
        for (octave, footprint @ Footprint { size, .. }) in footprints.chain([ground.footprint]).enumerate() {
            let before = ground.resampled(footprint);
            let heights_m = &before.heights_m + &change_m.resampled(size);
            let mut worn = Heightfield { heights_m, cell_m: footprint.cell_m() };
            // Rock slides first, or it would bury what the rain has cut.
            self.slide(
                &mut worn,
                if octave == 0 { COARSE_SLIDES } else { FINE_SLIDES },
                &water(&before),
                progress,
            )?;
            if self.hydraulic > 0.0 {
                for _ in 0..if octave == 0 { STORMS } else { 0 } {
                    worn.heights_m = &worn.heights_m + &self.storm(&worn, progress)?;
                }
                let depth_m =
                    worn.heights_m.steepness().blurred(1.5).map(|fall_m| RILLS * self.hydraulic * fall_m);
                worn.heights_m = &worn.heights_m
                    + &gullies(&worn.heights_m, &depth_m, &footprint, &progress.part(0.0..0.0))?;
            }
            change_m = &worn.heights_m - &before.heights_m;
            progress.reach((size[0] * size[1]) as f32 / (own[0] * own[1]) as f32)?;
        }
        Ok(change_m)
    }

    /// Lets what is too steep slide for `steps`, each of which moves it a cell at most. No rock is lost
    /// but what reaches the samples that are `held`, where water takes it.
    fn slide(
        self,
        ground: &mut Heightfield,
        steps: usize,
        held: &Grid<bool>,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        if self.thermal == 0.0 {
            return Ok(());
        }
        let repose_m =
            ground.cell_m * REPOSE_SLOPES[0] * (REPOSE_SLOPES[1] / REPOSE_SLOPES[0]).powf(self.thermal);
        // Cliffs exceed any angle of repose, so the strength must also set how fast they crumble.
        let rate = 0.5 * SLIDE * self.thermal;
        for _ in 0..steps {
            progress.check()?;
            // Measuring the whole gradient, and not each neighbour's drop, keeps cones round.
            let mut looseness = ground.heights_m.steepness();
            looseness
                .cells_mut()
                .iter_mut()
                .for_each(|fall_m| *fall_m = rate * (1.0 - repose_m / fall_m.max(repose_m)));
            let slid = diffused(&ground.heights_m, &looseness)
                .zip(held, |slid_m, is_held| (!is_held).then_some(slid_m));
            ground.heights_m.update(&slid, |height_m, slid_m| slid_m.unwrap_or(height_m));
        }
        Ok(())
    }

    /// What one storm changes. It cuts by the stream-power law, and drops its load where the slope eases.
    fn storm(
        self,
        Heightfield { heights_m, cell_m }: &Heightfield,
        progress: &Progress,
    ) -> Result<Field, Cancelled> {
        // Water that is rolled on a second time has gathered from twice as far.
        let carried = |load: &Field| runoff(heights_m, |cell| load[cell], progress);
        let discharge = carried(&runoff(heights_m, |_| 1.0, progress)?)?;
        let cut_m = discharge.zip(&heights_m.steepness(), |discharge, fall_m| {
            ERODIBILITY * self.hydraulic * discharge.min(LARGEST_DISCHARGE).sqrt() * fall_m
        });
        let dropped_m =
            carried(&carried(&cut_m)?)?.zip(&heights_m.blurred(1.5).steepness(), |load_m, fall_m| {
                let slowness = smoothstep(PLAIN_SLOPES[1], PLAIN_SLOPES[0], fall_m / cell_m);
                (slowness * load_m).min(DEEPEST_DROP_CELLS * self.hydraulic * cell_m)
            });
        Ok(&dropped_m.blurred(2.5) - &cut_m.blurred(0.65))
    }
}

/// One step in which neighbours even out their heights by the sum of their `rates`.
fn diffused(heights: &Field, rates: &Field) -> Field {
    let [columns, rows] = heights.size();
    fill_rows(heights.size(), |y, out| {
        let (here, rate) = (heights.row(y), rates.row(y));
        out.copy_from_slice(here);
        let mut exchange = |first: usize, count: usize, beside: &[f32], its_rate: &[f32]| {
            let own = here[first..].iter().zip(&rate[first..]);
            for ((out, (here, rate)), (beside, its_rate)) in
                out[first..][..count].iter_mut().zip(own).zip(beside.iter().zip(its_rate))
            {
                *out += (rate + its_rate) * (beside - here);
            }
        };
        exchange(0, columns - 1, &here[1..], &rate[1..]);
        exchange(1, columns - 1, here, rate);
        for beside in [y.saturating_sub(1), (y + 1).min(rows - 1)] {
            exchange(0, columns, heights.row(beside), rates.row(beside));
        }
    })
}
