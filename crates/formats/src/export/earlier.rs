//! What earlier exports left where a new one goes: which files are ours to replace, and which go stale.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::Export;
use super::plan::OutputFile;
use crate::atomic::folder_of;
use crate::sidecar::{Sidecar, listed_name};
use crate::{WriteError, read};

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
    /// That of its heightmaps.
    extension: String,
}

impl Earlier {
    fn wrote(&self, file: &Path) -> bool {
        self.sidecar.lists_unchanged(file, &self.path)
    }
}

/// The files where an export goes, by their names. A JSON's names are only looked up here, so that none can lead out.
type Folder = BTreeMap<String, PathBuf>;

impl Export {
    /// Fails if it would replace a file that the user did not name and that no export wrote.
    pub(super) fn succession(&self) -> Result<Succession, WriteError> {
        let entries = fs::read_dir(folder_of(&self.path)).into_iter().flatten().flatten();
        let paths = entries.map(|it| self.path.with_file_name(it.file_name()));
        let folder: Folder = paths.map(|path| (listed_name(&path), path)).collect();
        let own_extension = self.path.extension().unwrap_or_default().to_string_lossy();
        let (replaced, others): (Vec<_>, Vec<_>) = (self.earlier_exports(&folder).into_iter())
            .partition(|it| it.extension.eq_ignore_ascii_case(&own_extension));
        let is_ours =
            |file: &Path| replaced.iter().chain(&others).any(|it| it.path == file || it.wrote(file));

        let (files, displaced) = (self.files(), self.displaced(&others, &folder));
        let written = files.iter().chain(displaced.iter().map(|[_, place]| place));
        written
            .filter(|file| !self.may_replace(file) && !is_ours(file))
            .try_for_each(|it| check_empty(it))?;

        // Some file systems take names that differ only in case for one file.
        let kept: BTreeSet<_> = files.iter().map(|file| listed_name(file).to_lowercase()).collect();
        let is_left = |file: &&PathBuf| !kept.contains(&listed_name(file).to_lowercase());
        let listed = replaced.iter().flat_map(|it| it.sidecar.heightmaps.iter().chain(&it.sidecar.maps));
        let left: BTreeSet<_> = listed.filter_map(|name| folder.get(name)).filter(is_left).collect();
        // Tiles take the place of a lone heightmap, which has no JSON.
        let is_lone = |path: &&PathBuf| self.is_named && !left.contains(path) && read::is_ours(path);
        let lone = Some(&self.path).filter(is_left).filter(is_lone);
        let unclaimed = left.iter().copied().filter(|file| !others.iter().any(|other| other.wrote(file)));
        let (mut stale, changed): (Vec<_>, _) = unclaimed.cloned().partition(|file| is_ours(file));
        stale.extend(replaced.iter().map(|it| &it.path).filter(is_left).chain(lone).cloned());
        Ok(Succession { stale, changed, displaced })
    }

    fn may_replace(&self, file: &Path) -> bool {
        self.is_forced || self.is_named && file == self.path
    }

    /// The JSON of one of the `others`, if this export takes its name and it is still of use, and its new place.
    fn displaced(&self, others: &[Earlier], folder: &Folder) -> Option<[PathBuf; 2]> {
        let json = self.path_of(OutputFile::Sidecar);
        let other = others.iter().find(|other| other.path == json && self.files().contains(&json))?;
        let is_needed = other.sidecar.heightmaps.iter().any(|name| folder.contains_key(name));
        is_needed.then(|| [json, self.path.with_extension(&other.extension).with_added_extension("json")])
    }

    /// Those of the same stem, whose JSON is `NAME.json` or `NAME.EXT.json`. Any other JSON is the user's copy.
    fn earlier_exports(&self, folder: &Folder) -> Vec<Earlier> {
        let stem = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let earlier = |(name, path): (&String, &PathBuf)| {
            let infix = name.strip_prefix(&*stem)?.strip_suffix(".json")?;
            let sidecar = Sidecar::read(path)?;
            let ending = sidecar.heightmaps.first()?.strip_prefix(&*stem)?.trim_start_matches("_x0_y0");
            let extension =
                ending.strip_prefix('.').filter(|it| it.chars().all(char::is_alphanumeric))?.to_owned();
            (infix.is_empty() || infix == ending).then(|| Earlier { path: path.clone(), sidecar, extension })
        };
        folder.iter().filter_map(earlier).collect()
    }
}

fn check_empty(file: &Path) -> Result<(), WriteError> {
    if fs::metadata(file).is_ok_and(|it| it.is_file() && it.len() > 0) {
        let cause = "it is not from an earlier export, or was changed since, and would be lost; move it or choose another name";
        return Err(WriteError {
            path: file.into(),
            cause: io::Error::new(io::ErrorKind::AlreadyExists, cause),
        });
    }
    Ok(())
}
