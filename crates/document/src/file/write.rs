//! Writing a project, laid out for a text editor and for `diff`: a setting or a stroke to a line.

use std::fmt::{Display, Formatter, Result};

use serde_json::Value;

use super::fingerprint::fingerprint;
use super::{PackedField, VERSION};
use crate::{Ground, Project, Reference, Settings, Sketch, Stroke};

impl Project {
    /// The text of a `.ridge` file. The same project always gives the same text.
    pub fn to_json(&self) -> String {
        Json(self).to_string()
    }
}

struct Json<'a>(&'a Project);

impl Display for Json<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        let Project { document, ground } = self.0;
        writeln!(out, "{{\n  \"version\": {VERSION},")?;
        write_settings(out, &document.sketch.settings)?;
        write!(out, "  \"strokes\": [")?;
        for (index, stroke) in document.sketch.strokes.iter().enumerate() {
            write!(out, "{}\n    ", if index == 0 { "" } else { "," })?;
            write_stroke(out, stroke)?;
        }
        write!(out, "\n  ]")?;
        if let Some(reference) = &document.reference {
            write_reference(out, reference)?;
        }
        // The reader refuses ground that is not finite, and a saved project must always open.
        if let Some(ground) = ground.as_ref().filter(|ground| is_finite(ground)) {
            write_ground(out, ground, &document.sketch)?;
        }
        writeln!(out, "\n}}")
    }
}

fn is_finite(Ground { heights_m, lakes, .. }: &Ground) -> bool {
    lakes.iter().chain([heights_m]).flat_map(|field| field.cells()).all(|sample| sample.is_finite())
}

fn write_settings(out: &mut Formatter<'_>, settings: &Settings) -> Result {
    let Settings { extent_m, tallest_peak_m, sea_level_m, seed, style, ruggedness } = *settings;
    if extent_m.x == extent_m.y {
        writeln!(out, "  \"extent_m\": {},", extent_m.x)?;
    } else {
        writeln!(out, "  \"extent_m\": [{}, {}],", extent_m.x, extent_m.y)?;
    }
    writeln!(out, "  \"seed\": {seed},")?;
    writeln!(out, "  \"style\": \"{}\",", style.name())?;
    writeln!(out, "  \"ruggedness\": {ruggedness},")?;
    writeln!(out, "  \"sea_level_m\": {sea_level_m},")?;
    tallest_peak_m.map_or(Ok(()), |peak_m| writeln!(out, "  \"tallest_peak_m\": {peak_m},"))
}

fn write_stroke(out: &mut Formatter<'_>, Stroke { kind, points, size }: &Stroke) -> Result {
    write!(out, "{{\"kind\": \"{}\", ", kind.name())?;
    if *size != 1.0 {
        write!(out, "\"size\": {size}, ")?;
    }
    write!(out, "\"points\": [")?;
    for (index, point) in points.iter().enumerate() {
        write!(out, "{}[{}, {}", if index == 0 { "" } else { ", " }, point.position.x, point.position.y)?;
        match point.height_m {
            Some(height_m) => write!(out, ", {height_m}]")?,
            None => write!(out, "]")?,
        }
    }
    write!(out, "]}}")
}

fn write_reference(out: &mut Formatter<'_>, Reference { name, map, opacity }: &Reference) -> Result {
    writeln!(out, ",\n  \"reference\": {{")?;
    writeln!(out, "    \"name\": {},", Value::from(name.as_str()))?;
    writeln!(out, "    \"opacity\": {opacity},")?;
    writeln!(out, "    \"cell_m\": {},", map.cell_m)?;
    write!(out, "    \"heights_m\": {}\n  }}", map.packed())
}

fn write_ground(out: &mut Formatter<'_>, ground: &Ground, sketch: &Sketch) -> Result {
    let Ground { heights_m, lakes, generator } = ground;
    writeln!(out, ",\n  \"ground\": {{")?;
    writeln!(out, "    \"generator\": {},", Value::from(generator.as_str()))?;
    writeln!(out, "    \"sketch_hash\": \"{}\",", fingerprint(sketch))?;
    if let Some(lakes) = lakes {
        writeln!(out, "    \"lakes\": {},", PackedField::new(lakes))?;
    }
    write!(out, "    \"heights_m\": {}\n  }}", PackedField::new(heights_m))
}
