//! `ridgeline check`.

use std::path::PathBuf;

use ridgeline_project::{SCRIPT_EXTENSIONS, ScriptFile, StampShelf, save_script};

use crate::console::print_line;
use crate::destination::check_destination;
use crate::options::values::path_ending_in;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A script in TDL, in its XML form, or in the language of Models.txt
    script: PathBuf,
    /// Also save it, if it builds: TDL as XML, or XML as TDL
    #[arg(short, long, value_name = "OUT", value_parser = path_ending_in(&SCRIPT_EXTENSIONS))]
    output: Option<PathBuf>,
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
        check_destination(&output, &[script])?;
        save_script(&file.text, &output, &StampShelf::of(&file.project().document, None))?;
    }
    Ok(())
}
