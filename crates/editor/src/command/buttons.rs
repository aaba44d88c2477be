//! The buttons that give commands.

use egui::{Response, Ui};

use super::Command;

/// Where one frame's widgets put the commands that they give.
pub(crate) struct Commands {
    pub(crate) given: Vec<Command>,
    /// Those that would do nothing now.
    pub(crate) disabled: Vec<Command>,
    /// The toggles that are on, and the tool in hand.
    pub(crate) active: Vec<Command>,
}

impl Commands {
    /// A plain button that gives `command`.
    pub(crate) fn button(&mut self, ui: &mut Ui, command: Command) -> Response {
        self.add(ui, command, egui::Button::new(command.label()))
    }

    /// Adds `button`, with the command's state, name and tooltip.
    pub(crate) fn add(&mut self, ui: &mut Ui, command: Command, button: egui::Button<'_>) -> Response {
        let button = button.selected(self.active.contains(&command));
        let response = ui.add_enabled(!self.disabled.contains(&command), button);
        if response.clicked() {
            self.given.push(command);
        }
        response.accessible_name(command.label()).on_hover_ui(|ui| {
            ui.label(command.tooltip());
            if let Some(keys) = command.keys(ui.ctx()) {
                ui.weak(keys);
            }
        })
    }
}
