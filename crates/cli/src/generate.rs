//! `ridgeline generate`.

use std::path::PathBuf;

use anyhow::bail;
use clap::builder::{PathBufValueParser, TypedValueParser};
use ridgeline_document::Project;
use ridgeline_pipeline::{EXPORT_SAMPLES, ExportFormat, Opened, Stage, build, export, open};
use ridgeline_terrain::size_for;

use crate::input;
use crate::network::Network;
use crate::output::{Size, check_destination};
use crate::until::{Until, Verdict};

const DEFAULT_SAMPLES: usize = 1025;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A .ridge project, or a picture of red ridges, blue rivers and green peaks
    input: PathBuf,
    /// The heightmap to write: .png is 16-bit grey, .tif is f32 metres
    #[arg(short, long, value_name = "OUT")]
    #[arg(value_parser = PathBufValueParser::new().try_map(|path| ExportFormat::of(&path).map(|_| path)))]
    output: PathBuf,
    /// Samples along the longer side, or along both [default: 1025, or those of a traced map]
    #[arg(long, value_name = "N|WxH")]
    #[arg(value_parser = |text: &str| Size::parse(text, EXPORT_SAMPLES))]
    size: Option<Size>,
    /// Use this seed in place of the project's
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Stop early, to see what each step adds
    #[arg(long, conflicts_with = "until")]
    stage: Option<EarlyStage>,
    #[command(flatten)]
    network: Network,
    #[command(flatten)]
    until: Until,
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
    let mut project = match open(&args.input)? {
        Opened::Project(project) => project,
        Opened::Drawing(sketch) => Project { document: sketch.into(), ground: None },
        Opened::Map(_) => bail!(
            "cannot generate from {}: it is a heightmap; give a .ridge project, which `ridgeline trace` makes \
             of a heightmap, or a picture of red ridges, blue rivers and green peaks on a plain background",
            args.input.display()
        ),
    };
    let settings = &mut project.document.sketch.settings;
    if let Some(seed) = args.seed.filter(|&seed| seed != settings.seed) {
        settings.seed = seed;
        project.ground = None;
    }

    let sketch = &project.document.sketch;
    let unstretched = |samples| size_for(sketch.settings.extent_m, samples);
    let size @ [columns, rows] = match args.size {
        Some(Size::LongerSide(samples)) => unstretched(samples),
        Some(Size::Exactly(size)) => size,
        None => sketch.base.as_ref().map_or(unstretched(DEFAULT_SAMPLES), |base| base.map.heights_m.size()),
    };
    let [natural_columns, natural_rows] = unstretched(columns.max(rows));
    if natural_columns.abs_diff(columns).max(natural_rows.abs_diff(rows)) > 1 {
        eprintln!("note: {columns}x{rows} stretches the map; {natural_columns}x{natural_rows} would not");
    }

    let verdict = args.until.steer(&mut project, size, &args.network)?;
    let ground = input::ground(&project, args.stage.map(Stage::from), &args.network)?;
    let terrain = build(&project.document, &ground, size);
    export(&terrain, &args.output)?;

    let (least_m, greatest_m) = terrain.ground.heights_m.range();
    let (name, cell_m) = (args.output.display(), terrain.ground.cell_m);
    eprintln!("wrote {name}: {columns}x{rows}, {cell_m:.2} m apart, from {least_m:.2} to {greatest_m:.2} m");
    verdict.map_or(Ok(()), Verdict::report)
}
