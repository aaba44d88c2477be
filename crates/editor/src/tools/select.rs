//! The select tool: picking strokes, moving them, and pulling them by their grips.

use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Grip, History, Sketch, Stroke};

use super::{Pointer, Selection};

/// How near a press must be to take hold of something.
const REACH_PX: f32 = 9.0;
/// A press that strays less than this is a click, and moves nothing.
const SLACK_PX: f32 = 3.0;
const GRIP_SPACING_PX: f32 = 52.0;

/// The grips on show: those of the selected stroke, if there is just one.
pub(crate) fn grips(selection: &Selection, sketch: &Sketch, map_px: Vec2) -> Vec<Grip> {
    selection.only(sketch).map_or_else(Vec::new, |stroke| stroke.grips(map_px, GRIP_SPACING_PX))
}

/// What a press would take hold of.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    Grip(Grip),
    Stroke(usize),
    Nothing,
}

impl Target {
    pub(crate) fn under(pointer: Pointer, selection: &Selection, sketch: &Sketch) -> Self {
        let grips = grips(selection, sketch, pointer.map_px).into_iter().filter(|_| !pointer.shift);
        let grips = grips.map(|grip| (Self::Grip(grip), pointer.distance_px(grip.position)));
        // Of strokes that are equally near, the last drawn is on top.
        let strokes = sketch.strokes.iter().enumerate().rev().map(|(index, stroke)| {
            // A peak is smaller than a line, and often stands on one.
            let favour_px = if stroke.is_line() { 0.0 } else { REACH_PX / 2.0 };
            (Self::Stroke(index), stroke.distance(pointer.position, pointer.map_px) - favour_px)
        });
        nearest(grips).or_else(|| nearest(strokes)).unwrap_or(Self::Nothing)
    }
}

fn nearest(targets: impl Iterator<Item = (Target, f32)>) -> Option<Target> {
    let within_reach = targets.filter(|&(_, distance_px)| distance_px <= REACH_PX);
    within_reach.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(target, _)| target)
}

/// One press of the select tool. Every drag starts again from the sketch as it was.
pub(crate) struct Selecting {
    target: Target,
    start: Vec2,
    /// Where the pointer is, once it has left the slack.
    end: Option<Vec2>,
    sketch: Sketch,
    selection: Selection,
}

impl Selecting {
    pub(super) fn begin(pointer: Pointer, selection: &mut Selection, sketch: &Sketch) -> Self {
        let target = Target::under(pointer, selection, sketch);
        let mut indices: Vec<usize> = selection.indices(sketch).collect();
        match (target, pointer.shift) {
            (Target::Grip(_), _) | (Target::Nothing, true) => {}
            (Target::Nothing, false) => indices.clear(),
            (Target::Stroke(index), true) if indices.contains(&index) => indices.retain(|&it| it != index),
            (Target::Stroke(index), true) => indices.push(index),
            (Target::Stroke(index), false) if indices.contains(&index) => {}
            (Target::Stroke(index), false) => indices = vec![index],
        }
        *selection = Selection::of(indices, sketch);
        Self {
            target,
            start: pointer.position,
            end: None,
            sketch: sketch.clone(),
            selection: selection.clone(),
        }
    }

    pub(super) fn corners(&self) -> Option<[Vec2; 2]> {
        self.end.filter(|_| matches!(self.target, Target::Nothing)).map(|end| [self.start, end])
    }

    pub(super) fn drag(&mut self, pointer: Pointer, selection: &mut Selection, history: &mut History) {
        if self.end.is_none() && pointer.distance_px(self.start) < SLACK_PX {
            return;
        }
        self.end = Some(pointer.position);
        let (sketch, offset) = (&self.sketch, pointer.position - self.start);
        let mut replace = |changed: &dyn Fn(&Stroke) -> Stroke| {
            for index in self.selection.indices(sketch) {
                history.edit().sketch.strokes[index] = Arc::new(changed(&sketch.strokes[index]));
            }
        };
        match self.target {
            Target::Grip(grip) => replace(&|stroke| stroke.pulled(grip, offset, pointer.map_px)),
            Target::Stroke(_) => {
                let offset = Stroke::allowed_offset(self.selection.strokes(sketch), offset);
                replace(&|stroke| stroke.moved(offset));
            }
            Target::Nothing => {
                let (least, most) = (self.start.min(pointer.position), self.start.max(pointer.position));
                let boxed = (0..sketch.strokes.len()).filter(|&index| {
                    sketch.strokes[index]
                        .points
                        .iter()
                        .any(|point| point.position.clamp(least, most) == point.position)
                });
                *selection = Selection::of(boxed.chain(self.selection.indices(sketch)), sketch);
            }
        }
    }
}
