//! The tools: what a press, a drag and a release do to the document.

mod brush;
mod dress;
mod frame;
mod item;
mod item_options;
mod options;
mod retouch;
mod select;
mod selection;
mod shelf;
mod size;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::sync::Arc;

use brush::ActiveStroke;
pub(crate) use dress::Dress;
use dress::Laying;
use glam::Vec2;
pub(crate) use item::Item;
pub(crate) use options::Options;
use retouch::Retouching;
pub(crate) use retouch::Touch;
use ridgeline_document::limits::LimitError;
use ridgeline_document::{Courses, Document, Ground, History, StoredMap, Stroke, StrokeKind};
use ridgeline_terrain::Field;
use select::Selecting;
pub(crate) use select::{Handle, grips};
pub(crate) use selection::Selection;
pub(crate) use shelf::Shelf;
pub(crate) use size::Zoom;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tool {
    Brush(StrokeKind),
    Dress(Dress),
    Select,
    Eraser,
    Retouch(Touch),
    Frame,
    Ruler,
    Reach,
}

/// What is laid over the map to check a level.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Check {
    Slope,
    /// What can be reached on foot from a position.
    Reach(Vec2),
    /// One layer alone.
    Layer(usize),
}

/// What the character controllers of most engines can climb.
const USUAL_WALKABLE_DEG: f32 = 45.0;

/// Where the pointer is on the map.
#[derive(Clone, Copy)]
pub(crate) struct Pointer {
    /// From 0 to 1 across the map.
    pub(crate) position: Vec2,
    /// The map's size on the screen, which relates the two.
    pub(crate) map_px: Vec2,
    /// Shift draws a straight line, adds to the selection, or keeps the eraser to roads and forests.
    pub(crate) shift: bool,
    /// How hard a pen is pressed, from 0 to 1. A mouse has none.
    pub(crate) pressure: Option<f32>,
}

impl Pointer {
    fn distance_px(&self, position: Vec2) -> f32 {
        ((self.position - position) * self.map_px).length()
    }
}

/// The land as the user sees it, which is what the tools aim at, level to and lock.
#[derive(Clone, Copy)]
pub(crate) struct VisibleLand<'a> {
    /// The positions of the frame's corners, and the heights between them.
    pub(crate) corners: [Vec2; 2],
    pub(crate) heights_m: &'a Field,
    /// The same for any part that is seen closely.
    pub(crate) close_up: Option<([Vec2; 2], &'a Field)>,
    pub(crate) ground: &'a Arc<Ground>,
    pub(crate) courses: &'a Courses,
}

impl VisibleLand<'_> {
    pub(crate) fn height_m(&self, position: Vec2) -> f32 {
        let close_up = self.close_up.filter(|([first, last], _)| position == position.clamp(*first, *last));
        let ([first, last], heights_m) = close_up.unwrap_or((self.corners, self.heights_m));
        heights_m.sample((position - first) / (last - first) * heights_m.span())
    }

    /// The heights as they are now, whatever becomes of the land.
    fn snapshot(&self) -> impl Fn(Vec2) -> f32 + use<> {
        let (corners, heights_m, ground, courses) =
            (self.corners, self.heights_m.clone(), Arc::clone(self.ground), Courses::default());
        let close_up = self.close_up.map(|(corners, heights_m)| (corners, heights_m.clone()));
        move |position| {
            let close_up = close_up.as_ref().map(|(corners, heights_m)| (*corners, heights_m));
            VisibleLand { corners, heights_m: &heights_m, close_up, ground: &ground, courses: &courses }
                .height_m(position)
        }
    }
}

enum Gesture {
    /// Two corners.
    Framing([Vec2; 2]),
    Drawing(ActiveStroke),
    Laying(Laying),
    Selecting(Box<Selecting>),
    Erasing {
        from: Vec2,
        courses: Courses,
        /// Settled at the press, so that letting go of Shift early cuts no river.
        spares_land: bool,
    },
    Retouching(Retouching),
    Measuring,
    /// Choosing where a walk starts.
    Starting,
}

/// A press opens a transaction in the history; a release commits it, and [`Tools::cancel`] aborts it.
pub(crate) struct Tools {
    current: Tool,
    pub(crate) selection: Selection,
    /// How much every brush steadies the hand, from 0 to 1.
    pub(crate) smoothing: f32,
    /// Of the view that is drawn in, which gives the tools their sizes in metres.
    pub(crate) zoom: Zoom,
    /// What the stamp tool lays down.
    pub(crate) stamp: Option<Arc<StoredMap>>,
    /// The ends of the ruler.
    pub(crate) ruler: Option<[Vec2; 2]>,
    pub(crate) check: Option<Check>,
    /// The steepest ground that can be walked.
    pub(crate) walkable_deg: f32,
    /// That of the last tool that is on one.
    shelf: Shelf,
    options: HashMap<Tool, Options>,
    gesture: Option<Gesture>,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            current: Tool::Brush(StrokeKind::Ridge),
            selection: Selection::default(),
            smoothing: 0.3,
            zoom: Zoom::default(),
            stamp: None,
            ruler: None,
            check: None,
            walkable_deg: USUAL_WALKABLE_DEG,
            shelf: Shelf::Draw,
            options: HashMap::new(),
            gesture: None,
        }
    }
}

impl Tools {
    pub(crate) fn current(&self) -> Tool {
        self.current
    }

    pub(crate) fn pick(&mut self, tool: Tool) {
        if std::mem::replace(&mut self.current, tool) != tool {
            (self.selection, self.ruler) = (Selection::default(), None);
        }
        self.shelf = Shelf::of(tool).unwrap_or(self.shelf);
    }

    /// Takes the overlay off the map, and puts down the tool that made it.
    pub(crate) fn end_check(&mut self) {
        self.check = None;
        if self.current == Tool::Reach {
            self.pick(Tool::Select);
        }
    }

