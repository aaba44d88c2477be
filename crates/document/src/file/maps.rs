//! The maps that the file may hold: the base, the reference and those of stamps.

use std::sync::Arc;

use ridgeline_terrain::{Georeference, Heightfield};
use serde::{Deserialize, Serialize};

use super::ProjectError;
use super::axes::Axes;
use super::strokes::{StrokeRecord, numbered_strokes};
use crate::packed::PackedField;
use crate::{Base, Origin, Reference, StoredMap, limits};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ReferenceRecord {
    #[serde(default)]
    name: String,
    opacity: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    attribution: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    georeference: Option<Georeference>,
    cell_m: f32,
    heights_m: PackedField,
}

impl ReferenceRecord {
    pub(super) fn read(self) -> Result<Reference, ProjectError> {
        let opacity = self.opacity.unwrap_or(Reference::DEFAULT_OPACITY);
        limits::check("the reference's opacity", opacity, 0.0..=1.0)?;
        Ok(Reference {
            name: self.name,
            map: stored_map("reference", self.heights_m, self.cell_m, self.attribution, self.georeference)?,
            opacity,
        })
    }

    pub(super) fn write(Reference { name, map, opacity }: &Reference) -> Self {
        Self {
            name: name.clone(),
            opacity: Some(*opacity),
            attribution: map.attribution.clone(),
            georeference: map.georeference.clone(),
            cell_m: map.cell_m,
            heights_m: map.packed().clone(),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BaseRecord {
    #[serde(default)]
    name: String,
    #[serde(default, deserialize_with = "numbered_strokes")]
    pub(super) traced: Vec<StrokeRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    attribution: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    georeference: Option<Georeference>,
    cell_m: f32,
    pub(super) heights_m: PackedField,
}

impl BaseRecord {
    pub(super) fn read(self, axes: &Axes) -> Result<Base, ProjectError> {
        let mut traced = StrokeRecord::read_all(&self.traced, axes).map_err(|error| error.within("base"))?;
        traced.iter_mut().for_each(|stroke| Arc::make_mut(stroke).origin = Origin::Traced);
        let map = stored_map("base", self.heights_m, self.cell_m, self.attribution, self.georeference)?;
        Ok(Base { name: self.name, map, traced })
    }

    pub(super) fn write(Base { name, map, traced }: &Base, axes: &Axes) -> Self {
        Self {
            name: name.clone(),
            traced: StrokeRecord::write_all(traced, axes),
            attribution: map.attribution.clone(),
            georeference: map.georeference.clone(),
            cell_m: map.cell_m,
            heights_m: map.packed().clone(),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StampRecord {
    #[serde(skip_serializing_if = "Option::is_none")]
    attribution: Option<String>,
    cell_m: f32,
    heights_m: PackedField,
}

impl StampRecord {
    pub(super) fn read_all(records: Vec<Self>) -> Result<Vec<Arc<StoredMap>>, ProjectError> {
        limits::check("the number of maps in stamps", records.len(), 0..=limits::STAMPS)?;
        let read = |Self { attribution, cell_m, heights_m }| {
            let samples = heights_m.size.into_iter().fold(0, usize::max);
            limits::check("the side of a stamp's map", samples, 2..=limits::STAMP_SAMPLES)?;
            stored_map("stamps", heights_m, cell_m, attribution, None)
        };
        records.into_iter().map(read).collect()
    }

    pub(super) fn write(map: &Arc<StoredMap>) -> Self {
        Self { attribution: map.attribution.clone(), cell_m: map.cell_m, heights_m: map.packed().clone() }
    }
}

fn stored_map(
    field: &'static str,
    packed: PackedField,
    cell_m: f32,
    attribution: Option<String>,
    georeference: Option<Georeference>,
) -> Result<Arc<StoredMap>, ProjectError> {
    let damaged = |cause| ProjectError::Damaged { field, cause };
    if !(cell_m.is_finite() && cell_m > 0.0) {
        return Err(damaged(format!("cell_m is {cell_m}")));
    }
    let map =
        Heightfield { heights_m: packed.unpack([*limits::MAP_SAMPLES.end(); 2]).map_err(damaged)?, cell_m };
    Ok(Arc::new(StoredMap::already_packed(map, packed).with_source(attribution, georeference)))
}
