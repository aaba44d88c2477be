//! Cutting and filling the ground to carry roads.

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_terrain::{Cancelled, Heightfield, Progress, Roadway, Terrain, lerp, share_along};

use super::Water;

/// Level ground beside the surface.
const SHOULDER_M: f32 = 1.5;
/// The rise for each metre at the foot of a bank. It steepens from there, so that it always meets the land.
const BANK_SLOPE: f32 = 0.45;

/// Every cut comes before every fill, and each is a bound on the height, so the roads' order is of no account.
/// Water is left as it is.
pub(super) fn grade(
    terrain: &mut Terrain,
    roads: &[Roadway],
    water: &Water,
    progress: &Progress,
) -> Result<(), Cancelled> {
    let (cell_m, lowest_m) = (terrain.ground.cell_m, terrain.sea_level_m + 0.5);
    let stretches: Vec<_> = roads.iter().flat_map(|road| stretches(road, &terrain.ground)).collect();
    let mut graded_m = terrain.ground.heights_m.clone();
    for is_filling in [false, true] {
        for stretch in stretches.iter().filter(|stretch| !(is_filling && stretch.is_bridge)) {
            progress.check()?;
            for at in stretch.samples(&terrain.ground) {
                let place_m = Vec2::new(at.0 as f32, at.1 as f32) * cell_m;
                let Some(Section { level_m, bank_m, kept }) = stretch.section(place_m) else { continue };
                let land_m = terrain.ground.heights_m[at];
                let height_m = if is_filling {
                    let least_m = level_m - bank_m;
                    graded_m[at].max(lerp(least_m, land_m.min(least_m), kept))
                } else {
                    let most_m = (level_m + bank_m).max(lowest_m);
                    graded_m[at].min(lerp(most_m, land_m.max(most_m), kept))
                };
                if height_m != graded_m[at] && !water.is_near(terrain, place_m, 0.25 * cell_m) {
                    graded_m[at] = height_m;
                }
            }
        }
    }
    terrain.ground.heights_m = graded_m;
    Ok(())
}

/// From one point of a road to the next.
struct Stretch {
    ends_m: [Vec3; 2],
    /// Half the width of the level ground.
    bench_m: f32,
    /// How far beyond that its banks may reach.
    reach_m: f32,
    is_bridge: bool,
}

/// A road's earthworks at one place.
struct Section {
    /// The road's level beside it.
    level_m: f32,
    /// How far above or below that a smooth bank would lie.
    bank_m: f32,
    /// The share of the land beyond that bank which stays, and gives it the land's own shapes.
    kept: f32,
}

fn stretches<'a>(road: &'a Roadway, ground: &'a Heightfield) -> impl Iterator<Item = Stretch> + 'a {
    road.points_m.array_windows().enumerate().map(|(index, &ends_m @ [from_m, _])| {
        let depth_m = (ground.height_at_m(from_m.xz()) - from_m.y).abs().min(200.0);
        Stretch {
            ends_m,
            // A road that is narrower than a cell would slip between the samples.
            bench_m: (road.width_m / 2.0 + SHOULDER_M).max(0.75 * ground.cell_m) + 0.25 * ground.cell_m,
            reach_m: 1.6 * depth_m + 3.0 * road.width_m + 2.0 * ground.cell_m,
            is_bridge: road.bridges.iter().any(|bridge| (*bridge.start()..*bridge.end()).contains(&index)),
        }
    })
}

impl Stretch {
    fn samples(&self, ground: &Heightfield) -> impl Iterator<Item = (usize, usize)> + use<> {
        let ([from_m, to_m], room_m) = (self.ends_m.map(|end_m| end_m.xz()), self.bench_m + self.reach_m);
        let [[west, north], [east, south]] =
            [from_m.min(to_m) - room_m, from_m.max(to_m) + room_m].map(|corner_m| {
                (corner_m / ground.cell_m).min(ground.heights_m.span()).to_array().map(|at| at as usize)
            });
        (north..=south).flat_map(move |y| (west..=east).map(move |x| (x, y)))
    }

    fn section(&self, place_m: Vec2) -> Option<Section> {
        let [from_m, to_m] = self.ends_m.map(|end_m| end_m.xz());
        let share = share_along(from_m, to_m, place_m);
        let offset_m = place_m - from_m.lerp(to_m, share);
        // Past its ends the level ground is the next stretch's, which a climbing road has at another height.
        let along = (to_m - from_m).normalize_or_zero();
        let aside_m = (offset_m.perp_dot(along).abs() - self.bench_m).max(0.0);
        // There the bank is steeper than the road, or it would dig under it.
        let grade = (self.ends_m[1].y - self.ends_m[0].y).abs() / from_m.distance(to_m).max(1e-3);
        let beyond_m = Vec2::new(aside_m, (1.5 + grade / BANK_SLOPE) * offset_m.dot(along)).length();
        let kept = beyond_m / self.reach_m;
        let level_m = lerp(self.ends_m[0].y, self.ends_m[1].y, share);
        (kept < 1.0).then(|| Section { level_m, bank_m: BANK_SLOPE * beyond_m / (1.0 - kept), kept })
    }
}
