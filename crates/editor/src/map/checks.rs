//! The overlays that check a level: steep ground, what can be reached on foot, and one layer alone.

use std::sync::Arc;

use egui::{Color32, ColorImage, DragValue, Painter, Rect, TextureHandle, TextureId, Ui};
use glam::Vec2;
use ridgeline_document::Document;
use ridgeline_terrain::{Field, Grid, Patch, reached_on_foot, slopes_deg, smoothstep};

use super::{marks, on_screen, paint_samples};
use crate::preview::Preview;
use crate::status::Status;
use crate::theme::{self, REACHED, SCRIM, STEEP, TOO_STEEP};
use crate::tools::{Check, Tool, Tools};
use crate::worker::{Backlog, Worker};

/// Ground turns yellow from this share of the limit.
const NEARLY: f32 = 0.7;

struct CheckRequest {
    check: Check,
    walkable_deg: f32,
    preview: Preview,
    /// The positions of the corners of its terrain.
    frame: [Vec2; 2],
}

struct CheckOverlay {
    /// Their positions.
    corners: [Vec2; 2],
    picture: TextureHandle,
    /// Whether a walk starts where nobody can stand.
    is_stranded: bool,
}

pub(crate) struct Checks {
    /// With the pictures of the land and of its inset, which name them.
    asked: Option<(Check, f32, TextureId, Option<TextureId>)>,
    overlay: Option<CheckOverlay>,
    worker: Worker<CheckRequest, CheckOverlay>,
}

impl Checks {
    pub(super) fn new(ctx: &egui::Context) -> Self {
        let textures = ctx.clone();
        let work = move |request: CheckRequest| {
            let (corners, pixels) = request.overlay();
            let is_stranded =
                matches!(request.check, Check::Reach(_)) && !pixels.cells().contains(&reach_colour(true));
            let image = ColorImage::new(pixels.size(), pixels.into_cells());
            let picture = textures.load_texture("check", image, egui::TextureOptions::LINEAR);
            CheckOverlay { corners, picture, is_stranded }
        };
        Self { asked: None, overlay: None, worker: Worker::spawn(ctx, Backlog::NewestWins, work) }
    }

    pub(crate) fn collect(&mut self, status: &mut Status) {
        while let Some(answer) = self.worker.take_answer() {
            self.overlay = status.ok_or_report(answer);
        }
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }

    pub(super) fn paint(
        &mut self,
        painter: &Painter,
        map: Rect,
        preview: &Preview,
        is_coarse: bool,
        document: &Document,
        tools: &Tools,
    ) {
        let Some(check) = tools.check else {
            (self.asked, self.overlay) = (None, None);
            return;
        };
        let wanted = Some((
            check,
            tools.walkable_deg,
            preview.shaded.id(),
            preview.inset.as_ref().map(|it| it.shaded.id()),
        ));
        // Coarse ground has no cliffs to stop a walker, and no ramps to let one through.
        let is_editing = tools.is_active() && tools.current() != Tool::Reach;
        if matches!(check, Check::Reach(_)) && (is_coarse || is_editing) {
            if self.asked.is_some_and(|(asked, ..)| asked != check) {
                (self.asked, self.overlay) = (None, None);
            }
        } else if std::mem::replace(&mut self.asked, wanted) != wanted {
            let (preview, frame) = (preview.clone(), document.frame_corners());
            self.worker.request(CheckRequest { check, walkable_deg: tools.walkable_deg, preview, frame });
        }
        if let Some(CheckOverlay { corners, picture, .. }) = &self.overlay {
            paint_samples(
                painter,
                Rect::from_points(&corners.map(|corner| on_screen(map, corner))),
                picture,
                1.0,
            );
        }
        if let Check::Reach(start) = check {
            painter.circle_filled(on_screen(map, start), 5.0, REACHED);
            marks::cursor(painter, on_screen(map, start), 5.0);
        }
    }

    /// Says what the overlay means, in a corner of the `view`.
    pub(super) fn legend(&self, ui: &Ui, view: Rect, document: &Document, tools: &mut Tools) {
        let Some(check) = tools.check else { return };
        let area = egui::Area::new(egui::Id::unique("check"))
            .fade_in(false)
            .fixed_pos(view.min + egui::Vec2::splat(theme::GAP_PX));
        area.show(ui.ctx(), |ui| {
            egui::Frame::popup(ui.style()).show(ui, |ui| {
                ui.horizontal(|ui| {
                    if let Check::Layer(layer) = check {
                        ui.label(format!(
                            "White is {}",
                            document.layer_names().nth(layer).unwrap_or_default()
                        ));
                    } else {
                        ui.label(if check == Check::Slope {
                            "Red is steeper than"
                        } else {
                            "On foot, up to"
                        });
                        let limit = DragValue::new(&mut tools.walkable_deg)
                            .range(1.0..=89.0)
                            .max_decimals(0)
                            .suffix("°");
                        ui.add(limit.update_while_editing(false)).accessible_name("Walkable limit");
                    }
                    if ui.button("Done").clicked() {
                        tools.end_check();
                    }
                });
                if self.overlay.as_ref().is_some_and(|overlay| overlay.is_stranded) {
                    ui.label("Nobody can stand there. Click on dry ground that is less steep.");
                }
            });
        });
    }
}

impl CheckRequest {
    fn overlay(&self) -> ([Vec2; 2], Grid<Color32>) {
        let (Preview { terrain, scene, inset, .. }, limit_deg) = (&self.preview, self.walkable_deg);
        let (corners, ground, lakes) = match inset {
            // A way may lead out of sight and back.
            Some(inset) if !matches!(self.check, Check::Reach(_)) => {
                (inset.corners, Arc::clone(&inset.ground), inset.lakes.as_deref())
            }
            _ => (self.frame, Arc::new(Patch::from(terrain.ground.clone())), terrain.lakes.as_ref()),
        };
        let pixels = match self.check {
            Check::Slope => slopes_deg(&ground).map(|slope_deg| match slope_deg > limit_deg {
                true => TOO_STEEP.gamma_multiply(0.7),
                false => STEEP.gamma_multiply(0.55 * smoothstep(NEARLY * limit_deg, limit_deg, slope_deg)),
            }),
            Check::Reach(start) => {
                let start_m = (start - corners[0]) / (corners[1] - corners[0]) * ground.footprint.extent_m();
                let reached = reached_on_foot(
                    &ground,
                    &is_water(&ground, lakes, terrain.sea_level_m),
                    start_m,
                    limit_deg,
                );
                reached.map(reach_colour)
            }
            Check::Layer(layer) => {
                scene.cover().on(terrain, &ground, lakes).map_weights(|it| Color32::from_gray(it[layer]))
            }
        };
        (corners, pixels)
    }
}

fn reach_colour(is_reached: bool) -> Color32 {
    if is_reached { REACHED.gamma_multiply(0.3) } else { SCRIM.gamma_multiply(0.7) }
}

/// Rivers can be waded.
fn is_water(ground: &Patch, lakes: Option<&Field>, sea_level_m: f32) -> Grid<bool> {
    let mut is_water = ground.heights_m.map(|height_m| height_m <= sea_level_m);
    lakes.iter().for_each(|lakes| is_water.update(lakes, |is_sea, lake| is_sea || lake > 0.5));
    is_water
}
