//! The gzip and zip wrappers that SRTM tiles come in.

use std::io::{BufRead, Seek};

use flate2::bufread::MultiGzDecoder;
use zip::ZipArchive;

use crate::{Map, Problem, hgt};

pub(crate) fn read_gzip(file: impl BufRead, name: &str) -> Result<Map, Problem> {
    let tile = MultiGzDecoder::new(file);
    let inner_name = tile.header().and_then(|header| header.filename()).unwrap_or_default();
    let names = format!("{name} {}", String::from_utf8_lossy(inner_name));
    hgt::read(tile, &names).map_err(|problem| {
        if names.to_lowercase().contains(".hgt") { problem } else { Problem::NotOneTile(0) }
    })
}

pub(crate) fn read_zip(file: impl BufRead + Seek, name: &str) -> Result<Map, Problem> {
    let damaged = |error| Problem::damaged("zip", error);
    let mut archive = ZipArchive::new(file).map_err(damaged)?;
    let is_tile = |entry: &&str| entry.to_lowercase().ends_with(".hgt") && !entry.starts_with("__MACOSX/");
    let tiles: Vec<String> = archive.file_names().filter(is_tile).map(String::from).collect();
    match tiles.as_slice() {
        [tile] => hgt::read(archive.by_name(tile).map_err(damaged)?, &format!("{tile} {name}")),
        _ => Err(Problem::NotOneTile(tiles.len())),
    }
}
