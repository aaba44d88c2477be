//! The bends of a river. They follow noise that is fixed to the world, so none depends on the river's length.

use std::sync::LazyLock;

use glam::Vec2;

use super::course::aside;
use super::{River, Station};
use crate::shores::Shores;
use crate::{Patch, Seed, Waves, lerp, smoothstep};

/// From one bend to the next like it, and from the middle of its belt to a bend, in widths of the river.
const WAVELENGTH_WIDTHS: f32 = 14.0;
const SWING_WIDTHS: f32 = 2.8;
const LOOPING: f32 = 0.4;
/// Stations are too far apart for tighter bends.
const LEAST_WAVELENGTH_CELLS: f32 = 3.5;
/// A river meanders freely below the first slope. Above the second it keeps this share of its bends.
const MEANDER_SLOPES: [f32; 2] = [0.012, 0.06];
const TORRENT_SHARE: f32 = 0.3;
/// Routing knows only eight directions, so every line also strays by this much, over this length.
const STRAY_CELLS: f32 = 0.45;
const STRAY_WAVELENGTH_CELLS: f32 = 8.0;
/// A valley's side that rises or falls by this much for each metre halves a bend.
const CONFINING_SLOPE: f32 = 0.1;
/// A valley's slope and direction are judged over this many stations to either side.
const HEADING_STATIONS: usize = 6;

static BENDS: LazyLock<Waves> = LazyLock::new(|| Seed::new(0).named("meanders").waves());

/// Swings `river` from side to side, as far as its slope and its valley on `ground` allow. It crosses
/// the water inside `shores` straight.
pub(super) fn meander(river: &mut River, ground: &Patch, shores: Option<&Shores>) {
    let (cell_m, stations) = (ground.footprint.cell_m(), &river.stations);
    let line_m: Vec<_> = stations.iter().map(|station| station.position_m).collect();
    let wavelength_m =
        |station: &Station| (WAVELENGTH_WIDTHS * station.width_m).max(LEAST_WAVELENGTH_CELLS * cell_m);
    let swing_m = |(index, station @ &Station { position_m, width_m, .. }): (usize, &Station)| {
        if shores.is_some_and(|shores| shores.level_at(position_m).is_some()) {
            return 0.0;
        }
        let [above, below] =
            [index.saturating_sub(HEADING_STATIONS), (index + HEADING_STATIONS).min(line_m.len() - 1)]
                .map(|at| stations[at]);
        let slope = (above.level_m - below.level_m) / above.position_m.distance(below.position_m).max(cell_m);
        let freedom = lerp(1.0, TORRENT_SHARE, smoothstep(MEANDER_SLOPES[0], MEANDER_SLOPES[1], slope));
        let swing_m = freedom * SWING_WIDTHS * width_m * bend(position_m, wavelength_m(station))
            + STRAY_CELLS * cell_m * bend(position_m, STRAY_WAVELENGTH_CELLS * cell_m);
        let probe_m =
            aside(&line_m, index, HEADING_STATIONS) * swing_m.signum() * swing_m.abs().max(0.5 * cell_m);
        let rise = (ground.height_at_m(position_m + probe_m) - ground.height_at_m(position_m))
            / probe_m.length().max(1e-3);
        swing_m / (1.0 + rise.abs() / CONFINING_SLOPE)
    };
    let swings_m: Vec<_> = stations.iter().enumerate().map(swing_m).collect();
    let swung_m = |index: usize| {
        let (way, [above, below]) = (
            aside(&line_m, index, HEADING_STATIONS),
            [index.saturating_sub(1), (index + 1).min(line_m.len() - 1)],
        );
        let turning = (swings_m[below] - swings_m[above]) / line_m[above].distance(line_m[below]).max(1e-3);
        // Sliding along the valley toward each crossing opens the bends into loops.
        line_m[index] + swings_m[index] * (way + LOOPING * turning.clamp(-1.5, 1.5) * way.perp())
    };
    let swung_m: Vec<_> = (0..line_m.len()).map(swung_m).collect();
    for (station, position_m) in river.stations.iter_mut().zip(bell_smoothed(&swung_m)) {
        station.position_m = ground.footprint.nearest_m(position_m);
    }
}

/// `line` under a bell of five points. Its ends stay put.
fn bell_smoothed(line: &[Vec2]) -> Vec<Vec2> {
    let mean = |index: usize| {
        let [near, far] = [1, 2].map(|reach| {
            let reach = index.min(line.len() - 1 - index).min(reach);
            line[index - reach] + line[index + reach]
        });
        0.25 * (line[index] + near) + 0.125 * far
    };
    (0..line.len()).map(mean).collect()
}

/// From −2 to 2. Noise of a changing wavelength would race along the river, so
/// this blends the two fixed wavelengths to either side.
pub(crate) fn bend(position_m: Vec2, wavelength_m: f32) -> f32 {
    let octave = wavelength_m.log2();
    let [shorter, longer] = [0.0, 1.0].map(|step| BENDS.at(position_m, (octave.floor() + step).exp2(), 1));
    let share = octave - octave.floor();
    (1.1 * lerp(shorter, longer, share) / share.hypot(1.0 - share)).clamp(-2.0, 2.0)
}
