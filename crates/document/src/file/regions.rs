//! Regions in the file.

use std::sync::Arc;

use ridgeline_scenery::Climate;
use ridgeline_terrain::Likeness;
use serde::{Deserialize, Serialize};

use super::axes::{Axes, Coordinate};
use crate::{Country, Sketch, Stroke, StrokeKind, Style, Tag};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a region with points")]
pub(super) struct RegionRecord {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<Arc<str>>,
    #[serde(default, skip_serializing_if = "super::is_false")]
    hidden: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    style: Option<Style>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ruggedness: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    like: Option<Likeness>,
    #[serde(skip_serializing_if = "Option::is_none")]
    climate: Option<Climate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    border_m: Option<f32>,
    points: Vec<[Coordinate; 2]>,
}

impl RegionRecord {
    pub(super) fn read(self, axes: &Axes) -> Arc<Stroke> {
        let Self { name, hidden, style, ruggedness, like, climate, border_m, points } = self;
        Arc::new(Stroke {
            kind: StrokeKind::Region,
            width_m: border_m,
            country: Country { style, ruggedness, like, climate },
            tag: Tag { name, is_hidden: hidden },
            ..Stroke::along(&axes.read_path(points))
        })
    }

    pub(super) fn write_all(sketch: &Sketch, axes: &Axes) -> Vec<Self> {
        let write = |region: &Stroke| {
            let (Country { style, ruggedness, like, climate }, Tag { name, is_hidden }) =
                (region.country, region.tag.clone());
            let points = axes.write_path(&region.path());
            Self {
                name,
                hidden: is_hidden,
                style,
                ruggedness,
                like,
                climate,
                border_m: region.width_m,
                points,
            }
        };
        sketch.regions().map(write).collect()
    }
}
