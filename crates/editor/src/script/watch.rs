//! Noticing that a script's file has changed.
//!
//! A thread looks at the file's date and length, and sleeps. That works on every file system, and for editors
//! that save by replacing the file. The window is woken only by a change.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use ridgeline_project::{FileError, ScriptFile};
use ridgeline_script::Language;

use crate::files::Revision;

const INTERVAL: Duration = Duration::from_millis(200);

/// A script's file, as it was read or written.
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    pub(crate) text: Arc<str>,
    pub(crate) revision: Option<Revision>,
}

/// Errors are there to be mended in the panel. It cannot show those of XML, nor make a script of other text.
pub(crate) fn editable(file: ScriptFile) -> Result<ScriptFile, FileError> {
    if file.is_xml || Language::of(&file.text).is_none() && !file.text.trim().is_empty() {
        file.check()?;
    }
    Ok(file)
}

pub(super) struct Watcher {
    pub(super) source: Source,
    changes: Receiver<Result<Arc<str>, FileError>>,
    /// The thread ends when this is dropped.
    _alive: Sender<()>,
}

impl Watcher {
    pub(super) fn new(ctx: &egui::Context, source: Source) -> Self {
        let ((report, changes), (_alive, dropped)) = (channel(), channel());
        let (ctx, path) = (ctx.clone(), source.path.clone());
        let (mut read, mut seen) = (source.revision, source.revision);
        std::thread::spawn(move || {
            while dropped.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let now = Revision::of(&path);
                // A file that is the same twice running is no longer being written.
                if std::mem::replace(&mut seen, now) == now && now.is_some() && now != read {
                    read = now;
                    _ = report.send(ScriptFile::read(&path).and_then(editable).map(|file| file.text));
                    ctx.request_repaint();
                }
            }
        });
        Self { source, changes, _alive }
    }

    /// The file's new text, if it has one. Never waits.
    pub(super) fn take_change(&self) -> Option<Result<Arc<str>, FileError>> {
        self.changes.try_iter().last()
    }
}
