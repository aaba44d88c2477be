//! The pointer over the map and the 3D view.
//!
//! egui's own drags start a frame after the press and end a frame before the release, which loses
//! most of a quick one when frames are slow. These read every event instead.

use egui::{Event, PointerButton, Pos2, Rect, Response, Role, Sense, Ui, Vec2, WidgetInfo};

/// A drag that began in one view.
#[derive(Default)]
pub(crate) struct Drag {
    held: Option<(PointerButton, Pos2)>,
    /// The last frame whose events it read.
    frame: u64,
}

impl Drag {
    pub(crate) fn is_held(&self) -> bool {
        self.held.is_some()
    }

    /// Each move of this frame, from its start to its end; a press is a move of no length. A new drag
    /// starts only if `may_start`.
    pub(crate) fn steps(&mut self, ui: &Ui, view: Rect, may_start: bool) -> Vec<(PointerButton, [Pos2; 2])> {
        // The release may have come in a frame that the view was hidden for, or gave to a tool.
        let frame = ui.ctx().cumulative_frame_nr();
        if frame > std::mem::replace(&mut self.frame, frame) + 1 {
            self.held = None;
        }
        let mut steps = Vec::new();
        for event in ui.input(|input| input.events.clone()) {
            match (event, &mut self.held) {
                (Event::PointerButton { pos, button, pressed, .. }, _) => {
                    self.held = (pressed && may_start && reaches(ui, view, pos)).then_some((button, pos));
                    steps.extend(self.held.map(|_| (button, [pos; 2])));
                }
                (Event::PointerMoved(at), Some((button, from))) => {
                    steps.push((*button, [std::mem::replace(from, at), at]));
                }
                (Event::WindowFocused(false), _) => self.held = None,
                _ => {}
            }
        }
        steps
    }

    /// The button that dragged in this frame, and how far.
    pub(crate) fn follow(&mut self, ui: &Ui, view: Rect, may_start: bool) -> Option<(PointerButton, Vec2)> {
        let moves =
            self.steps(ui, view, may_start).into_iter().map(|(button, [from, to])| (button, to - from));
        moves.filter(|&(_, by)| by != Vec2::ZERO).reduce(|(button, so_far), (_, by)| (button, so_far + by))
    }
}

/// Gives the rest of `ui` to a view.
pub(crate) fn fill_with_view(ui: &mut Ui, name: &str) -> (Rect, Response) {
    let (id, view) = ui.allocate_space(ui.available_size());
    let response = ui.interact(within_rim(ui, view), id, Sense::drag()).with_new_rect(view);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
    (view, response)
}

/// Gives the rest of `ui` to a view that takes no input.
pub(crate) fn fill_with_picture(ui: &mut Ui, name: &str) -> Rect {
    let (view, response) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
    view
}

/// The rim of a view belongs to the handle that resizes its panel.
fn within_rim(ui: &Ui, view: Rect) -> Rect {
    view.shrink(ui.style().interaction.resize_grab_radius_side)
}

/// Whether a press `at` a place is meant for `view`.
pub(crate) fn reaches(ui: &Ui, view: Rect, at: Pos2) -> bool {
    within_rim(ui, view).contains(at) && ui.ctx().layer_id_at(at).is_none_or(|layer| layer == ui.layer_id())
}

/// How much the wheel or a pinch over a view asks to magnify it.
pub(crate) fn wheel_zoom(ui: &Ui, view: &Response) -> Option<f32> {
    let factor = ui.input(|input| input.zoom_delta() * (0.002 * input.smooth_scroll_delta().y).exp());
    (view.hovered() && factor != 1.0).then_some(factor)
}
