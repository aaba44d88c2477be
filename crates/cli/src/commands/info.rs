//! `ridgeline info`.

use std::fmt;
use std::path::PathBuf;

use ridgeline_formats::{Facts, Note, Unit};
use serde::Serialize;

use crate::console;
use crate::options::heightmap::Reading;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A PNG, BMP, JPEG, TIFF, EXR, RAW, ESRI ASCII or SRTM heightmap
    map: PathBuf,
    #[command(flatten)]
    reading: Reading,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report(Facts);

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Facts { width, height, min, max, mean, nodata_count, unit } = self.0;
        let unit = match unit {
            Unit::Metres => "m",
            Unit::Level => "levels",
        };
        writeln!(out, "size     {width}x{height}")?;
        writeln!(out, "range    {min} to {max} {unit}")?;
        writeln!(out, "mean     {mean:.2} {unit}")?;
        writeln!(out, "no-data  {nodata_count} samples")
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    let map = args.reading.heightmap(&args.map)?;
    for guess in map.notes().iter().filter(|note| matches!(note, Note::Raw(..) | Note::Decoded(_))) {
        console::note(format!("{}: {guess}", args.map.display()));
    }
    console::print(&Report(map.facts()), args.json)
}
