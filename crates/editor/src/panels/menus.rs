//! The menu bar, and the buttons above the views.

use std::path::PathBuf;

use egui::{Align, Button, Layout, Ui};

use crate::command::{Command, Commands};
use crate::theme;
use crate::words::file_name;

pub(crate) fn menu_bar(ui: &mut Ui, commands: &mut Commands, recent_files: &[PathBuf]) {
    egui::MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 1.4 * theme::GAP_PX;
        for (title, groups) in Command::menus() {
            ui.menu_button(title, |ui| {
                for (index, group) in groups.into_iter().enumerate() {
                    if index > 0 {
                        ui.separator();
                    }
                    for command in group {
                        item(ui, command, commands, recent_files);
                    }
                }
            });
        }
    });
}

fn item(ui: &mut Ui, command: Command, commands: &mut Commands, recent_files: &[PathBuf]) {
    if !command.submenu().is_empty() {
        ui.menu_button(command.label(), |ui| {
            command.submenu().into_iter().for_each(|it| item(ui, it, commands, recent_files))
        });
        return;
    }
    let Command::OpenRecent(_) = command else {
        let keys = command.keys(ui.ctx()).unwrap_or_default();
        commands.add(ui, command, Button::new(command.label()).shortcut_text(keys));
        return;
    };
    ui.add_enabled_ui(!recent_files.is_empty(), |ui| {
        ui.menu_button(command.label(), |ui| {
            for (index, path) in recent_files.iter().enumerate() {
                if ui.button(file_name(path)).on_hover_text(path.display().to_string()).clicked() {
                    commands.given.push(Command::OpenRecent(index));
                }
            }
        });
    });
}

pub(crate) fn toolbar(ui: &mut Ui, commands: &mut Commands) {
    ui.horizontal(|ui| {
        commands.button(ui, Command::ToggleScript);
        ui.separator();
        commands.button(ui, Command::Undo);
        commands.button(ui, Command::Redo);
        ui.separator();
        commands.button(ui, Command::ToggleStrokes);
        commands.button(ui, Command::ToggleContours);
        commands.button(ui, Command::ToggleGrey);
        commands.button(ui, Command::ToggleSlopes);
        ui.separator();
        commands.button(ui, Command::ToggleScore);
        commands.button(ui, Command::SwapViews);
        commands.button(ui, Command::ResetViews);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            commands.button(ui, Command::Export);
            commands.button(ui, Command::Procedural);
        });
    });
}
