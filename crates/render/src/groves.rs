//! The squares of land near the eye on which trees stand. The shader decides which of them grow.

use glam::{Mat4, Vec2, Vec3, Vec3Swizzles};

use crate::mesh::TileInstance;
use crate::{RenderScene, bounds};

/// Along each side of a grove. The shader's `GROVE_TREES`.
pub(crate) const GROVE_TREES: usize = 32;
/// Each tree is one triangle.
pub(crate) const GROVE_VERTICES: u32 = (3 * GROVE_TREES * GROVE_TREES) as u32;
/// The most that a frame draws.
pub(crate) const MOST_GROVES: usize = 160;
/// The shader's `GROVE_M`.
const GROVE_M: f32 = 256.0;
/// How far off a tree still stands, in its own heights. The shader's `tree_range_m`.
const RANGE: f32 = 140.0;

/// The groves in view and in range, nearest first.
pub(crate) fn groves(scene: &RenderScene, eye_m: Vec3, clip_from_world: Mat4) -> Vec<TileInstance> {
    let (land, painting) = (scene.land, &scene.cover.painting);
    let palettes = painting.climates.iter().map(|(_, climate)| climate.palette()).chain([painting.palette]);
    let tallest_m = palettes.map(|palette| palette.tree_height_m).fold(0.0, f32::max);
    let range_m = RANGE * tallest_m;
    let [first, last] = [-range_m, range_m].map(|offset_m| {
        ((eye_m.xz() + offset_m).clamp(Vec2::ZERO, land.extent_m) / GROVE_M)
            .to_array()
            .map(|count| count as u32)
    });
    let corners = (first[1]..=last[1]).flat_map(|y| (first[0]..=last[0]).map(move |x| [x, y]));
    let mut groves: Vec<_> = corners
        .filter_map(|corner| {
            let [least_m, most_m] = bounds_m(scene, Vec2::from(corner.map(|count| count as f32 * GROVE_M)));
            let distance_m = bounds::distance_m([least_m, most_m], eye_m);
            let may_grow = most_m.y > land.sea_level_m;
            // Room for the crowns, and for ground that rises between the samples.
            let room_m = Vec3::new(0.5, 3.0, 0.5) * tallest_m;
            let shows = bounds::is_in_view([least_m - room_m, most_m + room_m], clip_from_world);
            (distance_m < range_m && may_grow && shows).then_some((distance_m.to_bits(), corner))
        })
        .collect();
    groves.sort_unstable();
    groves
        .into_iter()
        .take(MOST_GROVES)
        .map(|(_, corner)| TileInstance { corner, ..TileInstance::default() })
        .collect()
}

fn bounds_m(scene: &RenderScene, corner_m: Vec2) -> [Vec3; 2] {
    let samples_m = (0..25).map(|index| {
        let place_m = corner_m + Vec2::new((index % 5) as f32, (index / 5) as f32) * GROVE_M / 4.0;
        place_m.extend(scene.surface_m(place_m)).xzy()
    });
    bounds::around(samples_m)
}
