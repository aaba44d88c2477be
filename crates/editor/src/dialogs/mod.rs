//! The questions that the editor asks. One is open at a time.

mod controls;
mod drawing;
mod export;
mod import;
mod path;
mod path_text;
mod place;
mod purpose;

use std::path::PathBuf;
use std::time::Duration;

pub(crate) use drawing::DrawingDialog;
use egui::text::{CCursor, CCursorRange};
use egui::text_edit::{TextEditOutput, TextEditState};
use egui::{Align, Button, DragValue, Key, Layout, Ui};
pub(crate) use export::{ExportDialog, ExportSetup};
pub(crate) use import::Import;
pub(crate) use path::PathDialog;
pub(crate) use place::PlaceDialog;
pub(crate) use purpose::Purpose;
use ridgeline_document::{Settings, Sketch, Underlay, limits};
use ridgeline_project::{Place, TileSource};

use crate::panels::land::tallest_peak;
use crate::theme;
use crate::widgets::{metres, row, select_text};

pub(crate) enum Dialog {
    NewMap(Settings),
    Path(PathDialog),
    Export(Box<ExportDialog>),
    Import(Box<Import>),
    Drawing(Box<DrawingDialog>),
    Place(PlaceDialog),
    /// Holds the project's name.
    UnsavedChanges(String),
    /// Unsaved work from an earlier run.
    Recovery {
        name: String,
        age: Duration,
        /// Whether its file was saved after the copy was made.
        is_outdated: bool,
    },
    Controls,
}

/// How a dialog was closed.
pub(crate) enum Reply {
    Cancel,
    Create(Settings),
    Path(Purpose, PathBuf),
    Export(ExportSetup),
    Import(Box<Import>),
    /// The strokes in the picture of this name, and the picture if it is to be kept.
    Drawing {
        name: String,
        sketch: Sketch,
        underlay: Option<Underlay>,
    },
    Place(Place, TileSource),
    Save,
    Discard,
    Recover,
    DiscardRecovery,
}

impl Dialog {
    /// Whether it has a text field that is yet to be given the keyboard.
    pub(crate) fn awaits_focus(&self) -> bool {
        match self {
            Self::Path(dialog) => !dialog.has_been_shown,
            Self::Export(dialog) => !dialog.path.has_been_shown,
            Self::Place(dialog) => !dialog.has_been_shown,
            _ => false,
        }
    }

    pub(crate) fn show(&mut self, ctx: &egui::Context) -> Option<Reply> {
        let id = egui::Id::unique(std::mem::discriminant(self));
        let modal = egui::Modal::new(id).frame(theme::dialog_frame(&ctx.global_style())).show(ctx, |ui| {
            ui.set_width(if matches!(self, Self::Controls | Self::Drawing(_)) {
                theme::WIDE_DIALOG_PX
            } else {
                theme::DIALOG_PX
            });
            ui.spacing_mut().item_spacing.y = theme::GAP_PX;
            match self {
                Self::NewMap(settings) => new_map(ui, settings),
                Self::Path(dialog) => dialog.show(ui),
                Self::Export(dialog) => dialog.show(ui),
                Self::Import(dialog) => dialog.show(ui),
                Self::Drawing(dialog) => dialog.show(ui),
                Self::Place(dialog) => dialog.show(ui),
                Self::UnsavedChanges(name) => unsaved_changes(ui, name),
                Self::Recovery { name, age, is_outdated } => recovery(ui, name, *age, *is_outdated),
                Self::Controls => controls::show(ui),
            }
        });
        let dismissed = modal.should_close();
        modal.inner.or(dismissed.then_some(Reply::Cancel))
    }
}

fn new_map(ui: &mut Ui, settings: &mut Settings) -> Option<Reply> {
    ui.heading("New map");
    let [width_m, height_m] = settings.extent_m.as_mut();
    let width = metres_row(ui, "Width, west to east", metres(width_m, limits::EXTENT_M).speed(50.0));
    let height = metres_row(ui, "Height, north to south", metres(height_m, limits::EXTENT_M).speed(50.0));
    // Enter after the first side goes on to the second, and does not make the map.
    if width.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        height.request_focus();
        let mut field = TextEditState::default();
        field
            .cursor
            .set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(usize::from(u8::MAX)))));
        field.store(ui.ctx(), height.id);
    }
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
    confirm_or_cancel(ui, "Create", is_valid.then_some(Reply::Create(*settings)))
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

fn recovery(ui: &mut Ui, name: &str, age: Duration, is_outdated: bool) -> Option<Reply> {
    ui.heading("Recover unsaved work?");
    let when = match age.as_secs() / 60 {
        0..2 => "a moment".into(),
        minutes @ 2..120 => format!("{minutes} minutes"),
        minutes @ 120..2880 => format!("{} hours", minutes / 60),
        minutes => format!("{} days", minutes / 1440),
    };
    ui.label(format!("Ridgeline stopped with unsaved changes to {name}, last made {when} ago."));
    if is_outdated {
        let warning = "The file was saved after this copy was made, so it may hold newer work.";
        ui.colored_label(ui.visuals().warn_fg_color, warning);
    }
    buttons(ui, |ui| {
        let recover = default_button(ui, "Recover").then_some(Reply::Recover);
        let later = ui.button("Not now").clicked().then_some(Reply::Cancel);
        ui.button("Discard").clicked().then_some(Reply::DiscardRecovery).or(later).or(recover)
    })
}

/// Without the name, a screen reader would call the field by its unit.
fn metres_row(ui: &mut Ui, label: &str, field: DragValue<'_>) -> egui::Response {
    row(ui, label, |ui| ui.add(field).accessible_name(label))
}

/// A label, and beside it as many lines as its choices need.
fn choices(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) {
    const LABEL_PX: f32 = 52.0;
    ui.horizontal_top(|ui| {
        ui.horizontal(|ui| {
            ui.set_width(LABEL_PX);
            ui.label(label);
        });
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing = egui::Vec2::splat(2.0);
            ui.horizontal_wrapped(contents);
        });
    });
}

/// Gives a field the keyboard, with its `text` selected so that typing replaces it.
fn select_all(ui: &Ui, field: TextEditOutput, text: &str) {
    let whole = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    select_text(ui, field, whole);
}

/// A dialog's last row, filled from the right.
fn buttons<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), contents).inner).inner
}

/// The last row of a dialog whose `verb` gives `reply`, and is greyed out while there is none.
fn confirm_or_cancel(ui: &mut Ui, verb: &str, reply: Option<Reply>) -> Option<Reply> {
    buttons(ui, |ui| {
        let is_confirmed = ui.add_enabled_ui(reply.is_some(), |ui| default_button(ui, verb)).inner;
        cancel_button(ui).or(reply.filter(|_| is_confirmed))
    })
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
