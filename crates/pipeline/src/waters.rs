//! Finding the rivers and streams of coarse ground, which is done once and then kept.

use std::borrow::Cow;

use glam::Vec2;
use rayon::prelude::*;
use ridgeline_document::{Base, Document, Ground, Origin, Settings, Stroke, StrokeKind, Waters};
use ridgeline_terrain::{Erosion, Footprint, Landmarks, Patch, Progress, River, RiverKind, Watershed};

use crate::{lock, survey};

/// `ground` with the locks of `document` laid on it and its rivers found, unless that is done already.
pub(crate) fn settled<'a>(document: &Document, ground: &'a Ground) -> Cow<'a, Ground> {
    let mut ground = match &ground.waters {
        Some(waters) if waters.erosion == document.erosion => return Cow::Borrowed(ground),
        Some(_) => ground.clone(),
        None => lock::locked(ground.clone(), document),
    };
    // Inside the pool, the half of a join that this thread keeps starts at once.
    ground.waters = Some(rayon::scope(|_| found(&ground, &document.sketch.settings, document.erosion)));
    Cow::Owned(ground)
}

/// The running water of all of `ground`, once it is worn by `erosion`.
pub(crate) fn found(ground: &Ground, settings: &Settings, erosion: Erosion) -> Waters {
    let Settings { extent_m, sea_level_m, .. } = *settings;
    let (mut plan, is_generated) = (plan(ground, extent_m), ground.sketch.base.is_none());
    let beds_on = |plan: &Patch| {
        let watershed = Watershed::new(plan, extent_m, sea_level_m, is_generated);
        let along = |stroke: &Stroke| {
            let line_m: Vec<_> = stroke.points.iter().map(|point| point.position * extent_m).collect();
            watershed.beds_along(
                &line_m,
                if is_traced(stroke, ground) { RiverKind::Traced } else { RiverKind::Drawn },
            )
        };
        let strokes = ground.sketch.strokes.par_iter().filter(|stroke| stroke.kind == StrokeKind::River);
        let mut beds: Vec<_> = strokes.flat_map_iter(|stroke| along(stroke)).collect();
        // A survey has its own way on from a river's end, which its coarse copy only blurs.
        if is_generated {
            watershed.lead_on(&mut beds);
        }
        beds
    };
    let mut beds = beds_on(&plan);
    if !erosion.is_none() {
        let landmarks = Landmarks::of(&plan, sea_level_m, is_generated, &summits_m(ground, extent_m));
        _ = landmarks.erode(&mut plan, extent_m, erosion, &beds, &Progress::default());
        beds = beds_on(&plan);
    }
    let mut rivers = Watershed::new(&plan, extent_m, sea_level_m, is_generated).rivers(beds);
    if let Some(base) = &ground.sketch.base {
        follow_survey(&mut rivers, base, &plan);
    }
    Waters { erosion, rivers }
}

/// The coarse land on which rivers, roads and objects find their places, whatever size is built.
pub(crate) fn plan(ground: &Ground, extent_m: Vec2) -> Patch {
    match &ground.sketch.base {
        Some(base) => Patch::whole(
            extent_m,
            survey::blended(base, ground, Watershed::size_for(survey_size(base, ground))),
        ),
        None => Patch { footprint: ground.footprint(extent_m), heights_m: ground.heights_m.clone() },
    }
}

/// A survey's own size, or the ground's if that is larger.
pub(crate) fn survey_size(base: &Base, ground: &Ground) -> [usize; 2] {
    std::cmp::max_by_key(ground.heights_m.size(), base.map.heights_m.size(), |size| size[0].max(size[1]))
}

/// Whether `stroke` still describes a survey, and so does not shape it.
fn is_traced(stroke: &Stroke, ground: &Ground) -> bool {
    stroke.origin == Origin::Traced && ground.sketch.base.is_some()
}

/// Moves the rivers that a survey has of its own from the valleys of its `plan` into its true ones.
fn follow_survey(rivers: &mut [River], base: &Base, plan: &Patch) {
    let (heights_m, coarse) = (&base.map.heights_m, plan.footprint);
    let fine = Footprint::whole(coarse.extent_m(), heights_m.size());
    if fine.cell_m() < coarse.cell_m() {
        let change_m = &plan.heights_m - &heights_m.resampled_bounded(coarse.size);
        let height_m = |at_m| heights_m.sample(fine.cells_at(at_m)) + change_m.sample(coarse.cells_at(at_m));
        let own = rivers.iter_mut().filter(|river| river.kind != RiverKind::Drawn);
        own.for_each(|river| river.follow(&fine, height_m, coarse.cell_m()));
    }
}

/// The drawn peaks, and where a ridge has a set height. Rivers and level ground hold theirs in their own ways.
pub(crate) fn summits_m(ground: &Ground, extent_m: Vec2) -> Vec<Vec2> {
    let (span, mut places) = (Vec2::from(ground.own_size().map(|samples| (samples - 1) as f32)), Vec::new());
    for stroke in ground.sketch.strokes.iter().filter(|stroke| !is_traced(stroke, ground)) {
        match stroke.kind {
            // The generator puts a summit on the nearest sample.
            StrokeKind::Peak => {
                places.extend(stroke.points.iter().map(|it| (it.position * span).round() / span))
            }
            StrokeKind::Ridge => {
                places.extend(stroke.points.iter().filter(|it| it.height_m.is_some()).map(|it| it.position))
            }
            _ => {}
        }
    }
    places.into_iter().map(|position| position * extent_m).collect()
}
