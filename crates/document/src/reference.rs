//! A map that the user draws over.

use std::sync::Arc;

use ridgeline_terrain::Heightfield;

use crate::StoredMap;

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

    /// A reference to `map`, as [`StoredMap::new`] keeps it.
    pub fn new(name: impl Into<String>, map: Heightfield) -> Self {
        Self { name: name.into(), map: Arc::new(StoredMap::new(map)), opacity: Self::DEFAULT_OPACITY }
    }
}
