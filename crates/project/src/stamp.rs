//! Taking shapes from heightmaps.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Document, StoredMap};
use ridgeline_formats::{Hints, Map, ReadError, read_tiles};
use ridgeline_script::Stamps;
use ridgeline_terrain::Heightfield;

/// Along the longer side of a stamp. The land's own detail takes over below that.
const SAMPLES: usize = 513;
const FEWEST_SAMPLES: f32 = 8.0;
/// The relief of a picture that does not say how high it is, against its width.
const USUAL_RELIEF: f32 = 0.2;

/// The part of `map` between two corners, which run from 0 to 1 across it.
pub fn part_of(map: &Heightfield, corners: [Vec2; 2]) -> Heightfield {
    let span = map.heights_m.span();
    let first = (corners[0] * span).min(span - FEWEST_SAMPLES).max(Vec2::ZERO).floor();
    let last = (corners[1] * span).max(first + FEWEST_SAMPLES).min(span).ceil();
    let [corner, size] = [first, last - first + 1.0].map(|cells| cells.to_array().map(|it| it as usize));
    Heightfield { heights_m: map.heights_m.cropped(corner, size), cell_m: map.cell_m }
}

/// A stamp of `ground`, which carries this credit.
pub fn stamp_of(ground: &Heightfield, attribution: Option<String>) -> StoredMap {
    let samples = ground.heights_m.columns().max(ground.heights_m.rows());
    StoredMap::new(ground.resized(samples.min(SAMPLES))).with_source(attribution, None)
}

/// A stamp of the heightmap at `path`.
pub fn read_stamp(path: &Path) -> Result<StoredMap, ReadError> {
    let map = read_tiles(&[path], Hints::default())?;
    Ok(stamp_of(&with_natural_slopes(&map), map.attribution().map(String::from)))
}

/// The heightmap at `path`, for its shapes.
pub fn read_place(path: &Path) -> Result<Heightfield, ReadError> {
    read_tiles(&[path], Hints::default()).map(|map| with_natural_slopes(&map))
}

/// The ground of `map`, with heights that suit its width if it has no true ones.
fn with_natural_slopes(map: &Map) -> Heightfield {
    let mut ground = map.heightfield();
    if !map.has_true_heights() {
        let (lowest_m, highest_m) = ground.heights_m.range();
        let scale = USUAL_RELIEF * ground.extent_m().max_element() / (highest_m - lowest_m).max(1e-3);
        ground.heights_m = ground.heights_m.map(|height_m| scale * (height_m - lowest_m));
    }
    ground
}

/// The maps that a script can name: the stamps that a document has, and then the files in a folder.
#[derive(Clone, Default)]
pub struct StampShelf {
    named: Vec<(Arc<str>, Arc<StoredMap>)>,
    folder: Option<PathBuf>,
}

impl StampShelf {
    /// Those of `document`, and those beside the file at `path`.
    pub fn of(document: &Document, path: Option<&Path>) -> Self {
        let strokes = document.world.iter().flat_map(|world| &world.strokes).chain(&document.sketch.strokes);
        Self {
            named: strokes.filter_map(|stroke| stroke.tag.name.clone().zip(stroke.map.clone())).collect(),
            folder: path.and_then(Path::parent).map(PathBuf::from),
        }
    }
}

impl Stamps for StampShelf {
    fn find(&self, name: &str) -> Result<Arc<StoredMap>, String> {
        if let Some((_, map)) = self.named.iter().find(|(own, _)| **own == *name) {
            return Ok(Arc::clone(map));
        }
        let folder =
            self.folder.as_ref().ok_or("no stamp has that name, and the script is not saved in a folder")?;
        read_stamp(&file_named(folder, name)).map(Arc::new).map_err(|error| error.to_string())
    }
}

/// The files that the script of `document`, which is at `path`, names for its stamps.
pub fn stamp_files(document: &Document, path: &Path) -> Vec<PathBuf> {
    let stamps = document.world.iter().flat_map(|world| &world.strokes).filter(|stroke| stroke.map.is_some());
    stamps.filter_map(|stamp| Some(file_named(path.parent()?, stamp.tag.name.as_ref()?))).collect()
}

/// A script from Windows names the same file everywhere.
fn file_named(folder: &Path, name: &str) -> PathBuf {
    folder.join(name.replace('\\', "/"))
}
