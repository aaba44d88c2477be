//! Where a road doubles back on itself.

use std::collections::HashMap;
use std::f32::consts::FRAC_PI_2;

use glam::Vec2;
use ridgeline_terrain::spaced;

use super::grading::smoothed;

/// From the middle of one leg of a hairpin to that of the other, in the road's widths, and at least in its steps.
const TURNING_WIDTHS: f32 = 2.4;
const TURNING_STEPS: f32 = 2.5;
/// The steepest bank between two legs, as the rise for each metre.
pub(super) const WALL_SLOPE: f32 = 2.5;
/// A loop of up to this many turns' lengths is a hairpin whose legs have crossed.
const LONGEST_LOOP: f32 = 12.0;
const ROUNDS: usize = 40;

/// Each two points of `line_m` that are under `reach_m` apart, the earlier first.
fn near_pairs(line_m: &[Vec2], reach_m: f32) -> Vec<[usize; 2]> {
    let (mut cells, mut pairs) = (HashMap::<_, Vec<usize>>::new(), Vec::new());
    for (later, &at_m) in line_m.iter().enumerate() {
        let cell @ [x, y] = (at_m / reach_m).floor().to_array().map(|it| it as i64);
        let around = (0..9).filter_map(|index| cells.get(&[x + index % 3 - 1, y + index / 3 - 1])).flatten();
        pairs.extend(
            around.filter(|&&it| line_m[it].distance(at_m) < reach_m).map(|&earlier| [earlier, later]),
        );
        cells.entry(cell).or_default().push(later);
    }
    pairs
}

/// Those pairs that lie on different legs, each with its distance. The points are `step_m` apart.
pub(super) fn folds(line_m: &[Vec2], step_m: f32, reach_m: f32) -> impl Iterator<Item = ([usize; 2], f32)> {
    let pairs =
        near_pairs(line_m, reach_m).into_iter().map(|pair @ [a, b]| (pair, line_m[a].distance(line_m[b])));
    pairs.filter(move |&([a, b], apart_m)| (b - a) as f32 * step_m > 2.0 * apart_m)
}

/// `line_m` with its legs pushed apart, until a road of `width_m` that climbs at `grade` has room to turn. Its ends stay.
pub(super) fn opened(mut line_m: Vec<Vec2>, step_m: f32, width_m: f32, grade: f32) -> Vec<Vec2> {
    let turn_m = (TURNING_WIDTHS * width_m).max(TURNING_STEPS * step_m);
    uncross(&mut line_m, step_m, (LONGEST_LOOP * turn_m / step_m) as usize);
    for _ in 0..ROUNDS {
        let mut pushes_m = vec![Vec2::ZERO; line_m.len()];
        let mut counts = vec![0.0; line_m.len()];
        for [earlier, later] in near_pairs(&line_m, 2.0 * turn_m) {
            let (along_m, way_m) = ((later - earlier) as f32 * step_m, line_m[later] - line_m[earlier]);
            // The chord of the tightest turn, and further on a bank for the height that is gained.
            let bank_m = (grade * (along_m - turn_m) / WALL_SLOPE).clamp(0.0, turn_m);
            let lack_m = turn_m * (along_m / turn_m).min(FRAC_PI_2).sin() + bank_m - way_m.length();
            if lack_m > 0.05 * turn_m {
                let push_m = 0.5
                    * lack_m
                    * way_m.normalize_or((line_m[earlier + 1] - line_m[earlier]).perp() / step_m);
                for (index, push_m) in [(earlier, -push_m), (later, push_m)] {
                    (pushes_m[index], counts[index]) = (pushes_m[index] + push_m, counts[index] + 1.0);
                }
            }
        }
        if counts.iter().all(|&count| count == 0.0) {
            break;
        }
        let pushes_m = smoothed(
            pushes_m.iter().zip(counts).map(|(push_m, count)| push_m / f32::max(count, 1.0)).collect(),
            1.0,
        );
        (1..line_m.len() - 1).for_each(|index| line_m[index] += pushes_m[index]);
        line_m = spaced(&line_m, step_m);
    }
    line_m
}

/// Runs each loop of up to `most_steps` the other way round, so that its legs only touch.
fn uncross(line_m: &mut [Vec2], step_m: f32, most_steps: usize) {
    for [earlier, later] in near_pairs(&line_m[..line_m.len() - 1], 2.0 * step_m) {
        let [these_m, those_m] = [earlier, later].map(|first| [line_m[first], line_m[first + 1]]);
        let parts = |[from_m, to_m]: [Vec2; 2], ends_m: [Vec2; 2]| {
            let [a, b] = ends_m.map(|end_m| (end_m - from_m).perp_dot(to_m - from_m));
            a * b < 0.0
        };
        if later - earlier < most_steps && parts(these_m, those_m) && parts(those_m, these_m) {
            line_m[earlier + 1..=later].reverse();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sharp_turn_is_opened_and_a_straight_road_is_left() {
        let spur_m =
            spaced(&[Vec2::ZERO, Vec2::new(200.0, 20.0), Vec2::new(150.0, 17.0), Vec2::new(0.0, 90.0)], 4.0);
        let opened_m = opened(spur_m.clone(), 4.0, 7.0, 0.12);
        assert!(folds(&spur_m, 4.0, 10.0).count() > 10 && folds(&opened_m, 4.0, 10.0).count() == 0);
        assert_eq!([opened_m[0], opened_m[opened_m.len() - 1]], [spur_m[0], spur_m[spur_m.len() - 1]]);
        let straight_m = spaced(&[Vec2::ZERO, Vec2::splat(100.0)], 4.0);
        assert_eq!(opened(straight_m.clone(), 4.0, 7.0, 0.12), straight_m);
    }
}
