//! What earlier exports left where a new one goes: which files are ours to replace, and which go stale.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::Export;
use super::plan::Part;
use super::sidecar::{Sidecar, listed_name};
use crate::WriteError;
use crate::atomic::folder_of;

/// What must happen to earlier exports, besides the replacing of files, for a new one to stand alone.
#[derive(Default)]
pub(super) struct Succession {
    /// The files of the export that it replaces, for which it has no use.
    pub(super) stale: Vec<PathBuf>,
    /// Those of them that someone has changed since, which therefore stay.
    pub(super) changed: Vec<PathBuf>,
    /// The JSON of an export in another format, and where it goes to make room.
    pub(super) displaced: Option<[PathBuf; 2]>,
}

/// An export's JSON, and where it is.
struct Earlier {
    path: PathBuf,
    sidecar: Sidecar,
    /// That of its heightmaps, if they are named after the same stem as the new export's.
    extension: Option<String>,
}

impl Earlier {
    fn wrote(&self, file: &Path) -> bool {
        self.sidecar.lists_unchanged(file, &self.path)
    }
}

impl Export {
    /// Fails if it would replace a file that the user did not name and that no export wrote.
    pub(super) fn succession(&self) -> Result<Succession, WriteError> {
        // A JSON's names are only looked up here, so that none can lead out of the folder.
        let entries = fs::read_dir(folder_of(&self.path)).into_iter().flatten().flatten();
        let folder: BTreeMap<_, _> = entries
            .map(|it| self.path.with_file_name(it.file_name()))
            .map(|path| (listed_name(&path), path))
            .collect();
        let (files, json) = (self.files(), self.path_of(Part::Sidecar));
        let own_extension = self.path.extension().unwrap_or_default().to_string_lossy();
        let (replaced, others): (Vec<_>, Vec<_>) = (self.earlier_exports(&folder).into_iter())
            .partition(|it| it.extension.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(&own_extension)));

        let in_the_way = others.iter().find(|other| other.path == json && files.contains(&json));
        let displaced = in_the_way.and_then(|other| {
            let is_needed = other.sidecar.heightmaps.iter().any(|name| folder.contains_key(name));
            let place = self.path.with_extension(other.extension.as_ref()?).with_added_extension("json");
            is_needed.then(|| [json.clone(), place])
        });
        let is_ours =
            |file: &Path| replaced.iter().chain(&others).any(|it| it.path == file || it.wrote(file));
        let is_named = |file: &Path| self.is_forced || file == self.path;
        let has_contents = |file: &Path| fs::metadata(file).is_ok_and(|it| it.is_file() && it.len() > 0);
        let mut written = files.iter().chain(displaced.iter().map(|[_, place]| place));
        if let Some(foreign) = written.find(|file| !is_named(file) && has_contents(file) && !is_ours(file)) {
            let cause = "it is not from an earlier export, or was changed since, and would be lost; move it or choose another name";
            return Err(WriteError {
                path: foreign.clone(),
                cause: io::Error::new(io::ErrorKind::AlreadyExists, cause),
            });
        }

        // Some file systems take names that differ only in case for one file.
        let kept: BTreeSet<_> = files.iter().map(|file| listed_name(file).to_lowercase()).collect();
        let is_left = |file: &&PathBuf| !kept.contains(&listed_name(file).to_lowercase());
        let listed = replaced.iter().flat_map(|it| it.sidecar.heightmaps.iter().chain(&it.sidecar.maps));
        let left: BTreeSet<_> = listed.filter_map(|name| folder.get(name)).filter(is_left).collect();
        let unclaimed = left.into_iter().filter(|file| !others.iter().any(|other| other.wrote(file)));
        let (mut stale, changed): (Vec<_>, _) = unclaimed.cloned().partition(|file| is_ours(file));
        stale.extend(replaced.iter().map(|it| &it.path).filter(is_left).cloned());
        Ok(Succession { stale, changed, displaced })
    }

    /// Those whose JSON is `NAME.json` or `NAME.EXT.json`.
    fn earlier_exports(&self, folder: &BTreeMap<String, PathBuf>) -> Vec<Earlier> {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let is_beside = |name: &str| {
            name.strip_prefix(&*stem).is_some_and(|it| it.starts_with('.') && it.ends_with(".json"))
        };
        let earlier = |path: &PathBuf| {
            let sidecar = Sidecar::read(path)?;
            let ending = sidecar.heightmaps.first().and_then(|name| name.strip_prefix(&*stem));
            let extension = ending.and_then(|it| it.trim_start_matches("_x0_y0").strip_prefix('.'));
            let extension = extension.filter(|it| it.chars().all(char::is_alphanumeric)).map(String::from);
            Some(Earlier { path: path.clone(), sidecar, extension })
        };
        folder.iter().filter(|(name, _)| is_beside(name)).filter_map(|(_, path)| earlier(path)).collect()
    }
}
