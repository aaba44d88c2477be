//! The options that say what a heightmap's file does not.

use std::path::Path;

use anyhow::{bail, ensure};
use ridgeline_document::limits;
use ridgeline_formats::{
    ByteOrder, Encoding, Hints, IMPORT_SAMPLES, Map, Note, Problem, ReadError, read_map,
};
use ridgeline_pipeline::{FileError, Opened, open_with};

use super::values::{Size, number_in, one_of};
use crate::console;

/// What a heightmap's file may leave unsaid.
#[derive(clap::Args)]
pub(crate) struct Scale {
    /// The length of a heightmap's longer side, in metres
    #[arg(long, value_name = "METRES", value_parser = number_in(limits::EXTENT_M))]
    extent_m: Option<f32>,
    /// The heights of black and white in a picture, in metres
    #[arg(long, value_name = "LOW,HIGH", value_parser = range_m, allow_hyphen_values = true)]
    range_m: Option<[f32; 2]>,
    /// Take the terraces out of an 8-bit heightmap
    #[arg(long)]
    smooth: bool,
    #[command(flatten)]
    reading: Reading,
}

/// How a heightmap's bytes are to be read, where its file does not say.
#[derive(clap::Args)]
pub(crate) struct Reading {
    /// How a PNG's colours stand for heights [default: as they look]
    #[arg(long, value_parser = one_of(Encoding::ALL, Encoding::name))]
    encoding: Option<Encoding>,
    /// The samples in a file with no header [default: a square]
    #[arg(long, value_name = "WxH", value_parser = |text: &str| Size::parse(text, IMPORT_SAMPLES))]
    raw_size: Option<Size>,
    /// The byte order of a file with no header [default: the one that gives smoother ground]
    #[arg(long, value_name = "ORDER", value_parser = one_of(ByteOrder::ALL, ByteOrder::name))]
    byte_order: Option<ByteOrder>,
}

impl Scale {
    /// The heights in a file, at this scale. It prints what was assumed or repaired.
    pub(crate) fn heightmap(&self, path: &Path) -> anyhow::Result<Map> {
        self.apply(self.reading.heightmap(path)?, path)
    }

    /// Whatever a file holds, with a heightmap at this scale. Anything else has a scale of its own.
    pub(super) fn open(&self, path: &Path) -> anyhow::Result<Opened> {
        let what = match self.reading.open(path)? {
            Opened::Map(map) => return self.apply(map, path).map(Opened::Map),
            opened if self.extent_m.is_none() && self.range_m.is_none() => return Ok(opened),
            Opened::Project(_) => "a project",
            Opened::Drawing(_) => "a sketch",
            Opened::Script(_) => "a script",
        };
        bail!("{} is {what} and has its own scale; leave out --extent-m and --range-m", path.display())
    }

    fn apply(&self, mut map: Map, path: &Path) -> anyhow::Result<Map> {
        let name = path.display();
        if let Some(extent_m) = self.extent_m {
            map = map.with_extent_m(extent_m);
        }
        if let Some(range_m) = self.range_m {
            ensure!(map.takes_a_range(), "{name} is already in metres; leave out --range-m");
            map = map.with_range_m(range_m);
        }
        if self.smooth {
            map = map.smoothed();
        }
        for note in map.notes() {
            let remedy = match note {
                Note::AssumedExtent(_) => " (--extent-m)",
                Note::AssumedRange(_) | Note::AssumedMetres => " (--range-m)",
                Note::EightBit => " (--smooth)",
                _ => "",
            };
            console::note(format!("{name}: {note}{remedy}"));
        }
        Ok(map)
    }
}

impl Reading {
    /// The heights in a file, for a command that takes nothing else. Any picture is read as heights.
    pub(crate) fn heightmap(&self, path: &Path) -> anyhow::Result<Map> {
        match self.open(path)? {
            Opened::Map(map) => Ok(map),
            Opened::Drawing(_) => Ok(read_map(path)?),
            Opened::Script(_) => {
                bail!("{} is a script; make a heightmap of it with `ridgeline generate`", path.display())
            }
            Opened::Project(_) => {
                bail!("{} is a project; make a heightmap of it with `ridgeline generate`", path.display())
            }
        }
    }

    fn open(&self, path: &Path) -> anyhow::Result<Opened> {
        let raw_size = self.raw_size.map(Size::or_square);
        match open_with(path, Hints { encoding: self.encoding, raw_size, byte_order: self.byte_order }) {
            Err(FileError::Read(
                ref error @ ReadError { problem: Problem::RawSize { ref fits, .. }, .. },
            )) if !fits.is_empty() => {
                bail!("{error} (--raw-size)")
            }
            outcome => Ok(outcome?),
        }
    }
}

fn range_m(text: &str) -> Result<[f32; 2], String> {
    let (least, most) = limits::HEIGHT_M.into_inner();
    let height_m =
        |text: &str| text.trim().parse().ok().filter(|height_m| limits::HEIGHT_M.contains(height_m));
    match text.split_once(',').map(|(low, high)| (height_m(low), height_m(high))) {
        Some((Some(low_m), Some(high_m))) if low_m < high_m => Ok([low_m, high_m]),
        _ => Err(format!("give a lower and a higher height from {least} to {most}, such as 0,1500")),
    }
}