    pub(crate) fn shelf(&self) -> Shelf {
        self.shelf
    }

    /// Whether the document's last retouch is still being brushed.
    pub(crate) fn is_retouching(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Retouching(_)))
    }

    pub(crate) fn select_all(&mut self, document: &Document) {
        self.pick(Tool::Select);
        self.selection = Selection::of(Item::shown(document), document);
    }

    pub(crate) fn options(&mut self) -> &mut Options {
        self.options.entry(self.current).or_insert_with(|| Options::usual(self.current))
    }

    pub(crate) fn is_active(&self) -> bool {
        self.gesture.is_some()
    }

    /// The strokes that may change from one frame to the next, and then the others.
    pub(crate) fn held_and_settled(&self, document: &Document) -> (Vec<Arc<Stroke>>, Vec<Arc<Stroke>>) {
        let (strokes, mut lists) = (&document.sketch.strokes, (Vec::new(), Vec::new()));
        for (index, stroke) in strokes.iter().enumerate() {
            let is_held = match self.gesture {
                Some(Gesture::Drawing(_)) => index + 1 == strokes.len(),
                _ => self.selection.contains(Item::Stroke(index), document),
            };
            if stroke.tag.is_hidden && !is_held {
                continue;
            }
            let list = if is_held { &mut lists.0 } else { &mut lists.1 };
            list.push(Arc::clone(stroke));
        }
        lists
    }

    /// Two corners of the box that is being dragged around things, or of a new frame.
    pub(crate) fn selection_box(&self) -> Option<[Vec2; 2]> {
        match &self.gesture {
            Some(Gesture::Selecting(selecting)) => selecting.corners(),
            Some(Gesture::Framing(corners)) => Some(*corners),
            _ => None,
        }
    }

    pub(crate) fn press(&mut self, pointer: Pointer, seen: Option<VisibleLand<'_>>, history: &mut History) {
        history.commit();
        let courses = || seen.map(|seen| seen.courses.clone()).unwrap_or_default();
        let settings = history.document().sketch.settings;
        let width_m = self.width_m(&settings).unwrap_or_default();
        self.gesture = Some(match self.current {
            Tool::Frame => Gesture::Framing([pointer.position; 2]),
            Tool::Ruler => {
                self.ruler = Some([pointer.position; 2]);
                Gesture::Measuring
            }
            Tool::Reach => Gesture::Starting,
            Tool::Brush(StrokeKind::Stamp) if self.stamp.is_none() => return,
            Tool::Brush(kind) => {
                let stroke = self.options().stroke(kind, pointer.position).with_width(width_m, &settings);
                let map = self.stamp.clone().filter(|_| kind == StrokeKind::Stamp);
                Gesture::Drawing(ActiveStroke::begin(Stroke { map, ..stroke }, self.smoothing, history))
            }
            Tool::Select => Gesture::Selecting(Box::new(Selecting::begin(
                pointer,
                &mut self.selection,
                history.document(),
                courses(),
            ))),
            Tool::Dress(dress) => {
                Gesture::Laying(Laying::begin(dress, width_m, *self.options(), history.document()))
            }
            Tool::Eraser => {
                Gesture::Erasing { from: pointer.position, courses: courses(), spares_land: pointer.shift }
            }
            Tool::Retouch(touch) => {
                let Some(seen) = seen else { return };
                Gesture::Retouching(Retouching::begin(
                    touch,
                    width_m,
                    *self.options(),
                    pointer,
                    seen,
                    history,
                ))
            }
        });
        self.drag(pointer, history);
    }

    pub(crate) fn drag(&mut self, pointer: Pointer, history: &mut History) {
        let radius_px =
            self.radius_px(pointer.map_px, &history.document().sketch.settings).unwrap_or_default();
        match &mut self.gesture {
            None => {}
            Some(Gesture::Framing([_, end])) => *end = pointer.position,
            Some(Gesture::Drawing(drawing)) => drawing.extend(pointer, history),
            Some(Gesture::Selecting(selecting)) => selecting.drag(pointer, &mut self.selection, history),
            Some(Gesture::Laying(laying)) => laying.extend(pointer, history),
            Some(Gesture::Retouching(retouching)) => retouching.extend(pointer, history),
            Some(Gesture::Measuring) => self.ruler = self.ruler.map(|[start, _]| [start, pointer.position]),
            Some(Gesture::Starting) => self.check = Some(Check::Reach(pointer.position)),
            Some(Gesture::Erasing { from, courses, spares_land }) => {
                let (from, document) = (std::mem::replace(from, pointer.position), history.edit());
                let radius_m = radius_px * document.sketch.settings.extent_m.x / pointer.map_px.x;
                document.erase_scene(from, pointer.position, radius_m, courses);
                if !*spares_land {
                    retouch::erase(from, pointer, radius_px, document);
                    document.sketch.erase(from, pointer.position, radius_m);
                }
            }
        }
    }

    pub(crate) fn release(&mut self, pointer: Pointer, history: &mut History) -> Result<(), LimitError> {
        self.drag(pointer, history);
        match &mut self.gesture {
            Some(Gesture::Drawing(drawing)) => drawing.close_outline(pointer, history),
            Some(Gesture::Retouching(_)) => retouch::end(history),
            Some(Gesture::Framing([start, _])) => frame::set(*start, pointer, history),
            _ => {}
        }
        self.finish(history)
    }

    pub(crate) fn finish(&mut self, history: &mut History) -> Result<(), LimitError> {
        self.gesture = None;
        history.commit_within_limits()
    }

    pub(crate) fn cancel(&mut self, history: &mut History) {
        if self.gesture.take().is_some() {
            history.abort();
        }
    }
}
