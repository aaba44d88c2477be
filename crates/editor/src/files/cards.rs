//! What floats over the views without stopping the work: a long job's progress, and an export's numbers.

use std::time::Duration;

use egui::{Align2, Label, ProgressBar, RichText, Ui};
use ridgeline_formats::{Export, Summary};
use ridgeline_terrain::Progress;

use crate::theme;
use crate::widgets::at_right;
use crate::words::{file_name, sentence};

const WIDTH_PX: f32 = 280.0;

/// Shows `contents` in the corner of the map. Each `kind` has its own size, so none is placed by the last one's.
pub(super) fn corner(ctx: &egui::Context, kind: &str, left_px: f32, contents: impl FnOnce(&mut Ui)) {
    let offset = [left_px + 16.0, -44.0];
    egui::Area::new(egui::Id::unique(("cards", kind)))
        .anchor(Align2::LEFT_BOTTOM, offset)
        .show(ctx, contents);
}

fn card<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let framed = theme::dialog_frame(ui.style()).inner_margin(12.0).show(ui, |ui| {
        ui.set_width(WIDTH_PX);
        contents(ui)
    });
    framed.inner
}

pub(super) fn progress(ui: &mut Ui, description: &str, progress: &Progress) {
    card(ui, |ui| {
        ui.add(Label::new(description).truncate());
        ui.horizontal(|ui| {
            at_right(ui, |ui| {
                if ui.add_enabled(!progress.is_cancelled(), egui::Button::new("Cancel")).clicked() {
                    progress.cancel();
                }
                ui.add(ProgressBar::new(progress.share()).show_percentage()).accessible_name("Progress");
            });
        });
    });
    ui.ctx().request_repaint_after(Duration::from_millis(250));
}

/// Returns whether it was closed.
pub(super) fn numbers(ui: &mut Ui, export: &Export, summary: &Summary) -> bool {
    card(ui, |ui| {
        let name = file_name(&summary.files[0]);
        ui.strong(export.preset.map_or(name.clone(), |preset| format!("Exported for {}", preset.title())));
        if let Some(scene) = summary.files.iter().find(|file| file.extension().is_some_and(|it| it == "tscn"))
        {
            ui.label(format!("Open {} in Godot. Only an add-on needs these numbers.", file_name(scene)));
        }
        for number in &summary.numbers {
            ui.horizontal(|ui| {
                ui.label(number.label);
                at_right(ui, |ui| {
                    if ui.button(RichText::new(number.text()).monospace()).on_hover_text("Copy").clicked() {
                        ui.ctx().copy_text(number.text());
                    }
                });
            });
        }
        for note in &summary.notes {
            ui.colored_label(ui.visuals().warn_fg_color, sentence(note));
        }
        if let Some(attribution) = &summary.attribution {
            ui.label("What you publish must credit the sources of this ground.");
            if ui.button("Copy the credit").on_hover_text(attribution).clicked() {
                ui.ctx().copy_text(attribution.clone());
            }
        }
        ui.horizontal(|ui| {
            if summary.files.len() > 1 {
                ui.weak("Also in the JSON beside it.");
            }
            let mut is_closed = false;
            at_right(ui, |ui| is_closed = ui.button("Close").clicked());
            is_closed
        })
        .inner
    })
}
