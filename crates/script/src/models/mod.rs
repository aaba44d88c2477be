//! Borge's `Models.txt`: one model a line.

mod arguments;
mod reader;
pub(crate) mod vocabulary;

use ridgeline_document::limits;

use self::arguments::Arguments;
use self::reader::Reader;
use self::vocabulary::ModelKind;
use crate::diagnostic::{Findings, Severity};
use crate::plan::{Blueprint, MOST_OF_A_KIND};
use crate::words::{self, SourceLine, Token};

pub(crate) fn starts_a_line(token: Token<'_>) -> bool {
    ModelKind::choices().exactly(token).is_some()
}

pub(crate) fn read(text: &str, report: &mut Findings) -> Blueprint {
    let mut reader = Reader::new();
    for (kind, line) in lines_by_kind(text, report).unwrap_or_default() {
        if report.is_full_of(Severity::Error) {
            break;
        }
        if let Some(mut arguments) = Arguments::of(kind, line, text, report) {
            reader.read(&mut arguments).and_then(|()| arguments.finish());
        }
    }
    reader.into_plan()
}

/// Only first words are read here, so that a script past a limit is refused before any real work.
fn lines_by_kind<'a>(text: &'a str, report: &mut Findings) -> Option<Vec<(ModelKind, SourceLine<'a>)>> {
    let choices = ModelKind::choices();
    let (mut lines, mut objects) = (Vec::new(), 0);
    let mut counts = [0; ModelKind::Pyramid as usize + 1];
    for line in words::lines(text) {
        // A spreadsheet writes an empty row as commas.
        let Some(word) = line.tokens().next().filter(|_| !line.tokens().all(|token| token.is_mark(',')))
        else {
            continue;
        };
        let Some(kind) = choices.read(word, report) else {
            if report.is_full_of(Severity::Error) {
                return None;
            }
            continue;
        };
        counts[kind as usize] += 1;
        match (kind, counts[kind as usize]) {
            (ModelKind::Map | ModelKind::Seed | ModelKind::Terrain, 2..) => {
                report.error(word.span(), format!("`{}` is given twice", kind.name()), "keep one of them");
                continue;
            }
            (ModelKind::Map | ModelKind::Seed | ModelKind::Terrain, _) => {}
            _ if kind.is_solid() || matches!(kind, ModelKind::Tree | ModelKind::Mountain) => {
                objects += 1;
            }
            (_, ..=MOST_OF_A_KIND) => {}
            _ => {
                report.too_many(word.span(), &format!("`{}` lines", kind.name()), MOST_OF_A_KIND);
                return None;
            }
        }
        if objects > limits::OBJECTS {
            report.too_many(word.span(), "objects", limits::OBJECTS);
            return None;
        }
        lines.push((kind, line));
    }
    lines.sort_by_key(|(kind, _)| *kind);
    Some(lines)
}
