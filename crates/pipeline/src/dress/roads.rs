//! The heights of a road: its grade, its cuttings and its bridges.

use std::ops::RangeInclusive;

use glam::{Vec2, Vec3Swizzles};
use ridgeline_terrain::{Footprint, Patch, Roadway};

use super::route::{Route, length, smoothed};
use super::{Plan, Water};
use crate::landforms::heights_along;

/// A road is held to an easy grade by shallow cuttings, and where those fall short, to a steep one by a pass.
const CUTS: [Cut; 2] = [
    Cut { grade: EASY_GRADE, deepest: 0.012, deepest_m: 80.0 },
    Cut { grade: 0.25, deepest: 0.03, deepest_m: 120.0 },
];
const EASY_GRADE: f32 = 0.12;
/// From the water to a bridge's deck.
const HEADROOM_M: f32 = 4.0;
/// A bridge goes on until the ground is this near to its deck.
const ABUTMENT_M: f32 = 2.2;
/// A dry gully that is deeper than this gets a bridge too.
const TALLEST_BANK_M: f32 = 9.0;

/// A grade to keep to, and how much may be dug away for it.
struct Cut {
    grade: f32,
    /// As a share of the map's longer side, and in metres. The lesser counts.
    deepest: f32,
    deepest_m: f32,
}

impl Cut {
    /// `levels_m`, which are `step_m` apart, less whatever is too steep to climb. Both ends stay.
    fn lowered(&self, levels_m: Vec<f32>, step_m: f32, map_m: f32) -> Vec<f32> {
        let cut_m = spread(levels_m.clone(), |here_m, beside_m| here_m.min(beside_m + self.grade * step_m));
        let level_m = |index: usize| {
            let from_end_m = step_m * index.min(levels_m.len() - 1 - index) as f32;
            let depth_m = (self.deepest * map_m).min(self.deepest_m).min(self.grade * from_end_m);
            cut_m[index].max(levels_m[index] - depth_m)
        };
        (0..levels_m.len()).map(level_m).collect()
    }
}

/// The road along `route` on `plan`.
pub(super) fn designed(
    route: &Route,
    plan: &Plan,
    water: &Water,
    finely: &dyn Fn(Footprint) -> Patch,
) -> Roadway {
    let (Route { stations, is_fine, width_m, texture, waypoints }, ground) = (route, &plan.ground);
    let line_m: Vec<Vec2> = stations.iter().map(|&station| station * plan.extent_m).collect();
    let step_m = length(&line_m) / (line_m.len() - 1) as f32;
    let mut land_m = match is_fine {
        true => heights_along(&line_m, step_m, finely),
        false => line_m.iter().map(|&at_m| ground.height_at_m(at_m)).collect(),
    };
    land_m.iter_mut().for_each(|height_m| *height_m = height_m.max(plan.sea_level_m));
    let is_wet: Vec<_> = line_m.iter().map(|&at_m| water.is_near(plan, at_m, 0.6 * step_m)).collect();

    let (map_m, rise_m) = (plan.extent_m.max_element(), EASY_GRADE * step_m);
    let levels_m =
        CUTS.iter().fold(smoothed(land_m.clone(), 4.0), |levels_m, cut| cut.lowered(levels_m, step_m, map_m));
    // Ramp up to clear the water. Beside a bridge the ramp is gentle; further off it may fall as the land does.
    let lifts_m = (0..line_m.len()).map(|index| {
        if is_wet[index] { (land_m[index] + HEADROOM_M - levels_m[index]).max(0.0) } else { 0.0 }
    });
    let lifts_m = spread(lifts_m.collect(), |here_m, beside_m| here_m.max(beside_m - 0.6 * rise_m));
    let levels_m =
        smoothed(levels_m.iter().zip(lifts_m).map(|(level_m, lift_m)| level_m + lift_m).collect(), 2.0);

    let gaps_m: Vec<_> = levels_m.iter().zip(&land_m).map(|(level_m, land_m)| level_m - land_m).collect();
    Roadway {
        points_m: line_m.iter().zip(levels_m).map(|(at_m, level_m)| at_m.extend(level_m).xzy()).collect(),
        bridges: bridges(&gaps_m, &is_wet),
        width_m: *width_m,
        texture: *texture,
        waypoints: waypoints.clone(),
    }
}

/// Carries a bound from each value to its neighbours, in both directions.
fn spread(mut values: Vec<f32>, bounded: impl Fn(f32, f32) -> f32) -> Vec<f32> {
    let forward = (1..values.len()).map(|index| (index, index - 1));
    for (here, beside) in forward.clone().chain(forward.rev().map(|(after, before)| (before, after))) {
        values[here] = bounded(values[here], values[beside]);
    }
    values
}

/// `gaps_m` are from the ground up to the road.
fn bridges(gaps_m: &[f32], is_wet: &[bool]) -> Vec<RangeInclusive<usize>> {
    let is_aloft = |index: usize| is_wet[index] || gaps_m[index] > ABUTMENT_M;
    let needs_bridge = |&index: &usize| is_wet[index] || gaps_m[index] > TALLEST_BANK_M;
    let indices: Vec<_> = (0..gaps_m.len()).collect();
    let runs =
        indices.chunk_by(|&a, &b| is_aloft(a) == is_aloft(b)).filter(|run| run.iter().any(needs_bridge));
    runs.map(|run| run[0].saturating_sub(1)..=(run[run.len() - 1] + 1).min(gaps_m.len() - 1)).collect()
}
