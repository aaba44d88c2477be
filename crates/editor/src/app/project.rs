//! The open project's file, and never leaving unsaved work without asking.

use std::path::PathBuf;

use egui::ViewportCommand;
use glam::Vec2;
use ridgeline_document::{Document, History, Project, Reference, limits};
use ridgeline_pipeline::PROJECT_EXTENSION;

use super::Editor;
use crate::dialogs::{Dialog, PathDialog, Purpose};
use crate::files::{Job, Outcome, file_name};
use crate::land::Subject;
use crate::tools::Tools;

pub(super) struct ProjectFile {
    path: Option<PathBuf>,
    /// The document as it was opened or last saved.
    saved: Document,
    pub(super) export_path: Option<PathBuf>,
    pub(super) export_samples: usize,
}

impl Default for ProjectFile {
    fn default() -> Self {
        Self { path: None, saved: Document::default(), export_path: None, export_samples: 1025 }
    }
}

impl ProjectFile {
    fn name(&self) -> String {
        self.path.as_deref().map_or_else(|| "Untitled".into(), file_name)
    }

    fn suggested_path(&self, purpose: Purpose) -> PathBuf {
        let untitled =
            || std::env::current_dir().unwrap_or_default().join("untitled").with_extension(PROJECT_EXTENSION);
        let project = self.path.clone().unwrap_or_else(untitled);
        match purpose {
            Purpose::Open | Purpose::LoadReference => project.with_file_name(""),
            Purpose::Save => project,
            Purpose::Export { .. } => {
                self.export_path.clone().unwrap_or_else(|| project.with_extension("png"))
            }
        }
    }
}

/// A way of leaving the open work.
pub(super) enum Departure {
    Open { project: Project, path: Option<PathBuf> },
    Quit,
}

impl Editor {
    pub(super) fn start(&mut self, job: Job) {
        self.status.begin(job.description());
        self.files.start(job);
    }

    pub(super) fn ask_for_path(&mut self, ctx: &egui::Context, purpose: Purpose) {
        self.dialog = Some(Dialog::Path(PathDialog::new(ctx, purpose, &self.file.suggested_path(purpose))));
    }

    pub(super) fn save(&mut self, ctx: &egui::Context) {
        match self.file.path.clone() {
            Some(path) => self.save_to(path),
            None => self.ask_for_path(ctx, Purpose::Save),
        }
    }

    pub(super) fn save_to(&mut self, path: PathBuf) {
        let document = self.document().clone();
        self.start(Job::Save { path, recipe: self.land.recipe(&document), document });
    }

    pub(super) fn open_dropped_files(&mut self, ctx: &egui::Context) {
        for file in ctx.input(|input| input.raw.dropped_files.clone()) {
            // The dropped file is the answer to a dialog that asks which to open.
            if self.dialog.take().is_some() {
                self.departure = None;
            }
            self.start(Job::Open(file.path().into()));
        }
    }

    pub(super) fn collect_files(&mut self) {
        // An outcome can change the document, so it waits for the end of a stroke.
        while !self.tools.is_active()
            && let Some(outcome) = self.files.take_outcome()
        {
            match self.status.ok_or_report(outcome) {
                None => self.departure = None,
                Some(Outcome::Opened { path, project }) => {
                    self.status.tell("");
                    self.departure = Some(Departure::Open { project, path: Some(path) });
                }
                Some(Outcome::Imported { path, sketch }) => {
                    self.status.tell(format!(
                        "Found {} strokes in {}.",
                        sketch.strokes.len(),
                        file_name(&path)
                    ));
                    let project = Project { document: sketch.into(), ground: None };
                    self.departure = Some(Departure::Open { project, path: None });
                }
                Some(Outcome::Loaded { reference, notes }) => {
                    let notes = notes.iter().flat_map(|note| ["; ", note]).collect::<String>();
                    self.status.tell(format!("Loaded {}{notes}.", reference.name));
                    self.history.apply(|document| set_reference(document, reference));
                    self.subject = Subject::Reference;
                }
                Some(Outcome::Saved { path, project }) => {
                    self.status.tell(format!("Saved {}.", path.display()));
                    self.land.keep_ground_of(&project);
                    (self.file.path, self.file.saved) = (Some(path), project.document);
                }
                Some(Outcome::Exported { path, size: [columns, rows], range_m: (lowest_m, highest_m) }) => {
                    let path = path.display();
                    self.status.tell(format!(
                        "Exported {path}: {columns} × {rows}, {lowest_m:.1} to {highest_m:.1} m."
                    ));
                }
            }
        }
    }

    fn has_unsaved_changes(&self) -> bool {
        *self.document() != self.file.saved
    }

    pub(super) fn guard_closing(&mut self, ctx: &egui::Context) {
        let is_at_risk = || self.has_unsaved_changes() || self.files.is_busy();
        if ctx.input(|input| input.viewport().close_requested()) && !self.may_close && is_at_risk() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            (self.dialog, self.departure) = (None, Some(Departure::Quit));
        }
    }

    /// Leaves once the files in hand are written, unless there is unsaved work to ask about.
    pub(super) fn depart_when_safe(&mut self, ctx: &egui::Context) {
        let must_wait = match self.departure {
            None => return,
            Some(Departure::Open { .. }) => self.files.is_opening_or_saving(),
            Some(Departure::Quit) => self.files.is_busy(),
        };
        if must_wait || self.dialog.is_some() || self.tools.is_active() {
            return;
        }
        if self.has_unsaved_changes() {
            self.dialog = Some(Dialog::UnsavedChanges(self.file.name()));
        } else {
            self.depart(ctx);
        }
        ctx.request_repaint();
    }

    pub(super) fn depart(&mut self, ctx: &egui::Context) {
        match self.departure.take() {
            None => {}
            Some(Departure::Quit) => {
                self.may_close = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            Some(Departure::Open { project, path }) => {
                self.land.keep_ground_of(&project);
                self.file =
                    ProjectFile { path, saved: project.document.clone(), export_path: None, ..self.file };
                self.history = History::new(project.document);
                self.tools = Tools::default();
                self.subject = Subject::Sketch;
                self.status.begin("");
                self.reset_views();
            }
        }
    }

    pub(super) fn update_title(&mut self, ctx: &egui::Context) {
        let mark = if self.has_unsaved_changes() { "*" } else { "" };
        let title = format!("{mark}{} - Ridgeline", self.file.name());
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

/// An empty map takes the reference's size, so that what is drawn over it is to scale.
fn set_reference(document: &mut Document, reference: Reference) {
    if document.sketch.strokes.is_empty() {
        let extent_m = reference.map.extent_m().round();
        let shortest_m = (extent_m.max_element() / limits::ASPECT).ceil().max(*limits::EXTENT_M.start());
        document.sketch.settings.extent_m =
            extent_m.max(Vec2::splat(shortest_m)).min(Vec2::splat(*limits::EXTENT_M.end()));
    }
    document.reference = Some(reference);
}
