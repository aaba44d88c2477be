//! The outermost record: the version, the settings, and the order of all the rest.

use std::fmt::{self, Display, Formatter};
use std::sync::Arc;

use glam::Vec2;
use ridgeline_terrain::Erosion;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::fingerprint::fingerprint;
use super::ground::{GroundRecord, write_ground};
use super::look::{LookRecord, write_look};
use super::maps::{BaseRecord, ReferenceRecord, write_base, write_reference};
use super::retouches::{RetouchRecord, read_retouches, write_retouches};
use super::scene::{ForestRecord, RoadRecord, write_scene};
use super::script::{ScriptRecord, write_script};
use super::strokes::{numbered_strokes, write_strokes};
use super::underlay::{UnderlayRecord, write_underlay};
use super::{ProjectError, VERSION};
use crate::{Appearance, Document, Project, Settings, Sketch, Stroke, Style, decode_text, limits};

impl Project {
    /// Reads a `.ridge` file. A saved ground is dropped if the sketch has changed since it was made.
    pub fn from_json(bytes: &[u8]) -> Result<Self, ProjectError> {
        if bytes.len() > limits::FILE_BYTES {
            return Err(ProjectError::TooLarge);
        }
        let text = decode_text(bytes);
        check_version(&text).map_err(|error| comment_in(&text, &error).unwrap_or(error))?;
        serde_json::from_str::<FileRecord>(&text)?.into_project()
    }

    /// The text of a `.ridge` file. The same project always gives the same text.
    pub fn to_json(&self) -> String {
        Json(self).to_string()
    }
}

/// Done before all else, so that a newer file is refused as newer and not for a field that it adds.
fn check_version(text: &str) -> Result<(), ProjectError> {
    #[derive(Deserialize)]
    struct Header {
        version: Option<u64>,
    }
    match text.trim_start().chars().next() {
        None => Err(ProjectError::Empty),
        Some('{') => match serde_json::from_str::<Header>(text)?.version {
            None | Some(0) => Err(ProjectError::NotAProject),
            Some(version) if version > VERSION => Err(ProjectError::Newer(version)),
            Some(_) => Ok(()),
        },
        Some(_) => Err(ProjectError::NotAProject),
    }
}

/// The better error, if what stopped the reading is a comment.
fn comment_in(text: &str, error: &ProjectError) -> Option<ProjectError> {
    let (line, rest) = match error {
        ProjectError::NotAProject => (1..).zip(text.lines()).find(|(_, line)| !line.trim().is_empty())?,
        ProjectError::Malformed(error) => {
            let line = text.lines().nth(error.line().checked_sub(1)?)?;
            (error.line(), line.get(error.column().checked_sub(1)?..)?)
        }
        _ => return None,
    };
    ["//", "/*", "#"]
        .iter()
        .any(|mark| rest.trim_start().starts_with(mark))
        .then_some(ProjectError::Comment { line })
}

