//! Choosing a layer to paint with, and making layers of one's own.

use egui::{ComboBox, DragValue, TextEdit, Ui};
use ridgeline_document::{Document, History, Layer, Rule, limits};
use ridgeline_scenery::Material;

use crate::tools::Check;
use crate::widgets::{metres, row, typed_text};

const ERASE: &str = "erase paint";
/// New layers take these in turn.
const NEW: [(&str, [u8; 3]); 4] =
    [("dirt", [138, 108, 74]), ("gravel", [146, 142, 134]), ("heath", [116, 84, 104]), ("mud", [84, 68, 50])];

pub(super) fn show(
    ui: &mut Ui,
    chosen: &mut Option<usize>,
    history: &mut History,
    check: &mut Option<Check>,
) {
    let names: Vec<_> = history.document().layer_names().map(String::from).collect();
    // Undo may have taken it away.
    *chosen = chosen.map(|layer| layer.min(names.len() - 1));
    row(ui, "Layer", |ui| {
        ComboBox::from_id_salt("layer")
            .selected_text(chosen.map_or(ERASE, |layer| &names[layer]))
            .width(146.0)
            .height(400.0)
            .show_ui(ui, |ui| {
                names
                    .iter()
                    .enumerate()
                    .for_each(|(layer, name)| _ = ui.selectable_value(chosen, Some(layer), name));
                ui.selectable_value(chosen, None, ERASE);
            });
    });
    ui.horizontal(|ui| {
        let has_room = history.document().layers.len() < limits::LAYERS;
        if ui.add_enabled(has_room, egui::Button::new("New layer")).clicked() {
            let layer = new_layer(history.document());
            history.edit().layers.push(layer);
            *chosen = Some(names.len());
        }
        let mut is_alone = matches!(check, Some(Check::Layer(_)));
        let is_toggled = ui
            .toggle_value(&mut is_alone, "Show alone")
            .on_hover_text("Show only its weight on the map.")
            .changed();
        if is_alone || is_toggled {
            *check = chosen.filter(|_| is_alone).map(Check::Layer);
        }
    });
    if let Some(index) = chosen.and_then(|layer| layer.checked_sub(Material::ALL.len())) {
        own_layer(ui, index, history);
    }
}

fn new_layer(document: &Document) -> Layer {
    let candidates = (1..).flat_map(|round| {
        NEW.map(|(name, colour)| (if round == 1 { name.into() } else { format!("{name} {round}") }, colour))
    });
    let mut free = candidates
        .filter(|(name, _): &(String, _)| document.layer_names().all(|known| known.to_lowercase() != *name));
    let (name, colour) = free.next().unwrap_or_default();
    Layer { name: name.into(), colour, rule: None }
}

fn own_layer(ui: &mut Ui, index: usize, history: &mut History) {
    let (mut layer, id) = (history.document().layers[index].clone(), egui::Id::unique(("layer", index)));
    if let Some(name) = typed_text(ui, "Layer name", id, &layer.name, |text| {
        TextEdit::singleline(text).char_limit(limits::LAYER_NAME_LETTERS)
    }) {
        layer.name = name.into();
    }
    let mut is_removed = false;
    row(ui, "Colour", |ui| {
        is_removed = ui.button("Remove layer").on_hover_text("Its paint goes too.").clicked();
        ui.color_edit_button_srgb(&mut layer.colour).accessible_name("Layer colour");
    });
    let mut has_rule = layer.rule.is_some();
    if ui
        .checkbox(&mut has_rule, "Lies by itself")
        .on_hover_text("It covers all ground that is within these three ranges.")
        .changed()
    {
        let bands = history
            .ground()
            .map_or(Rule::default().heights_m, |it| [it.bands.floor_m.floor(), it.bands.summit_m.ceil()]);
        layer.rule =
            has_rule.then_some(Rule { heights_m: bands, slopes_deg: [20.0, 35.0], ..Rule::default() });
    }
    if let Some(Rule { heights_m, slopes_deg, wetness }) = &mut layer.rule {
        range(ui, "Height", heights_m, |height_m| metres(height_m, limits::HEIGHT_M));
        range(ui, "Slope", slopes_deg, |slope_deg| {
            DragValue::new(slope_deg).range(0.0..=90.0).max_decimals(0).suffix("°")
        });
        range(ui, "Wetness", wetness, |wetness| {
            DragValue::new(wetness).range(0.0..=1.0).speed(0.01).fixed_decimals(2)
        });
    }
    if is_removed {
        history.edit().remove_layer(index);
    } else if layer != history.document().layers[index] {
        history.edit().layers[index] = layer;
    }
}

/// The least and the most of something. Each pushes the other along.
fn range(ui: &mut Ui, label: &str, [least, most]: &mut [f32; 2], field: impl Fn(&mut f32) -> DragValue<'_>) {
    row(ui, label, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.add(field(most).update_while_editing(false)).accessible_name(format!("{label} at most"));
        *least = least.min(*most);
        ui.weak("to");
        ui.add(field(least).update_while_editing(false)).accessible_name(format!("{label} at least"));
        *most = most.max(*least);
    });
}
