//! A narrow valley with a brook in it.

use glam::Vec2;

use super::{Bearing, Spine};
use crate::rivers::bend;
use crate::{Patch, River, RiverKind, Station, lerp, line_length, mix, smoothstep, spaced, steadied};

/// From station to station, from side to side of the brook, and down to its water, in widths of the valley.
const STEP: f32 = 0.12;
const BROOK: f32 = 0.09;
const DEPTH: f32 = 0.16;
/// It takes this many widths to reach its depth, and keeps this share of that where it ends on open ground.
const HEAD: f32 = 1.2;
const MOUTH_DEPTH: f32 = 0.15;
/// The brook lies this share of the depth under the floor.
const BRINK: f32 = 0.02;
/// It crosses a hollow on its own silt if that is no deeper than this share of its depth.
const DEEPEST_SILT: f32 = 0.3;
/// Past a lake it gains its depth at this slope.
const OUTFALL_SLOPE: f32 = 0.15;
const LEAST_SLOPE: f32 = 0.003;
/// Its rim is usually this many radii out. Noise of these wavelengths and reaches gives it bays, buttresses and gullies.
const RIM_RADII: f32 = 0.84;
const RAGGEDNESS: [(f32, f32); 3] = [(6.0, 0.14), (2.2, 0.09), (0.8, 0.04)];
/// It changes nothing further than this from its brook.
const REACH_RADII: f32 = 1.3;
const MOST_STATIONS: f32 = 20_000.0;

/// One station of a valley's course, and the land there.
#[derive(Clone, Copy)]
pub struct GorgeSite {
    /// Where it lies.
    pub position_m: Vec2,
    /// The height of the ground before it is cut.
    pub ground_m: f32,
    /// The level that was asked for.
    pub set_m: Option<f32>,
    /// The level of a lake whose bank the valley could cut away.
    pub lake_m: Option<f32>,
}

/// A brook that never rises, and the valley that is cut for it.
pub struct Gorge {
    /// From its source to its mouth. It breaks off where it would stand over the ground.
    pub brooks: Vec<River>,
    floor: Spine,
    radius_m: f32,
}

impl Gorge {
    /// The stations of a valley of `width_m` that was drawn along `line_m`. There are none if it has no length.
    pub fn course_m(line_m: &[Vec2], width_m: f32) -> Vec<Vec2> {
        let length_m = line_length(line_m);
        let wind = |at_m: Vec2| Vec2::from([at_m, at_m.perp()].map(|at_m| bend(at_m, 6.0 * width_m)));
        let course_m = spaced(line_m, (STEP * width_m).max(length_m / MOST_STATIONS));
        steadied(&course_m).into_iter().map(|at_m| at_m + 0.12 * width_m * wind(at_m)).collect()
    }

