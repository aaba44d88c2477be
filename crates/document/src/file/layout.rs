//! Lists, laid out for a text editor and for `diff`.

use std::fmt::{self, Formatter};

use glam::Vec2;

/// A list that starts each of `items` on a line of its own.
pub(super) fn write_lines<T>(
    out: &mut Formatter<'_>,
    indent: &str,
    items: impl IntoIterator<Item = T>,
    mut write_item: impl FnMut(&mut Formatter<'_>, T) -> fmt::Result,
) -> fmt::Result {
    write!(out, "[")?;
    for (index, item) in items.into_iter().enumerate() {
        write!(out, "{}\n{indent}  ", if index == 0 { "" } else { "," })?;
        write_item(out, item)?;
    }
    write!(out, "\n{indent}]")
}

/// The last field of a record, and its closing brace.
pub(super) fn write_points(out: &mut Formatter<'_>, points: &[Vec2]) -> fmt::Result {
    let points: Vec<_> = points.iter().map(|at| format!("[{}, {}]", at.x, at.y)).collect();
    write!(out, "\"points\": [{}]}}", points.join(", "))
}
