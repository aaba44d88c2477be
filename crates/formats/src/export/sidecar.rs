//! The JSON file beside an export: its scale, and the numbers to type into an engine.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{ExportFormat, Number};
use crate::Problem;
use crate::atomic::folder_of;
use crate::scale::{Extent, Scale};

/// Room to name every map of the most tiles, at the longest that a file's name can be.
const MOST_BYTES: u64 = 8 << 20;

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

    /// Those that list the file at `heightmap`, and where each is.
    fn listing(heightmap: &Path) -> impl Iterator<Item = (PathBuf, Self)> {
        let name = listed_name(heightmap);
        let found = places(heightmap).into_iter().filter_map(|path| Self::read(&path).map(|it| (path, it)));
        found.filter(move |(_, sidecar)| sidecar.heightmaps.contains(&name))
    }

    fn read(path: &Path) -> Option<Self> {
        serde_json::from_str(&text_of(path)?).ok()
    }
}

/// JSON cannot hold a name that is not Unicode, but the nearest one still tells the files apart.
pub(super) fn listed_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Where an export that wrote `heightmap`, alone or as a tile, may have put its JSON.
fn places(heightmap: &Path) -> BTreeSet<PathBuf> {
    let beside = |path: PathBuf| [path.with_extension("json"), path.with_added_extension("json")];
    [heightmap.into()].into_iter().chain(untiled(heightmap)).flat_map(beside).collect()
}

/// `land.raw`, for `land_x2_y0.raw`.
fn untiled(tile: &Path) -> Option<PathBuf> {
    let stem = tile.file_stem()?.as_encoded_bytes();
    let set = &stem[..stem.windows(2).rposition(|pair| pair == b"_x")?];
    #[cfg(unix)]
    let set = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(set);
    #[cfg(not(unix))]
    let set = str::from_utf8(set).ok()?;
    Some(tile.with_file_name(set).with_added_extension(tile.extension()?))
}

fn text_of(path: &Path) -> Option<String> {
    let file = path.is_file().then(|| File::open(path))?.ok()?;
    Some(io::read_to_string(file.take(MOST_BYTES)).ok()?.trim_start_matches('\u{feff}').into())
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
    let first = Sidecar::read(path)?.heightmaps.into_iter().next()?;
    let mut neighbours = fs::read_dir(folder_of(path)).ok()?.flatten().map(|entry| entry.path());
    let heightmap = neighbours.find(|file| listed_name(file) == first)?;
    let is_needed = !replaced.iter().any(|file| listed_name(file) == first)
        && ExportFormat::of(&heightmap).is_ok_and(ExportFormat::needs_sidecar);
    let place = path.with_extension(heightmap.extension()?).with_added_extension("json");
    is_needed.then_some(place).zip(text_of(path))
}

/// Each JSON but `ours` that lists some of the `replaced` files, and its text without them.
pub(super) fn outdated(ours: &Path, replaced: &[PathBuf]) -> Vec<(PathBuf, String)> {
    let names: BTreeSet<_> = replaced.iter().map(|file| listed_name(file)).collect();
    let corrected = |path: PathBuf| {
        let (gone, kept): (Vec<_>, Vec<_>) =
            Sidecar::read(&path)?.heightmaps.into_iter().partition(|name| names.contains(name));
        let mut json: Map<String, Value> = serde_json::from_str(&text_of(&path)?).ok()?;
        json.insert("heightmaps".into(), kept.into());
        (!gone.is_empty()).then(|| (path, format!("{:#}\n", Value::from(json))))
    };
    let others: BTreeSet<_> =
        replaced.iter().flat_map(|file| places(file)).filter(|path| path != ours).collect();
    others.into_iter().filter_map(corrected).collect()
}

/// What our JSON says of one file of heights.
#[derive(PartialEq)]
pub(crate) struct Described {
    pub(crate) size: [usize; 2],
    pub(crate) is_south_first: bool,
    pub(crate) scale: Scale,
}

impl Described {
    /// Nothing if no JSON lists `heightmap`, and an error if two do and disagree.
    pub(crate) fn beside(heightmap: &Path) -> Result<Option<Self>, Problem> {
        let mut found =
            Sidecar::listing(heightmap).filter_map(|(path, sidecar)| Some((path, Self::of(sidecar)?)));
        let Some((path, first)) = found.next() else { return Ok(None) };
        match found.find(|(_, other)| *other != first) {
            Some((other, _)) => Err(Problem::TwoScales(listed_name(&path), listed_name(&other))),
            None => Ok(Some(first)),
        }
    }

    fn of(sidecar: Sidecar) -> Option<Self> {
        let scale = of_one_tile(sidecar.scale, sidecar.tiles);
        let size = [sidecar.width, sidecar.height];
        scale.is_sound().then_some(Self { size, is_south_first: sidecar.south_row_first, scale })
    }
}

pub(super) fn of_one_tile(whole: Scale, tiles: [usize; 2]) -> Scale {
    let tiles = glam::Vec2::from(tiles.map(|count| count as f32));
    Scale { extent_m: Extent::new(whole.extent_m.sides_m() / tiles), ..whole }
}
