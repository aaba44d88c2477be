//! Brushes that work on the finished land, and not on what it is generated from.

use std::sync::Arc;

use glam::Vec2;

use crate::{Document, Ground, Stroke};

/// One gesture of the flatten, smooth or lock brush, kept as a line so that it builds at any size.
#[derive(Clone, Debug, PartialEq)]
pub struct Retouch {
    /// What it does to the land under it.
    pub effect: Effect,
    /// At least one position, from the west and the north edge, 0 to 1.
    pub path: Vec<Vec2>,
    /// Beyond it, the effect fades into the land around.
    pub radius_m: f32,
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
    /// Keeps the land as it was, whatever becomes of the seed and the strokes. Where locks overlap, the earlier wins.
    Lock(Lock),
}

/// The land as it was when a lock was brushed.
#[derive(Clone, Debug, PartialEq)]
pub struct Lock {
    /// The coarse ground.
    pub ground: Arc<Ground>,
    /// The narrow strokes on it.
    pub strokes: Vec<Arc<Stroke>>,
}

impl Document {
    /// Those of its retouches that are locks.
    pub fn locks(&self) -> impl Iterator<Item = &Arc<Retouch>> {
        self.retouches.iter().filter(|retouch| matches!(retouch.effect, Effect::Lock(_)))
    }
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
