//! Small tables, as spreadsheets save them.

use std::fs;
use std::path::Path;

use anyhow::Result;
use csv::{ReaderBuilder, StringRecord, Trim};
use ridgeline_document::decode_text;

/// The rows of the file at `path`, in whichever encoding it was saved.
pub(crate) fn read(path: &Path) -> Result<Vec<StringRecord>> {
    rows(&decode_text(&fs::read(path)?))
}

/// The rows that are not blank. Spreadsheets part their fields with commas, semicolons or tabs, by country.
pub(crate) fn rows(text: &str) -> Result<Vec<StringRecord>> {
    let unquoted = text.split('"').step_by(2).flat_map(str::bytes);
    let delimiter = unquoted.into_iter().find(|byte| b",;\t".contains(byte)).unwrap_or(b',');
    // The reader miscounts lines that are empty, or that end as on Windows.
    let text: String = text.lines().flat_map(|line| [line, " \n"]).collect();
    let mut reader = ReaderBuilder::new();
    reader.delimiter(delimiter).has_headers(false).flexible(true).trim(Trim::All);
    let mut rows = reader.from_reader(text.as_bytes()).into_records().collect::<Result<Vec<_>, _>>()?;
    rows.retain(|row| !row.as_slice().is_empty());
    Ok(rows)
}

/// The number of the line that `row` begins on.
pub(crate) fn line_of(row: &StringRecord) -> u64 {
    row.position().map_or(0, csv::Position::line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quoted_comma_parts_nothing_and_blank_lines_are_counted() {
        let rows = rows("\"a, b\";c\r\n\r\n;\r\nd;\"e\"\r\n").unwrap();
        assert!(rows == [vec!["a, b", "c"], vec!["d", "e"]] && line_of(&rows[1]) == 4, "{rows:?}");
    }
}
