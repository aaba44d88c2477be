//! The sheet of mouse actions and keys.

use egui::Ui;

use super::{Reply, buttons, default_button};
use crate::command::Command;
use crate::theme::section;

const ON_THE_MAP: [(&str, &str); 12] = [
    ("Draw", "Drag"),
    ("Straight line", "Shift+drag"),
    ("Winding road", "1, Shift+drag"),
    ("Erase only roads\nand forests", "X, Shift+drag"),
    ("Drop the stroke", "Esc"),
    ("Pan", "Right-drag"),
    ("Zoom", "Scroll"),
    ("Select", "M, then click"),
    ("Select more", "Shift+click"),
    ("Select in a box", "Drag beside"),
    ("Move", "Drag the line"),
    ("Reshape", "Drag a dot"),
];
const IN_3D: [(&str, &str); 7] = [
    ("Orbit", "Drag"),
    ("Look around", "Right-drag"),
    ("Pan", "Shift+drag"),
    ("Zoom", "Scroll"),
    ("Fly", "W A S D"),
    ("Sink, rise", "Q, E"),
    ("Fly faster", "Hold Shift"),
];

pub(super) fn show(ui: &mut Ui) -> Option<Reply> {
    ui.heading("Controls");
    let room = ui.ctx().content_rect().height() - 140.0;
    egui::ScrollArea::vertical().min_scrolled_height(room).max_height(room).show(ui, |ui| {
        ui.columns_const(|[mouse, keys, more_keys]| {
            table(mouse, "On the map", ON_THE_MAP);
            table(mouse, "In 3D", IN_3D);
            let with_keys = |command: Command| Some((command.label(), command.keys(keys.ctx())?));
            let mut rows: Vec<_> = Command::all().filter_map(with_keys).collect();
            let more_rows = rows.split_off(rows.len().div_ceil(2));
            table(keys, "Keys", rows);
            table(more_keys, "More keys", more_rows);
        });
    });
    buttons(ui, |ui| default_button(ui, "Close")).then_some(Reply::Cancel)
}

fn table(
    ui: &mut Ui,
    title: &str,
    rows: impl IntoIterator<Item = (&'static str, impl Into<egui::RichText>)>,
) {
    section(ui, title);
    egui::Grid::new(title).min_col_width(104.0).spacing([8.0, 0.0]).show(ui, |ui| {
        for (action, keys) in rows {
            ui.label(action);
            ui.weak(keys);
            ui.end_row();
        }
    });
}
