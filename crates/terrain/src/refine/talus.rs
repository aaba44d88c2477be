//! Fallen rock under cliffs.

use super::runoff::runoff;
use super::slopes::falls;
use crate::{Cancelled, Field, Heightfield, Progress, smoothstep};

/// Rock starts to fall from ground of the first slope (39°), and falls freely from the second (52°).
const CLIFF_SLOPES: [f32; 2] = [0.8, 1.3];
/// All of it comes to rest below the first slope (31°), and none above the second.
const REPOSE_SLOPES: [f32; 2] = [0.6, 0.9];
/// It stops on the hillside, and thins out toward a valley's floor between these slopes.
const TOE_SLOPES: [f32; 2] = [0.1, 0.35];
/// The rockfall, as a share of what a cliff sheds, that half covers the ground.
const HALF_COVER: f32 = 0.15;
/// Talus fills this share of the hollow under a cliff, and stands above that by this share of a cell.
const FILL: f32 = 0.8;
const CONE_CELLS: f32 = 0.12;
/// How much shallower gullies are on talus.
const SHELTER: f32 = 0.75;
/// The share of the cover that lasts from one doubling to the next.
const LASTING: f32 = 0.8;

/// The loose rock on one map, as that grows finer.
#[derive(Default)]
pub(super) struct Talus {
    /// How much of each sample it covers, from 0 to 1.
    cover: Option<Field>,
}

impl Talus {
    /// Lets rock fall from the cliffs of `ground`. Returns its depth at their feet, in cones under the chutes.
    pub(super) fn heap(&mut self, ground: &Heightfield, progress: &Progress) -> Result<Field, Cancelled> {
        let Heightfield { heights_m, cell_m } = ground;
        let slope = falls(heights_m).blurred(1.0).map(|fall_m| fall_m / cell_m);
        let shed = |cell| smoothstep(CLIFF_SLOPES[0], CLIFF_SLOPES[1], slope[cell]);
        let mut cover = runoff(heights_m, shed, progress)?;
        cover.update(&slope, |fallen, slope| {
            smoothstep(REPOSE_SLOPES[1], REPOSE_SLOPES[0], slope)
                * smoothstep(TOE_SLOPES[0], TOE_SLOPES[1], slope)
                * fallen
                / (fallen + HALF_COVER)
        });
        let mut depth_m = heights_m.blurred(1.5);
        depth_m.update(heights_m, |smooth_m, height_m| {
            FILL * (smooth_m - height_m).max(0.0) + CONE_CELLS * cell_m
        });
        depth_m.update(&cover, |depth_m, cover| depth_m * cover);

        cover = cover.blurred(0.6);
        if let Some(earlier) = &self.cover {
            cover.update(&earlier.resampled(cover.size()), |cover, earlier| cover.max(LASTING * earlier));
        }
        self.cover = Some(cover);
        Ok(depth_m.blurred(0.9))
    }

    /// Makes gullies of `depth_m` shallower where loose rock would choke them.
    pub(super) fn shelter(&self, depth_m: &mut Field) {
        if let Some(cover) = &self.cover {
            depth_m.update(cover, |depth_m, cover| depth_m * (1.0 - SHELTER * cover));
        }
    }
}
