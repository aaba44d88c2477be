//! Rivers and ridges, which wind between the points that a script gives.

use glam::Vec2;
use ridgeline_document::{Stroke, StrokeKind};
use ridgeline_terrain::lerp;

use super::ScriptMap;
use crate::plan::{Blueprint, Ridge};

/// Stretches are halved down to this share of the map.
const SHORTEST_STRETCH: f32 = 0.05;
/// The furthest that a stretch's middle is pushed aside, as a share of its length.
const RIVER_SWAY: f32 = 0.2;
const RIDGE_SWAY: f32 = 0.1;

/// They get no heights, so that the generator runs each downhill, whichever end comes first.
pub(super) fn rivers(plan: &Blueprint, site: ScriptMap) -> impl Iterator<Item = Stroke> {
    plan.rivers.iter().map(move |river| {
        let line = rounded(&displaced(&river.path, RIVER_SWAY, site));
        let points = line.into_iter().map(|position| site.point(position, None)).collect();
        Stroke::new(StrokeKind::River, points).with_bulk(river.size, &site.settings())
    })
}

pub(super) fn ridges(plan: &Blueprint, site: ScriptMap) -> impl Iterator<Item = Stroke> {
    plan.ridges.iter().map(move |Ridge { path, height_m }| {
        let line = displaced(path, RIDGE_SWAY, site);
        let middle = line.len() / 2;
        // Its height is met in the middle. From there it falls to its ends through summits and saddles.
        let point = |(index, &position): (usize, &Vec2)| {
            let outward = index.abs_diff(middle) as f32 / middle as f32;
            let dip = if index == middle { 0.0 } else { 0.16 * site.seed_at("crest", position).uniform() };
            site.point(
                position,
                height_m.map(|height_m| height_m * (lerp(1.0, 0.7, outward * outward) - dip)),
            )
        };
        Stroke::new(StrokeKind::Ridge, line.iter().enumerate().map(point).collect())
    })
}

/// Midpoint displacement. A line is the same from either end.
fn displaced(path: &[Vec2], sway: f32, site: ScriptMap) -> Vec<Vec2> {
    fn divide(from: Vec2, to: Vec2, sway: f32, site: ScriptMap, line: &mut Vec<Vec2>) {
        if from.distance(to) > SHORTEST_STRETCH * site.longer_m() {
            let middle = from.midpoint(to);
            let across = if from.to_array() < to.to_array() { to - from } else { from - to }.perp();
            let middle = middle + across * sway * (2.0 * site.seed_at("sway", middle).uniform() - 1.0);
            divide(from, middle, sway, site, line);
            divide(middle, to, sway, site, line);
        } else {
            line.push(to);
        }
    }
    let mut line = vec![path[0]];
    path.array_windows().for_each(|&[from, to]| divide(from, to, sway, site, &mut line));
    line
}

/// `line` with its corners cut.
fn rounded(line: &[Vec2]) -> Vec<Vec2> {
    let cut = line.array_windows().flat_map(|&[from, to]| [from.lerp(to, 0.25), from.lerp(to, 0.75)]);
    line.first().copied().into_iter().chain(cut).chain(line.last().copied()).collect()
}
