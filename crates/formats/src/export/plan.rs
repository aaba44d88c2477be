//! What an export will write, worked out before any land is built.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use glam::{DVec2, Vec2};
use ridgeline_scenery::Material;
use ridgeline_terrain::Footprint;

use super::format::listed;
use super::preset::TERRAIN_3D_SPACINGS_M;
use super::{Export, ExportFormat, Extra, Fit, Picture, Preset};
use crate::atomic::StagedFiles;
use crate::{Tiling, WriteError, extension};

/// Samples along each side of one file.
pub const EXPORT_SAMPLES: RangeInclusive<usize> = 2..=8193;
/// Samples along each side of all the tiles of an export.
pub const TILED_SAMPLES: RangeInclusive<usize> = 2..=32_769;
/// Along each side of one mesh, whose file is then near a gigabyte.
const MOST_MESH_SAMPLES: usize = 4097;

/// Choices that do not go together.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message describes its variant")]
pub enum PlanError {
    #[error("cannot export to {}: end its name in {}", .0.display(), listed(ExportFormat::EXTENSIONS))]
    UnknownFormat(PathBuf),
    #[error("cannot export to {} for {}: end its name in {}", .0.display(), .1.title(), listed(.1.extensions()))]
    WrongFormat(PathBuf, Preset),
    #[error("only a PNG with no preset has a choice of 8 bits; BMP is always 8-bit")]
    NoEightBit,
    #[error("only Cities: Skylines has a range to fit the heights to; leave them as they are")]
    NothingToFit,
    #[error("{} takes one heightmap; export it without tiles", .0.title())]
    NoTiles(Preset),
    #[error("{}x{} tiles are too many for a map of up to {} samples a side; use fewer", .0[0], .0[1], TILED_SAMPLES.end())]
    TooManyTiles([usize; 2]),
    #[error("a file has at most {} samples a side; use a smaller size, or at least {}x{} tiles", EXPORT_SAMPLES.end(), .0[0], .0[1])]
    TooFewTiles([usize; 2]),
    #[error("a mesh has at most {MOST_MESH_SAMPLES} vertices a side; use a smaller size, or tiles")]
    MeshTooLarge,
    #[error("only a mesh can be simplified; export a .glb or an .obj, or add the scene to the maps")]
    NothingToSimplify,
}

/// One file of an export.
#[derive(Clone, Copy)]
pub(super) enum OutputFile {
    /// Holds the tile's column and row.
    Heights([usize; 2]),
    Picture([usize; 2], Picture),
    /// Holds the first of its four layers too.
    LaterSplat([usize; 2], usize),
    Layer([usize; 2], usize),
    SceneMesh([usize; 2]),
    GodotScene,
    Rivers,
    ObjectsCsv,
    ObjectsJson,
    Sidecar,
}

impl OutputFile {
    pub(super) fn tile(self) -> Option<[usize; 2]> {
        match self {
            Self::Heights(tile)
            | Self::Picture(tile, _)
            | Self::LaterSplat(tile, _)
            | Self::Layer(tile, _)
            | Self::SceneMesh(tile) => Some(tile),
            Self::GodotScene | Self::Rivers | Self::ObjectsCsv | Self::ObjectsJson | Self::Sidecar => None,
        }
    }
}

impl Export {
    /// The tiles that there may be along each side.
    pub const TILES: RangeInclusive<usize> = 1..=32;
    /// The errors that a mesh may be simplified to.
    pub const MESH_ERRORS_M: RangeInclusive<f32> = 0.01..=1000.0;

    /// The format of the heights, if the other choices allow it.
    pub fn format(&self) -> Result<ExportFormat, PlanError> {
        let format = ExportFormat::of(&self.path).ok_or_else(|| PlanError::UnknownFormat(self.path.clone()));
        match self.preset {
            Some(preset) if !preset.extensions().contains(&extension(&self.path).as_str()) => {
                Err(PlanError::WrongFormat(self.path.clone(), preset))
            }
            Some(preset) if preset.has_fixed_world() && self.tiles != [1, 1] => {
                Err(PlanError::NoTiles(preset))
            }
            Some(preset) if self.fit != Fit::default() && !preset.has_fixed_world() => {
                Err(PlanError::NothingToFit)
            }
            Some(_) if self.is_eight_bit => Err(PlanError::NoEightBit),
            _ => match format? {
                format if self.is_eight_bit && !matches!(format, ExportFormat::Png | ExportFormat::Bmp) => {
                    Err(PlanError::NoEightBit)
                }
                _ if self.mesh_error_m.is_some() && !self.has_meshes() => Err(PlanError::NothingToSimplify),
                format => Ok(format),
            },
        }
    }