/// The lowest version that has every field of a project, so that older releases open what they can.
fn version_for(
    Project { document: Document { sketch, reference, underlay, .. }, detail, .. }: &Project,
) -> u64 {
    let mut maps = sketch.base.iter().map(|base| &base.map).chain(reference.iter().map(|it| &it.map));
    if detail.is_some() || underlay.is_some() || maps.any(|map| map.georeference.is_some()) { 2 } else { 1 }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FileRecord {
    #[serde(rename = "version")]
    _version: IgnoredAny,
    extent_m: Option<ExtentRecord>,
    seed: Option<u64>,
    style: Option<Style>,
    ruggedness: Option<f32>,
    sea_level_m: Option<f32>,
    tallest_peak_m: Option<f32>,
    thermal_erosion: Option<f32>,
    hydraulic_erosion: Option<f32>,
    detail: Option<String>,
    #[serde(default, deserialize_with = "numbered_strokes")]
    strokes: Vec<Arc<Stroke>>,
    #[serde(default)]
    retouches: Vec<RetouchRecord>,
    #[serde(default)]
    locked: Vec<GroundRecord>,
    #[serde(default)]
    roads: Vec<RoadRecord>,
    #[serde(default)]
    forests: Vec<ForestRecord>,
    #[serde(default)]
    look: LookRecord,
    script: Option<ScriptRecord>,
    base: Option<BaseRecord>,
    reference: Option<ReferenceRecord>,
    underlay: Option<UnderlayRecord>,
    ground: Option<GroundRecord>,
}

impl FileRecord {
    fn into_project(self) -> Result<Project, ProjectError> {
        // These defaults are the format's, and stay as they are even if a new map's change.
        let settings = Settings {
            extent_m: match self.extent_m.unwrap_or(ExtentRecord::Square(16_000.0)) {
                ExtentRecord::Square(side_m) => Vec2::splat(side_m),
                ExtentRecord::Oblong(sides_m) => sides_m.into(),
            },
            tallest_peak_m: self.tallest_peak_m,
            sea_level_m: self.sea_level_m.unwrap_or(0.0),
            seed: self.seed.unwrap_or(1),
            style: self.style.unwrap_or(Style::Natural),
            ruggedness: self.ruggedness.unwrap_or(0.5),
        };
        let base = self.base.map(BaseRecord::into_base).transpose()?.map(Arc::new);
        let (script, world) = self.script.map(|record| record.into_parts(settings)).unzip();
        let document = Document {
            sketch: Sketch { settings, strokes: self.strokes, base },
            retouches: read_retouches(self.retouches, self.locked)?,
            roads: self.roads.into_iter().map(Into::into).collect(),
            forests: self.forests.into_iter().map(Into::into).collect(),
            script,
            world: world.flatten(),
            erosion: Erosion {
                thermal: self.thermal_erosion.unwrap_or(0.0),
                hydraulic: self.hydraulic_erosion.unwrap_or(0.0),
            },
            reference: self.reference.map(ReferenceRecord::into_reference).transpose()?,
            underlay: self.underlay.map(UnderlayRecord::into_underlay).transpose()?,
            appearance: self.look.into_appearance(settings.style),
        };
        document.check()?;
        let current = self.ground.filter(|ground| ground.sketch_hash == Some(fingerprint(&document.sketch)));
        let ground = current.map(GroundRecord::into_ground).transpose();
        let ground = ground.map_err(|cause| ProjectError::Damaged { field: "ground", cause })?;
        Ok(Project { document, ground: ground.map(Arc::new), detail: self.detail })
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "extent_m must be a number of metres, or [width, height]")]
enum ExtentRecord {
    Square(f32),
    Oblong([f32; 2]),
}

struct Json<'a>(&'a Project);

impl Display for Json<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        let Project { document, ground, detail } = self.0;
        writeln!(out, "{{\n  \"version\": {},", version_for(self.0))?;
        write_settings(out, &document.sketch.settings)?;
        if !document.erosion.is_none() {
            let Erosion { thermal, hydraulic } = document.erosion;
            writeln!(out, "  \"thermal_erosion\": {thermal},\n  \"hydraulic_erosion\": {hydraulic},")?;
        }
        if let Some(detail) = detail {
            writeln!(out, "  \"detail\": {},", Value::from(detail.as_str()))?;
        }
        write!(out, "  \"strokes\": ")?;
        write_strokes(out, "  ", &document.sketch.strokes)?;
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
        if let Some(underlay) = &document.underlay {
            write_underlay(out, underlay)?;
        }
        // The reader refuses ground that is not finite, and a saved project must always open.
        if let Some(ground) = ground.as_ref().filter(|ground| ground.is_finite()) {
            write!(out, ",\n  \"ground\": ")?;
            write_ground(out, "  ", ground, Some(fingerprint(&document.sketch)))?;
        }
        writeln!(out, "\n}}")
    }
}

fn write_settings(out: &mut Formatter<'_>, settings: &Settings) -> fmt::Result {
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
