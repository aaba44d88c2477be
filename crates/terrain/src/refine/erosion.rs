//! Erosion as a finish: rock that slides, and rain that carries soil downhill.

use crate::rows::fill_rows;
use crate::{Cancelled, Drainage, Field, Grid, Heightfield, Link, Progress, smoothstep};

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

const STORMS: usize = 4;
const ERODIBILITY: f32 = 0.1;
/// Past this catchment a stream cuts no faster.
const LARGEST_CATCHMENT_CELLS: f32 = 150.0;
/// Below the first of these slopes a stream drops [`SETTLING`] of its load in each cell, and above the second none.
const PLAIN_SLOPES: [f32; 2] = [0.02, 0.15];
const SETTLING: f32 = 0.08;
/// The most that one storm leaves in a cell, before it is spread into a fan.
const DEEPEST_DROP_CELLS: f32 = 0.15;

impl Erosion {
    /// The values that each strength may take.
    pub const STRENGTHS: std::ops::RangeInclusive<f32> = 0.0..=1.0;

    /// Whether it changes nothing.
    pub fn is_none(self) -> bool {
        self == Self::default()
    }

    /// Lets what is too steep slide for `steps`, each of which moves it a cell at most. No rock is lost
    /// but what reaches `held_cells`, where water takes it.
    pub(super) fn slide(
        self,
        ground: &mut Heightfield,
        steps: usize,
        held_cells: &[usize],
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
            let mut slid_m = diffused(&ground.heights_m, &looseness);
            held_cells.iter().for_each(|&cell| slid_m[cell] = ground.heights_m[cell]);
            ground.heights_m = slid_m;
        }
        Ok(())
    }

    /// Lets rain cut valleys, carry what it cuts downstream, and drop it where it slows.
    pub(super) fn rain(
        self,
        ground: &mut Heightfield,
        sinks: &Grid<bool>,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        if self.hydraulic == 0.0 {
            return Ok(());
        }
        for _ in 0..STORMS {
            progress.check()?;
            let change_m = self.storm(ground, sinks);
            ground.heights_m.update(&change_m, |height_m, change_m| height_m + change_m);
        }
        Ok(())
    }

    fn storm(self, Heightfield { heights_m, cell_m }: &Heightfield, sinks: &Grid<bool>) -> Field {
        let drainage = Drainage::of(heights_m, Some(sinks));
        let catchment_cells = drainage.catchment_cells();
        // One implicit step of the stream-power law, from the outlets up (Braun and Willett, 2013).
        let mut eroded_m = heights_m.clone();
        for link @ Link { from, to } in drainage.downstream().rev() {
            let discharge = (catchment_cells[from].min(LARGEST_CATCHMENT_CELLS) - 1.0).sqrt();
            let power = ERODIBILITY * self.hydraulic * discharge / drainage.length_cells(link);
            eroded_m[from] = eroded_m[from].min((eroded_m[from] + power * eroded_m[to]) / (1.0 + power));
        }
        let mut cut_m = heights_m - &eroded_m;
        let (mut load_m, mut dropped_m) = (cut_m.clone(), cut_m.map(|_| 0.0));
        let fall_m = heights_m.blurred(1.5).steepness();
        for Link { from, to } in drainage.downstream() {
            let slowness = smoothstep(PLAIN_SLOPES[1], PLAIN_SLOPES[0], fall_m[from] / cell_m);
            dropped_m[from] =
                (SETTLING * slowness * load_m[from]).min(DEEPEST_DROP_CELLS * self.hydraulic * cell_m);
            load_m[to] += load_m[from] - dropped_m[from];
        }
        // The border is all outlets, which nothing erodes, so it goes with the samples just inside.
        cut_m.extend_to_border();
        &dropped_m.blurred(2.5) - &cut_m.blurred(0.65)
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
