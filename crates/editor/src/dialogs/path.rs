//! Choosing a file. The path can always be typed, because the system's own dialog may be missing, and
//! then looks no different from one that was cancelled.

use std::path::{Path, PathBuf};

use egui::{Key, TextEdit, Ui};
use ridgeline_formats::ExportFormat;

use super::path_text::PathText;
use super::{Purpose, Reply, buttons, cancel_button, default_button, select_all};
use crate::words::file_name;
use crate::worker::{Backlog, Worker};

pub(crate) struct PathDialog {
    purpose: Purpose,
    field: PathText,
    /// The suggestion's, where a relative path starts.
    folder: PathBuf,
    objection: Option<Objection>,
    pub(super) has_been_shown: bool,
    browser: Worker<(Purpose, PathBuf), Option<PathBuf>>,
}

/// Why the dialog stayed open.
#[derive(PartialEq)]
enum Objection {
    Unusable(String),
    /// Confirming again replaces them.
    Exist(Vec<PathBuf>),
    NothingBrowsed,
}

impl PathDialog {
    pub(crate) fn new(ctx: &egui::Context, purpose: Purpose, suggestion: &Path) -> Self {
        let browse = |(purpose, start): (Purpose, PathBuf)| purpose.browse(&start);
        let suggestion = &std::env::current_dir().unwrap_or_default().join(suggestion);
        let is_folder = !purpose.writes() && suggestion.is_dir();
        Self {
            purpose,
            field: PathText::new(suggestion),
            folder: suggestion.parent().filter(|_| !is_folder).unwrap_or(suggestion).into(),
            objection: None,
            has_been_shown: false,
            browser: Worker::spawn(ctx, Backlog::NewestWins, browse),
        }
    }

    /// Opens with `why` the suggestion may not be wanted.
    pub(crate) fn warning(self, why: String) -> Self {
        Self { objection: Some(Objection::Unusable(why)), ..self }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Reply> {
        let [title, _, about] = self.purpose.words();
        ui.heading(title);
        self.ask(ui, about, |path| Ok(vec![path.into()]))
    }

    /// The path as it stands.
    pub(super) fn typed(&self) -> PathBuf {
        self.purpose.completed(self.full_path())
    }

    /// An empty field stays empty, or the folder would be given an extension.
    fn full_path(&self) -> PathBuf {
        let path = self.field.path();
        if path.as_os_str().is_empty() { path } else { self.folder.join(path) }
    }

    /// Makes it an export of another format.
    pub(super) fn set_extension(&mut self, extension: &'static str) {
        let path = self.full_path();
        let has_one = ExportFormat::of(&path).is_some();
        let path =
            if has_one { path.with_extension(extension) } else { path.with_added_extension(extension) };
        (self.purpose, self.field, self.objection) = (Purpose::Export(extension), PathText::new(&path), None);
    }

    /// The field and the buttons. `files_at` gives every file that a path stands for, or why it will not do.
    pub(super) fn ask(
        &mut self,
        ui: &mut Ui,
        about: &str,
        files_at: impl Fn(&Path) -> Result<Vec<PathBuf>, String>,
    ) -> Option<Reply> {
        let entered = ui.horizontal(|ui| self.path_row(ui)).inner;
        match &self.objection {
            None => ui.weak(about),
            Some(Objection::Unusable(why)) => ui.colored_label(ui.visuals().error_fg_color, why),
            Some(Objection::Exist(files)) => {
                let question = match (file_name(&files[0]), files.len() - 1) {
                    (name, 0) => format!("{name} already exists. Replace it?"),
                    (name, others) => format!("{name} and {others} more already exist. Replace them?"),
                };
                ui.colored_label(ui.visuals().error_fg_color, question)
            }
            Some(Objection::NothingBrowsed) => {
                ui.label("No file was chosen. If no window opened, type the path.")
            }
        };
        let verb = if matches!(self.objection, Some(Objection::Exist(_))) {
            "Replace"
        } else {
            self.purpose.words()[1]
        };
        let (confirmed, cancel) = buttons(ui, |ui| (default_button(ui, verb), cancel_button(ui)));

        match self.browser.take_answer().map(|answer| answer.ok().flatten()) {
            Some(Some(path)) => {
                self.field = PathText::new(&path);
                // The system's dialog has already asked about replacing this very file.
                self.objection = Some(Objection::Exist(vec![path.clone()]));
                return self.confirm(path, files_at);
            }
            Some(None) => self.objection = Some(Objection::NothingBrowsed),
            None => {}
        }
        cancel.or_else(|| if entered || confirmed { self.confirm(self.full_path(), files_at) } else { None })
    }

    /// Returns whether Enter was pressed in the field.
    fn path_row(&mut self, ui: &mut Ui) -> bool {
        let label = ui.label("Path");
        let field = TextEdit::singleline(&mut self.field.text).desired_width(ui.available_width() - 88.0);
        let field = field.return_key(None).show(ui);
        let response = egui::Response::clone(&field.response).labelled_by(label.id);
        if !self.has_been_shown && !ui.is_sizing_pass() {
            self.has_been_shown = true;
            select_all(ui, field, &self.field.text);
        }
        if response.changed() {
            self.objection = None;
        }
        if ui.add_enabled(!self.browser.is_busy(), egui::Button::new("Browse…")).clicked() {
            self.browser.request((self.purpose, self.full_path()));
        }
        response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }

    fn confirm(
        &mut self,
        path: PathBuf,
        files_at: impl Fn(&Path) -> Result<Vec<PathBuf>, String>,
    ) -> Option<Reply> {
        let names_no_file = path.file_name().is_none() || path.is_dir();
        let path = self.purpose.completed(path);
        let missing_folder = path.parent().filter(|folder| self.purpose.writes() && !folder.is_dir());
        let files = match missing_folder {
            Some(folder) => {
                Err(format!("There is no folder {}. Make it, or type another path.", folder.display()))
            }
            None => files_at(&path),
        };
        let objection = match files {
            _ if names_no_file => Objection::Unusable("Type the path of a file, or browse for one.".into()),
            Err(why) => Objection::Unusable(why),
            Ok(mut files) => {
                files.retain(|file| self.purpose.writes() && file.exists());
                if files.is_empty()
                    || matches!(&self.objection, Some(Objection::Exist(agreed)) if *agreed == files)
                {
                    return Some(Reply::Path(self.purpose, path));
                }
                Objection::Exist(files)
            }
        };
        self.objection = Some(objection);
        None
    }
}
