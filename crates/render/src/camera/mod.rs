//! Where the land is seen from.

mod overview;
#[cfg(test)]
mod tests;

use std::f32::consts::{FRAC_PI_8, TAU};

use glam::{Mat4, Quat, Vec2, Vec3, Vec3Swizzles};

use crate::{RenderScene, TileBlock};

/// The tangent of half the vertical field of view.
const HALF_VIEW: f32 = 0.33;
const STEEPEST_PITCH_RAD: f32 = 1.55;
/// How far from the map the eye may stray, in map widths.
const LEASH: f32 = 5.0;
const EYE_HEIGHT_M: f32 = 1.7;
/// A walker keeps this far from a cliff.
const ELBOW_ROOM_M: f32 = 0.3;
/// A walk starts this far over the sea.
const DRY_M: f32 = 0.5;
/// A walk starts with a view that is open at these distances.
const OPEN_VIEW_M: [f32; 3] = [4.0, 12.0, 36.0];
/// A camera that flies keeps this far from the ground, and zooms this near to it. On a small map both are
/// less: these shares of its width.
const CLEARANCE_M: [f32; 2] = [4.0, 0.003];
const NEAREST_ZOOM_M: [f32; 2] = [20.0, 0.015];
/// Finer ground is worth having while the nearest ground in view is within this many of its cells.
const INSET_RANGE_CELLS: f32 = 1100.0;
/// An inset's middle lies this many of its cells beyond that ground.
const INSET_LEAD_CELLS: f32 = 150.0;

/// One camera orbits, flies and walks. Every move takes the scene, and ends above its ground.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    eye_m: Vec3,
    /// Anticlockwise from north.
    yaw_rad: f32,
    /// Up from level.
    pitch_rad: f32,
    /// The point that it orbits, as the eye sees it: x right, y up, z behind.
    focus_m: Vec3,
    is_walking: bool,
}

impl Camera {
    /// The position of the eye.
    pub fn eye_m(&self) -> Vec3 {
        self.eye_m
    }

    /// The direction of the view's centre.
    pub fn forward(&self) -> Vec3 {
        self.rotation() * Vec3::NEG_Z
    }

    /// Whether it keeps to eye height.
    pub fn is_walking(&self) -> bool {
        self.is_walking
    }

    /// Stands on the dry ground that is nearest to the view's centre, looking level and not into a slope; or leaves the ground again.
    ///
    /// While it walks, every move keeps it on the map and at eye height, and an orbit only turns its head.
    pub fn set_walking(&mut self, is_walking: bool, scene: &RenderScene) {
        if is_walking && !self.is_walking {
            let seen_m = scene.mesh.hit_m(self.eye_m, self.forward()).unwrap_or(self.eye_m);
            self.eye_m = ashore_m(seen_m.xz(), scene).extend(seen_m.y).xzy();
            self.is_walking = true;
            self.keep_clear(scene);
            (self.yaw_rad, self.pitch_rad) = (self.open_yaw_rad(scene), 0.0);
        }
        self.is_walking = is_walking;
        self.keep_clear(scene);
        self.refocus(scene);
    }

    /// The nearest heading to its own in which the ground close by does not fill a walker's view.
    fn open_yaw_rad(&self, scene: &RenderScene) -> f32 {
        let (place_m, eye_m) = (self.eye_m.xz(), self.eye_m.y);
        let is_open = |&yaw_rad: &f32| {
            let ahead = heading(yaw_rad);
            OPEN_VIEW_M
                .iter()
                .all(|run_m| scene.surface_m(place_m + run_m * ahead) < eye_m + 0.5 * HALF_VIEW * run_m)
        };
        let turns = (0..=8).flat_map(|steps| [steps, -steps]);
        turns.map(|steps| self.yaw_rad + steps as f32 * FRAC_PI_8).find(is_open).unwrap_or(self.yaw_rad)
    }

    /// The place on the map that shows at `in_view`, unless that is sky or off the map. Both run from 0
    /// to 1: the view from its top left corner, and the map from its north-west one, as strokes do.
    pub fn ground_at(&self, in_view: Vec2, aspect: f32, scene: &RenderScene) -> Option<Vec2> {
        let [right, up] = self.half_view(aspect);
        let ray = self.forward() + (2.0 * in_view.x - 1.0) * right + (1.0 - 2.0 * in_view.y) * up;
        Some(scene.mesh.hit_m(self.eye_m, ray.normalize())?.xz() / scene.land.extent_m)
    }

    /// The reverse of [`Camera::ground_at`], unless the place is behind the eye. A hill may hide it.
    pub fn in_view(&self, on_map: Vec2, aspect: f32, scene: &RenderScene) -> Option<Vec2> {
        let seen_m = self.seen_m(on_map, scene);
        (seen_m.z < 0.0).then(|| 0.5 + 0.5 * seen_m.xy() / (seen_m.z * HALF_VIEW * Vec2::new(-aspect, 1.0)))
    }

