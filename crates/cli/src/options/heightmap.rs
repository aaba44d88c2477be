//! The options that say what a heightmap's file does not.

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use ridgeline_document::limits;
use ridgeline_formats::{
    ByteOrder, Encoding, Hints, IMPORT_SAMPLES, LengthUnit, Map, MapUnit, NoData, Note, Problem, Question,
    ReadError, SampleType, read_tiles,
};
use ridgeline_project::{FileError, Opened, open, open_with};

use super::values::{Size, number_in, one_of};
use crate::console;

/// What a heightmap's file may leave unsaid.
#[derive(clap::Args)]
pub(crate) struct ScaleArgs {
    /// The length of a heightmap's longer side, in metres
    #[arg(long, value_name = "METRES", value_parser = number_in(limits::EXTENT_M))]
    extent_m: Option<f32>,
    /// The heights of black and white in a picture, in metres
    #[arg(long, value_name = "LOW,HIGH", value_parser = range_m, allow_hyphen_values = true, conflicts_with = "height_unit")]
    range_m: Option<[f32; 2]>,
    /// Take the terraces out of an 8-bit heightmap
    #[arg(long)]
    smooth: bool,
    /// Fill lone spikes from their surroundings
    #[arg(long)]
    despike: bool,
    #[command(flatten)]
    reading: ReadingArgs,
}

/// How a heightmap's numbers are to be read, whatever its file says.
#[derive(clap::Args)]
pub(crate) struct ReadingArgs {
    /// What the stored numbers count [default: what the file says, or else metres]
    #[arg(long, value_name = "UNIT", value_parser = one_of(LengthUnit::ALL, LengthUnit::name))]
    height_unit: Option<LengthUnit>,
    /// What the file's coordinates count [default: what the file says, or else what they look like]
    #[arg(long, value_name = "UNIT", value_parser = one_of(MapUnit::ALL, MapUnit::name))]
    map_unit: Option<MapUnit>,
    /// A stored number that marks missing ground, or `none` [default: any that no ground could have]
    #[arg(long, value_name = "NUMBER|none", value_parser = no_data, allow_hyphen_values = true)]
    nodata: Option<NoData>,
    /// How a picture's colours stand for heights [default: as they look]
    #[arg(long, value_parser = one_of(Encoding::ALL, Encoding::name))]
    encoding: Option<Encoding>,
    /// The samples in a file with no header [default: a square]
    #[arg(long, value_name = "WxH", value_parser = |text: &str| Size::parse(text, IMPORT_SAMPLES))]
    raw_size: Option<Size>,
    /// What each of those is [default: the type that gives smoother ground]
    #[arg(long, value_name = "TYPE", value_parser = one_of(SampleType::ALL, SampleType::name))]
    raw_type: Option<SampleType>,
    /// The byte order of a file with no header [default: the one that gives smoother ground]
    #[arg(long, value_name = "ORDER", value_parser = one_of(ByteOrder::ALL, ByteOrder::name))]
    byte_order: Option<ByteOrder>,
}

impl ScaleArgs {
    /// The same for a map that is to gain detail, where the terraces of 8-bit heights would be taken for landforms.
    pub(crate) fn for_detail(self) -> Self {
        Self { smooth: true, ..self }
    }

    /// The heights in a file or in neighbouring tiles, at this scale. It prints what was assumed or repaired.
    pub(crate) fn heightmap(&self, paths: &[PathBuf]) -> anyhow::Result<Map> {
        self.apply(self.reading.heightmap(paths)?, &paths[0])
    }

