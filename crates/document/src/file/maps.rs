//! The two maps that the file may hold: the base and the reference.

use std::fmt::{self, Formatter};
use std::sync::Arc;

use ridgeline_terrain::{Georeference, Heightfield};
use serde::Deserialize;
use serde_json::Value;

use super::strokes::{numbered_strokes, write_strokes};
use super::{PackedField, ProjectError};
use crate::{Base, Reference, StoredMap, Stroke, limits};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ReferenceRecord {
    #[serde(default)]
    name: String,
    opacity: Option<f32>,
    attribution: Option<String>,
    georeference: Option<Georeference>,
    cell_m: f32,
    heights_m: PackedField,
}

impl ReferenceRecord {
    pub(super) fn into_reference(self) -> Result<Reference, ProjectError> {
        let opacity = self.opacity.unwrap_or(Reference::DEFAULT_OPACITY);
        limits::check("the reference's opacity", opacity, 0.0..=1.0)?;
        Ok(Reference {
            name: self.name,
            map: stored_map("reference", self.heights_m, self.cell_m, self.attribution, self.georeference)?,
            opacity,
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct BaseRecord {
    #[serde(default)]
    name: String,
    #[serde(default, deserialize_with = "numbered_strokes")]
    traced: Vec<Arc<Stroke>>,
    attribution: Option<String>,
    georeference: Option<Georeference>,
    cell_m: f32,
    heights_m: PackedField,
}

impl BaseRecord {
    pub(super) fn into_base(self) -> Result<Base, ProjectError> {
        Ok(Base {
            name: self.name,
            map: stored_map("base", self.heights_m, self.cell_m, self.attribution, self.georeference)?,
            traced: self.traced,
        })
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
    let map = Heightfield { heights_m: packed.unpack().map_err(damaged)?, cell_m };
    Ok(Arc::new(StoredMap::already_packed(map, packed).with_source(attribution, georeference)))
}

pub(super) fn write_reference(
    out: &mut Formatter<'_>,
    Reference { name, map, opacity }: &Reference,
) -> fmt::Result {
    writeln!(out, ",\n  \"reference\": {{")?;
    writeln!(out, "    \"name\": {},", Value::from(name.as_str()))?;
    writeln!(out, "    \"opacity\": {opacity},")?;
    write_map(out, map)
}

pub(super) fn write_base(out: &mut Formatter<'_>, Base { name, map, traced }: &Base) -> fmt::Result {
    writeln!(out, ",\n  \"base\": {{")?;
    writeln!(out, "    \"name\": {},", Value::from(name.as_str()))?;
    write!(out, "    \"traced\": ")?;
    write_strokes(out, "    ", traced)?;
    writeln!(out, ",")?;
    write_map(out, map)
}

/// The last fields of a reference or a base, and its closing brace.
fn write_map(out: &mut Formatter<'_>, map: &StoredMap) -> fmt::Result {
    if let Some(attribution) = &map.attribution {
        writeln!(out, "    \"attribution\": {},", Value::from(attribution.as_str()))?;
    }
    if let Some(georeference) = &map.georeference {
        writeln!(
            out,
            "    \"georeference\": {},",
            serde_json::to_string(georeference).map_err(|_| fmt::Error)?
        )?;
    }
    writeln!(out, "    \"cell_m\": {},", map.cell_m)?;
    write!(out, "    \"heights_m\": {}\n  }}", map.packed())
}
