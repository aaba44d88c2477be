//! `ridgeline trace`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use ridgeline_document::{Project, StoredMap, StrokeKind};
use ridgeline_formats::Map;
use ridgeline_pipeline::{PROJECT_EXTENSIONS, save_project, trace};

use crate::console::{note, say};
use crate::destination::check_destination;
use crate::options::heightmap::Scale;
use crate::options::values::path_ending_in;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A heightmap
    map: PathBuf,
    /// The .ridge project to write
    #[arg(short, long, value_name = "PROJECT", value_parser = path_ending_in(&PROJECT_EXTENSIONS))]
    output: PathBuf,
    #[command(flatten)]
    scale: Scale,
}

pub(crate) fn run(Args { map: path, output, scale }: Args) -> anyhow::Result<()> {
    check_destination(&output, Some(&path))?;
    save_traced(&scale.heightmap(&path)?, &path.file_name().unwrap_or_default().to_string_lossy(), &output)
}

/// Saves a project that edits `survey`.
pub(super) fn save_traced(survey: &Map, name: &str, output: &Path) -> anyhow::Result<()> {
    let terrain = survey.terrain();
    let surveyed @ [columns, rows] = terrain.ground.heights_m.size();
    let map = Arc::new(StoredMap::new(terrain.ground).crediting(survey.attribution()));
    let kept @ [kept_columns, kept_rows] = map.heights_m.size();
    if kept != surveyed {
        note(format!("{columns}x{rows} is more than a project holds; keeping {kept_columns}x{kept_rows}"));
    }
    let sketch = trace(name, map, terrain.sea_level_m)
        .with_context(|| format!("cannot trace {name}; crop it or give it another scale"))?;
    let [rivers, ridges, peaks] = [StrokeKind::River, StrokeKind::Ridge, StrokeKind::Peak]
        .map(|kind| sketch.strokes.iter().filter(|stroke| stroke.kind == kind).count());
    save_project(&Project { document: sketch.into(), ground: None }, output)?;
    let name = output.display();
    say(format!(
        "wrote {name}: {rivers} rivers, {ridges} ridges and {peaks} peaks on {kept_columns}x{kept_rows} samples"
    ));
    Ok(())
}
