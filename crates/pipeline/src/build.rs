//! From coarse ground to terrain of the size asked for.

#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Document, Ground, Sketch, Stroke, StrokeKind};
use ridgeline_terrain::{Cancelled, Field, Heightfield, Progress, Refinement, Rivers, Seed, Terrain};

use crate::dress::dress;
use crate::{retouch, survey};

/// The terrain of `document`, whose sketch's `ground` is generated already, on `[columns, rows]` samples.
pub fn build(document: &Document, ground: &Ground, size: [usize; 2]) -> Terrain {
    build_with(document, ground, size, &Progress::default()).expect("nothing else can cancel this progress")
}

/// [`build`] for someone who watches it, and may stop it.
pub fn build_with(
    document: &Document,
    ground: &Ground,
    size: [usize; 2],
    progress: &Progress,
) -> Result<Terrain, Cancelled> {
    progress.check()?;
    let Document { sketch, retouches, erosion, .. } = document;
    let (extent_m, sea_level_m) = (sketch.settings.extent_m, sketch.settings.sea_level_m);
    let ground = retouch::locked(ground, retouches);
    let source = Heightfield::spanning(extent_m, source_m(document, &ground, size));
    let (traced, drawn) = traced_and_drawn(sketch);
    let rivers = Rivers::along(&river_lines(&drawn), &ground.heights_m, sea_level_m);
    let mut terrain = if size == ground.heights_m.size() && erosion.is_none() {
        Terrain { rivers: rivers.into_lines_down(&source.heights_m), ..Terrain::new(source, sea_level_m) }
    } else {
        refined(document, &ground, &drawn, rivers, source, size, &progress.part(0.0..0.98))?
    };
    terrain.ground = Heightfield::spanning(extent_m, terrain.ground.heights_m);
    terrain.lakes = lakes_on(ground.lakes.as_ref(), size);
    retouch::finish(&mut terrain, retouches, extent_m);
    terrain.traced_rivers = river_lines(&traced);
    let scene = document.scene();
    if !scene.is_empty() {
        let coarse = || Terrain {
            lakes: ground.lakes.clone(),
            rivers: river_lines(&sketch.strokes),
            ..Terrain::new(Heightfield::spanning(extent_m, ground.heights_m.clone()), sea_level_m)
        };
        dress(&mut terrain, coarse, &scene, Seed::new(sketch.settings.seed), progress)?;
    }
    progress.reach(1.0)?;
    Ok(terrain)
}

/// `terrain` on `[columns, rows]` samples, with new detail if that enlarges it.
pub fn amplify(terrain: &Terrain, size: [usize; 2], progress: &Progress) -> Result<Terrain, Cancelled> {
    let Terrain { ground, sea_level_m, lakes, rivers, .. } = terrain;
    let rivers = Rivers::along(rivers, &ground.heights_m, *sea_level_m);
    let refinement = Refinement { sea_level_m: *sea_level_m, rivers, ..Refinement::default() };
    Ok(Terrain { lakes: lakes_on(lakes.as_ref(), size), ..refinement.apply(ground.clone(), size, progress)? })
}

/// The heights that finishing starts from: the coarse ground, or as much of a survey as `size` can use.
fn source_m(Document { sketch, erosion, .. }: &Document, ground: &Ground, size: [usize; 2]) -> Field {
    let Some(base) = &sketch.base else { return ground.heights_m.clone() };
    let longer_side = |size: &[usize; 2]| size[0].max(size[1]);
    let coarse = ground.heights_m.size();
    let least = if erosion.is_none() { size } else { std::cmp::max_by_key(coarse, size, longer_side) };
    let most = std::cmp::max_by_key(coarse, base.map.heights_m.size(), longer_side);
    survey::blended(sketch, base, ground, std::cmp::min_by_key(least, most, longer_side))
}

fn refined(
    Document { sketch, erosion, .. }: &Document,
    ground: &Ground,
    drawn: &[Arc<Stroke>],
    mut rivers: Rivers,
    source: Heightfield,
    size: [usize; 2],
    progress: &Progress,
) -> Result<Terrain, Cancelled> {
    let sea_level_m = sketch.settings.sea_level_m;
    let is_generated = sketch.base.is_none();
    // A survey has its own way on from a river's end, which its coarse copy only blurs.
    if is_generated {
        rivers = rivers.led_on(&ground.heights_m, sea_level_m);
    }
    let set_heights = drawn.iter().flat_map(|stroke| held_places(stroke, ground.heights_m.span())).collect();
    Refinement { sea_level_m, erosion: *erosion, is_generated, rivers, set_heights }
        .apply(source, size, progress)
}

/// The strokes that still describe a survey, in whole or in part, and those that shape the land.
fn traced_and_drawn(sketch: &Sketch) -> (Vec<Arc<Stroke>>, Vec<Arc<Stroke>>) {
    let place = |position: Vec2| position.to_array().map(f32::to_bits);
    let traced = sketch.base.iter().flat_map(|base| &base.traced).flat_map(|stroke| &stroke.points);
    let traced: HashSet<_> = traced.map(|point| place(point.position)).collect();
    let is_traced =
        |stroke: &Arc<Stroke>| stroke.points.iter().any(|point| traced.contains(&place(point.position)));
    sketch.strokes.iter().cloned().partition(is_traced)
}

fn river_lines(strokes: &[Arc<Stroke>]) -> Vec<Vec<Vec2>> {
    let rivers = strokes.iter().filter(|stroke| stroke.kind == StrokeKind::River);
    rivers.map(|river| river.points.iter().map(|point| point.position).collect()).collect()
}

/// Where a peak or a ridge has a set height. Rivers and level ground hold theirs in their own ways.
fn held_places(stroke: &Stroke, span: Vec2) -> Vec<Vec2> {
    let places = stroke.points.iter().filter(|point| point.height_m.is_some()).map(|point| point.position);
    match stroke.kind {
        // The generator puts a summit on the nearest sample.
        StrokeKind::Peak => places.map(|position| (position * span).round() / span).collect(),
        StrokeKind::Ridge => places.collect(),
        _ => Vec::new(),
    }
}

fn lakes_on(lakes: Option<&Field>, size: [usize; 2]) -> Option<Field> {
    let mut lakes = lakes?.resampled(size);
    lakes.cells_mut().iter_mut().for_each(|share| *share = share.clamp(0.0, 1.0));
    Some(lakes)
}
