//! The open project's file, and never leaving unsaved work without asking.

use std::path::{Path, PathBuf};

use egui::ViewportCommand;
use glam::Vec2;
use ridgeline_document::{Document, History, Project, Reference, Sketch, limits};
use ridgeline_pipeline::PROJECT_EXTENSION;

use super::Editor;
use super::stamp::Stamp;
use crate::autosave::Slot;
use crate::dialogs::{Dialog, ExportDialog, Order, PathDialog, Purpose};
use crate::files::{Job, Outcome, file_name};
use crate::land::Subject;
use crate::script::Source;
use crate::tools::{Tool, Tools, commit_within_limits};

pub(super) struct ProjectFile {
    pub(super) path: Option<PathBuf>,
    /// The document as it was opened or last saved. Recovered work is in no file of its own.
    saved: Option<Document>,
    /// The file as it was then.
    stamp: Option<Stamp>,
    pub(super) last_export: Option<Order>,
}

impl Default for ProjectFile {
    fn default() -> Self {
        Self { path: None, saved: Some(Document::default()), stamp: None, last_export: None }
    }
}

/// A way of leaving the open work.
pub(super) enum Departure {
    Open { project: Project, path: Option<PathBuf> },
    OpenScript { project: Project, source: Source },
    Recover { project: Project, slot: Slot },
    Quit,
}

impl Editor {
    /// The project's file, or else the script's that it was opened from.
    fn path(&self) -> Option<&Path> {
        self.file.path.as_deref().or(self.script.path())
    }

    fn name(&self) -> String {
        self.path().map_or_else(|| "Untitled".into(), file_name)
    }

    fn suggested_path(&self, purpose: Purpose) -> PathBuf {
        let untitled = || std::env::current_dir().unwrap_or_default().join("untitled");
        let named = self.path().map_or_else(untitled, PathBuf::from);
        match purpose {
            Purpose::Open | Purpose::LoadReference | Purpose::ImportSketch => named.with_file_name(""),
            Purpose::Save => {
                self.file.path.clone().unwrap_or_else(|| named.with_extension(PROJECT_EXTENSION))
            }
            Purpose::Screenshot => named.with_extension("view.png"),
            Purpose::SaveScript(extension) | Purpose::Export(extension) => named.with_extension(extension),
        }
    }

    pub(super) fn start(&mut self, job: Job) {
        self.status.begin(job.description());
        self.files.start(job);
    }

    pub(super) fn ask_for_path(&mut self, ctx: &egui::Context, purpose: Purpose) {
        self.dialog = Some(Dialog::Path(PathDialog::new(ctx, purpose, &self.suggested_path(purpose))));
    }

    pub(super) fn ask_for_export(&mut self, ctx: &egui::Context) {
        let first = || Order::new(&self.suggested_path(Purpose::Export("png")));
        let order = self.file.last_export.clone().unwrap_or_else(first);
        let dialog = ExportDialog::new(ctx, order, self.document());
        self.dialog = Some(Dialog::Export(dialog.into()));
    }

    pub(super) fn export(&mut self, mut order: Order) {
        order.export.palette = self.document().palette();
        self.file.last_export = Some(order.clone());
        self.start(Job::Export { order, recipe: self.land.recipe(self.document()) });
    }

    pub(super) fn save(&mut self, ctx: &egui::Context) {
        match self.path().map(PathBuf::from) {
            Some(path) if self.file.path.is_some() => self.save_over(ctx, path),
            Some(path) if self.is_only_a_script() => self.save_script_to(path),
            _ => self.ask_for_path(ctx, Purpose::Save),
        }
    }

    /// Whether the work has no project file, and needs none.
    fn is_only_a_script(&self) -> bool {
        self.file.path.is_none() && self.script.suffices_for(self.document())
    }

    pub(super) fn save_script_to(&mut self, path: PathBuf) {
        if let Some(script) = &self.document().script {
            self.start(Job::SaveScript { path, text: script.text.clone() });
        }
    }

    /// Saves to the project's own file, unless that now holds someone else's work.
    fn save_over(&mut self, ctx: &egui::Context, path: PathBuf) {
        let has_changed = Stamp::of(&path).is_some_and(|now| Some(now) != self.file.stamp);
        // A save that is still on its way changes the file too.
        if has_changed && !self.files.is_opening_or_saving() {
            let name = file_name(&path);
            self.status
                .report(format!("the file {name} has changed on the disk. Pick another name, or replace it"));
            self.ask_for_path(ctx, Purpose::Save);
        } else {
            self.save_to(path);
        }
    }

