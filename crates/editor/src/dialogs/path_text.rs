//! A path as text to edit. Not every path is Unicode, so the text alone may not name the file.

use std::path::{Path, PathBuf};

pub(super) struct PathText {
    pub(super) text: String,
    /// What the text was made from.
    given: PathBuf,
}

impl PathText {
    pub(super) fn new(given: &Path) -> Self {
        Self { text: given.display().to_string(), given: given.into() }
    }

    /// The given path as far as the text still shows it, and then what was typed.
    pub(super) fn path(&self) -> PathBuf {
        if self.text == self.given.to_string_lossy() {
            return self.given.clone();
        }
        let typed = as_typed(&self.text);
        let restored = |given: &Path| {
            let rest = typed.strip_prefix(&*given.to_string_lossy()).ok()?;
            Some(given.components().chain(rest.components()).collect())
        };
        let with_typed_extension = self.given.with_extension(typed.extension().unwrap_or_default());
        let known = [&*with_typed_extension].into_iter().chain(self.given.ancestors());
        known.filter(|given| given.to_str().is_none()).find_map(restored).unwrap_or(typed)
    }
}

/// A path as people type and paste it: with spaces or quotes around it, or starting at `~`.
fn as_typed(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches(['"', '\'']));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(within), Some(home)) => home.join(within),
        _ => path.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn edited(given: &Path, from: &str, to: &str) -> PathBuf {
        let mut field = PathText::new(given);
        field.text = field.text.replace(from, to);
        field.path()
    }

    #[test]
    fn only_what_was_typed_loses_its_quotes_and_spaces() {
        assert_eq!(edited(Path::new("isle"), "isle", " \"my land\" "), Path::new("my land"));
        assert_eq!(edited(Path::new("isle"), "isle", "~land"), Path::new("~land"));
        assert_eq!(PathText::new(Path::new("'twas.ridge")).path(), Path::new("'twas.ridge"));
    }

    #[cfg(unix)]
    #[test]
    fn names_that_are_not_unicode_outlast_edits_to_the_rest() {
        let path = |bytes| Path::new(<std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes));
        let given = path(b"/caf\xe9/\xeele.png");
        assert_eq!(PathText::new(given).path(), given);
        assert_eq!(edited(given, "png", "tif"), path(b"/caf\xe9/\xeele.tif"));
        assert_eq!(edited(given, "\u{fffd}le", "maps/isle"), path(b"/caf\xe9/maps/isle.png"));
        assert_eq!(edited(given, "caf\u{fffd}/\u{fffd}", "is"), path(b"/isle.png"));
    }
}
