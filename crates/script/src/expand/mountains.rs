//! The single hills of a group, and the ranges that close summits join into.

use std::collections::HashSet;

use glam::Vec2;
use ridgeline_document::{Stroke, StrokeKind, limits};
use ridgeline_terrain::lerp;

use super::ScriptMap;
use super::automaton::Blob;
use super::water::WaterMap;
use crate::plan::{Blueprint, PlannedHills, Summit};

/// This many of the tallest summits may stand as close as they like.
const MOST_CLOSE_SUMMITS: usize = 2000;
/// The rest get one place each, in a grid with this many squares along the map. That bounds the work.
const SQUARES: f32 = 48.0;
const MOST_HILLS_ALONG: f32 = 16.0;
/// A natural hill's radius, in heights.
const SPREAD: f32 = 2.0;
/// The plain's share of the relief.
const PLAIN: f32 = 0.11;
/// A hill that is lower than this share may be under the plain where that swells.
const LOW_HILL: f32 = 0.25;

/// Every summit that shows, the tallest first. One that stands in water gets an island.
pub(super) fn summits(plan: &Blueprint, waters: &mut WaterMap, site: ScriptMap) -> Vec<Summit> {
    let grouped = plan.hills.iter().flat_map(|hills| group(hills, site));
    let mut all: Vec<_> = grouped.filter(|hill| waters.is_free(hill.position)).collect();
    all.extend_from_slice(&plan.summits);
    all.sort_by_key(|Summit { position, height_m, radius_m }| {
        [!height_m.to_bits(), !radius_m.to_bits(), position.x.to_bits(), position.y.to_bits()]
    });
    let (mut shown, mut taken) = (Vec::<Summit>::new(), HashSet::new());
    for (rank, summit) in all.into_iter().enumerate() {
        let square = (summit.position / site.longer_m() * SQUARES).to_array().map(|at| at as u32);
        let has_room = taken.insert(square) || rank < MOST_CLOSE_SUMMITS;
        // A summit under the flank of another would dig a pit in it.
        if has_room && shown.iter().all(|tall| flank_m(tall, summit.position) < summit.height_m) {
            shown.push(summit);
        }
    }
    for summit in &shown {
        if !waters.is_free(summit.position) {
            waters.raise_island(summit.position, 0.8 * summit.radius_m);
        }
    }
    shown
}

/// Hills on a shaken lattice, within a natural outline. Those in the middle tend to be the taller.
fn group(
    &PlannedHills { region, heights_m, radii_m, density }: &PlannedHills,
    site: ScriptMap,
) -> Vec<Summit> {
    let radii_m = radii_m.unwrap_or(heights_m.map(|height_m| SPREAD * height_m));
    let spacing_m = radii_m[0].midpoint(radii_m[1]) * lerp(1.7, 0.4, density);
    let count = (region.size() / spacing_m).ceil().clamp(Vec2::ONE, Vec2::splat(MOST_HILLS_ALONG));
    let (patch, seed) = (Blob::of(region, 0.0, site), site.seed_at("hills", region.min));
    let hill = |number: u32| {
        let [east, south, stature, girth] =
            [0, 1, 2, 3].map(|part| seed.nth(number.into()).nth(part).uniform());
        let cell = Vec2::new((number % count.x as u32) as f32, (number / count.x as u32) as f32);
        let share = (cell + 0.15 + 0.7 * Vec2::new(east, south)) / count;
        let stature = stature.midpoint(1.0 - (2.0 * share - 1.0).abs().max_element());
        Summit {
            position: region.min + share * region.size(),
            height_m: lerp(heights_m[0], heights_m[1], stature),
            radius_m: lerp(radii_m[0], radii_m[1], stature.midpoint(girth)),
        }
    };
    let all = (0..count.element_product() as u32).map(hill);
    let within: Vec<_> = all.filter(|hill| patch.covers(hill.position)).collect();
    if within.is_empty() { vec![Summit { position: region.centre(), ..hill(0) }] } else { within }
}

fn flank_m(summit: &Summit, position: Vec2) -> f32 {
    summit.height_m * (1.0 - summit.position.distance(position) / summit.radius_m).max(0.0).powi(2)
}

/// A peak for each of `summits`, and ridges between those whose feet overlap.
pub(super) fn ranges(summits: &[Summit], relief_m: f32, site: ScriptMap) -> Vec<Stroke> {
    let as_wide_as = |summit: &Summit, stroke: Stroke| {
        let width_m = (2.0 * summit.radius_m).round().clamp(*limits::WIDTH_M.start(), *limits::WIDTH_M.end());
        let stroke = Stroke { width_m: Some(width_m), ..stroke };
        // The plain sinks under a wide hill that is lower than it, but a narrow one would be a pit.
        if stroke.is_narrow(&site.settings()) && summit.height_m < LOW_HILL * relief_m {
            return Stroke { rise_m: Some((0.6 * summit.height_m).round()), ..stroke.with_top(None) };
        }
        stroke
    };
    let peak = |summit: &Summit| {
        Stroke::new(StrokeKind::Peak, vec![site.point(summit.position, Some(summit.height_m))])
    };
    let peaks = summits.iter().map(|summit| as_wide_as(summit, peak(summit)));
    let ridges = links(summits).into_iter().map(|[tall, low]| {
        let plain_m = (PLAIN * relief_m).min(low.height_m);
        let bend = 0.3 * (site.seed_at("saddle", low.position).uniform() - 0.5);
        let saddle = tall.position.lerp(low.position, 0.55) + bend * (low.position - tall.position).perp();
        let saddle_m = lerp(plain_m, low.height_m, lerp(0.95, 0.5, separation(tall, low)));
        // The ridge leaves each peak from a little below it, so that the peak stays the summit.
        let shoulder =
            |summit: &Summit| site.point(summit.position.lerp(saddle, 0.12), Some(0.92 * summit.height_m));
        let saddle = site.point(saddle, Some(saddle_m.max(flank_m(tall, saddle))));
        as_wide_as(low, Stroke::new(StrokeKind::Ridge, vec![shoulder(tall), saddle, shoulder(low)]))
    });
    // Hills that only rise would be stacked on the ridge between them.
    peaks.chain(ridges.filter(|ridge| ridge.rise_m.is_none())).collect()
}

/// 1 where the feet of two summits just touch.
fn separation(a: &Summit, b: &Summit) -> f32 {
    a.position.distance(b.position) / (a.radius_m + b.radius_m)
}

/// The shortest links that join all overlapping summits, the taller of each first. They make no ring,
/// which would dam a hollow. This is Prim's algorithm.
fn links(summits: &[Summit]) -> Vec<[&Summit; 2]> {
    let mut waiting: Vec<_> =
        (0..summits.len()).map(|summit| (summit, f32::INFINITY, None::<usize>)).collect();
    let mut links = Vec::new();
    while let Some(next) = (0..waiting.len()).min_by(|&a, &b| waiting[a].1.total_cmp(&waiting[b].1)) {
        let (joined, _, partner) = waiting.swap_remove(next);
        links.extend(partner.map(|partner| [&summits[joined.min(partner)], &summits[joined.max(partner)]]));
        for (summit, nearest_m, partner) in &mut waiting {
            let distance_m = summits[*summit].position.distance(summits[joined].position);
            if distance_m < *nearest_m && separation(&summits[*summit], &summits[joined]) < 1.0 {
                (*nearest_m, *partner) = (distance_m, Some(joined));
            }
        }
    }
    links
}
