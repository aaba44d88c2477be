//! The JSON file beside an export: its scale, the numbers to type into an engine, and its files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use xxhash_rust::xxh3::Xxh3;

use crate::atomic::StagedFiles;
use crate::limits::MOST_SAMPLES;
use crate::scale::Scale;
use crate::text::text_of;
use crate::tiling::Tiling;
use crate::{Problem, Sink, WriteError};

/// Room to name every map of the most tiles twice, at the longest that a file's name can be.
const MOST_BYTES: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
pub(crate) struct Sidecar {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) preset: Option<String>,
    /// The extent is the whole map's.
    #[serde(flatten)]
    pub(crate) scale: Scale,
    /// The samples of each file.
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) south_row_first: bool,
    #[serde(flatten, skip_deserializing)]
    pub(crate) numbers: Map<String, Value>,
    /// Columns and rows.
    pub(crate) tiles: [usize; 2],
    #[serde(default = "yes")]
    pub(crate) tiles_share_edges: bool,
    /// Row by row from the north-west.
    pub(crate) heightmaps: Vec<String>,
    #[serde(default)]
    pub(crate) maps: Vec<String>,
    #[serde(default)]
    pub(crate) notes: Vec<String>,
    /// The [`checksum`] of each heightmap and map, by its name.
    #[serde(default)]
    pub(crate) checksums: BTreeMap<String, String>,
}

fn yes() -> bool {
    true
}

impl Sidecar {
    /// Has `batch` write the file at `path`, and lists its checksum.
    pub(crate) fn add(
        &mut self,
        batch: &mut StagedFiles,
        path: &Path,
        write: impl FnOnce(&mut Sink) -> io::Result<()>,
    ) -> Result<(), WriteError> {
        let sum =
            checksum(&batch.write(path, write)?).map_err(|cause| WriteError { path: path.into(), cause })?;
        self.checksums.insert(listed_name(path), sum);
        Ok(())
    }

    pub(crate) fn write(&self, mut out: impl Write) -> io::Result<()> {
        serde_json::to_writer_pretty(&mut out, self)?;
        writeln!(out)
    }

    /// Those that list the file at `heightmap`, and where each is.
    fn listing(heightmap: &Path) -> impl Iterator<Item = (PathBuf, Self)> {
        let name = listed_name(heightmap);
        let found = places(heightmap).into_iter().filter_map(|path| Self::read(&path).map(|it| (path, it)));
        found.filter(move |(_, sidecar)| sidecar.heightmaps.contains(&name))
    }

    pub(crate) fn read(path: &Path) -> Option<Self> {
        serde_json::from_str(&text_of(path, MOST_BYTES)?).ok()
    }

    /// Whether `file` is as the export whose JSON is at `own_path` wrote it.
    pub(crate) fn lists_unchanged(&self, file: &Path, own_path: &Path) -> bool {
        let (name, modified) =
            (listed_name(file), |path| fs::metadata(path).and_then(|it| it.modified()).ok());
        match self.checksums.get(&name) {
            Some(written) => file.is_file() && checksum(file).is_ok_and(|now| now == *written),
            // Without checksums there is only the time to go by. The JSON is written last.
            None => {
                self.heightmaps.iter().chain(&self.maps).any(|it| *it == name)
                    && modified(file) <= modified(own_path)
            }
        }
    }
}

/// XXH3 of a file's contents.
pub(crate) fn checksum(path: &Path) -> io::Result<String> {
    let (mut file, mut hasher) = (BufReader::with_capacity(1 << 16, File::open(path)?), Xxh3::new());
    while let bytes @ [_, ..] = file.fill_buf()? {
        hasher.update(bytes);
        let count = bytes.len();
        file.consume(count);
    }
    Ok(format!("{:016x}", hasher.digest()))
}

/// JSON cannot hold a name that is not Unicode, but the nearest one still tells the files apart.
pub(crate) fn listed_name(path: &Path) -> String {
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
    // A name need not be Unicode, and a tile that lost its JSON would be read at the wrong scale.
    #[cfg(unix)]
    let set = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(set);
    #[cfg(not(unix))]
    let set = str::from_utf8(set).ok()?;
    Some(tile.with_file_name(set).with_added_extension(tile.extension()?))
}

/// What our JSON says of one file of heights.
#[derive(PartialEq)]
pub(crate) struct Described {
    pub(crate) size: [usize; 2],
    pub(crate) is_south_first: bool,
    pub(crate) scale: Scale,
}

impl Described {
    /// Nothing if no JSON lists `heightmap`, and an error if two that may have written it disagree.
    pub(crate) fn beside(heightmap: &Path) -> Result<Option<Self>, Problem> {
        let mut found: Vec<_> = Sidecar::listing(heightmap).collect();
        let wrote_it = |(path, sidecar): &(PathBuf, Sidecar)| sidecar.lists_unchanged(heightmap, path);
        if found.len() > 1 && found.iter().any(wrote_it) {
            found.retain(wrote_it);
        }
        let mut found =
            found.into_iter().filter_map(|(path, sidecar)| Some((path, Self::of(&sidecar, heightmap)?)));
        let Some((path, first)) = found.next() else { return Ok(None) };
        match found.find(|(_, other)| *other != first) {
            Some((other, _)) => Err(Problem::TwoScales(listed_name(&path), listed_name(&other))),
            None => Ok(Some(first)),
        }
    }

    fn of(sidecar: &Sidecar, heightmap: &Path) -> Option<Self> {
        let (size, tiles) = ([sidecar.width, sidecar.height], sidecar.tiles);
        let index = sidecar.heightmaps.iter().position(|name| *name == listed_name(heightmap))?;
        if !size.iter().chain(&tiles).all(|count| (1..=MOST_SAMPLES).contains(count)) {
            return None;
        }
        let tiling = Tiling { tiles, tile_size: size, shares_edges: sidecar.tiles_share_edges };
        let scale = tiling.scale_of([index % tiles[0], index / tiles[0]], &sidecar.scale);
        scale.is_sound().then_some(Self { size, is_south_first: sidecar.south_row_first, scale })
    }
}
