//! Numbers that stand for missing ground, in files that do not declare them.

use ridgeline_terrain::Field;

/// These are markers wherever they stand.
const USUAL: [f32; 3] = [-32768.0, -32767.0, -9999.0];
/// These are markers where no ground comes within [`LEAST_GAP`] of them.
const LIKELY: [f32; 6] = [-99_999.0, -9999.9, -999.0, -999.9, -99.0, 9999.0];
const LEAST_GAP: f32 = 50.0;
/// The deepest trench and the highest summit on Earth, and a little more.
pub(crate) const EARTH_M: std::ops::RangeInclusive<f32> = -11_100.0..=8900.0;
/// No shore is a cliff as high as this all the way along.
const HIGHEST_SHORE: f32 = 200.0;

/// Puts NaN for each number that is plainly a marker, and returns them. In a map that `is_surveyed`, 0 may be one.
pub(crate) fn clear_undeclared(samples: &mut Field, is_surveyed: bool) -> Vec<f32> {
    let mut markers: Vec<_> = USUAL.into_iter().filter(|&marker| clear(samples, marker)).collect();
    for _ in 0..3 {
        let Some(marker) = outlying(samples, is_surveyed) else { break };
        clear(samples, marker);
        markers.push(marker);
    }
    markers
}

/// Puts NaN for `marker`, and returns whether there was one.
pub(crate) fn clear(samples: &mut Field, marker: f32) -> bool {
    samples
        .cells_mut()
        .iter_mut()
        .filter(|sample| **sample == marker)
        .map(|sample| *sample = f32::NAN)
        .count()
        > 0
}

/// The lowest or the highest number, if many samples have it and all the ground is far from it.
fn outlying(samples: &Field, is_surveyed: bool) -> Option<f32> {
    let (least, most) = samples.range();
    [least, most].into_iter().find(|&extreme| {
        let is_collar = extreme == 0.0 && is_surveyed && extreme == least;
        if EARTH_M.contains(&extreme) && !LIKELY.contains(&extreme) && !is_collar {
            return false;
        }
        let others = samples.cells().iter().filter(|&&sample| sample != extreme);
        let (low, high) = others.fold((f32::MAX, f32::MIN), |(low, high), &it| (low.min(it), high.max(it)));
        let gap = (low - extreme).max(extreme - high);
        let least_gap = match extreme {
            _ if is_collar => HIGHEST_SHORE,
            _ if LIKELY.contains(&extreme) => LEAST_GAP,
            _ => high - low,
        };
        // One such sample is a spike, which is pointed out and left.
        low < high && gap > least_gap && samples.cells().iter().filter(|&&it| it == extreme).nth(1).is_some()
    })
}
