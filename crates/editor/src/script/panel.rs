//! What is around the script's text: its file, completions and diagnostics.

use egui::{Align, Button, CentralPanel, Frame, Layout, Margin, Panel, RichText, ScrollArea, Ui};
use ridgeline_script::{Diagnostic, Language, Severity};

use super::{ScriptPanel, TextField};
use crate::command::{Command, Commands};
use crate::theme;
use crate::words::{file_name, sentence};

/// The field lays out all of its text at each keystroke, which is too slow past this.
const MOST_EDITED_BYTES: usize = 100_000;
const DIAGNOSTICS_PX: f32 = 116.0;
const COMPLETIONS_PX: f32 = 66.0;

const STARTERS: [(Language, &str); 2] = [
    (
        Language::Tdl,
        "$screen_size:600,600\nentity:hills\n    start:(100,100)\n    end:(500,220)\n    type:\"high\"\n",
    ),
    (Language::Models, "map 4000\nmountain 2000 1200 500 1100\nriver 2000 2000 1700 4000\n"),
];

impl ScriptPanel {
    pub(crate) fn show(&mut self, ui: &mut Ui, commands: &mut Commands) {
        self.header(ui, commands);
        self.conflict_notice(ui);
        let strip = |name: &'static str, height_px: f32| {
            let frame = Frame::NONE.inner_margin(Margin { top: 6, ..Margin::ZERO });
            Panel::bottom(name).resizable(false).exact_size(height_px).frame(frame)
        };
        strip("diagnostics", DIAGNOSTICS_PX).show(ui, |ui| self.diagnostics(ui));
        if self.draft.len() > MOST_EDITED_BYTES {
            ui.label("This script is too long to edit here. Save it, and change its file in a text editor: the land follows.");
            return;
        }
        strip("completions", COMPLETIONS_PX).show(ui, |ui| self.completions(ui));
        CentralPanel::no_frame().show(ui, |ui| {
            let is_current = *self.reading.text == self.draft;
            let diagnostics = if is_current { &self.reading.diagnostics[..] } else { &[] };
            if self.field.show(ui, &mut self.draft, self.language, diagnostics) {
                self.draft_changed();
            }
        });
    }

    fn header(&mut self, ui: &mut Ui, commands: &mut Commands) {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.button("Tools").on_hover_text("Close the script, and show the brushes.").clicked() {
                    commands.given.push(Command::ToggleScript);
                }
                commands.button(ui, Command::SaveScript);
                let title = match self.path() {
                    Some(path) => format!("{}{}", if self.is_saved() { "" } else { "*" }, file_name(path)),
                    None if self.draft.trim().is_empty() => "Script".into(),
                    None => format!("Script in {}", self.language.name()),
                };
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(egui::Label::new(title).truncate());
                });
            });
        });
    }

    fn conflict_notice(&mut self, ui: &mut Ui) {
        let Some(text) = self.conflict.clone() else { return };
        ui.colored_label(
            theme::severity_colour(ui, Severity::Warning),
            "The file has changed on disk, and so has this text.",
        );
        ui.horizontal(|ui| {
            if ui.button("Load the file").on_hover_text("Undo brings this text back.").clicked() {
                self.replace_draft(&text);
                self.conflict = None;
            }
            if ui.button("Keep this text").clicked() {
                self.conflict = None;
            }
        });
    }

    fn completions(&mut self, ui: &mut Ui) {
        if self.draft.trim().is_empty() {
            ui.weak("Describe hills, rivers, roads and forests in words.");
            ui.horizontal(|ui| {
                for (language, text) in STARTERS {
                    if ui.button(format!("Start in {}", language.name())).clicked() {
                        self.replace_draft(text);
                        self.field.select(text.len()..text.len());
                    }
                }
            });
            return;
        }
        let completion = self.field.completion(&self.draft, self.language);
        ScrollArea::vertical().id_salt("completions").auto_shrink(false).min_scrolled_height(0.0).show(
            ui,
            |ui| {
                if let Some(usage) = completion.usage {
                    ui.label(RichText::new(usage).small().weak());
                }
                ui.spacing_mut().item_spacing = egui::Vec2::splat(3.0);
                ui.spacing_mut().button_padding.x = 4.0;
                ui.spacing_mut().interact_size.y = 15.0;
                ui.horizontal_wrapped(|ui| {
                    for (index, option) in completion.options.iter().enumerate() {
                        let button = Button::new(RichText::new(option.trim_end()).small()).small();
                        let takes_tab = index == 0 && TextField::tab_completes(&self.draft, &completion);
                        if ui.add(button.selected(takes_tab)).on_hover_text("Tab takes the first.").clicked()
                        {
                            self.field.complete(&mut self.draft, &completion, index);
                            self.draft_changed();
                        }
                    }
                });
            },
        );
    }

    fn diagnostics(&mut self, ui: &mut Ui) {
        let diagnostics = &self.reading.diagnostics;
        if diagnostics.iter().any(|found| found.severity == Severity::Error) {
            ui.weak("The land stays as it was until the errors are mended.");
        } else if diagnostics.is_empty() && self.reading.world.is_some() {
            ui.weak("No problems.");
        }
        ScrollArea::vertical().id_salt("diagnostics").auto_shrink(false).min_scrolled_height(0.0).show(
            ui,
            |ui| {
                for Diagnostic { severity, span, line, column, message, hint } in diagnostics {
                    let place = RichText::new(format!("{line}:{column}  {}", sentence(message)));
                    let place =
                        Button::new(place.color(theme::severity_colour(ui, *severity))).frame(false).wrap();
                    if ui.add(place).on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                        self.field.select(span.clone());
                    }
                    ui.label(RichText::new(sentence(hint)).small().weak());
                }
            },
        );
    }
}
