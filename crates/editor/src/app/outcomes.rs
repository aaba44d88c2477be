//! What each finished file job does to the editor and the document.

use std::path::PathBuf;

use glam::Vec2;
use ridgeline_document::{Document, Reference, Sketch, Underlay, limits};
use ridgeline_formats::{MAP_EXTENSIONS, is_companion};

use super::Editor;
use super::departure::Departure;
use crate::files::{Job, Outcome};
use crate::land::Subject;
use crate::tools::{Tool, commit_within_limits};
use crate::words::{file_name, sentence};

impl Editor {
    pub(super) fn open_dropped_files(&mut self, ctx: &egui::Context) {
        let paths: Vec<PathBuf> =
            ctx.input(|input| input.raw.dropped_files.iter().map(|file| file.path().into()).collect());
        // The dropped file is the answer to a dialog that asks which to open.
        if !paths.is_empty() && self.dialog.take().is_some() {
            (self.departure, self.abandoned) = (None, None);
        }
        let (companions, others): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| is_companion(path));
        let is_map = |path: &PathBuf| {
            MAP_EXTENSIONS.iter().any(|name| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(name)))
        };
        if others.len() > 1 && others.iter().all(is_map) {
            self.start(Job::LoadReference(others));
        } else {
            let paths = if others.is_empty() { companions } else { others };
            paths.into_iter().for_each(|path| self.start(Job::Open(path)));
        }
    }

    /// An empty map takes the shape of what is imported; otherwise that is stretched over the map.
    pub(super) fn add_sketch(&mut self, name: &str, imported: Sketch, underlay: Option<Underlay>) {
        self.status.tell(format!("Strokes found in {name}: {}.", imported.strokes.len()));
        let document = self.history.edit();
        shape_if_empty(&mut document.sketch, imported.settings.extent_m);
        document.sketch.strokes.extend(imported.strokes);
        document.underlay = underlay.or(document.underlay.take());
        self.status.ok_or_report(commit_within_limits(&mut self.history));
    }

    pub(super) fn collect_files(&mut self, ctx: &egui::Context) {
        // An outcome can change the document, so it waits for the end of a stroke.
        while !self.tools.is_active()
            && let Some(outcome) = self.files.take_outcome()
        {
            match self.status.ok_or_report(outcome) {
                Some(outcome) => self.take_in(ctx, outcome),
                None => self.departure = None,
            }
        }
    }

    fn take_in(&mut self, ctx: &egui::Context, outcome: Outcome) {
        match outcome {
            Outcome::Opened { file, project } => {
                self.status.tell("");
                self.preferences.note_recent(&file.path);
                self.departure = Some(Departure::Open { project, file: Some(file) });
            }
            Outcome::OpenedScript { source, project } => {
                self.status.tell("");
                self.preferences.note_recent(&source.path);
                self.departure = Some(Departure::OpenScript { project, source });
            }
            Outcome::SavedScript(source) => {
                self.status.tell(format!("Saved {}.", source.path.display()));
                self.script.link(ctx, source);
            }
            Outcome::Recovered { slot, project } => {
                self.departure = Some(Departure::Recover { project, slot })
            }
            Outcome::Imported { path, sketch } => self.add_sketch(&file_name(&path), sketch, None),
            Outcome::Laid { underlay, shape } => {
                self.status.tell(format!("Laid {} under the map.", underlay.name));
                self.history.apply(|document| {
                    shape_if_empty(&mut document.sketch, shape);
                    document.underlay = Some(underlay);
                });
            }
            Outcome::Pictured(path) => self.status.tell(format!("Saved {}.", path.display())),
            Outcome::Traced(sketch) => {
                set_base(self.history.edit(), sketch);
                if self.status.ok_or_report(commit_within_limits(&mut self.history)).is_some() {
                    self.status.tell("Traced. Select a river or a ridge to move or delete it, or draw more.");
                    self.tools.pick(Tool::Select);
                    self.subject = Subject::Sketch;
                }
            }
            Outcome::Loaded { reference, notes, shrinking } => {
                shrinking.iter().for_each(|it| self.status.warn(&sentence(format!("its {it}"))));
                let notes = notes.iter().flat_map(|note| ["; ", note]).collect::<String>();
                self.status.tell(format!("Loaded {}{}.", reference.name, notes.trim_end_matches('.')));
                self.history.apply(|document| set_reference(document, reference));
                self.subject = Subject::Reference;
            }
            Outcome::Saved { file, project } => {
                self.status.tell(format!("Saved {}.", file.path.display()));
                self.preferences.note_recent(&file.path);
                (self.file.on_disk, self.file.saved) = (Some(file), project.document);
                self.file.is_recovered = false;
                // The project that waits to be opened may be the one that was just saved over.
                if let Some(Departure::Open { file: Some(waiting), .. }) = &self.departure {
                    self.start(Job::Open(waiting.path.clone()));
                }
            }
            Outcome::Exported { summary, .. } => {
                let ([columns, rows], [min_m, max_m]) = (summary.size, summary.range_m);
                let path = summary.files[0].display();
                self.status.tell(format!("Exported {path}: {columns} × {rows}, {min_m:.1} to {max_m:.1} m."));
            }
            Outcome::Asks(dialog) => {
                self.status.tell("");
                (self.dialog, self.departure, self.abandoned) = (Some(dialog.into()), None, None);
            }
            Outcome::Cancelled => self.status.tell("Cancelled. No file has changed."),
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

fn shape_if_empty(sketch: &mut Sketch, shape: Vec2) {
    if sketch.strokes.is_empty() && sketch.base.is_none() {
        let shape = (shape / shape.max_element()).max(Vec2::splat(limits::ASPECT.recip()));
        let extent_m = (shape * sketch.settings.extent_m.max_element()).ceil();
        sketch.settings.extent_m = extent_m.max(Vec2::splat(*limits::EXTENT_M.start()));
    }
}
