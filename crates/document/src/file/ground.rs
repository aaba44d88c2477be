//! Coarse ground in the file: the sketch's own, and what locks keep.

use std::fmt::{self, Formatter};

use serde::Deserialize;
use serde_json::Value;

use super::PackedField;
use crate::Ground;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GroundRecord {
    generator: String,
    pub(super) sketch_hash: Option<String>,
    lakes: Option<PackedField>,
    pub(super) heights_m: PackedField,
}

impl GroundRecord {
    pub(super) fn into_ground(self) -> Result<Ground, String> {
        let heights_m = self.heights_m.unpack()?;
        if self.lakes.as_ref().is_some_and(|lakes| lakes.size != heights_m.size()) {
            return Err("its lakes and its heights differ in size".into());
        }
        let lakes = self.lakes.as_ref().map(PackedField::unpack).transpose()?;
        Ok(Ground { heights_m, lakes, generator: self.generator })
    }
}

pub(super) fn write_ground(
    out: &mut Formatter<'_>,
    indent: &str,
    Ground { heights_m, lakes, generator }: &Ground,
    sketch_hash: Option<String>,
) -> fmt::Result {
    writeln!(out, "{{\n{indent}  \"generator\": {},", Value::from(generator.as_str()))?;
    if let Some(hash) = sketch_hash {
        writeln!(out, "{indent}  \"sketch_hash\": \"{hash}\",")?;
    }
    if let Some(lakes) = lakes {
        writeln!(out, "{indent}  \"lakes\": {},", PackedField::new(lakes))?;
    }
    write!(out, "{indent}  \"heights_m\": {}\n{indent}}}", PackedField::new(heights_m))
}
