//! Taking a line's values one by one. Each gives nothing after an error.

use std::iter::Peekable;
use std::ops::RangeInclusive;

use glam::Vec2;

use super::vocabulary::ModelKind;
use crate::diagnostic::{Findings, Span};
use crate::words::{SourceLine, Token, values};

pub(super) struct Arguments<'r, 'a> {
    pub(super) kind: ModelKind,
    /// Of the whole line.
    pub(super) span: Span,
    pub(super) report: &'r mut Findings,
    rest: Peekable<std::vec::IntoIter<Token<'a>>>,
    /// Two numbers with only a comma between them, on a line that parts others with spaces.
    doubtful_comma: Option<Span>,
}

impl<'r, 'a> Arguments<'r, 'a> {
    pub(super) fn of(
        kind: ModelKind,
        line: SourceLine<'a>,
        text: &str,
        report: &'r mut Findings,
    ) -> Option<Self> {
        let mut tokens = line.tokens().peekable();
        let name = tokens.next()?;
        tokens.next_if(|token| token.is_mark(':'));
        let values = values(tokens, report)?;
        let gaps = || values.array_windows().map(|pair @ [a, b]| (pair, &text[a.end..b.start]));
        let tight = gaps().find(|([a, b], gap)| *gap == "," && a.is_number() && b.is_number());
        let doubtful_comma =
            tight.filter(|_| gaps().any(|(_, gap)| gap != ",")).map(|([a, b], _)| a.start..b.end);
        let span = name.start..values.last().unwrap_or(&name).end;
        Some(Self { kind, span, report, rest: values.into_iter().peekable(), doubtful_comma })
    }

    fn usage(&self) -> String {
        format!("write `{}`", self.kind.usage())
    }

    pub(super) fn next(&mut self, what: &str) -> Option<Token<'a>> {
        self.rest.next().or_else(|| self.lacks(self.span.end..self.span.end, what))
    }

    pub(super) fn lacks<T>(&mut self, span: Span, what: &str) -> Option<T> {
        self.report.fail(span, format!("this {} is missing its {what}", self.kind.name()), self.usage())
    }

    fn next_number(&mut self, what: &str) -> Option<Token<'a>> {
        match self.next(what)? {
            number if number.is_number() => Some(number),
            word => self.report.fail(
                word.span(),
                format!("expected a number for {what}, not {word}"),
                self.usage(),
            ),
        }
    }

    pub(super) fn number(&mut self, what: &str, allowed: RangeInclusive<f32>) -> Option<f32> {
        self.next_number(what)?.within(what, allowed, self.report)
    }

    pub(super) fn coordinate(&mut self, axis: &str, side_m: f32) -> Option<f32> {
        self.next_number(axis)?.coordinate(axis, side_m, self.report)
    }

    pub(super) fn position(&mut self, map_m: Vec2) -> Option<Vec2> {
        Some(Vec2::new(self.coordinate("x", map_m.x)?, self.coordinate("y", map_m.y)?))
    }

    pub(super) fn peek(&mut self) -> Option<Token<'a>> {
        self.rest.peek().copied()
    }

    /// Whether an optional number is next. It is not taken on trust if `1,500` may have been one number.
    pub(super) fn has_another_number(&mut self) -> bool {
        self.peek().is_some_and(Token::is_number) && self.doubtful_comma.is_none()
    }

    pub(super) fn word(&mut self) -> Option<Token<'a>> {
        self.rest.next_if(|token| !token.is_number())
    }

    pub(super) fn finish(&mut self) -> Option<()> {
        match (self.rest.next(), self.doubtful_comma.take()) {
            (None, _) => Some(()),
            (Some(_), Some(span)) => self.report.fail(
                span,
                "this could be one number or two",
                "write decimals with a point and thousands with no comma, and put spaces between numbers",
            ),
            (Some(extra), None) => {
                let message = format!("{extra} is more than a {} takes", self.kind.name());
                self.report.fail(extra.span(), message, self.usage())
            }
        }
    }
}
