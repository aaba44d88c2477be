//! Writing a terrain out: its heights, in tiles if asked, the maps that go with them, and their numbers.

mod earlier;
mod extras;
mod format;
mod painter;
mod plan;
mod preset;
mod range;
mod scene;
mod spool;

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::PathBuf;
use std::sync::Arc;

use ::png::BitDepth;
use glam::DVec2;
use ridgeline_scenery::Painting;
use ridgeline_terrain::{Cancelled, Georeference, Land, Progress};
use serde_json::Map;

use self::earlier::Succession;
pub use self::extras::{Extra, Picture};
pub use self::format::ExportFormat;
use self::painter::{Maps, Painter};
use self::plan::OutputFile;
pub use self::plan::{EXPORT_SAMPLES, PlanError, TILED_SAMPLES};
pub use self::preset::{Fit, Number, Preset};
pub use self::range::{holding, roomy};
use self::scene::Scenery;
use self::spool::Spool;
use crate::atomic::StagedFiles;
use crate::scale::Scale;
use crate::sheet::Sheet;
use crate::sidecar::{Sidecar, listed_name};
use crate::{Tiling, WriteError, exr, geojson, obj, picture, placements, png, raw, read, tiff};

/// The time that writing the heights takes, and each extra, against that of building the land.
const HEIGHTS_TIME: f32 = 0.15;
const EXTRA_TIME: f32 = 0.2;

