//! Choosing a file. The path can always be typed, because the system's own dialog may be missing, and
//! then looks no different from one that was cancelled.

use std::path::{Path, PathBuf};

use egui::text::{CCursor, CCursorRange};
use egui::{DragValue, Key, TextEdit, Ui};
use glam::Vec2;
use ridgeline_formats::MAP_EXTENSIONS;
use ridgeline_pipeline::{EXPORT_SAMPLES, ExportFormat, PROJECT_EXTENSION};
use ridgeline_terrain::size_for;

use super::{Reply, buttons, cancel_button, default_button};
use crate::files::file_name;
use crate::status::sentence;
use crate::worker::{Backlog, Worker};

/// The sizes that game engines take.
const USUAL_SAMPLES: [usize; 5] = [513, 1025, 2049, 4097, 8193];

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Open,
    LoadReference,
    ImportSketch,
    Save,
    Screenshot,
    /// `samples` lie along the longer side of `extent_m`.
    Export {
        samples: usize,
        extent_m: Vec2,
    },
}

impl Purpose {
    /// The dialog's title, the verb on its button, and what the file is.
    fn words(self) -> [&'static str; 3] {
        match self {
            Self::Open => ["Open a project", "Open", "A .ridge project. A heightmap opens as a reference."],
            Self::LoadReference => ["Load a reference map", "Load", "PNG, BMP, JPEG, GeoTIFF or .hgt."],
            Self::ImportSketch => {
                ["Import a sketch", "Import", "A picture of red ridges, blue rivers and green peaks."]
            }
            Self::Screenshot => {
                ["Save a screenshot", "Save", "The 3D view as a PNG, 1920 pixels along its longer side."]
            }
            Self::Save => {
                ["Save the project", "Save", "One .ridge file holds the sketch, its land and its reference."]
            }
            Self::Export { .. } => {
                ["Export the heights", "Export", ".png is 16-bit grey; .tif is 32-bit metres."]
            }
        }
    }

    fn writes(self) -> bool {
        matches!(self, Self::Save | Self::Screenshot | Self::Export { .. })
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
            Self::Open => maps(projects(dialog)).pick_file(),
            Self::LoadReference => maps(dialog).pick_file(),
            Self::ImportSketch => {
                projects(dialog.add_filter("Pictures", &["png", "bmp", "jpg", "jpeg"])).pick_file()
            }
            Self::Screenshot => {
                dialog.add_filter("PNG", &["png"]).set_file_name(file_name(start)).save_file()
            }
            Self::Save => projects(dialog).set_file_name(file_name(start)).save_file(),
            Self::Export { .. } => {
                let dialog =
                    dialog.add_filter("16-bit PNG", &["png"]).add_filter("Float TIFF", &["tif", "tiff"]);
                dialog.set_file_name(file_name(start)).save_file()
            }
        }
    }

    /// `path` with the extension that it needs. A project never takes the name of another kind of file.
    fn completed(self, path: PathBuf) -> PathBuf {
        let ends_in = |extension| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
        match self {
            Self::Save if !ends_in(PROJECT_EXTENSION) => path.with_added_extension(PROJECT_EXTENSION),
            Self::Screenshot if !ends_in("png") => path.with_added_extension("png"),
            Self::Export { .. } if path.extension().is_none() => path.with_extension("png"),
            _ => path,
        }
    }
}

pub(crate) struct PathDialog {
    purpose: Purpose,
    text: String,
    objection: Option<Objection>,
    has_been_shown: bool,
    browser: Worker<(Purpose, PathBuf), Option<PathBuf>>,
}

/// Why the dialog stayed open.
#[derive(PartialEq)]
enum Objection {
    Unusable(String),
    /// Confirming again replaces it.
    Exists(PathBuf),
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

