//! What each finished file job does to the editor and the document.

use std::path::PathBuf;
use std::sync::Arc;

use glam::Vec2;
use ridgeline_document::{Document, Origin, Reference, Sketch, Underlay, limits};
use ridgeline_formats::{MAP_EXTENSIONS, extension, is_companion};

use super::Editor;
use super::leaving::Leaving;
use crate::files::{Job, Outcome};
use crate::land::Subject;
use crate::tools::Tool;
use crate::words::{file_name, sentence};

impl Editor {
    pub(super) fn open_dropped_files(&mut self, ctx: &egui::Context) {
        let paths: Vec<PathBuf> =
            ctx.input(|input| input.raw.dropped_files.iter().map(|file| file.path().into()).collect());
        // The dropped file is the answer to a dialog that asks which to open.
        if !paths.is_empty() && self.dialog.take().is_some() {
            (self.leaving, self.abandoned) = (None, None);
        }
        let (companions, others): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| is_companion(path));
        let is_map = |path: &PathBuf| MAP_EXTENSIONS.contains(&&*extension(path));
        if others.len() > 1 && others.iter().all(is_map) {
            self.start(Job::LoadReference(others));
        } else {
            let paths = if others.is_empty() { companions } else { others };
            paths.into_iter().for_each(|path| self.start(Job::Open(path)));
        }
    }

    /// An empty map takes the shape of what is imported; otherwise that is stretched over the map.
    pub(super) fn add_sketch(&mut self, name: &str, imported: Sketch, underlay: Option<Underlay>) {
        self.session.status.tell(format!("Strokes found in {name}: {}.", imported.strokes.len()));
        let document = self.session.history.edit();
        shape_if_blank(document, imported.settings.extent_m);
        let corners = document.frame_corners();
        document
            .sketch
            .strokes
            .extend(imported.strokes.iter().map(|stroke| Arc::new(stroke.imported(corners))));
        document.underlay = underlay.or(document.underlay.take());
        self.session.status.ok_or_report(self.session.history.commit_within_limits());
    }

    pub(super) fn collect_files(&mut self, ctx: &egui::Context) {
        // An outcome can change the document, so it waits for the end of a stroke.
        while !self.session.tools.is_active()
            && let Some(outcome) = self.files.take_outcome()
        {
            match self.session.status.ok_or_report(outcome) {
                Some(outcome) => self.take_in(ctx, outcome),
                None => self.leaving = None,
            }
        }
    }

    fn take_in(&mut self, ctx: &egui::Context, outcome: Outcome) {
        match outcome {
            Outcome::Opened { file, project } => {
                self.session.status.tell("");
                self.preferences.note_recent(&file.path);
                self.leaving = Some(Leaving::Open { project, file: Some(file) });
            }
            Outcome::OpenedScript { source, project } => {
                self.session.status.tell("");
                self.preferences.note_recent(&source.path);
                self.leaving = Some(Leaving::OpenScript { project, source });
            }
            Outcome::SavedScript(source) => {
                self.session.status.tell(format!("Saved {}.", source.path.display()));
                self.script.link(ctx, source);
            }
            Outcome::Recovered { slot, project } => self.leaving = Some(Leaving::Recover { project, slot }),
            Outcome::Imported { path, sketch } => self.add_sketch(&file_name(&path), sketch, None),
            Outcome::Laid { underlay, shape } => {
                self.session.status.tell(format!("Laid {} under the map.", underlay.name));
                self.session.history.apply(|document| {
                    shape_if_blank(document, shape);
                    document.underlay = Some(underlay);
                });
            }
            Outcome::Likeness(like) => self.take_likeness(like),
            Outcome::Stamp(map) => self.take_stamp(*map),
            Outcome::SavedScreenshot(path) => self.session.status.tell(format!("Saved {}.", path.display())),
            Outcome::Traced(sketch) => {
                set_base(self.session.history.edit(), sketch);
                if self.session.status.ok_or_report(self.session.history.commit_within_limits()).is_some() {
                    self.session
                        .status
                        .tell("Traced. Select a river or a ridge to move or delete it, or draw more.");
                    self.session.tools.pick(Tool::Select);
                    self.subject = Subject::Sketch;
                }
            }
            Outcome::Loaded { reference, notes, shrinking } => {
                shrinking.iter().for_each(|it| self.session.status.warn(&sentence(format!("its {it}"))));
                let notes = notes.iter().flat_map(|note| ["; ", note]).collect::<String>();
                self.session.status.tell(format!(
                    "Loaded {}{}.",
                    reference.name,
                    notes.trim_end_matches('.')
                ));
                self.session.history.apply(|document| set_reference(document, reference));
                self.subject = Subject::Reference;
            }
            Outcome::Saved { file, edition } => {
                self.session.status.tell(format!("Saved {}.", file.path.display()));
                self.preferences.note_recent(&file.path);
                (self.file.on_disk, self.file.saved) = (Some(file), Some(edition));
                self.map.changes.start_anew();
                // The project that waits to be opened may be the one that was just saved over.
                if let Some(Leaving::Open { file: Some(waiting), .. }) = &self.leaving {
                    self.start(Job::Open(waiting.path.clone()));
                }
            }
            Outcome::Exported { summary, export, is_of_open_project } => {
                if is_of_open_project {
                    self.map.changes.start_anew();
                    if export.keeps_range() && self.document().height_range_m != Some(summary.range_m) {
                        self.session
                            .history
                            .apply(|document| document.height_range_m = Some(summary.range_m));
                    }
                }
                let ([columns, rows], [min_m, max_m]) = (summary.size, summary.range_m);
                let path = summary.files[0].display();
                self.session
                    .status
                    .tell(format!("Exported {path}: {columns} × {rows}, {min_m:.1} to {max_m:.1} m."));
            }
            Outcome::Asks(dialog) => {
                self.session.status.tell("");
                (self.dialog, self.leaving, self.abandoned) = (Some(dialog.into()), None, None);
            }
            Outcome::Cancelled => self.session.status.tell("Cancelled. No file has changed."),
        }
    }
}

/// An empty map takes the reference's size, so that what is drawn over it is to scale.
fn set_reference(document: &mut Document, reference: Reference) {
    if document.is_blank() {
        let extent_m = reference.map.extent_m().round();
        let shortest_m = (extent_m.max_element() / limits::ASPECT).ceil().max(*limits::EXTENT_M.start());
        document.sketch.settings.extent_m =
            extent_m.max(Vec2::splat(shortest_m)).min(Vec2::splat(*limits::EXTENT_M.end()));
    }
    document.reference = Some(reference);
}

/// The reference becomes the land. What the user drew over it stays, and now edits it.
pub(super) fn set_base(document: &mut Document, traced: Sketch) {
    let Sketch { settings, strokes, .. } = std::mem::replace(&mut document.sketch, traced);
    document.sketch.strokes.extend(strokes.into_iter().filter(|stroke| stroke.origin != Origin::Traced));
    (document.sketch.settings.seed, document.sketch.settings.style) = (settings.seed, settings.style);
    (document.reference, document.frame, document.height_range_m) = (None, None, None);
}

fn shape_if_blank(document: &mut Document, shape: Vec2) {
    if document.is_blank() {
        let settings = &mut document.sketch.settings;
        let shape = (shape / shape.max_element()).max(Vec2::splat(limits::ASPECT.recip()));
        let extent_m = (shape * settings.extent_m.max_element()).ceil();
        settings.extent_m = extent_m.max(Vec2::splat(*limits::EXTENT_M.start()));
    }
}