    pub(super) fn save_to(&mut self, path: PathBuf) {
        self.start(Job::Save { path, recipe: self.land.recipe(self.document()) });
    }

    pub(super) fn open_dropped_files(&mut self, ctx: &egui::Context) {
        for file in ctx.input(|input| input.raw.dropped_files.clone()) {
            // The dropped file is the answer to a dialog that asks which to open.
            if self.dialog.take().is_some() {
                (self.departure, self.abandoned) = (None, None);
            }
            self.start(Job::Open(file.path().into()));
        }
    }

    pub(super) fn collect_files(&mut self, ctx: &egui::Context) {
        // An outcome can change the document, so it waits for the end of a stroke.
        while !self.tools.is_active()
            && let Some(outcome) = self.files.take_outcome()
        {
            match self.status.ok_or_report(outcome) {
                None => self.departure = None,
                Some(Outcome::Opened { path, project }) => {
                    self.status.tell("");
                    self.preferences.note_recent(&path);
                    self.departure = Some(Departure::Open { project, path: Some(path) });
                }
                Some(Outcome::OpenedScript { source, project }) => {
                    self.status.tell("");
                    self.preferences.note_recent(&source.path);
                    self.departure = Some(Departure::OpenScript { project, source });
                }
                Some(Outcome::SavedScript(source)) => {
                    self.status.tell(format!("Saved {}.", source.path.display()));
                    self.script.link(ctx, source);
                }
                Some(Outcome::Recovered { slot, project }) => {
                    self.departure = Some(Departure::Recover { project, slot })
                }
                Some(Outcome::Imported { path, sketch }) => {
                    self.status.tell(format!(
                        "Strokes found in {}: {}.",
                        file_name(&path),
                        sketch.strokes.len()
                    ));
                    add_strokes(&mut self.history.edit().sketch, sketch);
                    self.status.ok_or_report(commit_within_limits(&mut self.history));
                }
                Some(Outcome::Pictured(path)) => self.status.tell(format!("Saved {}.", path.display())),
                Some(Outcome::Traced(sketch)) => {
                    set_base(self.history.edit(), sketch);
                    if self.status.ok_or_report(commit_within_limits(&mut self.history)).is_some() {
                        self.status
                            .tell("Traced. Select a river or a ridge to move or delete it, or draw more.");
                        self.tools.pick(Tool::Select);
                        self.subject = Subject::Sketch;
                    }
                }
                Some(Outcome::Loaded { reference, notes }) => {
                    let notes = notes.iter().flat_map(|note| ["; ", note]).collect::<String>();
                    self.status.tell(format!("Loaded {}{}.", reference.name, notes.trim_end_matches('.')));
                    self.history.apply(|document| set_reference(document, reference));
                    self.subject = Subject::Reference;
                }
                Some(Outcome::Saved { path, project }) => {
                    self.status.tell(format!("Saved {}.", path.display()));
                    self.preferences.note_recent(&path);
                    self.file.stamp = Stamp::of(&path);
                    (self.file.path, self.file.saved) = (Some(path), Some(project.document));
                    // The project that waits to be opened may be the one that was just saved over.
                    if let Some(Departure::Open { path: Some(waiting), .. }) = &self.departure {
                        self.start(Job::Open(waiting.clone()));
                    }
                }
                Some(Outcome::Exported { summary, .. }) => {
                    let ([columns, rows], [min_m, max_m]) = (summary.size, summary.range_m);
                    let path = summary.files[0].display();
                    self.status
                        .tell(format!("Exported {path}: {columns} × {rows}, {min_m:.1} to {max_m:.1} m."));
                }
                Some(Outcome::Asks(import)) => {
                    self.status.tell("");
                    (self.dialog, self.departure, self.abandoned) =
                        (Some(Dialog::Import(import)), None, None);
                }
                Some(Outcome::Cancelled) => self.status.tell("Cancelled. No file has changed."),
            }
        }
    }

    pub(super) fn has_unsaved_changes(&self) -> bool {
        self.file.saved.as_ref() != Some(self.document())
            && !(self.is_only_a_script() && self.script.is_saved())
    }

