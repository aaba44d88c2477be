//! Cliffs and plateaus: a ragged face, with talus under it and high ground behind.

use glam::{Vec2, Vec3};

use super::relief::{SHAPES, charted};
use super::{Pond, Relief, Spine, Surroundings};
use crate::zone::inside_m;
use crate::{
    Field, Footprint, Station, bounds, lerp, line_length, share_along, smoothstep, soft_clamped, spaced,
};

const CHART_SAMPLES: f32 = 320.0;
const MOST_SEGMENTS: f32 = 160.0;
/// A long cliff is cut into stretches of about this many widths.
const STRETCH_WIDTHS: f32 = 80.0;
const MOST_STRETCHES: usize = 24;
/// Each has this many steps of its own, and then shares some with the next.
const STRETCH_STEPS: usize = 150;
const JOINT_STEPS: usize = 6;
/// A cliff's end falls away over this many heights.
const TAPER: f32 = 3.0;
/// Half the run of the face, and the run of the talus in front of it, in heights.
const FACE: f32 = 0.15;
const TALUS: f32 = 0.8;
/// The share of the height that is talus, at least and at most.
const TALUS_SHARES: [f32; 2] = [0.22, 0.48];
/// How far the face strays in bays, in buttresses and in ribs, in heights.
const BAYS: f32 = 0.13;
const BUTTRESSES: f32 = 0.13;
const RIBS: f32 = 0.035;
/// Nothing of it lies further in front of its line than this many heights.
pub(super) const FOOT: f32 = 1.5;
/// A river that falls over a cliff is raised to its lip for up to this many widths upstream, at this slope.
const BACKWATER: f32 = 2.2;
const BACKWATER_SLOPE: f32 = 0.006;
/// The pool under a fall starts where this share of the height is left, and is this many radii long.
const POOL_FOOT: f32 = 0.06;
const POOL_RADII: f32 = 3.0;
/// How much of the ground's own relief a plateau's top keeps, and the most that it rolls, in heights.
const TOP_RELIEF: f32 = 0.15;
const TOP_ROLL: f32 = 0.04;
/// The share of the small shapes that it loses, away from streams.
const TOP_HEALING: f32 = 0.4;

impl Relief {
    /// The charts of a longer cliff would be too coarse to hold its height.
    pub const LONGEST_CLIFF_WIDTHS: f32 = 2000.0;

    /// A cliff of `rise_m` along `line_m`, whose high ground lies to the left and falls away over `width_m`.
    /// One chart could not hold a very long one, so that is made of stretches which add up to it.
    pub fn cliffs(line_m: &[Vec2], rise_m: f32, width_m: f32, around: &Surroundings<'_>) -> Vec<Self> {
        let length_m = line_length(line_m);
        let is_closed = length_m > 0.0 && line_m.first() == line_m.last();
        let count =
            ((length_m / (STRETCH_WIDTHS * width_m.max(FOOT * rise_m))).ceil() as usize).min(MOST_STRETCHES);
        if count < 2 {
            return vec![Self::cliff(line_m, [is_closed; 2], 0.0, rise_m, width_m, around)];
        }
        let step_m = length_m / (count * STRETCH_STEPS) as f32;
        // A shade longer, so that rounding adds no step.
        let mut points_m = spaced(line_m, 1.0001 * step_m);
        if is_closed {
            points_m.extend_from_within(1..=JOINT_STEPS);
        }
        let stretch = |index: usize| {
            let onward_m = &points_m[index * STRETCH_STEPS..];
            let line_m = &onward_m[..onward_m.len().min(STRETCH_STEPS + JOINT_STEPS + 1)];
            let run_on = [index > 0, index + 1 < count].map(|is_inner| is_inner || is_closed);
            Self::cliff(line_m, run_on, JOINT_STEPS as f32 * step_m, rise_m, width_m, around)
        };
        (0..count).map(stretch).collect()
    }