    /// Makes the ground that shows at `in_view` what it zooms toward and orbits.
    pub fn focus_on(&mut self, in_view: Vec2, aspect: f32, scene: &RenderScene) {
        if let Some(seen_m) = self.ground_at(in_view, aspect, scene).map(|on_map| self.seen_m(on_map, scene))
        {
            self.focus_m = seen_m;
        }
    }

    /// Circles its focus, turning right and down by `turn_rad`.
    pub fn orbit(&mut self, turn_rad: Vec2, scene: &RenderScene) {
        if self.is_walking {
            return self.look(turn_rad, scene);
        }
        let centre_m = self.eye_m + self.rotation() * self.focus_m;
        self.turn(turn_rad);
        self.eye_m = centre_m - self.rotation() * self.focus_m;
        self.keep_clear(scene);
    }

    /// Turns right and down on the spot.
    pub fn look(&mut self, turn_rad: Vec2, scene: &RenderScene) {
        self.turn(turn_rad);
        self.refocus(scene);
    }

    /// Slides the land right and down by shares of the view's height.
    pub fn pan(&mut self, shift: Vec2, scene: &RenderScene) {
        self.eye_m +=
            self.rotation() * Vec3::new(-shift.x, shift.y, 0.0) * 2.0 * HALF_VIEW * self.focus_m.length();
        self.keep_clear(scene);
        self.refocus(scene);
    }

    /// Makes what is at its focus `factor` times as large.
    pub fn zoom(&mut self, factor: f32, scene: &RenderScene) {
        if self.is_walking {
            return self.fly(Vec3::Z, 5.0 * factor.ln(), scene);
        }
        let width_m = scene.land.extent_m.max_element();
        let (toward_focus, to_focus_m) = self.focus_m.normalize_and_length();
        let direction = self.rotation() * toward_focus;
        // Close in on the ground in view, not on a point behind it.
        let before_m = to_focus_m.min(self.distance_to_ground_m(direction, scene).unwrap_or(f32::MAX));
        let after_m =
            (before_m / factor).clamp(before_m.min(on_map_m(NEAREST_ZOOM_M, scene)), LEASH * width_m);
        self.eye_m += direction * (before_m - after_m);
        self.focus_m = toward_focus * after_m;
        self.keep_clear(scene);
    }

    /// Flies or walks for `seconds` along `heading`: x right, y straight up, z ahead. It slows near the ground.
    pub fn fly(&mut self, heading: Vec3, seconds: f32, scene: &RenderScene) {
        let altitude_m = self.eye_m.y - scene.surface_m(self.eye_m.xz());
        let (width_m, level) = (scene.land.extent_m.max_element(), Vec3::new(heading.x, 0.0, -heading.z));
        let (speed_m_per_s, direction) = if self.is_walking {
            // At a true walk, crossing a map would take hours.
            ((0.002 * width_m).clamp(3.0, 60.0), Quat::from_rotation_y(self.yaw_rad) * level)
        } else {
            ((0.05 * width_m).min(30.0) + 1.5 * altitude_m, self.rotation() * level + Vec3::Y * heading.y)
        };
        self.eye_m += direction.normalize_or_zero() * speed_m_per_s * seconds;
        self.keep_clear(scene);
        self.refocus(scene);
    }

