//! Choosing a file. The path can always be typed, because the system's own dialog may be missing, and
//! then looks no different from one that was cancelled.

use std::path::{Path, PathBuf};

use egui::{Key, TextEdit, Ui};
use ridgeline_formats::{ExportFormat, MAP_EXTENSIONS};
use ridgeline_pipeline::{PROJECT_EXTENSION, SCRIPT_EXTENSIONS};

use super::{Reply, buttons, cancel_button, default_button, select_all};
use crate::files::file_name;
use crate::worker::{Backlog, Worker};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Open,
    LoadReference,
    ImportSketch,
    Save,
    /// Holds the extension of its language.
    SaveScript(&'static str),
    Screenshot,
    /// Holds the extension of a name that has none.
    Export(&'static str),
}

impl Purpose {
    /// The dialog's title, the verb on its button, and what the file is.
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Open => {
                ["Open a project", "Open", "A .ridge project or a script. A heightmap opens as a reference."]
            }
            Self::LoadReference => {
                ["Load a reference map", "Load", "PNG, BMP, JPEG, GeoTIFF, EXR, RAW, ESRI ASCII or SRTM."]
            }
            Self::ImportSketch => {
                ["Import a sketch", "Import", "A picture of red ridges, blue rivers and green peaks."]
            }
            Self::Screenshot => {
                ["Save a screenshot", "Save", "The 3D view as a PNG, 1920 pixels along its longer side."]
            }
            Self::Save => {
                ["Save the project", "Save", "One .ridge file holds the sketch, its land and its reference."]
            }
            Self::SaveScript(_) => {
                ["Save the script", "Save", "As text, or as XML if it is TDL and the name ends in .xml."]
            }
            Self::Export(_) => ["Export", "Export", ""],
        }
    }

    fn writes(self) -> bool {
        matches!(self, Self::Save | Self::SaveScript(_) | Self::Screenshot | Self::Export(_))
    }

    /// Blocks until the system's dialog closes.
    fn browse(self, start: &Path) -> Option<PathBuf> {
        let folder = if start.is_dir() { start } else { start.parent().unwrap_or(start) };
        let dialog = rfd::FileDialog::new().set_title(self.words()[0]).set_directory(folder);
        let projects =
            |dialog: rfd::FileDialog| dialog.add_filter("Ridgeline projects", &[PROJECT_EXTENSION]);
        let maps = |dialog: rfd::FileDialog| {
            dialog.add_filter("Heightmaps", MAP_EXTENSIONS).add_filter("All files", &["*"])
        };
        match self {
            Self::Open => maps(projects(dialog).add_filter("Scripts", &SCRIPT_EXTENSIONS)).pick_file(),
            Self::LoadReference => maps(dialog).pick_file(),
            Self::ImportSketch => {
                projects(dialog.add_filter("Pictures", &["png", "bmp", "jpg", "jpeg"])).pick_file()
            }
            Self::Screenshot => {
                dialog.add_filter("PNG", &["png"]).set_file_name(file_name(start)).save_file()
            }
            Self::SaveScript(_) => {
                dialog.add_filter("Scripts", &SCRIPT_EXTENSIONS).set_file_name(file_name(start)).save_file()
            }
            Self::Save => projects(dialog).set_file_name(file_name(start)).save_file(),
            Self::Export(extension) => {
                dialog.add_filter(extension, &[extension]).set_file_name(file_name(start)).save_file()
            }
        }
    }

    /// `path` with the extension that it needs. A project never takes the name of another kind of file.
    fn completed(self, path: PathBuf) -> PathBuf {
        let ends_in = |extension| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
        match self {
            Self::Save if !ends_in(PROJECT_EXTENSION) => path.with_added_extension(PROJECT_EXTENSION),
            Self::SaveScript(extension) if !SCRIPT_EXTENSIONS.into_iter().any(ends_in) => {
                path.with_added_extension(extension)
            }
            Self::Screenshot if !ends_in("png") => path.with_added_extension("png"),
            Self::Export(extension) if path.extension().is_none() => path.with_extension(extension),
            _ => path,
        }
    }
}

pub(crate) struct PathDialog {
    purpose: Purpose,
    text: String,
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
        Self {
            purpose,
            text: suggestion.display().to_string(),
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
        self.purpose.completed(typed_path(&self.text))
    }

    /// Makes it an export of another format.
    pub(super) fn set_extension(&mut self, extension: &'static str) {
        let path = typed_path(&self.text);
        let has_one = ExportFormat::of(&path).is_ok();
        let path =
            if has_one { path.with_extension(extension) } else { path.with_added_extension(extension) };
        (self.purpose, self.text, self.objection) =
            (Purpose::Export(extension), path.display().to_string(), None);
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
                self.text = path.display().to_string();
                // The system's dialog has already asked about replacing this very file.
                self.objection = Some(Objection::Exist(vec![path.clone()]));
                return self.confirm(path, files_at);
            }
            Some(None) => self.objection = Some(Objection::NothingBrowsed),
            None => {}
        }
        cancel.or_else(|| {
            if entered || confirmed { self.confirm(typed_path(&self.text), files_at) } else { None }
        })
    }

    /// Returns whether Enter was pressed in the field.
    fn path_row(&mut self, ui: &mut Ui) -> bool {
        let label = ui.label("Path");
        let field = TextEdit::singleline(&mut self.text).desired_width(ui.available_width() - 88.0);
        let field = field.return_key(None).show(ui);
        let response = egui::Response::clone(&field.response).labelled_by(label.id);
        if !self.has_been_shown && !ui.is_sizing_pass() {
            self.has_been_shown = true;
            select_all(ui, field, &self.text);
        }
        if response.changed() {
            self.objection = None;
        }
        if ui.add_enabled(!self.browser.is_busy(), egui::Button::new("Browse…")).clicked() {
            self.browser.request((self.purpose, typed_path(&self.text)));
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
        let objection = match files_at(&path) {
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

/// A path as people type and paste it: with spaces or quotes around it, or starting at `~`.
fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches(['"', '\'']));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(within), Some(home)) => home.join(within),
        _ => path.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_extension_is_added_and_none_is_replaced() {
        let export = Purpose::Export("png");
        for (purpose, typed, expected) in [
            (Purpose::Save, " \"my land\" ", "my land.ridge"),
            (Purpose::Save, "LAND.RIDGE", "LAND.RIDGE"),
            (Purpose::Save, "survey.png", "survey.png.ridge"),
            (export, "land", "land.png"),
            (export, "land.tif", "land.tif"),
            (Purpose::Open, "~land", "~land"),
        ] {
            assert_eq!(purpose.completed(typed_path(typed)), Path::new(expected));
        }
    }
}