    /// Whether any of its files is a mesh.
    pub fn has_meshes(&self) -> bool {
        self.extras.contains(&Extra::Scene) || ExportFormat::of(&self.path).is_some_and(ExportFormat::is_mesh)
    }

    /// The `[columns, rows]` of the whole map in [`Export::tiling_near`].
    pub fn size_near(&self, wanted: [usize; 2]) -> Result<[usize; 2], PlanError> {
        self.tiling_near(wanted).map(Tiling::size)
    }

    /// The samples that it takes of a map of `extent_m`, at the [size near](Self::size_near) `wanted`.
    pub fn footprint(&self, extent_m: Vec2, wanted: [usize; 2]) -> Result<Footprint, PlanError> {
        let corners_m = self.window_m.unwrap_or([DVec2::ZERO, extent_m.as_dvec2()]);
        self.size_near(wanted).map(|size| Footprint::between(corners_m, size))
    }

    /// The equal tiles of a size that the preset takes, whose whole is nearest to `wanted`.
    pub fn tiling_near(&self, wanted: [usize; 2]) -> Result<Tiling, PlanError> {
        let (is_mesh, tiles) = (self.format()?.is_mesh(), self.tiles);
        if !tiles.iter().all(|count| Self::TILES.contains(count)) {
            return Err(PlanError::TooManyTiles(tiles));
        }
        let tiling = if self.takes_any_shape() {
            let fewest =
                wanted.map(|samples| samples.saturating_sub(1).div_ceil(EXPORT_SAMPLES.end() - 1).max(1));
            if (0..2).any(|axis| tiles[axis] < fewest[axis]) {
                return Err(PlanError::TooFewTiles(fewest));
            }
            let cells =
                |axis: usize| (wanted[axis].saturating_sub(1) as f32 / tiles[axis] as f32).round() as usize;
            let tile_size =
                [0, 1].map(|axis| cells(axis).clamp(1, (TILED_SAMPLES.end() - 1) / tiles[axis]) + 1);
            Tiling { tiles, tile_size, shares_edges: true }
        } else {
            let longer = wanted[0].max(wanted[1]).max(2);
            let miss = |tiling: &Tiling| {
                // In Godot the size picks the add-on, which tiles must not change.
                let is_other_add_on = longer.is_power_of_two() && tiling.shares_edges
                    || (longer - 1).is_power_of_two() && !tiling.shares_edges;
                let ratio = (longer_side(*tiling) - 1) as f32 / (longer - 1) as f32;
                ratio.ln().abs() + if is_other_add_on && tiles != [1, 1] { 100.0 } else { 0.0 }
            };
            let nearest = self.preset_tilings().min_by(|a, b| miss(a).total_cmp(&miss(b)));
            nearest.ok_or(PlanError::TooManyTiles(tiles))?
        };
        if is_mesh && tiling.tile_size.iter().any(|&samples| samples > MOST_MESH_SAMPLES) {
            return Err(PlanError::MeshTooLarge);
        }
        Ok(tiling)
    }

    fn preset_tilings(&self) -> impl Iterator<Item = Tiling> {
        let tilings = self.preset.into_iter().flat_map(|preset| preset.tilings(self.tiles));
        tilings.filter(|&tiling| TILED_SAMPLES.contains(&longer_side(tiling)))
    }

    /// A good size for the longer side of a map of `extent_m`, when none is asked for.
    pub fn usual_samples(&self, extent_m: Vec2) -> usize {
        match self.preset {
            // Terrain3D, which takes powers of two and only some spacings, is the add-on that most Godot users have.
            Some(Preset::Godot) => {
                let [least, most] = [TERRAIN_3D_SPACINGS_M.end(), TERRAIN_3D_SPACINGS_M.start()]
                    .map(|spacing_m| (extent_m.max_element() as f64 / spacing_m + 1.0).log2());
                1 << (10_f64.max(least.ceil()).min(most.floor()) as u32).clamp(5, 13)
            }
            _ => 1025,
        }
    }

    /// Whether the preset, if there is one, takes maps that are not square.
    pub fn takes_any_shape(&self) -> bool {
        self.preset.is_none_or(|preset| preset.sides().is_empty())
    }

