//! Showing what was found in a picture of a sketch, and asking what its colours stand for.

use std::path::PathBuf;
use std::sync::Arc;

use egui::{Color32, ColorImage, ComboBox, Sense, TextureHandle, Ui};
use glam::Vec2;
use ridgeline_document::Underlay;
use ridgeline_formats::Artwork;
use ridgeline_project::{Drawing, Found, Legend, Meaning};

use super::{Reply, buttons, cancel_button, default_button};
use crate::map::underlay::{colour_image, underlay_of};
use crate::map::{fitted, marks};
use crate::widgets::{WHOLE_TEXTURE, at_right};
use crate::words::{file_name, sentence};

const PICTURE_PX: f32 = 380.0;

pub(crate) struct DrawingDialog {
    path: PathBuf,
    drawing: Drawing,
    legend: Legend,
    found: Vec<Found>,
    picture: Arc<ColorImage>,
    texture: Option<TextureHandle>,
    underlay: Underlay,
    keeps_picture: bool,
    may_be_a_heightmap: bool,
}

impl DrawingDialog {
    /// This takes a moment, so it is made off the UI thread.
    pub(crate) fn new(path: PathBuf, artwork: &Artwork, drawing: Drawing) -> Self {
        let legend = drawing.legend(&[]);
        Self {
            found: drawing.found(&legend),
            picture: Arc::new(colour_image(&artwork.copy())),
            texture: None,
            underlay: underlay_of(&path, artwork),
            keeps_picture: false,
            may_be_a_heightmap: artwork.vectors.is_none(),
            path,
            drawing,
            legend,
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Reply> {
        ui.heading(format!("Import {}", file_name(&self.path)));
        ui.horizontal_top(|ui| {
            self.picture(ui);
            ui.vertical(|ui| {
                ui.weak("Say what each colour stands for.");
                self.legend(ui);
                ui.checkbox(&mut self.keeps_picture, "Lay the picture under the map")
                    .on_hover_text("To trace by hand what was not found.");
            });
        });
        let has_strokes = self.found.iter().any(|found| !found.strokes.is_empty());
        buttons(ui, |ui| {
            let is_added =
                ui.add_enabled_ui(has_strokes || self.keeps_picture, |ui| default_button(ui, "Add")).inner;
            let cancel = cancel_button(ui);
            let is_heightmap = self.may_be_a_heightmap && ui.button("Read it as a heightmap").clicked();
            let added = (is_added && (has_strokes || self.keeps_picture)).then(|| self.reply());
            cancel
                .or(is_heightmap.then(|| Reply::Path(super::Purpose::LoadReference, self.path.clone())))
                .or(added)
        })
    }

    fn reply(&self) -> Reply {
        let sketch = self.drawing.sketch(&self.legend);
        Reply::Drawing {
            name: file_name(&self.path),
            sketch,
            underlay: self.keeps_picture.then(|| self.underlay.clone()),
        }
    }

    fn picture(&mut self, ui: &mut Ui) {
        let load =
            || ui.ctx().load_texture("drawing", Arc::clone(&self.picture), egui::TextureOptions::LINEAR);
        let texture = self.texture.get_or_insert_with(load);
        let side_px = PICTURE_PX.min(ui.ctx().content_rect().height() - 180.0);
        let shape = Vec2::from(self.picture.resolution().map(|side| side as f32));
        let (place, response) =
            ui.allocate_exact_size(fitted(shape, egui::Vec2::splat(side_px)), Sense::hover());
        response.accessible_name("What was found");
        let painter = ui.painter_at(place);
        painter.rect_filled(place, 0.0, Color32::LIGHT_GRAY);
        // Dimmed, so that what was found stands out from what was drawn.
        painter.image(texture.id(), place, WHOLE_TEXTURE, Color32::from_gray(150));
        for stroke in self.found.iter().flat_map(|found| &found.strokes) {
            let path: Vec<_> =
                stroke.path().iter().map(|at| place.lerp_inside(egui::vec2(at.x, at.y))).collect();
            painter.extend(marks::line(stroke.kind, &path, 0.8));
        }
    }

    fn legend(&mut self, ui: &mut Ui) {
        let before = self.legend.clone();
        for found in &self.found {
            let meaning = self.legend.entry(found.colour).or_insert(found.meaning);
            let colour = sentence(found.colour.name());
            ui.horizontal(|ui| {
                let label = ui.label(colour.trim_end_matches('.'));
                at_right(ui, |ui| {
                    let list = ComboBox::from_id_salt(&colour)
                        .selected_text(title(*meaning))
                        .width(96.0)
                        .height(400.0);
                    let list = list
                        .show_ui(ui, |ui| Meaning::ALL.map(|it| ui.selectable_value(meaning, it, title(it))));
                    list.response.labelled_by(label.id);
                    ui.add(egui::Label::new(egui::RichText::new(found.to_string()).weak()).truncate());
                });
            });
        }
        if self.legend != before {
            self.found = self.drawing.found(&self.legend);
        }
    }
}

fn title(meaning: Meaning) -> &'static str {
    match meaning {
        Meaning::Ridge => "Ridges",
        Meaning::River => "Water",
        Meaning::Peak => "Peaks",
        Meaning::Lake => "Lakes",
        Meaning::Basin => "Basins",
        Meaning::Coast => "Coasts",
        Meaning::Land => "Land",
        Meaning::Sea => "Sea",
        Meaning::ByShape => "By shape",
        Meaning::Nothing => "Nothing",
    }
}
