//! Small lakes and basins.

use ridgeline_terrain::{Footprint, Pond, spaced};

use super::landform::{
    FAINTEST_REACH, Landform, LandformKind, LandformShape, PART_CELLS, READING_CELLS, ShapeContext, Stratum,
    WaterSegments,
};

/// A loop's water is told as spokes of this half-width, in its own widths.
const SPOKE: f32 = 0.06;
const FREEBOARD_M: f32 = 0.1;

pub(super) const BASIN: LandformKind = LandformKind {
    layer: Stratum::Flats,
    faintest_reach: FAINTEST_REACH,
    reach_m: |flat| pond(flat).reach_m(),
    water: |_| Vec::new(),
    shape,
};
pub(super) const LAKE: LandformKind = LandformKind { water, ..BASIN };

pub(super) fn pond(flat: &Landform) -> Pond {
    Pond::new(&flat.line_m, (!flat.is_loop).then_some(flat.width_m))
}

fn water(Landform { line_m, bounds_m, width_m, is_loop, .. }: &Landform) -> WaterSegments {
    if *is_loop {
        let (middle_m, half_m) = (bounds_m[0].midpoint(bounds_m[1]), SPOKE * width_m);
        return spaced(line_m, 2.0 * half_m).into_iter().map(|at_m| ([middle_m, at_m], half_m)).collect();
    }
    let onward_m = line_m.iter().skip(1).chain(line_m.last());
    line_m.iter().zip(onward_m).map(|(&from_m, &to_m)| ([from_m, to_m], 0.55 * width_m)).collect()
}

fn shape(flat: &Landform, site: &ShapeContext<'_>) -> LandformShape {
    let (pond, Landform { stroke, bounds_m, width_m, .. }) = (pond(flat), flat);
    let spill_m = || {
        let corners_m = [bounds_m[0] - pond.reach_m(), bounds_m[1] + pond.reach_m()];
        let spacing_m = (0.5 * width_m / READING_CELLS)
            .max((corners_m[1] - corners_m[0]).max_element() / (4.0 * PART_CELLS));
        let ground = (site.land)(Footprint::around(corners_m.map(|it| it.as_dvec2()), spacing_m.into()));
        pond.spill_m(&ground) + stroke.rise_m.unwrap_or(0.0)
    };
    let level_m =
        stroke.points.iter().filter_map(|point| point.height_m).reduce(f32::min).unwrap_or_else(spill_m);
    LandformShape::Pond(pond, level_m.max(flat.settings.sea_level_m + FREEBOARD_M))
}
