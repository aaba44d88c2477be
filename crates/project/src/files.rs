//! Opening and saving.

use std::io::Write;
use std::path::Path;

use ridgeline_document::{Document, Project, Settings, StoredMap, limits};
use ridgeline_formats::{
    Artwork, Hints, Map, Problem, ReadError, extension, read_artwork, read_map_with, write_whole,
};
use ridgeline_pipeline::detail_name;

use crate::disk::read_at_most;
use crate::script::{SCRIPT_EXTENSIONS, ScriptFile, revived};
use crate::{Drawing, FileError};

/// The extension of a project file.
pub const PROJECT_EXTENSION: &str = "ridge";
/// What the names of projects may end in.
pub const PROJECT_EXTENSIONS: [&str; 2] = [PROJECT_EXTENSION, "json"];

/// What a file turned out to hold.
#[derive(Debug)]
pub enum Opened {
    /// A sketch and what goes with it.
    Project(Project),
    /// A picture of a sketch, and the shapes in it. Never save a project over it.
    Drawing(Artwork, Drawing),
    /// A script, which may have errors. Never save a project over it.
    Script(ScriptFile),
    /// Heights.
    Map(Map),
}

/// Opens a project, a script, a picture of a sketch or a heightmap, whatever its name.
pub fn open(path: &Path) -> Result<Opened, FileError> {
    open_with(path, Hints::default())
}

/// [`open`], with what the user knows of a heightmap.
pub fn open_with(path: &Path, hints: Hints) -> Result<Opened, FileError> {
    let named_as_project = is_project_path(path);
    let named_as_script = SCRIPT_EXTENSIONS.contains(&extension(path).as_str());
    match read_map_with(path, hints) {
        Err(ReadError { problem: Problem::UnknownFormat, .. }) => {}
        Err(ReadError { problem: Problem::Empty, .. }) if named_as_project || named_as_script => {}
        Ok(map) if hints == Hints::default() && map.is_plain_picture() => return Ok(drawing_or(map, path)),
        outcome => return Ok(Opened::Map(outcome?)),
    }
    if extension(path) == "svg" {
        return read_drawing(path).map(|(artwork, drawing)| Opened::Drawing(artwork, drawing));
    }
    if !named_as_project && !starts_like_json(&read_at_most(path, 256)?) {
        let script = named_as_script.then(|| ScriptFile::read(path).map(Opened::Script));
        return script.unwrap_or_else(|| Err(FileError::Unrecognised(path.into())));
    }
    Project::from_json(&read_at_most(path, limits::FILE_BYTES + 1)?)
        .map(|project| Opened::Project(revived(project)))
        .map_err(|problem| FileError::Project { path: path.into(), problem })
}

fn drawing_or(map: Map, path: &Path) -> Opened {
    let drawing = read_drawing(path).ok().filter(|(_, drawing)| drawing.is_likely());
    drawing.map_or(Opened::Map(map), |(artwork, drawing)| Opened::Drawing(artwork, drawing))
}

/// Reads any picture as a sketch, however little it looks like one.
pub fn read_drawing(path: &Path) -> Result<(Artwork, Drawing), FileError> {
    let artwork = read_artwork(path)?;
    let drawing = Drawing::of(&artwork).ok_or_else(|| FileError::TooManyLines(path.into()))?;
    Ok((artwork, drawing))
}

/// `map` as a project keeps it, and what to tell the user if that is smaller.
pub fn stored(map: &Map) -> (StoredMap, Option<String>) {
    let ground = map.heightfield();
    let whole @ [columns, rows] = ground.heights_m.size();
    let stored =
        StoredMap::new(ground).with_source(map.attribution().map(String::from), map.georeference().cloned());
    let kept @ [kept_columns, kept_rows] = stored.heights_m.size();
    let shrunk = || {
        format!(
            "{columns}x{rows} samples are more than a project holds, so it is shrunk to {kept_columns}x{kept_rows}"
        )
    };
    (stored, (kept != whole).then(shrunk))
}

/// Whether replacing the file at `path` with `document` would lose anything that a person made.
pub fn holds_work(path: &Path, document: &Document) -> bool {
    match open(path) {
        Ok(Opened::Project(Project { document: earlier, .. })) => {
            let sketch = &earlier.sketch;
            let is_as_traced = sketch.strokes == sketch.base.as_ref().map_or(&[][..], |base| &base.traced);
            let country = |settings: &Settings| (settings.style, settings.ruggedness, settings.like);
            let is_as_set = [&document.sketch.settings, &Settings::default()]
                .map(country)
                .contains(&country(&sketch.settings));
            earlier != *document
                && !(is_as_traced
                    && is_as_set
                    && earlier
                        == Document { height_range_m: earlier.height_range_m, ..sketch.clone().into() })
        }
        _ => path.metadata().is_ok_and(|file| file.len() > 0),
    }
}

/// Saves a project, whole or not at all.
pub fn save_project(project: &Project, path: &Path) -> Result<(), FileError> {
    let json = Project { detail: Some(detail_name()), ..project.clone() }.to_json();
    if json.len() > limits::FILE_BYTES {
        return Err(FileError::TooLargeToSave(path.into()));
    }
    Ok(write_whole(path, |out| out.write_all(json.as_bytes()))?)
}

/// Whether `path` is named as a project is.
pub fn is_project_path(path: &Path) -> bool {
    PROJECT_EXTENSIONS.contains(&extension(path).as_str())
}

/// Looks past white space, a byte-order mark and the zeros of UTF-16.
fn starts_like_json(bytes: &[u8]) -> bool {
    let is_lead_in = |byte: u8| byte.is_ascii_whitespace() || b"\0\xef\xbb\xbf\xfe\xff".contains(&byte);
    bytes.iter().find(|&&byte| !is_lead_in(byte)) == Some(&b'{')
}

#[cfg(test)]
mod tests {
    use std::fs;

    use ridgeline_terrain::{Field, Heightfield, Terrain};

    use super::*;
    use crate::export;

    #[test]
    fn content_decides_between_a_project_and_a_map() {
        let folder = tempfile::tempdir().unwrap();
        let [project, exported, map] =
            ["land.png", "MAP.PNG", "map.ridge"].map(|name| folder.path().join(name));
        save_project(&Project::default(), &project).unwrap();
        let ground = Heightfield { heights_m: Field::filled([3, 2], 5.0), cell_m: 10.0 };
        export(&Terrain::new(ground, 0.0), &exported).unwrap();
        fs::rename(exported, &map).unwrap();

        assert!(
            matches!(open(&project), Ok(Opened::Project(opened)) if opened.document == Default::default())
        );
        assert!(matches!(open(&map), Ok(Opened::Map(opened)) if opened.facts().max == 5.0));
    }

    #[test]
    fn the_name_decides_how_an_unknown_file_is_explained() {
        let folder = tempfile::tempdir().unwrap();
        for (name, explanation) in [("notes.RIDGE", "not a Ridgeline project"), ("notes.png", "not a PNG")] {
            let path = folder.path().join(name);
            fs::write(&path, "some notes").unwrap();
            let message = open(&path).unwrap_err().to_string();
            assert!(message.contains(name) && message.contains(explanation), "{message}");
        }
    }
}
