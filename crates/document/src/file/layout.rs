//! JSON laid out for a text editor and for `diff`: a setting, a stroke or a line of text to a line.

use std::io::{Result, Write};

use serde_json::ser::Formatter;

/// A list or an object that is being written.
struct Open {
    is_list: bool,
    /// Whether its items go on lines of their own. A list's do from its first object or string on.
    is_broken: bool,
    /// Whether those of a list may.
    may_break: bool,
}

#[derive(Default)]
pub(super) struct Layout(Vec<Open>);

impl Layout {
    fn new_line(&self, out: &mut (impl Write + ?Sized)) -> Result<()> {
        write!(out, "\n{}", "  ".repeat(self.0.len()))
    }

    /// Starts an object or a string, which gets its own line in a list that may break.
    fn begin_item(&mut self, out: &mut (impl Write + ?Sized)) -> Result<()> {
        match self.0.last_mut() {
            Some(list @ Open { is_list: true, may_break: true, .. }) => {
                list.is_broken = true;
                self.new_line(out)
            }
            _ => Ok(()),
        }
    }

    fn is_in_broken_object(&self) -> bool {
        self.0.last().is_none_or(|open| !open.is_list && open.is_broken)
    }

    fn end(&mut self, out: &mut (impl Write + ?Sized), bracket: &[u8]) -> Result<()> {
        if self.0.pop().is_some_and(|open| open.is_broken) {
            self.new_line(out)?;
        }
        out.write_all(bracket)
    }
}

impl Formatter for Layout {
    fn write_f32<W: Write + ?Sized>(&mut self, out: &mut W, number: f32) -> Result<()> {
        write!(out, "{number}")
    }

    fn begin_string<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.begin_item(out)?;
        out.write_all(b"\"")
    }

    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.0.push(Open { is_list: true, is_broken: false, may_break: self.is_in_broken_object() });
        out.write_all(b"[")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, is_first: bool) -> Result<()> {
        let is_broken = self.0.last().is_some_and(|list| list.is_broken);
        out.write_all(if is_first {
            b""
        } else if is_broken {
            b","
        } else {
            b", "
        })
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.end(out, b"]")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.begin_item(out)?;
        let is_broken = self.0.len() < 2 && self.is_in_broken_object();
        self.0.push(Open { is_list: false, is_broken, may_break: false });
        out.write_all(b"{")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, is_first: bool) -> Result<()> {
        if self.is_in_broken_object() {
            out.write_all(if is_first { b"" } else { b"," })?;
            self.new_line(out)
        } else {
            out.write_all(if is_first { b"" } else { b", " })
        }
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        out.write_all(b": ")
    }

    fn end_object<W: Write + ?Sized>(&mut self, out: &mut W) -> Result<()> {
        self.end(out, b"}")
    }
}
