//! Where a stroke was removed, and the nearby land whose spurs and gullies are grafted over it.
//!
//! A graft from the survey itself matches the rock and the resolution of what is around it at every scale.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Sketch, Stroke, StrokeKind};
use ridgeline_terrain::{Field, Pin, membrane, mix, smoothstep};

use super::TEXTURE_CELLS;
use crate::changes::{Changes, Stretch};
use crate::vicinity::Vicinity;

/// Half the width of a valley or a range: what lies this near to a removed line is made anew.
const HALF_WIDTH_CELLS: f32 = 11.0;
/// Nothing changes further than this from a removed line.
const REACH_CELLS: f32 = 16.0;
/// The land of a stroke that remains is spared out to this distance, less and less.
const SPARED_CELLS: f32 = 7.0;

pub(super) struct Scar<'a> {
    removed: &'a Stretch,
    /// From 0 to 1: how much of each coarse sample may change.
    freedom: Field,
    /// From each place to the land that is grafted onto it.
    offset_cells: Vec2,
}

impl<'a> Scar<'a> {
    /// The scars that `changes` leave on the coarse `survey_m`.
    pub(super) fn all(
        changes: &'a Changes,
        sketch: &'a Sketch,
        survey_m: &'a Field,
    ) -> impl Iterator<Item = Self> {
        let texture_m = survey_m.detail(TEXTURE_CELLS);
        let roughness_m = texture_m.map(f32::abs).blurred(TEXTURE_CELLS);
        let land = survey_m.map(|height_m| f32::from(height_m > sketch.settings.sea_level_m));
        changes.removed.iter().filter(|removed| !changes.is_redrawn(removed)).map(move |removed| Self {
            removed,
            freedom: freedom(removed, changes, &sketch.strokes, land.clone()),
            offset_cells: best_offset_cells(removed, &texture_m, &roughness_m),
        })
    }

    /// Stretches a sheet from side to side of a valley and fills up to it, or cuts a crest down to one.
    pub(super) fn heal(&self, heights_m: &mut Field) {
        let Some(vicinity) = self.vicinity(heights_m.size()) else { return };
        let rim = vicinity.samples().filter(|(_, distance)| (distance - HALF_WIDTH_CELLS).abs() < 1.0);
        let mut rim: Vec<_> = rim
            .map(|((x, y), _)| Pin { position: Vec2::new(x as f32, y as f32), value: heights_m[(x, y)] })
            .collect();
        if rim.is_empty() {
            return;
        }
        // A membrane sinks toward zero, so it is given heights about their mean.
        let mean_m = rim.iter().map(|pin| pin.value).sum::<f32>() / rim.len() as f32;
        rim.iter_mut().for_each(|pin| pin.value -= mean_m);
        let sheet_m = membrane(heights_m.size(), &rim, 1000.0).blurred(2.0);
        let up = healing_direction(self.removed);
        for (at, distance) in vicinity.samples() {
            let gap_m = (up * (mean_m + sheet_m[at] - heights_m[at])).max(0.0);
            heights_m[at] +=
                up * gap_m * self.freedom[at] * smoothstep(REACH_CELLS, 0.7 * HALF_WIDTH_CELLS, distance);
        }
    }

    /// The scar, less wherever the coarse ground has not changed after all, as under a lock.
    pub(super) fn within(mut self, change_m: &Field) -> Self {
        self.freedom.update(change_m, |freedom, change_m| if change_m == 0.0 { 0.0 } else { freedom });
        self
    }

