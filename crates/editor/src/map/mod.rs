//! The map that the user draws on.

pub(crate) mod marks;
pub(crate) mod shading;

use egui::{Align2, Color32, Event, Key, PointerButton, Pos2, Rect, Response, Role, Sense, Ui, WidgetInfo};
use glam::Vec2;
use ridgeline_document::{Document, History};

use crate::input::Attention;
use crate::land::{Land, Preview};
use crate::pointer::{Drag, reaches, wheel_zoom};
use crate::status::Status;
use crate::theme;
use crate::tools::{Pointer, Tool, Tools};

const ZOOMS: std::ops::RangeInclusive<f32> = 0.5..=16.0;
const MARGIN_PX: f32 = 18.0;
/// The ring around a brush of natural size, as a share of the map's longer side.
const BRUSH_RADIUS: f32 = 0.035;
const EMPTY_HINT: &str = "Drag here to raise a mountain range.\nThen add a river (V) and a peak (P),\nor open something from the Examples menu.";

pub(crate) struct MapView {
    pub(crate) shows_grey: bool,
    pub(crate) shows_strokes: bool,
    /// Where the pointer is, from 0 to 1, while it is over the map.
    pub(crate) hovered: Option<Vec2>,
    /// 1 fits the map to the view.
    zoom: f32,
    /// The map position in the middle of the view.
    centre: egui::Vec2,
    drag: Drag,
}

impl Default for MapView {
    fn default() -> Self {
        Self {
            shows_grey: false,
            shows_strokes: true,
            hovered: None,
            zoom: 1.0,
            centre: egui::Vec2::splat(0.5),
            drag: Drag::default(),
        }
    }
}

/// What the map edits and shows.
pub(crate) struct Canvas<'a> {
    pub(crate) history: &'a mut History,
    pub(crate) tools: &'a mut Tools,
    pub(crate) status: &'a mut Status,
    pub(crate) land: &'a Land,
    pub(crate) attention: Attention,
}

impl MapView {
    pub(crate) fn reset(&mut self) {
        (self.zoom, self.centre) = (1.0, egui::Vec2::splat(0.5));
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, mut canvas: Canvas<'_>) {
        let (view, response) = ui.allocate_exact_size(ui.available_size(), Sense::drag());
        let extent_m = canvas.history.document().sketch.settings.extent_m;
        self.navigate(ui, &response, extent_m, canvas.attention);
        let map = self.place(view, extent_m);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Map"));
        canvas.use_tool(ui, view, map);
        self.hovered = response.hover_pos().filter(|&at| map.contains(at)).map(|at| position_on(map, at));

        let Canvas { history, tools, land, .. } = canvas;
        let painter = ui.painter_at(view);
        painter.rect_filled(view, 0.0, theme::DESK);
        self.paint_land(&painter, map, history.document(), land);
        let strokes = &history.document().sketch.strokes;
        if self.shows_strokes || tools.is_active() {
            strokes.iter().for_each(|stroke| marks::stroke(&painter, stroke, map));
        }
        if strokes.is_empty() && history.document().reference.is_none() {
            marks::caption(&painter, view.center(), Align2::CENTER_CENTER, EMPTY_HINT);
        }
        marks::scale_bar(&painter, map.intersect(view).left_bottom(), extent_m.x / map.width());
        if let Some(pointer) = response.hover_pos() {
            ui.ctx().set_cursor_icon(egui::CursorIcon::Crosshair);
            let radius_px = match tools.current {
                Tool::Eraser => tools.eraser_radius_px(),
                Tool::Brush(_) => BRUSH_RADIUS * map.size().max_elem() * tools.options().size,
            };
            marks::cursor(&painter, pointer, radius_px);
        }
    }

    /// Where the whole map lies on the screen.
    fn place(&self, view: Rect, extent_m: Vec2) -> Rect {
        let size = fitted(extent_m, view.shrink(MARGIN_PX).size().max(egui::Vec2::splat(1.0))) * self.zoom;
        Rect::from_min_size(view.center() - self.centre * size, size)
    }

    fn navigate(&mut self, ui: &Ui, response: &Response, extent_m: Vec2, attention: Attention) {
        let map = self.place(response.rect, extent_m);
        if let Some((button, dragged_px)) = self.drag.follow(ui, response.rect, attention.pointer)
            && (button != PointerButton::Primary || ui.input(|input| input.key_down(Key::Space)))
        {
            self.centre -= dragged_px / map.size();
        }
        if let Some((factor, pointer)) = wheel_zoom(ui, response).zip(response.hover_pos()) {
            let zoom = (self.zoom * factor).clamp(*ZOOMS.start(), *ZOOMS.end());
            // The place under the pointer stays under it.
            self.centre += (pointer - response.rect.center()) / map.size() * (1.0 - self.zoom / zoom);
            self.zoom = zoom;
        }
        self.centre = self.centre.clamp(egui::Vec2::ZERO, egui::Vec2::splat(1.0));
    }

    fn paint_land(&self, painter: &egui::Painter, map: Rect, document: &Document, land: &Land) {
        let paint = |preview: &Preview, opacity: f32| {
            let texture = if self.shows_grey { &preview.grey } else { &preview.shaded };
            // The map's edges pass through the centres of the outermost samples.
            let samples = Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0));
            let samples = samples.shrink2(egui::Vec2::splat(0.5) / texture.resolution_vec2());
            let rect =
                Rect::from_center_size(map.center(), fitted(preview.terrain.ground.extent_m(), map.size()));
            painter.image(texture.id(), rect, samples, Color32::WHITE.gamma_multiply(opacity));
        };
        if let Some(preview) = &land.generated.preview {
            paint(preview, 1.0);
        }
        if let Some((preview, reference)) = land.reference.preview.as_ref().zip(document.reference.as_ref()) {
            paint(preview, reference.opacity);
        }
    }
}

impl Canvas<'_> {
    /// Follows every pointer event, so that a slow frame loses no part of a curve.
    fn use_tool(&mut self, ui: &Ui, view: Rect, map: Rect) {
        let (events, straight, pans) =
            ui.input(|input| (input.events.clone(), input.modifiers.shift, input.key_down(Key::Space)));
        let map_px = Vec2::new(map.width(), map.height());
        let pointer = |at| Pointer { position: position_on(map, at), map_px, straight };
        let starts_stroke = |at| self.attention.pointer && !pans && reaches(ui, view, at);
        for event in events {
            match event {
                Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                    if self.tools.is_active() {
                        self.status.ok_or_report(self.tools.release(pointer(pos), self.history));
                    }
                    if pressed && starts_stroke(pos) {
                        self.status.tell("");
                        self.tools.press(pointer(pos), self.history);
                    }
                }
                // The release will go to another window.
                Event::WindowFocused(false) if self.tools.is_active() => {
                    self.status.ok_or_report(self.tools.finish(self.history));
                }
                Event::PointerMoved(at) => self.tools.drag(pointer(at), self.history),
                Event::Key { key: Key::Escape, pressed: true, .. } => self.tools.cancel(self.history),
                _ => {}
            }
        }
    }
}

/// The largest size of the shape `extent_m` that fits in `room`.
fn fitted(extent_m: Vec2, room: egui::Vec2) -> egui::Vec2 {
    let shape = egui::vec2(extent_m.x, extent_m.y);
    shape * (room / shape).min_elem()
}

fn position_on(map: Rect, at: Pos2) -> Vec2 {
    let across = (at - map.min) / map.size();
    Vec2::new(across.x, across.y)
}
