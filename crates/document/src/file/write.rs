//! Writing a project, laid out for a text editor and for `diff`: a setting or a stroke to a line.

use std::fmt::{Display, Formatter, Result};

use ridgeline_terrain::Erosion;
use serde_json::Value;

use super::VERSION;
use super::fingerprint::fingerprint;
use super::ground::write_ground;
use super::look::write_look;
use super::retouches::write_retouches;
use super::scene::write_scene;
use super::script::write_script;
use crate::{Appearance, Base, Project, Reference, Settings, StoredMap, Stroke};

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
        if !document.erosion.is_none() {
            let Erosion { thermal, hydraulic } = document.erosion;
            writeln!(out, "  \"thermal_erosion\": {thermal},\n  \"hydraulic_erosion\": {hydraulic},")?;
        }
        write!(out, "  \"strokes\": ")?;
        write_lines(out, "  ", &document.sketch.strokes, |out, stroke| write_stroke(out, stroke))?;
        if !document.retouches.is_empty() {
            write_retouches(out, &document.retouches)?;
        }
        write_scene(out, document)?;
        if document.appearance != Appearance::default() {
            write_look(out, document.appearance)?;
        }
        if let Some(script) = &document.script {
            write_script(out, script, document.world.as_deref())?;
        }
        if let Some(base) = &document.sketch.base {
            write_base(out, base)?;
        }
        if let Some(reference) = &document.reference {
            write_reference(out, reference)?;
        }
        // The reader refuses ground that is not finite, and a saved project must always open.
        if let Some(ground) = ground.as_ref().filter(|ground| ground.is_finite()) {
            write!(out, ",\n  \"ground\": ")?;
            write_ground(out, "  ", ground, Some(fingerprint(&document.sketch)))?;
        }
        writeln!(out, "\n}}")
    }
}

/// A list that starts each of `items` on a line of its own.
pub(super) fn write_lines<T>(
    out: &mut Formatter<'_>,
    indent: &str,
    items: impl IntoIterator<Item = T>,
    mut write_item: impl FnMut(&mut Formatter<'_>, T) -> Result,
) -> Result {
    write!(out, "[")?;
    for (index, item) in items.into_iter().enumerate() {
        write!(out, "{}\n{indent}  ", if index == 0 { "" } else { "," })?;
        write_item(out, item)?;
    }
    write!(out, "\n{indent}]")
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

pub(super) fn write_stroke(out: &mut Formatter<'_>, Stroke { kind, points, size }: &Stroke) -> Result {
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
    write_map(out, map)
}

fn write_base(out: &mut Formatter<'_>, Base { name, map, traced }: &Base) -> Result {
    writeln!(out, ",\n  \"base\": {{")?;
    writeln!(out, "    \"name\": {},", Value::from(name.as_str()))?;
    write!(out, "    \"traced\": ")?;
    write_lines(out, "    ", traced, |out, stroke| write_stroke(out, stroke))?;
    writeln!(out, ",")?;
    write_map(out, map)
}

/// The last fields of a reference or a base, and its closing brace.
fn write_map(out: &mut Formatter<'_>, map: &StoredMap) -> Result {
    if let Some(attribution) = &map.attribution {
        writeln!(out, "    \"attribution\": {},", Value::from(attribution.as_str()))?;
    }
    writeln!(out, "    \"cell_m\": {},", map.cell_m)?;
    write!(out, "    \"heights_m\": {}\n  }}", map.packed())
}