    /// Whether its field has been given the keyboard yet.
    pub(crate) fn takes_text(&self) -> bool {
        self.has_been_shown
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Reply> {
        let [title, verb, about] = self.purpose.words();
        ui.heading(title);
        if let Purpose::Export { samples, extent_m } = &mut self.purpose {
            export_size(ui, samples, *extent_m);
        }
        let entered = ui.horizontal(|ui| self.path_row(ui)).inner;
        match &self.objection {
            None => ui.weak(about),
            Some(Objection::Unusable(why)) => ui.colored_label(ui.visuals().error_fg_color, why),
            Some(Objection::Exists(path)) => ui.colored_label(
                ui.visuals().error_fg_color,
                format!("{} already exists. Replace it?", file_name(path)),
            ),
            Some(Objection::NothingBrowsed) => {
                ui.label("No file was chosen. If no window opened, type the path.")
            }
        };
        let verb = if matches!(self.objection, Some(Objection::Exists(_))) { "Replace" } else { verb };
        let (confirmed, cancel) = buttons(ui, |ui| (default_button(ui, verb), cancel_button(ui)));

        match self.browser.take_answer().map(|answer| answer.ok().flatten()) {
            Some(Some(path)) => {
                self.text = path.display().to_string();
                // The system's dialog has already asked about replacing this very file.
                self.objection = Some(Objection::Exists(path.clone()));
                return self.confirm(path);
            }
            Some(None) => self.objection = Some(Objection::NothingBrowsed),
            None => {}
        }
        cancel.or_else(|| if entered || confirmed { self.confirm(typed_path(&self.text)) } else { None })
    }

    /// Returns whether Enter was pressed in the field.
    fn path_row(&mut self, ui: &mut Ui) -> bool {
        let label = ui.label("Path");
        let field = TextEdit::singleline(&mut self.text).desired_width(ui.available_width() - 88.0);
        let mut field = field.return_key(None).show(ui);
        let response = egui::Response::clone(&field.response).labelled_by(label.id);
        if !self.has_been_shown && !ui.is_sizing_pass() {
            self.has_been_shown = true;
            // Selected, so that typing replaces it.
            let whole = CCursorRange::two(CCursor::new(0), CCursor::new(self.text.chars().count()));
            field.state.cursor.set_char_range(Some(whole));
            field.state.store(ui.ctx(), response.id);
            response.request_focus();
        }
        if response.changed() {
            self.objection = None;
        }
        if ui.add_enabled(!self.browser.is_busy(), egui::Button::new("Browse…")).clicked() {
            self.browser.request((self.purpose, typed_path(&self.text)));
        }
        response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }

    fn confirm(&mut self, path: PathBuf) -> Option<Reply> {
        let names_no_file = path.file_name().is_none() || path.is_dir();
        let path = self.purpose.completed(path);
        let objection = if names_no_file {
            Objection::Unusable("Type the path of a file, or browse for one.".into())
        } else if let (Purpose::Export { .. }, Err(error)) = (self.purpose, ExportFormat::of(&path)) {
            Objection::Unusable(sentence(error))
        } else if self.purpose.writes()
            && path.exists()
            && self.objection != Some(Objection::Exists(path.clone()))
        {
            Objection::Exists(path)
        } else {
            return Some(Reply::Path(self.purpose, path));
        };
        self.objection = Some(objection);
        None
    }
}

fn export_size(ui: &mut Ui, samples: &mut usize, extent_m: Vec2) {
    ui.horizontal(|ui| {
        let label = ui.label("Size");
        for usual in USUAL_SAMPLES {
            ui.selectable_value(samples, usual, usual.to_string());
        }
        ui.add(DragValue::new(samples).range(EXPORT_SAMPLES)).labelled_by(label.id);
    });
    let [columns, rows] = size_for(extent_m, *samples);
    let cell_m = extent_m.max_element() / (*samples - 1) as f32;
    ui.weak(format!("{columns} × {rows} samples, {cell_m:.2} m apart."));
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
        let export = Purpose::Export { samples: 9, extent_m: Vec2::ONE };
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
