//! Rivers' levels: a bed that never rises, and a valley to hold it.

use std::collections::HashMap;

use ridgeline_terrain::{Field, Grid, Pin, lerp, smoothstep};

use super::{Kept, STEEPEST_CLIMB_CELLS};
use crate::generator::canvas::Canvas;
use crate::generator::line::{Knot, Line};
use crate::generator::stamp;

/// Left to itself, a river loses all but 1/e of its height above the sea over this distance, and a lesser one
/// more slowly.
const DESCENT_CELLS: f32 = 300.0;
/// Falls, as shares of the relief from one knot to the next: toward a level that the river must meet,
/// at least and at most, and away from the last such level.
const LEAST_FALL: f32 = 1.0 / 30_000.0;
const STEEPEST_FALL: f32 = 1.0 / 150.0;
const EASY_FALL: f32 = 1.0 / 700.0;
/// Between two levels, it comes down to lower ground this fast, or as fast as that falls.
const CASCADE_FALL: f32 = 1.0 / 300.0;
/// Until it reaches the sea, a river stays this share of the relief above it.
const FREEBOARD: f32 = 0.002;
/// A bed that is this share of the relief above the land needs more than its banks to hold it.
const PERCHED: f32 = 0.02;
/// No delta is longer than this.
const MOUTH_CELLS: f32 = 20.0;

pub(super) struct Riverbed {
    /// From source to mouth.
    pub(super) bed: Vec<Pin>,
    pub(super) is_surveyed: bool,
    /// As its line has them.
    pub(super) has_heights: bool,
    pub(super) bulk: f32,
    pub(super) width_cells: Option<f32>,
}

impl Riverbed {
    /// The bed at the heights that are set or the water that is met. Between those it is straight, unless the ground is lower.
    /// Elsewhere it is natural.
    pub(super) fn along(
        knots: &[Knot],
        line: &Line,
        [heights_m, depths]: [&Field; 2],
        water_m: &Grid<Option<f32>>,
        canvas: &Canvas,
        kept: Option<&Kept>,
    ) -> Self {
        let Canvas { sea_level_m, relief_m, .. } = *canvas;
        let sea_at = knots
            .last()
            .map(|it| it.position)
            .filter(|&at| water_m[water_m.cell_at(at)] == Some(sea_level_m));
        // The shore may lie past the place where a river is set to sea level, as a delta's does.
        let given_m = |knot: &Knot| {
            let is_near_sea =
                !line.is_surveyed && sea_at.is_some_and(|at| at.distance(knot.position) < MOUTH_CELLS);
            knot.given_m
                .filter(|given_m| !is_near_sea || (given_m - sea_level_m).abs() > FREEBOARD * relief_m)
        };
        let fixed_m = |knot: &Knot| {
            let met_m = water_m[water_m.cell_at(knot.position)]
                .filter(|_| !line.is_surveyed && canvas.inset_cells(knot.position) >= 0.0);
            let kept_m = kept.and_then(|kept| kept.bed_m(knot.position)).map(|bed_m| bed_m.max(sea_level_m));
            given_m(knot).or(kept_m).into_iter().chain(met_m).reduce(f32::min)
        };
        let mut next_fixed = vec![None; knots.len() + 1];
        for (index, knot) in knots.iter().enumerate().rev() {
            next_fixed[index] = fixed_m(knot).map(|level_m| (index, level_m)).or(next_fixed[index + 1]);
        }
        let first_fixed = next_fixed[0].map_or(knots.len(), |(index, _)| index);

        let (mut bed, mut walked_cells, mut previous_cut_m) = (Vec::<Pin>::new(), 0.0, f32::MIN);
        for (index, &Knot { position, .. }) in knots.iter().enumerate() {
            let (step_cells, previous_m) =
                bed.last().map_or((0.0, f32::MAX), |last| (last.position.distance(position), last.value));
            walked_cells += step_cells;
            let ground_m = heights_m.sample(position);
            let full_depth = (depths.sample(position * canvas.quarter_scale()) * line.bulk.sqrt()).min(0.95);
            let cut_m = lerp(ground_m, sea_level_m, full_depth * smoothstep(-25.0, 50.0, walked_cells));
            let ground_fall_m = std::mem::replace(&mut previous_cut_m, cut_m) - cut_m;
            let descended_m = lerp(previous_m, sea_level_m, line.bulk.min(1.0) * step_cells / DESCENT_CELLS);
            let natural_m = cut_m.max(sea_level_m + FREEBOARD * relief_m).min(descended_m);

            let level_m = match next_fixed[index] {
                None if index < first_fixed => natural_m,
                None => natural_m.max(ground_m.min(previous_m - EASY_FALL * relief_m)),
                Some((at, level_m)) if index <= first_fixed => {
                    let [least_m, most_m] = [LEAST_FALL, STEEPEST_FALL]
                        .map(|fall| level_m + fall * relief_m * (at - index) as f32);
                    natural_m.clamp(least_m, most_m)
                }
                Some((at, level_m)) => {
                    let straight_m = lerp(previous_m, level_m, 1.0 / (at - index + 1) as f32);
                    // From a high lake, a straight bed would cross the plain on a dyke.
                    let least_m = (level_m + LEAST_FALL * relief_m * (at - index) as f32)
                        .max(previous_m - ground_fall_m.max(CASCADE_FALL * relief_m));
                    cut_m.max(least_m).min(straight_m)
                }
            };
            bed.push(Pin { position, value: level_m.min(previous_m) });
        }
        Self {
            bed,
            is_surveyed: line.is_surveyed,
            has_heights: line.has_heights(),
            bulk: line.bulk,
            width_cells: line.width_cells.filter(|_| !line.is_surveyed),
        }
    }
}

