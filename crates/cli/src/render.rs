//! `ridgeline render`.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Context;
use clap::builder::{PathBufValueParser, TypedValueParser};
use ridgeline_formats::write_picture;
use ridgeline_render::picture;

use crate::input::Input;
use crate::output::{Size, check_destination};

const SIDE_PX: RangeInclusive<usize> = 16..=4096;
/// Samples along the longer side of a project's terrain.
const PROJECT_SAMPLES: usize = 1025;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    input: Input,
    /// The picture to write
    #[arg(short, long, value_name = "PNG", value_parser = PathBufValueParser::new().try_map(png_path))]
    output: PathBuf,
    /// The picture's size in pixels
    #[arg(long, value_name = "N|WxH", default_value = "1280x720")]
    #[arg(value_parser = |text: &str| Size::parse(text, SIDE_PX))]
    size: Size,
}

fn png_path(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_png = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    is_png.then_some(path).ok_or("end the picture's name in .png")
}

pub(crate) fn run(args: Args) -> anyhow::Result<()> {
    check_destination(&args.output, &args.input.file)?;
    let size_px = match args.size {
        Size::LongerSide(side) => [side; 2],
        Size::Exactly(size) => size,
    };
    let (terrain, style) = args.input.terrain(PROJECT_SAMPLES)?;
    let view = picture(&terrain, ridgeline_editor::climate_of(style), size_px.map(|side| side as u32))
        .with_context(|| format!("cannot render {}", args.input.file.display()))?;
    Ok(write_picture(&view, &args.output)?)
}
