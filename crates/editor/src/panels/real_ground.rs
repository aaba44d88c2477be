//! The reference, the base map and the picture under the strokes.

use egui::{Button, Slider, Ui};
use ridgeline_document::History;

use crate::command::{Command, Commands};
use crate::theme::section;
use crate::widgets::{at_right, slider};

pub(super) fn show(ui: &mut Ui, history: &mut History, commands: &mut Commands) {
    section(ui, "Real ground");
    let document = history.document();
    if let Some(base) = &document.sketch.base {
        loaded_map(ui, &format!("Editing {}", base.name), Command::RemoveBase, commands);
    }
    match document.reference.clone() {
        Some(mut reference) => {
            loaded_map(ui, &reference.name, Command::RemoveReference, commands);
            let opacity = Slider::new(&mut reference.opacity, 0.0..=1.0);
            if slider(ui, "Opacity", "How much the reference hides your land on the map.", opacity) {
                history.edit().reference = Some(reference);
            }
        }
        None if document.sketch.base.is_none() => _ = commands.button(ui, Command::LoadReference),
        None => {}
    }
    ui.horizontal(|ui| {
        for command in [Command::TraceReference, Command::ToggleCompare] {
            if !commands.disabled.contains(&command) {
                commands.button(ui, command);
            }
        }
    });
    if let Some(mut underlay) = history.document().underlay.clone() {
        loaded_map(ui, &underlay.name, Command::RemovePicture, commands);
        let opacity = Slider::new(&mut underlay.opacity, 0.0..=1.0);
        if slider(ui, "Picture", "How much the picture hides your land on the map.", opacity) {
            history.edit().underlay = Some(underlay);
        }
    }
}

fn loaded_map(ui: &mut Ui, name: &str, remove: Command, commands: &mut Commands) {
    ui.horizontal(|ui| {
        at_right(ui, |ui| {
            commands.add(ui, remove, Button::new("Remove"));
            let name = egui::Label::new(name).truncate();
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| ui.add(name));
        });
    });
}
