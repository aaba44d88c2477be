//! From lines of `name:value` to settings and entities.

use std::collections::BTreeMap;

use super::vocabulary::{EntityKind, settings};
use crate::diagnostic::{Findings, Severity, Span};
use crate::spelling::{Choices, nearest};
use crate::words::{self, SourceLine, Token, TokenKind, values};

/// A setting or an attribute.
pub(super) struct Statement<'a> {
    /// Spelled as it should be.
    pub(super) name: &'static str,
    pub(super) span: Span,
    /// At least one, or none if the line has an error.
    pub(super) values: Vec<Token<'a>>,
}

/// The settings, or the attributes of one entity.
#[derive(Default)]
pub(super) struct Statements<'a>(Vec<Statement<'a>>);

impl<'a> Statements<'a> {
    pub(super) fn has(&self, name: &str) -> bool {
        self.0.iter().any(|statement| statement.name == name)
    }

    /// The statement of that name, unless there is none or it has had its error.
    pub(super) fn get(&self, name: &str) -> Option<&Statement<'a>> {
        self.0.iter().find(|statement| statement.name == name && !statement.values.is_empty())
    }

    fn add(&mut self, name: &'static str, word: Token<'a>, values: Vec<Token<'a>>, report: &mut Findings) {
        let span = word.start..values.last().map_or(word.end, |last| last.end);
        if self.has(name) {
            let hint = "keep one of them, or begin another entity between them";
            return report.error(word.span(), format!("`{name}` is given twice"), hint);
        }
        self.0.push(Statement { name, span, values });
    }
}

pub(super) struct Entity<'a> {
    pub(super) kind: EntityKind,
    /// Of its first line.
    pub(super) span: Span,
    pub(super) attributes: Statements<'a>,
}

#[derive(Default)]
pub(super) struct SyntaxTree<'a> {
    pub(super) settings: Statements<'a>,
    pub(super) entities: Vec<Entity<'a>>,
    /// Whether the attributes that follow belong to an entity that has had its error.
    is_astray: bool,
}

impl<'a> SyntaxTree<'a> {
    pub(super) fn of(text: &'a str, report: &mut Findings) -> Self {
        let keywords = Keywords::new();
        let mut outline = Self::default();
        for line in words::lines(text) {
            if report.is_full_of(Severity::Error) {
                break;
            }
            outline.read(line, &keywords, report);
        }
        outline
    }

    fn read(&mut self, line: SourceLine<'a>, keywords: &Keywords, report: &mut Findings) -> Option<()> {
        let mut tokens = line.tokens().peekable();
        let dollar = tokens.next_if(|token| token.is_mark('$'));
        let word = tokens.next().or(dollar)?;
        if word.kind != TokenKind::Word {
            let hint = "a line is `entity:name`, `attribute:value` or `$setting:value`";
            return report.fail(word.span(), format!("a line cannot start with {word}"), hint);
        }
        let values = values_after(word, tokens, report).unwrap_or_default();
        if dollar.is_some() {
            self.settings.add(keywords.settings.read(word, report)?, word, values, report);
        } else if begins_an_entity(word.text) {
            Choices::new("keyword", [("entity", ())]).read(word, report);
            let kind = kind_among(&values, keywords, report);
            self.is_astray = kind.is_none();
            let (span, attributes) = (word.start..values.last()?.end, Statements::default());
            self.entities.push(Entity { kind: kind?, span, attributes });
        } else if !self.is_astray {
            let Some(entity) = self.entities.last_mut() else {
                let hint = "put a line like `entity:hills` above it, or start a setting with `$`";
                return report.fail(word.span(), format!("{word} belongs to no entity"), hint);
            };
            let name = keywords.attributes[&entity.kind].read(word, report)?;
            entity.attributes.add(name, word, values, report);
        }
        Some(())
    }
}

/// Whether `word` is "entity", or a slip for it. "density" is near enough to be taken for one.
pub(super) fn begins_an_entity(word: &str) -> bool {
    word.eq_ignore_ascii_case("entity")
        || word.starts_with(['e', 'E']) && !nearest(word, ["entity"].into_iter()).is_empty()
}

struct Keywords {
    settings: Choices<&'static str>,
    entities: Choices<EntityKind>,
    attributes: BTreeMap<EntityKind, Choices<&'static str>>,
}

impl Keywords {
    fn new() -> Self {
        let attributes = EntityKind::ALL.map(|kind| (kind, kind.attributes())).into();
        Self { settings: settings(), entities: EntityKind::choices(), attributes }
    }
}

fn values_after<'a>(
    word: Token<'a>,
    mut tokens: impl Iterator<Item = Token<'a>>,
    report: &mut Findings,
) -> Option<Vec<Token<'a>>> {
    match tokens.next() {
        Some(colon) if colon.is_mark(':') => match values(tokens, report)? {
            values if values.is_empty() => report.fail(
                word.start..colon.end,
                format!("{word} has no value"),
                "write one after the colon",
            ),
            values => Some(values),
        },
        other => {
            let hint = "put a colon between a name and its value, as in `start:(10,60)`";
            report.fail(other.unwrap_or(word).span(), format!("expected `:` after {word}"), hint)
        }
    }
}

fn kind_among(values: &[Token<'_>], keywords: &Keywords, report: &mut Findings) -> Option<EntityKind> {
    match *values {
        [] => None,
        [name] => keywords.entities.read(name, report),
        [_, extra, ..] => {
            let hint = "give each attribute a line of its own";
            report.fail(extra.span(), format!("{extra} does not belong here"), hint)
        }
    }
}
