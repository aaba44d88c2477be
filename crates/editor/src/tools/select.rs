//! The select tool: picking things, moving them, and pulling strokes by their grips.

use glam::Vec2;
use ridgeline_document::{Area, Courses, Document, Grip, History};

use super::{Item, Pointer, Selection, Tool, Touch};

/// How near a press must be to take hold of something.
const REACH_PX: f32 = 9.0;
/// A press that strays less than this is a click, and moves nothing.
const SLACK_PX: f32 = 3.0;
const GRIP_SPACING_PX: f32 = 52.0;

/// The grips on show: those of the selected thing, if there is just one.
pub(crate) fn grips(selection: &Selection, document: &Document, map_px: Vec2) -> Vec<Grip> {
    let Some(item) = selection.only(document) else { return Vec::new() };
    let mut grips = item.line(document).grips(map_px, GRIP_SPACING_PX);
    // A ramp is straight.
    grips.retain(|grip| !grip.adds_point() || item.tool(document) != Tool::Retouch(Touch::Ramp));
    grips
}

/// What a press would take hold of.
#[derive(Clone, Copy)]
pub(crate) enum Handle {
    Grip(Grip),
    Item(Item),
    Nothing,
}

impl Handle {
    pub(crate) fn under(
        pointer: Pointer,
        selection: &Selection,
        document: &Document,
        courses: &Courses,
    ) -> Self {
        let grips = grips(selection, document, pointer.map_px).into_iter().filter(|_| !pointer.shift);
        let grips = grips.map(|grip| (Self::Grip(grip), pointer.distance_px(grip.position)));
        // Of those that are equally near, the topmost is taken.
        let items = Item::shown(document).rev();
        let items = items.map(|item| (Self::Item(item), distance_px(item, pointer, document, courses)));
        nearest(grips).or_else(|| nearest(items)).unwrap_or(Self::Nothing)
    }
}

fn distance_px(
    item: Item,
    Pointer { position, map_px, .. }: Pointer,
    document: &Document,
    courses: &Courses,
) -> f32 {
    let lines = item.lines(document, courses);
    let to_line_px = lines.iter().map(|line| line.distance(position, map_px)).fold(f32::INFINITY, f32::min);
    match item {
        // A peak is smaller than a line, and often stands on one.
        Item::Stroke(_) | Item::Town(_) if !lines[0].is_line() => to_line_px - REACH_PX / 2.0,
        // All of a swath is just within reach, so that any line over it comes first.
        Item::Forest(index) if let Area::Swath { radius_m, .. } = document.forests[index].area => {
            (to_line_px - radius_m * map_px.x / document.sketch.settings.extent_m.x).max(REACH_PX)
        }
        // There may be thousands, over everything else.
        Item::Retouch(_) => to_line_px.max(0.9 * REACH_PX),
        _ => to_line_px,
    }
}

fn nearest(targets: impl Iterator<Item = (Handle, f32)>) -> Option<Handle> {
    let within_reach = targets.filter(|&(_, distance_px)| distance_px <= REACH_PX);
    within_reach.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(target, _)| target)
}

/// One press of the select tool. Every drag starts again from the document as it was.
pub(super) struct Selecting {
    target: Handle,
    start: Vec2,
    /// Where the pointer is, once it has left the slack.
    end: Option<Vec2>,
    document: Document,
    courses: Courses,
    selection: Selection,
}

impl Selecting {
    pub(super) fn begin(
        pointer: Pointer,
        selection: &mut Selection,
        document: &Document,
        courses: Courses,
    ) -> Self {
        let target = Handle::under(pointer, selection, document, &courses);
        let mut items: Vec<_> = selection.items(document).collect();
        match (target, pointer.shift) {
            (Handle::Grip(_), _) | (Handle::Nothing, true) => {}
            (Handle::Nothing, false) => items.clear(),
            (Handle::Item(item), true) if items.contains(&item) => items.retain(|&other| other != item),
            (Handle::Item(item), true) => items.push(item),
            (Handle::Item(item), false) if items.contains(&item) => {}
            (Handle::Item(item), false) => items = vec![item],
        }
        *selection = Selection::of(items, document);
        Self {
            target,
            start: pointer.position,
            end: None,
            document: document.clone(),
            courses,
            selection: selection.clone(),
        }
    }

    pub(super) fn corners(&self) -> Option<[Vec2; 2]> {
        self.end.filter(|_| matches!(self.target, Handle::Nothing)).map(|end| [self.start, end])
    }

    pub(super) fn drag(&mut self, pointer: Pointer, selection: &mut Selection, history: &mut History) {
        if self.end.is_none() && pointer.distance_px(self.start) < SLACK_PX {
            return;
        }
        self.end = Some(pointer.position);
        let (document, offset) = (&self.document, pointer.position - self.start);
        history.edit().clone_from(document);
        match self.target {
            Handle::Grip(grip) => {
                self.selection.change(history, |stroke| stroke.pulled(grip, offset, pointer.map_px))
            }
            Handle::Item(_) => self.selection.shift(offset, history.edit()),
            Handle::Nothing => {
                let (least, most) = (self.start.min(pointer.position), self.start.max(pointer.position));
                let boxed = Item::shown(document).filter(|item| {
                    let lines = item.lines(document, &self.courses);
                    let mut points = lines.iter().flat_map(|line| &line.points);
                    points.any(|point| point.position.clamp(least, most) == point.position)
                });
                *selection = Selection::of(boxed.chain(self.selection.items(document)), document);
            }
        }
    }
}
