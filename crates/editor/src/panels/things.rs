//! The list of all that is drawn or brushed, in which things are found, selected and hidden.

use egui::{Button, ScrollArea, TextEdit, Ui};
use glam::Vec2;
use ridgeline_document::{Document, History, StrokeKind};
use ridgeline_terrain::bounds;

use crate::command::Command;
use crate::theme::section;
use crate::tools::{Item, Selection};
use crate::widgets::at_right;

const ROW_PX: f32 = 20.0;
const ROWS: f32 = 7.5;

#[derive(Default)]
pub(crate) struct Things {
    search: String,
    /// The position of what was just picked from the list, for the map to bring into view.
    pub(crate) found: Option<Vec2>,
}

impl Things {
    pub(super) fn show(&mut self, ui: &mut Ui, selection: &mut Selection, history: &mut History) {
        ui.horizontal(|ui| {
            section(ui, "Things");
            at_right(ui, |ui| {
                ui.add(TextEdit::singleline(&mut self.search).hint_text("Find").desired_width(146.0))
                    .accessible_name("Find")
            });
        });
        let (document, search) = (history.document(), self.search.trim().to_lowercase());
        let is_found =
            |&item: &Item| search.is_empty() || label(item, document).to_lowercase().contains(&search);
        let items: Vec<_> = Item::all(document).rev().filter(is_found).collect();
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let list =
                ScrollArea::vertical().id_salt("things").max_height(ROWS * ROW_PX).auto_shrink([false, true]);
            list.show_rows(ui, ROW_PX, items.len(), |ui, rows| {
                items[rows].iter().for_each(|&item| self.row(ui, item, selection, history))
            });
        });
    }

    fn row(&mut self, ui: &mut Ui, item: Item, selection: &mut Selection, history: &mut History) {
        ui.horizontal(|ui| {
            (ui.spacing_mut().button_padding.y, ui.spacing_mut().item_spacing.x) = (0.0, 0.0);
            ui.set_height(ROW_PX);
            let (label, mut shows) =
                (label(item, history.document()), !item.tag(history.document()).is_hidden);
            let tooltip =
                "Hiding takes its mark off the map and out of reach of the pointer. Its land stays.";
            if ui
                .checkbox(&mut shows, "")
                .accessible_name(format!("Show {label}"))
                .on_hover_text(tooltip)
                .changed()
            {
                item.tag_mut(history.edit()).is_hidden = !shows;
            }
            let document = history.document();
            if ui.add(Button::selectable(selection.contains(item, document), label).truncate()).clicked() {
                let others = selection.items(document).filter(|_| ui.input(|input| input.modifiers.shift));
                *selection = Selection::of(others.chain([item]), document);
                let [least, most] = bounds(item.line(document).path());
                self.found = Some(least.midpoint(most));
            }
        });
    }
}

/// Its name and its kind, or else its kind and its place in the project file.
fn label(item: Item, document: &Document) -> String {
    let (Item::Forest(index)
    | Item::Retouch(index)
    | Item::Road(index)
    | Item::Town(index)
    | Item::Stroke(index)) = item;
    // Regions follow the strokes, but have a list of their own in the file.
    let strokes = &document.sketch.strokes;
    let first_region = strokes.partition_point(|stroke| stroke.kind != StrokeKind::Region);
    let index =
        if matches!(item, Item::Stroke(_)) && index >= first_region { index - first_region } else { index };
    let kind = Command::Pick(item.tool(document)).label();
    item.tag(document)
        .name
        .as_ref()
        .map_or_else(|| format!("{kind} {}", index + 1), |name| format!("{name} ({kind})"))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use ridgeline_document::Stroke;

    use super::*;

    #[test]
    fn a_region_keeps_its_number_when_a_stroke_is_drawn() {
        let mut document = Document::default();
        let stroke = |kind| Arc::new(Stroke::through(kind, [[0.2, 0.2], [0.8, 0.2], [0.5, 0.8]]));
        document.sketch.strokes =
            [StrokeKind::Ridge, StrokeKind::River, StrokeKind::Region].map(stroke).into();
        assert_eq!([1, 2].map(|index| label(Item::Stroke(index), &document)), ["River 2", "Region 1"]);
    }
}
