//! The JSON file beside an export: its scale, and the numbers to type into an engine.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{ExportFormat, Number};
use crate::scale::{Extent, Scale};

const MOST_BYTES: u64 = 1 << 20;

#[derive(Serialize, Deserialize)]
pub(super) struct Sidecar {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) preset: Option<String>,
    /// The extent is the whole map's.
    #[serde(flatten)]
    pub(super) scale: Scale,
    /// The samples of each file.
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) south_row_first: bool,
    #[serde(flatten, skip_deserializing)]
    pub(super) numbers: Map<String, Value>,
    /// Columns and rows.
    pub(super) tiles: [usize; 2],
    /// Row by row from the north-west.
    pub(super) heightmaps: Vec<String>,
    #[serde(default)]
    pub(super) maps: Vec<String>,
    #[serde(default)]
    pub(super) notes: Vec<String>,
}

impl Sidecar {
    pub(super) fn keyed(numbers: &[Number]) -> Map<String, Value> {
        numbers.iter().map(|number| (number.key(), number.value.clone())).collect()
    }

    pub(super) fn write(&self, mut out: impl Write) -> io::Result<()> {
        serde_json::to_writer_pretty(&mut out, self)?;
        writeln!(out)
    }

    /// The newest that lists the file at `heightmap`, and where it is.
    fn of(heightmap: &Path) -> Option<(PathBuf, Self)> {
        let (name, stem) = (heightmap.file_name()?.to_str()?, heightmap.file_stem()?.to_str()?);
        let extension = heightmap.extension()?.to_str()?;
        let set = stem.rsplit_once("_x").map_or(stem, |(set, _)| set);
        let listing = |candidate: String| {
            let path = heightmap.with_file_name(candidate);
            let sidecar = Self::read(&path)?;
            sidecar.heightmaps.iter().any(|listed| listed == name).then_some((path, sidecar))
        };
        let candidates =
            [stem, set].into_iter().flat_map(|it| [format!("{it}.json"), format!("{it}.{extension}.json")]);
        candidates
            .filter_map(listing)
            .max_by_key(|(path, _)| fs::metadata(path).and_then(|it| it.modified()).ok())
    }

    fn read(path: &Path) -> Option<Self> {
        serde_json::from_str(text_of(path)?.trim_start_matches('\u{feff}')).ok()
    }
}

fn text_of(path: &Path) -> Option<String> {
    let file = path.is_file().then(|| File::open(path))?.ok()?;
    io::read_to_string(file.take(MOST_BYTES)).ok()
}

/// Fails if `path` holds something else, such as a project. The user never typed its name.
pub(super) fn check_is_ours(path: &Path) -> io::Result<()> {
    let is_empty = !fs::metadata(path).is_ok_and(|file| file.len() > 0);
    if is_empty || Sidecar::read(path).is_some() {
        return Ok(());
    }
    Err(io::Error::other(
        "it is not from an earlier export, and would be lost; move it or choose another name",
    ))
}

/// A new place for the JSON at `path`, and its text, if a file that has no scale of its own still needs
/// it once the `replaced` files are gone.
pub(super) fn displaced(path: &Path, replaced: &[PathBuf]) -> Option<(PathBuf, String)> {
    let heightmap = path.with_file_name(Sidecar::read(path)?.heightmaps.first()?);
    let is_needed = heightmap.is_file()
        && !replaced.contains(&heightmap)
        && ExportFormat::of(&heightmap).is_ok_and(ExportFormat::needs_sidecar)
        && Sidecar::of(&heightmap).is_some_and(|(newest, _)| newest == path);
    let place = path.with_extension(heightmap.extension()?).with_added_extension("json");
    is_needed.then_some(place).zip(text_of(path))
}

/// What our JSON says of one file of heights.
pub(crate) struct Described {
    pub(crate) size: [usize; 2],
    pub(crate) is_south_first: bool,
    pub(crate) scale: Scale,
}

impl Described {
    pub(crate) fn beside(heightmap: &Path) -> Option<Self> {
        let (_, sidecar) = Sidecar::of(heightmap)?;
        let scale = of_one_tile(sidecar.scale, sidecar.tiles);
        let size = [sidecar.width, sidecar.height];
        scale.is_sound().then_some(Self { size, is_south_first: sidecar.south_row_first, scale })
    }
}

pub(super) fn of_one_tile(whole: Scale, tiles: [usize; 2]) -> Scale {
    let tiles = glam::Vec2::from(tiles.map(|count| count as f32));
    Scale { extent_m: Extent::new(whole.extent_m.sides_m() / tiles), ..whole }
}