    /// Every file that it writes, the first heightmap first.
    pub fn files(&self) -> Vec<PathBuf> {
        self.parts().into_iter().map(|part| self.path_of(part)).collect()
    }

    /// Passes unless a file has nowhere to go, which is best known before the long work. It returns the
    /// files that would be removed as stale.
    pub fn check_files(&self) -> Result<Vec<PathBuf>, WriteError> {
        let mut trial = StagedFiles::default();
        self.files()
            .into_iter()
            .try_for_each(|path| trial.check(&path).map_err(|cause| WriteError { path, cause }))?;
        Ok(self.succession()?.stale)
    }

    pub(super) fn parts(&self) -> Vec<OutputFile> {
        let (mut parts, layers) = (Vec::new(), self.painting.names().count());
        for tile in (0..self.tiles[1]).flat_map(|row| (0..self.tiles[0]).map(move |column| [column, row])) {
            parts.push(OutputFile::Heights(tile));
            for extra in Extra::ALL.into_iter().filter(|extra| self.extras.contains(extra)) {
                match extra {
                    Extra::Picture(Picture::Splat) => {
                        parts.push(OutputFile::Picture(tile, Picture::Splat));
                        parts.extend(
                            (Material::Road as usize..layers)
                                .step_by(4)
                                .map(|first| OutputFile::LaterSplat(tile, first)),
                        );
                    }
                    Extra::Picture(picture) => parts.push(OutputFile::Picture(tile, picture)),
                    Extra::Layers => parts.extend((0..layers).map(|layer| OutputFile::Layer(tile, layer))),
                    // Heights in a glTF file are a scene already.
                    Extra::Scene if ExportFormat::of(&self.path) == Some(ExportFormat::Glb) => {}
                    Extra::Scene => parts.push(OutputFile::SceneMesh(tile)),
                    Extra::Rivers | Extra::Objects => {}
                }
            }
        }
        let is_godot_scene = self.preset == Some(Preset::Godot) && self.extras.contains(&Extra::Scene);
        parts.extend(is_godot_scene.then_some(OutputFile::GodotScene));
        parts.extend(self.extras.contains(&Extra::Rivers).then_some(OutputFile::Rivers));
        if self.extras.contains(&Extra::Objects) {
            parts.extend([OutputFile::ObjectsCsv, OutputFile::ObjectsJson]);
        }
        let has_more_to_say = self.preset.is_some() || parts.len() > 1 || self.attribution.is_some();
        parts.extend(
            (has_more_to_say || self.format().is_ok_and(ExportFormat::needs_sidecar))
                .then_some(OutputFile::Sidecar),
        );
        parts
    }

    pub(super) fn path_of(&self, part: OutputFile) -> PathBuf {
        let named = |ending: String| {
            let name: OsString =
                [self.path.file_stem().unwrap_or_default(), ending.as_ref()].into_iter().collect();
            self.path.with_file_name(name)
        };
        let place = |[column, row]: [usize; 2]| {
            if self.tiles == [1, 1] { String::new() } else { format!("_x{column}_y{row}") }
        };
        let png = |name: &str, tile| named(format!("_{name}{}.png", place(tile)));
        match part {
            OutputFile::Heights(tile) => {
                named(place(tile)).with_added_extension(self.path.extension().unwrap_or_default())
            }
            OutputFile::Picture(tile, picture) => png(Extra::Picture(picture).name(), tile),
            OutputFile::LaterSplat(tile, first) => png(&format!("splat{}", first / 4 + 1), tile),
            OutputFile::Layer(tile, layer) => match Material::ALL.get(layer) {
                Some(material) => png(material.name(), tile),
                // The user may have called it "normal" or "slope".
                None => {
                    png(&format!("layer_{}", self.painting.layers[layer - Material::ALL.len()].name), tile)
                }
            },
            OutputFile::SceneMesh(tile) => named(format!("_scene{}.glb", place(tile))),
            OutputFile::GodotScene => named("_scene.tscn".into()),
            OutputFile::Rivers => named("_rivers.geojson".into()),
            OutputFile::ObjectsCsv => named("_objects.csv".into()),
            OutputFile::ObjectsJson => named("_objects.json".into()),
            OutputFile::Sidecar if self.preset.is_some() => self.path.with_extension("json"),
            // Formats of one name, such as land.r16 and land.r32, each keep their own.
            OutputFile::Sidecar => self.path.with_added_extension("json"),
        }
    }
}

fn longer_side(tiling: Tiling) -> usize {
    let [columns, rows] = tiling.size();
    columns.max(rows)
}
