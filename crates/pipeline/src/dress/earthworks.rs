//! Cutting and filling the ground to carry roads.

use glam::{Vec2, Vec3, Vec3Swizzles};
use ridgeline_terrain::{Cancelled, Field, Patch, Progress, Roadway, lerp};

use super::Water;
use super::hairpins::{WALL_SLOPE, folds};

/// Level ground beside the surface.
const SHOULDER_M: f32 = 1.5;
/// The rise for each metre at the foot of a bank. It steepens from there, so that it always meets the land.
const BANK_SLOPE: f32 = 0.45;
/// The bank of one leg of a road can bury another that is up to this many widths away.
const OVERLOOKING_WIDTHS: f32 = 8.0;

/// The cuttings and banks of a map's roads, for ground of any size.
#[derive(Default)]
pub(crate) struct Earthworks {
    stretches: Vec<RoadSegment>,
    water: Option<Water>,
}

impl Earthworks {
    /// Those of `roads`, which were designed on `plan`.
    pub(super) fn of(roads: &[Roadway], plan: &Patch, water: Water) -> Self {
        Self { stretches: roads.iter().flat_map(|road| stretches(road, plan)).collect(), water: Some(water) }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.stretches.is_empty()
    }

    /// Every cut comes before every fill, and each is a bound on the height, so the roads' order is of no
    /// account. Water is left as it is.
    pub(crate) fn grade(
        &self,
        Patch { footprint, heights_m }: &mut Patch,
        lakes: Option<&Field>,
        sea_level_m: f32,
        progress: &Progress,
    ) -> Result<(), Cancelled> {
        let (cell_m, lowest_m, mut graded_m) = (footprint.cell_m(), sea_level_m + 0.5, heights_m.clone());
        let is_wet = |at| {
            heights_m[at] <= sea_level_m
                || lakes.is_some_and(|lakes| lakes[at] > 0.3)
                || self
                    .water
                    .iter()
                    .any(|water| water.has_river_near(footprint.position_m(at), 0.25 * cell_m))
        };
        for is_filling in [false, true] {
            for stretch in self.stretches.iter().filter(|stretch| !(is_filling && stretch.is_bridge)) {
                progress.check()?;
                // A road that is narrower than a cell would slip between the samples.
                let bench_m = stretch.bench_m.max(0.75 * cell_m) + 0.25 * cell_m;
                let reach_m = stretch.reach_m + 2.0 * cell_m;
                for (at, way_m, share) in
                    footprint.samples_near(stretch.ends_m.map(|end_m| end_m.xz()), bench_m + reach_m)
                {
                    let Some(Section { level_m, bank_m, kept }) =
                        stretch.section(way_m, share, bench_m, reach_m)
                    else {
                        continue;
                    };
                    let height_m = if is_filling {
                        let least_m = level_m - bank_m;
                        graded_m[at].max(lerp(least_m, heights_m[at].min(least_m), kept))
                    } else {
                        let most_m = (level_m + bank_m).max(lowest_m);
                        graded_m[at].min(lerp(most_m, heights_m[at].max(most_m), kept))
                    };
                    if height_m != graded_m[at] && !is_wet(at) {
                        graded_m[at] = height_m;
                    }
                }
            }
        }
        // A wall holds back the bank of the leg above.
        for stretch in self.stretches.iter().filter(|stretch| stretch.is_overlooked) {
            let (line_m, bench_m) = (stretch.ends_m.map(|end_m| end_m.xz()), stretch.bench_m.max(cell_m));
            let along = (line_m[1] - line_m[0]).normalize_or_zero();
            for (at, way_m, share) in footprint.samples_near(line_m, bench_m + stretch.reach_m) {
                let beyond_m =
                    Vec2::new((way_m.perp_dot(along).abs() - bench_m).max(0.0), way_m.dot(along)).length();
                let wall_m = WALL_SLOPE * beyond_m / (1.0 - beyond_m / stretch.reach_m).max(1e-3);
                let most_m = lerp(stretch.ends_m[0].y, stretch.ends_m[1].y, share) + wall_m;
                if graded_m[at] > most_m.max(lowest_m) && !is_wet(at) {
                    graded_m[at] = most_m.max(lowest_m);
                }
            }
        }
        *heights_m = graded_m;
        Ok(())
    }
}

/// From one point of a road to the next.
struct RoadSegment {
    ends_m: [Vec3; 2],
    /// Half the width of the level ground.
    bench_m: f32,
    /// How far beyond that its banks may reach.
    reach_m: f32,
    is_bridge: bool,
    /// Whether another leg of its road passes close above it.
    is_overlooked: bool,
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

fn stretches<'a>(road: &'a Roadway, ground: &'a Patch) -> impl Iterator<Item = RoadSegment> + 'a {
    let (line_m, mut is_overlooked): (Vec<_>, Vec<_>) =
        road.points_m.iter().map(|point_m| (point_m.xz(), false)).unzip();
    for ([earlier, later], apart_m) in
        folds(&line_m, line_m[0].distance(line_m[1]), OVERLOOKING_WIDTHS * road.width_m)
    {
        let rise_m = road.points_m[later].y - road.points_m[earlier].y;
        let lower = if rise_m > 0.0 { earlier } else { later };
        is_overlooked[lower] |=
            rise_m.abs() > BANK_SLOPE * (apart_m - road.width_m - 2.0 * SHOULDER_M).max(0.0);
    }
    road.points_m.array_windows().enumerate().map(move |(index, &ends_m @ [from_m, _])| {
        let depth_m = (ground.height_at_m(from_m.xz()) - from_m.y).abs().min(200.0);
        RoadSegment {
            ends_m,
            bench_m: road.width_m / 2.0 + SHOULDER_M,
            // Detail may take the ground a part of the plan's cell further from the road.
            reach_m: 1.6 * depth_m + 3.0 * road.width_m + (0.4 * ground.footprint.cell_m()).min(60.0),
            is_bridge: road.bridges.iter().any(|bridge| (*bridge.start()..*bridge.end()).contains(&index)),
            is_overlooked: is_overlooked[index] || is_overlooked[index + 1],
        }
    })
}

impl RoadSegment {
    /// At `offset_m` from the point that is `share` of the way along it.
    fn section(&self, offset_m: Vec2, share: f32, bench_m: f32, reach_m: f32) -> Option<Section> {
        let [from_m, to_m] = self.ends_m.map(|end_m| end_m.xz());
        // Past its ends the level ground is the next stretch's, which a climbing road has at another height.
        let along = (to_m - from_m).normalize_or_zero();
        let aside_m = (offset_m.perp_dot(along).abs() - bench_m).max(0.0);
        // There the bank is steeper than the road, or it would dig under it.
        let grade = (self.ends_m[1].y - self.ends_m[0].y).abs() / from_m.distance(to_m).max(1e-3);
        let beyond_m = Vec2::new(aside_m, (1.5 + grade / BANK_SLOPE) * offset_m.dot(along)).length();
        let kept = beyond_m / reach_m;
        let level_m = lerp(self.ends_m[0].y, self.ends_m[1].y, share);
        (kept < 1.0).then(|| Section { level_m, bank_m: BANK_SLOPE * beyond_m / (1.0 - kept), kept })
    }
}
