//! What is settled for the whole map before any part of it is built.

use std::collections::HashSet;

use glam::Vec2;
use ridgeline_document::{Base, Document, Ground, Sketch, Stroke, StrokeKind};
use ridgeline_terrain::{Cancelled, Footprint, Landmarks, Patch, Progress, River, RiverKind, Watershed};

use crate::survey;

/// The coarse land on which rivers, roads and objects find their places, whatever size is built.
pub(super) struct Plan {
    pub(super) ground: Patch,
    pub(super) rivers: Vec<River>,
    pub(super) landmarks: Landmarks,
}

impl Plan {
    pub(super) fn of(
        Document { sketch, erosion, .. }: &Document,
        ground: &Ground,
        progress: &Progress,
    ) -> Result<Self, Cancelled> {
        let (extent_m, sea_level_m) = (sketch.settings.extent_m, sketch.settings.sea_level_m);
        let is_generated = sketch.base.is_none();
        let heights_m = match &sketch.base {
            Some(base) => {
                survey::blended(sketch, base, ground, Watershed::size_for(survey_size(base, ground)))
            }
            None => ground.heights_m.clone(),
        };
        let mut plan = Patch::whole(extent_m, heights_m);
        let beds_on = |plan: &Patch| {
            let watershed = Watershed::new(plan, sea_level_m, is_generated);
            let strokes = kinds_of(sketch).filter(|(stroke, _)| stroke.kind == StrokeKind::River);
            let along = |(stroke, kind): (&Stroke, _)| {
                watershed
                    .beds_along(&stroke.points.iter().map(|point| point.position).collect::<Vec<_>>(), kind)
            };
            let mut beds: Vec<_> = strokes.flat_map(along).collect();
            // A survey has its own way on from a river's end, which its coarse copy only blurs.
            if is_generated {
                watershed.lead_on(&mut beds);
            }
            beds
        };
        let landmarks = Landmarks::of(&plan, sea_level_m, is_generated, &summits_m(sketch, ground));
        let mut beds = beds_on(&plan);
        if !erosion.is_none() {
            landmarks.erode(&mut plan, *erosion, &beds, &progress.part(0.0..0.2))?;
            beds = beds_on(&plan);
        }
        progress.check()?;
        let mut rivers = Watershed::new(&plan, sea_level_m, is_generated).rivers(beds);
        if let Some(base) = &sketch.base {
            follow_survey(&mut rivers, base, &plan);
        }
        Ok(Self { ground: plan, rivers, landmarks })
    }
}

/// A survey's own size, or the ground's if that is larger.
pub(super) fn survey_size(base: &Base, ground: &Ground) -> [usize; 2] {
    std::cmp::max_by_key(ground.heights_m.size(), base.map.heights_m.size(), |size| size[0].max(size[1]))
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

/// Each stroke, and whether it shapes the land or still describes a survey, in whole or in part.
fn kinds_of(sketch: &Sketch) -> impl Iterator<Item = (&Stroke, RiverKind)> {
    let place = |position: Vec2| position.to_array().map(f32::to_bits);
    let traced = sketch.base.iter().flat_map(|base| &base.traced).flat_map(|stroke| &stroke.points);
    let traced: HashSet<_> = traced.map(|point| place(point.position)).collect();
    sketch.strokes.iter().map(move |stroke| {
        let is_traced = stroke.points.iter().any(|point| traced.contains(&place(point.position)));
        (&**stroke, if is_traced { RiverKind::Traced } else { RiverKind::Drawn })
    })
}

/// Where a drawn peak or ridge has a set height. Rivers and level ground hold theirs in their own ways.
pub(super) fn summits_m(sketch: &Sketch, ground: &Ground) -> Vec<Vec2> {
    let (span, mut places) = (ground.heights_m.span(), Vec::new());
    for (stroke, _) in kinds_of(sketch).filter(|&(_, kind)| kind == RiverKind::Drawn) {
        let set = stroke.points.iter().filter(|point| point.height_m.is_some()).map(|point| point.position);
        match stroke.kind {
            // The generator puts a summit on the nearest sample.
            StrokeKind::Peak => places.extend(set.map(|position| (position * span).round() / span)),
            StrokeKind::Ridge => places.extend(set),
            _ => {}
        }
    }
    places.into_iter().map(|position| position * sketch.settings.extent_m).collect()
}
