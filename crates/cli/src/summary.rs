//! Telling the user what an export wrote.

use ridgeline_formats::Summary;

use crate::console::{note, print_line, say};

/// The numbers to type in are the result; the rest goes to standard error.
pub(crate) fn report(summary: &Summary) -> anyhow::Result<()> {
    let Summary { files, size: [columns, rows], cell_m: [across_m, down_m], range_m: [min_m, max_m], .. } =
        summary;
    summary.notes.iter().for_each(note);
    let others = match &files[1..] {
        [] => String::new(),
        [other] => format!(" and {}", other.display()),
        others => format!(" and {} more files", others.len()),
    };
    let mut spacings = vec![format!("{across_m:.2}"), format!("{down_m:.2}")];
    spacings.dedup();
    let (name, spacing) = (files[0].display(), spacings.join(" by "));
    say(format!(
        "wrote {name}{others}: {columns}x{rows}, {spacing} m apart, from {min_m:.2} to {max_m:.2} m"
    ));
    summary
        .numbers
        .iter()
        .try_for_each(|number| print_line(&format!("{:<18}{}", number.label, number.text())))
}