    /// Lifts the eye out of the ground, which may have grown since the last move.
    pub fn keep_clear(&mut self, scene: &RenderScene) {
        let (reach_m, clearance_m) = if self.is_walking {
            self.eye_m = self.eye_m.xz().clamp(Vec2::ZERO, scene.land.extent_m).extend(f32::MIN).xzy();
            (ELBOW_ROOM_M, EYE_HEIGHT_M)
        } else {
            (on_map_m(CLEARANCE_M, scene), on_map_m(CLEARANCE_M, scene))
        };
        let leash_m = Vec3::splat(LEASH * scene.land.extent_m.max_element());
        let centre_m = (scene.land.extent_m / 2.0).extend(scene.land.floor_m).xzy();
        self.eye_m = self.eye_m.clamp(centre_m - leash_m, centre_m + leash_m);
        let around = [Vec2::ZERO, Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)];
        for offset in around {
            self.eye_m.y =
                self.eye_m.y.max(scene.surface_m(self.eye_m.xz() + offset * reach_m) + clearance_m);
        }
    }

    /// The finer ground that would show from here, from a depth of 1 down.
    pub fn wanted_insets(&self, scene: &RenderScene) -> Vec<TileBlock> {
        let (base, [_, up]) = (scene.footprint(), self.half_view(1.0));
        // Judged without the insets, which could otherwise undo their own cause.
        let mesh = scene.mesh.without_layers();
        let below_m = self.eye_m.with_y(mesh.surface_m(self.eye_m.xz()));
        let lowest_ray = (!self.is_walking).then(|| (self.forward() - up).normalize());
        let nearest_m = lowest_ray.and_then(|ray| mesh.hit_m(self.eye_m, ray)).unwrap_or(below_m);
        let distance_m =
            self.eye_m.distance(nearest_m.xz().clamp(Vec2::ZERO, base.extent_m()).extend(nearest_m.y).xzy());
        let ahead = heading(self.yaw_rad);
        let cells_m = (1..=TileBlock::finest_depth(&base)).map(|depth| (depth, base.doubled(depth).cell_m()));
        let shown = cells_m.take_while(|(_, cell_m)| distance_m < INSET_RANGE_CELLS * cell_m);
        shown
            .map(|(depth, cell_m)| {
                TileBlock::around(&base, depth, nearest_m.xz() + ahead * INSET_LEAD_CELLS * cell_m)
            })
            .collect()
    }

    /// Depth runs from 1 at the near plane to 0 at infinity, which is precise at any scale.
    pub(crate) fn clip_from_world(&self, aspect: f32, scene: &RenderScene) -> Mat4 {
        use glam::camera::rh::{proj::directx, view};
        let near_m = if self.is_walking { 0.3 * ELBOW_ROOM_M } else { 0.1 * on_map_m(CLEARANCE_M, scene) };
        directx::perspective_infinite_reverse(2.0 * HALF_VIEW.atan(), aspect, near_m)
            * view::look_to_mat4(self.eye_m, self.forward(), Vec3::Y)
    }

    /// The angle that a pixel covers in a view `height_px` high.
    pub(crate) fn pixel_rad(height_px: u32) -> f32 {
        2.0 * HALF_VIEW / height_px as f32
    }

    /// From the view's centre to its right and to its top edge, one metre ahead.
    pub(crate) fn half_view(&self, aspect: f32) -> [Vec3; 2] {
        [Vec3::X * aspect, Vec3::Y].map(|edge| self.rotation() * edge * HALF_VIEW)
    }

    /// The ground at a place on the map, as the eye sees it.
    fn seen_m(&self, on_map: Vec2, scene: &RenderScene) -> Vec3 {
        let position_m = on_map * scene.land.extent_m;
        self.rotation().inverse() * (position_m.extend(scene.surface_m(position_m)).xzy() - self.eye_m)
    }

    fn rotation(&self) -> Quat {
        Quat::from_rotation_y(self.yaw_rad) * Quat::from_rotation_x(self.pitch_rad)
    }

    fn turn(&mut self, turn_rad: Vec2) {
        self.yaw_rad -= turn_rad.x;
        self.pitch_rad = (self.pitch_rad - turn_rad.y).clamp(-STEEPEST_PITCH_RAD, STEEPEST_PITCH_RAD);
    }

    /// Moves the focus to the ground in the view's centre, or near the eye if that shows the sky.
    fn refocus(&mut self, scene: &RenderScene) {
        self.focus_m = Vec3::NEG_Z
            * self
                .distance_to_ground_m(self.forward(), scene)
                .unwrap_or(0.2 * scene.land.extent_m.max_element());
    }

    fn distance_to_ground_m(&self, direction: Vec3, scene: &RenderScene) -> Option<f32> {
        let longest_step_m = scene.land.extent_m.max_element() / 200.0;
        let underground = |&distance_m: &f32| {
            let position_m = self.eye_m + direction * distance_m;
            position_m.y < scene.surface_m(position_m.xz())
        };
        let further = |distance_m: &f32| Some(distance_m + (0.05 * distance_m).min(longest_step_m));
        std::iter::successors(Some(1.0), further).take(800).find(underground)
    }
}

fn on_map_m([most_m, share]: [f32; 2], scene: &RenderScene) -> f32 {
    most_m.min(share * scene.land.extent_m.max_element())
}

/// `place_m`, or land near to it if it is in the sea or a lake and the map has any.
fn ashore_m(place_m: Vec2, scene: &RenderScene) -> Vec2 {
    const SPOKES: u16 = 512;
    let (extent_m, step_rad) = (scene.land.extent_m, TAU / f32::from(SPOKES));
    let radii_m =
        std::iter::successors(Some(0.0), |radius_m| Some((1.0 + step_rad) * radius_m + ELBOW_ROOM_M));
    let ring =
        |radius_m: f32| (0..SPOKES).map(move |step| place_m + radius_m * heading(f32::from(step) * step_rad));
    let water = &scene.cover.topography.water;
    let is_dry = |&at_m: &Vec2| {
        scene.surface_m(at_m) > scene.land.sea_level_m + DRY_M
            && water.sample(at_m / extent_m * water.span()) < 0.25
    };
    radii_m
        .take_while(|&radius_m| radius_m < extent_m.length())
        .flat_map(ring)
        .map(|at_m| at_m.clamp(Vec2::ZERO, extent_m))
        .find(is_dry)
        .unwrap_or(place_m)
}

/// The way on the map that a camera with `yaw_rad` faces.
fn heading(yaw_rad: f32) -> Vec2 {
    (Quat::from_rotation_y(yaw_rad) * Vec3::NEG_Z).xz()
}
