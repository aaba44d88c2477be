//! Narrow rivers.

use glam::Vec2;
use ridgeline_terrain::{Gorge, GorgeSite, River, Station, gap, segment_distance};

use super::landform::{
    FAINTEST_REACH, Landform, LandformKind, LandformShape, READING_CELLS, ShapeContext, Stratum, Substrate,
    WaterSegments, heights_along,
};

/// From the middle of its brook to the top of a bank, in widths of the valley.
const BANK: f32 = 0.07;
/// It joins another whose line is within this share of their two widths from its end.
const JOINING: f32 = 0.5;
/// It heeds its trunk, and that one's, up to this many in all. That also ends a ring of them.
pub(super) const MOST_TRUNKS: usize = 3;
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

fn shape(valley: &Landform, context: &ShapeContext<'_>) -> LandformShape {
    gorge(valley, context, MOST_TRUNKS).map_or(LandformShape::Nothing, LandformShape::Gorge)
}

/// That of `valley`, if it has any length on land. It comes down to a chain of up to this many `trunks`.
fn gorge(valley: &Landform, context: &ShapeContext<'_>, trunks: usize) -> Option<Gorge> {
    // Not `get_or_init`, as for a landform's shape.
    if valley.course.get().is_none() {
        _ = valley.course.set(course(valley, context));
    }
    let course = valley.course.get().filter(|course| course.len() > 1)?;
    let trunk_m = |drawn_m: Vec2, place_m: Vec2| {
        let near = context
            .valleys
            .iter()
            .filter(|(bounds_m, _)| gap(*bounds_m, [drawn_m; 2]) < JOINING * valley.width_m);
        let joined = near.filter_map(|(_, other)| Some((joining_m(valley, drawn_m, other)?, other)));
        let (_, trunk) = joined.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let Gorge { brooks, .. } = gorge(trunk, context, trunks.checked_sub(1)?)?;
        level_m(&brooks, place_m, valley.width_m + 2.0 * trunk.width_m)
    };
    let [first_m, last_m] = ends_m(valley);
    let met_m = [(first_m, course[0]), (last_m, course[course.len() - 1])].map(|(drawn_m, end)| {
        let lake_m = is_lake(context.bedrock, end.position_m).then_some(end.ground_m);
        lake_m
            .or_else(|| level_m(context.bedrock.beds(), end.position_m, valley.width_m))
            .or_else(|| trunk_m(drawn_m, end.position_m))
    });
    Some(Gorge::new(course.clone(), valley.width_m, valley.stroke.rise_m.map(f32::abs), met_m))
}

/// The land along `valley`. It starts or ends at a lake's shore, or it would be at full depth under the water there.
fn course(valley: &Landform, ShapeContext { bedrock, land, .. }: &ShapeContext<'_>) -> Vec<GorgeSite> {
    let (course_m, width_m) = (Gorge::course_m(&valley.line_m, valley.width_m), valley.width_m);
    let is_dry = |at_m: &Vec2| !is_lake(*bedrock, *at_m);
    let Some((first, last)) = course_m.iter().position(is_dry).zip(course_m.iter().rposition(is_dry)) else {
        return Vec::new();
    };
    let kept = first.saturating_sub(1)..(last + 2).min(course_m.len());
    let (set_m, course_m) = (&valley.set_heights_m(&course_m)[kept.clone()], &course_m[kept]);
    let heights_m = |places_m: &[Vec2]| heights_along(places_m, width_m / READING_CELLS, land);
    let lake_beside_m = |index: usize| {
        let along_m = course_m[(index + 1).min(course_m.len() - 1)] - course_m[index.saturating_sub(1)];
        let across_m = width_m * along_m.normalize_or_zero().perp();
        LAKESIDE.map(|widths| course_m[index] + widths * across_m).into_iter().find(|at_m| !is_dry(at_m))
    };
    let beside_m: Vec<_> = (0..course_m.len()).map(lake_beside_m).collect();
    let mut lakes_m = heights_m(&Vec::from_iter(beside_m.iter().flatten().copied())).into_iter();
    let site = |(index, ground_m): (usize, f32)| GorgeSite {
        position_m: course_m[index],
        ground_m,
        set_m: set_m[index],
        lake_m: beside_m[index].and_then(|_| lakes_m.next()),
    };
    heights_m(course_m).into_iter().enumerate().map(site).collect()
}

fn is_lake(bedrock: &dyn Substrate, place_m: Vec2) -> bool {
    bedrock.lakes().is_some_and(|lakes| lakes.height_at_m(place_m) >= 0.5)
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

/// The corners within which another valley may end on `trunk`, but for its own width.
pub(super) fn joining_bounds_m(
    Landform { bounds_m: [least_m, most_m], width_m, .. }: &Landform,
) -> [Vec2; 2] {
    [least_m - JOINING * width_m, most_m + JOINING * width_m]
}

/// Whether either end of `valley` lies on `trunk`.
pub(super) fn joins(valley: &Landform, trunk: &Landform) -> bool {
    valley.touches(trunk) && ends_m(valley).into_iter().any(|end_m| joining_m(valley, end_m, trunk).is_some())
}

/// How far `end_m` of `valley` is from `trunk`, if it lies on that. Two that meet end to end are one river in two strokes.
fn joining_m(valley: &Landform, end_m: Vec2, trunk: &Landform) -> Option<f32> {
    let reach_m = JOINING * (valley.width_m + trunk.width_m);
    if ends_m(trunk).iter().any(|other_m| other_m.distance(end_m) < reach_m) {
        return None;
    }
    let distances_m =
        trunk.line_m.array_windows().map(|&[from_m, to_m]| segment_distance(from_m, to_m, end_m));
    distances_m.reduce(f32::min).filter(|&distance_m| distance_m < reach_m)
}

fn ends_m(Landform { line_m, .. }: &Landform) -> [Vec2; 2] {
    [line_m[0], line_m[line_m.len() - 1]]
}
