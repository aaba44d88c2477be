//! Finding the keyword that a word was meant to be.

use crate::diagnostic::{Findings, Severity, either};
use crate::words::Token;

/// The keywords that may stand in one place, and what each means.
pub(crate) struct Choices<T> {
    /// What one of them is called, such as "entity".
    what: &'static str,
    named: Vec<(&'static str, T)>,
    /// Understood, but never suggested.
    synonyms: Vec<(&'static str, &'static str)>,
}

impl<T: Copy> Choices<T> {
    pub(crate) fn new(what: &'static str, named: impl IntoIterator<Item = (&'static str, T)>) -> Self {
        Self { what, named: named.into_iter().collect(), synonyms: Vec::new() }
    }

    /// Each pair is another word, and the keyword that it stands for.
    pub(crate) fn with_synonyms(self, synonyms: &[(&'static str, &'static str)]) -> Self {
        Self { synonyms: synonyms.into(), ..self }
    }

    pub(crate) fn map<U>(self, meaning: impl Fn(T) -> U) -> Choices<U> {
        let named = self.named.into_iter().map(|(name, it)| (name, meaning(it))).collect();
        Choices { what: self.what, named, synonyms: self.synonyms }
    }

    /// These and the `others`, where one of either is called `what`.
    pub(crate) fn or(self, others: Self, what: &'static str) -> Self {
        Self {
            what,
            named: [self.named, others.named].concat(),
            synonyms: [self.synonyms, others.synonyms].concat(),
        }
    }

    pub(crate) fn names(&self) -> Vec<&'static str> {
        self.named.iter().map(|(name, _)| *name).collect()
    }

    pub(crate) fn exactly(&self, word: Token<'_>) -> Option<T> {
        let keyword =
            self.synonyms.iter().find(|(synonym, _)| word.is(synonym)).map_or(word.text, |pair| pair.1);
        self.named.iter().find(|(name, _)| name.eq_ignore_ascii_case(keyword)).map(|(_, meaning)| *meaning)
    }

    /// What `word` means. A slip that can only be one keyword gets a warning, and any other word an error.
    pub(crate) fn read(&self, word: Token<'_>, report: &mut Findings) -> Option<T> {
        self.read_or(Severity::Error, word, report)
    }

    /// [`Self::read`], where an unknown word is of this `severity`.
    pub(crate) fn read_or(&self, severity: Severity, word: Token<'_>, report: &mut Findings) -> Option<T> {
        if let Some(meaning) = self.exactly(word) {
            return Some(meaning);
        }
        let unknown = format!("unknown {} {word}", self.what);
        let (message, hint) = match nearest(word.text, self.named.iter().map(|(name, _)| *name))[..] {
            [(index, name)] => {
                let hint = format!("it is read as `{name}`; spell it so to be sure");
                report.warning(word.span(), format!("{unknown}; did you mean `{name}`?"), hint);
                return Some(self.named[index].1);
            }
            [] if severity == Severity::Warning => {
                (format!("{unknown} is ignored"), format!("use {}", either(self.names())))
            }
            [] => (unknown, format!("use {}", either(self.names()))),
            ref tied => {
                let names = either(tied.iter().map(|(_, name)| *name));
                (format!("{unknown}; did you mean {names}?"), "spell out the one that you mean".into())
            }
        };
        report.add(severity, word.span(), message, hint);
        None
    }
}

/// Those of `names`, with their places, that `word` is fewest slips away from, if it is near to any.
pub(crate) fn nearest<'a>(word: &str, names: impl Iterator<Item = &'a str>) -> Vec<(usize, &'a str)> {
    let typed = word.to_lowercase();
    let slips = |name: &str| {
        let allowed = if name.len() > 5 { 2 } else { 1 };
        let could_be = typed.len() > 2 && typed.len() <= name.len() + 2 * allowed;
        could_be.then(|| strsim::osa_distance(&typed, name)).filter(|&slips| slips <= allowed)
    };
    let near: Vec<_> = names.enumerate().filter_map(|entry| Some((slips(entry.1)?, entry))).collect();
    let fewest = near.iter().map(|(slips, _)| *slips).min();
    near.into_iter().filter(|(slips, _)| Some(*slips) == fewest).map(|(_, entry)| entry).collect()
}
