//! What the networks make of the terrain in view: its class, its realism and the reasons for it.

use egui::{
    Align2, Button, Color32, ColorImage, Rect, Role, Sense, TextStyle, TextureHandle, TextureId, Ui,
    WidgetInfo, vec2,
};
use ridgeline_pipeline::Score;
use ridgeline_terrain::{Class, Flaw, Grid, Reason};

use crate::land::{Previews, Subject};
use crate::theme;
use crate::widgets::at_right;
use crate::words::{class_label, sentence};

const ROW_PX: f32 = 16.0;
const NAME_PX: f32 = 70.0;
const VALUE_PX: f32 = 40.0;
/// There is always room for this many, so that the view above keeps its size as the land changes.
const REASONS: f32 = 3.0;

#[derive(Default)]
pub(crate) struct ScorePanel {
    /// The flaw whose places stay on the map, so that the user can watch them go.
    pinned: Option<Flaw>,
    /// The places that are on the map in this frame.
    marked: Option<(Grid<bool>, TextureHandle)>,
}

impl ScorePanel {
    /// A picture to lay over the land that was scored.
    pub(crate) fn marks(&self) -> Option<TextureId> {
        self.marked.as_ref().map(|(_, texture)| texture.id())
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, land: &Previews, subject: &mut Subject) {
        heading(ui, land, subject);
        let (score, part) = land.score(*subject).unzip();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            classes(ui, score);
            realism(ui, score, part.flatten().is_some());
            let pointed_at = self.reasons(ui, score);
            let shown = score
                .iter()
                .flat_map(|score| &score.reasons)
                .find(|reason| Some(reason.flaw) == pointed_at.or(self.pinned));
            self.mark(ui.ctx(), shown.and_then(|reason| reason.places.as_ref()));
        });
    }

    /// Returns the flaw under the pointer.
    fn reasons(&mut self, ui: &mut Ui, score: Option<&Score>) -> Option<Flaw> {
        let list = |ui: &mut Ui| {
            ui.set_min_height(REASONS * (ROW_PX + 2.0));
            let spacing = ui.spacing_mut();
            (spacing.button_padding, spacing.interact_size.y) = (vec2(4.0, 0.0), ROW_PX);
            let reasons = &score?.reasons;
            if reasons.is_empty() {
                ui.weak("No flaw stands out.");
            }
            reasons.iter().fold(None, |pointed_at, reason| self.reason(ui, reason).or(pointed_at))
        };
        ui.vertical(list).inner
    }

    fn reason(&mut self, ui: &mut Ui, reason: &Reason) -> Option<Flaw> {
        let (is_pinned, has_places) = (self.pinned == Some(reason.flaw), reason.places.is_some());
        let dot = egui::RichText::new("•").color(if has_places {
            theme::FLAW
        } else {
            ui.visuals().weak_text_color()
        });
        let words = sentence(&reason.words);
        let button = Button::selectable(is_pinned && has_places, (dot, words.as_str())).truncate();
        let response = ui.add(button).accessible_name(&words);
        if response.clicked() {
            self.pinned = (!is_pinned).then_some(reason.flaw);
        }
        let tooltip = if has_places {
            "Click to keep these places marked on the map."
        } else {
            "This is true of the map as a whole."
        };
        response.on_hover_text(tooltip).hovered().then_some(reason.flaw)
    }

    fn mark(&mut self, ctx: &egui::Context, places: Option<&Grid<bool>>) {
        if self.marked.as_ref().map(|(marked, _)| marked) != places {
            self.marked = places.map(|places| {
                let pixels = places.map(|is_flawed| {
                    if is_flawed { theme::FLAW.gamma_multiply(0.6) } else { Color32::TRANSPARENT }
                });
                let picture = ColorImage::new(places.size(), pixels.into_cells());
                (places.clone(), ctx.load_texture("flaws", picture, egui::TextureOptions::LINEAR))
            });
        }
    }
}

