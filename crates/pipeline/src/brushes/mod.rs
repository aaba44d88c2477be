//! The sculpting brushes, on any part of the land.

mod banks;
mod brush;
mod reading;
#[cfg(test)]
mod tests;

use std::cell::OnceCell;
use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::Retouch;
use ridgeline_terrain::{Cancelled, Field, Footprint, Patch, Progress, River, Station, gap, smoothstep};

use self::banks::{RiverStretches, buries_streams, lake_bank_m};
use self::brush::Brush;
use self::reading::{Reading, level_of};
use crate::unshared::unshared;

/// A river whose bed has been dug away by more than this ends there, and starts again beyond.
const HIGHEST_SILL_M: f32 = 1.5;
/// A stream ends where a brush moves its bed by more than this.
const BURIED_M: f32 = 0.3;
/// Dabs that read at most the first of these many cells along a side share blocks of the second.
const DAB_CELLS: usize = 48;
const BLOCK_CELLS: usize = 160;
const MOST_BLOCKS: usize = 256;

/// The share of each sample of a footprint that is lake, if any is.
pub(crate) type Lakes<'a> = &'a dyn Fn(&Footprint) -> Option<Field>;

/// The land that brushes work on.
pub(crate) struct Unbrushed<'a> {
    pub(crate) land: &'a dyn Fn(Footprint) -> Result<Patch, Cancelled>,
    pub(crate) lakes: Lakes<'a>,
    pub(crate) brooks: &'a dyn Fn(&Footprint) -> Vec<River>,
}

/// What one map is sculpted with.
struct Task<'a> {
    land: &'a Unbrushed<'a>,
    /// As [`level_of`] gives it.
    level: u32,
    progress: &'a Progress,
}

/// The water that brushes spare on one footprint.
struct SparedWater {
    lakes: Option<Field>,
    brooks: RiverStretches,
}

/// Ground that brushes read one after another, so that each is laid on it only once.
struct Block {
    ground: Patch,
    water: OnceCell<SparedWater>,
    /// How many of them are on it.
    brushed: usize,
}

impl From<Patch> for Block {
    fn from(ground: Patch) -> Self {
        Self { ground, water: OnceCell::new(), brushed: 0 }
    }
}

/// The brushes of a map, in order.
#[derive(Default)]
pub(crate) struct Brushes {
    all: Vec<Arc<Brush>>,
    /// The coarse land before them, which the wide ones read so that they do the same at every size.
    plan: Option<Patch>,
    banks: RiverStretches,
}

impl Brushes {
    /// Those of `retouches` on the `plan` of a sketch of `extent_m`. Any that these have too keeps what it has read, unless that lies in one of the
    /// `changed` rectangles or under a brush that has changed. One that is near `changed_brooks` leaves other room.
    pub(crate) fn following(
        &self,
        retouches: &[Arc<Retouch>],
        extent_m: Vec2,
        plan: Patch,
        [changed, changed_brooks]: [Vec<[Vec2; 2]>; 2],
    ) -> Self {
        let mut changed = self.with_banks(changed);
        let wanted: HashSet<_> = retouches.iter().map(Arc::as_ptr).collect();
        let (kept, gone): (Vec<_>, Vec<_>) =
            self.all.iter().partition(|it| wanted.contains(&Arc::as_ptr(&it.retouch)));
        changed.extend(gone.iter().map(|brush| brush.zone.bounds_m()));
        let known: HashMap<_, _> = kept
            .chunk_by(|a, b| Arc::ptr_eq(&a.retouch, &b.retouch))
            .map(|it| (Arc::as_ptr(&it[0].retouch), it))
            .collect();
        let mut all = Vec::new();
        for retouch in retouches {
            let is_fresh = |brush: &&Arc<Brush>| {
                brush
                    .reading
                    .as_ref()
                    .is_none_or(|reading| changed.iter().all(|&it| !reading.widest().nears(it, 0.0)))
                    && changed_brooks.iter().all(|&it| gap(it, brush.zone.bounds_m()) > 0.0)
            };
            if let Some(pieces) =
                known.get(&Arc::as_ptr(retouch)).filter(|pieces| pieces.iter().all(is_fresh))
            {
                all.extend(pieces.iter().copied().cloned());
                continue;
            }
            for brush in Brush::all_of(retouch, extent_m, &plan.footprint) {
                changed.extend((!known.is_empty()).then(|| brush.zone.bounds_m()));
                all.push(Arc::new(brush));
            }
        }
        Self { all, plan: Some(plan), banks: RiverStretches::default() }
    }

