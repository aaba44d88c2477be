//! `ridgeline info`.

use std::fmt;
use std::path::PathBuf;

use ridgeline_formats::{Facts, Note, Unit};
use serde::Serialize;

use crate::console;
use crate::options::heightmap::{ReadingArgs, how_to_answer, tell};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A heightmap, or several neighbouring tiles to join
    #[arg(value_name = "MAP", required = true)]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    reading: ReadingArgs,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Description(Facts);

impl fmt::Display for Description {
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
    let (map, path) = (args.reading.heightmap(&args.inputs)?, &args.inputs[0]);
    // The facts are of the file as it is, with no scale given to a picture and nothing repaired.
    let bears_on_the_facts = |note: &&Note| {
        use Note::{AssumedExtent, AssumedRange, EightBit, FilledVoids, ScaledByReadme};
        !matches!(note, AssumedExtent(_) | AssumedRange(_) | ScaledByReadme(_) | FilledVoids(_) | EightBit)
    };
    map.notes().iter().filter(bears_on_the_facts).for_each(|note| tell(path, note));
    for question in map.questions() {
        console::note(format!("{}: {question}; to convert it, {}", path.display(), how_to_answer(question)));
    }
    console::print(&Description(map.facts()), args.json)
}
