//! What a view needs in order to be drawn on.

use egui::{Event, Key, PointerButton, Pos2, Rect, TouchPhase, Ui};
use glam::Vec2;
use ridgeline_document::History;

use crate::input::Attention;
use crate::land::Previews;
use crate::pointer::reaches;
use crate::status::Status;
use crate::tools::{Pointer, Tools};

pub(crate) struct CanvasContext<'a> {
    pub(crate) history: &'a mut History,
    pub(crate) tools: &'a mut Tools,
    pub(crate) status: &'a mut Status,
    pub(crate) land: &'a Previews,
    pub(crate) attention: Attention,
}

/// The pointer and the tool in hand, in one view. A gesture belongs to the view where it began.
#[derive(Default)]
pub(crate) struct Hand {
    /// Where the pointer last was on the map, while a gesture lasts.
    last: Option<Pointer>,
    /// That of a pen, while it touches.
    pressure: Option<f32>,
}

impl Hand {
    pub(crate) fn is_down(&self) -> bool {
        self.last.is_some()
    }

    /// Follows every pointer event, so that a slow frame loses no part of a curve. `locate` gives the
    /// map position that a place on the screen shows, and the map's size there.
    pub(crate) fn use_tool(
        &mut self,
        ui: &Ui,
        view: Rect,
        CanvasContext { history, tools, status, land, attention }: &mut CanvasContext<'_>,
        locate: impl Fn(Pos2) -> Option<[Vec2; 2]>,
    ) {
        let (events, mut shift, pans) =
            ui.input(|input| (input.events.clone(), input.modifiers.shift, input.key_down(Key::Space)));
        for event in events {
            if let Event::Touch { phase, force, .. } = event {
                let touches = matches!(phase, TouchPhase::Start | TouchPhase::Move);
                self.pressure = force
                    .filter(|force| touches && force.is_finite())
                    .map(|force| (100.0 * force.clamp(0.0, 1.0)).round() / 100.0);
            }
            let pressure = self.pressure;
            let pointer = |at, shift| {
                locate(at).map(|[position, map_px]| Pointer { position, map_px, shift, pressure })
            };
            self.last = self.last.filter(|_| tools.is_active());
            match (event, self.last) {
                (Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers }, last) => {
                    shift = modifiers.shift;
                    if let Some(last) = last {
                        status.ok_or_report(tools.release(pointer(pos, last.shift).unwrap_or(last), history));
                    }
                    let begins =
                        pressed && attention.pointer && !pans && !tools.is_active() && reaches(ui, view, pos);
                    self.last = begins.then(|| pointer(pos, shift)).flatten();
                    if let Some(pointer) = self.last {
                        status.tell("");
                        tools.press(pointer, land.seen(), history);
                    }
                }
                // The release will go to another window.
                (Event::WindowFocused(false), Some(_)) => _ = status.ok_or_report(tools.finish(history)),
                (Event::PointerMoved(at), Some(last)) => {
                    tools.drag(*self.last.insert(pointer(at, shift).unwrap_or(last)), history);
                }
                (Event::Key { key: Key::Escape, pressed: true, .. }, Some(_)) => tools.cancel(history),
                _ => {}
            }
        }
        self.last = self.last.filter(|_| tools.is_active());
    }
}
