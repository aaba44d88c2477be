//! The option that says what the colours of a picture stand for.

use std::path::Path;

use anyhow::{Context, ensure};
use ridgeline_document::Sketch;
use ridgeline_project::{Colour, Drawing, FileError, Meaning, Opened, read_drawing};

use crate::console::note;

#[derive(clap::Args)]
pub(crate) struct InkArgs {
    /// What the colours of a picture stand for, such as green=river,blue=peak. Each is one of ridge, river,
    /// peak, lake, basin, coast, land, sea, shape and nothing
    #[arg(long, value_name = "COLOUR=MEANING", value_delimiter = ',', value_parser = entry)]
    ink: Vec<(Colour, Meaning)>,
}

impl InkArgs {
    /// The picture at `path` as a sketch, if the option says that it is one.
    pub(crate) fn open(&self, path: &Path) -> Result<Option<Opened>, FileError> {
        let drawing = (!self.ink.is_empty()).then(|| read_drawing(path)).transpose()?;
        Ok(drawing.map(|(artwork, drawing)| Opened::Drawing(artwork, drawing)))
    }

    /// The strokes of `drawing`, which is at `path`. It prints what each colour gave.
    pub(super) fn sketch(&self, drawing: &Drawing, path: &Path) -> anyhow::Result<Sketch> {
        let (name, legend) = (path.display(), drawing.legend(&self.ink));
        for found in drawing.found(&legend).iter().filter(|it| it.meaning != Meaning::Nothing) {
            note(format!("{name}: {}={} gives {found} (--ink)", found.colour.name(), found.meaning.name()));
        }
        for (colour, _) in self.ink.iter().filter(|(colour, _)| !drawing.shows(*colour)) {
            note(format!("{name}: nothing in it is {}", colour.name()));
        }
        let sketch = drawing.sketch(&legend);
        ensure!(
            !sketch.strokes.is_empty(),
            "found no strokes in {name}; draw them bolder, or give --ink other meanings"
        );
        sketch.check().with_context(|| format!("cannot use the strokes in {name}"))?;
        Ok(sketch)
    }
}

fn entry(text: &str) -> Result<(Colour, Meaning), String> {
    let text = text.to_lowercase();
    let (colour, meaning) =
        text.split_once(['=', ':']).ok_or("give a colour and its meaning, such as green=river")?;
    let colour = Colour::named(colour.trim());
    let meaning = Meaning::ALL
        .into_iter()
        .find(|it| meaning.trim().strip_prefix(it.name()).is_some_and(|rest| matches!(rest, "" | "s")));
    Ok((
        colour.ok_or_else(|| format!("the colours are {}", Colour::ALL.map(Colour::name).join(", ")))?,
        meaning.ok_or_else(|| format!("the meanings are {}", Meaning::ALL.map(Meaning::name).join(", ")))?,
    ))
}