    /// Whatever a file holds, with a heightmap at this scale. Anything else has a scale of its own.
    pub(super) fn open(&self, path: &Path) -> anyhow::Result<Opened> {
        let what = match open_with(path, self.reading.hints()).map_err(with_option)? {
            Opened::Map(map) => return self.apply(map, path).map(Opened::Map),
            opened if self.extent_m.is_none() && self.range_m.is_none() => return Ok(opened),
            Opened::Project(_) => "a project",
            Opened::Drawing(..) => "a sketch, unless --encoding grey makes it a heightmap,",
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
            ensure!(map.assumed_range_m().is_some(), "{name} is already in metres; leave out --range-m");
            map = map.with_range_m(range_m);
        }
        if let Some(question) = map.questions().first() {
            bail!("cannot read {name}: {question}; {}", how_to_answer(question));
        }
        if self.despike {
            map = map.despiked();
        }
        if self.smooth {
            map = map.smoothed();
        }
        map.notes().iter().for_each(|note| tell(path, note));
        Ok(map)
    }
}

impl ReadingArgs {
    /// The heights in a file or in neighbouring tiles, for a command that takes nothing else.
    pub(crate) fn heightmap(&self, paths: &[PathBuf]) -> anyhow::Result<Map> {
        read_tiles(paths, self.hints()).or_else(|error| {
            let (name, is_unknown) = (error.path.display(), matches!(error.problem, Problem::UnknownFormat));
            let what = match is_unknown.then(|| open(&error.path)).transpose()? {
                Some(Opened::Script(_)) => "a script",
                Some(Opened::Project(_)) => "a project",
                Some(Opened::Drawing(..)) => "a sketch",
                _ => return Err(with_option(error.into())),
            };
            bail!("{name} is {what}; make a heightmap of it with `ridgeline generate`")
        })
    }

    fn hints(&self) -> Hints {
        let Self { height_unit, map_unit, nodata: no_data, encoding, raw_size, raw_type, byte_order } = *self;
        Hints {
            encoding,
            raw_size: raw_size.map(Size::or_square),
            raw_type,
            byte_order,
            height_unit,
            map_unit,
            no_data,
        }
    }
}

/// Prints a note about the map at `path`, with the option that overrules it.
pub(crate) fn tell(path: &Path, note: &Note) {
    let option = match note {
        Note::AssumedExtent(_) | Note::Cropped => " (--extent-m)",
        Note::AssumedMapUnit(_) => " (--map-unit)",
        Note::AssumedRange(_) => " (--range-m)",
        Note::AssumedMetres | Note::HeightsAsDistances(_) => " (--height-unit, --range-m)",
        Note::AssumedMarker(_) => " (--nodata)",
        Note::Raw(..) => " (--raw-size, --raw-type, --byte-order)",
        Note::Spikes(_) => " (--despike)",
        Note::EightBit => " (--smooth)",
        _ => "",
    };
    console::note(format!("{}: {note}{option}", path.display()));
}

pub(crate) fn how_to_answer(question: &Question) -> &'static str {
    match question {
        Question::LevelsOrHeights(_) => {
            "give the heights of black and white with --range-m, or a unit with --height-unit"
        }
        Question::TooHigh(_) | Question::UnknownUnit(_) => "give their unit with --height-unit",
        Question::DegreesOrMetres(_) => "say which with --map-unit deg or --map-unit m",
        Question::CroppedOrShrunk => "give the length of its longer side with --extent-m",
        Question::ColourRamp => {
            "use the grey heightmap that it was made from, or give --encoding grey to read it anyway"
        }
    }
}

fn with_option(error: FileError) -> anyhow::Error {
    match &error {
        FileError::Read(ReadError { problem: Problem::RawSize { fits, .. }, .. }) if fits.is_empty() => {
            error.into()
        }
        FileError::Read(ReadError { problem: Problem::RawSize { .. } | Problem::NoHeader, .. }) => {
            anyhow::anyhow!("{error} (--raw-size)")
        }
        _ => error.into(),
    }
}

fn no_data(text: &str) -> Result<NoData, &'static str> {
    match text {
        "none" => Ok(NoData::Absent),
        _ => text.parse().map(NoData::Marker).map_err(|_| "give a number, or none"),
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
