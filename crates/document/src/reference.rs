//! A map that the user draws over.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use ridgeline_terrain::Heightfield;

use crate::file::PackedField;
use crate::limits;

/// A map shown under the sketch. The project keeps a copy, so its file may be moved or deleted.
#[derive(Clone, Debug, PartialEq)]
pub struct Reference {
    /// The name of the file that it came from.
    pub name: String,
    /// Its heights.
    pub map: Arc<StoredMap>,
    /// How much it hides the generated land, from 0 to 1.
    pub opacity: f32,
}

impl Reference {
    /// The opacity of a map that was just loaded.
    pub const DEFAULT_OPACITY: f32 = 0.6;

    /// A reference to `map`, shrunk if it has more than [`limits::MAP_SAMPLES`] along a side.
    pub fn new(name: impl Into<String>, map: Heightfield) -> Self {
        let most_samples = *limits::MAP_SAMPLES.end();
        let fits = map.heights_m.size().iter().all(|samples| limits::MAP_SAMPLES.contains(samples));
        let samples = map.heights_m.columns().max(map.heights_m.rows()).clamp(2, most_samples);
        let heightfield = if fits { map } else { map.resized(samples) };
        let map = Arc::new(StoredMap { heightfield, packed: OnceLock::new() });
        Self { name: name.into(), map, opacity: Self::DEFAULT_OPACITY }
    }
}

/// A heightfield that never changes, and so is compressed once however often it is saved.
#[derive(Debug)]
pub struct StoredMap {
    heightfield: Heightfield,
    packed: OnceLock<PackedField>,
}

impl StoredMap {
    pub(crate) fn already_packed(heightfield: Heightfield, packed: PackedField) -> Self {
        Self { heightfield, packed: packed.into() }
    }

    pub(crate) fn packed(&self) -> &PackedField {
        self.packed.get_or_init(|| PackedField::new(&self.heightfield.heights_m))
    }
}

impl Deref for StoredMap {
    type Target = Heightfield;

    fn deref(&self) -> &Heightfield {
        &self.heightfield
    }
}

impl PartialEq for StoredMap {
    fn eq(&self, other: &Self) -> bool {
        // Documents are compared on every edit, and nearly always share their map.
        std::ptr::eq(self, other) || self.heightfield == other.heightfield
    }
}
