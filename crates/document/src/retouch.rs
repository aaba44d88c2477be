//! Brushes that work on the finished land, and not on what it is generated from.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_terrain::Zone;

use crate::{Document, Ground, Identity, StoredMap, Stroke, Tag};

/// One gesture of a brush, kept as a line so that it builds at any size.
#[derive(Clone, Debug, PartialEq)]
pub struct Retouch {
    /// What it does to the land under it.
    pub effect: Effect,
    /// At least one position, from the west and the north edge, 0 to 1.
    pub path: Vec<Vec2>,
    /// How hard the pen was pressed at each of them, from 0 to 1. A mouse leaves none.
    pub pressures: Vec<f32>,
    /// Half the width of the brush.
    pub radius_m: f32,
    /// How much of its effect it has, from 0 to 1.
    pub strength: f32,
    /// From 0 for a hard edge to 1 for the softest.
    pub falloff: f32,
    /// Its name.
    pub tag: Tag,
    /// Which one it is.
    pub identity: Identity,
}

/// What a [`Retouch`] does.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Lifts the land.
    Raise {
        /// If negative, it lowers it.
        rise_m: f32,
    },
    /// Levels the land, for a town or an airfield.
    Flatten {
        /// The height of the level ground.
        height_m: f32,
    },
    /// Wears away whatever is much smaller than the brush.
    Smooth,
    /// An even slope straight from the first point to the last, with banks.
    Ramp {
        /// Those of its ends.
        heights_m: [f32; 2],
    },
    /// Cuts slopes into level steps.
    Terrace {
        /// From one to the next.
        step_m: f32,
    },
    /// Adds bumps that are smaller than the brush.
    Roughen,
    /// Lets rain cut gullies.
    Erode,
    /// Covers the ground.
    Paint {
        /// Its place among [all the layers](Document::layer_names). With none, it brings back the automatic ones.
        layer: Option<usize>,
    },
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

impl Retouch {
    /// One at full strength, with its usual falloff.
    pub fn new(effect: Effect, path: Vec<Vec2>, radius_m: f32) -> Self {
        let (falloff, tag, identity) = (effect.usual_falloff(), Tag::default(), Identity::fresh());
        Self { effect, path, pressures: Vec::new(), radius_m, strength: 1.0, falloff, tag, identity }
    }

    /// It has all of its effect out to the first of these distances from its path, and none beyond the second.
    pub fn edges_m(&self) -> [f32; 2] {
        let Self { radius_m, falloff, .. } = *self;
        match self.effect {
            Effect::Ramp { heights_m: [from_m, to_m] } => {
                let bank_m = (to_m - from_m).abs() / self.bank_slope() + 3.0 * radius_m;
                [radius_m + 0.6 * bank_m, radius_m + bank_m]
            }
            Effect::Flatten { .. } => [radius_m, radius_m * (1.0 + 3.0 * falloff)],
            Effect::Smooth => [-falloff, falloff].map(|aside| radius_m * (1.1 + aside)),
            _ => [-falloff, falloff].map(|aside| radius_m * (1.0 + aside)),
        }
    }

    /// The rise for each metre of the banks of a ramp.
    pub fn bank_slope(&self) -> f32 {
        3.0 / (1.0 + 5.0 * self.falloff)
    }

    /// What lies within `edges_m` of its path on a sketch of `extent_m`, from `origin_m`.
    pub fn zone(&self, extent_m: Vec2, origin_m: Vec2, edges_m: [f32; 2]) -> Zone {
        let path_m = self.path.iter().map(|position| position * extent_m - origin_m).collect();
        Zone::along(path_m, self.pressures.clone(), edges_m)
    }

    /// Gives it the path of `line`. Pressures belong to points, so they go unless there are as many.
    pub fn follow(&mut self, line: &Stroke) {
        self.path = line.path();
        if self.pressures.len() != self.path.len() {
            self.pressures.clear();
        }
    }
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
            Self::Raise { .. } => "raise",
            Self::Flatten { .. } => "flatten",
            Self::Smooth => "smooth",
            Self::Ramp { .. } => "ramp",
            Self::Terrace { .. } => "terrace",
            Self::Roughen => "roughen",
            Self::Erode => "erode",
            Self::Paint { .. } => "paint",
            Self::Lock(_) => "lock",
        }
    }

    /// The [falloff](Retouch::falloff) that suits it.
    pub fn usual_falloff(&self) -> f32 {
        match self {
            Self::Raise { .. } => 0.9,
            Self::Paint { .. } => 0.25,
            _ => 0.5,
        }
    }
}

impl Document {
    /// The different maps of its stamps, those under its locks too.
    pub fn stamps(&self) -> Vec<Arc<StoredMap>> {
        let locked = self
            .retouches
            .iter()
            .flat_map(|it| if let Effect::Lock(lock) = &it.effect { &lock.strokes[..] } else { &[] });
        let mut maps = Vec::new();
        for map in self.sketch.strokes.iter().chain(locked).filter_map(|stroke| stroke.map.as_ref()) {
            if !maps.contains(map) {
                maps.push(Arc::clone(map));
            }
        }
        maps
    }
}