    /// Lays the graft's part of `source` over `detail`. Both cover the map, at any one size.
    pub(super) fn graft(&self, detail: &mut Field, source: &Field) {
        let (size, scale) = (detail.size(), detail.span() / self.freedom.span());
        let [east, south] = (self.offset_cells * scale).round().to_array().map(|samples| samples as isize);
        for (at @ (x, y), distance) in self.vicinity(size).iter().flat_map(Vicinity::samples) {
            let freedom = self.freedom.sample(Vec2::new(x as f32, y as f32) / scale);
            let share = freedom * smoothstep(HALF_WIDTH_CELLS + 1.0, 0.6 * HALF_WIDTH_CELLS, distance);
            let graft = source[(mirrored(x, east, size[0]), mirrored(y, south, size[1]))];
            // An even mix of two unrelated textures is fainter than either.
            detail[at] = mix(detail[at], graft, share) / share.hypot(1.0 - share).sqrt();
        }
    }

    fn vicinity(&self, size: [usize; 2]) -> Option<Vicinity> {
        Vicinity::around(&self.removed.path, REACH_CELLS, self.freedom.span(), size)
    }
}

fn healing_direction(removed: &Stretch) -> f32 {
    if removed.kind == StrokeKind::River { 1.0 } else { -1.0 }
}

/// `land`, less what belongs to the traced strokes that remain, so that a trunk outlives its tributary.
fn freedom(removed: &Stretch, changes: &Changes, strokes: &[Arc<Stroke>], mut land: Field) -> Field {
    let (size, span) = (land.size(), land.span());
    let is_within = |cells: f32, at: Vec2| removed.path.iter().any(|place| place.distance(at) < cells);
    for stroke in strokes {
        let path: Vec<_> = stroke.points.iter().map(|point| point.position * span).collect();
        // What ran into the removed line, or through a removed peak, would keep it from healing.
        let depends_on_it = match removed.kind {
            StrokeKind::Peak => stroke.kind != StrokeKind::River,
            kind => stroke.kind == kind && path.last().is_some_and(|&mouth| is_within(2.5, mouth)),
        };
        let is_near = path.iter().any(|&at| is_within(REACH_CELLS + SPARED_CELLS, at));
        if is_near && !depends_on_it && !path.iter().all(|&at| changes.adds(stroke.kind, at)) {
            for (at, distance) in
                Vicinity::around(&path, SPARED_CELLS, span, size).iter().flat_map(Vicinity::samples)
            {
                land[at] = land[at].min(smoothstep(1.0, SPARED_CELLS, distance));
            }
        }
    }
    land
}

/// The way to land that is as rough as that beside the line, and would not put its valley or crest back.
fn best_offset_cells(removed: &Stretch, texture_m: &Field, roughness_m: &Field) -> Vec2 {
    let path = &removed.path;
    let mean_along = |field: &Field, offset: Vec2| {
        path.iter().map(|&at| field.sample(at + offset)).sum::<f32>() / path.len() as f32
    };
    let ring = |radius_cells: f32| {
        (0..16).map(move |step| (radius_cells * Vec2::from_angle(TAU * step as f32 / 16.0)).round())
    };
    let wanted_m = ring(HALF_WIDTH_CELLS).map(|offset| mean_along(roughness_m, offset)).sum::<f32>() / 16.0;
    let misfit_m = |offset: Vec2| {
        let relapse_m = (-healing_direction(removed) * mean_along(texture_m, offset)).max(0.0);
        let strays =
            path.iter().filter(|&&at| at + offset != (at + offset).clamp(Vec2::ZERO, texture_m.span()));
        let unevenness_m =
            path.iter().map(|&at| (roughness_m.sample(at + offset) - wanted_m).abs()).sum::<f32>();
        relapse_m + (unevenness_m + wanted_m * strays.count() as f32) / path.len() as f32
    };
    let offsets =
        ring(1.7 * REACH_CELLS).chain(ring(2.7 * REACH_CELLS)).map(|offset| (misfit_m(offset), offset));
    offsets.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec2::ZERO, |(_, offset)| offset)
}

/// `index + offset`, folded back at the ends of `0..count`.
fn mirrored(index: usize, offset: isize, count: usize) -> usize {
    let last = count - 1;
    last.saturating_sub(last.abs_diff((index as isize + offset).unsigned_abs()))
}
