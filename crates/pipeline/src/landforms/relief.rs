//! Cliffs, plateaus, volcanoes, dunes, shores and stamps.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Point, StrokeKind};
use ridgeline_terrain::{Relief, Surroundings};

use super::landform::{Landform, LandformKind, LandformShape, ShapeContext, Stratum, heights_along};

/// The wind over dunes that are told of none: from the west.
pub const USUAL_WIND_DEG: f32 = 270.0;
/// Within this share of the map from its edge, a line is meant to reach it.
const EDGE: f32 = 0.005;

/// A river that falls over a cliff is raised for a long way above it.
pub(super) const CLIFF: LandformKind = LandformKind {
    faintest_reach: 4.5,
    shape: |it, site| {
        shaped(it, site, |rise_m, around| Relief::cliffs(&run_on_m(it), rise_m, it.width_m, around))
    },
    ..SEA_CLIFF
};

pub(super) const PLATEAU: LandformKind = LandformKind {
    reach_m: |it| 0.1 * it.width_m + 1.5 * it.stroke.rise_on_m(&it.settings) + Relief::spread_m(it.width_m),
    faintest_reach: 2.4,
    shape: |it, site| {
        let top_m = it.stroke.top_m();
        shaped(it, site, |rise_m, around| vec![Relief::plateau(&it.line_m, rise_m, top_m, around)])
    },
    ..SEA_CLIFF
};

pub(super) const VOLCANO: LandformKind = LandformKind {
    reach_m: |it| 0.5 * it.width_m + Relief::spread_m(0.5 * it.width_m),
    faintest_reach: 1.0,
    shape: |it, site| {
        shaped(it, site, |rise_m, around| {
            let cone = |(point, &middle_m): (&Point, &Vec2)| {
                let foot_m = || heights_along(&[middle_m], 0.125 * it.width_m, around.land)[0];
                let rise_m = point.height_m.map_or(rise_m, |rim_m| (rim_m - foot_m()).max(0.0));
                Relief::volcano(middle_m, it.width_m, rise_m, around)
                    .uniting(point.height_m.is_some() || it.line_m.len() > 1)
            };
            it.stroke.points.iter().zip(&it.line_m).map(cone).collect()
        })
    },
    ..SEA_CLIFF
};

pub(super) const DUNES: LandformKind = LandformKind {
    reach_m: |it| 0.05 * it.width_m + Relief::spread_m(it.width_m),
    faintest_reach: 1.0,
    shape: |it, site| {
        let bearing_deg = it.stroke.bearing_deg.unwrap_or(USUAL_WIND_DEG);
        shaped(it, site, |rise_m, around| vec![Relief::dunes(&it.line_m, rise_m, bearing_deg, around)])
    },
    ..SEA_CLIFF
};

pub(super) const ROCKS: LandformKind = LandformKind {
    shape: |it, site| {
        shaped(it, site, |rise_m, around| vec![Relief::rocks(&it.line_m, it.width_m, rise_m, around)])
    },
    ..SEA_CLIFF
};

pub(super) const BEACH: LandformKind = LandformKind {
    layer: Stratum::Beaches,
    shape: |it, site| shaped(it, site, |_, around| vec![Relief::beach(&it.line_m, it.width_m, around)]),
    ..SEA_CLIFF
};

pub(super) const SEA_CLIFF: LandformKind = LandformKind {
    layer: Stratum::Reliefs,
    reach_m: |it| it.width_m + Relief::spread_m(it.width_m),
    faintest_reach: 2.0,
    water: |_| Vec::new(),
    shape: |it, site| {
        shaped(it, site, |rise_m, around| vec![Relief::sea_cliff(&it.line_m, it.width_m, rise_m, around)])
    },
};

pub(super) const STAMP: LandformKind = LandformKind {
    reach_m: |it| 0.62 * it.width_m + Relief::spread_m(0.5 * it.width_m),
    faintest_reach: 1.1,
    shape: |it, site| {
        let (stroke, bearing_deg) = (&it.stroke, it.stroke.bearing_deg.unwrap_or(0.0));
        shaped(it, site, |_, around| {
            let places =
                stroke.map.iter().flat_map(|map| it.line_m.iter().map(move |&middle_m| (map, middle_m)));
            places
                .map(|(map, middle_m)| {
                    Relief::stamp(map, middle_m, it.width_m, bearing_deg, stroke.rise_m, around)
                })
                .collect()
        })
    },
    ..SEA_CLIFF
};

/// The line of a `cliff`. An end that is drawn to the map's edge runs on, so that it is at full height there.
fn run_on_m(cliff: &Landform) -> Vec<Vec2> {
    let (mut line_m, extent_m) = (cliff.line_m.clone(), cliff.settings.extent_m);
    for _ in 0..2 {
        line_m.reverse();
        let end_m = line_m[line_m.len() - 1];
        let outward = (end_m - end_m.clamp(EDGE * extent_m, (1.0 - EDGE) * extent_m)).try_normalize();
        let is_at_edge =
            end_m.distance(end_m.clamp(Vec2::ZERO, extent_m)) < 0.5 * cliff.width_m && line_m[0] != end_m;
        line_m.extend(outward.filter(|_| is_at_edge).map(|way| end_m + 0.6 * cliff.width_m * way));
    }
    line_m
}

/// What `make` makes of the rise of `landform` and the land under it.
fn shaped(
    landform: &Landform,
    ShapeContext { bedrock, land, reliefs, .. }: &ShapeContext<'_>,
    make: impl FnOnce(f32, &Surroundings<'_>) -> Vec<Relief>,
) -> LandformShape {
    let around = Surroundings {
        land,
        rivers: bedrock.beds(),
        // A shore lies across every stream of its coast.
        spares_streams: matches!(
            landform.stroke.kind,
            StrokeKind::Beach | StrokeKind::Rocks | StrokeKind::SeaCliff
        ),
        beaches: reliefs,
        lakes: bedrock.lakes(),
        sea_level_m: landform.settings.sea_level_m,
        finest_cell_m: bedrock.finest_cell_m(),
    };
    let reliefs = make(landform.stroke.rise_on_m(&landform.settings), &around);
    LandformShape::Reliefs(reliefs.into_iter().map(Arc::new).collect())
}
