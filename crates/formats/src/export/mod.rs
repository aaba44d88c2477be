//! Writing a terrain out: its heights, in tiles if asked, the maps that go with them, and their numbers.

mod extras;
mod format;
mod painter;
mod plan;
mod preset;
mod range;
mod sheet;
pub(crate) mod sidecar;

use std::io::{self, Seek, Write};
use std::path::PathBuf;

use ::png::BitDepth;
use ridgeline_scenery::{Climate, Palette};
use ridgeline_terrain::{Cancelled, Progress, Terrain};

pub use self::extras::{Extra, Picture};
pub use self::format::ExportFormat;
use self::painter::Painter;
use self::plan::Part;
pub use self::plan::{EXPORT_SAMPLES, PlanError};
pub use self::preset::{Number, Preset};
pub(crate) use self::sheet::Sheet;
use self::sidecar::Sidecar;
use crate::atomic::Batch;
use crate::{WriteError, exr, geojson, glb, obj, picture, placements, png, raw, tiff};

/// What to write, and where.
#[derive(Clone, Debug, PartialEq)]
pub struct Export {
    /// The heightmap. Its extension picks the format, and the other files are named after it.
    pub path: PathBuf,
    /// The engine that it is for.
    pub preset: Option<Preset>,
    /// Tiles from west to east, and from north to south.
    pub tiles: [usize; 2],
    /// What goes beside the heights.
    pub extras: Vec<Extra>,
    /// Whether a PNG of heights has 8 bits and not 16.
    pub is_eight_bit: bool,
    /// Whether land that is past a game's fixed range is lowered and squeezed into it, and not clipped.
    pub fits_heights: bool,
    /// The heights of black and white, widened if the land is past them. Without it, the land's own.
    pub range_m: Option<[f32; 2]>,
    /// The colours and bands of the materials.
    pub palette: Palette,
    /// The credit that the source of the heights asks for.
    pub attribution: Option<String>,
}

/// What an export wrote.
#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    /// As [`Export::files`] lists them.
    pub files: Vec<PathBuf>,
    /// The `[columns, rows]` of each heightmap.
    pub size: [usize; 2],
    /// The distances between columns and between rows.
    pub cell_m: [f32; 2],
    /// The heights of black and white, or the lowest and the highest in a file of metres.
    pub range_m: [f32; 2],
    /// What to type into the preset's engine.
    pub numbers: Vec<Number>,
    /// What the engine will show differently from Ridgeline.
    pub notes: Vec<String>,
}

/// Why an export stopped. No file has changed.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message describes its variant")]
pub enum ExportError {
    #[error(transparent)]
    Plan(#[from] PlanError),
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error("the export was cancelled, and no file has changed")]
    Cancelled,
}

impl From<Cancelled> for ExportError {
    fn from(_: Cancelled) -> Self {
        Self::Cancelled
    }
}

impl Export {
    /// One heightmap, and whatever `preset` puts beside it.
    pub fn new(path: impl Into<PathBuf>, preset: Option<Preset>) -> Self {
        Self {
            path: path.into(),
            preset,
            tiles: [1, 1],
            extras: preset.map(Preset::extras).unwrap_or_default(),
            is_eight_bit: false,
            fits_heights: false,
            range_m: None,
            palette: Climate::default().palette(),
            attribution: None,
        }
    }

