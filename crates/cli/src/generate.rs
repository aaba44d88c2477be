//! `ridgeline generate`.

use std::path::PathBuf;

use anyhow::bail;
use clap::builder::{PathBufValueParser, TypedValueParser};
use ridgeline_pipeline::{EXPORT_SAMPLES, ExportFormat, Opened, Stage, build, export, open};
use ridgeline_terrain::size_for;

use crate::input;
use crate::network::Network;
use crate::output::{Size, check_destination};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A .ridge project
    input: PathBuf,
    /// The heightmap to write: .png is 16-bit grey, .tif is f32 metres
    #[arg(short, long, value_name = "OUT")]
    #[arg(value_parser = PathBufValueParser::new().try_map(|path| ExportFormat::of(&path).map(|_| path)))]
    output: PathBuf,
    /// Samples along the longer side, or along both
    #[arg(long, value_name = "N|WxH", default_value = "1025")]
    #[arg(value_parser = |text: &str| Size::parse(text, EXPORT_SAMPLES))]
    size: Size,
    /// Use this seed in place of the project's
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Stop early, to see what each step adds
    #[arg(long)]
    stage: Option<EarlyStage>,
    #[command(flatten)]
    network: Network,
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub(crate) enum EarlyStage {
    /// The surface interpolated through the strokes
    Guide,
    /// With drainage, before the network
    Grown,
    /// After the network, before drainage repair
    Network,
}

impl From<EarlyStage> for Stage {
    fn from(stage: EarlyStage) -> Self {
        match stage {
            EarlyStage::Guide => Self::Guide,
            EarlyStage::Grown => Self::Grown,
            EarlyStage::Network => Self::Network,
        }
    }
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    check_destination(&args.output, &args.input)?;
    let Opened::Project(mut project) = open(&args.input)? else {
        bail!("cannot generate from {}: it is a heightmap; give a .ridge project", args.input.display());
    };
    let settings = &mut project.document.sketch.settings;
    if let Some(seed) = args.seed.filter(|&seed| seed != settings.seed) {
        settings.seed = seed;
        project.ground = None;
    }

    let sketch = &project.document.sketch;
    let unstretched = |samples| size_for(sketch.settings.extent_m, samples);
    let size @ [columns, rows] = match args.size {
        Size::LongerSide(samples) => unstretched(samples),
        Size::Exactly(size) => size,
    };
    let [natural_columns, natural_rows] = unstretched(columns.max(rows));
    if natural_columns.abs_diff(columns).max(natural_rows.abs_diff(rows)) > 1 {
        eprintln!("note: {columns}x{rows} stretches the map; {natural_columns}x{natural_rows} would not");
    }

    let terrain = build(sketch, &*input::ground(&project, args.stage.map(Stage::from), &args.network)?, size);
    export(&terrain, &args.output)?;

    let (least_m, greatest_m) = terrain.ground.heights_m.range();
    let (name, cell_m) = (args.output.display(), terrain.ground.cell_m);
    eprintln!("wrote {name}: {columns}x{rows}, {cell_m:.2} m apart, from {least_m:.2} to {greatest_m:.2} m");
    Ok(())
}
