//! Reading a project, and saying where a bad one is wrong.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_terrain::{Erosion, Heightfield};
use serde::de::{Error, IgnoredAny, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::fingerprint::fingerprint;
use super::ground::GroundRecord;
use super::look::LookRecord;
use super::retouches::{RetouchRecord, read_retouches};
use super::scene::{ForestRecord, RoadRecord};
use super::script::ScriptRecord;
use super::{PackedField, ProjectError, VERSION};
use crate::{
    Base, Document, Point, Project, Reference, Settings, Sketch, StoredMap, Stroke, StrokeKind, Style,
    decode_text, limits,
};

impl Project {
    /// Reads a `.ridge` file. A saved ground is dropped if the sketch has changed since it was made.
    pub fn from_json(bytes: &[u8]) -> Result<Self, ProjectError> {
        if bytes.len() > limits::FILE_BYTES {
            return Err(ProjectError::TooLarge);
        }
        let text = decode_text(bytes);
        check_version(&text)?;
        serde_json::from_str::<FileRecord>(&text)?.into_project()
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
            appearance: self.look.into_appearance(settings.style),
        };
        document.check()?;
        let current = self.ground.filter(|ground| ground.sketch_hash == Some(fingerprint(&document.sketch)));
        let ground = current.map(GroundRecord::into_ground).transpose();
        let ground = ground.map_err(|cause| ProjectError::Damaged { field: "ground", cause })?;
        Ok(Project { document, ground: ground.map(Arc::new) })
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "extent_m must be a number of metres, or [width, height]")]
enum ExtentRecord {
    Square(f32),
    Oblong([f32; 2]),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a stroke with a kind and points")]
struct StrokeRecord {
    kind: StrokeKind,
    size: Option<f32>,
    points: Vec<PointRecord>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a point must be the numbers [x, y] or [x, y, height]")]
enum PointRecord {
    Free(f32, f32),
    Held(f32, f32, Option<f32>),
}

impl From<StrokeRecord> for Stroke {
    fn from(StrokeRecord { kind, size, points }: StrokeRecord) -> Self {
        let point = |record| match record {
            PointRecord::Free(x, y) => Point { position: Vec2::new(x, y), height_m: None },
            PointRecord::Held(x, y, height_m) => Point { position: Vec2::new(x, y), height_m },
        };
        Self { kind, size: size.unwrap_or(1.0), points: points.into_iter().map(point).collect() }
    }
}

/// Reads the strokes, with the number of a bad one in its error, and stops at the limit.
pub(super) fn numbered_strokes<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Vec<Arc<Stroke>>, D::Error> {
    struct Strokes;

    impl<'de> Visitor<'de> for Strokes {
        type Value = Vec<Arc<Stroke>>;

        fn expecting(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            formatter.write_str("a list of strokes")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
            let mut strokes = Vec::new();
            loop {
                let number = strokes.len() + 1;
                match list.next_element::<StrokeRecord>() {
                    Ok(None) => return Ok(strokes),
                    Ok(Some(stroke)) if number <= limits::STROKES => strokes.push(Arc::new(stroke.into())),
                    Ok(Some(_)) => {
                        let most = limits::STROKES;
                        return Err(Error::custom(format_args!("there are more than {most} strokes")));
                    }
                    Err(error) => return Err(Error::custom(format_args!("stroke {number}: {error}"))),
                }
            }
        }
    }

    deserializer.deserialize_seq(Strokes)
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ReferenceRecord {
    #[serde(default)]
    name: String,
    opacity: Option<f32>,
    attribution: Option<String>,
    cell_m: f32,
    heights_m: PackedField,
}

impl ReferenceRecord {
    fn into_reference(self) -> Result<Reference, ProjectError> {
        let opacity = self.opacity.unwrap_or(Reference::DEFAULT_OPACITY);
        limits::check("the reference's opacity", opacity, 0.0..=1.0)?;
        Ok(Reference {
            name: self.name,
            map: stored_map("reference", self.heights_m, self.cell_m, self.attribution)?,
            opacity,
        })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BaseRecord {
    #[serde(default)]
    name: String,
    #[serde(default, deserialize_with = "numbered_strokes")]
    traced: Vec<Arc<Stroke>>,
    attribution: Option<String>,
    cell_m: f32,
    heights_m: PackedField,
}

impl BaseRecord {
    fn into_base(self) -> Result<Base, ProjectError> {
        Ok(Base {
            name: self.name,
            map: stored_map("base", self.heights_m, self.cell_m, self.attribution)?,
            traced: self.traced,
        })
    }
}

fn stored_map(
    field: &'static str,
    packed: PackedField,
    cell_m: f32,
    attribution: Option<String>,
) -> Result<Arc<StoredMap>, ProjectError> {
    let damaged = |cause| ProjectError::Damaged { field, cause };
    if !(cell_m.is_finite() && cell_m > 0.0) {
        return Err(damaged(format!("cell_m is {cell_m}")));
    }
    let map = Heightfield { heights_m: packed.unpack().map_err(damaged)?, cell_m };
    Ok(Arc::new(StoredMap::already_packed(map, packed).crediting(attribution.as_deref())))
}
