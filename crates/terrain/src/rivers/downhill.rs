//! Making sure that the samples along a river never rise, which a smooth bed only comes close to.

use std::ops::RangeInclusive;

use glam::{DVec2, Vec2};
use rustc_hash::FxHashMap;

use super::River;
use crate::{Footprint, Patch};

/// Rivers further than this outside a footprint have no say in it. Those that cross have one level there
/// already, so what is left to settle is small, and fades long before.
const MARGIN_CELLS: i64 = 2048;
/// Rivers cross where they share one of this many squares along the map's longer side.
const CROSSING_SQUARES: f32 = 1024.0;
const MOST_CROSSING_PASSES: usize = 16;

/// Lowers each of `rivers` on a map of `map_m`, from wherever it crosses a lower one.
pub(super) fn level_crossings(rivers: &mut [&mut River], map_m: f32) {
    let square = |position_m: Vec2| (position_m * CROSSING_SQUARES / map_m).to_array().map(|at| at as i32);
    // The lowest level in each square, and whose it is.
    let mut lowest = FxHashMap::<_, (f32, usize)>::default();
    lowest.reserve(rivers.iter().map(|river| river.stations.len()).sum());
    for pass in 0..MOST_CROSSING_PASSES {
        let mut has_lowered = false;
        for (index, river) in rivers.iter_mut().enumerate() {
            let mut most_m = f32::MAX;
            for station in &mut river.stations {
                let (level_m, owner) = lowest.entry(square(station.position_m)).or_insert((f32::MAX, index));
                most_m = if *owner == index { most_m } else { most_m.min(*level_m) };
                if station.level_m > most_m {
                    (station.brink_m, station.level_m) =
                        (station.brink_m - (station.level_m - most_m), most_m);
                    has_lowered = true;
                }
                if station.level_m < *level_m {
                    (*level_m, *owner) = (station.level_m, index);
                }
            }
        }
        if pass > 0 && !has_lowered {
            break;
        }
    }
}

/// Sets the samples nearest to each of `rivers` so that they never rise. The sea is left as it is.
pub fn keep_downhill(rivers: &[River], Patch { footprint, heights_m }: &mut Patch, sea_level_m: f32) {
    let reach = footprint.size.map(|samples| -MARGIN_CELLS..=samples as i64 + MARGIN_CELLS);
    let (mut numbers, mut levels_m, mut steps) = (FxHashMap::default(), Vec::new(), Vec::new());
    for river in rivers {
        let mut before = None;
        for &[from, to] in river.stations.array_windows() {
            for (sample, along) in crossed(footprint, [from.position_m, to.position_m], &reach) {
                let number = *numbers.entry(sample).or_insert(levels_m.len());
                levels_m.resize(numbers.len(), f32::MAX);
                levels_m[number] = from.lerp(to, along).bed_m(footprint.cell_m()).min(levels_m[number]);
                steps.extend(before.replace(number).map(|before| [before, number]));
            }
        }
    }
    // A sample that a river comes back to, or shares with a lower one, lowers all that follow it.
    let mut has_cut = true;
    while std::mem::take(&mut has_cut) {
        for &[above, below] in &steps {
            if levels_m[below] > levels_m[above] {
                (levels_m[below], has_cut) = (levels_m[above], true);
            }
        }
    }
    let [columns, rows] = footprint.size.map(|samples| 0..samples as i64);
    for ([x, y], number) in numbers.into_iter().filter(|([x, y], _)| columns.contains(x) && rows.contains(y))
    {
        let height_m = &mut heights_m[(x as usize, y as usize)];
        *height_m = if *height_m > sea_level_m { levels_m[number] } else { *height_m };
    }
}

/// Every sample in `reach` that is the nearest to some point of a straight line, in order, with how far along
/// that point is. They are those of the footprint's whole lattice.
fn crossed(
    footprint: &Footprint,
    line_m: [Vec2; 2],
    reach: &[RangeInclusive<i64>; 2],
) -> Vec<([i64; 2], f32)> {
    let [from, to] = line_m.map(|end_m| (end_m.as_dvec2() - footprint.origin_m) / footprint.spacing_m + 0.5);
    let [columns, rows] = [0, 1].map(|axis| {
        let [first, last] = [from[axis].min(to[axis]), from[axis].max(to[axis])].map(|at| at.floor() as i64);
        first.max(*reach[axis].start() - 1)..=last.min(*reach[axis].end() + 1)
    });
    if columns.is_empty() || rows.is_empty() {
        return Vec::new();
    }
    let borders = |axis: usize, samples: RangeInclusive<i64>| {
        samples.skip(1).map(move |border| (border as f64 - from[axis]) / (to[axis] - from[axis]))
    };
    let mut shares: Vec<f64> = borders(0, columns).chain(borders(1, rows)).chain([0.0, 1.0]).collect();
    shares.sort_unstable_by(f64::total_cmp);
    let sample = |&[enters, leaves]: &[f64; 2]| {
        let along = enters.midpoint(leaves);
        (DVec2::lerp(from, to, along).floor().to_array().map(|at| at as i64), along as f32)
    };
    shares
        .array_windows()
        .map(sample)
        .filter(|([x, y], _)| reach[0].contains(x) && reach[1].contains(y))
        .collect()
}
