//! Worlds from text. `docs/tdl.md` and `docs/models.md` specify the two languages.
//!
//! Both are split into the same words, and both are read into a `Plan`: what the writer said, in metres.
//! Expansion fills in the rest, and gives the strokes and objects of a [`World`].

mod assist;
mod diagnostic;
mod expand;
mod models;
mod plan;
mod spelling;
mod tdl;
mod vocabulary;
mod words;

use std::sync::Arc;

pub use assist::{Completion, Highlight, completion, highlights};
use diagnostic::Findings;
pub use diagnostic::{Diagnostic, Severity};
use ridgeline_document::{StoredMap, World};
pub use tdl::xml::{compile_xml, to_xml};

/// The length of a script: room for a million long lines.
pub const MOST_BYTES: usize = 128 << 20;

/// A way of describing a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// The Terrain Description Language: entities with attributes, in rectangles.
    Tdl,
    /// `Models.txt`: one model a line, in metres.
    Models,
}

impl Language {
    /// The language that most of the first lines of `text` are in, if any are in one.
    pub fn of(text: &str) -> Option<Self> {
        let vote = |line: words::SourceLine<'_>| {
            let (first, second) = (line.tokens().next()?, line.tokens().nth(1));
            // A model's name may be misspelled, but in TDL no number follows a name without a colon.
            let is_model = models::starts_a_line(first) || second.is_some_and(words::Token::is_number);
            Some(i32::from(tdl::starts_a_line(first)) - i32::from(is_model))
        };
        match words::lines(text).filter_map(vote).take(20).sum::<i32>() {
            0 => None,
            1.. => Some(Self::Tdl),
            _ => Some(Self::Models),
        }
    }

    /// What people call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tdl => "TDL",
            Self::Models => "Models.txt",
        }
    }

    /// What its files' names end in.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Tdl => "tdl",
            Self::Models => "txt",
        }
    }
}

/// Where the maps that stamps name come from.
pub trait Stamps {
    /// The one that is called `name`, or why there is none.
    fn find(&self, name: &str) -> Result<Arc<StoredMap>, String>;
}

/// For a script that is on its own.
pub struct NoStamps;

impl Stamps for NoStamps {
    fn find(&self, _: &str) -> Result<Arc<StoredMap>, String> {
        Err("this script has no files beside it".into())
    }
}

/// What came of reading a script.
#[derive(Debug)]
pub struct Compiled {
    /// What it describes, unless it has errors.
    pub world: Option<World>,
    /// Its errors and warnings, in the order of their places.
    pub diagnostics: Vec<Diagnostic>,
}

/// Reads and expands `text`. It is taken to be in the `likely` language if its own lines do not tell.
pub fn compile(text: &str, likely: Language, stamps: &dyn Stamps) -> Compiled {
    let mut report = Findings::default();
    let world = world(text, Language::of(text).unwrap_or(likely), stamps, &mut report);
    Compiled { world, diagnostics: report.located_in(text) }
}

/// Nothing, if and only if it reports an error.
fn world(text: &str, language: Language, stamps: &dyn Stamps, report: &mut Findings) -> Option<World> {
    if words::lines(text).all(|line| line.tokens().next().is_none()) {
        let first_line = match language {
            Language::Tdl => "$screen_size:600,600",
            Language::Models => "mountain 3000 4000 900 2500",
        };
        report.error(0..0, "the script describes nothing", format!("start with a line like {first_line}"));
        return None;
    }
    let plan = match language {
        Language::Tdl => tdl::read(text, stamps, report),
        Language::Models => models::read(text, report),
    };
    if report.has_errors() { None } else { expand::world(plan, report) }
}
