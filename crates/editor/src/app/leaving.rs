//! Leaving the open work, and never without asking if it is unsaved.

use std::path::Path;

use egui::ViewportCommand;
use ridgeline_document::Project;
use ridgeline_pipeline::has_other_detail;

use super::Editor;
use super::project::ProjectFile;
use crate::autosave::Slot;
use crate::dialogs::Dialog;
use crate::files::{Revision, SavedFile, ScriptSource};
use crate::land::Subject;

const OTHER_GENERATOR: &str = "Another version of the generator made this land. Its ground is kept, and an edit \
    changes only what it reaches. A new seed or another Land setting grows all of it anew, and Undo brings it back. \
    Its fine detail may differ.";
const OTHER_DETAIL: &str = "Another version of Ridgeline saved this project. Its ground is as it was saved, but the \
    fine detail is new, and its streams, winding roads and trees may have moved. The changelog says how to keep the \
    old detail.";

/// A way of leaving the open work.
pub(super) enum Leaving {
    Open { project: Project, file: Option<SavedFile> },
    OpenScript { project: Project, source: ScriptSource },
    Recover { project: Project, slot: Slot },
    Quit,
}

impl Editor {
    pub(super) fn guard_closing(&mut self, ctx: &egui::Context) {
        let is_at_risk = || self.has_unsaved_changes() || self.files.is_busy() || self.script.is_busy();
        if ctx.input(|input| input.viewport().close_requested()) && !self.may_close && is_at_risk() {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            (self.dialog, self.abandoned, self.leaving) = (None, None, Some(Leaving::Quit));
        }
    }

    /// Leaves once the files in hand are written, unless there is unsaved work to ask about.
    pub(super) fn leave_when_safe(&mut self, ctx: &egui::Context) {
        let must_wait = match self.leaving {
            None => return,
            Some(Leaving::Quit) => self.files.is_busy(),
            Some(_) => self.files.is_opening_or_saving(),
        };
        if must_wait && matches!(self.leaving, Some(Leaving::Quit)) {
            self.session.status.tell("Ridgeline will close once the files in hand are finished.");
        }
        if must_wait || self.script.is_busy() || self.dialog.is_some() || self.session.tools.is_active() {
            return;
        }
        if self.has_unsaved_changes() {
            self.dialog = Some(Dialog::UnsavedChanges(self.name()));
        } else {
            self.leave(ctx);
        }
        ctx.request_repaint();
    }

    pub(super) fn leave(&mut self, ctx: &egui::Context) {
        match self.leaving.take() {
            None => {}
            Some(Leaving::Quit) => {
                self.session.status.ok_or_report(self.autosave.close(None));
                self.may_close = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
            Some(Leaving::Open { project, file }) => self.begin_on(project, file),
            Some(Leaving::OpenScript { project, source }) => {
                self.begin_on(project, None);
                self.script.link(ctx, source);
            }
            Some(Leaving::Recover { project, slot }) => {
                // A file that is newer than the copy holds work that the copy lacks.
                let as_it_was = |path: &Path| Revision::of(path).filter(|_| slot.is_newer_than(path));
                self.begin_on(
                    project,
                    slot.origin().map(|path| SavedFile { revision: as_it_was(&path), path }),
                );
                self.file.saved = None;
                self.autosave.adopt(slot, self.session.history.edition());
                self.session.status.tell("Recovered. Save it to keep it.");
            }
        }
    }

    fn begin_on(&mut self, project: Project, file: Option<SavedFile>) {
        self.session.status.begin("");
        if project.ground.as_ref().is_some_and(|ground| !self.session.land.knows(ground)) {
            self.session.status.warn(OTHER_GENERATOR);
        } else if has_other_detail(&project) {
            self.session.status.warn(OTHER_DETAIL);
        }
        self.script.begin_on(&project.document);
        self.session.open(project);
        self.file = ProjectFile::new(file, &self.session.history);
        self.map.changes.start_anew();
        self.subject = Subject::Sketch;
        self.seeds.close();
        self.stop_steering();
        self.recent.clear();
        self.files.disown_exports();
        self.reset_views();
    }
}
