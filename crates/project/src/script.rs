//! Scripts as files, and in projects.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ridgeline_document::{Document, Project, World, decode_text};
use ridgeline_formats::{extension, write_whole};
use ridgeline_script::{Compiled, Diagnostic, Language, MOST_BYTES, Severity, compile, compile_xml, to_xml};

use crate::disk::read_at_most;
use crate::{FileError, StampShelf};

/// What the names of scripts end in.
pub const SCRIPT_EXTENSIONS: [&str; 3] = ["tdl", "txt", "xml"];

/// A script that has been read from a file, with or without errors.
#[derive(Debug)]
pub struct ScriptFile {
    /// Where it is.
    pub path: PathBuf,
    /// With plain line endings. XML has become TDL.
    pub text: Arc<str>,
    /// Whether the file is XML, which is then where the diagnostics point.
    pub is_xml: bool,
    /// What it describes, unless it has errors.
    pub world: Option<Arc<World>>,
    /// Its errors and warnings.
    pub diagnostics: Vec<Diagnostic>,
}

impl ScriptFile {
    /// Reads any file as a script. Its content decides the language, and failing that its name.
    pub fn read(path: &Path) -> Result<Self, FileError> {
        Self::of(path, &read_at_most(path, MOST_BYTES + 1)?)
    }

    /// What a file at `path` is, if it holds these `bytes`.
    pub fn of(path: &Path, bytes: &[u8]) -> Result<Self, FileError> {
        if bytes.len() > MOST_BYTES {
            return Err(FileError::ScriptTooLarge(path.into()));
        }
        let text = decode_text(bytes).replace("\r\n", "\n").replace('\r', "\n");
        let is_xml = text.trim_start().starts_with('<');
        let stamps = &StampShelf::of(&Document::default(), Some(path));
        let (text, Compiled { world, diagnostics }) = if is_xml {
            compile_xml(&text, stamps)
        } else {
            let likely = if extension(path) == "txt" { Language::Models } else { Language::Tdl };
            let compiled = compile(&text, likely, stamps);
            (text, compiled)
        };
        Ok(Self { path: path.into(), text: text.into(), is_xml, world: world.map(Arc::new), diagnostics })
    }

    /// Each diagnostic after the file's name, as compilers print them.
    pub fn listing(&self) -> String {
        self.diagnostics.iter().map(|found| format!("{}:{found}\n", self.path.display())).collect()
    }

    /// Passes if it has no errors.
    pub fn check(&self) -> Result<(), FileError> {
        match self.diagnostics.iter().find(|found| found.severity == Severity::Error) {
            None => Ok(()),
            Some(first) => Err(FileError::Script { path: self.path.clone(), first: Box::new(first.clone()) }),
        }
    }

    /// A project that holds it and nothing else.
    pub fn project(&self) -> Project {
        Project {
            document: Document::of_script(Arc::clone(&self.text), self.world.clone()),
            ..Project::default()
        }
    }
}

/// Saves a script's `text`, whole or not at all. A name that ends in `.xml` takes TDL with no errors.
pub fn save_script(text: &str, path: &Path, stamps: &StampShelf) -> Result<(), FileError> {
    let is_good_tdl =
        || Language::of(text) == Some(Language::Tdl) && compile(text, Language::Tdl, stamps).world.is_some();
    let xml = match extension(path).as_str() {
        "xml" if is_good_tdl() => Some(to_xml(text)),
        "xml" => return Err(FileError::NotForXml(path.into())),
        _ => None,
    };
    Ok(write_whole(path, |out| out.write_all(xml.as_deref().unwrap_or(text).as_bytes()))?)
}

/// Gives a project that was just read its script's objects, and builds a text that was changed in the file.
pub(crate) fn revived(mut project: Project) -> Project {
    let document = &mut project.document;
    let Some(script) = document.script.clone() else { return project };
    // A project has all of its maps inside it, so opening one reads no other file.
    let stamps = StampShelf::of(document, None);
    let world_of = |text: &str| compile(text, Language::Tdl, &stamps).world;
    if let (Some(saved), Some(fresh)) = (&mut document.world, world_of(&script.built)) {
        // The strokes stay as saved, so that no later release changes the land.
        *saved = Arc::new(World { strokes: saved.strokes.clone(), ..fresh });
    }
    if script.text != script.built {
        document.set_script(Arc::clone(&script.text), world_of(&script.text).map(Arc::new));
    }
    project
}
