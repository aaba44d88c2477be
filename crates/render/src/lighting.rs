//! Where sunlight and skylight reach. Both cost a few passes over the map, and nothing per frame.

use std::f32::consts::SQRT_2;

use glam::Vec3;
use ridgeline_terrain::{Field, smoothstep};

/// The tangent of the sun's elevation, 27°. It stands in the south-west, so that its rays run along
/// the grid's diagonals.
const SUN_SLOPE: f32 = 0.5;

pub(crate) fn direction_to_sun() -> Vec3 {
    Vec3::new(-1.0, SUN_SLOPE * SQRT_2, 1.0).normalize()
}

/// From 0, in shadow, to 1.
pub(crate) fn sunlight(heights_cells: &Field) -> Field {
    const PENUMBRA_CELLS: f32 = 0.7;
    let [columns, rows] = heights_cells.size();
    let mut shadow_top = heights_cells.clone();
    for y in (0..rows - 1).rev() {
        for x in 1..columns {
            shadow_top[(x, y)] = shadow_top[(x, y)].max(shadow_top[(x - 1, y + 1)] - SUN_SLOPE * SQRT_2);
        }
    }
    shadow_top.zip(heights_cells, |top, ground| smoothstep(PENUMBRA_CELLS, 0.0, top - ground)).blurred(0.6)
}

/// From near 0, at the bottom of a pit, to 1 under an open sky.
///
/// How far a place lies below the mean of its surroundings, over their radius, is about the slope
/// up to its horizon.
pub(crate) fn skylight(heights_cells: &Field) -> Field {
    let mut horizon = Field::filled(heights_cells.size(), 0.0);
    for share_of_map in [0.006, 0.02, 0.06] {
        let radius_cells = (share_of_map * heights_cells.span().max_element()).max(1.0);
        let prominence = heights_cells.detail(radius_cells);
        horizon.update(&prominence, |slope, prominence| slope + (-prominence / radius_cells).max(0.0));
    }
    horizon.map(|slope| 1.0 / (1.0 + 1.1 * slope))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tower_casts_its_shadow_north_east_as_far_as_the_sun_is_low() {
        let tower =
            Field::from_fn([64, 64], |x, y| 10.0 * f32::from(x.abs_diff(20) < 4 && y.abs_diff(44) < 4));
        let sunlight = sunlight(&tower);
        assert!(sunlight[(33, 31)] < 0.01);
        assert!(sunlight[(41, 23)] > 0.99 && sunlight[(12, 52)] > 0.99);
    }

    #[test]
    fn a_gorge_sees_less_sky_than_its_rim() {
        let skylight = skylight(&Field::from_fn([64, 64], |x, _| x.abs_diff(32).min(6) as f32));
        assert!(skylight[(32, 32)] < 0.5 && skylight[(40, 32)] > 0.95);
    }
}
