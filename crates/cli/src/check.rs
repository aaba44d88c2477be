//! `ridgeline check`.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use ridgeline_pipeline::{SCRIPT_EXTENSIONS, ScriptFile, save_script};

use crate::output::{check_destination, print_line};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A script in TDL, in its XML form, or in the language of Models.txt
    script: PathBuf,
    /// Also save it, if it builds: TDL as XML, or XML as TDL
    #[arg(short, long, value_name = "OUT", value_parser = PathBufValueParser::new().try_map(script_path))]
    output: Option<PathBuf>,
}

fn script_path(path: PathBuf) -> Result<PathBuf, &'static str> {
    let ends_in = |ending: &&str| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(ending));
    SCRIPT_EXTENSIONS.iter().any(ends_in).then_some(path).ok_or("end the name in .xml, .tdl or .txt")
}

pub(crate) fn run(Args { script, output }: Args) -> anyhow::Result<()> {
    let file = ScriptFile::read(&script)?;
    if !file.diagnostics.is_empty() {
        print_line(&file.listing())?;
    }
    file.check()?;
    if let Some(world) = &file.world {
        let (extent_m, scene) = (world.settings.extent_m, &world.scene);
        let (strokes, roads, objects) =
            (world.strokes.len(), scene.roads.len(), scene.object_count(extent_m));
        print_line(&format!(
            "{} builds: {} by {} m, strokes {strokes}, roads {roads}, objects up to {objects}",
            script.display(),
            extent_m.x,
            extent_m.y
        ))?;
    }
    if let Some(output) = output {
        check_destination(&output, &script)?;
        save_script(&file.text, &output)?;
    }
    Ok(())
}
