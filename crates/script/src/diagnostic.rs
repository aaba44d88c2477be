//! What is wrong with a script, where, and what to do about it.

use std::fmt;
use std::ops::Range;

use crate::words;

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

/// The findings so far.
#[derive(Default)]
pub(crate) struct Report {
    errors: Vec<Diagnostic>,
    warnings: Vec<Diagnostic>,
}

impl Report {
    pub(crate) fn error(&mut self, span: Span, message: impl Into<String>, hint: impl Into<String>) {
        self.add(Severity::Error, span, message.into(), hint.into());
    }

    pub(crate) fn warning(&mut self, span: Span, message: impl Into<String>, hint: impl Into<String>) {
        self.add(Severity::Warning, span, message.into(), hint.into());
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
        let (found, name) = match severity {
            Severity::Warning => (&mut self.warnings, "warnings"),
            Severity::Error => (&mut self.errors, "errors"),
        };
        let (message, hint) = match found.len() {
            ..MOST_REPORTED => (message, hint),
            MOST_REPORTED => {
                (format!("there are more {name} than these {MOST_REPORTED}"), "mend these to see them".into())
            }
            _ => return,
        };
        found.push(Diagnostic { severity, span, line: 0, column: 0, message, hint });
    }

    pub(crate) fn has_errors(&self) -> bool {
        !self.errors.is_empty()
    }

    /// Whether any more of them would go unreported.
    pub(crate) fn is_full_of(&self, severity: Severity) -> bool {
        let found = if severity == Severity::Error { &self.errors } else { &self.warnings };
        found.len() > MOST_REPORTED
    }

    /// The findings in order, with their lines and columns.
    pub(crate) fn located_in(self, text: &str) -> Vec<Diagnostic> {
        let mut found = [self.errors, self.warnings].concat();
        found.sort_by_key(|diagnostic| diagnostic.span.start);
        let (mut lines, mut current) = (words::lines(text).peekable(), None);
        for diagnostic in &mut found {
            current = std::iter::from_fn(|| lines.next_if(|line| line.start <= diagnostic.span.start))
                .last()
                .or(current);
            let (number, start) = current.map_or((1, 0), |line| (line.number, line.start));
            let before = text.get(start..diagnostic.span.start).unwrap_or_default();
            (diagnostic.line, diagnostic.column) = (number, before.chars().count() + 1);
        }
        found
    }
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
