//! The classifier's verdict on the terrain in view.

use egui::{Align2, Rect, Role, Sense, TextStyle, Ui, WidgetInfo, vec2};
use ridgeline_terrain::Class;

use crate::land::{Land, Subject};
use crate::theme;

pub(crate) fn show(ui: &mut Ui, land: &Land, subject: &mut Subject) {
    let results = land.of(*subject);
    ui.horizontal(|ui| {
        theme::section(ui, "Score");
        if land.reference.preview.is_some() {
            for choice in [Subject::Sketch, Subject::Reference] {
                ui.selectable_value(subject, choice, choice.label())
                    .on_hover_text("Show it in 3D, and score it.");
            }
        }
        if let Some(preview) = &results.preview {
            let (lowest_m, highest_m) = preview.terrain.ground.heights_m.range();
            let range = format!("{} to {} m", lowest_m.round() as i32, highest_m.round() as i32);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| ui.weak(range));
        }
    });
    for class in Class::ALL {
        bar(ui, class, results.score.as_ref().map(|score| score.probabilities.of(class)));
    }
}

fn bar(ui: &mut Ui, class: Class, probability: Option<f32>) {
    let (name, meaning) = match class {
        Class::Sealevel => ("Sea level", "Low ground, a quarter or more of it sea."),
        Class::Lowland => ("Lowland", "Under 500 m of relief, and mostly dry."),
        Class::Mountain => ("Mountain", "500 m of relief or more."),
    };
    let percent = probability.map_or_else(String::new, |probability| format!("{:.0}%", 100.0 * probability));
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 18.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{name} {percent}")));
    response.on_hover_text(meaning);

    let (painter, font) = (ui.painter(), TextStyle::Body.resolve(ui.style()));
    painter.text(rect.left_center(), Align2::LEFT_CENTER, name, font.clone(), ui.visuals().text_color());
    painter.text(rect.right_center(), Align2::RIGHT_CENTER, percent, font, ui.visuals().text_color());
    let track = Rect::from_min_max(rect.min + vec2(76.0, 5.0), rect.max - vec2(46.0, 5.0));
    let filled = track.with_max_x(track.left() + track.width() * probability.unwrap_or(0.0));
    painter.rect_filled(track, 4.0, ui.visuals().extreme_bg_color);
    painter.rect_filled(filled, 4.0, theme::class_colour(class));
}
