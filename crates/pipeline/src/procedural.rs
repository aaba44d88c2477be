//! Procedural terrain as the start of a project.

use std::sync::Arc;

use ridgeline_document::limits::LimitError;
use ridgeline_document::{Origin, Sketch, StoredMap, Stroke};
use ridgeline_terrain::{Procedure, size_for};

use crate::trace;

/// Along the longer side of the grid that shores are traced on.
const SHORE_SAMPLES: usize = 129;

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
        sketch
            .strokes
            .iter_mut()
            .filter(|it| it.origin == Origin::Traced)
            .for_each(|it| Arc::make_mut(it).origin = Origin::Drawn);
        let heights_m = base.map.resampled(size_for(sketch.settings.extent_m, SHORE_SAMPLES));
        let land = heights_m.map(|height_m| height_m > sketch.settings.sea_level_m);
        if land.cells().contains(&false) {
            sketch.strokes.extend(Stroke::coasts(&land).into_iter().map(Arc::new));
        }
    }
    sketch
}

#[cfg(test)]
mod tests {
    use ridgeline_terrain::{Field, LandPreset, Method};

    use super::*;
    use crate::{Generator, Stage, build_whole};

    fn built(sketch: Sketch) -> Field {
        let ground = Generator::new().unwrap().ground(&sketch, Stage::Finished);
        build_whole(&sketch.into(), &ground, [256; 2]).ground.heights_m
    }

    #[test]
    fn a_base_builds_into_its_map_and_regrows_into_land_that_drains() {
        let procedure = Procedure::new(Method::Perlin, LandPreset::Mountain);
        let sketch = procedural_sketch(&procedure, 3, [256; 2]).unwrap();
        let (noise_m, regrown_m) = (built(sketch.clone()), built(regrown(sketch)));
        assert_eq!(noise_m, procedure.terrain(3, [256; 2]).ground.heights_m);
        let held_m = |heights_m: &Field| heights_m.pond_depths(None).mean();
        assert!(held_m(&regrown_m) < 0.1 * held_m(&noise_m), "{} m", held_m(&regrown_m));
        let mean_m = noise_m.mean();
        assert!((&regrown_m - &noise_m).rms() < 0.8 * noise_m.map(|height_m| height_m - mean_m).rms());
    }

    #[test]
    fn a_regrown_island_keeps_its_shore() {
        let sketch =
            procedural_sketch(&Procedure::new(Method::Midpoint, LandPreset::Island), 1, [256; 2]).unwrap();
        let regrown = regrown(sketch.clone());
        assert_eq!(regrown.check(), Ok(()));
        let moved =
            built(sketch).zip(&built(regrown), |was_m, is_m| f32::from((was_m > 0.0) != (is_m > 0.0)));
        assert!(moved.mean() < 0.06, "{} of the map changed sides", moved.mean());
    }
}
