//! Narrow rivers.

use glam::Vec2;
use ridgeline_terrain::{Gorge, Station};

use super::landform::{
    FAINTEST_REACH, Landform, LandformKind, LandformShape, READING_CELLS, ShapeContext, Stratum,
    WaterSegments, heights_along,
};

/// From the middle of its brook to the top of a bank, in widths of the valley.
const BANK: f32 = 0.07;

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

fn shape(valley: &Landform, ShapeContext { bedrock, land, .. }: &ShapeContext<'_>) -> LandformShape {
    let (mut course_m, width_m) = (Gorge::course_m(&valley.line_m, valley.width_m), valley.width_m);
    // It starts or ends at a lake's shore, or its valley would be at full depth under the water there.
    let is_lake = |at_m: &Vec2| bedrock.lakes().is_some_and(|lakes| lakes.height_at_m(*at_m) >= 0.5);
    let dry =
        course_m.iter().position(|at_m| !is_lake(at_m)).zip(course_m.iter().rposition(|at_m| !is_lake(at_m)));
    let Some((first, last)) = dry else { return LandformShape::Nothing };
    let mut set_m = valley.set_heights_m(&course_m);
    let kept = first.saturating_sub(1)..(last + 2).min(course_m.len());
    (course_m, set_m) = (course_m[kept.clone()].into(), set_m[kept].into());
    if course_m.len() < 2 {
        return LandformShape::Nothing;
    }
    let ground_m = heights_along(&course_m, width_m / READING_CELLS, land);
    let course = (0..course_m.len()).map(|index| (course_m[index], ground_m[index], set_m[index])).collect();
    let water_m = |mouth_m: Vec2| {
        if is_lake(&mouth_m) {
            return Some(ground_m[if mouth_m == course_m[0] { 0 } else { ground_m.len() - 1 }]);
        }
        let stations = bedrock.beds().iter().flat_map(|river| &river.stations);
        let distance_m = |it: &&Station| it.position_m.distance(mouth_m);
        let met = stations.filter(|it| distance_m(it) < 0.5 * (width_m + it.width_m));
        met.min_by(|a, b| distance_m(a).total_cmp(&distance_m(b))).map(|station| station.level_m)
    };
    LandformShape::Gorge(Gorge::new(course, width_m, valley.stroke.rise_m.map(f32::abs), water_m))
}
