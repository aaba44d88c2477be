//! Which of the running water under a hill keeps a gap through it, and which is buried.

use glam::Vec2;

use super::Spine;
use crate::{River, Station, segment_distance, smoothstep};

/// A gap has sides of this slope, which are between these many of the hill's radii wide.
const GAP_SLOPE: f32 = 0.4;
const GAP_RADII: [f32; 2] = [0.15, 0.9];
/// It follows the river in straight stretches of up to this many radii.
const GAP_STRETCH: f32 = 0.2;
/// A gap within this many radii of a summit would saw its peak in two.
const SUMMIT_RADII: f32 = 0.3;
/// A stream that rises within this many radii of the crest rises at the foot instead. Its gap would be a quarry.
const HEAD_RADII: f32 = 0.7;
/// A place this near to a stream's line is on it.
const ON_LINE_M: f32 = 0.5;

/// The ways that water has through one hill.
#[derive(Clone)]
pub(super) struct Passes {
    radius_m: f32,
    /// The ends and the half-width of each stretch of river that has a gap.
    gaps: Vec<([Vec2; 2], f32)>,
    /// Whether only rivers that are drawn or traced have one.
    pub(super) buries_streams: bool,
    buried_heads: Vec<Spine>,
}

impl Passes {
    /// Those of `rivers` through a hill on `crest`, which has the rise at each point.
    pub(super) fn through(crest: &Spine, radius_m: f32, rivers: &[River]) -> Self {
        let is_under_summit = |[from, to]: &[Station; 2]| {
            segment_distance(from.position_m, to.position_m, crest.points[0].0) < SUMMIT_RADII * radius_m
        };
        let streams = rivers.iter().filter(|river| !river.kind.is_stroke());
        let buries_streams = matches!(crest.points[..], [(_, 0.0..)])
            && streams.flat_map(|stream| stream.stations.array_windows()).any(is_under_summit);
        let mut passes = Self { radius_m, gaps: Vec::new(), buries_streams, buried_heads: Vec::new() };
        for river in rivers.iter().filter(|river| !buries_streams || river.kind.is_stroke()) {
            let (head, rest) = river.stations.split_at(buried_stations(river, rivers, crest, radius_m));
            if !head.is_empty() {
                passes.buried_heads.push(Spine::new(head.iter().map(|it| (it.position_m, 0.0)).collect()));
            }
            passes.open(rest, crest.bounds_m);
        }
        passes
    }

    /// Leaves a gap for those of `stations` that are near a crest with these corners.
    fn open(&mut self, stations: &[Station], [least_m, most_m]: [Vec2; 2]) {
        for &[from, to] in stations.array_windows() {
            let reach_m =
                (1.0 + GAP_RADII[1]) * self.radius_m + to.width_m + from.position_m.distance(to.position_m);
            if from.position_m.distance(from.position_m.clamp(least_m, most_m)) < reach_m {
                // Bends that are small beside the hill only widen the gap.
                match self.gaps.last_mut() {
                    Some(([start_m, end_m], half_m))
                        if *end_m == from.position_m
                            && start_m.distance(to.position_m) < GAP_STRETCH * self.radius_m =>
                    {
                        let stray_m = segment_distance(*start_m, to.position_m, *end_m);
                        (*end_m, *half_m) = (to.position_m, *half_m + stray_m);
                    }
                    _ => self.gaps.push(([from.position_m, to.position_m], 0.7 * to.width_m)),
                }
            }
        }
    }

    pub(super) fn has_buried_head_at(&self, position_m: Vec2) -> bool {
        self.buried_heads.iter().any(|head| head.bearing(position_m, ON_LINE_M).is_some())
    }

    /// The share of its `rise_m` that the gaps leave the hill at a place. They are narrower where they would take off
    /// a `top_m` that is to be kept.
    pub(super) fn share_left(&self, position_m: Vec2, rise_m: f32, top_m: Option<Vec2>) -> f32 {
        let (gap_m, [least_m, most_m]) =
            (self.to_water_m(position_m), GAP_RADII.map(|it| it * self.radius_m));
        if gap_m >= most_m {
            return 1.0;
        }
        let room_m = top_m.map_or(most_m, |top_m| self.to_water_m(top_m));
        smoothstep(0.0, (rise_m.abs() / GAP_SLOPE).min(room_m).clamp(least_m, most_m), gap_m)
    }

    fn to_water_m(&self, position_m: Vec2) -> f32 {
        let to_edge_m = |&([from_m, to_m], half_m): &([Vec2; 2], f32)| {
            segment_distance(from_m, to_m, position_m) - half_m
        };
        let is_near = |([from_m, to_m], half_m): &&([Vec2; 2], f32)| {
            (position_m - position_m.clamp(from_m.min(*to_m), from_m.max(*to_m))).abs().max_element()
                < GAP_RADII[1] * self.radius_m + half_m
        };
        self.gaps.iter().filter(is_near).map(to_edge_m).fold(f32::MAX, f32::min).max(0.0)
    }
}

/// How many of its first stations `river` loses to a hill on `crest`: those down to the foot, or to where another of
/// `rivers` comes in from outside.
fn buried_stations(river: &River, rivers: &[River], crest: &Spine, radius_m: f32) -> usize {
    let is_within = |station: &Station, radii: f32| {
        crest.bearing(station.position_m, radii * radius_m).is_some_and(|bearing| bearing.value > 0.0)
    };
    let under_hill = |river: &River| match river.stations.first() {
        Some(source) if !river.kind.is_stroke() && is_within(source, HEAD_RADII) => {
            river.stations.iter().take_while(|station| is_within(station, 1.0)).count()
        }
        _ => 0,
    };
    let head = &river.stations[..under_hill(river)];
    if head.is_empty() {
        return 0;
    }
    let mouths = rivers.iter().filter_map(|other| other.stations[under_hill(other)..].last());
    let joins = |mouth: &Station| {
        head.iter().position(|it| it.position_m.distance(mouth.position_m) < it.width_m + mouth.width_m)
    };
    mouths.filter_map(joins).min().unwrap_or(head.len())
}