fn heading(ui: &mut Ui, land: &Previews, subject: &mut Subject) {
    ui.horizontal(|ui| {
        theme::section(ui, "Score");
        if land.reference.preview.is_some() {
            for choice in [Subject::Sketch, Subject::Reference] {
                ui.selectable_value(subject, choice, choice.label())
                    .on_hover_text("Show it in 3D, and score it.");
            }
        }
        if let Some(preview) = &land.of(*subject).preview {
            let (lowest_m, highest_m) = preview.terrain.ground.heights_m.range();
            at_right(ui, |ui| {
                ui.weak(format!("{} to {} m", lowest_m.round() as i32, highest_m.round() as i32))
            });
        }
    });
}

/// A row for each class, with a column for each classifier.
fn classes(ui: &mut Ui, score: Option<&Score>) {
    let columns = |row: Rect| {
        let (features, cnn) = row.with_min_x(row.left() + NAME_PX).split_left_right_at_fraction(0.5);
        [
            features.with_max_x(features.right() - theme::GAP_PX / 2.0),
            cnn.with_min_x(cnn.left() + theme::GAP_PX / 2.0),
        ]
    };
    let (titles, _) = ui.allocate_exact_size(vec2(ui.available_width(), 12.0), Sense::hover());
    for (column, title) in columns(titles).into_iter().zip(["Feature network", "CNN"]) {
        let font = TextStyle::Small.resolve(ui.style());
        ui.painter().text(
            column.left_center(),
            Align2::LEFT_CENTER,
            title,
            font,
            ui.visuals().weak_text_color(),
        );
    }
    for class in Class::ALL {
        let meaning = match class {
            Class::Sealevel => "Low ground, a quarter or more of it sea.",
            Class::Lowland => "Under 500 m of relief, and mostly dry.",
            Class::Mountain => "500 m of relief or more.",
        };
        let shares = score.map_or([0.0; 2], |score| {
            [score.probabilities, score.cnn_probabilities].map(|both| both.of(class))
        });
        let percents =
            shares.map(|share| score.map_or_else(String::new, |_| format!("{:.0}%", 100.0 * share)));
        let row = row(ui, class_label(class), &percents.join(", by the CNN "), meaning);
        for ((column, share), percent) in columns(row).into_iter().zip(shares).zip(percents) {
            bar(ui, column, share, percent, theme::class_colour(class));
        }
    }
}

fn realism(ui: &mut Ui, score: Option<&Score>, is_of_view: bool) {
    ui.add_space(4.0);
    let (realism, value) =
        score.map_or((0.0, String::new()), |score| (score.realism, format!("{:.2}", score.realism)));
    let row = match is_of_view {
        true => row(
            ui,
            "In view",
            &value,
            "The realism of the ground that the map has zoomed in on, from 0 to 1.",
        ),
        false => {
            row(ui, "Realism", &value, "From 0 to 1: how like real ground of its class the land is shaped.")
        }
    };
    bar(ui, row.with_min_x(row.left() + NAME_PX), realism, value, theme::realism_colour(realism));
    ui.add_space(2.0);
}

/// Makes room for a row of bars, and writes its name. A screen reader also hears `value`.
fn row(ui: &mut Ui, name: &str, value: &str, meaning: &str) -> Rect {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_PX), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name} {value}")));
    response.on_hover_text(meaning);
    let font = TextStyle::Body.resolve(ui.style());
    ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, name, font, ui.visuals().text_color());
    rect
}

fn bar(ui: &Ui, rect: Rect, share: f32, value: String, colour: Color32) {
    let (painter, font) = (ui.painter(), TextStyle::Body.resolve(ui.style()));
    painter.text(rect.right_center(), Align2::RIGHT_CENTER, value, font, ui.visuals().text_color());
    let track = Rect::from_min_max(rect.min + vec2(0.0, 4.0), rect.max - vec2(VALUE_PX, 4.0));
    painter.rect_filled(track, 4.0, ui.visuals().extreme_bg_color);
    painter.rect_filled(track.with_max_x(track.left() + track.width() * share), 4.0, colour);
}
