//! The picture under the map.

use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};

use super::ProjectError;
use crate::{Underlay, limits};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct UnderlayRecord {
    #[serde(default)]
    name: String,
    opacity: Option<f32>,
    picture: String,
}

impl UnderlayRecord {
    pub(super) fn read(self) -> Result<Underlay, ProjectError> {
        let opacity = self.opacity.unwrap_or(Underlay::DEFAULT_OPACITY);
        limits::check("the underlay's opacity", opacity, 0.0..=1.0)?;
        let damaged =
            |_| ProjectError::Damaged { field: "underlay", cause: "the picture is not base64".into() };
        let picture = Arc::new(BASE64_STANDARD.decode(self.picture).map_err(damaged)?);
        Ok(Underlay { name: self.name, picture, opacity })
    }

    pub(super) fn write(Underlay { name, picture, opacity }: &Underlay) -> Self {
        Self { name: name.clone(), opacity: Some(*opacity), picture: BASE64_STANDARD.encode(&**picture) }
    }
}
