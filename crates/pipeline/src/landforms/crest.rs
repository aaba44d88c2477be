//! Narrow peaks and ridges.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_terrain::{Hill, lerp, levelled_off, smoothstep, spaced};

use super::landform::{
    FAINTEST_REACH, Landform, LandformKind, LandformShape, READING_CELLS, ShapeContext, Stratum,
    heights_along,
};

/// The rise of a peak and of a ridge that have none, against their width, and what that levels off at against the relief.
const PEAK_RISE: f32 = 0.2;
const RIDGE_RISE: f32 = 0.17;
const MOST_RISE: f32 = 0.45;
/// From one point of a crest to the next in widths, and over how many of them it climbs from each end.
const STEP: f32 = 0.2;
const END_STEPS: f32 = 4.0;
const MOST_STEPS: f32 = 20_000.0;

pub(super) const CREST: LandformKind = LandformKind {
    layer: Stratum::Hills,
    faintest_reach: FAINTEST_REACH,
    reach_m: |crest| Hill::reach_m(crest.width_m),
    water: |_| Vec::new(),
    shape,
};

/// A hill along a ridge, or one at each point of a peak.
fn shape(crest: &Landform, ShapeContext { bedrock, land, .. }: &ShapeContext<'_>) -> LandformShape {
    let Landform { stroke, settings, line_m, width_m, .. } = crest;
    let step_m = (STEP * width_m).max(stroke.walked(settings.extent_m)[line_m.len() - 1] / MOST_STEPS);
    let along_m = Some(spaced(line_m, step_m)).filter(|along_m| stroke.is_line() && !along_m.is_empty());
    let (is_line, set_m) = match &along_m {
        Some(along_m) => (true, crest.set_heights_m(along_m)),
        None => (false, stroke.points.iter().map(|point| point.height_m).collect()),
    };
    let (places_m, is_set) = (along_m.as_ref().unwrap_or(line_m), set_m.iter().any(Option::is_some));
    let ground_m = if is_set { heights_along(places_m, width_m / READING_CELLS, land) } else { Vec::new() };

    let natural_m = width_m * if is_line { RIDGE_RISE } else { PEAK_RISE };
    let most_m = MOST_RISE * (settings.peak_height_m() - settings.sea_level_m);
    let top_m = stroke.rise_m.unwrap_or(levelled_off(natural_m, most_m));
    // In the sea, a peak with no rise of its own is meant as an island.
    let depth_m = |at_m| (settings.sea_level_m - bedrock.plan().height_at_m(at_m)).max(0.0);
    let point = |index: usize| {
        let (place_m, from_end) = (places_m[index], index.min(places_m.len() - 1 - index) as f32);
        let rise_m = match set_m[index] {
            Some(height_m) => height_m - ground_m[index],
            None if is_line => {
                top_m
                    * Hill::skyline(place_m, *width_m)
                    * lerp(0.5, 1.0, smoothstep(0.0, END_STEPS, from_end))
            }
            None if stroke.rise_m.is_none() => top_m + depth_m(place_m),
            None => top_m,
        };
        (if is_line && !is_set { Hill::wandered_m(place_m, *width_m) } else { place_m }, rise_m)
    };
    let points: Vec<_> = (0..places_m.len()).map(point).collect();
    let hill = |points: &[(Vec2, f32)]| {
        let hill = Hill::new(points.into(), *width_m, is_set, bedrock.beds(), bedrock.lakes());
        Arc::new(if is_line { hill } else { hill.in_sea(depth_m(points[0].0)) })
    };
    LandformShape::Hills(points.chunks(if is_line { usize::MAX } else { 1 }).map(hill).collect())
}
