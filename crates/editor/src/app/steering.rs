//! Procedural maps and searches for a seed: their panels, and what their results do to the document.

use egui::Ui;
use ridgeline_document::{Document, Settings, Sketch};
use ridgeline_pipeline::regrown;
use ridgeline_terrain::LandPreset;

use super::Editor;
use super::outcomes::set_base;
use crate::command::{Command, Commands};
use crate::land::Subject;
use crate::panels::procedural::BaseRequest;
use crate::panels::until::{BestChange, SearchBase};
use crate::session::fresh_seed;
use crate::theme::{scrolled, section};

impl Editor {
    /// Has the place of the tools while it is open.
    pub(super) fn steering_panel(&mut self, ui: &mut Ui, commands: &mut Commands) {
        let is_procedural = self.procedural.is_open();
        egui::Panel::bottom("steering").frame(egui::Frame::new()).show_separator_line(false).show(ui, |ui| {
            // The map that is left must be the full one, from the last settings.
            ui.add_enabled_ui(!self.procedural.is_busy(), |ui| {
                ui.horizontal(|ui| {
                    if ui.button("Done").on_hover_text("Keep this land, and go back to the tools.").clicked()
                    {
                        self.stop_steering();
                    }
                    if ui.button("Cancel").on_hover_text("Go back to the land that you had.").clicked() {
                        self.session.history.withdraw();
                        self.stop_steering();
                    }
                    if is_procedural {
                        commands.button(ui, Command::Regrow);
                    }
                });
            });
        });
        scrolled().show(ui, |ui| {
            if is_procedural {
                section(ui, "Procedural map");
                ui.add_enabled_ui(!self.until.is_searching(), |ui| self.procedural.show(ui));
                ui.separator();
            }
            section(ui, "Generate until");
            if self.until.show(ui) {
                self.start_search();
            }
        });
    }

    /// Starts on the class that the land has.
    pub(super) fn open_until(&mut self) {
        if let Some(score) = self.session.land.generated.score.as_ref().filter(|_| !self.until.is_open) {
            self.until.goal.class = score.probabilities.class();
        }
        self.until.is_open = true;
    }

    pub(super) fn start_procedural_map(&mut self) {
        self.stop_steering();
        self.procedural.open(&self.session.history.document().sketch.settings);
        (self.until.is_open, self.subject) = (true, Subject::Sketch);
        // The traced lines would hide the land that is being judged.
        self.map.shows_strokes = false;
    }

    pub(super) fn stop_steering(&mut self) {
        self.map.shows_strokes |= self.procedural.is_open();
        self.procedural.close();
        self.until.close();
        self.session.history.accept();
    }

    pub(super) fn regrow(&mut self) {
        self.stop_steering();
        let sketch = &mut self.session.history.edit().sketch;
        *sketch = regrown(std::mem::take(sketch));
        if self.session.status.ok_or_report(self.session.history.commit_within_limits()).is_some() {
            self.session.status.tell("The network now makes all the land, from the map's traced lines.");
        }
    }

    fn start_search(&mut self) {
        if self.procedural.is_open() {
            self.procedural
                .start_from(self.procedural.method(), LandPreset::for_class(self.until.goal.class));
        }
        // A second search should find other land than the first.
        self.until.start(match self.procedural.order(false) {
            Some(order) => SearchBase::Procedure(BaseRequest { seed: fresh_seed(order.seed), ..order }),
            None => {
                let mut document = self.document().clone();
                document.sketch.settings.seed = fresh_seed(document.sketch.settings.seed);
                SearchBase::Sketch(document.into())
            }
        });
    }

    /// A result changes the document, so it waits for the end of a stroke.
    pub(super) fn collect_steering(&mut self) {
        if self.session.tools.is_active() {
            return;
        }
        match self.until.take_found(&mut self.session.status) {
            Some(BestChange::ProceduralSeed(seed)) => self.procedural.seed = seed,
            Some(BestChange::Settings(Settings { seed, tallest_peak_m, .. })) => {
                let tried =
                    self.session.history.try_out(|Document { sketch: Sketch { settings, .. }, .. }| {
                        (settings.seed, settings.tallest_peak_m) = (seed, tallest_peak_m);
                    });
                self.session.status.ok_or_report(tried);
            }
            None => {}
        }
        if let Some(sketch) = self.procedural.take_sketch(&mut self.session.status) {
            self.show_procedural_map(sketch);
        }
    }

    fn show_procedural_map(&mut self, sketch: Sketch) {
        let tried = self.session.history.try_out(|document| {
            let (seed, reference) = (sketch.settings.seed, document.reference.clone());
            set_base(document, sketch);
            (document.sketch.settings.seed, document.reference) = (seed, reference);
        });
        self.session.status.ok_or_report(tried);
    }
}