    /// One stretch. Each end that must `run_on` fades into the next stretch over `joint_m`, and any other falls away.
    fn cliff(
        line_m: &[Vec2],
        run_on: [bool; 2],
        joint_m: f32,
        rise_m: f32,
        width_m: f32,
        around: &Surroundings<'_>,
    ) -> Self {
        let line_m = evened(line_m, 0.05 * width_m);
        let falls = upstream_of_falls(&line_m, BACKWATER * width_m, around);
        let places_m = falls.iter().flat_map(|stations| stations.iter().map(|it| it.position_m));
        let chart = around.chart(
            bounds(line_m.iter().copied().chain(places_m)),
            width_m.max(FOOT * rise_m),
            CHART_SAMPLES,
        );

        let length_m = (line_m.len() - 1) as f32 * line_m[0].distance(line_m[1]);
        let (left_m, along) = beside(&line_m, &chart);
        let to_end_m = |along: f32, is_joint: bool| {
            let ends =
                [along, 1.0 - along].into_iter().zip(run_on).filter(|&(_, runs_on)| runs_on == is_joint);
            ends.map(|(share, _)| share * length_m).fold(f32::INFINITY, f32::min)
        };
        let taper_m = (0.25 * length_m).min(TAPER * rise_m);
        let ends = along.map(|along| smoothstep(0.0, taper_m, to_end_m(along, false)));
        let mut heights_m = charted(&chart, |at_m, at| {
            // Behind the face its ends draw in, so that the high ground is a rounded swell.
            let from_end = (to_end_m(along[at], false) / (0.5 * length_m).min(width_m)).min(1.0);
            let back_m = width_m * (0.3 + 0.65 * (from_end * (2.0 - from_end)).sqrt());
            let skyline = 1.0 + 0.05 * SHAPES.at(at_m.perp(), 14.0 * rise_m, 2);
            rise_m * skyline * ends[at] * smoothstep(back_m, 0.15 * back_m, left_m[at].abs())
        })
        .blurred((0.1 * width_m / chart.cell_m()).clamp(0.3, 1.5));
        falls.into_iter().for_each(|stations| back_up(stations, &mut heights_m, &chart, width_m));
        if joint_m > 0.0 {
            heights_m
                .update(&along, |height_m, along| height_m * smoothstep(0.0, joint_m, to_end_m(along, true)));
        }
        scarp(chart, width_m, rise_m, [left_m, heights_m], around)
    }

    /// A plateau inside `outline_m`. Its top is at `top_m`, or else `rise_m` over the mean of the ground.
    pub fn plateau(outline_m: &[Vec2], rise_m: f32, top_m: Option<f32>, around: &Surroundings<'_>) -> Self {
        let corners_m @ [least_m, most_m] = bounds(outline_m.iter().copied());
        let across_m = (most_m - least_m).max_element().max(rise_m);
        let chart = around.chart(corners_m, FOOT * rise_m + 0.1 * across_m, 0.6 * CHART_SAMPLES);
        let outline_m = evened(&[outline_m, &outline_m[..1]].concat(), chart.cell_m());
        let (inside_m, ground_m) =
            (inside_m(&outline_m, &chart, 0.25 * across_m + 2.0 * rise_m), (around.land)(chart).heights_m);

        // The beds of the streams that ran there would show on its top.
        let healed_m = ground_m.blurred(4.0);
        let weights = inside_m.map(|inside_m| f32::from(inside_m > -chart.cell_m()) + 1e-9);
        let mean_m = (&ground_m * &weights).mean() / weights.mean();
        let (is_set, top_m, roll_m) = (top_m.is_some(), top_m.unwrap_or(mean_m + rise_m), TOP_ROLL * rise_m);
        let heights_m = charted(&chart, |at_m, at| {
            let own_m =
                TOP_RELIEF * (healed_m[at] - mean_m) + 0.6 * roll_m * SHAPES.at(at_m, 1.2 * across_m, 5);
            (top_m + soft_clamped(own_m, roll_m) - healed_m[at]).max(0.0)
        });
        // Promontories are round, and the alcoves between them are sharp.
        let bay_m = (0.06 * across_m).min(0.55 * rise_m);
        let inside_m = charted(&chart, |at_m, at| {
            inside_m[at] + bay_m * (SHAPES.at(at_m, 13.0 * bay_m, 2).abs().min(1.8) - 0.8)
        });
        let mut top = inside_m.map(|inside_m| TOP_HEALING * smoothstep(0.0, 0.5 * rise_m, inside_m));
        for &[from, to] in around.rivers.iter().flat_map(|river| river.stations.array_windows()) {
            let bed_m = to.width_m + 2.0 * chart.cell_m();
            for (at, way_m, _) in chart.samples_near([from.position_m, to.position_m], 2.0 * bed_m) {
                top[at] = top[at].max(
                    smoothstep(0.0, 0.5 * rise_m, inside_m[at])
                        * smoothstep(2.0 * bed_m, bed_m, way_m.length()),
                );
            }
        }
        scarp(chart, across_m, rise_m, [inside_m, heights_m], around)
            .filling_lakes()
            .uniting(is_set)
            .covering(&ground_m, healed_m, top, around)
    }
}