    /// The rectangles in which these sculpt the land otherwise than `other` do.
    pub(crate) fn differences(&self, other: &Self) -> Vec<[Vec2; 2]> {
        unshared(&self.all, &other.all).map(|it| it.bounds_m()).collect()
    }

    /// The `changed` rectangles, with room for the bank that any of these would leave a pond there.
    pub(crate) fn with_banks(&self, mut changed: Vec<[Vec2; 2]>) -> Vec<[Vec2; 2]> {
        let banks: Vec<_> =
            self.all.iter().filter_map(|it| Some((it.zone.bounds_m(), lake_bank_m(&it.retouch)?))).collect();
        for corners_m in &mut changed {
            let near = banks.iter().filter(|&&(bounds_m, bank_m)| gap(bounds_m, *corners_m) < bank_m);
            let widest_m = near.map(|&(_, bank_m)| bank_m).fold(0.0, f32::max);
            *corners_m = [corners_m[0] - widest_m, corners_m[1] + widest_m];
        }
        changed
    }

    /// Makes room for `rivers`, and returns what is left of them. One that is drawn or traced keeps its bed, and a stream passes under ground that is built on it.
    pub(crate) fn spare(&mut self, rivers: Vec<River>, lakes: Lakes<'_>) -> Vec<River> {
        let mut all = Vec::new();
        for river in rivers {
            let corners_m = river.bounds_m();
            let near: Vec<_> = self
                .all
                .iter()
                .filter(|it| buries_streams(&it.retouch) && gap(it.zone.bounds_m(), corners_m) < 0.0)
                .collect();
            if near.is_empty() {
                all.push(river);
                continue;
            }
            let brushed_m = |it: &Station| {
                near.iter()
                    .fold(it.brink_m, |height_m, brush| brush.height_at_m(it.position_m, height_m, lakes))
            };
            let is_open = |it: &Station| {
                let is_levelled = || near.iter().any(|brush| brush.levels(it.position_m));
                river.kind.is_stroke() || brushed_m(it) - it.brink_m < BURIED_M && !is_levelled()
            };
            all.extend(river.parts(is_open).flat_map(|part| part.over(brushed_m, HIGHEST_SILL_M)));
        }
        self.banks = RiverStretches::of(&all);
        all
    }

    /// Sculpts `ground`, which is a part of `land`.
    pub(crate) fn apply(
        &self,
        ground: &mut Patch,
        land: &Unbrushed<'_>,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        let Some(plan) = &self.plan else { return Ok(()) };
        // Every map that is finer than all of them shares one reading.
        let finest = self.all.iter().map(|brush| brush.finest_level()).max();
        let level = level_of(&plan.footprint, &ground.footprint).min(finest.unwrap_or(0));
        let task = Task { land, level, progress };
        self.read(&ground.footprint, &task)?;
        self.sculpt(&self.all, ground, &OnceCell::new(), &task)
    }

    /// The same on the plan at any spacing, without the brushes that read finer land.
    pub(crate) fn plan(&self, ground: &mut Patch, land: &Unbrushed<'_>) -> Result<(), Cancelled> {
        let is_wide = |brush: &&Arc<Brush>| brush.reading.as_ref().is_none_or(Reading::is_wide);
        let wide: Vec<_> = self.all.iter().filter(is_wide).cloned().collect();
        let task = Task { land, level: 0, progress: &Progress::default() };
        self.plan.iter().try_for_each(|plan| self.read(&plan.footprint, &task))?;
        self.sculpt(&wide, ground, &OnceCell::new(), &task)
    }

    /// `lakes` on `footprint`, without what has been built over.
    pub(crate) fn drained(&self, mut lakes: Field, footprint: &Footprint) -> Field {
        for brush in self.all.iter().filter(|it| footprint.nears(it.zone.bounds_m(), footprint.cell_m())) {
            if let Some((corner, shares)) =
                brush.fill(footprint.cell_m()).and_then(|it| it.shares(footprint, 0.0))
            {
                lakes.update_part(corner, &shares, |lake, share| lake * smoothstep(1.0, 0.0, share));
            }
        }
        lakes
    }

