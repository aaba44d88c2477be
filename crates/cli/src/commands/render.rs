//! `ridgeline render`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Context;
use ridgeline_document::Project;
use ridgeline_formats::write_picture;
use ridgeline_pipeline::TileCache;
use ridgeline_render::{Camera, Climate, Look, Mode, RenderScene, picture};
use ridgeline_terrain::Progress;

use crate::destination::check_destination;
use crate::options::input::InputArgs;
use crate::options::target::painting;
use crate::options::values::{Size, number_in, one_of, path_ending_in};

const SIDE_PX: RangeInclusive<usize> = 16..=4096;
/// Samples along the longer side of a project's terrain.
const PROJECT_SAMPLES: usize = 1025;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,
    /// The picture to write
    #[arg(short, long, value_name = "PNG", value_parser = path_ending_in(&["png"]))]
    output: PathBuf,
    /// The picture's size in pixels
    #[arg(long, value_name = "N|WxH", default_value = "1280x720")]
    #[arg(value_parser = |text: &str| Size::parse(text, SIDE_PX))]
    size: Size,
    /// What the ground is drawn with
    #[arg(long, default_value = Mode::default().name(), value_parser = one_of(Mode::ALL, Mode::name))]
    mode: Mode,
    /// The palette, in place of the project's
    #[arg(long, value_parser = one_of(Climate::ALL, Climate::name))]
    climate: Option<Climate>,
    /// Show heights this many times their true size [default: the project's, or else 1]
    #[arg(long, value_name = "TIMES", value_parser = number_in(Look::EXAGGERATIONS))]
    exaggeration: Option<f32>,
    /// Look closely at a place, from the west and the north edge, 0 to 1
    #[arg(long, value_name = "X,Y", value_parser = place)]
    look_at: Option<[f32; 2]>,
    /// How many times nearer than the whole map's view that is
    #[arg(long, value_name = "TIMES", default_value = "6", requires = "look_at")]
    #[arg(value_parser = number_in(1.0..=500.0))]
    zoom: f32,
}

fn place(text: &str) -> Result<[f32; 2], &'static str> {
    let share = |text: &str| text.trim().parse().ok().filter(|share| (0.0..=1.0).contains(share));
    let place = text.split_once(',').and_then(|(x, y)| Some([share(x)?, share(y)?]));
    place.ok_or("give two numbers from 0 to 1, such as 0.4,0.65")
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    check_destination(&args.output, std::slice::from_ref(&args.input.file))?;
    let size_px = args.size.or_square();
    let (terrain, Project { document, ground, .. }) = args.input.terrain(PROJECT_SAMPLES)?;
    check_destination(&args.output, &ridgeline_project::stamp_files(&document, &args.input.file))?;
    let terrain = if ground.is_some() { terrain } else { terrain.with_streams() };
    let saved = document.appearance.look;
    let look = Look { exaggeration: args.exaggeration.unwrap_or(saved.exaggeration), ..saved };
    let (mut scene, aspect) = (
        RenderScene::new(&terrain, look, painting(&document, args.climate)),
        size_px[0] as f32 / size_px[1] as f32,
    );
    let mut camera = match args.look_at {
        Some(place) => Camera::close_up(&scene, aspect, place, args.zoom),
        None => Camera::overview(&scene, aspect),
    };
    let wanted = camera.wanted_insets(&scene);
    if let Some(ground) = ground.filter(|_| !wanted.is_empty()) {
        let progress = Progress::default();
        let mut tiles = TileCache::new(&document, &ground, scene.footprint().size, &progress)?;
        let insets =
            wanted.iter().map(|block| tiles.inset(block, &progress)).collect::<Result<Vec<_>, _>>()?;
        scene = scene.with_insets(&terrain, &insets);
        camera.keep_clear(&scene);
    }
    let view = picture(scene, camera, args.mode, size_px.map(|side| side as u32))
        .with_context(|| format!("cannot render {}", args.input.file.display()))?;
    Ok(write_picture(&view, &args.output)?)
}
