//! Splitting text into lines and tokens. Every liberty that people take in typing is allowed for here.

use std::fmt;
use std::ops::RangeInclusive;

use crate::diagnostic::{Findings, Span, line_starts};

/// On one line. It is more than any line takes, and bounds the memory for one that never ends.
const MOST_VALUES: usize = 1000;

/// A line, without its ending.
#[derive(Clone, Copy)]
pub(crate) struct SourceLine<'a> {
    /// Its first byte in the script.
    pub(crate) start: usize,
    /// What comes before any comment.
    code: &'a str,
    /// The rest, with its `#` or `//`.
    pub(crate) comment: &'a str,
}

/// The lines of `text`, however they end.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = SourceLine<'_>> {
    line_starts(text).map(|start| {
        let line = text[start..].split(['\n', '\r']).next().unwrap_or_default();
        let starts_comment = |&at: &usize| matches!(line.as_bytes()[at..], [b'#', ..] | [b'/', b'/', ..]);
        let (code, comment) = line.split_at((0..line.len()).find(starts_comment).unwrap_or(line.len()));
        SourceLine { start, code, comment }
    })
}

impl<'a> SourceLine<'a> {
    pub(crate) fn tokens(self) -> impl Iterator<Item = Token<'a>> {
        let mut rest = self.code;
        std::iter::from_fn(move || {
            rest = rest.trim_start_matches(is_blank);
            let start = self.start + self.code.len() - rest.len();
            let (kind, text, length) = first_token(rest)?;
            rest = &rest[length..];
            Some(Token { kind, text, start, end: start + length })
        })
    }

    pub(crate) fn comment_span(self) -> Span {
        let start = self.start + self.code.len();
        start..start + self.comment.len()
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum TokenKind {
    /// Bare, or in quotes.
    Word,
    Number(f32),
    /// Punctuation, in its plain form. A quote is one only if nothing closes it.
    Mark(char),
}

#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub(crate) kind: TokenKind,
    /// Without any quotes.
    pub(crate) text: &'a str,
    pub(crate) start: usize,
    pub(crate) end: usize,
}

/// The kind and the text of the token that `rest` starts with, and its length in bytes.
fn first_token(rest: &str) -> Option<(TokenKind, &str, usize)> {
    let first = rest.chars().next()?;
    let (lead, after) = rest.split_at(first.len_utf8());
    let (text, length) = if let Some(opening) = quote(first) {
        let Some((inside, closing)) = after.char_indices().find(|&(_, it)| quote(it) == Some(opening)) else {
            return Some((TokenKind::Mark('"'), lead, lead.len()));
        };
        (after[..inside].trim_matches(is_blank), lead.len() + inside + closing.len_utf8())
    } else if let Some(mark) = mark(first) {
        return Some((TokenKind::Mark(mark), lead, lead.len()));
    } else {
        let ends = |letter: char| is_blank(letter) || mark(letter).is_some();
        let length = rest.find(ends).unwrap_or(rest.len());
        (&rest[..length], length)
    };
    Some((number(text).map_or(TokenKind::Word, TokenKind::Number), text, length))
}

fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || letter.is_control() || matches!(letter, '\u{feff}' | '\u{200b}'..='\u{200f}')
}

/// The plain form of a quote. Only its like closes one, so an apostrophe may stand between double quotes.
fn quote(letter: char) -> Option<char> {
    match letter {
        '"' | '“'..='‟' | '«' | '»' | '″' | '＂' => Some('"'),
        '\'' | '‘'..='‛' => Some('\''),
        _ => None,
    }
}

fn mark(letter: char) -> Option<char> {
    match letter {
        '$' | ':' | '=' | ',' | '(' | ')' => Some(letter),
        ';' | '，' => Some(','),
        '：' => Some(':'),
        '[' | '（' => Some('('),
        ']' | '）' => Some(')'),
        _ => None,
    }
}

/// Allows any dash for a minus, and a unit that changes nothing.
fn number(text: &str) -> Option<f32> {
    let (sign, digits) = text.strip_prefix(['-', '−', '–']).map_or((1.0, text), |digits| (-1.0, digits));
    let digits = digits.strip_suffix(['m', 'M', '°']).unwrap_or(digits);
    // Rust would also read "inf" and "NaN".
    let is_decimal = digits.starts_with(|first: char| first.is_ascii_digit() || matches!(first, '.' | '+'));
    let value = digits.parse::<f32>().ok().filter(|value| is_decimal && value.is_finite())?;
    // Adding zero turns −0 into 0.
    Some(sign * value + 0.0)
}

