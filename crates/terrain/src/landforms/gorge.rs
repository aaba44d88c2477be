//! A narrow valley with a brook in it.

use glam::Vec2;

use super::grade::{BROOK, GorgeSite, Grade, STEP};
use super::{Bearing, Spine};
use crate::rivers::bend;
use crate::{Patch, River, line_length, mix, smoothstep, spaced, steadied};

/// Down to its water, in widths of the valley.
const DEPTH: f32 = 0.16;
const LEAST_SLOPE: f32 = 0.003;
/// Its rim is usually this many radii out. Noise of these wavelengths and reaches gives it bays, buttresses and gullies.
const RIM_RADII: f32 = 0.84;
const RAGGEDNESS: [(f32, f32); 3] = [(6.0, 0.14), (2.2, 0.09), (0.8, 0.04)];
/// It changes nothing further than this from its brook.
const REACH_RADII: f32 = 1.3;
const MOST_STATIONS: f32 = 20_000.0;

/// A brook that never rises, and the valley that is cut for it.
pub struct Gorge {
    /// From its source to its mouth. There are two if it crosses ground that is lower than the water it runs to.
    pub brooks: Vec<River>,
    floors: Vec<Spine>,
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

    /// One along a [course](Self::course_m). It flows from the higher end, and comes down to the level of any water that
    /// is `met_m` there.
    pub fn new(
        mut course: Vec<GorgeSite>,
        width_m: f32,
        depth_m: Option<f32>,
        mut met_m: [Option<f32>; 2],
    ) -> Self {
        let [first_m, last_m] = [(met_m[0], course[0]), (met_m[1], course[course.len() - 1])]
            .map(|(met_m, end)| met_m.or(end.set_m).unwrap_or(end.ground_m));
        if first_m < last_m {
            course.reverse();
            met_m.reverse();
        }
        let step_m = course[0].position_m.distance(course[1].position_m);
        let fall_m = (LEAST_SLOPE * step_m).min(0.5 * (first_m - last_m).abs() / course.len() as f32);
        let grade = Grade { width_m, depth_m: depth_m.unwrap_or(DEPTH * width_m), step_m, fall_m };
        let parts = grade.parts(&course, met_m[1]).into_iter().filter(|(part, _)| part.len() > 1);
        let brooks: Vec<_> = parts.map(|(part, met_m)| grade.brook(part, met_m)).collect();
        let floor =
            |brook: &River| Spine::new(brook.stations.iter().map(|it| (it.position_m, it.brink_m)).collect());
        Self { floors: brooks.iter().map(floor).collect(), brooks, radius_m: 0.5 * width_m }
    }

    /// Lowers `ground` to its floor. The sides keep a share of their own shapes, which grows toward the rim.
    pub fn cut(&self, Patch { footprint, heights_m }: &mut Patch, sea_level_m: f32) {
        for (at, bearing) in
            self.floors.iter().flat_map(|it| it.bearings(footprint, REACH_RADII * self.radius_m))
        {
            heights_m[at] = self.cut_m(footprint.position_m(at), bearing, heights_m[at], sea_level_m);
        }
    }

    /// What that makes of `height_m` at one place.
    pub fn height_at_m(&self, position_m: Vec2, height_m: f32, sea_level_m: f32) -> f32 {
        let bearings =
            self.floors.iter().filter_map(|it| it.bearing(position_m, REACH_RADII * self.radius_m));
        bearings.fold(height_m, |height_m, bearing| self.cut_m(position_m, bearing, height_m, sea_level_m))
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
