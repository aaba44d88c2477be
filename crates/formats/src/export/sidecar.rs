//! The JSON file beside an export: its scale, and the numbers to type into an engine.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Number;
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
}

/// What our JSON says of one file of heights.
pub(crate) struct Described {
    pub(crate) size: [usize; 2],
    pub(crate) is_south_first: bool,
    pub(crate) scale: Scale,
}

impl Described {
    /// From the newest JSON that lists the file at `path`.
    pub(crate) fn beside(path: &Path) -> Option<Self> {
        let (name, stem) = (path.file_name()?.to_str()?, path.file_stem()?.to_str()?);
        let extension = path.extension()?.to_str()?;
        let set = stem.rsplit_once("_x").map_or(stem, |(set, _)| set);
        let read = |candidate: String| {
            let path = path.with_file_name(candidate);
            let written = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?.modified().ok()?;
            let text = io::read_to_string(File::open(path).ok()?.take(MOST_BYTES)).ok()?;
            let sidecar: Sidecar = serde_json::from_str(text.trim_start_matches('\u{feff}')).ok()?;
            sidecar.heightmaps.iter().any(|listed| listed == name).then_some((written, sidecar))
        };
        let candidates =
            [stem, set].into_iter().flat_map(|it| [format!("{it}.json"), format!("{it}.{extension}.json")]);
        let (_, sidecar) = candidates.filter_map(read).max_by_key(|(written, _)| *written)?;
        let scale = of_one_tile(sidecar.scale, sidecar.tiles);
        let size = [sidecar.width, sidecar.height];
        scale.is_sound().then_some(Self { size, is_south_first: sidecar.south_row_first, scale })
    }
}

pub(super) fn of_one_tile(whole: Scale, tiles: [usize; 2]) -> Scale {
    let tiles = glam::Vec2::from(tiles.map(|count| count as f32));
    Scale { extent_m: Extent::new(whole.extent_m.sides_m() / tiles), ..whole }
}