/// A face of about `rise_m`, from how far `behind_m` it each sample lies and the `heights_m` of the ground behind it.
pub(super) fn scarp(
    chart: Footprint,
    size_m: f32,
    rise_m: f32,
    [behind_m, heights_m]: [Field; 2],
    around: &Surroundings<'_>,
) -> Relief {
    let behind_m = charted(&chart, |at_m, at| {
        behind_m[at] + BAYS * rise_m * SHAPES.at(at_m, 9.0 * rise_m, 1).clamp(-2.0, 2.0)
    });
    let mut talus = charted(&chart, |at_m, _| {
        lerp(TALUS_SHARES[0], TALUS_SHARES[1], smoothstep(-1.5, 1.5, SHAPES.at(-at_m, 4.0 * rise_m, 1)))
    });
    let behind = |station: &Station| behind_m.sample(chart.cells_at(station.position_m)) / rise_m;
    let mut falls = Vec::new();
    for river in around.spared_rivers().flat_map(|river| river.parts(|it| chart.contains(it.position_m, 0.0)))
    {
        for (index, [above, lip]) in river.stations.array_windows().enumerate() {
            if behind(above) > 0.0 && behind(lip) <= 0.0 {
                // The river carries the talus off.
                for (at, way_m, _) in chart.samples_near([lip.position_m; 2], 2.0 * FOOT * rise_m) {
                    talus[at] *= smoothstep(0.9 * rise_m, 1.8 * rise_m, way_m.length());
                }
                let top = river.stations[..=index].iter().rposition(|it| behind(it) > 0.5);
                falls.push(river.stations[top.unwrap_or(index)..].to_vec());
            }
        }
    }
    let form = move |at_m, Vec3 { x: behind_m, y: height_m, z: talus }, cell_m: f32| {
        height_m.max(0.0) * profile(at_m, behind_m / rise_m, talus, rise_m, cell_m)
    };
    let mut relief = Relief::new(chart, size_m, vec![behind_m, heights_m, talus], around, form);
    // A river that leaves by a gorge has no fall.
    falls.retain(|stations| relief.rise_at_m(stations[0].position_m) > 0.2 * rise_m);
    // One that winds along the face crosses its line several times in one fall.
    falls.dedup();
    relief.pools = falls.iter().filter_map(|stations| plunge_pool(stations, &relief, rise_m)).collect();
    relief
}

/// The pool under a `scarp` of `rise_m` and its level, for a river that runs by `stations` from the top of its fall.
fn plunge_pool(stations: &[Station], scarp: &Relief, rise_m: f32) -> Option<(Pond, f32)> {
    let radius_m = (1.5 * stations[0].width_m).max(0.22 * rise_m);
    let is_on_face = |&at_m: &Vec2| scarp.rise_at_m(at_m) > POOL_FOOT * rise_m;
    let foot = (1..stations.len()).find(|&index| !is_on_face(&stations[index].position_m))?;
    let is_near = |it: &&Station| it.position_m.distance(stations[foot].position_m) < POOL_RADII * radius_m;
    let outlet = (foot + stations[foot..].iter().take_while(is_near).count()).min(stations.len() - 1);
    // Stations can be further apart than the face is wide.
    let line_m: Vec<_> = stations[foot - 1..=outlet].iter().map(|it| it.position_m).collect();
    let course_m: Vec<_> = spaced(&line_m, 0.1 * radius_m).into_iter().skip_while(is_on_face).collect();
    let level_m = stations[outlet].level_m + scarp.rise_at_m(stations[outlet].position_m);
    // A wider bank would cut into the lip, and a narrower one would wall a wide pool in.
    let bank_m = (FACE * rise_m).max(0.3 * radius_m);
    (course_m.len() > 1).then(|| (Pond::plunge_pool(&course_m, radius_m, bank_m), level_m))
}

/// The share of its height that a scarp has `behind` its line, which is in heights.
fn profile(at_m: Vec2, behind: f32, talus: f32, rise_m: f32, cell_m: f32) -> f32 {
    // A face that is narrower than two cells would show their steps.
    let half = FACE.hypot(0.9 * cell_m / rise_m);
    if behind.abs() > half + TALUS + 2.0 * BUTTRESSES {
        return f32::from(behind > 0.0);
    }
    let noise = |heights: f32, octaves| {
        SHAPES.at(at_m, heights * rise_m, octaves).clamp(-2.0, 2.0)
            * smoothstep(0.25, 0.08, cell_m / (heights * rise_m))
    };
    let (buttress, rib) = (BUTTRESSES * (noise(3.0, 1).abs() - 0.7), RIBS * noise(0.8, 2));
    // Two tiers that stray apart leave a ledge here and there.
    let ledge = 0.07 * noise(2.1, 1);
    let tier = |shift: f32| smoothstep(-0.75 * half, 0.75 * half, behind + buttress + rib + shift);
    let face = 0.55 * tier(0.25 * half + ledge.max(0.0)) + 0.45 * tier(-0.25 * half - ledge.max(0.0));
    let apron = ((behind + 0.4 * buttress + half + TALUS) / (TALUS + 0.6 * half)).clamp(0.0, 1.0);
    lerp(face, apron * apron.sqrt(), talus)
}