/// What to write, and where.
#[derive(Clone, Debug, PartialEq)]
pub struct Export {
    /// The heightmap. Its extension picks the format, and the other files are named after it.
    pub path: PathBuf,
    /// The engine that it is for.
    pub preset: Option<Preset>,
    /// The north-west and the south-east corner of the part to write as a map of its own, if not all.
    pub window_m: Option<[DVec2; 2]>,
    /// Tiles from west to east, and from north to south.
    pub tiles: [usize; 2],
    /// What goes beside the heights.
    pub extras: Vec<Extra>,
    /// How far a mesh may stray from the heights. Without it, a scene has an error that suits the map, and any other
    /// mesh has every sample.
    pub mesh_error_m: Option<f32>,
    /// Whether a PNG of heights has 8 bits and not 16.
    pub is_eight_bit: bool,
    /// How land gets into a game's fixed range.
    pub fit: Fit,
    /// The heights of black and white, widened if the land is past them. Without it, the land's own.
    pub range_m: Option<[f32; 2]>,
    /// What covers the land.
    pub painting: Arc<Painting>,
    /// The credit that the source of the heights asks for.
    pub attribution: Option<String>,
    /// Where the survey that the land comes from lies.
    pub georeference: Option<Georeference>,
    /// Whether the user gave all of `path`, and so agreed that it is replaced.
    pub is_named: bool,
    /// Whether it may replace files that no export wrote.
    pub is_forced: bool,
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
    /// The credit that what is published must carry.
    pub attribution: Option<String>,
    /// What the engine will show differently from Ridgeline, and what was left of an earlier export.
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
            window_m: None,
            tiles: [1, 1],
            extras: preset.map(Preset::extras).unwrap_or_default(),
            mesh_error_m: None,
            is_eight_bit: false,
            fit: Fit::default(),
            range_m: None,
            painting: Arc::default(),
            attribution: None,
            georeference: None,
            is_named: true,
            is_forced: false,
        }
    }

    /// Writes `land` at the [size near](Self::size_near) `wanted`, with one tile in memory at a time. It
    /// replaces all of its files or none, and then removes what is left of the export that it replaces.
    pub fn write(
        &self,
        land: &dyn Land,
        wanted: [usize; 2],
        progress: &Progress,
    ) -> Result<Summary, ExportError> {
        let mut batch = StagedFiles::default();
        let drafted = self.draft(land, wanted, &mut batch, progress);
        // Cancelling stops a writer with an error of its own, which is not the one to report.
        progress.check()?;
        self.publish(batch, drafted?, progress)
    }

    fn draft(
        &self,
        land: &dyn Land,
        wanted: [usize; 2],
        batch: &mut StagedFiles,
        progress: &Progress,
    ) -> Result<Summary, ExportError> {
        let (format, tiling, files) = (self.format()?, self.tiling_near(wanted)?, self.files());
        let whole = self.footprint(land.extent_m(), wanted)?;
        let failed = |cause| WriteError { path: files[0].clone(), cause };
        let built = 1.0 / (1.0 + HEIGHTS_TIME + EXTRA_TIME * self.extras.len() as f32);
        let scratch = batch.scratch(&files[0]).map_err(failed)?;
        let spool = Spool::fill(scratch, land, whole, &progress.part(0.0..built)).map_err(failed)?;
        let scale = self.scale(format, land, &spool);
        let numbers = |preset: Preset| preset.numbers(format, tiling, &tiling.scale_of([0, 0], &scale));
        let summary = Summary {
            files: files.clone(),
            size: tiling.tile_size,
            cell_m: whole.spacing_m.as_vec2().to_array(),
            range_m: [scale.min_m, scale.max_m],
            numbers: self.preset.map(numbers).unwrap_or_default(),
            attribution: self.attribution.clone(),
            notes: self.notes(format, tiling, &scale, &spool).map_err(failed)?,
        };

        let mut sidecar = self.sidecar(tiling, scale.clone(), &summary);
        let maps = Maps::new(land, &whole, Arc::clone(&self.painting), self.preset, progress);
        let mut scenery = Scenery::of(self, land, &whole);
        let (parts, writing) = (self.parts(), progress.part(built..1.0));
        let numbered: Vec<_> = parts.iter().copied().enumerate().collect();
        for parts_of_tile in numbered.chunk_by(|(_, a), (_, b)| a.tile() == b.tile()) {
            let Some(tile) = parts_of_tile[0].1.tile() else { break };
            let corner = tiling.corner(tile);
            let ground = spool
                .read_with_margin(land, corner, tiling.tile_size, &writing.part(0.0..0.0))
                .map_err(failed)?;
            let (painter, scale) = (maps.painter(&ground), tiling.scale_of(tile, &scale));
            let mut sheet = Sheet {
                ground: &ground,
                whole,
                corner,
                size: tiling.tile_size,
                scale,
                progress: writing.clone(),
            };
            scenery.dressing.stand_on(|at_m| sheet.surface_m(at_m), |at_m| sheet.holds(at_m));
            for &(index, part) in parts_of_tile {
                sheet.progress =
                    writing.part(index as f32 / parts.len() as f32..(index + 1) as f32 / parts.len() as f32);
                sidecar.add(batch, &files[index], |out| match part {
                    OutputFile::Picture(_, picture) => painter.write(picture, &sheet, out),
                    OutputFile::LaterSplat(_, first) => painter.write_later_splat(first, &sheet, out),
                    OutputFile::Layer(_, layer) => painter.write_layer(layer, &sheet, out),
                    OutputFile::SceneMesh(_) => {
                        let error_m = self.mesh_error_m.unwrap_or(Self::usual_mesh_error_m(whole.extent_m()));
                        scenery.write_glb(&sheet, Some(error_m), painter.materials()?, out)
                    }
                    _ => self.write_heights(format, &sheet, &painter, &scenery, out),
                })?;
            }
        }
        for (part, path) in parts.iter().zip(&files) {
            match part {
                OutputFile::Rivers => sidecar.add(batch, path, |out| {
                    geojson::write(&scenery.rivers, whole.extent_m(), scale.georeference.as_ref(), out)
                })?,
                OutputFile::ObjectsCsv => {
                    sidecar.add(batch, path, |out| placements::write_csv(&scenery.dressing, out))?
                }
                OutputFile::ObjectsJson => {
                    sidecar.add(batch, path, |out| placements::write_json(&scenery.dressing, out))?
                }
                OutputFile::GodotScene => {
                    sidecar.add(batch, path, |out| self.godot_scene(tiling, &whole, &scale).write(out))?
                }
                OutputFile::Sidecar => drop(batch.write(path, |out| sidecar.write(out))?),
                _ => {}
            }
        }
        Ok(summary)
    }

    fn publish(
        &self,
        mut batch: StagedFiles,
        mut summary: Summary,
        progress: &Progress,
    ) -> Result<Summary, ExportError> {
        let Succession { stale, changed, displaced } = self.succession()?;
        if let Some([json, place]) = displaced {
            batch.write(&place, |out| io::copy(&mut File::open(json)?, out).map(drop))?;
        }
        progress.reach(1.0)?;
        batch.publish()?;
        let (removed, stuck): (Vec<_>, Vec<_>) = stale.iter().partition(|file| fs::remove_file(file).is_ok());
        summary.notes.extend(match &removed[..] {
            [] => None,
            [file] => Some(format!("removed {}, which an earlier export had left", file.display())),
            files => {
                Some(format!("removed {} files that an earlier export of this name had left", files.len()))
            }
        });
        summary.notes.extend(
            stuck.iter().map(|file| format!("cannot remove {}, which is out of date", file.display())),
        );
        let kept = |file: &PathBuf| {
            format!("{} is from an earlier export, and stays as it was changed since", file.display())
        };
        summary.notes.extend(changed.iter().map(kept));
        let outdated = |file: PathBuf| {
            format!(
                "{} was made for an earlier file, and will mislead other programs; delete it",
                file.display()
            )
        };
        summary.notes.extend(summary.files.iter().flat_map(|file| read::describing(file)).map(outdated));
        Ok(summary)
    }

    fn sidecar(&self, tiling: Tiling, scale: Scale, summary: &Summary) -> Sidecar {
        let mut numbers = Map::from_iter(summary.numbers.iter().map(|it| (it.key(), it.value.clone())));
        if self.preset == Some(Preset::Unreal) {
            // Unreal reads this file for a raw heightmap's depth. Its source and its manual spell the key differently.
            numbers.extend(["bpp", "bbp"].map(|key| (key.into(), 16.into())));
        }
        Sidecar {
            preset: self.preset.map(|preset| preset.name().into()),
            scale,
            width: tiling.tile_size[0],
            height: tiling.tile_size[1],
            south_row_first: self.is_south_first(),
            numbers,
            tiles: tiling.tiles,
            tiles_share_edges: tiling.shares_edges,
            heightmaps: self.names(|part| matches!(part, OutputFile::Heights(_))),
            maps: self.names(|part| !matches!(part, OutputFile::Heights(_) | OutputFile::Sidecar)),
            notes: summary.notes.clone(),
            checksums: BTreeMap::new(),
        }
    }

    fn write_heights(
        &self,
        format: ExportFormat,
        sheet: &Sheet<'_>,
        painter: &Painter<'_>,
        scenery: &Scenery<'_>,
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
            ExportFormat::Glb => scenery.write_glb(sheet, self.mesh_error_m, painter.materials()?, out),
            ExportFormat::Obj => obj::write(sheet, &scenery.mesh(sheet, self.mesh_error_m)?, out),
        }
    }

    fn is_south_first(&self) -> bool {
        self.preset == Some(Preset::Unity)
    }

    fn names(&self, is_wanted: fn(&OutputFile) -> bool) -> Vec<String> {
        self.parts().into_iter().filter(is_wanted).map(|part| listed_name(&self.path_of(part))).collect()
    }
}
