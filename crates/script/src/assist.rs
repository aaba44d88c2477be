//! Help while typing: what to colour, and what may come next.

use std::ops::Range;

use crate::Language;
use crate::models::vocabulary::ModelKind;
use crate::tdl::vocabulary::{EntityKind, settings};
use crate::vocabulary::countries;
use crate::words::{self, Token, TokenKind};

/// What a piece of text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Highlight {
    /// An entity or a model.
    Keyword,
    /// An attribute or a setting.
    Attribute,
    /// A number.
    Number,
    /// A type, a texture or a name.
    Word,
    /// A comment.
    Comment,
}

/// The pieces of `text` that are not punctuation, in order.
pub fn highlights(text: &str) -> impl Iterator<Item = (Range<usize>, Highlight)> {
    words::lines(text).flat_map(|line| {
        let names_an_entity = line.tokens().next().is_some_and(|first| first.is("entity"));
        let colon = line.tokens().position(|token| token.is_mark(':'));
        let code = line.tokens().enumerate().filter_map(move |(index, token)| {
            let highlight = match token.kind {
                TokenKind::Number(_) => Highlight::Number,
                TokenKind::Mark('$') => Highlight::Attribute,
                TokenKind::Mark(_) => return None,
                TokenKind::Word if names_an_entity || colon.is_none() && index == 0 => Highlight::Keyword,
                TokenKind::Word if Some(index) < colon => Highlight::Attribute,
                TokenKind::Word => Highlight::Word,
            };
            Some((token.span(), highlight))
        });
        code.chain((!line.comment.is_empty()).then(|| (line.comment_span(), Highlight::Comment)))
    })
}

/// What may be typed at a place.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Completion {
    /// The start of a word that is there already, which an option takes the place of.
    pub replaces: Range<usize>,
    /// Each with the punctuation that it needs.
    pub options: Vec<String>,
    /// How the line is written.
    pub usage: Option<&'static str>,
}

/// What may be typed at byte `cursor` of `text`.
pub fn completion(text: &str, cursor: usize, language: Language) -> Completion {
    let (before, after) = text.split_at(text.floor_char_boundary(cursor));
    let is_in_word = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '$' | '"');
    let (lead, begun) = before.split_at(before.trim_end_matches(is_in_word).len());
    let Some(line) = words::lines(lead).last().filter(|line| line.comment.is_empty()) else {
        return Completion::default();
    };
    let tokens: Vec<_> = line.tokens().collect();
    let (mut options, usage) = match language {
        Language::Tdl => (tdl_options(&tokens, lead), None),
        Language::Models => models_options(&tokens),
    };
    let bare = |word: &str| word.trim_start_matches('"').to_lowercase();
    options.retain(|option| {
        !after.starts_with(is_in_word)
            && bare(option).starts_with(&bare(begun))
            && bare(option) != bare(begun)
    });
    Completion { replaces: lead.len()..before.len(), options, usage }
}

fn spelled(names: Vec<&str>, before: &str, after: &str) -> Vec<String> {
    names.into_iter().map(|name| format!("{before}{name}{after}")).collect()
}

fn models_options(tokens: &[Token<'_>]) -> (Vec<String>, Option<&'static str>) {
    let Some(&first) = tokens.first() else { return (spelled(ModelKind::choices().names(), "", " "), None) };
    let kind = ModelKind::choices().exactly(first);
    let words = kind.filter(|&kind| kind == ModelKind::Terrain || tokens.len() > 2).map(ModelKind::words);
    (spelled(words.unwrap_or_default(), "", ""), kind.map(ModelKind::usage))
}

/// `tokens` are those of the line so far, and `lead` is all the text up to there.
fn tdl_options(tokens: &[Token<'_>], lead: &str) -> Vec<String> {
    let (mut entity, mut given) = (None, Vec::new());
    for mut line in words::lines(lead).map(words::SourceLine::tokens) {
        match line.next() {
            Some(first) if first.is("entity") => {
                (entity, given) =
                    (line.nth(1).and_then(|name| EntityKind::choices().exactly(name)), Vec::new());
            }
            first => given.extend(first),
        }
    }
    match tokens {
        [] => {
            let mut attributes = entity.map(|entity| entity.attributes().names()).unwrap_or_default();
            attributes.retain(|name| !given.iter().any(|word| word.is(name)));
            [spelled(attributes, "", ":"), vec!["entity:".into()], spelled(settings().names(), "$", ":")]
                .concat()
        }
        [name, colon] if colon.is_mark(':') && name.is("entity") => {
            spelled(EntityKind::choices().names(), "", "")
        }
        [name, colon] if colon.is_mark(':') => {
            spelled(entity.map(|it| it.words_for(&name.text.to_lowercase())).unwrap_or_default(), "\"", "\"")
        }
        [_, name, _] if settings().exactly(*name) == Some("terrain_type") => {
            spelled(countries().names(), "", "")
        }
        _ => Vec::new(),
    }
}
