//! The left panel: the tools and their options, above the map's own settings.

use egui::{Button, Rect, Ui, vec2};
use ridgeline_document::{Frame, History};

use super::things::Things;
use super::{icons, inspector, land, real_ground};
use crate::command::{Command, Commands};
use crate::theme::{GAP_PX, scrolled};
use crate::tools::{Shelf, Tool, Tools, VisibleLand};
use crate::widgets::{metres, row};

const OPTIONS_PX: f32 = 100.0;
const BUTTON_PX: f32 = 24.0;
/// Every shelf has room for this many rows of tools, so that what is below stays put.
const SHELF_ROWS: f32 = 4.0;

pub(crate) fn show(
    ui: &mut Ui,
    tools: &mut Tools,
    history: &mut History,
    seen: Option<VisibleLand<'_>>,
    things: &mut Things,
    commands: &mut Commands,
) {
    // The tools stay in sight while the rest scrolls.
    ui.vertical(|ui| {
        ui.set_max_width(ui.available_width() - GAP_PX);
        ui.scope(|ui| shelves(ui, tools.shelf(), commands));
        ui.separator();
    });
    // A tool's options are at the top, so picking one scrolls back there.
    let last_tool = ui.data_mut(|data| {
        std::mem::replace(data.get_temp_mut_or(ui.scope_id().with("tool"), tools.current()), tools.current())
    });
    let area = if last_tool == tools.current() { scrolled() } else { scrolled().vertical_scroll_offset(0.0) };
    area.show(ui, |ui| {
        ui.vertical(|ui| {
            // As tall for every tool, so that what is below stays put.
            ui.set_min_height(OPTIONS_PX);
            match tools.current() {
                Tool::Select => inspector::of_selection(ui, tools, history, seen, commands),
                Tool::Frame => frame_options(ui, history, commands),
                _ => inspector::of_tool(ui, tools, history, commands),
            }
        });
        ui.separator();
        if tools.current() == Tool::Select {
            things.show(ui, &mut tools.selection, history);
            ui.separator();
        }

        // In a short window the last section is out of sight, so a loaded map's comes first.
        let has_map = history.document().reference.is_some() || history.document().sketch.base.is_some();
        if has_map {
            real_ground::show(ui, history, commands);
            ui.separator();
        }

        land::show(ui, history, commands);
        if !has_map {
            ui.separator();
            real_ground::show(ui, history, commands);
        }
        if let Some(seen) = seen {
            ui.separator();
            land::height_range(ui, history, seen.ground);
        }
    });
}

fn shelves(ui: &mut Ui, open: Shelf, commands: &mut Commands) {
    let width = ui.available_width() / 2.0 - 1.0;
    let rows = |ui: &mut Ui, tools: &[Tool], commands: &mut Commands| {
        for pair in tools.chunks(2) {
            ui.horizontal(|ui| pair.iter().for_each(|&tool| tool_button(ui, tool, width, commands)));
        }
    };
    ui.spacing_mut().item_spacing = vec2(2.0, 0.0);
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 5.0;
        Shelf::ALL.into_iter().for_each(|shelf| _ = commands.button(ui, Command::OpenShelf(shelf)));
    });
    ui.add_space(5.0);
    ui.vertical(|ui| {
        ui.set_min_height(SHELF_ROWS * BUTTON_PX);
        rows(ui, &open.tools(), commands);
    });
    ui.separator();
    rows(ui, &Tool::UNSHELVED, commands);
}

fn tool_button(ui: &mut Ui, tool: Tool, width: f32, commands: &mut Commands) {
    let (command, icon_size) = (Command::Pick(tool), vec2(22.0, 14.0));
    let icon_space = egui::AtomExt::atom_size(egui::Atom::default(), vec2(icon_size.x, 0.0));
    let button = Button::new((icon_space, command.label()))
        .shortcut_text(command.keys(ui.ctx()).unwrap_or_default())
        .gap(3.0)
        .frame_when_inactive(commands.active.contains(&command))
        .min_size(vec2(width, BUTTON_PX));
    let rect = commands.add(ui, command, button).rect;
    let icon = Rect::from_center_size(rect.left_center() + vec2(5.0 + icon_size.x / 2.0, 0.0), icon_size);
    icons::paint(ui.painter(), tool, icon, ui.visuals().text_color());
}

fn frame_options(ui: &mut Ui, history: &mut History, commands: &mut Commands) {
    let was @ Frame { origin_m, extent_m } = history.document().frame();
    let [mut first_m, mut last_m] = [origin_m, origin_m + extent_m];
    let ([west_m, north_m], [east_m, south_m]) = (first_m.as_mut(), last_m.as_mut());
    for (side, edge_m) in
        [("West edge", west_m), ("East edge", east_m), ("North edge", north_m), ("South edge", south_m)]
    {
        row(ui, side, |ui| ui.add(metres(edge_m, f32::MIN..=f32::MAX)).accessible_name(side));
    }
    commands.button(ui, Command::WholeMap);
    if [first_m, last_m] != [origin_m, origin_m + extent_m] {
        history.edit().reframe(Frame { origin_m: first_m, extent_m: last_m - first_m });
        if history.document().check().is_err() {
            history.edit().reframe(was);
        }
    }
}
