//! The open work, with no window: its history, the tools in hand, and the land that follows it.

use std::sync::Arc;

use ridgeline_document::{History, Project};
use ridgeline_pipeline::{Generator, Scorer};

use crate::command::Command;
use crate::land::Previews;
use crate::preview::Wanted;
use crate::status::Status;
use crate::tools::{Check, Tools};

/// Each press of a bracket key changes the brush's size by this factor.
const SIZE_STEP: f32 = 1.25;

pub(crate) struct Session {
    pub(crate) history: History,
    pub(crate) tools: Tools,
    pub(crate) land: Previews,
    pub(crate) status: Status,
}

impl Session {
    /// One on an empty map. `ctx` holds its pictures, and is woken when work is done.
    pub(crate) fn new(ctx: &egui::Context, generator: Arc<Generator>, scorer: Arc<Scorer>) -> Self {
        let (history, tools, status) = Default::default();
        Self { history, tools, land: Previews::new(ctx, generator, scorer), status }
    }

    /// Starts again on `project`.
    pub(crate) fn open(&mut self, project: Project) {
        (self.history, self.tools) = (History::new(project.document, project.ground), Tools::default());
    }

    /// Does `command`, if it is one that changes the document or the tools.
    pub(crate) fn execute(&mut self, command: Command) {
        if matches!(command, Command::Undo | Command::Redo | Command::Regenerate | Command::NewSeed) {
            // News such as "Saved" no longer holds.
            self.status.tell("");
        }
        match command {
            Command::RemovePicture => self.history.apply(|document| document.underlay = None),
            Command::RemoveReference => self.history.apply(|document| document.reference = None),
            Command::RemoveBase => self.history.apply(|document| document.sketch.base = None),
            Command::Undo => self.history.undo(),
            Command::Redo => self.history.redo(),
            Command::SelectAll => self.tools.select_all(self.history.document()),
            Command::Duplicate => {
                _ = self
                    .status
                    .ok_or_report(self.tools.selection.duplicate(self.tools.zoom, &mut self.history))
            }
            Command::SmoothStrokes => {
                _ = self.status.ok_or_report(self.tools.selection.smooth(self.tools.zoom, &mut self.history))
            }
            Command::Delete => self.tools.selection.delete(&mut self.history),
            Command::NewSeed => {
                let seed = fresh_seed(self.history.document().sketch.settings.seed);
                self.history.apply(|document| document.sketch.settings.seed = seed);
            }
            Command::WholeMap => self.history.apply(|document| document.frame = None),
            Command::ClearStrokes => self.history.apply(|document| document.sketch.strokes.clear()),
            Command::Pick(tool) => {
                self.tools.pick(tool);
                self.status.tell("");
            }
            Command::OpenShelf(shelf) => self.execute(Command::Pick(shelf.tools()[0])),
            Command::ToggleSlopes => {
                self.tools.check = Some(Check::Slope).filter(|&it| self.tools.check != Some(it))
            }
            Command::SmallerBrush => self.tools.scale_size(SIZE_STEP.recip(), &mut self.history),
            Command::LargerBrush => self.tools.scale_size(SIZE_STEP, &mut self.history),
            Command::Regenerate => self.history.restore(self.history.document().clone(), None),
            _ => {}
        }
    }

    /// Starts work on whatever has changed, and on any finer ground that is `wanted`.
    pub(crate) fn follow(&mut self, is_in_gesture: bool, wanted: Option<Wanted>) {
        self.land.hand_over(&mut self.history);
        self.land.follow(&self.history, is_in_gesture, wanted);
    }

    /// Takes what the workers have finished.
    pub(crate) fn collect(&mut self) {
        self.land.collect(&mut self.status);
        self.land.hand_over(&mut self.history);
    }
}

/// A seed that is short enough to note down, and is not `other`.
pub(crate) fn fresh_seed(other: u64) -> u64 {
    (other % 100_000 + rand::random_range(1..100_000)) % 100_000
}
