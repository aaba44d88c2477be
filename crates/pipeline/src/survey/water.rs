//! New coasts, basins, lakes and rivers on the coarse survey.

use std::sync::Arc;

use ridgeline_document::{Point, Settings, Sketch, Stroke, StrokeKind};
use ridgeline_terrain::{Field, Grid, mix, smoothstep};

use super::TEXTURE_CELLS;
use crate::changes::Stretch;
use crate::generator::Guide;
use crate::vicinity::Vicinity;

/// How far the land slopes to a new shore or flat.
const SHORE_CELLS: usize = 12;
/// High land slopes to the sea from further off, to keep to this mean slope if it can.
const SHORE_SLOPE: f32 = 0.4;
const WIDEST_SHORE_CELLS: usize = 48;
/// Half the width of a new river's valley, at its natural size.
const VALLEY_CELLS: f32 = 12.0;
/// Half the width of its bed.
pub(super) const BED_CELLS: f32 = 0.8;

/// Lays the water among `added` on `heights_m`. Returns how much of each sample is lake, if any is.
pub(super) fn add(heights_m: &mut Field, added: &[Stretch], settings: Settings) -> Option<Field> {
    let of_kind = |kind| added.iter().filter(move |stretch| stretch.kind == kind);
    // The generator knows which side of a coast is sea, and what a loop encloses.
    let guide = |strokes| Guide::of(&Sketch { settings, strokes, base: None });
    let span = heights_m.span();
    let stroke = |kind, Stretch { path, bulk, .. }: &Stretch| {
        let points = path.iter().map(|&at| Point { position: at / span, height_m: None });
        Arc::new(Stroke::new(kind, points.collect()).with_bulk(*bulk, &settings))
    };
    if of_kind(StrokeKind::Coast).next().is_some() {
        // It is not shown the traced crests, or it would leave an island round each.
        let strokes = added.iter().map(|stretch| stroke(stretch.kind, stretch)).collect();
        flood(heights_m, &guide(strokes).heights_m, &settings);
    }
    let mut lakes: Option<Field> = None;
    for flat in of_kind(StrokeKind::Basin).chain(of_kind(StrokeKind::Lake)) {
        // As a basin it keeps to its line. A lake's arms would know nothing of the survey's valleys.
        let Some(cover) = guide(vec![stroke(StrokeKind::Basin, flat)]).cover_of(StrokeKind::Basin) else {
            continue;
        };
        level(
            heights_m,
            &cover.map(|share| share > 0.3),
            flat.given_m.iter().flatten().copied().reduce(f32::min),
        );
        if flat.kind == StrokeKind::Lake {
            lakes.get_or_insert_with(|| cover.clone()).update(&cover, f32::max);
        }
    }
    of_kind(StrokeKind::River).for_each(|river| cut_valley(heights_m, river, settings.sea_level_m));
    lakes
}

/// From 1 inside `region` to 0 at [`SHORE_CELLS`] from it.
fn nearness(region: &Grid<bool>) -> Field {
    region.distance_cells(SHORE_CELLS).map(|distance| (1.0 - distance / SHORE_CELLS as f32).powi(2))
}

/// Sinks the sea of `guide_m` into `heights_m`. The higher the land, the further inland it starts to fall.
fn flood(heights_m: &mut Field, guide_m: &Field, settings: &Settings) {
    let cell_m = settings.extent_m.max_element() / heights_m.span().max_element();
    let sea = guide_m.map(|guide_m| guide_m <= settings.sea_level_m);
    let inland_cells = sea.distance_cells(WIDEST_SHORE_CELLS);
    let nearness = heights_m.blurred(8.0).zip(&inland_cells, |around_m, inland_cells| {
        let width_cells = (around_m - settings.sea_level_m) / (SHORE_SLOPE * cell_m);
        (1.0 - inland_cells / width_cells.clamp(SHORE_CELLS as f32, WIDEST_SHORE_CELLS as f32))
            .max(0.0)
            .powi(2)
    });
    let shore = guide_m.zip(&nearness, |guide_m, near| (guide_m, near));
    heights_m.update(&shore, |height_m, (guide_m, near)| mix(height_m, height_m.min(guide_m), near));
}

fn level(heights_m: &mut Field, region: &Grid<bool>, given_m: Option<f32>) {
    let inside = (0..region.cells().len()).filter(|&cell| region[cell]);
    let Some(level_m) = given_m.or(inside.map(|cell| heights_m[cell]).reduce(f32::min)) else { return };
    heights_m.update(&nearness(region), |height_m, near| mix(height_m, level_m, near));
}

/// Cuts down to a bed that never rises. It flows from the higher end.
fn cut_valley(heights_m: &mut Field, river: &Stretch, sea_level_m: f32) {
    let (size, span) = (heights_m.size(), heights_m.span());
    let roughness_m = heights_m.detail(TEXTURE_CELLS).map(f32::abs).blurred(14.0);
    let wanted_m = |(&at, given_m): (_, &Option<f32>)| {
        let ground_m = heights_m.sample(at);
        let depth_m =
            (2.0 * river.bulk * roughness_m.sample(at)).min(0.7 * (ground_m - sea_level_m).max(0.0));
        (at, given_m.unwrap_or(ground_m - depth_m))
    };
    let mut bed: Vec<_> = river.path.iter().zip(&river.given_m).map(wanted_m).collect();
    if bed[0].1 < bed[bed.len() - 1].1 {
        bed.reverse();
    }
    // For each sample, the lowest that any place on the bed asks for, and the nearest place's level.
    let mut cut_m = heights_m.clone();
    let (reach_cells, mut level_m) = (VALLEY_CELLS * river.bulk.sqrt(), f32::MAX);
    let mut nearest = heights_m.map(|_| (reach_cells, 0.0));
    for (position, wanted_m) in bed {
        level_m = level_m.min(wanted_m);
        for (at, distance) in
            Vicinity::around(&[position], reach_cells, span, size).iter().flat_map(Vicinity::samples)
        {
            let side = ((distance - BED_CELLS) / (reach_cells - BED_CELLS)).max(0.0);
            cut_m[at] = cut_m[at].min(mix(heights_m[at], level_m, (1.0 - side).powi(2)));
            if distance < nearest[at].0 {
                nearest[at] = (distance, level_m);
            }
        }
    }
    // Where the bed is above the land, a flood plain is built up to it.
    *heights_m = cut_m.zip(&nearest, |cut_m, (distance, level_m)| match distance {
        _ if cut_m <= sea_level_m => cut_m,
        ..BED_CELLS => level_m,
        _ => mix(cut_m, cut_m.max(level_m), smoothstep(reach_cells, 2.0 * BED_CELLS, distance)),
    });
}
