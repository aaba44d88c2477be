//! A strip of the latest results with their scores. A click returns to one.

use std::collections::VecDeque;
use std::sync::Arc;

use egui::{Align2, Button, Image, TextureHandle, Ui, vec2};
use ridgeline_document::{Document, Ground, History};
use ridgeline_pipeline::Probabilities;
use ridgeline_render::{Climate, Painting};
use ridgeline_terrain::Terrain;

use crate::land::{Results, shaping};
use crate::preview::shading;
use crate::status::Status;
use crate::theme;
use crate::words::class_label;
use crate::worker::{Backlog, Worker};

const KEPT: usize = 16;
const SIDE_PX: f32 = 40.0;
const PICTURE_SAMPLES: usize = 96;

struct Entry {
    /// Counts up from the first result.
    number: usize,
    document: Document,
    ground: Option<Arc<Ground>>,
    probabilities: Probabilities,
    realism: f32,
    picture: Option<TextureHandle>,
}

pub(crate) struct RecentResults {
    /// The newest first.
    entries: VecDeque<Entry>,
    count: usize,
    painter: Worker<(usize, Arc<Terrain>, Climate), (usize, TextureHandle)>,
}

impl RecentResults {
    pub(crate) fn new(ctx: &egui::Context) -> Self {
        let textures = ctx.clone();
        let paint = move |(number, terrain, climate): (usize, Arc<Terrain>, Climate)| {
            let small = Terrain {
                bands: terrain.bands,
                ..Terrain::new(terrain.ground.resized(PICTURE_SAMPLES), terrain.sea_level_m)
            };
            let picture = shading::shaded(&small, &Painting::from(climate), PICTURE_SAMPLES);
            (number, textures.load_texture("result", picture, egui::TextureOptions::LINEAR))
        };
        Self { entries: VecDeque::new(), count: 0, painter: Worker::spawn(ctx, Backlog::InOrder, paint) }
    }

    pub(crate) fn clear(&mut self) {
        self.entries.clear();
    }

    /// Adds `document`, whose `results` are up to date, unless it is there already or is an empty map.
    /// Roads and forests hardly show in a picture, so they make no new result, but change the one they are on.
    pub(crate) fn note(&mut self, history: &History, results: &Results) {
        let (document, ground) = (history.document(), history.ground().cloned());
        let (Some(terrain), Some(score)) = (&results.quick, &results.score) else { return };
        let bare = |document: &Document| Document {
            roads: Vec::new(),
            forests: Vec::new(),
            towns: Vec::new(),
            ..shaping(document)
        };
        let (land, document) =
            (bare(document), Document { reference: None, underlay: None, ..document.clone() });
        let is_empty = document.sketch.strokes.is_empty() && document.sketch.base.is_none();
        if is_empty {
            return;
        }
        if let Some(entry) = self.entries.iter_mut().find(|entry| bare(&entry.document) == land) {
            (entry.document.roads, entry.document.forests) = (document.roads, document.forests);
            entry.document.towns = document.towns;
            (entry.ground, entry.probabilities, entry.realism) = (ground, score.probabilities, score.realism);
            return;
        }
        self.count += 1;
        let (number, probabilities, realism) = (self.count, score.probabilities, score.realism);
        self.painter.request((number, Arc::clone(terrain), document.sketch.settings.style.climate()));
        self.entries.push_front(Entry { number, document, ground, probabilities, realism, picture: None });
        self.entries.truncate(KEPT);
    }

    pub(crate) fn collect(&mut self, status: &mut Status) {
        while let Some((number, picture)) =
            self.painter.take_answer().and_then(|answer| status.ok_or_report(answer))
        {
            if let Some(entry) = self.entries.iter_mut().find(|entry| entry.number == number) {
                entry.picture = Some(picture);
            }
        }
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.painter.is_busy()
    }

    /// Shows as many as fit.
    pub(crate) fn show(&self, ui: &mut Ui, history: &mut History) {
        let padding = egui::Vec2::splat(2.0);
        let current = shaping(history.document());
        ui.horizontal(|ui| {
            ui.set_min_height(SIDE_PX + 2.0 * padding.y);
            (ui.spacing_mut().button_padding, ui.spacing_mut().item_spacing) = (padding, padding);
            if self.entries.is_empty() {
                ui.weak("Your latest results will be kept here.");
            }
            let fitting = (ui.available_width() / (SIDE_PX + 3.0 * padding.x)) as usize;
            for entry in self.entries.iter().take(fitting) {
                if entry.button(ui, shaping(&entry.document) == current).clicked() {
                    let Document { reference, underlay, appearance, height_range_m, .. } =
                        history.document().clone();
                    let document = Document {
                        reference,
                        underlay,
                        appearance,
                        height_range_m,
                        ..entry.document.clone()
                    };
                    history.restore(document, entry.ground.clone());
                }
            }
        });
    }
}

impl Entry {
    fn button(&self, ui: &mut Ui, is_current: bool) -> egui::Response {
        let (Self { number, probabilities, realism, .. }, size) = (self, egui::Vec2::splat(SIDE_PX));
        let button = self
            .picture
            .as_ref()
            .map_or(Button::new(""), |picture| Button::new(Image::new((picture.id(), size))));
        let response = ui.add(button.min_size(size + 2.0 * ui.spacing().button_padding).selected(is_current));

        let class = probabilities.class();
        let picture = egui::Rect::from_center_size(response.rect.center(), size);
        let caption = picture.with_min_y(picture.bottom() - 13.0);
        ui.painter().rect_filled(caption, 0.0, theme::SCRIM);
        ui.painter().circle_filled(caption.left_center() + vec2(6.0, 0.0), 3.0, theme::class_colour(class));
        let end = caption.right_center() - vec2(2.0, 0.0);
        ui.painter().text(end, Align2::RIGHT_CENTER, format!("{realism:.2}"), theme::small(), theme::TEXT);

        let percent = 100.0 * probabilities.of(class);
        let name = format!(
            "Result {number}: {percent:.0}% {}, realism {realism:.2}",
            class_label(class).to_lowercase()
        );
        response.accessible_name(&name).on_hover_text(format!("{name}. Click to return to it."))
    }
}
