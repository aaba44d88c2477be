//! Rivers as GeoJSON, in the frame of an exported GeoTIFF: metres east and north of the south-west corner, and up.

use std::io::{self, Write};

use ridgeline_scenery::River;
use ridgeline_terrain::Heightfield;
use serde_json::json;

pub(crate) fn write(rivers: &[River], ground: &Heightfield, mut out: impl Write) -> io::Result<()> {
    let length_m = ground.extent_m().y;
    let to_the_mm = |metres: f32| (f64::from(metres) * 1000.0).round() / 1000.0;
    write!(out, r#"{{"type": "FeatureCollection", "features": ["#)?;
    for (index, River { points_m, widths_m, is_drawn }) in rivers.iter().enumerate() {
        let line: Vec<_> = points_m.iter().map(|at| [at.x, length_m - at.z, at.y].map(to_the_mm)).collect();
        let widths_m: Vec<_> = widths_m.iter().copied().map(to_the_mm).collect();
        let feature = json!({
            "type": "Feature",
            "properties": {"drawn": is_drawn, "widths_m": widths_m},
            "geometry": {"type": "LineString", "coordinates": line},
        });
        write!(out, "{}\n{feature}", if index == 0 { "" } else { "," })?;
    }
    writeln!(out, "\n]}}")
}
