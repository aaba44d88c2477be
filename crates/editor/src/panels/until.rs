//! Trying seeds in the background until the land is of a class.

use std::ops::ControlFlow;
use std::sync::Arc;

use egui::{DragValue, ProgressBar, Slider, Ui};
use ridgeline_document::{Document, Settings};
use ridgeline_pipeline::{Attempt, COARSE_SAMPLES, Ending, Generator, Goal, Scorer, Search};
use ridgeline_terrain::{Class, Progress, size_for};

use crate::panels::procedural::BaseRequest;
use crate::status::Status;
use crate::widgets::{picker, row, slider};
use crate::words::{class_label, sentence};
use crate::worker::{Backlog, Worker};

/// What the seeds are tried on, starting with its own.
pub(crate) enum SearchBase {
    Procedure(BaseRequest),
    Sketch(Box<Document>),
}

/// What to change to get the best land that was found.
pub(crate) enum BestChange {
    ProceduralSeed(u64),
    /// Only the seed and the tallest peak differ from the sketch's.
    Settings(Settings),
}

pub(crate) struct UntilPanel {
    pub(crate) is_open: bool,
    pub(crate) goal: Goal,
    /// Of the search that is running, as long as its result is wanted.
    progress: Option<Progress>,
    /// How the last search ended.
    outcome: String,
    searcher: Worker<(Goal, SearchBase, Progress), (BestChange, String)>,
}

impl UntilPanel {
    pub(crate) fn new(ctx: &egui::Context, generator: Arc<Generator>, scorer: Arc<Scorer>) -> Self {
        let window = ctx.clone();
        let search = move |(goal, source, progress): (Goal, SearchBase, Progress)| {
            let mut tries = 0;
            let tried = |_: &Attempt| {
                tries += 1;
                window.request_repaint();
                match progress.reach(tries as f32 / goal.most_tries as f32) {
                    Ok(()) => ControlFlow::Continue(()),
                    Err(_) => ControlFlow::Break(()),
                }
            };
            match source {
                SearchBase::Procedure(BaseRequest { procedure, seed, size }) => {
                    let search =
                        goal.search(&scorer, seed, size, |seed, size| procedure.terrain(seed, size), tried);
                    (
                        BestChange::ProceduralSeed(search.best.seed),
                        outcome(&search, "choose a preset, which frees the heights"),
                    )
                }
                SearchBase::Sketch(mut document) => {
                    let size = size_for(document.extent_m(), COARSE_SAMPLES);
                    let search = goal.steer(&scorer, &generator, &mut document, size, tried);
                    (
                        BestChange::Settings(document.sketch.settings),
                        outcome(&search, goal.advice(&document.sketch)),
                    )
                }
            }
        };
        Self {
            is_open: false,
            goal: Goal::new(Class::Mountain),
            progress: None,
            outcome: String::new(),
            searcher: Worker::spawn(ctx, Backlog::NewestWins, search),
        }
    }

    pub(crate) fn start(&mut self, source: SearchBase) {
        self.searcher.request((self.goal, source, self.progress.insert(Progress::default()).clone()));
    }

    /// Stops any search, and drops its result.
    pub(crate) fn close(&mut self) {
        if let Some(progress) = self.progress.take() {
            progress.cancel();
        }
        (self.is_open, self.outcome) = (false, String::new());
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.searcher.is_busy()
    }

    pub(crate) fn is_searching(&self) -> bool {
        self.progress.is_some()
    }

    pub(crate) fn take_found(&mut self, status: &mut Status) -> Option<BestChange> {
        let answer = std::iter::from_fn(|| self.searcher.take_answer()).last().filter(|_| !self.is_busy())?;
        self.progress.take()?;
        let found;
        (found, self.outcome) = status.ok_or_report(answer)?;
        Some(found)
    }

    /// Returns whether the user asked to start.
    pub(crate) fn show(&mut self, ui: &mut Ui) -> bool {
        ui.add_enabled_ui(!self.is_searching(), |ui| goal(ui, &mut self.goal));
        let Some(progress) = &self.progress else {
            let starts =
                ui.button("Try seeds").on_hover_text("Try one seed after another until the land passes.");
            ui.label(&self.outcome);
            return starts.clicked();
        };
        ui.horizontal(|ui| {
            if ui.button("Stop").on_hover_text("Stop, and keep the best so far.").clicked() {
                progress.cancel();
            }
            let (share, most) = (progress.share(), self.goal.most_tries);
            ui.add(ProgressBar::new(share).text(format!("{:.0} of {most} tried", share * most as f32)));
        });
        false
    }
}

fn goal(ui: &mut Ui, goal: &mut Goal) {
    picker(ui, "Class", &mut goal.class, &Class::ALL, class_label);
    let [threshold, realism] =
        [&mut goal.threshold, &mut goal.least_realism].map(|share| Slider::new(share, 0.0..=1.0));
    slider(ui, "Threshold", "The least probability of that class, by the feature network.", threshold);
    slider(ui, "Realism", "The least realism. At 0, any land will do.", realism);
    row(ui, "Most tries", |ui| ui.add(DragValue::new(&mut goal.most_tries).range(Goal::TRIES)));
}

fn outcome(search: &Search, advice: &str) -> String {
    let needs_advice = search.ending == Ending::OutOfTries && search.missed_class();
    sentence(if needs_advice { format!("{search}. To pass, {advice}") } else { search.to_string() })
}
