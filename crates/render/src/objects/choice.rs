//! Which batches a frame draws, in how much detail, and what its shadow map covers.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Mat3, Mat4, Vec3};
use ridgeline_scenery::DETAIL_LEVELS;

use super::{InstanceGroup, Objects, Role, tiles_m};
use crate::bounds;

/// Along each side of the shadow map.
pub(super) const SHADOW_PX: u32 = 2048;
/// An object that looks smaller than each of these gets the next level of detail.
const LEVEL_PX: [f32; DETAIL_LEVELS - 1] = [90.0, 26.0, 7.0];
/// What looks smaller than this is not drawn.
const LEAST_TREE_PX: f32 = 2.0;
const LEAST_SOLID_PX: f32 = 0.25;
/// Detail is given up, in steps, until there are no more triangles than this.
pub(super) const MOST_TRIANGLES: usize = 1_000_000;
const COARSENESS: [f32; 8] = [1.0, 1.4, 2.0, 2.8, 4.0, 8.0, 16.0, 64.0];

/// The shader's `Dressing`, which describes each field.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct DressingUniform {
    shadow_from_world: Mat4,
    tiles_m: [f32; 12],
    shadow_reach_m: f32,
    shadow_texel_m: f32,
    coarseness: f32,
    padding: f32,
}

pub(super) struct Draw {
    pub(super) indices: Range<u32>,
    pub(super) instances: Range<u32>,
}

pub(crate) struct VisibleSet {
    pub(super) seen: Vec<Draw>,
    pub(super) casting: Vec<Draw>,
    pub(super) dressing: DressingUniform,
}

impl VisibleSet {
    pub(crate) fn of(
        objects: &Objects,
        eye_m: Vec3,
        clip_from_world: Mat4,
        pixel_rad: f32,
        to_sun: Vec3,
    ) -> Self {
        // Those in view, or whose shadows may be.
        let batches: Vec<(&InstanceGroup, f32)> = objects
            .batches
            .iter()
            .filter(|InstanceGroup { bounds_m: [least_m, most_m], size_m, .. }| {
                let shadow_m = -to_sun * *size_m / to_sun.y;
                bounds::is_in_view(
                    [least_m.min(least_m + shadow_m), most_m.max(most_m + shadow_m)],
                    clip_from_world,
                )
            })
            .map(|batch| (batch, bounds::distance_m(batch.bounds_m, eye_m)))
            .collect();
        let shown = |coarseness: f32| {
            batches.iter().filter_map(move |&(batch, distance_m)| {
                Some((batch, distance_m, batch.draw(batch.size_m / (distance_m * pixel_rad), coarseness)?))
            })
        };
        let fits = |&coarseness: &f32| {
            shown(coarseness).map(|(.., draw)| draw.triangles()).sum::<usize>() <= MOST_TRIANGLES
        };
        let coarseness = COARSENESS.into_iter().find(fits).unwrap_or(COARSENESS[COARSENESS.len() - 1]);

        // The nearer the eye comes to them, the less ground the shadow map is spread over.
        let casters = || shown(coarseness).filter(|(batch, ..)| batch.role != Role::Paving);
        let nearest_m = casters().map(|(_, distance_m, _)| distance_m).reduce(f32::min).unwrap_or(0.0);
        let shadow_reach_m = 450.0 + 4.0 * nearest_m;
        let casters = || casters().filter(|&(_, distance_m, _)| distance_m < shadow_reach_m);
        let near_eye_m = |corner_m: Vec3| corner_m.clamp(eye_m - shadow_reach_m, eye_m + shadow_reach_m);
        let (shadow_from_world, shadow_texel_m) =
            sun_view(casters().map(|(batch, ..)| batch.bounds_m.map(near_eye_m)), to_sun);
        Self {
            seen: merged(shown(coarseness).map(|(.., draw)| draw)),
            casting: merged(casters().map(|(.., draw)| draw)),
            dressing: DressingUniform {
                shadow_from_world,
                tiles_m: tiles_m(),
                shadow_reach_m,
                shadow_texel_m,
                coarseness,
                padding: 0.0,
            },
        }
    }
}

impl InstanceGroup {
    fn draw(&self, looks_px: f32, coarseness: f32) -> Option<Draw> {
        let least_px = if self.role == Role::Tree { LEAST_TREE_PX * coarseness } else { LEAST_SOLID_PX };
        let level = LEVEL_PX.iter().filter(|&&level_px| looks_px < level_px * coarseness).count();
        (looks_px >= least_px)
            .then(|| Draw { indices: self.levels[level].clone(), instances: self.instances.clone() })
    }
}

impl Draw {
    pub(super) fn triangles(&self) -> usize {
        self.indices.len() / 3 * self.instances.len()
    }
}

/// Neighbouring batches at one level of detail are one call.
fn merged(draws: impl Iterator<Item = Draw>) -> Vec<Draw> {
    let mut merged = Vec::<Draw>::new();
    for draw in draws {
        match merged.last_mut() {
            Some(last) if last.indices == draw.indices && last.instances.end == draw.instances.start => {
                last.instances.end = draw.instances.end;
            }
            _ => merged.push(draw),
        }
    }
    merged
}

/// The sun's view that just holds `boxes_m`, with depth from 0 to 1 away from it, and the size of its texels.
fn sun_view(boxes_m: impl Iterator<Item = [Vec3; 2]>, to_sun: Vec3) -> (Mat4, f32) {
    let right = Vec3::Y.cross(to_sun).normalize();
    let turn = Mat3::from_cols(right, to_sun.cross(right), -to_sun).transpose();
    let mut corners_m = boxes_m
        .flat_map(|[least_m, most_m]| {
            let (middle_m, half_m) =
                (turn * least_m.midpoint(most_m), turn.abs() * (most_m - least_m) / 2.0 + 2.0);
            [middle_m - half_m, middle_m + half_m]
        })
        .peekable();
    let [least_m, most_m] =
        if corners_m.peek().is_some() { bounds::around(corners_m) } else { [Vec3::ZERO, Vec3::ONE] };
    let scale = Vec3::new(2.0, 2.0, 1.0) / (most_m - least_m);
    let fit = Mat4::from_translation(Vec3::new(-1.0, -1.0, 0.0) - least_m * scale) * Mat4::from_scale(scale);
    (fit * Mat4::from_mat3(turn), (most_m - least_m).truncate().max_element() / SHADOW_PX as f32)
}
