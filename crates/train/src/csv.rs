//! Small tables, as spreadsheets save them.

use std::path::Path;
use std::{fs, io};

use ridgeline_document::decode_text;

/// The text at `path`, in whichever encoding it was saved.
pub(crate) fn read(path: &Path) -> io::Result<String> {
    Ok(decode_text(&fs::read(path)?).into_owned())
}

/// The fields of each line. Commas, semicolons or tabs part them, unless they are quoted.
pub(crate) fn rows(text: &str) -> impl Iterator<Item = Vec<&str>> {
    text.lines().map(fields)
}

fn fields(line: &str) -> Vec<&str> {
    let mut is_quoted = false;
    let separates = |letter| {
        is_quoted ^= letter == '"';
        !is_quoted && matches!(letter, ',' | ';' | '\t')
    };
    line.split(separates).map(|field| field.trim().trim_matches('"')).collect()
}
