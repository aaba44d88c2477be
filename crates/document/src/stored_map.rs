//! A map that a project keeps a copy of.

use std::ops::Deref;
use std::sync::OnceLock;

use ridgeline_terrain::{Field, Heightfield};
use xxhash_rust::xxh3::Xxh3;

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
    /// Documents are compared on every frame, which must not mean reading two maps through.
    digest: u128,
    packed: OnceLock<PackedField>,
    overview: OnceLock<Heightfield>,
}

impl StoredMap {
    /// Keeps `map`, shrunk if it is larger than a project may hold.
    pub fn new(map: Heightfield) -> Self {
        let fits = map.heights_m.size().iter().all(|samples| limits::MAP_SAMPLES.contains(samples));
        let samples = longer_side(map.heights_m.size()).clamp(2, *limits::MAP_SAMPLES.end());
        Self::exactly(if fits { map } else { map.resized(samples) })
    }

    fn exactly(heightfield: Heightfield) -> Self {
        let digest = digest(&heightfield);
        Self { attribution: None, heightfield, digest, packed: OnceLock::new(), overview: OnceLock::new() }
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
        Self { packed: packed.into(), ..Self::exactly(heightfield) }
    }

    pub(crate) fn packed(&self) -> &PackedField {
        self.packed.get_or_init(|| PackedField::new(&self.heightfield.heights_m))
    }
}

fn digest(Heightfield { heights_m, cell_m }: &Heightfield) -> u128 {
    let mut hasher = Xxh3::new();
    hasher.update(&heights_m.columns().to_le_bytes());
    hasher.update(&cell_m.to_le_bytes());
    for y in 0..heights_m.rows() {
        let row: Vec<_> = heights_m.row(y).iter().map(|height_m| height_m.to_le_bytes()).collect();
        hasher.update(row.as_flattened());
    }
    hasher.digest128()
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
        self.digest == other.digest && self.attribution == other.attribution
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn maps_are_equal_only_if_their_shape_scale_credit_and_every_height_are() {
        let map = |size, cell_m, last_m| {
            let heights_m = Field::new(size, vec![1.0, 2.0, 3.0, 4.0, 5.0, last_m]);
            StoredMap::new(Heightfield { heights_m, cell_m })
        };
        let first = || map([3, 2], 10.0, 6.0);
        assert_eq!(first(), first());
        let credited = first().crediting(Some("a survey"));
        for other in [map([2, 3], 10.0, 6.0), map([3, 2], 11.0, 6.0), map([3, 2], 10.0, 6.001), credited] {
            assert_ne!(first(), other);
        }
    }
}
