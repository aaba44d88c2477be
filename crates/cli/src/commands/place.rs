//! `ridgeline place`.

use std::path::PathBuf;
use std::time::Duration;

use ridgeline_project::{Location, Place, TileSource, is_project_path};

use super::convert::Conversion;
use super::trace::save_traced;
use crate::console::{note, with_bar};
use crate::options::values::{Size, count_in, number_in};

/// A larger export is enlarged from this many samples, which is already some hundreds of tiles.
const MOST_SAMPLES: usize = 4097;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The middle of the place, such as 45.976,7.658
    #[arg(value_name = "LAT,LON", allow_hyphen_values = true)]
    centre: Location,
    /// The length of each side, in metres
    #[arg(long, value_name = "METRES", default_value = "16000", value_parser = number_in(Place::WIDTHS_M))]
    width_m: f32,
    #[command(flatten)]
    conversion: Conversion,
    /// Where Terrarium or Terrain-RGB tiles come from, with {z}, {x} and {y} in it [default: $RIDGELINE_TILE_ADDRESS, or
    /// AWS Terrain Tiles]
    #[arg(long, value_name = "URL", value_parser = address)]
    address: Option<String>,
    /// Where downloaded tiles are kept [default: the user's cache folder]
    #[arg(long, value_name = "FOLDER")]
    cache: Option<PathBuf>,
    /// How long to wait for one tile, on each of three tries [default: 15]
    #[arg(long, value_name = "SECONDS", value_parser = count_in(1..=600))]
    timeout: Option<usize>,
}

fn address(text: &str) -> Result<String, String> {
    let source = TileSource { address: text.into(), ..TileSource::default() };
    source.host().map(|_| source.address).map_err(|error| error.to_string())
}

pub(crate) fn run(Args { centre, width_m, conversion, address, cache, timeout }: Args) -> anyhow::Result<()> {
    let usual = TileSource::default();
    let source = TileSource {
        address: address.unwrap_or(usual.address),
        cache: cache.unwrap_or(usual.cache),
        timeout: timeout.map_or(usual.timeout, |seconds| Duration::from_secs(seconds as u64)),
    };
    let target = &conversion.target;
    let export = if is_project_path(&target.output) {
        target.check_for_project(conversion.amplify.then_some("--amplify"), &[])?;
        None
    } else {
        Some(target.export(&[])?)
    };

    let [columns, rows] = target.size.map_or([Place::USUAL_SAMPLES; 2], Size::or_square);
    let samples = columns.max(rows).min(MOST_SAMPLES);
    let map = with_bar(|progress| Place { centre, width_m }.open(samples, &source, progress))?;
    map.notes().iter().for_each(note);
    note(format!("what you publish must carry this credit: {}", map.attribution().unwrap_or_default()));
    match export {
        Some(export) => conversion.write(export, map),
        None => save_traced(&map, &centre.to_string(), &target.output, target.force, |it| target.reframe(it)),
    }
}
