//! `ridgeline convert`.

use std::path::PathBuf;

use ridgeline_document::Document;
use ridgeline_formats::{Export, Map};
use ridgeline_project::export_map;

use crate::console::with_bar;
use crate::options::heightmap::ScaleArgs;
use crate::options::target::OutputArgs;
use crate::summary::report;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A heightmap, or several neighbouring tiles to join
    #[arg(value_name = "MAP", required = true)]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    conversion: Conversion,
    #[command(flatten)]
    scale: ScaleArgs,
}

/// What to make of a real map.
#[derive(clap::Args)]
pub(super) struct Conversion {
    #[command(flatten)]
    pub(super) target: OutputArgs,
    /// Add rock, gullies and soil where the map is enlarged
    #[arg(long)]
    pub(super) amplify: bool,
}

pub(crate) fn run(Args { inputs, conversion, scale }: Args) -> anyhow::Result<()> {
    let export = conversion.target.export(&inputs)?;
    let scale = if conversion.amplify { scale.for_detail() } else { scale };
    conversion.write(export, scale.heightmap(&inputs)?)
}

impl Conversion {
    pub(super) fn write(&self, export: Export, map: Map) -> anyhow::Result<()> {
        // A picture keeps its black and white, so that its levels come through unchanged.
        let (range_m, attribution) = (map.range_m(), map.attribution().map(String::from));
        let (georeference, painting) =
            (map.georeference().cloned(), self.target.painting(&Document::default()));
        let export = Export { range_m, attribution, georeference, painting, ..export };
        let terrain = map.terrain();
        drop(map);
        let ground = &terrain.ground;
        let size = self.target.size(&export, ground.extent_m(), Some(ground.heights_m.size()))?;
        report(&with_bar(|progress| export_map(&export, terrain, size, self.amplify, progress))?)
    }
}
