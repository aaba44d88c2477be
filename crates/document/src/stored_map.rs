//! A map that a project keeps a copy of.

use std::ops::Deref;
use std::sync::OnceLock;

use ridgeline_terrain::{Field, Georeference, Heightfield, size_for};
use xxhash_rust::xxh3::Xxh3;

use crate::limits;
use crate::packed::PackedField;

/// Along the longer side of the copy that previews of a much larger map are made from.
const OVERVIEW_SAMPLES: usize = 1025;

/// A heightfield that never changes, and so is compressed once however often it is saved.
#[derive(Debug)]
pub struct StoredMap {
    /// The credit that the source of the heights asks for.
    pub attribution: Option<String>,
    /// Where the survey lies.
    pub georeference: Option<Georeference>,
    heightfield: Heightfield,
    /// Documents are compared on every frame, which must not mean reading two maps through.
    digest: u128,
    packed: OnceLock<PackedField>,
    /// One for each way of resampling.
    overview: OnceLock<Field>,
    bounded_overview: OnceLock<Field>,
}

impl StoredMap {
    /// Keeps `map`, shrunk if it is larger than a project may hold.
    pub fn new(map: Heightfield) -> Self {
        let fits = map.heights_m.size().iter().all(|samples| limits::MAP_SAMPLES.contains(samples));
        let samples = longer_side(map.heights_m.size()).clamp(2, *limits::MAP_SAMPLES.end());
        if fits {
            return Self::exactly(map);
        }
        let extent_m = map.extent_m();
        Self::exactly(Heightfield::spanning(
            extent_m,
            map.heights_m.resampled_bounded(size_for(extent_m, samples)),
        ))
    }

    fn exactly(heightfield: Heightfield) -> Self {
        let digest = digest(&heightfield);
        let (attribution, georeference, packed, overview, bounded_overview) = Default::default();
        Self { attribution, georeference, heightfield, digest, packed, overview, bounded_overview }
    }

    /// The same map with that credit and that place.
    #[must_use]
    pub fn with_source(self, attribution: Option<String>, georeference: Option<Georeference>) -> Self {
        Self { attribution, georeference, ..self }
    }

    /// The heights on `[columns, rows]` samples, with no overshoot. After the first, a small copy is cheap.
    pub fn resampled_bounded(&self, size: [usize; 2]) -> Field {
        self.resampled_by(Field::resampled_bounded, &self.bounded_overview, size)
    }

    /// The copy that edits are made on. A saved ground is read by how it differs from this, bit for bit.
    pub fn resampled(&self, size: [usize; 2]) -> Field {
        self.resampled_by(Field::resampled, &self.overview, size)
    }

    fn resampled_by(
        &self,
        resample: fn(&Field, [usize; 2]) -> Field,
        overview: &OnceLock<Field>,
        size: [usize; 2],
    ) -> Field {
        let is_large = longer_side(self.heights_m.size()) > 2 * OVERVIEW_SAMPLES;
        if is_large && longer_side(size) <= OVERVIEW_SAMPLES {
            let shrunk = || resample(&self.heights_m, size_for(self.extent_m(), OVERVIEW_SAMPLES));
            resample(overview.get_or_init(shrunk), size)
        } else {
            resample(&self.heights_m, size)
        }
    }

    pub(crate) fn already_packed(heightfield: Heightfield, packed: PackedField) -> Self {
        Self { packed: packed.into(), ..Self::exactly(heightfield) }
    }

    pub(crate) fn digest(&self) -> u128 {
        self.digest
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
        self.digest == other.digest
            && self.attribution == other.attribution
            && self.georeference == other.georeference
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
        let credited = first().with_source(Some("a survey".into()), None);
        for other in [map([2, 3], 10.0, 6.0), map([3, 2], 11.0, 6.0), map([3, 2], 10.0, 6.001), credited] {
            assert_ne!(first(), other);
        }
    }
}
