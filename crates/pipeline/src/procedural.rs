//! Procedural terrain as the start of a project.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::limits::LimitError;
use ridgeline_document::{Point, Sketch, StoredMap, Stroke, StrokeKind};
use ridgeline_terrain::{Grid, Procedure, size_for, steadied};

use crate::trace;

/// Along the longer side of the grid that shores are traced on.
const SHORE_SAMPLES: usize = 129;
/// A shorter shore is that of a rock or a puddle.
const SHORTEST_SHORE_CELLS: usize = 16;
/// Where land runs off the map, its outline passes this far outside, as a share of the map.
const OFF_THE_MAP: f32 = 0.3;

/// A sketch whose base is the land of `seed`, like that of a loaded map.
pub fn procedural_sketch(procedure: &Procedure, seed: u64, size: [usize; 2]) -> Result<Sketch, LimitError> {
    let terrain = procedure.terrain(seed, size);
    let name = format!("{} {seed}", procedure.method().name());
    let mut sketch = trace(name, Arc::new(StoredMap::new(terrain.ground)), terrain.sea_level_m)?;
    sketch.settings.seed = seed;
    Ok(sketch)
}

/// `sketch` with only the rivers, ridges, peaks and shores of its base. The network then makes all the
/// land, which turns noise into ground that drains.
pub fn regrown(mut sketch: Sketch) -> Sketch {
    if let Some(base) = sketch.base.take() {
        let heights_m = base.map.resampled(size_for(sketch.settings.extent_m, SHORE_SAMPLES));
        let land = heights_m.map(|height_m| height_m > sketch.settings.sea_level_m);
        if land.cells().contains(&false) {
            sketch.strokes.extend(shores(&land).map(Arc::new));
        }
    }
    sketch
}

/// A coast round each island and each inland sea.
fn shores(land: &Grid<bool>) -> impl Iterator<Item = Stroke> {
    let span = land.span();
    let on_map = move |[x, y]: [usize; 2]| {
        let position = (Vec2::new(x as f32, y as f32) - 0.5) / span;
        position.map(|at| if (0.0..=1.0).contains(&at) { at } else { at + OFF_THE_MAP.copysign(at) })
    };
    outlines(land).into_iter().filter(|corners| corners.len() >= SHORTEST_SHORE_CELLS).map(move |corners| {
        let line = steadied(&corners.into_iter().map(on_map).collect::<Vec<_>>());
        let points = line.iter().step_by(2).chain(&line[..1]).map(|&at| Point::rounded(at, None)).collect();
        Stroke { kind: StrokeKind::Coast, points, size: 1.0 }
    })
}

/// The loops of corners that part true cells from the rest. Cell (x, y) has corner (x, y) to its north-west.
fn outlines(cells: &Grid<bool>) -> Vec<Vec<[usize; 2]>> {
    let is_set = |x: usize, y: usize| x < cells.columns() && y < cells.rows() && cells[(x, y)];
    let mut onward = BTreeMap::<_, Vec<_>>::new();
    for (x, y) in (0..cells.rows()).flat_map(|y| (0..cells.columns()).map(move |x| (x, y))) {
        let corners = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]];
        let beyond = [(x, y.wrapping_sub(1)), (x + 1, y), (x, y + 1), (x.wrapping_sub(1), y)];
        for side in (0..4).filter(|&side| is_set(x, y) && !is_set(beyond[side].0, beyond[side].1)) {
            onward.entry(corners[side]).or_default().push(corners[(side + 1) % 4]);
        }
    }
    let starts: Vec<_> = onward.keys().copied().collect();
    let follow = |start| std::iter::successors(Some(start), |corner| onward.get_mut(corner)?.pop()).collect();
    starts.into_iter().map(follow).filter(|corners: &Vec<_>| corners.len() > 1).collect()
}

#[cfg(test)]
mod tests {
    use ridgeline_terrain::{Drainage, Field, Method, Preset};

    use super::*;
    use crate::{Generator, Stage, build};

    fn built(sketch: Sketch) -> Field {
        let ground = Generator::new().unwrap().ground(&sketch, Stage::Finished);
        build(&sketch.into(), &ground, [256; 2]).ground.heights_m
    }

    #[test]
    fn a_base_builds_into_its_map_and_regrows_into_land_that_drains() {
        let procedure = Procedure::new(Method::Perlin, Preset::Mountain);
        let sketch = procedural_sketch(&procedure, 3, [256; 2]).unwrap();
        let (noise_m, regrown_m) = (built(sketch.clone()), built(regrown(sketch)));
        assert_eq!(noise_m, procedure.terrain(3, [256; 2]).ground.heights_m);
        let held_m = |heights_m: &Field| {
            (&Drainage::of(heights_m, None).filled(heights_m.clone(), 0.0) - heights_m).mean()
        };
        assert!(held_m(&regrown_m) < 0.1 * held_m(&noise_m), "{} m", held_m(&regrown_m));
        let mean_m = noise_m.mean();
        assert!((&regrown_m - &noise_m).rms() < 0.8 * noise_m.map(|height_m| height_m - mean_m).rms());
    }

    #[test]
    fn a_regrown_island_keeps_its_shore() {
        let sketch =
            procedural_sketch(&Procedure::new(Method::Midpoint, Preset::Island), 1, [256; 2]).unwrap();
        let regrown = regrown(sketch.clone());
        assert_eq!(regrown.check(), Ok(()));
        let moved =
            built(sketch).zip(&built(regrown), |was_m, is_m| f32::from((was_m > 0.0) != (is_m > 0.0)));
        assert!(moved.mean() < 0.06, "{} of the map changed sides", moved.mean());
    }

    #[test]
    fn a_ring_has_an_outline_inside_and_one_outside() {
        let ring = Grid::from_fn([3, 3], |x, y| (x, y) != (1, 1));
        assert_eq!(outlines(&ring).iter().map(Vec::len).collect::<Vec<_>>(), [13, 5]);
    }
}