impl Token<'_> {
    pub(crate) fn span(self) -> Span {
        self.start..self.end
    }

    pub(crate) fn is_mark(self, mark: char) -> bool {
        self.kind == TokenKind::Mark(mark)
    }

    pub(crate) fn is_number(self) -> bool {
        matches!(self.kind, TokenKind::Number(_))
    }

    /// Whether it is the word `name`, in any letter case.
    pub(crate) fn is(self, name: &str) -> bool {
        self.text.eq_ignore_ascii_case(name)
    }

    /// Its value, if it is a number that is `allowed` as `what`.
    pub(crate) fn within(
        self,
        what: &str,
        allowed: RangeInclusive<f32>,
        report: &mut Findings,
    ) -> Option<f32> {
        let hint = || format!("give a number from {} to {}", allowed.start(), allowed.end());
        match self.kind {
            TokenKind::Number(value) if allowed.contains(&value) => Some(value),
            TokenKind::Number(_) => report.fail(self.span(), format!("{what} cannot be {self}"), hint()),
            _ => report.fail(self.span(), format!("{what} must be a number, not {self}"), hint()),
        }
    }

    /// Its value, if it is a coordinate on a map that is `side` long that way.
    pub(crate) fn coordinate(self, axis: &str, side: f32, report: &mut Findings) -> Option<f32> {
        match self.kind {
            TokenKind::Number(value) if !(0.0..=side).contains(&value) => report.fail(
                self.span(),
                format!("{axis} = {value} is out of bounds: it lies outside the map"),
                format!("{axis} runs from 0 to {side}, starting at the north-west corner"),
            ),
            _ => self.within(axis, 0.0..=side, report),
        }
    }

    /// Its value, if it is a whole number.
    pub(crate) fn whole(self, what: &str, report: &mut Findings) -> Option<u64> {
        // Digits come first, since a seed may have more of them than a float holds.
        let rounded = || number(self.text).filter(|value| *value >= 0.0 && value.fract() == 0.0);
        self.text.parse().ok().or_else(|| Some(rounded()? as u64)).or_else(|| {
            report.fail(self.span(), format!("{what} cannot be {self}"), "give a whole number, 0 or more")
        })
    }
}

impl fmt::Display for Token<'_> {
    /// In quotes, cut short if it is long, and safe for a terminal.
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MOST_LETTERS: usize = 40;
        let shown: String =
            self.text.chars().filter(|letter| !letter.is_control()).take(MOST_LETTERS).collect();
        let cut = if self.text.chars().nth(MOST_LETTERS).is_some() { "…" } else { "" };
        write!(out, "`{shown}{cut}`")
    }
}

/// The words and numbers among `tokens`, if their brackets and quotes are closed.
pub(crate) fn values<'a>(
    tokens: impl Iterator<Item = Token<'a>>,
    report: &mut Findings,
) -> Option<Vec<Token<'a>>> {
    let (mut values, mut open) = (Vec::new(), None);
    for token in tokens {
        match token.kind {
            _ if values.len() > MOST_VALUES => {
                let message = format!("this line has more than {MOST_VALUES} values");
                return report.fail(token.span(), message, "describe one thing on each line");
            }
            TokenKind::Word | TokenKind::Number(_) => values.push(token),
            TokenKind::Mark(',') => {}
            TokenKind::Mark('(') if open.is_none() => open = Some(token),
            TokenKind::Mark(')') if open.is_some() => open = None,
            TokenKind::Mark('"') => {
                return report.fail(token.span(), "this quote is never closed", "end the word with a quote");
            }
            TokenKind::Mark(_) => {
                let hint = "remove it, or start a new line for what follows";
                return report.fail(token.span(), format!("{token} does not belong here"), hint);
            }
        }
    }
    match open {
        Some(bracket) => report.fail(bracket.span(), "this bracket is never closed", "add a `)`"),
        None => Some(values),
    }
}
