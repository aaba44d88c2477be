//! The questions that the editor asks. One is open at a time.

mod controls;
mod path;

use std::path::PathBuf;
use std::time::Duration;

use egui::{Align, Button, Key, Layout, Ui};
pub(crate) use path::{PathDialog, Purpose};
use ridgeline_document::{Settings, limits};

use crate::theme;
use crate::tool_panel::tallest_peak;
use crate::widgets::{metres, row};

pub(crate) enum Dialog {
    NewMap(Settings),
    Path(PathDialog),
    /// Holds the project's name.
    UnsavedChanges(String),
    /// Unsaved work from an earlier run.
    Recovery {
        name: String,
        age: Duration,
    },
    Controls,
}

/// How a dialog was closed.
pub(crate) enum Reply {
    Cancel,
    Create(Settings),
    Path(Purpose, PathBuf),
    Save,
    Discard,
    Recover,
    DiscardRecovery,
}

impl Dialog {
    pub(crate) fn show(&mut self, ctx: &egui::Context) -> Option<Reply> {
        let id = egui::Id::unique(std::mem::discriminant(self));
        let modal = egui::Modal::new(id).frame(theme::dialog_frame(&ctx.global_style())).show(ctx, |ui| {
            ui.set_width(theme::DIALOG_WIDTH);
            ui.spacing_mut().item_spacing.y = theme::GAP;
            match self {
                Self::NewMap(settings) => new_map(ui, settings),
                Self::Path(dialog) => dialog.show(ui),
                Self::UnsavedChanges(name) => unsaved_changes(ui, name),
                Self::Recovery { name, age } => recovery(ui, name, *age),
                Self::Controls => controls::show(ui),
            }
        });
        let dismissed = modal.should_close();
        modal.inner.or(dismissed.then_some(Reply::Cancel))
    }
}

fn new_map(ui: &mut Ui, settings: &mut Settings) -> Option<Reply> {
    ui.heading("New map");
    row(ui, "Width, west to east", |ui| {
        ui.add(metres(&mut settings.extent_m.x, limits::EXTENT_M).speed(50.0))
    });
    row(ui, "Height, north to south", |ui| {
        ui.add(metres(&mut settings.extent_m.y, limits::EXTENT_M).speed(50.0))
    });
    tallest_peak(ui, settings);
    let is_valid = settings.check().is_ok();
    if is_valid {
        ui.weak(format!("Peaks will reach about {:.0} m.", settings.peak_height_m()));
    } else {
        ui.colored_label(
            ui.visuals().error_fg_color,
            format!("One side may be at most {} times the other.", limits::ASPECT),
        );
    }
    buttons(ui, |ui| {
        let create = ui.add_enabled_ui(is_valid, |ui| default_button(ui, "Create")).inner;
        cancel_button(ui).or((create && is_valid).then_some(Reply::Create(*settings)))
    })
}

fn unsaved_changes(ui: &mut Ui, name: &str) -> Option<Reply> {
    ui.heading(format!("Save the changes to {name}?"));
    ui.label("They will be lost if you do not.");
    buttons(ui, |ui| {
        let save = default_button(ui, "Save").then_some(Reply::Save);
        let cancel = cancel_button(ui);
        ui.button("Discard changes").clicked().then_some(Reply::Discard).or(cancel).or(save)
    })
}

fn recovery(ui: &mut Ui, name: &str, age: Duration) -> Option<Reply> {
    ui.heading("Recover unsaved work?");
    let when = match age.as_secs() / 60 {
        0..2 => "a moment".into(),
        minutes @ 2..120 => format!("{minutes} minutes"),
        minutes @ 120..2880 => format!("{} hours", minutes / 60),
        minutes => format!("{} days", minutes / 1440),
    };
    ui.label(format!("Ridgeline stopped with unsaved changes to {name}, last made {when} ago."));
    buttons(ui, |ui| {
        let recover = default_button(ui, "Recover").then_some(Reply::Recover);
        let later = ui.button("Not now").clicked().then_some(Reply::Cancel);
        ui.button("Discard").clicked().then_some(Reply::DiscardRecovery).or(later).or(recover)
    })
}

/// A dialog's last row, filled from the right.
fn buttons<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), contents).inner).inner
}

/// Whether it was clicked, or Enter was pressed with no other control in focus.
fn default_button(ui: &mut Ui, label: &str) -> bool {
    let entered =
        ui.input(|input| input.key_pressed(Key::Enter)) && ui.memory(|memory| memory.focused().is_none());
    ui.add(Button::new(label).fill(ui.visuals().selection.bg_fill)).clicked() || entered
}

fn cancel_button(ui: &mut Ui) -> Option<Reply> {
    ui.button("Cancel").clicked().then_some(Reply::Cancel)
}
