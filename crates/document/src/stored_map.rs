//! A map that a project keeps a copy of.

use std::ops::Deref;
use std::sync::OnceLock;

use ridgeline_terrain::{Field, Heightfield};

use crate::file::PackedField;
use crate::limits;

/// Along the longer side of the copy that previews of a much larger map are made from.
const OVERVIEW_SAMPLES: usize = 1025;

/// A heightfield that never changes, and so is compressed once however often it is saved.
#[derive(Debug)]
pub struct StoredMap {
    /// The credit that the source of the heights asks for.
    pub attribution: Option<String>,
    heightfield: Heightfield,
    packed: OnceLock<PackedField>,
    overview: OnceLock<Heightfield>,
}

impl StoredMap {
    /// Keeps `map`, shrunk if it has more than [`limits::MAP_SAMPLES`] along a side.
    pub fn new(map: Heightfield) -> Self {
        let fits = map.heights_m.size().iter().all(|samples| limits::MAP_SAMPLES.contains(samples));
        let samples = longer_side(map.heights_m.size()).clamp(2, *limits::MAP_SAMPLES.end());
        let heightfield = if fits { map } else { map.resized(samples) };
        Self { attribution: None, heightfield, packed: OnceLock::new(), overview: OnceLock::new() }
    }

    /// The same map with that credit.
    #[must_use]
    pub fn crediting(self, attribution: Option<&str>) -> Self {
        Self { attribution: attribution.map(String::from), ..self }
    }

    /// The heights on `[columns, rows]` samples. After the first, a small copy of any map is cheap.
    pub fn resampled(&self, size: [usize; 2]) -> Field {
        let is_large = longer_side(self.heights_m.size()) > 2 * OVERVIEW_SAMPLES;
        if is_large && longer_side(size) <= OVERVIEW_SAMPLES {
            self.overview.get_or_init(|| self.resized(OVERVIEW_SAMPLES)).heights_m.resampled(size)
        } else {
            self.heights_m.resampled(size)
        }
    }

    pub(crate) fn already_packed(heightfield: Heightfield, packed: PackedField) -> Self {
        Self { attribution: None, heightfield, packed: packed.into(), overview: OnceLock::new() }
    }

    pub(crate) fn packed(&self) -> &PackedField {
        self.packed.get_or_init(|| PackedField::new(&self.heightfield.heights_m))
    }
}

fn longer_side([columns, rows]: [usize; 2]) -> usize {
    columns.max(rows)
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
        std::ptr::eq(self, other)
            || (self.heightfield == other.heightfield && self.attribution == other.attribution)
    }
}
