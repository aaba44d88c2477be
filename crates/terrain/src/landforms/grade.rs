//! The levels of a brook along its course.

use glam::Vec2;

use crate::{River, RiverKind, Station, lerp, smoothstep};

/// From station to station, and from side to side of the brook, in widths of its valley.
pub(super) const STEP: f32 = 0.12;
pub(super) const BROOK: f32 = 0.09;
/// It takes this many widths to reach its depth, and keeps this share of that where it ends on open ground.
const HEAD: f32 = 1.2;
const MOUTH_DEPTH: f32 = 0.15;
/// The brook lies this share of the depth under the floor.
const BRINK: f32 = 0.02;
/// It crosses a hollow on its own silt if that is no deeper than this share of its depth.
const DEEPEST_SILT: f32 = 0.3;
/// Past a lake it gains its depth at this slope.
const OUTFALL_SLOPE: f32 = 0.15;

/// One station of a valley's course, and the land there.
#[derive(Clone, Copy)]
pub struct GorgeSite {
    /// Where it lies.
    pub position_m: Vec2,
    /// The height of the ground before it is cut.
    pub ground_m: f32,
    /// The level that was asked for.
    pub set_m: Option<f32>,
    /// The level of a lake whose bank the valley could cut away.
    pub lake_m: Option<f32>,
}

/// How one valley lies under the ground.
pub(super) struct Grade {
    pub(super) width_m: f32,
    pub(super) depth_m: f32,
    /// From one site to the next, and the least that it falls on the way.
    pub(super) step_m: f32,
    pub(super) fall_m: f32,
}

impl Grade {
    /// The parts of `course` that can hold a brook, each with the level of the water that it comes down to. One that
    /// crosses a hollow under `met_m` ends in it, and starts again beyond, rather than run on a wall or end in a pit.
    pub(super) fn parts<'a>(
        &self,
        course: &'a [GorgeSite],
        met_m: Option<f32>,
    ) -> Vec<(&'a [GorgeSite], Option<f32>)> {
        let is_sunken = |(to_go, site): (usize, &GorgeSite)| {
            let least_m =
                met_m.filter(|_| site.set_m.is_none()).map(|met_m| met_m + self.fall_m * to_go as f32);
            least_m.is_some_and(|least_m| least_m > site.ground_m + DEEPEST_SILT * self.depth_m)
        };
        let Some(beyond) = course.iter().rev().enumerate().position(is_sunken) else {
            return vec![(course, met_m)];
        };
        let (upper, lower) = course.split_at(course.len() - beyond);
        let lowest = (0..upper.len()).min_by(|&a, &b| upper[a].ground_m.total_cmp(&upper[b].ground_m));
        vec![(&upper[..=lowest.unwrap_or(0)], None), (lower, met_m)]
    }

    /// The brook along `course`, which ends on open ground unless it has water to meet.
    pub(super) fn brook(&self, course: &[GorgeSite], met_m: Option<f32>) -> River {
        let Self { width_m, depth_m, step_m, fall_m } = *self;
        let outlet_m = met_m.unwrap_or(course[course.len() - 1].ground_m - MOUTH_DEPTH * depth_m);
        let (banks_m, brink_m) = (banks_m(course, OUTFALL_SLOPE * step_m), BRINK * depth_m);
        let (mut level_m, mut lowest_ground_m) = (f32::MAX, f32::MAX);
        let station = |(index, &GorgeSite { position_m, ground_m, set_m, .. }): (usize, &GorgeSite)| {
            let (grown, to_go) =
                (smoothstep(-0.3 * HEAD, HEAD, STEP * index as f32), course.len() - 1 - index);
            let shallowest_m = ground_m - MOUTH_DEPTH * depth_m;
            lowest_ground_m = (lowest_ground_m - fall_m).min(shallowest_m);
            let least_m = outlet_m + fall_m * to_go as f32;
            let natural_m = (ground_m - grown * depth_m).min(level_m - fall_m).max(least_m);
            let natural_m = if met_m.is_some() { natural_m } else { natural_m.min(lowest_ground_m) };
            let wanted_m =
                set_m.map_or(natural_m.max(banks_m[index] - brink_m), |set_m| set_m.min(shallowest_m));
            level_m = level_m.min(wanted_m);
            let width_m = BROOK * width_m * lerp(0.4, 1.0, grown);
            Station { position_m, level_m, brink_m: level_m + brink_m, width_m }
        };
        River { kind: RiverKind::Drawn, stations: course.iter().enumerate().map(station).collect() }
    }
}

/// The least level at each site of `course` that leaves the lakes their banks. It falls by `outfall_m` a site past one.
fn banks_m(course: &[GorgeSite], outfall_m: f32) -> Vec<f32> {
    let (mut bank_m, mut lowest_m) = (f32::MIN, f32::MAX);
    let past_lakes = |site: &GorgeSite| {
        lowest_m = lowest_m.min(site.ground_m);
        bank_m = (bank_m - outfall_m).max(site.lake_m.unwrap_or(f32::MIN)).min(lowest_m);
        bank_m
    };
    let mut banks_m: Vec<_> = course.iter().map(past_lakes).collect();
    // A brook never rises, so it must keep that level on its way there too.
    for index in (1..banks_m.len()).rev() {
        banks_m[index - 1] = banks_m[index - 1].max(banks_m[index]);
    }
    banks_m
}
