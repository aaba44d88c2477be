//! The outermost record: the version, the settings, and the order of all the rest.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_terrain::Erosion;
use ridgeline_terrain::Likeness;
use serde::{Deserialize, Serialize};

use super::axes::{Axes, ExtentRecord};
use super::ground::GroundRecord;
use super::layout::Layout;
use super::look::LookRecord;
use super::maps::{BaseRecord, ReferenceRecord, StampRecord};
use super::origins::find_origins;
use super::regions::RegionRecord;
use super::retouches::RetouchRecord;
use super::scene::{ForestRecord, RoadRecord, TownRecord};
use super::script::ScriptRecord;
use super::strokes::{StrokeRecord, numbered_strokes};
use super::underlay::UnderlayRecord;
use super::{ProjectError, VERSION, version_1};
use crate::{
    Appearance, Document, Frame, Layer, Project, Settings, Sketch, StoredMap, Style, decode_text, limits,
};

impl Project {
    /// Reads a `.ridge` file.
    pub fn from_json(bytes: &[u8]) -> Result<Self, ProjectError> {
        if bytes.len() > limits::FILE_BYTES {
            return Err(ProjectError::TooLarge);
        }
        let text = decode_text(bytes);
        check_version(&text).map_err(|error| comment_in(&text, &error).unwrap_or(error))?;
        serde_json::from_str::<FileRecord>(&text)?.read()
    }

    /// The text of a `.ridge` file. The same project always gives the same text.
    pub fn to_json(&self) -> String {
        let mut bytes = Vec::new();
        let mut serializer = serde_json::Serializer::with_formatter(&mut bytes, Layout::default());
        FileRecord::write(self).serialize(&mut serializer).expect("records hold only what JSON can");
        String::from_utf8(bytes).expect("JSON is UTF-8") + "\n"
    }
}

