//! What an export will write, worked out before any land is built.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use ridgeline_scenery::Material;

use super::format::listed;
use super::{Export, ExportFormat, Extra, Picture, Preset, sidecar};
use crate::WriteError;
use crate::atomic::Batch;

/// Samples along each side of an export.
pub const EXPORT_SAMPLES: RangeInclusive<usize> = 2..=8193;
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
    #[error("{}x{} tiles are too many for a map of up to {} samples a side; use fewer", .0[0], .0[1], EXPORT_SAMPLES.end())]
    TooManyTiles([usize; 2]),
    #[error("a mesh has at most {MOST_MESH_SAMPLES} vertices a side; use a smaller size, or tiles")]
    MeshTooLarge,
}

/// One file of an export.
#[derive(Clone, Copy)]
pub(super) enum Part {
    /// Holds the tile's column and row.
    Heights([usize; 2]),
    Picture([usize; 2], Picture),
    Layer([usize; 2], Material),
    Rivers,
    ObjectsCsv,
    ObjectsJson,
    Sidecar,
}

impl Export {
    /// The tiles that there may be along each side.
    pub const TILES: RangeInclusive<usize> = 1..=32;

    /// The format of the heights, if the other choices allow it.
    pub fn format(&self) -> Result<ExportFormat, PlanError> {
        let format = ExportFormat::of(&self.path);
        let is_named =
            |extension: &&str| self.path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
        match self.preset {
            Some(preset) if !preset.extensions().iter().any(is_named) => {
                Err(PlanError::WrongFormat(self.path.clone(), preset))
            }
            Some(preset) if preset.has_fixed_world() && self.tiles != [1, 1] => {
                Err(PlanError::NoTiles(preset))
            }
            Some(preset) if self.fits_heights && !preset.has_fixed_world() => Err(PlanError::NothingToFit),
            Some(_) if self.is_eight_bit => Err(PlanError::NoEightBit),
            _ => match format? {
                format if self.is_eight_bit && !matches!(format, ExportFormat::Png | ExportFormat::Bmp) => {
                    Err(PlanError::NoEightBit)
                }
                format => Ok(format),
            },
        }
    }

    /// The `[columns, rows]` of the whole map nearest to `wanted` that make equal tiles of a size that the
    /// preset takes.
    pub fn size_near(&self, wanted: [usize; 2]) -> Result<[usize; 2], PlanError> {
        let is_mesh = self.format()?.is_mesh();
        let too_many = || PlanError::TooManyTiles(self.tiles);
        if !self.tiles.iter().all(|count| Self::TILES.contains(count)) {
            return Err(too_many());
        }
        let most_cells = |tiles: usize| (EXPORT_SAMPLES.end() - 1) / tiles;
        let cells_near = |samples: usize, tiles: usize| samples.saturating_sub(1) as f32 / tiles as f32;
        let tile_cells = match self.preset.map_or(&[][..], Preset::sides) {
            [] => [0, 1].map(|axis| {
                (cells_near(wanted[axis], self.tiles[axis]).round() as usize)
                    .clamp(1, most_cells(self.tiles[axis]))
            }),
            sides => {
                let tiles = self.tiles[0].max(self.tiles[1]);
                let miss =
                    |cells: &usize| (*cells as f32 / cells_near(wanted[0].max(wanted[1]), tiles)).ln().abs();
                let allowed = sides.iter().map(|side| side - 1).filter(|&cells| cells <= most_cells(tiles));
                [allowed.min_by(|a, b| miss(a).total_cmp(&miss(b))).ok_or_else(too_many)?; 2]
            }
        };
        if is_mesh && tile_cells.iter().any(|&cells| cells >= MOST_MESH_SAMPLES) {
            return Err(PlanError::MeshTooLarge);
        }
        Ok([0, 1].map(|axis| tile_cells[axis] * self.tiles[axis] + 1))
    }

    /// A good size for the longer side, when none is asked for.
    pub fn usual_samples(&self) -> usize {
        // Terrain3D, which takes powers of two, is the add-on that most Godot users have.
        let tiles = self.tiles[0].max(self.tiles[1]);
        match self.preset {
            Some(Preset::Godot) => (1024 / tiles.next_power_of_two() - 1) * tiles + 1,
            _ => 1025,
        }
    }

    /// Whether the preset, if there is one, takes maps that are not square.
    pub fn takes_any_shape(&self) -> bool {
        self.preset.is_none_or(|preset| preset.sides().is_empty())
    }

    /// The `[columns, rows]` of each file, when the whole map has `size`. Neighbours share an edge.
    pub fn tile_size(&self, size: [usize; 2]) -> [usize; 2] {
        [0, 1].map(|axis| (size[axis] - 1) / self.tiles[axis] + 1)
    }

    /// Every file that it writes, the first heightmap first.
    pub fn files(&self) -> Vec<PathBuf> {
        self.parts().into_iter().map(|part| self.path_of(part)).collect()
    }

    /// Passes unless a file has nowhere to go, which is best known before the long work.
    pub fn check_files(&self) -> Result<(), WriteError> {
        let mut trial = Batch::default();
        self.parts().into_iter().try_for_each(|part| {
            let path = self.path_of(part);
            let checked = trial.check(&path).and_then(|()| match part {
                Part::Sidecar => sidecar::check_is_ours(&path),
                _ => Ok(()),
            });
            checked.map_err(|cause| WriteError { path, cause })
        })
    }

    pub(super) fn parts(&self) -> Vec<Part> {
        let mut parts = Vec::new();
        for tile in (0..self.tiles[1]).flat_map(|row| (0..self.tiles[0]).map(move |column| [column, row])) {
            parts.push(Part::Heights(tile));
            for extra in Extra::ALL.into_iter().filter(|extra| self.extras.contains(extra)) {
                match extra {
                    Extra::Picture(picture) => parts.push(Part::Picture(tile, picture)),
                    Extra::Layers => parts.extend(Material::ALL.map(|material| Part::Layer(tile, material))),
                    Extra::Rivers | Extra::Objects => {}
                }
            }
        }
        parts.extend(self.extras.contains(&Extra::Rivers).then_some(Part::Rivers));
        if self.extras.contains(&Extra::Objects) {
            parts.extend([Part::ObjectsCsv, Part::ObjectsJson]);
        }
        let has_more_to_say = self.preset.is_some() || self.tiles != [1, 1] || self.attribution.is_some();
        parts.extend(
            (has_more_to_say || self.format().is_ok_and(ExportFormat::needs_sidecar))
                .then_some(Part::Sidecar),
        );
        parts
    }

    pub(super) fn path_of(&self, part: Part) -> PathBuf {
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
            Part::Heights(tile) => {
                named(place(tile)).with_added_extension(self.path.extension().unwrap_or_default())
            }
            Part::Picture(tile, picture) => png(Extra::Picture(picture).name(), tile),
            Part::Layer(tile, material) => png(material.name(), tile),
            Part::Rivers => named("_rivers.geojson".into()),
            Part::ObjectsCsv => named("_objects.csv".into()),
            Part::ObjectsJson => named("_objects.json".into()),
            Part::Sidecar if self.preset.is_some() => self.path.with_extension("json"),
            // Formats of one name, such as land.r16 and land.r32, each keep their own.
            Part::Sidecar => self.path.with_added_extension("json"),
        }
    }
}
