//! What an edit reaches, and what has changed since the last save or export.

use std::sync::Arc;

use egui::{Color32, ColorImage, Painter, Rect, Shape, TextureHandle};
use ridgeline_document::{Document, Stroke};
use ridgeline_pipeline::narrow_reach_m;
use ridgeline_terrain::{Terrain, smoothstep};

use super::{in_view, on_screen, path_on_screen};
use crate::land::Previews;
use crate::theme::{SCRIM, TEXT};
use crate::tools::Tools;
use crate::widgets::WHOLE_TEXTURE;

const RAISED: Color32 = Color32::from_rgb(225, 50, 40);
const LOWERED: Color32 = Color32::from_rgb(40, 90, 235);
/// Land that has moved this much shows faintly, and by this share of the relief, in full.
const LEAST_M: f32 = 0.01;
const FULL: f32 = 0.03;
/// More boxes than this would hide the map.
const MOST_BOXES: usize = 200;

#[derive(Default)]
pub(crate) struct Highlights {
    pub(crate) are_shown: bool,
    /// The land as it was saved or exported. It is taken once it is built.
    before: Option<(Document, Arc<Terrain>)>,
    now: Option<Arc<Terrain>>,
    picture: Option<TextureHandle>,
}

impl Highlights {
    pub(crate) fn start_anew(&mut self) {
        (self.before, self.picture) = (None, None);
    }

    pub(crate) fn follow(&mut self, land: &Previews) {
        if self.before.is_none() && !land.is_building() {
            self.before = land.document().cloned().zip(land.generated.quick.clone());
        }
        if self.now.as_ref().map(Arc::as_ptr) != land.generated.quick.as_ref().map(Arc::as_ptr) {
            (self.now, self.picture) = (land.generated.quick.clone(), None);
        }
    }

    /// Red where the land has risen and blue where it has sunk, and a box round each narrow stroke that has changed.
    pub(super) fn paint(&mut self, painter: &Painter, [frame, map]: [Rect; 2], document: &Document) {
        let Some(((was, before), now)) =
            self.before.as_ref().zip(self.now.as_ref()).filter(|_| self.are_shown)
        else {
            return;
        };
        let (before_m, now_m) = (&before.ground.heights_m, &now.ground.heights_m);
        if was.frame() == document.frame() && before_m.size() == now_m.size() {
            let full_m = FULL * (now.bands.summit_m - now.bands.floor_m);
            let tint = |was_m: f32, is_m: f32| {
                let strength = if (is_m - was_m).abs() < LEAST_M {
                    0.0
                } else {
                    0.15 + 0.5 * smoothstep(0.0, full_m, (is_m - was_m).abs())
                };
                (if is_m > was_m { RAISED } else { LOWERED }).gamma_multiply(strength)
            };
            let picture = self.picture.get_or_insert_with(|| {
                let image = ColorImage::new(now_m.size(), before_m.zip(now_m, tint).into_cells());
                painter.ctx().load_texture("changes", image, egui::TextureOptions::LINEAR)
            });
            painter.image(picture.id(), frame, WHOLE_TEXTURE, Color32::WHITE);
        }
        let [old, new] = [&was.sketch.strokes, &document.sketch.strokes];
        for (strokes, colour) in [(Stroke::lacking(old, new), LOWERED), (Stroke::lacking(new, old), RAISED)] {
            paint_boxes(painter, map, document, &strokes, colour);
        }
    }
}

/// A dashed line round all the land that the gesture changes.
pub(super) fn paint_reach(painter: &Painter, map: Rect, document: &Document, land: &Previews, tools: &Tools) {
    let (held, _) = tools.held_and_settled(document);
    paint_boxes(painter, map, document, &held, TEXT);
    // Until the gesture's own land is made, the lines are those of the one before it.
    for outline in land.reach().iter().filter(|_| land.is_of_gesture()) {
        paint_dashed(painter, &path_on_screen(map, outline), TEXT);
    }
}

fn paint_boxes(painter: &Painter, map: Rect, document: &Document, strokes: &[Arc<Stroke>], colour: Color32) {
    let settings = &document.sketch.settings;
    for stroke in strokes.iter().filter(|stroke| stroke.is_narrow(settings)).take(MOST_BOXES) {
        let corners = stroke.bounds_m(settings).map(|corner_m| on_screen(map, corner_m / settings.extent_m));
        let radius_px = (narrow_reach_m(stroke, settings) * map.width() / settings.extent_m.x).max(8.0);
        let rect = Rect::from_points(&corners);
        let centres =
            [rect.right_bottom(), rect.left_bottom(), rect.left_top(), rect.right_top(), rect.right_bottom()];
        let rounded = (0..=48).map(|step| {
            centres[step / 12] + radius_px * egui::Vec2::angled(step as f32 * std::f32::consts::TAU / 48.0)
        });
        paint_dashed(painter, &rounded.collect::<Vec<_>>(), colour);
    }
}

fn paint_dashed(painter: &Painter, path: &[egui::Pos2], colour: Color32) {
    for run in in_view(path, painter.clip_rect()) {
        painter.add(Shape::line(run.clone(), (2.4, SCRIM.gamma_multiply(0.5))));
        painter.add(Shape::dashed_line(&run, (1.2, colour), 5.0, 4.0));
    }
}
