//! The open project's file: its name, and saving and exporting it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::ViewportCommand;
use ridgeline_document::{Edition, History};
use ridgeline_project::{PROJECT_EXTENSION, StampShelf, height_range_m};

use super::Editor;
use crate::dialogs::{Dialog, ExportDialog, ExportSetup, PathDialog, Purpose};
use crate::files::{Job, Revision, SavedFile};
use crate::land::LandSource;
use crate::words::file_name;

pub(super) struct ProjectFile {
    pub(super) on_disk: Option<SavedFile>,
    /// The work as it was opened or last saved. Recovered work is in no file of its own.
    pub(super) saved: Option<Edition>,
    pub(super) last_export: Option<ExportSetup>,
}

impl ProjectFile {
    /// For work that has just been opened as `history`.
    pub(super) fn new(on_disk: Option<SavedFile>, history: &History) -> Self {
        Self { on_disk, saved: Some(history.edition()), last_export: None }
    }

    pub(super) fn path(&self) -> Option<&Path> {
        self.on_disk.as_ref().map(|file| &*file.path)
    }
}

impl Editor {
    /// The project's file, or else the script's that it was opened from.
    fn path(&self) -> Option<&Path> {
        self.file.path().or(self.script.path())
    }

    pub(super) fn name(&self) -> String {
        self.path().map_or_else(|| "Untitled".into(), file_name)
    }

    fn suggested_path(&self, purpose: Purpose) -> PathBuf {
        let untitled = || std::env::current_dir().unwrap_or_default().join("untitled");
        let named = self.path().map_or_else(untitled, PathBuf::from);
        match purpose {
            Purpose::Open
            | Purpose::LoadReference
            | Purpose::LoadStamp
            | Purpose::LikePlace
            | Purpose::ImportSketch
            | Purpose::LayPicture => named.with_file_name(""),
            Purpose::Save => {
                self.file.path().map_or_else(|| named.with_extension(PROJECT_EXTENSION), PathBuf::from)
            }
            Purpose::Screenshot => named.with_extension("view.png"),
            Purpose::SaveScript(extension) | Purpose::Export(extension) => named.with_extension(extension),
        }
    }

    pub(super) fn start(&mut self, job: Job) {
        self.session.status.begin(job.description());
        self.files.start(job);
    }

    pub(super) fn ask_for_path(&mut self, ctx: &egui::Context, purpose: Purpose) {
        self.dialog = Some(Dialog::Path(PathDialog::new(ctx, purpose, &self.suggested_path(purpose))));
    }

    pub(super) fn ask_for_export(&mut self, ctx: &egui::Context) {
        let first = || ExportSetup::new(&self.suggested_path(Purpose::Export("png")));
        let mut setup = self.file.last_export.clone().unwrap_or_else(first);
        // Each of its layers is a file, which the dialog counts and checks.
        setup.export.painting = Arc::new(self.document().painting());
        let dialog = ExportDialog::new(ctx, setup, self.document());
        self.dialog = Some(Dialog::Export(dialog.into()));
    }

    pub(super) fn export(&mut self, mut setup: ExportSetup) {
        setup.export.painting = Arc::new(self.document().painting());
        self.file.last_export = Some(setup.clone());
        self.start(Job::Export { setup: setup.into(), source: LandSource::of(&self.session.history) });
    }

    pub(super) fn save(&mut self, ctx: &egui::Context) {
        let Some(SavedFile { path, revision }) = &self.file.on_disk else {
            return if self.is_only_a_script() {
                self.save_script(ctx)
            } else {
                self.ask_for_path(ctx, Purpose::Save)
            };
        };
        // A save that is still on its way changes the file too.
        if Revision::has_changed(path, *revision) && !self.files.is_opening_or_saving() {
            self.ask_about_changed_file(ctx, Purpose::Save, &path.clone());
        } else {
            self.save_to(path.clone());
        }
    }

    pub(super) fn save_script(&mut self, ctx: &egui::Context) {
        let purpose = Purpose::SaveScript(self.script.language().extension());
        let is_behind = self.script.is_behind_file() && !self.files.is_opening_or_saving();
        match self.script.path().map(PathBuf::from) {
            Some(path) if is_behind || self.script.has_conflict() => {
                self.ask_about_changed_file(ctx, purpose, &path)
            }
            Some(path) => self.save_script_to(path),
            None => self.ask_for_path(ctx, purpose),
        }
    }

    /// The file now holds someone else's work.
    fn ask_about_changed_file(&mut self, ctx: &egui::Context, purpose: Purpose, path: &Path) {
        let warning =
            format!("{} has changed on the disk. Pick another name, or replace it.", file_name(path));
        self.dialog = Some(Dialog::Path(PathDialog::new(ctx, purpose, path).warning(warning)));
    }

    /// Whether the work has no project file, and needs none.
    fn is_only_a_script(&self) -> bool {
        self.file.on_disk.is_none() && self.script.suffices_for(self.document())
    }

    pub(super) fn save_script_to(&mut self, path: PathBuf) {
        if let Some(script) = &self.document().script {
            let stamps = StampShelf::of(self.document(), Some(&path));
            self.start(Job::SaveScript { path, text: script.text.clone(), stamps });
        }
    }

    pub(super) fn save_to(&mut self, path: PathBuf) {
        if let Some(ground) = self.session.history.ground() {
            let range_m = height_range_m(self.document(), ground);
            self.session.history.settle_height_range(range_m);
        }
        let history = &self.session.history;
        self.start(Job::Save { path, source: LandSource::of(history), edition: history.edition().into() });
    }

    pub(super) fn has_unsaved_changes(&self) -> bool {
        self.file.saved != Some(self.session.history.edition())
            && !(self.is_only_a_script() && self.script.is_saved())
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
