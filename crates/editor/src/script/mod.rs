//! The script panel: its text, which the document follows, and the file that it may come from.

mod field;
mod panel;
mod watch;

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use ridgeline_document::{Document, History, Script, World};
use ridgeline_project::StampShelf;
use ridgeline_script::{Compiled, Diagnostic, Language, compile};

use self::field::TextField;
use self::watch::Watcher;
use crate::files::ScriptSource;
use crate::status::Status;
use crate::words::file_name;
use crate::worker::{Backlog, Worker};

/// Typing with no longer a pause than this is one undo step.
const PAUSE: Duration = Duration::from_millis(1500);

/// A text and what came of it.
struct Compilation {
    text: Arc<str>,
    world: Option<Arc<World>>,
    diagnostics: Vec<Diagnostic>,
}

impl Compilation {
    fn of(text: Arc<str>, language: Language, stamps: &StampShelf) -> Self {
        let Compiled { world, mut diagnostics } = compile(&text, language, stamps);
        if text.trim().is_empty() {
            diagnostics.clear();
        }
        Self { text, world: world.map(Arc::new), diagnostics }
    }
}

pub(crate) struct ScriptPanel {
    pub(crate) is_open: bool,
    /// What the field holds. It reaches the document together with its world, as one change.
    draft: String,
    is_ahead_of_document: bool,
    language: Language,
    /// The document's script as it was last seen, to tell when an undo or a new project changes it.
    followed: Option<Arc<Script>>,
    /// The newest, which may be a keystroke behind the draft.
    reading: Compilation,
    reader: Worker<(Arc<str>, Language, StampShelf), Compilation>,
    stamps: StampShelf,
    /// When typing last changed the document, and what to.
    typed: Option<(Instant, Document)>,
    file: Option<Watcher>,
    /// The file's new text, while the draft has edits that it would replace.
    conflict: Option<Arc<str>>,
    field: TextField,
}

impl ScriptPanel {
    pub(crate) fn new(ctx: &egui::Context) -> Self {
        Self {
            is_open: false,
            draft: String::new(),
            is_ahead_of_document: false,
            language: Language::Tdl,
            followed: None,
            reading: Compilation::of("".into(), Language::Tdl, &StampShelf::default()),
            reader: Worker::spawn(ctx, Backlog::NewestWins, |(text, language, stamps)| {
                Compilation::of(text, language, &stamps)
            }),
            stamps: StampShelf::default(),
            typed: None,
            file: None,
            conflict: None,
            field: TextField::default(),
        }
    }

    /// Leaves the last project's script for that of `document`.
    pub(crate) fn begin_on(&mut self, document: &Document) {
        (self.is_open, self.file, self.conflict) = (document.script.is_some(), None, None);
        self.stamps = StampShelf::of(document, None);
        self.take_text_of(document);
    }

    /// From now on, the script is saved to this file and follows it.
    pub(crate) fn link(&mut self, ctx: &egui::Context, source: ScriptSource) {
        (self.is_open, self.file, self.conflict) = (true, Some(Watcher::new(ctx, source)), None);
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(|file| &*file.source.path)
    }

    pub(crate) fn language(&self) -> Language {
        self.language
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.reader.is_busy()
    }

    /// Whether the script's own file can hold all of `document`.
    pub(crate) fn suffices_for(&self, document: &Document) -> bool {
        let (Some(_), Some(script)) = (&self.file, &document.script) else { return false };
        let alone = Document::of_script(Arc::clone(&script.text), document.world.clone());
        *document == Document { script: document.script.clone(), ..alone }
    }

    /// Whether that file has the text that the panel has.
    pub(crate) fn is_saved(&self) -> bool {
        self.file.as_ref().is_some_and(|file| *file.source.text == self.draft)
    }

    /// Whether that file has changed too, and the user is yet to choose between the two texts.
    pub(crate) fn has_conflict(&self) -> bool {
        self.conflict.is_some()
    }

    /// Whether that file has changed unseen.
    pub(crate) fn is_behind_file(&self) -> bool {
        self.file.as_ref().is_some_and(Watcher::is_behind)
    }

    /// Keeps the draft, the document and the file's changes in step. Never call it in mid-stroke.
    pub(crate) fn follow(&mut self, history: &mut History, project: Option<&Path>, status: &mut Status) {
        self.stamps = StampShelf::of(history.document(), self.path().or(project));
        if self.followed != history.document().script {
            self.take_text_of(history.document());
        }
        while let Some(answer) = self.reader.take_answer() {
            if let Some(reading) = status.ok_or_report(answer).filter(|reading| *reading.text == self.draft) {
                self.accept(reading, history, status);
            }
        }
        let change = self.file.as_mut().and_then(Watcher::take_change);
        if let Some(text) = change.and_then(|change| status.ok_or_report(change)) {
            self.meet_change(text, status);
        }
    }

    /// Brings the document up to the last keystroke, so that a command acts on what the user sees.
    pub(crate) fn settle(&mut self, history: &mut History, status: &mut Status) {
        if self.is_ahead_of_document {
            self.accept(
                Compilation::of(self.draft.as_str().into(), self.language, &self.stamps),
                history,
                status,
            );
        }
    }

    fn take_text_of(&mut self, document: &Document) {
        self.followed.clone_from(&document.script);
        self.replace_draft(document.script.as_ref().map_or("", |script| &script.text));
        self.is_ahead_of_document = false;
    }

    fn replace_draft(&mut self, text: &str) {
        (self.draft, self.typed) = (text.into(), None);
        self.field.forget_typing();
        self.draft_changed();
    }

    fn draft_changed(&mut self) {
        self.is_ahead_of_document = true;
        self.language = Language::of(&self.draft).unwrap_or(self.language);
        self.reader.request((self.draft.as_str().into(), self.language, self.stamps.clone()));
    }

    fn accept(&mut self, reading: Compilation, history: &mut History, status: &mut Status) {
        if std::mem::take(&mut self.is_ahead_of_document) {
            let with = |world| {
                let mut document = history.document().clone();
                document.set_script(Arc::clone(&reading.text), world);
                document
            };
            // With what is drawn, it may be past a limit. The text is kept even so.
            let built = with(reading.world.clone());
            let next = if status.ok_or_report(built.check()).is_some() { built } else { with(None) };
            let goes_on =
                |(when, was): (Instant, Document)| when.elapsed() < PAUSE && was == *history.document();
            if self.typed.take().is_some_and(goes_on) {
                history.amend(|document| *document = next);
            } else {
                history.apply(|document| *document = next);
            }
            self.followed.clone_from(&history.document().script);
            self.typed = Some((Instant::now(), history.document().clone()));
        }
        self.reading = reading;
    }

    fn meet_change(&mut self, text: Arc<str>, status: &mut Status) {
        let was_saved = self.is_saved();
        let Some(Watcher { source, .. }) = self.file.as_mut() else { return };
        let is_news = std::mem::replace(&mut source.text, Arc::clone(&text)) != text;
        if *text == self.draft {
            self.conflict = None;
        } else if was_saved {
            status.tell(format!("Reloaded {}.", file_name(&source.path)));
            self.replace_draft(&text);
        } else if is_news {
            (self.is_open, self.conflict) = (true, Some(text));
        }
    }
}
