//! The brushes and the eraser: what a press, a drag and a release do to the document.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::limits::{self, LimitError};
use ridgeline_document::{History, Point, Stroke, StrokeKind};

/// A new point is kept once the pointer is this far from the last, which steadies a shaky hand.
const POINT_SPACING_PX: f32 = 5.0;
/// An outline that ends this near its start is closed.
const CLOSING_PX: f32 = 24.0;
const ERASER_RADIUS_PX: f32 = 14.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tool {
    Brush(StrokeKind),
    Eraser,
}

impl Tool {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        StrokeKind::ALL.map(Self::Brush).into_iter().chain([Self::Eraser])
    }

    /// A coast is always at sea level.
    pub(crate) fn takes_height(self) -> bool {
        !matches!(self, Self::Eraser | Self::Brush(StrokeKind::Coast))
    }
}

/// What each tool remembers between strokes.
#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub(crate) size: f32,
    /// Without one, the generator picks.
    pub(crate) height_m: Option<f32>,
}

impl Default for Options {
    fn default() -> Self {
        Self { size: 1.0, height_m: None }
    }
}

/// Where the pointer is on the map.
#[derive(Clone, Copy)]
pub(crate) struct Pointer {
    /// From 0 to 1 across the map.
    pub(crate) position: Vec2,
    /// The map's size on the screen, which relates the two.
    pub(crate) map_px: Vec2,
    /// Whether the line should run straight from its start.
    pub(crate) straight: bool,
}

impl Pointer {
    fn distance_px(&self, point: &Point) -> f32 {
        ((self.position - point.position) * self.map_px).length()
    }
}

enum Gesture {
    Idle,
    /// The stroke is the document's last.
    Drawing,
    Erasing {
        from: Vec2,
    },
}

/// A press opens a transaction in the history; a release commits it, and [`Tools::cancel`] aborts it.
pub(crate) struct Tools {
    pub(crate) current: Tool,
    options: HashMap<Tool, Options>,
    gesture: Gesture,
}

impl Default for Tools {
    fn default() -> Self {
        Self { current: Tool::Brush(StrokeKind::Ridge), options: HashMap::new(), gesture: Gesture::Idle }
    }
}

impl Tools {
    pub(crate) fn options(&mut self) -> &mut Options {
        self.options.entry(self.current).or_default()
    }

    pub(crate) fn scale_size(&mut self, factor: f32) {
        let size = &mut self.options().size;
        *size =
            ((*size * factor * 100.0).round() / 100.0).clamp(*Stroke::SIZES.start(), *Stroke::SIZES.end());
    }

    pub(crate) fn eraser_radius_px(&mut self) -> f32 {
        ERASER_RADIUS_PX * self.options().size
    }

    pub(crate) fn is_active(&self) -> bool {
        !matches!(self.gesture, Gesture::Idle)
    }

    pub(crate) fn press(&mut self, pointer: Pointer, history: &mut History) {
        history.commit();
        self.gesture = match self.current {
            Tool::Brush(kind) => {
                let Options { size, height_m } = *self.options();
                let points = vec![point_at(pointer, height_m)];
                history.edit().sketch.strokes.push(Arc::new(Stroke { kind, points, size }));
                Gesture::Drawing
            }
            Tool::Eraser => Gesture::Erasing { from: pointer.position },
        };
        self.drag(pointer, history);
    }

    pub(crate) fn drag(&mut self, pointer: Pointer, history: &mut History) {
        match self.gesture {
            Gesture::Idle => {}
            Gesture::Drawing => change_last_stroke(history, |stroke| extend(stroke, pointer)),
            Gesture::Erasing { from } => {
                let sketch = &mut history.edit().sketch;
                let radius_m = self.eraser_radius_px() * sketch.settings.extent_m.x / pointer.map_px.x;
                sketch.erase(from, pointer.position, radius_m);
                self.gesture = Gesture::Erasing { from: pointer.position };
            }
        }
    }

    pub(crate) fn release(&mut self, pointer: Pointer, history: &mut History) -> Result<(), LimitError> {
        self.drag(pointer, history);
        if let Gesture::Drawing = self.gesture {
            change_last_stroke(history, |stroke| close_outline(stroke, pointer));
        }
        self.finish(history)
    }

    /// Ends the gesture as one undo step, unless it would leave a project too large to open.
    pub(crate) fn finish(&mut self, history: &mut History) -> Result<(), LimitError> {
        self.gesture = Gesture::Idle;
        history.document().sketch.check().inspect(|()| history.commit()).inspect_err(|_| history.abort())
    }

