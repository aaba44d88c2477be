//! What the streams have to work on: how high the land would stand without them, and how it gives way.

use glam::Vec2;
use ridgeline_terrain::{Field, lerp, smoothstep};

use super::upland::{Bounds, uplift_m};
use crate::generator::{Bedrock, Guide};

/// A quantity that is `usual` in usual ground. The rest are what each trait of the [`Bedrock`] adds to its log.
struct Law {
    usual: f32,
    steepness: f32,
    spacing: f32,
    sharpness: f32,
    hardness: f32,
}

const UPLIFT_CELLS: Law =
    Law { usual: 2.0, steepness: 0.96, spacing: 0.43, sharpness: 0.36, hardness: 0.086 };
const SLOPE: Law = Law { usual: 0.23, steepness: 0.36, spacing: 0.0, sharpness: 0.0, hardness: 0.3 };
const REACH_CELLS: Law = Law { usual: 89.0, steepness: 0.66, spacing: -0.15, sharpness: 1.06, hardness: 0.0 };
const FLOOR_CELLS: Law = Law { usual: 7.0, steepness: 0.0, spacing: 0.0, sharpness: 1.08, hardness: -0.2 };

/// What a standard deviation of a country's own spacing adds to the log of the size of its valleys.
const GRAIN: f32 = 0.35;
/// With a longer reach, streams would eat a range away and leave its crest as a wall.
const LONGEST_REACH_CELLS: f32 = 320.0;
/// No hillside is held to less than this times the guide's own slope.
const GUIDE_SLOPE: f32 = 1.25;
/// Floors are wider or narrower from one province to the next, by this spread of their log.
const FLOOR_SPREAD: f32 = 0.82;
const WIDEST_FLOOR_CELLS: f32 = 12.0;
/// They narrow to nothing between these slopes of the guide, or they would lie as shelves on the side of a range.
const FLOORED_SLOPES: [f32; 2] = [0.13, 0.38];
/// Within this distance of a crest the rock is hard, so that slopes reach its height.
const CORE_SAMPLES: f32 = 1.8;
const CORE_STEEPENING: f32 = 2.1;
const CORE_REACH_CELLS: f32 = 47.0;
/// The upland begins to be free of a crest at the first of these distances, and is by the second.
const FREE_SAMPLES: [f32; 2] = [1.0, 5.0];
/// A tableland's caprock holds its canyons steep and narrow.
const CANYON_SLOPE: f32 = 0.8;
const CANYON_REACH_CELLS: f32 = 140.0;
const CANYON_FLOOR_CELLS: f32 = 0.8;
/// No side canyon reaches further from its river.
pub(crate) const CANYON_CELLS: f32 = 84.0;
/// A side canyon ends at a wall, where it has this reach: near a crest, and in a belt this far from a drawn river. That belt
/// lies within the reach of an edit, or deleting the river would leave the canyon's head as a pit.
const HEADWALL_REACH_CELLS: f32 = 3.0;
const HEADWALL_CREST_SAMPLES: [f32; 2] = [2.0, 4.0];
const HEADWALL_RIVER_SAMPLES: [f32; 3] = [11.0, 15.0, CANYON_CELLS / 4.0];

/// At a quarter of the canvas's size.
pub(super) struct Erodibility {
    /// How far the land would stand over the guide if no stream had cut it.
    pub(super) uplift_m: Field,
    /// From 0 beside a crest or on a tableland, which that upland may not overtop, to 1 away from them.
    pub(super) freedom: Field,
    /// The most that a hillside rises across a cell.
    pub(super) slope_m: Field,
    /// The largest streams climb most of the way to that upland in this distance. Where it is short, valleys are slots
    /// in a plateau. Where it is long, they meet in sharp crests.
    pub(super) reach_cells: Field,
    /// Half the width of the floor of the largest valleys.
    pub(super) floor_cells: Field,
    /// The size of its valleys against the usual.
    pub(super) grain: Field,
    /// From 0 to 1: how far a hard top keeps small streams from cutting back.
    pub(super) caprock: Field,
}

impl Erodibility {
    pub(super) fn of(guide: &Guide, bedrock: &Bedrock, bounds: &Bounds) -> Self {
        let (canvas, countries, size) = (&guide.canvas, &guide.countries, guide.canvas.quarter_size());
        let (floors, tableland) = (countries.field(|it| it.floors), countries.field(|it| it.tableland));
        let (to_crest, fall_m) = (&bounds.crests.distances, guide.fall_m.blurred(1.0));
        let core = to_crest.map(|samples| smoothstep(CORE_SAMPLES, 0.0, samples));
        let each =
            |value: &(dyn Fn((usize, usize)) -> f32 + Sync)| Field::par_from_fn(size, |x, y| value((x, y)));
        let grain = countries.field(|it| (GRAIN * it.valley_spacing).exp());
        let headwalls = headwalls(guide, to_crest);
        let own_m = each(&|at| canvas.step_m * UPLIFT_CELLS.at(bedrock, at));
        Self {
            uplift_m: uplift_m(guide, bedrock, [&own_m, &fall_m, &tableland], bounds),
            freedom: to_crest.zip(&tableland, |samples, tableland| {
                (1.0 - tableland) * smoothstep(FREE_SAMPLES[0], FREE_SAMPLES[1], samples)
            }),
            slope_m: each(&|at| {
                let own_m = canvas.step_m * lerp(SLOPE.at(bedrock, at), CANYON_SLOPE, tableland[at]);
                Vec2::new(own_m, GUIDE_SLOPE * fall_m[at]).length() * lerp(1.0, CORE_STEEPENING, core[at])
            }),
            reach_cells: each(&|at| {
                let own = lerp(
                    REACH_CELLS.at(bedrock, at).min(LONGEST_REACH_CELLS),
                    lerp(CANYON_REACH_CELLS, HEADWALL_REACH_CELLS, headwalls[at]),
                    tableland[at],
                );
                lerp(own, own.min(CORE_REACH_CELLS), core[at]) * grain[at]
            }),
            floor_cells: each(&|at| {
                let own =
                    (floors[at] * FLOOR_CELLS.at(bedrock, at) * (FLOOR_SPREAD * bedrock.silting[at]).exp())
                        .min(WIDEST_FLOOR_CELLS);
                let is_gentle = smoothstep(FLOORED_SLOPES[1], FLOORED_SLOPES[0], fall_m[at] / canvas.step_m);
                lerp(is_gentle * own, CANYON_FLOOR_CELLS, tableland[at]) * grain[at]
            }),
            grain,
            caprock: tableland,
        }
    }
}

/// From 0 to 1: how firmly each sample of a tableland stops its side canyons.
fn headwalls(guide: &Guide, to_crest: &Field) -> Field {
    let ([on_crest, off_crest], [first, full, last]) = (HEADWALL_CREST_SAMPLES, HEADWALL_RIVER_SAMPLES);
    let rivers = guide.rivers.iter().flatten().map(|pin| pin.position);
    guide.canvas.quarter_distances(rivers, last as usize).zip(to_crest, |to_river, to_crest| {
        let in_belt = smoothstep(first, full, to_river) * smoothstep(last, last - 1.0, to_river);
        in_belt.max(smoothstep(off_crest, on_crest, to_crest))
    })
}

impl Law {
    fn at(&self, bedrock: &Bedrock, at: (usize, usize)) -> f32 {
        let log = self.steepness * bedrock.steepness[at]
            + self.spacing * bedrock.valley_spacing[at]
            + self.sharpness * bedrock.sharpness[at]
            + self.hardness * bedrock.hardness[at];
        self.usual * log.exp()
    }
}
