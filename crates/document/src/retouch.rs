//! Brushes that work on the finished land, and not on what it is generated from.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::Vec2;

use crate::Ground;

/// One gesture of the flatten, smooth or lock brush, kept as a line so that it builds at any size.
#[derive(Clone, Debug, PartialEq)]
pub struct Retouch {
    /// What it does to the land under it.
    pub effect: Effect,
    /// At least one position, from the west and the north edge, 0 to 1.
    pub path: Vec<Vec2>,
    /// As a share of the map's longer side. Beyond it, the effect fades into the land around.
    pub radius: f32,
}

impl Retouch {
    /// The values that [`Retouch::radius`] may take.
    pub(crate) const RADII: RangeInclusive<f32> = 0.002..=0.25;
    /// A radius that suits a town.
    pub const DEFAULT_RADIUS: f32 = 0.03;
}

/// What a [`Retouch`] does.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Levels the land, for a town or an airfield.
    Flatten {
        /// The height of the level ground.
        height_m: f32,
    },
    /// Wears away whatever is much smaller than the brush.
    Smooth,
    /// Keeps the land as this ground has it, whatever becomes of the seed and the strokes. Give it the
    /// sketch's ground at the time. Where locks overlap, the earlier wins.
    Lock(Arc<Ground>),
}

impl Effect {
    /// What the project file calls it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Flatten { .. } => "flatten",
            Self::Smooth => "smooth",
            Self::Lock(_) => "lock",
        }
    }
}
