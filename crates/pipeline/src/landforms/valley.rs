//! Narrow rivers.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_terrain::{Gorge, GorgeSite, River, Station, gap, segment_distance};

use super::landform::{
    FAINTEST_REACH, Landform, LandformKind, LandformShape, READING_CELLS, ShapeContext, Stratum,
    WaterSegments, heights_along,
};

/// From the middle of its brook to the top of a bank, in widths of the valley.
const BANK: f32 = 0.07;
/// It joins another whose line is within this share of their two widths from its end.
const JOINING: f32 = 0.5;
/// It looks for lakes this many widths to its sides.
const LAKESIDE: [f32; 5] = [0.0, -0.35, 0.35, -0.7, 0.7];

pub(super) const VALLEY: LandformKind = LandformKind {
    layer: Stratum::Valleys,
    faintest_reach: FAINTEST_REACH,
    reach_m: |valley| valley.width_m,
    water,
    shape,
};

fn water(Landform { line_m, width_m, .. }: &Landform) -> WaterSegments {
    Gorge::course_m(line_m, *width_m).array_windows().map(|&ends_m| (ends_m, BANK * width_m)).collect()
}

/// Its ends join the brooks that they lie on. Those are taken as they would be alone, so that no order among them counts.
fn shape(valley: &Landform, context: &ShapeContext<'_>) -> LandformShape {
    let brook_m = |end_m: Vec2| {
        let is_met = |other: &&Arc<Landform>| {
            let reach_m = JOINING * (valley.width_m + other.width_m);
            other.kind.layer == Stratum::Valleys
                && gap(other.bounds_m, [end_m; 2]) < reach_m
                && !std::ptr::eq(&***other, valley)
                && distance_m(other, end_m) < reach_m
        };
        let nearest =
            |a: &&Arc<Landform>, b: &&Arc<Landform>| distance_m(a, end_m).total_cmp(&distance_m(b, end_m));
        let other = context.all.iter().filter(is_met).min_by(nearest)?;
        let trunk = gorge(other, context, |_| None)?;
        level_m(&trunk.brooks, end_m, valley.width_m + 2.0 * other.width_m)
    };
    gorge(valley, context, brook_m).map_or(LandformShape::Nothing, LandformShape::Gorge)
}

/// That of `valley`, if it has any length on land. `brook_m` is the level of a brook that one of its ends meets.
fn gorge(
    valley: &Landform,
    ShapeContext { bedrock, land, .. }: &ShapeContext<'_>,
    brook_m: impl Fn(Vec2) -> Option<f32>,
) -> Option<Gorge> {
    let (course_m, width_m) = (Gorge::course_m(&valley.line_m, valley.width_m), valley.width_m);
    // It starts or ends at a lake's shore, or its valley would be at full depth under the water there.
    let is_lake = |at_m: &Vec2| bedrock.lakes().is_some_and(|lakes| lakes.height_at_m(*at_m) >= 0.5);
    let [first, last] =
        [course_m.iter().position(|it| !is_lake(it))?, course_m.iter().rposition(|it| !is_lake(it))?];
    let kept = first.saturating_sub(1)..(last + 2).min(course_m.len());
    let (set_m, course_m) = (&valley.set_heights_m(&course_m)[kept.clone()], &course_m[kept]);
    if course_m.len() < 2 {
        return None;
    }
    let heights_m = |places_m: &[Vec2]| heights_along(places_m, width_m / READING_CELLS, land);
    let lake_beside_m = |index: usize| {
        let along_m = course_m[(index + 1).min(course_m.len() - 1)] - course_m[index.saturating_sub(1)];
        let across_m = width_m * along_m.normalize_or_zero().perp();
        LAKESIDE.map(|widths| course_m[index] + widths * across_m).into_iter().find(is_lake)
    };
    let beside_m: Vec<_> = (0..course_m.len()).map(lake_beside_m).collect();
    let mut lakes_m = heights_m(&Vec::from_iter(beside_m.iter().flatten().copied())).into_iter();
    let ground_m = heights_m(course_m);
    let site = |index: usize| GorgeSite {
        position_m: course_m[index],
        ground_m: ground_m[index],
        set_m: set_m[index],
        lake_m: beside_m[index].and_then(|_| lakes_m.next()),
    };
    let water_m = |end_m: Vec2| match is_lake(&end_m) {
        true => Some(ground_m[if end_m == course_m[0] { 0 } else { ground_m.len() - 1 }]),
        false => level_m(bedrock.beds(), end_m, width_m).or_else(|| brook_m(end_m)),
    };
    let course = (0..course_m.len()).map(site).collect();
    Some(Gorge::new(course, width_m, valley.stroke.rise_m.map(f32::abs), water_m))
}

/// The level of the nearest of `rivers` that a valley of `width_m` meets at a place.
fn level_m(rivers: &[River], place_m: Vec2, width_m: f32) -> Option<f32> {
    let distance_m = |it: &&Station| it.position_m.distance(place_m);
    let met = rivers
        .iter()
        .flat_map(|river| &river.stations)
        .filter(|it| distance_m(it) < 0.5 * (width_m + it.width_m));
    met.min_by(|a, b| distance_m(a).total_cmp(&distance_m(b))).map(|station| station.level_m)
}

fn distance_m(valley: &Landform, place_m: Vec2) -> f32 {
    valley
        .line_m
        .array_windows()
        .map(|&[from_m, to_m]| segment_distance(from_m, to_m, place_m))
        .fold(f32::MAX, f32::min)
}
