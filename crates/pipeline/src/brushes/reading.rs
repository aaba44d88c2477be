//! The land that a smooth or an erode depends on.
//!
//! It is read no finer than the map that is being built. So however many dabs there are, all that they read
//! costs about as much as that map.

use std::sync::{Arc, Mutex, PoisonError};

use glam::Vec2;
use ridgeline_terrain::{Footprint, Patch};

const MOST_LEVELS: f32 = 16.0;
/// Interpolation needs this many cells beyond the last that is used.
const MARGIN_CELLS: f32 = 3.0;

pub(super) struct Reading {
    /// Where it is read, with the level of each, from the finest.
    footprints: Vec<(u32, Footprint)>,
    /// What the brush made of it, for a map of each level that has been built.
    targets: Mutex<Vec<(u32, Arc<Patch>)>>,
}

/// How many doublings of the `plan` a map on `footprint` counts as.
pub(super) fn level_of(plan: &Footprint, footprint: &Footprint) -> u32 {
    (plan.cell_m() / footprint.cell_m()).log2().round().clamp(1.0, MOST_LEVELS) as u32
}

impl Reading {
    /// Between two corners, at best about `spacing_m` apart, for a brush of `radius_m`.
    pub(super) fn of(plan: &Footprint, corners_m: [Vec2; 2], spacing_m: f32, radius_m: f32) -> Option<Self> {
        let level_for = |cell_m: f32| (plan.cell_m() / cell_m).log2().floor().clamp(0.0, MOST_LEVELS) as u32;
        let finest = level_for(spacing_m);
        let footprint = |level| {
            let lattice = plan.doubled(level);
            Some((level, lattice.clipped(corners_m, MARGIN_CELLS * lattice.cell_m())?.1))
        };
        let levels = level_for(radius_m).max(1).min(finest)..=finest;
        Some(Self {
            footprints: levels.rev().map(footprint).collect::<Option<_>>()?,
            targets: Mutex::default(),
        })
    }

    /// Whether it is of the plan itself, whatever is built.
    pub(super) fn is_wide(&self) -> bool {
        self.finest_level() == 0
    }

    pub(super) fn finest_level(&self) -> u32 {
        self.footprints[0].0
    }

    /// Where it is read for a map of `level`.
    pub(super) fn footprint(&self, level: u32) -> Footprint {
        self.footprints
            .iter()
            .find(|(own, _)| *own <= level)
            .map_or(self.widest(), |(_, footprint)| *footprint)
    }

    pub(super) fn widest(&self) -> Footprint {
        self.footprints[self.footprints.len() - 1].1
    }

    pub(super) fn target(&self, level: u32) -> Option<Arc<Patch>> {
        let targets = self.targets.lock().unwrap_or_else(PoisonError::into_inner);
        targets.iter().find(|(own, _)| *own == level || self.is_wide()).map(|(_, target)| Arc::clone(target))
    }

    pub(super) fn keep(&self, level: u32, target: Patch) {
        self.targets.lock().unwrap_or_else(PoisonError::into_inner).push((level, Arc::new(target)));
    }
}
