//! The view that shows the whole map.

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_terrain::{lerp, smoothstep};

use super::{Camera, HALF_VIEW, LEASH};
use crate::RenderScene;

impl Camera {
    /// The whole map from the south-east, filling a view `aspect` times as wide as it is high.
    pub fn overview(scene: &RenderScene, aspect: f32) -> Self {
        // A tall view is better filled from higher up.
        let pitch_rad = lerp(-0.72, -0.5, smoothstep(0.8, 1.7, aspect));
        let mut camera =
            Self { eye_m: Vec3::ZERO, yaw_rad: 0.5, pitch_rad, focus_m: Vec3::ZERO, is_walking: false };
        let outline_m: Vec<Vec3> =
            outline_m(scene).map(|point_m| camera.rotation().inverse() * point_m).collect();

        // Start far behind the middle, then centre and fit the outline as it is seen until both settle.
        let middle_m = outline_m.iter().sum::<Vec3>() / outline_m.len() as f32;
        let (mut aim_m, mut distance_m) = (middle_m.xy(), LEASH * scene.land.extent_m.max_element());
        for _ in 0..8 {
            let slopes =
                outline_m.iter().map(|seen_m| (seen_m.xy() - aim_m) / (middle_m.z + distance_m - seen_m.z));
            let (least, most) =
                (slopes.clone().fold(Vec2::MAX, Vec2::min), slopes.fold(Vec2::MIN, Vec2::max));
            aim_m += distance_m * (least + most) / 2.0;
            let spread = 0.96 * HALF_VIEW * Vec2::new(aspect, 1.0);
            let fit_m =
                |seen_m: &Vec3| ((seen_m.xy() - aim_m).abs() / spread).max_element() + seen_m.z - middle_m.z;
            distance_m = outline_m.iter().map(fit_m).fold(0.0, f32::max);
        }
        camera.eye_m = camera.rotation() * aim_m.extend(middle_m.z + distance_m);
        camera.focus_m = (middle_m.xy() - aim_m).extend(-distance_m);
        camera.keep_clear(scene);
        camera
    }

    /// The overview from `zoom` times as near, centred on a place from the west and the north edge, 0 to 1.
    pub fn close_up(scene: &RenderScene, aspect: f32, on_map: [f32; 2], zoom: f32) -> Self {
        let mut camera = Self::overview(scene, aspect);
        let (place_m, distance_m) =
            (Vec2::from(on_map) * scene.land.extent_m, camera.focus_m.length() / zoom);
        // Nearer the ground, a lower angle shows the sides of things and the land behind them.
        camera.pitch_rad *= lerp(1.0, 0.6, smoothstep(1.0, 6.0, zoom));
        camera.eye_m = place_m.extend(scene.surface_m(place_m)).xzy() - camera.forward() * distance_m;
        camera.focus_m = Vec3::NEG_Z * distance_m;
        camera.keep_clear(scene);
        camera
    }
}

/// Points around what an overview must show.
fn outline_m(scene: &RenderScene) -> impl Iterator<Item = Vec3> {
    let land = scene.land;
    // Heights count in coarse steps, so that the view holds still while the land grows.
    let step_m = 0.04 * land.extent_m.max_element();
    let floor_m = (land.floor_m / step_m).round() * step_m;
    let relief_m = ((land.summit_m - floor_m) / (5.0 * step_m)).ceil() * 5.0 * step_m;
    let at = move |across: Vec2, up_m: f32| (across * land.extent_m).extend(floor_m + up_m).xzy();
    // An island's corners are only more sea.
    let inset = if land.has_open_sea() { 0.25 } else { 0.0 };
    let corners =
        [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|corner| corner.lerp(Vec2::splat(0.5), inset));
    let edges_m =
        corners.into_iter().flat_map(move |corner| [at(corner, -step_m), at(corner, 0.4 * relief_m)]);
    // Summits seldom stand at the very corners.
    edges_m.chain(corners.map(|corner| at(corner.lerp(Vec2::splat(0.5), 0.3 + inset), 0.9 * relief_m)))
}
