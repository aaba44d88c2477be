//! Noticing that a script's file has changed.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use notify_debouncer_mini::notify::{self, RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{
    DebouncedEvent, DebouncedEventBatch, DebouncedEventKind, Debouncer, new_debouncer,
};
use ridgeline_project::{FileError, ScriptFile};

use crate::files::{Revision, ScriptSource, editable};

/// A file that has been left alone for this long is no longer being written.
const QUIET: Duration = Duration::from_millis(200);

type NewText = Result<Arc<str>, FileError>;

pub(super) struct Watcher {
    pub(super) source: ScriptSource,
    changes: Receiver<(Option<Revision>, NewText)>,
    _watch: Option<Debouncer<RecommendedWatcher>>,
}

impl Watcher {
    pub(super) fn new(ctx: &egui::Context, source: ScriptSource) -> Self {
        let ((report, changes), ctx, path, first) =
            (channel(), ctx.clone(), source.path.clone(), source.revision);
        let read = move || {
            let now = Revision::of(&path);
            if now.is_some() && now != first {
                _ = report.send((now, ScriptFile::read(&path).and_then(editable).map(|file| file.text)));
                ctx.request_repaint();
            }
        };
        let watch = || -> notify::Result<_> {
            let (path, read) = (source.path.canonicalize()?, read.clone());
            // Many editors save by replacing the file, which only its folder sees.
            let folder = path.with_file_name("");
            let is_written = move |it: &DebouncedEvent| {
                it.kind == DebouncedEventKind::Any && it.path.file_name() == path.file_name()
            };
            let mut watch = new_debouncer(QUIET, move |batch| match batch {
                Ok(DebouncedEventBatch::Events(events)) if !events.iter().any(&is_written) => {}
                _ => read(),
            })?;
            watch.watcher().watch(&folder, RecursiveMode::NonRecursive).map(|()| watch)
        };
        let _watch =
            watch().inspect_err(|cause| log::warn!("cannot watch {}: {cause}", source.path.display())).ok();
        // It may have changed since it was first read.
        read();
        Self { source, changes, _watch }
    }

    /// Whether the file has been written since it was last read. Some disks tell no watcher of that.
    pub(super) fn is_behind(&self) -> bool {
        Revision::has_changed(&self.source.path, self.source.revision)
    }

    /// The file's new text, if it has one. Never waits.
    pub(super) fn take_change(&mut self) -> Option<NewText> {
        let (revision, text) = self.changes.try_iter().last()?;
        self.source.revision = revision;
        Some(text)
    }
}
