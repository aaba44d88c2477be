//! The heights of a road: its grade, its cuttings and its bridges.

use std::ops::RangeInclusive;

use glam::{Vec2, Vec3Swizzles};
use ridgeline_terrain::{Roadway, line_length};

use super::grading::{earthworks_m, held_m, smoothed, spread};
use super::hairpins::folds;
use super::route::Route;
use super::{FinerLand, Plan, Water};
use crate::landforms::heights_along;

/// A road is held to an easy grade by shallow cuttings, and where those fall short, to a steep one by a pass.
const CUTS: [Cut; 2] = [
    Cut { grade: EASY_GRADE, deepest: 0.012, deepest_m: 80.0 },
    Cut { grade: STEEP_GRADE, deepest: 0.03, deepest_m: 120.0 },
];
const EASY_GRADE: f32 = 0.12;
const STEEP_GRADE: f32 = 0.25;
/// Where its switchbacks fall short, it goes this many times as far.
const LAST_RESORT: f32 = 2.5;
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
pub(super) fn designed(route: &Route, plan: &Plan, water: &Water, finer: FinerLand<'_>) -> Roadway {
    let (Route { stations, is_fine, width_m, texture, steepest_grade, set_m, waypoints }, ground) =
        (route, &plan.ground);
    let line_m: Vec<Vec2> = stations.iter().map(|&station| station * plan.extent_m).collect();
    let step_m = line_length(&line_m) / (line_m.len() - 1) as f32;
    let mut land_m = match is_fine {
        true => heights_along(&line_m, step_m, finer.finished),
        false if steepest_grade.is_some() => heights_along(&line_m, step_m, finer.planned),
        false => line_m.iter().map(|&at_m| ground.height_at_m(at_m)).collect(),
    };
    land_m.iter_mut().for_each(|height_m| *height_m = height_m.max(plan.sea_level_m));
    let is_wet: Vec<_> = line_m.iter().map(|&at_m| water.is_near(plan, at_m, 0.6 * step_m)).collect();

    let mut levels_m = match *steepest_grade {
        Some(grade) => {
            let levels_m = held_m(&land_m, grade * step_m, LAST_RESORT * earthworks_m(*width_m));
            let decks_m = land_m
                .iter()
                .zip(&is_wet)
                .map(|(land_m, &is_wet)| if is_wet { land_m + HEADROOM_M } else { f32::MIN });
            let decks_m = spread(decks_m.collect(), |here_m, beside_m| here_m.max(beside_m - grade * step_m));
            smoothed(
                levels_m.into_iter().zip(decks_m).map(|(level_m, deck_m)| level_m.max(deck_m)).collect(),
                2.0,
            )
        }
        None => eased_m(&land_m, &is_wet, step_m, plan.extent_m.max_element()),
    };
    let steepest_grade = steepest_grade.unwrap_or(STEEP_GRADE);
    pin(&mut levels_m, set_m, 0.5 * steepest_grade * step_m);

    let gaps_m: Vec<_> = levels_m.iter().zip(&land_m).map(|(level_m, land_m)| level_m - land_m).collect();
    let mut grades: Vec<_> =
        levels_m.array_windows().map(|[from_m, to_m]| (to_m - from_m).abs() / step_m).collect();
    // Where one leg lies on another, there is a step between them.
    for ([earlier, later], _) in folds(&line_m, step_m, *width_m) {
        grades[earlier] =
            grades[earlier].max((levels_m[later] - levels_m[earlier]).abs() / step_m.max(*width_m));
    }
    Roadway {
        grades,
        points_m: line_m.iter().zip(levels_m).map(|(at_m, level_m)| at_m.extend(level_m).xzy()).collect(),
        bridges: bridges(&gaps_m, &is_wet),
        width_m: *width_m,
        texture: *texture,
        steepest_grade,
        waypoints: waypoints.clone(),
    }
}

/// The levels of a road with no grade of its own on a map of `map_m`, whose stations are `step_m` apart.
fn eased_m(land_m: &[f32], is_wet: &[bool], step_m: f32, map_m: f32) -> Vec<f32> {
    let levels_m = CUTS
        .iter()
        .fold(smoothed(land_m.to_vec(), 4.0), |levels_m, cut| cut.lowered(levels_m, step_m, map_m));
    // Ramp up to clear the water. Beside a bridge the ramp is gentle; further off it may fall as the land does.
    let lifts_m = (0..land_m.len()).map(|index| {
        if is_wet[index] { (land_m[index] + HEADROOM_M - levels_m[index]).max(0.0) } else { 0.0 }
    });
    let lifts_m =
        spread(lifts_m.collect(), |here_m, beside_m| here_m.max(beside_m - 0.6 * (EASY_GRADE * step_m)));
    smoothed(levels_m.iter().zip(lifts_m).map(|(level_m, lift_m)| level_m + lift_m).collect(), 2.0)
}

/// Gives `levels_m` the heights that are set, and leads up to them by at most `rise_m` more at each step.
fn pin(levels_m: &mut [f32], set_m: &[Option<f32>], rise_m: f32) {
    let lifts_m: Vec<_> =
        levels_m.iter().zip(set_m).map(|(level_m, set_m)| set_m.map_or(0.0, |it| it - level_m)).collect();
    let up_m = spread(lifts_m.iter().map(|it| it.max(0.0)).collect(), |here_m, beside_m| {
        here_m.max(beside_m - rise_m)
    });
    let down_m = spread(lifts_m.iter().map(|it| it.min(0.0)).collect(), |here_m, beside_m| {
        here_m.min(beside_m + rise_m)
    });
    for (index, level_m) in levels_m.iter_mut().enumerate() {
        *level_m = set_m[index].unwrap_or(*level_m + up_m[index] + down_m[index]);
    }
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
