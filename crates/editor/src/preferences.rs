//! What the editor remembers from one run to the next.

use std::path::{Path, PathBuf};

use ridgeline_formats::{log_failure, write_expendable};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const RECENT_FILES: usize = 10;

/// Where the editor keeps its own files.
#[derive(Clone, Debug)]
pub struct Folders {
    /// Holds `settings.json`.
    pub settings: PathBuf,
    /// Holds copies of unsaved work.
    pub autosave: PathBuf,
}

impl Folders {
    /// The platform's usual places.
    pub fn usual() -> Self {
        let ours = |folder: Option<PathBuf>| folder.unwrap_or_else(std::env::temp_dir).join("ridgeline");
        Self { settings: ours(dirs::config_dir()), autosave: ours(dirs::data_local_dir()).join("autosave") }
    }

    /// Where the editor's log goes, since whoever starts it from the desktop has no terminal.
    pub fn log_file(&self) -> PathBuf {
        self.autosave.with_file_name("ridgeline.log")
    }

    fn settings_file(&self) -> PathBuf {
        self.settings.join("settings.json")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Theme {
    #[default]
    Dark,
    Light,
    System,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Preferences {
    pub(crate) theme: Theme,
    pub(crate) large_3d: bool,
    pub(crate) shows_contours: bool,
    pub(crate) hides_score: bool,
    pub(crate) pauses_3d: bool,
    pub(crate) skips_sharpening: bool,
    pub(crate) window_px: Option<[f32; 2]>,
    pub(crate) is_maximised: bool,
    /// The width of the right panel beside the map, and beside a large 3D view.
    pub(crate) side_px: [Option<f32>; 2],
    /// The newest first.
    pub(crate) recent_files: Vec<PathBuf>,
}

impl Preferences {
    pub(crate) fn load(folders: &Folders) -> Self {
        recall(&folders.settings_file())
    }

    pub(crate) fn save(&self, folders: &Folders) {
        remember(self, &folders.settings_file());
    }

    pub(crate) fn note_recent(&mut self, path: &Path) {
        // JSON cannot hold a name that is not Unicode.
        if let Some(path) = std::path::absolute(path).ok().filter(|path| path.to_str().is_some()) {
            self.recent_files.retain(|other| *other != path);
            self.recent_files.insert(0, path);
            self.recent_files.truncate(RECENT_FILES);
        }
    }
}

/// No setting is worth refusing to start over, so a missing or damaged `file` gives the defaults.
pub(crate) fn recall<T: DeserializeOwned + Default>(file: &Path) -> T {
    let parse = |text: String| Ok(serde_json::from_str(text.trim_start_matches('\u{feff}'))?);
    log_failure("read", file, std::fs::read_to_string(file).and_then(parse)).unwrap_or_default()
}

/// Nor is a failure to write one worth interrupting the user for.
pub(crate) fn remember(settings: &impl Serialize, file: &Path) {
    if let Some(json) = log_failure("write", file, serde_json::to_vec_pretty(settings).map_err(Into::into)) {
        write_expendable(file, &json);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn recent_files_are_few_and_each_is_listed_once() {
        let mut preferences = Preferences::default();
        (0..20).chain([15]).for_each(|number| preferences.note_recent(Path::new(&number.to_string())));
        let names: Vec<_> =
            preferences.recent_files.iter().map(|path| crate::words::file_name(path)).collect();
        assert_eq!(names, ["15", "19", "18", "17", "16", "14", "13", "12", "11", "10"]);
    }

    #[test]
    fn a_damaged_file_gives_the_defaults() {
        let folder = tempfile::tempdir().unwrap();
        let folders = Folders { settings: folder.path().into(), autosave: folder.path().into() };
        for (text, theme) in
            [("{\"theme\": ", Theme::Dark), ("\u{feff}{\"theme\": \"light\", \"new\": 1}", Theme::Light)]
        {
            std::fs::write(folders.settings_file(), text).unwrap();
            assert_eq!(Preferences::load(&folders), Preferences { theme, ..Preferences::default() });
        }
    }
}
