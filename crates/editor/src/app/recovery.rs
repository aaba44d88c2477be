//! Keeping unsaved work through a crash or the loss of the graphics device, and offering it back.

use std::sync::{Arc, OnceLock};

use egui::ViewportCommand;

use super::Editor;
use crate::autosave::{Slot, Unsaved};
use crate::dialogs::Dialog;
use crate::land::LandSource;
use crate::words::file_name;

/// The driver's reason, once the graphics device is lost.
pub(crate) type GraphicsLoss = Arc<OnceLock<String>>;

pub(super) fn watch(ctx: &egui::Context, device: &wgpu::Device) -> GraphicsLoss {
    let loss = GraphicsLoss::default();
    let (ctx, shared) = (ctx.clone(), Arc::clone(&loss));
    device.set_device_lost_callback(move |reason, message| {
        shared.get_or_init(|| if message.is_empty() { format!("{reason:?}") } else { message });
        ctx.request_repaint();
    });
    loss
}

impl Editor {
    pub(crate) fn graphics_loss(&self) -> GraphicsLoss {
        Arc::clone(&self.graphics_loss)
    }

    /// Nothing more can be drawn, not even a question, so the work is put by and the window closed.
    pub(super) fn close_without_graphics(&mut self, ctx: &egui::Context) {
        self.put_work_by();
        self.may_close = true;
        ctx.send_viewport_cmd(ViewportCommand::Close);
    }

    pub(super) fn unsaved(&self) -> Option<Unsaved> {
        let unsaved = || Unsaved {
            project: LandSource::of(&self.session.history).into(),
            edition: self.session.history.edition(),
            origin: self.file.path().map(Into::into),
        };
        self.has_unsaved_changes().then(unsaved)
    }

    /// Asks about the newest work that an earlier run left behind, if there is any.
    pub(super) fn offer_recovery(&mut self) {
        self.abandoned = Slot::abandoned(&self.folders.autosave).pop();
        self.dialog = self.abandoned.as_ref().map(|slot| Dialog::Recovery {
            name: slot.origin().as_deref().map_or_else(|| "an untitled map".into(), file_name),
            age: slot.written().and_then(|time| time.elapsed().ok()).unwrap_or_default(),
            is_outdated: slot.origin().is_some_and(|file| !slot.is_newer_than(&file)),
        });
    }

    fn put_work_by(&mut self) {
        if let Err(error) = self.autosave.close(self.unsaved()) {
            log::error!("{error}");
        }
    }
}

/// This runs when a panic unwinds, too.
impl Drop for Editor {
    fn drop(&mut self) {
        self.put_work_by();
        self.preferences.save(&self.folders);
    }
}