    /// Writes `terrain` at the [size near](Self::size_near) `wanted`. It replaces all of its files or none.
    pub fn write(
        &self,
        terrain: &Terrain,
        wanted: [usize; 2],
        progress: &Progress,
    ) -> Result<Summary, ExportError> {
        let (format, whole_size, ground) = (self.format()?, self.size_near(wanted)?, &terrain.ground);
        let whole_m = terrain.heights_on(whole_size);
        let scale = self.scale(format, terrain, &whole_m);
        let (size, tile_scale) =
            (self.tile_size(whole_size), sidecar::of_one_tile(scale.clone(), self.tiles));
        let first = Sheet {
            ground,
            whole_m: &whole_m,
            corner: [0, 0],
            size,
            scale: &tile_scale,
            progress: progress.clone(),
        };
        let summary = Summary {
            files: self.files(),
            size,
            cell_m: first.cell_m().to_array(),
            range_m: [scale.min_m, scale.max_m],
            numbers: self.preset.map(|preset| preset.numbers(format, size, &tile_scale)).unwrap_or_default(),
            notes: self.notes(&scale, &whole_m),
        };
        let sidecar = Sidecar {
            preset: self.preset.map(|preset| preset.name().into()),
            scale,
            width: size[0],
            height: size[1],
            south_row_first: self.is_south_first(),
            numbers: Sidecar::keyed(&summary.numbers),
            tiles: self.tiles,
            heightmaps: self.names(|part| matches!(part, Part::Heights(_))),
            maps: self.names(|part| !matches!(part, Part::Heights(_) | Part::Sidecar)),
            notes: summary.notes.clone(),
        };

        let mut painter = Painter::new(terrain, self.palette, self.preset == Some(Preset::Unreal));
        let (parts, mut batch) = (self.parts(), Batch::default());
        for (index, (&part, path)) in parts.iter().zip(&summary.files).enumerate() {
            let sheet = |tile: [usize; 2]| Sheet {
                corner: [0, 1].map(|axis| tile[axis] * (size[axis] - 1)),
                progress: progress
                    .part(index as f32 / parts.len() as f32..(index + 1) as f32 / parts.len() as f32),
                ..first
            };
            let written = batch.write(path, |out| match part {
                Part::Heights(tile) => self.write_heights(format, &sheet(tile), &painter, out),
                Part::Picture(tile, picture) => painter.write(picture, &sheet(tile), out),
                Part::Layer(tile, material) => painter.write_layer(material, &sheet(tile), out),
                Part::Rivers => geojson::write(&painter.runoff().rivers, ground, out),
                Part::ObjectsCsv => placements::write_csv(&terrain.dressing, out),
                Part::ObjectsJson => placements::write_json(&terrain.dressing, out),
                Part::Sidecar => sidecar.write(out),
            });
            // Cancelling stops a writer with an error of its own, which is not the one to report.
            progress.check()?;
            written?;
        }
        let ours = self.path_of(Part::Sidecar);
        let moved = self.preset.and_then(|_| sidecar::displaced(&ours, &summary.files));
        let corrected =
            if format.needs_sidecar() { sidecar::outdated(&ours, &summary.files) } else { Vec::new() };
        for (path, text) in moved.into_iter().chain(corrected) {
            batch.write(&path, |out| out.write_all(text.as_bytes()))?;
        }
        progress.reach(1.0)?;
        batch.publish()?;
        Ok(summary)
    }

    fn write_heights(
        &self,
        format: ExportFormat,
        sheet: &Sheet<'_>,
        painter: &Painter<'_>,
        out: impl Write + Seek,
    ) -> io::Result<()> {
        match format {
            ExportFormat::Png if self.is_eight_bit => png::write(sheet, BitDepth::Eight, out),
            ExportFormat::Png => png::write(sheet, BitDepth::Sixteen, out),
            ExportFormat::Tiff => tiff::write(sheet, out),
            ExportFormat::Exr if self.preset == Some(Preset::Godot) => {
                exr::write(sheet, &["B", "G", "R"], out)
            }
            ExportFormat::Exr => exr::write(sheet, &["Y"], out),
            ExportFormat::Raw16 => raw::write_levels(sheet, self.is_south_first(), out),
            ExportFormat::Raw32 => raw::write_metres(sheet, out),
            ExportFormat::Bmp => picture::write_bmp(sheet, out),
            ExportFormat::Glb => glb::write(sheet, painter.cover(), &painter.terrain.dressing, out),
            ExportFormat::Obj => obj::write(sheet, out),
        }
    }

    fn is_south_first(&self) -> bool {
        self.preset == Some(Preset::Unity)
    }

    fn names(&self, is_wanted: fn(&Part) -> bool) -> Vec<String> {
        self.parts()
            .into_iter()
            .filter(is_wanted)
            .map(|part| sidecar::listed_name(&self.path_of(part)))
            .collect()
    }
}
