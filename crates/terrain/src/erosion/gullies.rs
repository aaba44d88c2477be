//! One octave of valleys, cut by the water that runs on the slopes.

use super::runoff::runoff;
use crate::{Cancelled, Field, Footprint, Progress, Seed, lerp};

const ROUNDS: usize = 2;
/// The share of the relief that outlasts a round. With less, slopes look combed; with more, noisy.
const LASTING: f32 = 0.25;
/// The heights of the first bumps and of the cuts, against the depth that is asked for.
const BUMPS: f32 = 3.0;
const CUTS: f32 = 6.0;
/// The blurs between which the new octave lies. What is wider is given back, so the land keeps its shape.
const OCTAVE_CELLS: [f32; 2] = [0.5, 1.4];

/// How far the ground sinks or rises to make the next finer valleys, which are about `depth_m` deep.
///
/// Random bumps, two cells of `footprint` apart, tell the water where to start. A gully that has formed
/// gathers more water in the next round, and captures its neighbours. Cutting follows the stream-power law:
/// `depth_m` brings the slope, and the runoff the discharge.
pub(crate) fn gullies(
    heights_m: &Field,
    depth_m: &Field,
    footprint: &Footprint,
    progress: &Progress,
) -> Result<Field, Cancelled> {
    // The document's seed has no part in this, so that locked land keeps its detail.
    let mut relief_m = Seed::new(0).named("gullies").grains(footprint, 2.0);
    relief_m.update(depth_m, |noise, depth_m| BUMPS * noise * depth_m);
    for round in 1..=ROUNDS {
        let mut power = runoff(&(heights_m + &relief_m), |_| 1.0, progress)?;
        // A trunk stream is near its base level already, and cuts little faster than a gully.
        power.cells_mut().iter_mut().for_each(|water| *water /= *water + 1.0);
        let [mut cut_m, around] = OCTAVE_CELLS.map(|sigma_cells| power.blurred(sigma_cells));
        cut_m.update(&around, |power, around| CUTS * (power - around));
        cut_m.update(depth_m, |cut, depth_m| cut * depth_m);
        relief_m.update(&cut_m, |relief_m, cut_m| lerp(-cut_m, relief_m, LASTING));
        progress.reach(round as f32 / ROUNDS as f32)?;
    }
    Ok(relief_m)
}
