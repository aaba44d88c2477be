//! Where sunlight and skylight reach. Both cost a few passes over the map, and nothing per frame.

use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use ridgeline_terrain::{Field, Grid, smoothstep};

use crate::Look;
use crate::texture::{Texel, texel};

/// A map with fewer cells across than this is lit at twice its size.
const COARSE_CELLS: f32 = 400.0;

pub(crate) fn direction_to_sun(look: Look) -> Vec3 {
    let (east, north) = look.sun_bearing_deg.to_radians().sin_cos();
    let height_deg = look.sun_height_deg.clamp(*Look::SUN_HEIGHTS_DEG.start(), *Look::SUN_HEIGHTS_DEG.end());
    Vec3::new(east, height_deg.to_radians().tan(), -north).normalize()
}

/// A low sun is redder, having lost its blue to more air. It is also brighter, as the eye adapts to it.
pub(crate) fn sun_colour(to_sun: Vec3) -> Vec3 {
    let scattered = Vec3::new(0.0, 0.07, 0.19) / (to_sun.y + 0.06);
    1.95 / (to_sun.y + 0.08).powf(0.6) * (-scattered).exp()
}

/// The shader's `light_map`, with normals from `surface_cells` and shade from `coarse_cells`.
pub(crate) fn light_map(surface_cells: &Field, coarse_cells: &Field, to_sun: Vec3) -> Grid<Texel> {
    // Slopes taken across two coarse cells would round off every crest.
    let enlargement = if surface_cells.span().max_element() < COARSE_CELLS { 2 } else { 1 };
    let size = surface_cells.size().map(|samples| (samples - 1) * enlargement + 1);
    let [surface, sunlight, skylight] =
        [surface_cells, &sunlight(coarse_cells, to_sun), &skylight(coarse_cells)]
            .map(|field| field.resampled(size));
    Grid::from_fn(size, |x, y| {
        let slope = surface.gradient(x, y) * enlargement as f32;
        let normal = 0.5 + 0.5 * Vec3::new(-slope.x, 1.0, -slope.y).normalize();
        texel(Vec4::new(normal.x, normal.z, sunlight[(x, y)], skylight[(x, y)]))
    })
}

/// From 0, in shadow, to 1.
///
/// One sweep away from the sun carries the top of the shadow from cell to cell. It does so for four
/// suns, one above the other, so that a shadow softens as it lengthens.
fn sunlight(heights_cells: &Field, to_sun: Vec3) -> Field {
    const SUNS: Vec4 = Vec4::new(0.88, 0.96, 1.04, 1.12);
    const SOFTNESS_CELLS: f32 = 0.6;
    let [columns, rows] = heights_cells.size();
    let step = to_sun / to_sun.xz().abs().max_element();
    let Vec2 { x: sideways, y: forward } = step.xz().abs();
    let from_sun =
        |index: usize, count: usize, toward: f32| if toward > 0.0 { count - 1 - index } else { index };

    let mut light = Field::filled([columns, rows], 0.0);
    // Both rows start with a place off the map, which shades nothing.
    let mut before = vec![Vec4::splat(heights_cells.range().0); columns + 1];
    let mut tops = before.clone();
    for row in 0..rows {
        for column in 0..columns {
            let at = (from_sun(column, columns, step.x), from_sun(row, rows, step.z));
            let sunward = if sideways > forward {
                tops[column].lerp(before[column], forward)
            } else {
                before[column + 1].lerp(before[column], sideways)
            };
            let ground = Vec4::splat(heights_cells[at]);
            tops[column + 1] = ground.max(sunward - step.y * SUNS);
            light[at] =
                (1.0 - (tops[column + 1] - ground) / SOFTNESS_CELLS).max(Vec4::ZERO).element_sum() / 4.0;
        }
        std::mem::swap(&mut before, &mut tops);
    }
    light.blurred(0.6).map(|light| smoothstep(0.0, 1.0, light))
}

/// From near 0, at the bottom of a pit, to 1 under an open sky.
///
/// How far a place lies below the mean of its surroundings, over their radius, is about the slope
/// up to its horizon.
fn skylight(heights_cells: &Field) -> Field {
    let mut horizon = Field::filled(heights_cells.size(), 0.0);
    for share_of_map in [0.002, 0.006, 0.02, 0.06] {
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
    fn a_tower_casts_its_shadow_away_from_the_sun_as_far_as_the_sun_is_low() {
        let tower = Field::from_fn([81, 81], |x, y| 10.0 * f32::from(x.abs_diff(40).max(y.abs_diff(40)) < 6));
        for sun_bearing_deg in [0.0, 70.0, 135.0, 235.0, 270.0, 340.0] {
            let to_sun = direction_to_sun(Look { sun_bearing_deg, ..Look::default() });
            let sunlight = sunlight(&tower, to_sun);
            let behind = |cells: f32| sunlight.sample(40.0 - cells * to_sun.xz().normalize());
            assert!(behind(14.0) < 0.01, "{sun_bearing_deg}");
            assert!(behind(33.0) > 0.99 && behind(-12.0) > 0.99, "{sun_bearing_deg}");
        }
    }

    #[test]
    fn a_gorge_sees_less_sky_than_its_rim() {
        let skylight = skylight(&Field::from_fn([64, 64], |x, _| x.abs_diff(32).min(6) as f32));
        assert!(skylight[(32, 32)] < 0.5 && skylight[(40, 32)] > 0.95);
    }
}