/// `line_m` in equal steps of about `step_m`. It has at least two points.
fn evened(line_m: &[Vec2], step_m: f32) -> Vec<Vec2> {
    let length_m = line_length(line_m);
    let evened_m = spaced(line_m, step_m.max(length_m / MOST_SEGMENTS));
    if evened_m.len() > 1 { evened_m } else { vec![line_m[0], line_m[0] + step_m * Vec2::X] }
}

/// How far to the left of `line_m` each sample of `chart` lies, and how far along it, from 0 to 1.
fn beside(line_m: &[Vec2], chart: &Footprint) -> (Field, Field) {
    let last = line_m.len() - 1;
    let on_line = |index: usize, at_m| {
        let share = share_along(line_m[index], line_m[index + 1], at_m);
        (line_m[index].lerp(line_m[index + 1], share), share)
    };
    let place = charted(chart, |at_m, _| {
        let nearest =
            (0..=last).min_by_key(|&index| line_m[index].distance_squared(at_m).to_bits()).unwrap_or(0);
        let sides = [nearest.saturating_sub(1), nearest.min(last - 1)];
        let index = std::cmp::min_by_key(sides[0], sides[1], |&it| {
            on_line(it, at_m).0.distance_squared(at_m).to_bits()
        });
        index as f32 + on_line(index, at_m).1
    });
    let left_m = charted(chart, |at_m, at| {
        let (index, corner) = ((place[at] as usize).min(last - 1), place[at].round() as usize);
        // At a corner, only the way through it tells the sides apart.
        let [from, to] = if place[at] == corner as f32 {
            [corner.saturating_sub(1), (corner + 1).min(last)]
        } else {
            [index, index + 1]
        };
        let way_m = at_m - on_line(index, at_m).0;
        way_m.length().copysign(way_m.perp_dot(line_m[to] - line_m[from]))
    });
    (left_m, place.map(|place| place / last as f32))
}

/// For each river that crosses `line_m` from its left, the stations from up to `reach_m` before that.
fn upstream_of_falls<'a>(line_m: &[Vec2], reach_m: f32, around: &'a Surroundings<'_>) -> Vec<&'a [Station]> {
    let falls = |[above, below]: &[Station; 2]| {
        line_m.array_windows().any(|&[from_m, to_m]| {
            let left = |at_m: Vec2| (at_m - from_m).perp_dot(to_m - from_m);
            let aside =
                |at_m: Vec2| (at_m - above.position_m).perp_dot(below.position_m - above.position_m) > 0.0;
            left(above.position_m) > 0.0 && left(below.position_m) <= 0.0 && aside(from_m) != aside(to_m)
        })
    };
    let upstream = |stations: &'a [Station]| {
        let lip = stations.array_windows().position(falls)?;
        let is_far = |it: &Station| it.position_m.distance(stations[lip].position_m) > reach_m;
        Some(&stations[stations[..lip].iter().rposition(is_far).unwrap_or(0)..=lip])
    };
    around.spared_rivers().filter_map(|river| upstream(&river.stations)).collect()
}

/// Raises `heights_m` along `stations`, so that their river reaches the last of them without climbing.
fn back_up(stations: &[Station], heights_m: &mut Field, chart: &Footprint, width_m: f32) {
    let raised_m = |it: &Station| it.level_m + heights_m.sample(chart.cells_at(it.position_m));
    let (first, lip) = (stations[0], stations[stations.len() - 1]);
    let slope_m = |it: &Station| BACKWATER_SLOPE * it.position_m.distance(lip.position_m);
    // A river that comes from further off can be raised no higher than it comes in.
    let is_from_afar = first.position_m.distance(lip.position_m) > BACKWATER * width_m;
    let level_m =
        if is_from_afar { raised_m(&lip).min(first.level_m - slope_m(&first)) } else { raised_m(&lip) };
    let lift = |it: &Station| (it.position_m, (level_m + slope_m(it) - raised_m(it)).max(0.0));
    let lifts =
        Spine::new(stations.iter().step_by(stations.len().div_ceil(60)).chain([&lip]).map(lift).collect());
    let mut lift_m = Field::filled(chart.size, 0.0);
    for (at, bearing) in lifts.bearings(chart, 0.9 * width_m) {
        lift_m[at] = bearing.value * smoothstep(0.9 * width_m, 0.1 * width_m, bearing.distance_m);
    }
    *heights_m = &*heights_m + &lift_m;
}
