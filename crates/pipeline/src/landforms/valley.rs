//! Narrow rivers.

use glam::Vec2;
use ridgeline_terrain::{Gorge, Station};

use super::landform::{
    FAINTEST_REACH, Footings, Landform, LandformKind, LandformShape, READING_CELLS, Stratum, Water,
    heights_along,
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

fn water(Landform { line_m, width_m, .. }: &Landform) -> Water {
    Gorge::course_m(line_m, *width_m).array_windows().map(|&ends_m| (ends_m, BANK * width_m)).collect()
}

fn shape(valley: &Landform, Footings { bedrock, land, .. }: &Footings<'_>) -> LandformShape {
    let (course_m, width_m) = (Gorge::course_m(&valley.line_m, valley.width_m), valley.width_m);
    if course_m.len() < 2 {
        return LandformShape::Nothing;
    }
    let (ground_m, set_m) =
        (heights_along(&course_m, width_m / READING_CELLS, land), valley.set_heights_m(&course_m));
    let course = (0..course_m.len()).map(|index| (course_m[index], ground_m[index], set_m[index])).collect();
    let water_m = |mouth_m: Vec2| {
        let stations = bedrock.beds().iter().flat_map(|river| &river.stations);
        let distance_m = |it: &&Station| it.position_m.distance(mouth_m);
        let met = stations.filter(|it| distance_m(it) < 0.5 * (width_m + it.width_m));
        met.min_by(|a, b| distance_m(a).total_cmp(&distance_m(b))).map(|station| station.level_m)
    };
    LandformShape::Gorge(Gorge::new(course, width_m, valley.stroke.rise_m.map(f32::abs), water_m))
}
