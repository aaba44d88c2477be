//! Knolls for the land that nothing describes.

use std::f32::consts::TAU;

use glam::Vec2;
use ridgeline_document::{Stroke, StrokeKind};
use ridgeline_terrain::{Grid, lerp, size_for};

use super::ScriptMap;
use super::water::WaterMap;
use crate::plan::{Blueprint, Summit};

/// Along the map's longer side: the places where a knoll may stand, and the samples that find it room.
const PLACES: f32 = 5.0;
const SAMPLES: usize = 65;
/// How many of those samples it keeps from whatever is described.
const CLEARANCE: usize = 5;
/// Its height as a share of the relief, beside high ground and on its own.
const MODEST: [f32; 2] = [0.2, 0.3];
const ALONE: [f32; 2] = [0.4, 1.0];

/// Each place keeps its own knoll or has none, so a new line of the script moves no other.
pub(super) fn knolls(
    plan: &Blueprint,
    summits: &[Summit],
    strokes: &[Stroke],
    waters: &WaterMap,
    relief_m: f32,
    site: ScriptMap,
) -> Vec<Stroke> {
    let room = taken(plan, summits, strokes, waters, site).distance_cells(CLEARANCE + 1);
    let has_room = |position: &Vec2| room.sample(site.share(*position) * room.span()) >= CLEARANCE as f32;
    let [low, high] = if summits.is_empty() && plan.ridges.is_empty() { ALONE } else { MODEST };
    let count = (site.extent_m / site.longer_m() * PLACES).ceil();
    let knoll = |number: u32| {
        let cell = Vec2::new((number % count.x as u32) as f32, (number / count.x as u32) as f32);
        let [east, south, heading, length, bend, stature, luck] =
            std::array::from_fn(|part| site.seed_at("knoll", cell).nth(part as u64).uniform());
        let middle = (cell + Vec2::new(east, south)) / count * site.extent_m;
        let along = Vec2::from_angle(TAU * heading) * lerp(0.02, 0.07, length) * site.longer_m();
        let line = [middle - along, middle + (bend - 0.5) * along.perp(), middle + along];
        let top_m = relief_m * lerp(low, high, stature);
        let points =
            line.iter().zip([0.8, 1.0, 0.85]).map(|(&at, share)| site.point(at, Some(share * top_m)));
        let stroke = Stroke::new(StrokeKind::Ridge, points.collect());
        (luck < 0.7 && line.iter().all(has_room)).then_some(stroke)
    };
    (0..count.element_product() as u32).filter_map(knoll).collect()
}

/// Where there is water, high ground, a river or a town.
fn taken(
    plan: &Blueprint,
    summits: &[Summit],
    strokes: &[Stroke],
    waters: &WaterMap,
    site: ScriptMap,
) -> Grid<bool> {
    let size = size_for(site.extent_m, SAMPLES);
    let span = Vec2::from(size.map(|samples| (samples - 1) as f32));
    let mut taken = Grid::from_fn(size, |x, y| {
        let position = Vec2::new(x as f32, y as f32) / span * site.extent_m;
        !waters.is_free(position)
            || summits.iter().any(|it| it.position.distance(position) < 0.75 * it.radius_m)
    });
    let inked = strokes.iter().flat_map(|stroke| &stroke.points).map(|point| point.position);
    for place in inked.chain(plan.scene.towns.iter().map(|town| site.share(town.position))) {
        let cell = taken.cell_at(place * span);
        taken[cell] = true;
    }
    taken
}
