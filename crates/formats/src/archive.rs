//! The gzip and zip wrappers that SRTM tiles come in.

use std::io::{self, BufRead, Read, Seek, SeekFrom, Take};

use flate2::bufread::MultiGzDecoder;
use zip::ZipArchive;
use zip::result::ZipError;

use crate::{Map, Problem, hgt};

/// A sound zip is read about once. One with many false ends would be searched through from each of them.
const MOST_PASSES: u64 = 8;
const LEAST_PASS_BYTES: u64 = 1 << 16;

pub(crate) fn read_gzip(file: impl BufRead, name: &str) -> Result<Map, Problem> {
    let tile = MultiGzDecoder::new(file);
    let inner_name = tile.header().and_then(|header| header.filename()).unwrap_or_default();
    let names = format!("{name} {}", String::from_utf8_lossy(inner_name));
    hgt::read(tile, &names).map_err(|problem| {
        if names.to_lowercase().contains(".hgt") { problem } else { Problem::NotOneTile(0) }
    })
}

pub(crate) fn read_zip(file: impl Read + Seek, bytes: u64, name: &str) -> Result<Map, Problem> {
    let file = Rationed(file.take(MOST_PASSES.saturating_mul(bytes.max(LEAST_PASS_BYTES))));
    let damaged = |error| match error {
        ZipError::Io(cause) => Problem::damaged("zip", cause),
        error => Problem::damaged("zip", error),
    };
    let mut archive = ZipArchive::new(file).map_err(damaged)?;
    let is_tile = |entry: &&str| entry.to_lowercase().ends_with(".hgt") && !entry.starts_with("__MACOSX/");
    let tiles: Vec<String> = archive.file_names().filter(is_tile).map(String::from).collect();
    match tiles.as_slice() {
        [tile] => hgt::read(archive.by_name(tile).map_err(damaged)?, &format!("{tile} {name}")),
        _ => Err(Problem::NotOneTile(tiles.len())),
    }
}

/// A file that gives only so many bytes, however it is sought through.
struct Rationed<R>(Take<R>);

impl<R: Read> Read for Rationed<R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        match self.0.limit() {
            0 => Err(io::Error::other("its list of files cannot be found")),
            _ => self.0.read(bytes),
        }
    }
}

impl<R: Seek> Seek for Rationed<R> {
    fn seek(&mut self, place: SeekFrom) -> io::Result<u64> {
        self.0.get_mut().seek(place)
    }
}