/// Done before all else, so that a newer file is refused as newer and not for a field that it adds.
fn check_version(text: &str) -> Result<(), ProjectError> {
    #[derive(Deserialize)]
    struct Versioned {
        version: Option<u64>,
    }
    match text.trim_start().chars().next() {
        None => Err(ProjectError::Empty),
        Some('{') => match serde_json::from_str::<Versioned>(text)?.version {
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

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FileRecord {
    version: u64,
    extent_m: Option<ExtentRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frame: Option<FrameRecord>,
    seed: Option<u64>,
    style: Option<Style>,
    ruggedness: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    like: Option<Likeness>,
    sea_level_m: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    tallest_peak_m: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    thermal_erosion: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hydraulic_erosion: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    height_range_m: Option<[f32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<String>,
    #[serde(default, deserialize_with = "numbered_strokes")]
    strokes: Vec<StrokeRecord>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    regions: Vec<RegionRecord>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    layers: Vec<Layer>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    retouches: Vec<RetouchRecord>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    locked: Vec<GroundRecord>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    roads: Vec<RoadRecord>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    forests: Vec<ForestRecord>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    towns: Vec<TownRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    look: Option<LookRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    script: Option<ScriptRecord>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    stamps: Vec<StampRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    base: Option<BaseRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reference: Option<ReferenceRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    underlay: Option<UnderlayRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ground: Option<GroundRecord>,
}

/// Where a cropped or extended map lies on the one that its sketch was begun on.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct FrameRecord {
    origin_m: Vec2,
    first_extent_m: ExtentRecord,
}

impl FileRecord {
    /// These defaults are the format's, and stay as they are even if a new map's change.
    fn axes(&self, stamps: Vec<Arc<StoredMap>>) -> Axes {
        let extent_m = self.extent_m.map_or(Vec2::splat(16_000.0), Vec2::from);
        let settings = Settings {
            extent_m: self.frame.as_ref().map_or(extent_m, |frame| frame.first_extent_m.into()),
            tallest_peak_m: self.tallest_peak_m,
            sea_level_m: self.sea_level_m.unwrap_or(0.0),
            seed: self.seed.unwrap_or(1),
            style: self.style.unwrap_or(Style::Natural),
            ruggedness: self.ruggedness.unwrap_or(0.5),
            like: self.like,
        };
        Axes {
            version: self.version,
            settings,
            frame: self.frame.as_ref().map(|frame| Frame { origin_m: frame.origin_m, extent_m }),
            stamps,
        }
    }

    fn read(mut self) -> Result<Project, ProjectError> {
        let stamps = StampRecord::read_all(std::mem::take(&mut self.stamps))?;
        let axes @ Axes { settings, frame, .. } = self.axes(stamps);
        settings.check()?;
        let is_hashed = |hash: &String| {
            let base = self.base.as_ref().map(|base| (base.heights_m.hash(), &base.traced[..]));
            *hash == version_1::sketch_hash(&axes, &self.strokes, base)
        };
        let is_hashed =
            self.ground.as_ref().and_then(|ground| ground.sketch_hash.as_ref()).is_some_and(is_hashed);
        let base = self.base.map(|record| record.read(&axes)).transpose()?.map(Arc::new);
        let (script, world) = self.script.map(|record| record.read(&axes)).transpose()?.unzip();
        let (world, strokes) = (world.flatten(), StrokeRecord::read_all(&self.strokes, &axes)?);
        let mut sketch = Sketch { settings, strokes, base };
        sketch.strokes.extend(self.regions.into_iter().map(|record| record.read(&axes)));
        let scripted = world.as_ref().map_or_else(Vec::new, |world| world.strokes.clone());
        find_origins(&mut sketch, &scripted, &axes);

        // What ground answers to if it does not say: the strokes that it was hashed with, or else none but traced ones.
        let hashed = sketch.strokes.iter().zip(&self.strokes).filter(|(_, record)| !record.is_in_metres());
        let strokes = match &sketch.base {
            _ if is_hashed => hashed.map(|(stroke, _)| Arc::clone(stroke)).collect(),
            Some(base) => base.traced.clone(),
            None => Vec::new(),
        };
        let assumed = Sketch { strokes, ..sketch.clone() };
        let ground = self.ground.filter(|ground| is_hashed || ground.is_for(&sketch));
        let forest = |(record, number): (ForestRecord, usize)| {
            record.read(&axes).map_err(|error| error.within(format_args!("forest {number}")))
        };
        let mut document = Document {
            sketch,
            frame,
            height_range_m: self.height_range_m,
            retouches: Vec::new(),
            layers: self.layers,
            roads: self.roads.into_iter().map(|record| record.read(&axes)).collect(),
            forests: self.forests.into_iter().zip(1..).map(forest).collect::<Result<_, _>>()?,
            towns: self.towns.into_iter().map(|record| record.read(&axes)).collect(),
            script,
            world,
            erosion: Erosion {
                thermal: self.thermal_erosion.unwrap_or(0.0),
                hydraulic: self.hydraulic_erosion.unwrap_or(0.0),
            },
            reference: self.reference.map(ReferenceRecord::read).transpose()?,
            underlay: self.underlay.map(UnderlayRecord::read).transpose()?,
            appearance: self.look.unwrap_or_default().read(settings.style),
        };
        let locked = GroundRecord::read_locked(self.locked, &assumed, &scripted, &axes)?;
        document.retouches = RetouchRecord::read_all(self.retouches, &locked, &document, &axes)?;
        document.check()?;
        let ground = ground.map(|record| record.read(&assumed, &scripted, &axes).map(Arc::new)).transpose();
        let ground = ground.map_err(|cause| ProjectError::Damaged { field: "ground", cause })?;
        Ok(Project { document, ground, detail: self.detail })
    }

    fn write(Project { document, ground, detail }: &Project) -> Self {
        let Document {
            sketch: Sketch { settings, strokes, base }, frame, erosion, appearance, world, ..
        } = document;
        let axes = &Axes { version: VERSION, settings: *settings, frame: *frame, stamps: document.stamps() };
        let (retouches, locked) = RetouchRecord::write_all(document, axes);
        // The reader refuses ground that is not finite, and a saved project must always open.
        let ground = ground.as_ref().filter(|ground| ground.is_finite());
        Self {
            version: VERSION,
            extent_m: Some(document.extent_m().into()),
            frame: frame.map(|frame| FrameRecord {
                origin_m: frame.origin_m,
                first_extent_m: settings.extent_m.into(),
            }),
            seed: Some(settings.seed),
            style: Some(settings.style),
            ruggedness: Some(settings.ruggedness),
            like: settings.like,
            sea_level_m: Some(settings.sea_level_m),
            tallest_peak_m: settings.tallest_peak_m,
            thermal_erosion: (!erosion.is_none()).then_some(erosion.thermal),
            hydraulic_erosion: (!erosion.is_none()).then_some(erosion.hydraulic),
            height_range_m: document.height_range_m,
            detail: detail.clone(),
            strokes: StrokeRecord::write_all(strokes, axes),
            regions: RegionRecord::write_all(&document.sketch, axes),
            layers: document.layers.clone(),
            stamps: axes.stamps.iter().map(StampRecord::write).collect(),
            retouches,
            locked,
            roads: document.roads.iter().map(|road| RoadRecord::write(road, axes)).collect(),
            forests: document.forests.iter().map(|forest| ForestRecord::write(forest, axes)).collect(),
            towns: document.towns.iter().map(|town| TownRecord::write(town, axes)).collect(),
            look: (*appearance != Appearance::default()).then(|| LookRecord::write(*appearance)),
            script: document
                .script
                .as_ref()
                .map(|script| ScriptRecord::write(script, world.as_deref(), axes)),
            base: base.as_ref().map(|base| BaseRecord::write(base, axes)),
            reference: document.reference.as_ref().map(ReferenceRecord::write),
            underlay: document.underlay.as_ref().map(UnderlayRecord::write),
            ground: ground.map(|ground| GroundRecord::write(ground, axes)),
        }
    }
}
