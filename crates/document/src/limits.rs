//! What a document may hold. A project file past a limit is refused, and the editor stays within them.

use std::fmt::Display;
use std::ops::RangeInclusive;

use glam::Vec2;
use ridgeline_scenery::{MOST_LAYERS, Material};

/// The length of each side of a map.
pub const EXTENT_M: RangeInclusive<f32> = 100.0..=2_000_000.0;
/// How many times longer than its shorter side a map's longer side may be.
pub const ASPECT: f32 = 8.0;
/// Any height that the user sets.
pub const HEIGHT_M: RangeInclusive<f32> = -20_000.0..=20_000.0;
/// Each coordinate of a point. The map spans 0 to 1.
pub const POSITION: RangeInclusive<f32> = -1.0..=2.0;
/// The width of a stroke.
pub const WIDTH_M: RangeInclusive<f32> = 0.5..=8_000_000.0;
/// The radius of a brush.
pub const RADIUS_M: RangeInclusive<f32> = 0.1..=2_000_000.0;
/// Strokes in a sketch.
pub const STROKES: usize = 10_000;
/// Points in all of a sketch's strokes.
pub(crate) const POINTS: usize = 1_000_000;
/// Retouches in a document.
pub(crate) const RETOUCHES: usize = 20_000;
/// Locks among them.
pub(crate) const LOCKS: usize = 1000;
/// Regions in a sketch. The generator runs once more for each.
pub(crate) const REGIONS: usize = 32;
/// Layers of the user's own.
pub const LAYERS: usize = MOST_LAYERS - Material::ALL.len();
/// Letters in the name of a layer.
pub const LAYER_NAME_LETTERS: usize = 32;
/// Letters in any other name.
pub const NAME_LETTERS: usize = 100;
/// Different maps in the stamps of a document.
pub const STAMPS: usize = 100;
/// Samples along each side of one.
pub const STAMP_SAMPLES: usize = 1025;
/// From one terrace to the next.
pub const STEP_M: RangeInclusive<f32> = 0.1..=20_000.0;
/// The rise for each metre that a road may be held to.
pub const GRADE: RangeInclusive<f32> = 0.01..=2.0;
/// Points in all of a document's retouches.
pub(crate) const RETOUCH_POINTS: usize = 1_000_000;
/// Models, trees and houses on the land, as [`Scene::object_count`](crate::Scene::object_count) counts them.
pub const OBJECTS: usize = 1_000_000;
/// Roads in a scene.
pub(crate) const ROADS: usize = 1000;
/// Forests in a scene.
pub(crate) const FORESTS: usize = 1000;
/// Towns that are placed by hand.
pub(crate) const TOWNS: usize = 1000;
/// Points in all of a document's brushed roads and forests.
pub(crate) const SCENE_POINTS: usize = 100_000;
/// The width of a road.
pub const ROAD_WIDTH_M: RangeInclusive<f32> = 1.0..=100.0;
/// How close a forest's trees stand.
pub const TREES_PER_HECTARE: RangeInclusive<f32> = 0.0001..=2500.0;
/// The height of a tree.
pub const TREE_HEIGHT_M: RangeInclusive<f32> = 0.5..=150.0;
/// The age of a tree.
pub const TREE_AGE_YEARS: RangeInclusive<f32> = 0.0..=5000.0;
/// Samples along each side of a stored map.
pub(crate) const MAP_SAMPLES: RangeInclusive<usize> = 2..=8193;
/// Samples along each side of a coarse ground: its own, and a map's worth to either side.
pub(crate) const GROUND_SAMPLES: usize = 3 * crate::COARSE_SAMPLES + 2;
/// How far from zero a coarse ground may lie.
pub(crate) const GROUND_M: f32 = 1e6;
/// Stations on all of its rivers.
pub(crate) const STATIONS: usize = 20_000_000;
/// The length of a project file: room for the largest stored map, however badly it compresses.
pub const FILE_BYTES: usize = 512 << 20;

/// A value that a document cannot hold. The message names it and gives what is allowed.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LimitError(pub(crate) String);

impl LimitError {
    pub(crate) fn within(self, whole: impl Display) -> Self {
        Self(format!("{whole}: {self}"))
    }
}

/// Passes if `value`, which the file calls `name`, is `allowed`. NaN never is.
pub(crate) fn check<T>(name: &str, value: T, allowed: RangeInclusive<T>) -> Result<(), LimitError>
where
    T: PartialOrd + Display,
{
    let (least, most) = (allowed.start(), allowed.end());
    require(allowed.contains(&value), || format!("{name} is {value}, but must be from {least} to {most}"))
}

pub(crate) fn check_range(
    name: &str,
    range: &RangeInclusive<f32>,
    allowed: RangeInclusive<f32>,
) -> Result<(), LimitError> {
    check(&format!("the first of {name}"), *range.start(), allowed.clone())?;
    check(&format!("the second of {name}"), *range.end(), *range.start()..=*allowed.end())
}

pub(crate) fn require(holds: bool, complaint: impl FnOnce() -> String) -> Result<(), LimitError> {
    if holds { Ok(()) } else { Err(LimitError(complaint())) }
}

pub(crate) fn check_position(position: Vec2) -> Result<(), LimitError> {
    check("x", position.x, POSITION)
        .and_then(|()| check("y", position.y, POSITION))
        .map_err(|error| LimitError(format!("{error} (the map spans 0 to 1)")))
}