    /// One that reads finer ground than the plan's is left off the plan, and off any ground that is as coarse.
    fn shows(&self, brush: &Brush, footprint: &Footprint) -> bool {
        let is_too_fine = brush.reading.as_ref().is_some_and(|reading| {
            !reading.is_wide()
                && (self.wide_plan(footprint).is_some() || footprint.cell_m() > brush.retouch.radius_m)
        });
        !is_too_fine && footprint.nears(brush.zone.bounds_m(), footprint.cell_m())
    }

    /// The plan, unless `footprint` is finer.
    fn wide_plan(&self, footprint: &Footprint) -> Option<&Patch> {
        self.plan.as_ref().filter(|plan| footprint.cell_m() > 0.9 * plan.footprint.cell_m())
    }

    fn sculpt(
        &self,
        brushes: &[Arc<Brush>],
        ground: &mut Patch,
        water: &OnceCell<SparedWater>,
        &Task { land, level, progress }: &Task<'_>,
    ) -> Result<(), Cancelled> {
        let footprint = ground.footprint;
        for brush in brushes.iter().filter(|brush| self.shows(brush, &footprint)) {
            progress.check()?;
            let SparedWater { lakes, brooks } = water.get_or_init(|| self.water(&footprint, land));
            brush.apply(ground, land, lakes.as_ref(), [&self.banks, brooks], level);
        }
        Ok(())
    }

    fn water(&self, footprint: &Footprint, land: &Unbrushed<'_>) -> SparedWater {
        let shown = self.all.iter().filter(|brush| self.shows(brush, footprint));
        let reach_m = shown.map(|brush| RiverStretches::reach_m(&brush.retouch)).fold(0.0, f32::max);
        let margin = (reach_m / footprint.cell_m()).ceil() as usize;
        let around =
            footprint.part([-(margin as isize); 2], footprint.size.map(|samples| samples + 2 * margin));
        SparedWater { lakes: (land.lakes)(footprint), brooks: RiverStretches::of(&(land.brooks)(&around)) }
    }

    /// Lets each brush that `footprint` depends on read its land.
    fn read(
        &self,
        footprint: &Footprint,
        task @ &Task { land, level, .. }: &Task<'_>,
    ) -> Result<(), Cancelled> {
        let mut unread = Vec::<(usize, &Reading, Footprint)>::new();
        for (index, brush) in self.all.iter().enumerate().rev() {
            let Some(reading) = brush.reading.as_ref().filter(|it| it.target(level).is_none()) else {
                continue;
            };
            if self.shows(brush, footprint) || unread.iter().any(|(.., later)| self.shows(brush, later)) {
                unread.push((index, reading, reading.footprint(level)));
            }
        }
        let (mut blocks, mut wide) = (HashMap::<_, Block>::new(), None);
        for &(index, reading, reads) in unread.iter().rev() {
            let Block { ground, water, brushed } = match self.wide_plan(&reads) {
                Some(plan) => wide.get_or_insert_with(|| Block::from(plan.clone())),
                None if reads.size.iter().any(|&samples| samples > DAB_CELLS) => {
                    &mut (land.land)(reads)?.into()
                }
                None => {
                    if blocks.len() > MOST_BLOCKS {
                        blocks.clear();
                    }
                    let corner = reads.corner().map(|at| at - at.rem_euclid(BLOCK_CELLS as isize));
                    match blocks.entry((reads.cell_m().to_bits(), corner)) {
                        Entry::Occupied(known) => known.into_mut(),
                        Entry::Vacant(place) => {
                            let lattice = Footprint { origin_m: glam::DVec2::ZERO, ..reads };
                            place.insert(
                                (land.land)(lattice.part(corner, [BLOCK_CELLS + DAB_CELLS; 2]))?.into(),
                            )
                        }
                    }
                }
            };
            self.sculpt(&self.all[std::mem::replace(brushed, index)..index], ground, water, task)?;
            reading.keep(level, self.all[index].target(reading, ground.resampled(reads), level));
        }
        Ok(())
    }
}
