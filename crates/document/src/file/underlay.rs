//! The picture under the map.

use std::fmt::{self, Formatter};
use std::sync::Arc;

use base64::Engine;
use base64::display::Base64Display;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;
use serde_json::Value;

use super::ProjectError;
use crate::{Underlay, limits};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct UnderlayRecord {
    #[serde(default)]
    name: String,
    opacity: Option<f32>,
    picture: String,
}

impl UnderlayRecord {
    pub(super) fn into_underlay(self) -> Result<Underlay, ProjectError> {
        let opacity = self.opacity.unwrap_or(Underlay::DEFAULT_OPACITY);
        limits::check("the underlay's opacity", opacity, 0.0..=1.0)?;
        let damaged =
            |_| ProjectError::Damaged { field: "underlay", cause: "the picture is not base64".into() };
        let picture = Arc::new(BASE64_STANDARD.decode(self.picture).map_err(damaged)?);
        Ok(Underlay { name: self.name, picture, opacity })
    }
}

pub(super) fn write_underlay(
    out: &mut Formatter<'_>,
    Underlay { name, picture, opacity }: &Underlay,
) -> fmt::Result {
    writeln!(out, ",\n  \"underlay\": {{")?;
    writeln!(out, "    \"name\": {},", Value::from(name.as_str()))?;
    writeln!(out, "    \"opacity\": {opacity},")?;
    write!(out, "    \"picture\": \"{}\"\n  }}", Base64Display::new(picture, &BASE64_STANDARD))
}
