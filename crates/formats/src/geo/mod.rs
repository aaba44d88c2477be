//! From a survey's coordinates to metres on the ground, and to degrees.

mod crs;
pub(crate) mod keys;
mod units;
mod wkt;

use glam::{DAffine2, DVec2};

pub(crate) use self::crs::{AxisKind, Crs};
pub use self::units::{LengthUnit, MapUnit};

pub(crate) const EARTH_RADIUS_M: f64 = 6_371_000.0;
/// No survey in metres has cells finer than this.
pub(crate) const FINEST_CELL_M: f64 = 0.02;

/// From a sample's column and row to its coordinates, for rows that run east and follow southward.
pub(crate) fn north_up(north_west: DVec2, step: DVec2) -> DAffine2 {
    DAffine2::from_cols(step.x * DVec2::X, step.y * DVec2::NEG_Y, north_west)
}

/// The same for `transform`, which starts from the outer corner of the first cell and not from its middle.
pub(crate) fn centred(transform: DAffine2) -> DAffine2 {
    transform * DAffine2::from_translation(DVec2::splat(0.5))
}

/// The ground distance of a short step in longitude and latitude.
pub(crate) fn ground_m(step_deg: DVec2, latitude_deg: f64, radius_m: f64) -> f64 {
    (step_deg * DVec2::new(latitude_deg.to_radians().cos(), 1.0)).length().to_radians() * radius_m
}

/// The position of the last of `size` samples.
pub(crate) fn span(size: [usize; 2]) -> DVec2 {
    size.map(|samples| samples as f64 - 1.0).into()
}