/// Where drawn rivers cross each other or themselves, lowers the higher bed to the lower.
pub(super) fn level_crossings(rivers: &mut [Riverbed], canvas: &Canvas) {
    /// Knots this near along one bed share a place without crossing.
    const NEIGHBOURS: usize = 12;
    let place = |pin: &Pin| (pin.position / 2.5).round().to_array().map(|at| at as i32);
    let mut lowest_m = HashMap::new();
    // Backward, because a river has met the level of those laid before it, unless it is lower.
    for Riverbed { bed, .. } in rivers.iter_mut().rev().filter(|river| !river.is_surveyed) {
        let mut ceiling_m = f32::INFINITY;
        for index in (0..bed.len()).rev() {
            if let Some(downstream) = bed.get(index + NEIGHBOURS) {
                lowest_m.entry(place(downstream)).or_insert(downstream.value);
            }
            let crossing_m = lowest_m.get(&place(&bed[index])).copied().unwrap_or(f32::INFINITY);
            ceiling_m = crossing_m.min(ceiling_m + STEEPEST_FALL * canvas.relief_m);
            bed[index].value = bed[index].value.min(ceiling_m);
        }
        for index in 1..bed.len() {
            bed[index].value = bed[index].value.min(bed[index - 1].value);
        }
    }
}

/// The places where drawn `rivers` lie well above the land of `heights_m`, as on their way to a high lake.
pub(super) fn perched(rivers: &[Riverbed], heights_m: &Field, canvas: &Canvas) -> Vec<Pin> {
    let is_perched = |pin: &Pin| {
        let ground_m = heights_m.sample(pin.position);
        ground_m > canvas.sea_level_m && pin.value > ground_m + PERCHED * canvas.relief_m
    };
    rivers
        .iter()
        .filter(|river| !river.is_surveyed)
        .flat_map(|river| &river.bed)
        .copied()
        .filter(is_perched)
        .collect()
}

/// Cuts back whatever stands too steeply over drawn `rivers` and the `rims` of flats, so that water drawn through a
/// ridge gets a gap.
pub(super) fn open_valleys(heights_m: &mut Field, rivers: &[Riverbed], rims: &[Pin], canvas: &Canvas) {
    let mut ceiling_m = Field::filled(canvas.quarter_size(), heights_m.range().1 + 0.2 * canvas.relief_m);
    let scale = canvas.quarter_scale();
    let climb_samples = STEEPEST_CLIMB_CELLS * scale.x;
    let beds = rivers.iter().filter(|river| !river.is_surveyed).map(|river| &river.bed[..]);
    for pin in beds.chain([rims]).flat_map(|pins| pins.iter().step_by(3)) {
        // Stopping short of the bed leaves the last of the cut to the membrane, which makes it wide.
        stamp::disc(&mut ceiling_m, pin.position * scale, 1.3 * climb_samples, |ceiling_m, distance| {
            *ceiling_m = ceiling_m.min(pin.value + canvas.relief_m * distance.max(2.0) / climb_samples);
        });
    }
    heights_m.update(&ceiling_m.resampled(canvas.size), f32::min);
}
