//! Drawing straight onto the land in 3D.

use std::sync::Arc;

use eframe::egui_wgpu::RenderState;
use egui::{Pos2, Response, Shape, Ui, vec2};
use glam::Vec2;
use ridgeline_document::{Document, Stroke};
use ridgeline_terrain::bounds;

use super::screen::Sight;
use crate::canvas::{CanvasContext, Hand};
use crate::map::marks;
use crate::overlay::Overlay;
use crate::tools::Zoom;

/// Lines are cut into pieces this long, as a share of the map, so that they follow the ground.
const DRAPE: f32 = 0.01;

/// The sides of the frame, and the positions of its corners.
type Framing = (Vec2, [Vec2; 2]);

fn framing(document: &Document) -> Framing {
    (document.extent_m(), document.frame_corners())
}

impl Sight {
    fn on_screen(&self, position: Vec2) -> Option<Pos2> {
        let in_view = self.camera.in_view(position, self.view.aspect_ratio(), &self.scene)?;
        Some(self.view.lerp_inside(vec2(in_view.x, in_view.y)))
    }

    /// The position `at` a place on the screen, and how large the sketch's rectangle would look at that distance.
    fn locate(&self, at: Pos2, (extent_m, [first, last]): Framing) -> Option<[Vec2; 2]> {
        let in_view = (at - self.view.min) / self.view.size();
        let position =
            self.camera.ground_at(Vec2::new(in_view.x, in_view.y), self.view.aspect_ratio(), &self.scene)?;
        let shape = extent_m / extent_m.max_element();
        let step_px = |along: Vec2| Some(self.on_screen(position + DRAPE * along / shape)?.distance(at));
        let longer_px = step_px(Vec2::X)?.max(step_px(Vec2::Y)?) / DRAPE;
        Some([first + position * (last - first), shape * longer_px.max(1.0) / (last - first)])
    }

    fn shapes(&self, stroke: &Stroke, [first, last]: [Vec2; 2]) -> Vec<Shape> {
        let [least, most] = bounds(stroke.points.iter().map(|point| point.position));
        if least.cmpgt(last).any() || most.cmplt(first).any() {
            return Vec::new();
        }
        let draped =
            if stroke.is_line() { &stroke.subdivided((last - first).recip(), DRAPE) } else { stroke };
        let near = self.view.expand2(self.view.size());
        let places: Vec<_> = draped
            .points
            .iter()
            .map(|point| {
                self.on_screen((point.position - first) / (last - first)).filter(|&at| near.contains(at))
            })
            .collect();
        let paths =
            places.split(Option::is_none).map(|run| run.iter().flatten().copied().collect::<Vec<_>>());
        paths.filter(|path| !path.is_empty()).flat_map(|path| marks::line(stroke.kind, &path, 0.8)).collect()
    }
}

pub(super) struct Pen {
    hand: Hand,
    /// The land as it was at the press. Aiming at the land that grows would make a stroke climb itself.
    at_press: Option<Sight>,
    settled: Overlay<(Vec<Arc<Stroke>>, Sight, [Vec2; 2])>,
}

impl Pen {
    pub(super) fn new(graphics: &RenderState) -> Self {
        Self { hand: Hand::default(), at_press: None, settled: Overlay::new(graphics) }
    }

    pub(super) fn is_down(&self) -> bool {
        self.hand.is_down()
    }

    pub(super) fn show(
        &mut self,
        ui: &Ui,
        response: &Response,
        sight: Sight,
        canvas: &mut CanvasContext<'_>,
    ) {
        let sight = self.at_press.take().unwrap_or(sight);
        let (framing @ (_, corners), settings) =
            (framing(canvas.history.document()), canvas.history.document().sketch.settings);
        let aimed = response.hover_pos().and_then(|at| Some((at, sight.locate(at, framing)?[1])));
        if let Some((_, map_px)) = aimed {
            // From the overview, the land under the pointer may look up to twice as large as the whole.
            let share = (2.0 * sight.view.size().max_elem() / map_px.max_element())
                .min((corners[1] - corners[0]).max_element());
            canvas.tools.zoom = Zoom { share: share.min(1.0), metres_per_px: settings.extent_m.x / map_px.x };
        }
        self.hand.use_tool(ui, sight.view, canvas, |at| sight.locate(at, framing));

        let (painter, tools) = (ui.painter_at(sight.view), &canvas.tools);
        let (held, settled) = tools.held_and_settled(canvas.history.document());
        self.settled.paint(&painter, 0.7, (settled, sight.clone(), corners), |(strokes, sight, _)| {
            strokes.iter().flat_map(|stroke| sight.shapes(stroke, corners)).collect()
        });
        painter.extend(held.iter().flat_map(|stroke| sight.shapes(stroke, corners)));
        if let Some((at, map_px)) = aimed {
            ui.ctx().set_cursor_icon(egui::CursorIcon::Crosshair);
            marks::cursor(&painter, at, tools.radius_px(map_px, &settings).unwrap_or_default());
        }
        self.at_press = self.hand.is_down().then_some(sight);
    }
}