    pub(super) fn guard_closing(&mut self, ctx: &egui::Context) {
        let is_at_risk = || self.has_unsaved_changes() || self.files.is_busy() || self.script.is_busy();
        if ctx.input(|input| input.viewport().close_requested()) && !self.may_close && is_at_risk() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            (self.dialog, self.abandoned, self.departure) = (None, None, Some(Departure::Quit));
        }
    }

    /// Leaves once the files in hand are written, unless there is unsaved work to ask about.
    pub(super) fn depart_when_safe(&mut self, ctx: &egui::Context) {
        let must_wait = match self.departure {
            None => return,
            Some(Departure::Quit) => self.files.is_busy(),
            Some(_) => self.files.is_opening_or_saving(),
        };
        if must_wait && matches!(self.departure, Some(Departure::Quit)) {
            self.status.tell("Ridgeline will close once the files in hand are finished.");
        }
        if must_wait || self.script.is_busy() || self.dialog.is_some() || self.tools.is_active() {
            return;
        }
        if self.has_unsaved_changes() {
            self.dialog = Some(Dialog::UnsavedChanges(self.name()));
        } else {
            self.depart(ctx);
        }
        ctx.request_repaint();
    }

    pub(super) fn depart(&mut self, ctx: &egui::Context) {
        match self.departure.take() {
            None => {}
            Some(Departure::Quit) => {
                self.status.ok_or_report(self.autosave.close(None));
                self.may_close = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            Some(Departure::Open { project, path }) => self.begin_on(project, path),
            Some(Departure::OpenScript { project, source }) => {
                self.begin_on(project, None);
                self.script.link(ctx, source);
            }
            Some(Departure::Recover { project, slot }) => {
                self.begin_on(project, slot.origin());
                self.file.saved = None;
                self.file.stamp.take_if(|file| Some(file.modified) > slot.written());
                self.autosave.adopt(slot, self.history.document());
                self.status.tell("Recovered. Save it to keep it.");
            }
        }
    }

    fn begin_on(&mut self, project: Project, path: Option<PathBuf>) {
        self.land.keep_ground_of(&project);
        let stamp = path.as_deref().and_then(Stamp::of);
        self.file = ProjectFile { path, saved: Some(project.document.clone()), stamp, last_export: None };
        self.script.begin_on(&project.document);
        self.history = History::new(project.document);
        self.tools = Tools::default();
        self.subject = Subject::Sketch;
        self.seeds.close();
        self.stop_steering();
        self.recent.clear();
        self.status.begin("");
        if self.land.has_foreign_ground() {
            self.status.report(
                "another version of the generator made this land. It stays as saved until you change a stroke \
                 or a map setting, which grows all of it anew. Undo brings it back, and the Lock brush keeps \
                 any part of it",
            );
        }
        self.reset_views();
    }

    pub(super) fn update_title(&mut self, ctx: &egui::Context) {
        let mark = if self.has_unsaved_changes() { "*" } else { "" };
        let title = format!("{mark}{} - Ridgeline", self.name());
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

/// An empty map takes the reference's size, so that what is drawn over it is to scale.
fn set_reference(document: &mut Document, reference: Reference) {
    if document.sketch.strokes.is_empty() && document.sketch.base.is_none() {
        let extent_m = reference.map.extent_m().round();
        let shortest_m = (extent_m.max_element() / limits::ASPECT).ceil().max(*limits::EXTENT_M.start());
        document.sketch.settings.extent_m =
            extent_m.max(Vec2::splat(shortest_m)).min(Vec2::splat(*limits::EXTENT_M.end()));
    }
    document.reference = Some(reference);
}

/// The reference becomes the land. What the user drew over it stays, and now edits it.
pub(super) fn set_base(document: &mut Document, traced: Sketch) {
    let Sketch { settings, strokes, base } = std::mem::replace(&mut document.sketch, traced);
    let is_drawn = |stroke: &_| base.as_ref().is_none_or(|base| !base.traced.contains(stroke));
    document.sketch.strokes.extend(strokes.into_iter().filter(is_drawn));
    (document.sketch.settings.seed, document.sketch.settings.style) = (settings.seed, settings.style);
    document.reference = None;
}

/// An empty map takes the shape of what is imported; otherwise that is stretched over the map.
fn add_strokes(sketch: &mut Sketch, imported: Sketch) {
    if sketch.strokes.is_empty() && sketch.base.is_none() {
        let shape = imported.settings.extent_m / imported.settings.extent_m.max_element();
        let extent_m = (shape * sketch.settings.extent_m.max_element()).ceil();
        sketch.settings.extent_m = extent_m.max(Vec2::splat(*limits::EXTENT_M.start()));
    }
    sketch.strokes.extend(imported.strokes);
}
