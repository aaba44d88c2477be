//! Making stamps of heightmaps.

use glam::Vec2;
use ridgeline_document::StoredMap;
use ridgeline_formats::Map;
use ridgeline_terrain::Heightfield;

/// Along the longer side of a stamp. The land's own detail takes over below that.
const SAMPLES: usize = 513;
const FEWEST_SAMPLES: f32 = 8.0;
/// The relief of a picture that does not say how high it is, against its width.
const USUAL_RELIEF: f32 = 0.2;

/// The part of `map` between two corners, which run from 0 to 1 across it.
pub fn stamp_of(map: &StoredMap, corners: [Vec2; 2]) -> StoredMap {
    let span = map.heights_m.span();
    let first = (corners[0] * span).min(span - FEWEST_SAMPLES).max(Vec2::ZERO).floor();
    let last = (corners[1] * span).max(first + FEWEST_SAMPLES).min(span).ceil();
    let [corner, size] = [first, last - first + 1.0].map(|cells| cells.to_array().map(|it| it as usize));
    let part = Heightfield { heights_m: map.heights_m.cropped(corner, size), cell_m: map.cell_m };
    StoredMap::new(part.resized(size[0].max(size[1]).min(SAMPLES))).with_source(map.attribution.clone(), None)
}

/// All of a `map` that was just read.
pub fn stamp_of_file(map: &Map) -> StoredMap {
    let mut ground = map.heightfield();
    if map.assumed_range_m().is_some() {
        let (lowest_m, highest_m) = ground.heights_m.range();
        let scale = USUAL_RELIEF * ground.extent_m().max_element() / (highest_m - lowest_m).max(1e-3);
        ground.heights_m = ground.heights_m.map(|height_m| scale * (height_m - lowest_m));
    }
    stamp_of(
        &StoredMap::new(ground).with_source(map.attribution().map(String::from), None),
        [Vec2::ZERO, Vec2::ONE],
    )
}
