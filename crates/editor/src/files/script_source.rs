//! The file that a script comes from.

use std::path::PathBuf;
use std::sync::Arc;

use ridgeline_project::{FileError, ScriptFile};
use ridgeline_script::Language;

use super::Revision;

/// A script's file, as it was read or written.
pub(crate) struct ScriptSource {
    pub(crate) path: PathBuf,
    pub(crate) text: Arc<str>,
    pub(crate) revision: Option<Revision>,
}

/// Errors are there to be mended in the panel. It cannot show those of XML, nor make a script of other text.
pub(crate) fn editable(file: ScriptFile) -> Result<ScriptFile, FileError> {
    if file.is_xml || Language::of(&file.text).is_none() && !file.text.trim().is_empty() {
        file.check()?;
    }
    Ok(file)
}
