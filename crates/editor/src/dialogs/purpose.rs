//! What a file is being chosen for, and the words, filters and extension that go with that.

use std::path::{Path, PathBuf};

use ridgeline_formats::{MAP_EXTENSIONS, PICTURE_EXTENSIONS, extension};
use ridgeline_project::{PROJECT_EXTENSION, SCRIPT_EXTENSIONS};

use crate::words::file_name;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Open,
    LoadReference,
    LoadStamp,
    LikePlace,
    ImportSketch,
    LayPicture,
    Save,
    /// Holds the extension of its language.
    SaveScript(&'static str),
    Screenshot,
    /// Holds the extension of a name that has none.
    Export(&'static str),
}

impl Purpose {
    /// The dialog's title, the verb on its button, and what the file is.
    pub(super) fn words(self) -> [&'static str; 3] {
        match self {
            Self::Open => {
                ["Open a project", "Open", "A .ridge project or a script. A heightmap opens as a reference."]
            }
            Self::LoadReference => [
                "Load a reference map",
                "Load",
                "A PNG, GeoTIFF, EXR, RAW or other heightmap, or a zip of tiles.",
            ],
            Self::LikePlace => ["Like a place", "Take", "Any heightmap, to take its shapes from."],
            Self::LoadStamp => ["Load a stamp", "Load", "Any heightmap, to lay on the land."],
            Self::ImportSketch => {
                ["Import a sketch", "Import", "A drawing, a photograph of one, a land mask or an SVG."]
            }
            Self::LayPicture => ["Lay a picture under the map", "Open", "Any picture, to trace by hand."],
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

    pub(super) fn writes(self) -> bool {
        matches!(self, Self::Save | Self::SaveScript(_) | Self::Screenshot | Self::Export(_))
    }

    /// Blocks until the system's dialog closes.
    pub(super) fn browse(self, start: &Path) -> Option<PathBuf> {
        let folder = if start.is_dir() { start } else { start.parent().unwrap_or(start) };
        let dialog = rfd::FileDialog::new().set_title(self.words()[0]).set_directory(folder);
        let projects =
            |dialog: rfd::FileDialog| dialog.add_filter("Ridgeline projects", &[PROJECT_EXTENSION]);
        let maps = |dialog: rfd::FileDialog| {
            dialog.add_filter("Heightmaps", MAP_EXTENSIONS).add_filter("All files", &["*"])
        };
        match self {
            Self::Open => maps(projects(dialog).add_filter("Scripts", &SCRIPT_EXTENSIONS)).pick_file(),
            Self::LoadReference | Self::LoadStamp | Self::LikePlace => maps(dialog).pick_file(),
            Self::ImportSketch => projects(dialog.add_filter("Pictures", PICTURE_EXTENSIONS)).pick_file(),
            Self::LayPicture => dialog.add_filter("Pictures", PICTURE_EXTENSIONS).pick_file(),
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
    pub(super) fn completed(self, path: PathBuf) -> PathBuf {
        let ends_in = |wanted| extension(&path) == wanted;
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_extension_is_added_and_none_is_replaced() {
        let export = Purpose::Export("png");
        for (purpose, typed, expected) in [
            (Purpose::Save, "my land", "my land.ridge"),
            (Purpose::Save, "LAND.RIDGE", "LAND.RIDGE"),
            (Purpose::Save, "survey.png", "survey.png.ridge"),
            (export, "land", "land.png"),
            (export, "land.tif", "land.tif"),
            (Purpose::Open, "land", "land"),
        ] {
            assert_eq!(purpose.completed(typed.into()), Path::new(expected));
        }
    }
}
