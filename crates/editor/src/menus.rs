//! The menu bar, and the buttons above the views.

use egui::{Align, Button, Layout, Ui};

use crate::command::{Command, Commands};
use crate::theme;

pub(crate) fn menu_bar(ui: &mut Ui, commands: &mut Commands) {
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 1.4 * theme::GAP;
        for (title, groups) in Command::menus() {
            ui.menu_button(title, |ui| {
                for (index, group) in groups.into_iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    for command in group {
                        let keys = command.keys(ui.ctx()).unwrap_or_default();
                        commands.add(ui, command, Button::new(command.label()).shortcut_text(keys));
                    }
                }
            });
        }
    });
}

pub(crate) fn toolbar(ui: &mut Ui, commands: &mut Commands) {
    ui.horizontal(|ui| {
        commands.button(ui, Command::Undo);
        commands.button(ui, Command::Redo);
        ui.separator();
        commands.button(ui, Command::ToggleStrokes);
        commands.button(ui, Command::ToggleGrey);
        ui.separator();
        commands.button(ui, Command::SwapViews);
        commands.button(ui, Command::ResetViews);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| commands.button(ui, Command::Export));
    });
}
