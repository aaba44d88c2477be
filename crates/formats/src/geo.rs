//! From a survey's coordinates to metres on the ground.

const EARTH_RADIUS_M: f64 = 6_371_000.0;

/// The ground distances of steps in longitude and in latitude.
pub(crate) fn spacing_m([across_deg, down_deg]: [f64; 2], latitude_deg: f64) -> [f32; 2] {
    [across_deg * latitude_deg.to_radians().cos(), down_deg]
        .map(|degrees| (degrees.to_radians() * EARTH_RADIUS_M) as f32)
}

/// Whether a survey could have this spacing. A header that gives another is not believed.
pub(crate) fn is_plausible(spacing_m: &[f32; 2]) -> bool {
    spacing_m.iter().all(|spacing_m| (1e-4..1e7).contains(spacing_m))
}

/// Whether a file that does not say is in degrees, from its cell size and its distance from the equator.
pub(crate) fn looks_like_degrees(step: f64, y: f64) -> bool {
    step < 0.02 && y.abs() <= 90.0
}

/// The metres on the ground in one metre of Web Mercator, this far north of the equator.
pub(crate) fn web_mercator_scale(northing_m: f64) -> f64 {
    const PROJECTION_RADIUS_M: f64 = 6_378_137.0;
    (northing_m / PROJECTION_RADIUS_M).cosh().recip()
}
