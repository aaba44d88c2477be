//! Rivers as GeoJSON: in degrees if the land has a place on the Earth, and otherwise in the frame of an
//! exported GeoTIFF, which the file then names.

use std::io::{self, Write};

use glam::{DVec2, Vec2};
use ridgeline_terrain::{Georeference, River, RiverKind, Station};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::geo::Crs;

pub(crate) fn write(
    rivers: &[River],
    extent_m: Vec2,
    georeference: Option<&Georeference>,
    out: impl Write,
) -> io::Result<()> {
    let (extent_m, crs) = (extent_m.as_dvec2(), georeference.map(Crs::of).unwrap_or_default());
    let to_wgs_84 = crs
        .to_wgs_84()
        .filter(|to| georeference.is_some_and(|it| it.corners.iter().all(|&at| to(at).is_some())));
    let rounded = |number: f64, per_unit: f64| (number * per_unit).round() / per_unit;
    let to_the_mm = |metres: f32| rounded(metres.into(), 1e3);
    let on_the_map =
        |at: &Station| [at.position_m.x, extent_m.y as f32 - at.position_m.y, at.level_m].map(to_the_mm);
    let placed = |georeference: &Georeference, station: &Station| {
        let at = georeference.at(station.position_m.as_dvec2() / extent_m);
        let DVec2 { x, y } = to_wgs_84.as_ref().map_or(Some(at), |to_wgs_84| to_wgs_84(at))?;
        Some([rounded(x, 1e8), rounded(y, 1e8), to_the_mm(station.level_m)])
    };

    let feature = |River { kind, stations }: &River| {
        let widths_m: Vec<_> = stations.iter().map(|station| to_the_mm(station.width_m)).collect();
        let (mut properties, mut line) = (
            json!({"drawn": *kind == RiverKind::Drawn, "widths_m": widths_m}),
            stations.iter().map(on_the_map).collect::<Vec<_>>(),
        );
        if let Some(georeference) = georeference {
            properties["points_m"] = json!(line);
            line = stations.iter().filter_map(|station| placed(georeference, station)).collect();
        }
        let geometry = json!({"type": "LineString", "coordinates": line});
        json!({"type": "Feature", "properties": properties, "geometry": geometry})
    };
    // RFC 7946 has only degrees, but GDAL and QGIS still read this member of its forerunner.
    let crs = to_wgs_84.is_none().then(|| json!({"type": "name", "properties": {"name": crs.name()}}));
    Ok(serde_json::to_writer(out, &FeatureCollection { crs, features: Lazily(rivers.iter().map(feature)) })?)
}

#[derive(Serialize)]
#[serde(tag = "type")]
struct FeatureCollection<Features> {
    #[serde(skip_serializing_if = "Option::is_none")]
    crs: Option<Value>,
    features: Features,
}

/// A list whose items are made one at a time, as it is written.
struct Lazily<Items>(Items);

impl<Items: Iterator<Item = Value> + Clone> Serialize for Lazily<Items> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}
