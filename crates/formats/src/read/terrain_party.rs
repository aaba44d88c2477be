//! The README that terrain.party puts beside its heightmaps, which is all that gives their scale.

use std::fs;
use std::path::Path;

use glam::DVec2;

use crate::atomic::folder_of;
use crate::geo;
use crate::levels::{Guess, Levels};
use crate::raster::{Numbers, Raster};
use crate::text::text_of;

const SIZE: [usize; 2] = [1081; 2];
const LEVELS_PER_GAME_M: f32 = 64.0;
/// Taller land is squeezed until its top is at this height in the game.
const HIGHEST_GAME_M: f32 = 984.0;
const MOST_README_BYTES: u64 = 1 << 16;

/// Gives `raster`, which was read from `path`, the scale of its README if it has one.
pub(super) fn scale(raster: &mut Raster, path: &Path) {
    if let (Numbers::Levels(levels), SIZE) = (raster.numbers, raster.samples.size())
        && let Some((levels, cell_m)) = readme_of(path).and_then(|readme| with_readme(levels, &readme))
    {
        (raster.numbers, raster.spacing_m) = (Numbers::Levels(levels), Some([cell_m; 2]));
    }
}

/// In lower case, on one line. A folder may hold several places, so it must be about this map's.
fn readme_of(path: &Path) -> Option<String> {
    let letters = |text: &str| text.replace("%20", "").replace(|it: char| !it.is_alphanumeric(), "");
    let map_name = letters(&path.file_stem()?.to_string_lossy().to_lowercase());
    fs::read_dir(folder_of(path)).ok()?.flatten().find_map(|entry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let text =
            name.contains("readme").then(|| text_of(&entry.path(), MOST_README_BYTES))??.to_lowercase();
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let place = letters(between(&text, "terrain.party/api/export?name=", "&")?);
        (name.starts_with("readme") || map_name.contains(&place)).then_some(text)
    })
}

fn with_readme(mut levels: Levels, readme: &str) -> Option<(Levels, f32)> {
    let number = |before, after| {
        let number: f32 = between(readme, before, after)?.trim().parse().ok()?;
        (number.abs() < 20_000.0).then_some(number)
    };
    let (lowest_m, highest_m) = (number("ranging from ", " ")?, number(" through ", " ")?);
    let black_m =
        number("such that ", "m").zip(number("is equal to ", "m")).map_or(0.0, |(real, game)| real - game);
    let squeeze =
        if readme.contains("were compressed") { (highest_m - black_m) / HIGHEST_GAME_M } else { 1.0 };
    let white_m = black_m + squeeze.max(1.0) * f32::from(u16::MAX) / LEVELS_PER_GAME_M;

    let corners = between(readme, "box=", " ")?.split(',').map(|degrees| degrees.parse().ok());
    let [_, north_deg, _, south_deg] = corners.collect::<Option<Vec<f64>>>()?.try_into().ok()?;
    let step_deg = DVec2::Y * (north_deg - south_deg) / (SIZE[1] - 1) as f64;
    let cell_m = geo::ground_m(step_deg, 0.0, geo::EARTH_RADIUS_M) as f32;

    levels.guess = Guess::Readme([black_m, white_m]);
    // Where the land comes down to the sea, what is missing is the sea.
    levels.zero_m =
        readme.contains("have some missing data").then_some(if lowest_m <= 0.0 { 0.0 } else { f32::NAN });
    (0.01..1e5).contains(&cell_m).then_some((levels, cell_m))
}

fn between<'a>(text: &'a str, before: &str, after: &str) -> Option<&'a str> {
    Some(text.split_once(before)?.1.split_once(after)?.0)
}