    pub(crate) fn cancel(&mut self, history: &mut History) {
        if self.is_active() {
            self.gesture = Gesture::Idle;
            history.abort();
        }
    }
}

fn point_at(pointer: Pointer, height_m: Option<f32>) -> Point {
    let [least, most] = [limits::POSITION.start(), limits::POSITION.end()].map(|&end| Vec2::splat(end));
    Point::rounded(pointer.position.clamp(least, most), height_m)
}

fn change_last_stroke(history: &mut History, change: impl FnOnce(&mut Stroke)) {
    if let Some(stroke) = history.edit().sketch.strokes.last_mut() {
        change(Arc::make_mut(stroke));
    }
}

fn extend(Stroke { kind, points, .. }: &mut Stroke, pointer: Pointer) {
    // A river must fall, so only the point where it was begun holds the height.
    let point = point_at(pointer, points[0].height_m.filter(|_| *kind != StrokeKind::River));
    if *kind == StrokeKind::Peak {
        points[0] = point;
        return;
    }
    if pointer.straight {
        points.truncate(1);
    }
    if points.last().is_some_and(|last| *last != point && pointer.distance_px(last) >= POINT_SPACING_PX) {
        points.push(point);
    }
}

fn close_outline(Stroke { kind, points, .. }: &mut Stroke, pointer: Pointer) {
    let is_outline = matches!(kind, StrokeKind::Basin | StrokeKind::Lake | StrokeKind::Coast);
    let has_left = points.iter().any(|point| pointer.distance_px(point) > CLOSING_PX);
    if is_outline && has_left && pointer.distance_px(&points[0]) < CLOSING_PX {
        points.push(points[0]);
        points.dedup();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(position: [f32; 2]) -> Pointer {
        Pointer { position: position.into(), map_px: Vec2::splat(500.0), straight: false }
    }

    fn drawn(kind: StrokeKind, height_m: Option<f32>, path: &[[f32; 2]]) -> Vec<Point> {
        let (mut tools, mut history) = (Tools::default(), History::default());
        tools.current = Tool::Brush(kind);
        tools.options().height_m = height_m;
        tools.press(at(path[0]), &mut history);
        path.iter().for_each(|&position| tools.drag(at(position), &mut history));
        tools.release(at(path[path.len() - 1]), &mut history).unwrap();
        history.document().sketch.strokes[0].points.clone()
    }

    const NEARLY_A_LOOP: [[f32; 2]; 4] = [[0.2, 0.2], [0.8, 0.2], [0.5, 0.8], [0.22, 0.22]];

    #[test]
    fn outlines_close_and_ridges_do_not() {
        for (kind, closes) in
            [(StrokeKind::Coast, true), (StrokeKind::Lake, true), (StrokeKind::Ridge, false)]
        {
            let points = drawn(kind, None, &NEARLY_A_LOOP);
            assert_eq!(points.first() == points.last(), closes, "{kind:?}");
        }
    }

    #[test]
    fn a_dragged_peak_lands_where_it_is_let_go() {
        assert_eq!(
            drawn(StrokeKind::Peak, Some(900.0), &NEARLY_A_LOOP),
            [point_at(at([0.22, 0.22]), Some(900.0))]
        );
    }

    #[test]
    fn a_set_height_holds_a_whole_ridge_but_only_a_rivers_start() {
        let held =
            |kind| drawn(kind, Some(900.0), &NEARLY_A_LOOP).iter().flat_map(|point| point.height_m).count();
        assert_eq!((held(StrokeKind::Ridge), held(StrokeKind::River)), (4, 1));
    }

    #[test]
    fn a_stroke_dragged_far_off_the_map_stays_within_the_limits() {
        let points = drawn(StrokeKind::Ridge, None, &[[0.5, 0.5], [-9.0, 9.0]]);
        assert_eq!(points[1..], [Point { position: Vec2::new(-1.0, 2.0), height_m: None }]);
    }

    #[test]
    fn a_stroke_past_the_limit_is_taken_back() {
        let (mut tools, mut history) = (Tools::default(), History::default());
        let dot = Arc::new(Stroke::through(StrokeKind::Peak, [[0.5, 0.5]]));
        history.apply(|document| document.sketch.strokes = vec![dot; limits::STROKES]);
        tools.press(at([0.1, 0.1]), &mut history);
        assert!(tools.release(at([0.2, 0.2]), &mut history).is_err());
        assert_eq!(history.document().sketch.strokes.len(), limits::STROKES);
    }
}
