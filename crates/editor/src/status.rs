//! What the editor tells the user without interrupting them.

use std::fmt::Display;

use egui::{Align, Align2, Layout, RichText, Ui};
use ridgeline_script::Severity;

use crate::theme;
use crate::words::sentence;

#[derive(Default)]
pub(crate) struct Status {
    /// What last happened, or is happening.
    news: String,
    /// Stays up until it is dismissed or the next file action starts.
    problem: Option<(Severity, String)>,
}

impl Status {
    pub(crate) fn tell(&mut self, news: impl Into<String>) {
        self.news = news.into();
    }

    /// Tells that something has started, which makes an earlier failure old news.
    pub(crate) fn begin(&mut self, news: impl Into<String>) {
        *self = Self { news: news.into(), problem: None };
    }

    pub(crate) fn report(&mut self, problem: impl Display) {
        log::error!("{problem}");
        *self = Self { news: String::new(), problem: Some((Severity::Error, sentence(problem))) };
    }

    /// Tells something that is no failure, but must not be missed.
    pub(crate) fn warn(&mut self, warning: &str) {
        self.problem = Some((Severity::Warning, warning.into()));
    }

    pub(crate) fn ok_or_report<T>(&mut self, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|error| self.report(error)).ok()
    }

    /// The bar under the views. `hint` stands in when there is no news, and `work` is what the land waits for.
    pub(crate) fn bar(&self, ui: &mut Ui, spins: bool, hint: &str, work: &str, readout: &str) {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(readout).monospace());
            ui.weak(work);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                if spins {
                    ui.spinner();
                }
                let text =
                    if self.news.is_empty() { RichText::new(hint).weak() } else { (&self.news).into() };
                ui.add(egui::Label::new(text).truncate());
            });
        });
    }

    /// The problem, if there is one, floating over the views.
    pub(crate) fn banner(&mut self, ctx: &egui::Context) {
        let Some((severity, problem)) = &self.problem else { return };
        let area = egui::Area::new(egui::Id::unique("problem")).anchor(Align2::CENTER_BOTTOM, [0.0, -48.0]);
        let dismiss = area.order(egui::Order::Foreground).show(ctx, |ui| {
            let contents = |ui: &mut Ui| {
                ui.set_width(theme::DIALOG_PX);
                ui.label(RichText::new(problem).strong());
                ui.button("Dismiss")
            };
            theme::dialog_frame(ui.style())
                .stroke((1.5, theme::severity_colour(ui, *severity)))
                .show(ui, contents)
                .inner
        });
        if dismiss.inner.clicked() {
            self.problem = None;
        }
    }
}
