//! Small tables, as spreadsheets save them.

/// The fields of each line. Commas, semicolons or tabs part them, unless they are quoted.
pub(crate) fn rows(text: &str) -> impl Iterator<Item = Vec<&str>> {
    text.trim_start_matches('\u{feff}').lines().map(fields)
}

fn fields(line: &str) -> Vec<&str> {
    let mut is_quoted = false;
    let separates = |letter| {
        is_quoted ^= letter == '"';
        !is_quoted && matches!(letter, ',' | ';' | '\t')
    };
    line.split(separates).map(|field| field.trim().trim_matches('"')).collect()
}
