//! What is wrong with a script, where, and what to do about it.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

/// Bytes of a script's text.
pub(crate) type Span = Range<usize>;

/// Of errors, and of warnings. Past this, a file is no script, or makes one mistake over and over.
const MOST_REPORTED: usize = 100;

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The script builds, but perhaps not as meant.
    Warning,
    /// The script does not build.
    Error,
}

/// One finding about a script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// Whether it stops the build.
    pub severity: Severity,
    /// The bytes that it is about.
    pub span: Range<usize>,
    /// Where they start, counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// What is wrong.
    pub message: String,
    /// What to do.
    pub hint: String,
}

impl fmt::Display for Diagnostic {
    /// As compilers write it, so that `FILE:` in front makes a place that editors can jump to.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { line, column, message, hint, .. } = self;
        let severity = match self.severity {
            Severity::Warning => "warning",
            Severity::Error => "error",
        };
        write!(out, "{line}:{column}: {severity}: {message}\n  hint: {hint}")
    }
}

/// A diagnostic whose lines are not counted yet.
struct Unplaced {
    severity: Severity,
    span: Span,
    message: String,
    hint: String,
    /// The first byte of something else, whose line the message is to end with.
    other: Option<usize>,
}

/// The findings so far.
#[derive(Default)]
pub(crate) struct Findings {
    errors: Vec<Unplaced>,
    warnings: Vec<Unplaced>,
}

impl Findings {
    pub(crate) fn error(&mut self, span: Span, message: impl Into<String>, hint: impl Into<String>) {
        self.add(Severity::Error, span, message.into(), hint.into());
    }

    pub(crate) fn warning(&mut self, span: Span, message: impl Into<String>, hint: impl Into<String>) {
        self.add(Severity::Warning, span, message.into(), hint.into());
    }

    /// A finding about two things. The line of the `other` is added to the `message`.
    pub(crate) fn clash(
        &mut self,
        severity: Severity,
        [span, other]: [&Span; 2],
        message: String,
        hint: &str,
    ) {
        self.push(Unplaced {
            severity,
            span: span.clone(),
            message,
            hint: hint.into(),
            other: Some(other.start),
        });
    }

    /// An error that leaves its caller with nothing to return.
    pub(crate) fn fail<T>(
        &mut self,
        span: Span,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Option<T> {
        self.error(span, message, hint);
        None
    }

    /// The error for having more `things` than the `limit`.
    pub(crate) fn too_many(&mut self, span: Span, things: &str, limit: usize) {
        let message = format!("the script has more {things} than the limit of {}", with_commas(limit));
        self.error(span, message, "ask for fewer, or divide the world among several scripts");
    }

    pub(crate) fn add(&mut self, severity: Severity, span: Span, message: String, hint: String) {
        self.push(Unplaced { severity, span, message, hint, other: None });
    }

    fn push(&mut self, finding: Unplaced) {
        let (found, name) = match finding.severity {
            Severity::Warning => (&mut self.warnings, "warnings"),
            Severity::Error => (&mut self.errors, "errors"),
        };
        match found.len() {
            ..MOST_REPORTED => found.push(finding),
            MOST_REPORTED => {
                let message = format!("there are more {name} than these {MOST_REPORTED}");
                found.push(Unplaced {
                    message,
                    hint: "mend these to see them".into(),
                    other: None,
                    ..finding
                });
            }
            _ => {}
        }
    }

    pub(crate) fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Whether any more of them would go unreported.
    pub(crate) fn is_full_of(&self, severity: Severity) -> bool {
        let found = if severity == Severity::Error { &self.errors } else { &self.warnings };
        found.len() > MOST_REPORTED
    }

    /// Moves the findings into another text, in which each byte has its `origin`.
    pub(crate) fn trace_back(&mut self, origin: impl Fn(usize) -> Span) {
        for Unplaced { span, other, .. } in self.errors.iter_mut().chain(&mut self.warnings) {
            (*span, *other) = (origin(span.start), other.map(|other| origin(other).start));
        }
    }

    /// The findings in order, with their lines and columns.
    pub(crate) fn located_in(self, text: &str) -> Vec<Diagnostic> {
        let mut found: Vec<_> = self.errors.into_iter().chain(self.warnings).collect();
        found.sort_by_key(|finding| finding.span.start);
        let places = places(text, found.iter().flat_map(|it| it.other.into_iter().chain([it.span.start])));
        let located = |Unplaced { severity, span, mut message, hint, other }| {
            message.extend(other.map(|other| format!(" on line {}", places[&other].0)));
            let (line, column) = places[&span.start];
            Diagnostic { severity, span, line, column, message, hint }
        };
        found.into_iter().map(located).collect()
    }
}

/// The line and the column of each of `bytes`, from one pass over `text`.
fn places(text: &str, bytes: impl Iterator<Item = usize>) -> BTreeMap<usize, (usize, usize)> {
    let mut places: BTreeMap<_, _> = bytes.map(|byte| (byte, (1, 1))).collect();
    let (mut starts, mut line) = (line_starts(text).zip(1..).peekable(), (0, 1));
    for (&byte, place) in &mut places {
        while let Some(next) = starts.next_if(|&(start, _)| start <= byte) {
            line = next;
        }
        *place = (line.1, text.get(line.0..byte).unwrap_or_default().chars().count() + 1);
    }
    places
}

/// `1,000,000`.
fn with_commas(count: usize) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", with_commas(count / 1000), count % 1000),
    }
}

/// `a, b or c`.
pub(crate) fn either<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let names: Vec<_> = names.into_iter().collect();
    match names.split_last() {
        Some((last, others @ [_, ..])) => format!("{} or {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// Where each line of `text` starts, however the one before it ends.
pub(crate) fn line_starts(text: &str) -> impl Iterator<Item = usize> {
    let ends = text.match_indices(['\n', '\r']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
    std::iter::once(0).chain(ends.map(|(at, _)| at + 1))
}
