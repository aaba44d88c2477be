//! A row of small maps: the same sketch, grown from other seeds.

use std::sync::Arc;

use egui::{Button, Image, TextureHandle, Ui, vec2};
use ridgeline_document::{Document, History};
use ridgeline_pipeline::{COARSE_SAMPLES, Generator, build_whole};
use ridgeline_terrain::size_for;

use crate::land::shaping;
use crate::map::fitted;
use crate::preview::shading;
use crate::session::fresh_seed;
use crate::status::Status;
use crate::theme;
use crate::widgets::at_right;
use crate::worker::{Backlog, Worker};

const COUNT: usize = 6;
const TALLEST_PX: f32 = 120.0;

#[derive(Default)]
struct Candidate {
    seed: u64,
    /// What the picture shows, or soon will.
    requested: Option<Document>,
    picture: Option<TextureHandle>,
}

pub(crate) struct SeedRow {
    /// Empty while the row is closed.
    choices: Vec<Candidate>,
    painter: Worker<Document, (u64, TextureHandle)>,
}

impl SeedRow {
    pub(crate) fn new(ctx: &egui::Context, generator: Arc<Generator>) -> Self {
        let textures = ctx.clone();
        let paint = move |document: Document| {
            let settings = document.sketch.settings;
            let ground = generator.follow(&document, None);
            let terrain = build_whole(&document, &ground, size_for(document.extent_m(), COARSE_SAMPLES));
            let picture = shading::shaded(&terrain, &settings.style.climate().into(), COARSE_SAMPLES);
            (settings.seed, textures.load_texture("seed", picture, egui::TextureOptions::LINEAR))
        };
        Self { choices: Vec::new(), painter: Worker::spawn(ctx, Backlog::InOrder, paint) }
    }

    pub(crate) fn is_open(&self) -> bool {
        !self.choices.is_empty()
    }

    /// Offers `seed` first, so that there is a way back to it.
    pub(crate) fn open(&mut self, seed: u64) {
        let seeds = [seed].into_iter().chain(std::iter::repeat_with(|| fresh_seed(seed)));
        self.choices = seeds.take(COUNT).map(|seed| Candidate { seed, ..Candidate::default() }).collect();
    }

    pub(crate) fn close(&mut self) {
        self.choices.clear();
    }

    /// Asks for one picture at a time, so that no work is queued for a sketch that has changed since.
    pub(crate) fn follow(&mut self, document: &Document) {
        for choice in &mut self.choices {
            let mut wanted = shaping(document);
            wanted.sketch.settings.seed = choice.seed;
            if !self.painter.is_busy() && choice.requested.as_ref() != Some(&wanted) {
                self.painter.request(choice.requested.insert(wanted).clone());
            }
        }
    }

    pub(crate) fn collect(&mut self, status: &mut Status) {
        if let Some((seed, picture)) =
            self.painter.take_answer().and_then(|answer| status.ok_or_report(answer))
        {
            for choice in self.choices.iter_mut().filter(|choice| choice.seed == seed) {
                choice.picture = Some(picture.clone());
            }
        }
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.painter.is_busy()
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, history: &mut History) {
        let settings = history.document().sketch.settings;
        ui.horizontal(|ui| {
            theme::section(ui, "Other seeds");
            at_right(ui, |ui| {
                if ui.button("Close").clicked() {
                    self.close();
                }
                if ui.button("More").clicked() {
                    self.open(settings.seed);
                }
            });
        });
        ui.horizontal(|ui| {
            let padding = egui::Vec2::splat(3.0);
            (ui.spacing_mut().button_padding, ui.spacing_mut().item_spacing) = (padding, padding);
            let room = vec2(ui.available_width() / COUNT as f32, TALLEST_PX) - 3.0 * padding;
            let size = fitted(history.document().extent_m(), room.max(padding)).floor();
            for Candidate { seed, picture, .. } in &self.choices {
                let button = match picture {
                    Some(picture) => Button::new(Image::new((picture.id(), size))),
                    None => Button::new("…"),
                };
                let (button, name) = (button.min_size(size + 2.0 * padding), format!("Seed {seed}"));
                if ui
                    .add(button.selected(*seed == settings.seed))
                    .accessible_name(&name)
                    .on_hover_text(&name)
                    .clicked()
                {
                    history.apply(|document| document.sketch.settings.seed = *seed);
                }
            }
        });
    }
}
