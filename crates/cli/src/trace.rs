//! `ridgeline trace`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use clap::builder::{PathBufValueParser, TypedValueParser};
use ridgeline_document::{Project, StoredMap, StrokeKind};
use ridgeline_formats::Map;
use ridgeline_pipeline::{PROJECT_EXTENSION, save_project, trace};

use crate::input::Scale;
use crate::output::check_destination;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A heightmap
    map: PathBuf,
    /// The .ridge project to write
    #[arg(short, long, value_name = "PROJECT", value_parser = PathBufValueParser::new().try_map(project_path))]
    output: PathBuf,
    #[command(flatten)]
    scale: Scale,
}

pub(crate) fn is_project_path(path: &Path) -> bool {
    let is_named = |name| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(name));
    is_named(PROJECT_EXTENSION) || is_named("json")
}

fn project_path(path: PathBuf) -> Result<PathBuf, &'static str> {
    is_project_path(&path).then_some(path).ok_or("end the project's name in .ridge")
}

pub(crate) fn run(Args { map: path, output, scale }: Args) -> anyhow::Result<()> {
    check_destination(&output, &path)?;
    save_traced(&scale.heightmap(&path)?, &path.file_name().unwrap_or_default().to_string_lossy(), &output)
}

/// Saves a project that edits `survey`.
pub(crate) fn save_traced(survey: &Map, name: &str, output: &Path) -> anyhow::Result<()> {
    let terrain = survey.terrain();
    let surveyed @ [columns, rows] = terrain.ground.heights_m.size();
    let map = Arc::new(StoredMap::new(terrain.ground).crediting(survey.attribution()));
    let kept @ [kept_columns, kept_rows] = map.heights_m.size();
    if kept != surveyed {
        eprintln!("note: {columns}x{rows} is more than a project holds; keeping {kept_columns}x{kept_rows}");
    }
    let sketch = trace(name, map, terrain.sea_level_m)
        .with_context(|| format!("cannot trace {name}; crop it or give it another scale"))?;
    let [rivers, ridges, peaks] = [StrokeKind::River, StrokeKind::Ridge, StrokeKind::Peak]
        .map(|kind| sketch.strokes.iter().filter(|stroke| stroke.kind == kind).count());
    save_project(&Project { document: sketch.into(), ground: None }, output)?;
    let name = output.display();
    eprintln!(
        "wrote {name}: {rivers} rivers, {ridges} ridges and {peaks} peaks on {kept_columns}x{kept_rows} samples"
    );
    Ok(())
}