    /// One along a [course](Self::course_m). It flows from the higher end, and comes down to the level of any `water_m` there.
    pub fn new(
        mut course: Vec<GorgeSite>,
        width_m: f32,
        depth_m: Option<f32>,
        water_m: impl Fn(Vec2) -> Option<f32>,
    ) -> Self {
        let mut ends = [course[0], course[course.len() - 1]].map(|end| (water_m(end.position_m), end));
        let [first_m, last_m] = ends.map(|(met_m, end)| met_m.or(end.set_m).unwrap_or(end.ground_m));
        if first_m < last_m {
            course.reverse();
            ends.reverse();
        }
        let (depth_m, (met_m, mouth)) = (depth_m.unwrap_or(DEPTH * width_m), ends[1]);
        let step_m = course[0].position_m.distance(course[1].position_m);
        let outlet_m = met_m.unwrap_or(mouth.ground_m - MOUTH_DEPTH * depth_m);
        let fall_m = (LEAST_SLOPE * step_m).min(0.5 * (first_m - last_m).abs() / course.len() as f32);
        let (banks_m, brink_m) = (banks_m(&course, OUTFALL_SLOPE * step_m), BRINK * depth_m);
        let (mut level_m, mut lowest_ground_m) = (f32::MAX, f32::MAX);
        let station = |(index, &GorgeSite { position_m, ground_m, set_m, .. }): (usize, &GorgeSite)| {
            let (grown, to_go) =
                (smoothstep(-0.3 * HEAD, HEAD, STEP * index as f32), course.len() - 1 - index);
            let shallowest_m = ground_m - MOUTH_DEPTH * depth_m;
            lowest_ground_m = (lowest_ground_m - fall_m).min(shallowest_m);
            // It keeps above the river that it joins, rather than end in a pit under that.
            let least_m = outlet_m + fall_m * to_go as f32;
            let natural_m = (ground_m - grown * depth_m).min(level_m - fall_m).max(least_m);
            let natural_m = if met_m.is_some() { natural_m } else { natural_m.min(lowest_ground_m) };
            level_m = level_m
                .min(set_m.map_or(natural_m.max(banks_m[index] - brink_m), |set_m| set_m.min(shallowest_m)));
            let width_m = BROOK * width_m * lerp(0.4, 1.0, grown);
            Station { position_m, level_m, brink_m: level_m + brink_m, width_m }
        };
        let stations: Vec<_> = course.iter().enumerate().map(station).collect();
        let floor = Spine::new(stations.iter().map(|it| (it.position_m, it.brink_m)).collect());
        let sited: Vec<_> = stations.into_iter().zip(course).collect();
        let is_aloft =
            |(it, site): &(Station, GorgeSite)| it.level_m > site.ground_m + DEEPEST_SILT * depth_m;
        let brook = |run: &[(Station, _)]| River {
            kind: RiverKind::Drawn,
            stations: run.iter().map(|it| it.0).collect(),
        };
        let brooks = sited.split(is_aloft).filter(|run| run.len() > 1).map(brook).collect();
        Self { brooks, floor, radius_m: 0.5 * width_m }
    }

    /// Lowers `ground` to its floor. The sides keep a share of their own shapes, which grows toward the rim.
    pub fn cut(&self, Patch { footprint, heights_m }: &mut Patch, sea_level_m: f32) {
        for (at, bearing) in self.floor.bearings(footprint, REACH_RADII * self.radius_m) {
            heights_m[at] = self.cut_m(footprint.position_m(at), bearing, heights_m[at], sea_level_m);
        }
    }

    /// What that makes of `height_m` at one place.
    pub fn height_at_m(&self, position_m: Vec2, height_m: f32, sea_level_m: f32) -> f32 {
        let bearing = self.floor.bearing(position_m, REACH_RADII * self.radius_m);
        bearing.map_or(height_m, |bearing| self.cut_m(position_m, bearing, height_m, sea_level_m))
    }

    fn cut_m(&self, position_m: Vec2, bearing: Bearing, height_m: f32, sea_level_m: f32) -> f32 {
        // Noise that is read near the brook changes slowly up the side, so its shapes run down it.
        let read_m = position_m + 0.45 * bearing.way_m;
        let strays = RAGGEDNESS.map(|(wavelength, reach)| reach * bend(read_m, wavelength * self.radius_m));
        let rim = (RIM_RADII + strays.iter().sum::<f32>()).min(REACH_RADII - BROOK);
        let inward = smoothstep(rim, -0.5 * rim, bearing.distance_m / self.radius_m - BROOK);
        let floor_m = bearing.value.max(sea_level_m + 0.02).min(height_m);
        mix(height_m, floor_m, inward / smoothstep(1.0, -0.5, 0.0))
    }
}

/// The least level at each site of `course` that leaves the lakes their banks. It falls by `outfall_m` a site past one.
fn banks_m(course: &[GorgeSite], outfall_m: f32) -> Vec<f32> {
    let (mut bank_m, mut lowest_m) = (f32::MIN, f32::MAX);
    let past_lakes = |site: &GorgeSite| {
        lowest_m = lowest_m.min(site.ground_m);
        bank_m = (bank_m - outfall_m).max(site.lake_m.unwrap_or(f32::MIN)).min(lowest_m);
        bank_m
    };
    let mut banks_m: Vec<_> = course.iter().map(past_lakes).collect();
    // A brook never rises, so it must keep that level on its way there too.
    for index in (1..banks_m.len()).rev() {
        banks_m[index - 1] = banks_m[index - 1].max(banks_m[index]);
    }
    banks_m
}
