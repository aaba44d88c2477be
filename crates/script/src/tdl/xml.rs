//! TDL as XML: an element for each line.

use std::fmt::Write;

use quick_xml::escape::{escape, unescape};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::diagnostic::{Findings, Span};
use crate::words::{self, SourceLine};
use crate::{Compiled, Language, Stamps};

const ROOT: &str = "tdl";
const ENTITY: &str = "entity";
const COMMENT: &str = "comment";

/// The XML for the text of a TDL script that has no errors.
pub fn to_xml(text: &str) -> String {
    let (mut settings, mut body) = (String::new(), String::new());
    let mut in_entity = false;
    for line in words::lines(text) {
        match statement(line, text) {
            Some((true, name, value)) => _ = writeln!(settings, "  <{name}>{}</{name}>", escape(value)),
            Some((false, name, value)) if super::syntax::begins_an_entity(&name) => {
                body += if in_entity { "  </entity>\n" } else { "" };
                _ = writeln!(body, "  <{ENTITY} name=\"{}\">", escape(value));
                in_entity = true;
            }
            Some((false, name, value)) => _ = writeln!(body, "    <{name}>{}</{name}>", escape(value)),
            None => {}
        }
        if !line.comment.is_empty() {
            let words = line.comment.trim_start_matches(['#', '/']).replace(char::is_control, " ");
            let (out, indent) = if in_entity { (&mut body, "    ") } else { (&mut settings, "  ") };
            _ = writeln!(out, "{indent}<{COMMENT}>{}</{COMMENT}>", escape(words.trim()));
        }
    }
    body += if in_entity { "  </entity>\n" } else { "" };
    format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<{ROOT}>\n{settings}{body}</{ROOT}>\n")
}

/// Whether it is a setting, its name as an element can have it, and its value.
fn statement(line: SourceLine<'_>, text: &str) -> Option<(bool, String, String)> {
    let mut tokens = line.tokens().peekable();
    let is_setting = tokens.next_if(|token| token.is_mark('$')).is_some();
    let name = tokens.next()?.text.to_lowercase().replace(|letter: char| !letter.is_ascii_lowercase(), "_");
    let first = tokens.nth(1)?;
    let value = &text[first.start..tokens.last().unwrap_or(first).end];
    Some((is_setting, name, value.replace(char::is_control, " ")))
}

/// The TDL text that `xml` holds, and what comes of it. The diagnostics' places are in the XML.
pub fn compile_xml(xml: &str, stamps: &dyn Stamps) -> (String, Compiled) {
    let (mut report, mut tdl) = (Findings::default(), Transcript::default());
    let world = match read(xml, &mut tdl) {
        Ok(()) => {
            let world = crate::world(&tdl.text, Language::Tdl, stamps, &mut report);
            report.trace_back(|byte| tdl.origin(byte));
            world
        }
        Err((at, cause)) => {
            let at = xml.floor_char_boundary(at);
            report.fail(at..at, cause, "correct the XML, or save it again from the script")
        }
    };
    (tdl.text, Compiled { world, diagnostics: report.located_in(xml) })
}

/// TDL that was read from XML.
#[derive(Default)]
struct Transcript {
    text: String,
    /// The byte after each line, and the tag that the line came from.
    origins: Vec<(usize, Span)>,
}

impl Transcript {
    fn add(&mut self, line: &str, tag: Span) {
        self.text.extend([line, "\n"]);
        self.origins.push((self.text.len(), tag));
    }

    fn origin(&self, byte: usize) -> Span {
        let line = self.origins.partition_point(|(end, _)| *end <= byte);
        self.origins.get(line).map_or(0..0, |(_, tag)| tag.clone())
    }
}

/// An error has its place and its cause.
fn read(xml: &str, tdl: &mut Transcript) -> Result<(), (usize, String)> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let (mut depth, mut has_root) = (0, false);
    loop {
        let start = reader.buffer_position() as usize;
        let malformed = |cause: &dyn std::error::Error| (start, format!("the XML is malformed: {cause}"));
        let event = reader.read_event().map_err(|error| malformed(&error))?;
        let span = xml.floor_char_boundary(start)..xml.floor_char_boundary(reader.buffer_position() as usize);
        match event {
            Event::Start(tag) => match (depth, String::from_utf8_lossy(tag.name().0).to_lowercase().as_str())
            {
                (0, ROOT) => (depth, has_root) = (1, true),
                (0, _) => {
                    return Err((start, format!("this is not a script, whose XML starts with <{ROOT}>")));
                }
                (1, ENTITY) => {
                    let name = entity_name(&tag).map_err(|cause| (start, cause))?;
                    tdl.add(&format!("{ENTITY}:{}", one_line(&name)), span);
                    depth = 2;
                }
                (_, name) => {
                    let inside = reader.read_text(tag.name()).map_err(|error| malformed(&error))?;
                    let inside = String::from_utf8_lossy(&inside);
                    let value = one_line(&unescape(&inside).map_err(|error| malformed(&error))?);
                    let line = match (depth, name) {
                        (_, COMMENT) => format!("# {value}"),
                        (1, _) => format!("${name}:{value}"),
                        _ => format!("    {name}:{value}"),
                    };
                    tdl.add(&line, span);
                }
            },
            Event::End(_) => depth -= 1,
            Event::Text(text) if text.trim_ascii().is_empty() => {}
            Event::Text(_) | Event::CData(_) | Event::GeneralRef(_) => {
                return Err((start, "this text is outside any setting or attribute".into()));
            }
            Event::Eof if depth == 0 && has_root => return Ok(()),
            Event::Eof => return Err((start, format!("the XML ends without its </{ROOT}>"))),
            _ => {}
        }
    }
}

fn entity_name(tag: &BytesStart<'_>) -> Result<String, String> {
    let mut attributes = tag.attributes();
    match (attributes.next(), attributes.next()) {
        (Some(Ok(only)), None) if only.key.0.eq_ignore_ascii_case(b"name") => only
            .normalized_value(XmlVersion::Implicit1_0)
            .map(String::from)
            .map_err(|error| error.to_string()),
        _ => Err(format!("an entity is written <{ENTITY} name=\"hills\">, with its attributes as elements")),
    }
}

fn one_line(text: &str) -> String {
    text.trim().replace(['\r', '\n'], " ")
}
