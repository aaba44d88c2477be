//! Coarse ground in the file: the sketch's own, and what locks keep.

use std::sync::Arc;

use ridgeline_terrain::Likeness;
use ridgeline_terrain::{Bands, Erosion, Field, River, RiverKind, Station};
use serde::{Deserialize, Serialize};

use super::ProjectError;
use super::axes::{Axes, ExtentRecord};
use super::maps::BaseRecord;
use super::origins::find_origins;
use super::regions::RegionRecord;
use super::strokes::{StrokeRecord, numbered_strokes};
use crate::packed::PackedField;
use crate::{Base, Ground, Settings, Sketch, Stroke, Style, Waters, limits};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct GroundRecord {
    generator: String,
    /// Version 1 has this in place of `settings`, `strokes` and `base_hash`.
    #[serde(skip_serializing)]
    pub(super) sketch_hash: Option<String>,
    settings: Option<SettingsRecord>,
    #[serde(default, deserialize_with = "numbered_strokes")]
    strokes: Vec<StrokeRecord>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    regions: Vec<RegionRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    base_hash: Option<String>,
    /// The survey of locked land, if the project has another by now.
    #[serde(skip_serializing_if = "Option::is_none")]
    base: Option<BaseRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    margins: Option<[[u16; 2]; 2]>,
    bands_m: Option<[f32; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rivers: Option<RiversRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lakes: Option<PackedField>,
    heights_m: PackedField,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SettingsRecord {
    extent_m: ExtentRecord,
    seed: u64,
    style: Style,
    ruggedness: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    like: Option<Likeness>,
    sea_level_m: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    tallest_peak_m: Option<f32>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RiversRecord {
    erosion: [f32; 2],
    /// The kind of each, and how many stations it has.
    lines: Vec<(RiverKind, usize)>,
    /// A column for each station, and a row for each of its numbers.
    #[serde(skip_serializing_if = "Option::is_none")]
    stations: Option<PackedField>,
}

const STATION_NUMBERS: usize = 5;

fn base_hash(base: &Base) -> String {
    let traced = base.traced.iter().map(|stroke| stroke.shape_hash());
    format!("{:016x}", traced.fold(base.map.packed().hash(), |hash, stroke| hash.rotate_left(1) ^ stroke))
}

impl GroundRecord {
    /// Whether it says what it answers to, and that has the base of `sketch`.
    pub(super) fn is_for(&self, sketch: &Sketch) -> bool {
        self.settings.is_some() && self.base_hash == sketch.base.as_deref().map(base_hash)
    }

    /// The grounds that locks keep.
    pub(super) fn read_locked(
        records: Vec<Self>,
        assumed: &Sketch,
        scripted: &[Arc<Stroke>],
        axes: &Axes,
    ) -> Result<Vec<Arc<Ground>>, ProjectError> {
        limits::check("the number of locked grounds", records.len(), 0..=limits::LOCKS)?;
        let grounds = records.into_iter().map(|record| record.read(assumed, scripted, axes).map(Arc::new));
        grounds.collect::<Result<_, _>>().map_err(|cause| ProjectError::DamagedLock { cause })
    }

    /// If it does not say what it answers to, that is `assumed`. The error says what is wrong with it.
    pub(super) fn read(
        self,
        assumed: &Sketch,
        scripted: &[Arc<Stroke>],
        axes: &Axes,
    ) -> Result<Ground, String> {
        let mut sketch = assumed.clone();
        if self.settings.is_some() && !self.is_for(assumed) {
            let base = self.base.map(|record| record.read(axes)).transpose();
            sketch.base = base.map_err(|error| error.to_string())?.map(Arc::new);
        }
        if let Some(SettingsRecord { extent_m, seed, style, ruggedness, like, sea_level_m, tallest_peak_m }) =
            self.settings
        {
            sketch.settings = Settings {
                extent_m: extent_m.into(),
                tallest_peak_m,
                sea_level_m,
                seed,
                style,
                ruggedness,
                like,
            };
            sketch.strokes =
                StrokeRecord::read_all(&self.strokes, axes).map_err(|error| error.to_string())?;
            sketch.strokes.extend(self.regions.into_iter().map(|record| record.read(axes)));
            sketch.check().map_err(|error| error.to_string())?;
            find_origins(&mut sketch, scripted, axes);
        }
        let most = [limits::GROUND_SAMPLES; 2];
        let heights_m = self.heights_m.unpack(most)?;
        if heights_m.cells().iter().any(|height_m| height_m.abs() > limits::GROUND_M) {
            return Err(format!("it has a height of over {} m", limits::GROUND_M));
        }
        let mut ground = Ground::new(sketch, heights_m, self.generator);
        let size = ground.heights_m.size();
        if self.lakes.as_ref().is_some_and(|lakes| lakes.size != size) {
            return Err("its lakes and its heights differ in size".into());
        }
        ground.margins = self.margins.unwrap_or_default().map(|sides| sides.map(usize::from));
        if ground.sketch.base.is_some() && self.margins.is_some()
            || (0..2).any(|axis| ground.margins[0][axis] + ground.margins[1][axis] + 2 > size[axis])
        {
            return Err("its margins do not fit it".into());
        }
        match self.bands_m {
            Some([floor_m, summit_m]) if floor_m < summit_m && (summit_m - floor_m).is_finite() => {
                ground.bands = Bands { floor_m, summit_m };
            }
            Some(_) => return Err("its bands_m are not a low height and a higher one".into()),
            None => {}
        }
        ground.lakes = self.lakes.map(|lakes| lakes.unpack(most)).transpose()?;
        ground.waters = self.rivers.map(|rivers| rivers.read(&ground)).transpose()?;
        Ok(ground)
    }

    /// That of a lock in a project with this `base`.
    pub(super) fn write_locked(ground: &Ground, base: Option<&Arc<Base>>, axes: &Axes) -> Self {
        let own = ground.sketch.base.as_ref().filter(|&own| Some(own) != base);
        Self { base: own.map(|own| BaseRecord::write(own, axes)), ..Self::write(ground, axes) }
    }

    pub(super) fn write(ground: &Ground, axes: &Axes) -> Self {
        let Ground { heights_m, lakes, margins, generator, sketch, bands, waters } = ground;
        let Settings { extent_m, tallest_peak_m, sea_level_m, seed, style, ruggedness, like } =
            sketch.settings;
        Self {
            generator: generator.clone(),
            sketch_hash: None,
            settings: Some(SettingsRecord {
                extent_m: extent_m.into(),
                seed,
                style,
                ruggedness,
                like,
                sea_level_m,
                tallest_peak_m,
            }),
            strokes: StrokeRecord::write_all(&sketch.strokes, axes),
            regions: RegionRecord::write_all(sketch, axes),
            base_hash: sketch.base.as_deref().map(base_hash),
            base: None,
            margins: (*margins != [[0; 2]; 2]).then(|| margins.map(|sides| sides.map(|cells| cells as u16))),
            bands_m: Some([bands.floor_m, bands.summit_m]),
            rivers: waters.as_ref().map(RiversRecord::write),
            lakes: lakes.as_ref().map(PackedField::new),
            heights_m: PackedField::new(heights_m),
        }
    }
}

impl RiversRecord {
    fn read(self, ground: &Ground) -> Result<Waters, String> {
        let numbers =
            self.stations.map(|packed| packed.unpack([limits::STATIONS, STATION_NUMBERS])).transpose()?;
        let (footprint, count) =
            (ground.footprint(ground.sketch.settings.extent_m), numbers.as_ref().map_or(0, Field::columns));
        let mut stations =
            numbers.iter().filter(|numbers| numbers.rows() == STATION_NUMBERS).flat_map(|numbers| {
                (0..count).map(|column| {
                    let [east_m, south_m, level_m, brink_m, width_m] =
                        std::array::from_fn(|row| numbers[(column, row)]);
                    Station { position_m: glam::vec2(east_m, south_m), level_m, brink_m, width_m }
                })
            });
        let is_sound = |it: &Station| {
            footprint.contains(it.position_m, 8.0 * footprint.cell_m())
                && (1e-3..=0.1 * footprint.extent_m().max_element()).contains(&it.width_m)
                && it.level_m.abs().max(it.brink_m.abs()) < 10.0 * limits::GROUND_M
        };
        let mut river = |(kind, count): (RiverKind, usize)| {
            let stations: Vec<_> = stations.by_ref().take(count).collect();
            (count > 1 && stations.len() == count && stations.iter().all(is_sound))
                .then_some(River { kind, stations })
        };
        let rivers = self
            .lines
            .into_iter()
            .map(&mut river)
            .collect::<Option<_>>()
            .ok_or("its rivers do not lie on it")?;
        Ok(Waters { erosion: Erosion { thermal: self.erosion[0], hydraulic: self.erosion[1] }, rivers })
    }

    fn write(Waters { erosion, rivers }: &Waters) -> Self {
        let stations = rivers.iter().flat_map(|river| &river.stations);
        let numbers: Vec<_> = stations
            .map(|it| [it.position_m.x, it.position_m.y, it.level_m, it.brink_m, it.width_m])
            .collect();
        let field = || Field::from_fn([numbers.len(), STATION_NUMBERS], |column, row| numbers[column][row]);
        Self {
            erosion: [erosion.thermal, erosion.hydraulic],
            lines: rivers.iter().map(|river| (river.kind, river.stations.len())).collect(),
            stations: (!numbers.is_empty()).then(|| PackedField::new(&field())),
        }
    }
}
