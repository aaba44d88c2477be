//! A copy of unsaved work that outlives a crash.

mod slot;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use ridgeline_document::{Edition, Project};
pub(crate) use slot::Slot;

use crate::status::Status;
use crate::worker::{Backlog, Worker};

/// A copy that was slow to write is followed by a rest this many times as long, up to [`LONGEST_REST`].
const REST: u32 = 5;
const LONGEST_REST: Duration = Duration::from_secs(20);

/// A project with changes that its own file lacks.
pub(crate) struct Unsaved {
    pub(crate) project: Project,
    pub(crate) edition: Edition,
    pub(crate) origin: Option<PathBuf>,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot keep a recovery copy in {}: {cause}. Save your work often", folder.display())]
pub(crate) struct AutosaveError {
    folder: PathBuf,
    cause: io::Error,
}

struct Store {
    folder: PathBuf,
    slot: Option<Slot>,
    /// Once the last word is written, a copy that was still on its way must not replace it.
    is_closed: bool,
}

impl Store {
    fn keep(&mut self, work: Option<Unsaved>) -> Result<(), AutosaveError> {
        match work {
            _ if self.is_closed => {}
            None => self.slot.take().into_iter().for_each(Slot::remove),
            Some(work) => {
                self.write(&work).map_err(|cause| AutosaveError { folder: self.folder.clone(), cause })?
            }
        }
        Ok(())
    }

    fn write(&mut self, work: &Unsaved) -> io::Result<()> {
        let slot = self.slot.take().filter(Slot::exists).map_or_else(|| Slot::create(&self.folder), Ok)?;
        self.slot.insert(slot).write(&work.project, work.origin.as_deref())
    }
}

pub(crate) struct Autosave {
    store: Arc<Mutex<Store>>,
    writer: Worker<Option<Unsaved>, Result<Duration, AutosaveError>>,
    /// What the copy holds, or soon will.
    kept: Option<(Edition, Option<PathBuf>)>,
    rests_until: Instant,
    is_behind: bool,
    is_failing: bool,
}

impl Autosave {
    pub(crate) fn new(ctx: &egui::Context, folder: &Path) -> Self {
        let store = Arc::new(Mutex::new(Store { folder: folder.into(), slot: None, is_closed: false }));
        let shared = Arc::clone(&store);
        let write = move |work| {
            let start = Instant::now();
            lock(&shared).keep(work).map(|()| start.elapsed())
        };
        Self {
            store,
            writer: Worker::spawn(ctx, Backlog::NewestWins, write),
            kept: None,
            rests_until: Instant::now(),
            is_behind: false,
            is_failing: false,
        }
    }

    /// Brings the copy up to date with `work`, or removes it if there is none.
    pub(crate) fn follow(&mut self, ctx: &egui::Context, work: Option<Unsaved>) {
        let wanted = work.as_ref().map(|work| (work.edition.clone(), work.origin.clone()));
        let rest = self.rests_until.saturating_duration_since(Instant::now());
        self.is_behind = wanted != self.kept;
        if self.is_behind && work.is_some() && !rest.is_zero() {
            ctx.request_repaint_after(rest);
        } else if self.is_behind {
            (self.kept, self.is_behind) = (wanted, false);
            self.writer.request(work);
        }
    }

    /// Reports the first of a run of failures.
    pub(crate) fn collect(&mut self, status: &mut Status) {
        while let Some(answer) = self.writer.take_answer() {
            let Some(written) = status.ok_or_report(answer) else { continue };
            if let Ok(taken) = written {
                self.rests_until = Instant::now() + (taken * REST).min(LONGEST_REST);
            }
            if !std::mem::replace(&mut self.is_failing, written.is_err()) {
                status.ok_or_report(written);
            }
        }
    }

    /// Takes over the copy that was just recovered, so that the work is never without one.
    pub(crate) fn adopt(&mut self, slot: Slot, edition: Edition) {
        self.kept = Some((edition, slot.origin()));
        lock(&self.store).slot.replace(slot).into_iter().for_each(Slot::remove);
    }

    /// Writes the last word, and waits for it.
    pub(crate) fn close(&mut self, work: Option<Unsaved>) -> Result<(), AutosaveError> {
        let mut store = lock(&self.store);
        let kept = store.keep(work);
        (store.is_closed, store.slot) = (true, None);
        kept
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.is_behind || self.writer.is_busy()
    }
}

fn lock(store: &Mutex<Store>) -> MutexGuard<'_, Store> {
    store.lock().unwrap_or_else(PoisonError::into_inner)
}
