//! `ridgeline trace`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use ridgeline_document::{Document, Project, StrokeKind};
use ridgeline_formats::Map;
use ridgeline_pipeline::trace;
use ridgeline_project::{PROJECT_EXTENSIONS, stored};

use crate::console::{note, say};
use crate::destination::{check_destination, save_undrawn};
use crate::options::heightmap::ScaleArgs;
use crate::options::values::path_ending_in;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A heightmap, or several neighbouring tiles to join
    #[arg(value_name = "MAP", required = true)]
    inputs: Vec<PathBuf>,
    /// The .ridge project to write
    #[arg(short, long, value_name = "PROJECT", value_parser = path_ending_in(&PROJECT_EXTENSIONS))]
    output: PathBuf,
    /// Replace a project even if it has been drawn on
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    scale: ScaleArgs,
}

pub(crate) fn run(Args { inputs, output, force, scale }: Args) -> anyhow::Result<()> {
    check_destination(&output, &inputs)?;
    save_traced(
        &scale.for_detail().heightmap(&inputs)?,
        &inputs[0].file_name().unwrap_or_default().to_string_lossy(),
        &output,
        force,
        |_| Ok(()),
    )
}

/// Saves a project that edits `survey`.
pub(super) fn save_traced(
    survey: &Map,
    name: &str,
    output: &Path,
    is_forced: bool,
    crop: impl FnOnce(&mut Document) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let (map, shrinking) = stored(survey);
    shrinking.into_iter().for_each(note);
    let [kept_columns, kept_rows] = map.heights_m.size();
    let sketch = trace(name, Arc::new(map), survey.sea_level_m())
        .with_context(|| format!("cannot trace {name}; crop it or give it another scale"))?;
    let [rivers, ridges, peaks] = [StrokeKind::River, StrokeKind::Ridge, StrokeKind::Peak]
        .map(|kind| sketch.strokes.iter().filter(|stroke| stroke.kind == kind).count());
    let mut document = sketch.into();
    crop(&mut document)?;
    save_undrawn(&Project { document, ..Project::default() }, output, is_forced)?;
    let name = output.display();
    say(format!(
        "wrote {name}: {rivers} rivers, {ridges} ridges and {peaks} peaks on {kept_columns}x{kept_rows} samples"
    ));
    Ok(())
}
