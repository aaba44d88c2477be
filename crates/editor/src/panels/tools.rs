//! The left panel: the tools and their options, above the map's own settings.

use egui::{Button, Rect, Slider, Ui, vec2};
use ridgeline_document::{History, Settings, Stroke, StrokeKind, limits};

use super::{icons, land, real_ground};
use crate::command::{Command, Commands};
use crate::theme::{scrolled, section};
use crate::tools::{Seen, Selection, Tool, Tools, Touch};
use crate::widgets::{optional_height, slider};

const OPTIONS_PX: f32 = 76.0;

pub(crate) fn show(
    ui: &mut Ui,
    tools: &mut Tools,
    history: &mut History,
    seen: Option<Seen<'_>>,
    commands: &mut Commands,
) {
    scrolled().show(ui, |ui| {
        let (brushes, others): (Vec<_>, _) =
            Tool::all().partition(|tool| matches!(tool, Tool::Brush(_) | Tool::Dress(_)));
        for (title, group) in [("Draw", brushes), ("Change", others)] {
            section(ui, title);
            let width = ui.available_width() / 2.0 - 1.0;
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing = vec2(2.0, 0.0);
                for pair in group.chunks(2) {
                    ui.horizontal(|ui| pair.iter().for_each(|&tool| tool_button(ui, tool, width, commands)));
                }
            });
        }
        ui.separator();
        ui.vertical(|ui| {
            // As tall for every tool, so that what is below stays put.
            ui.set_min_height(OPTIONS_PX);
            match tools.current() {
                Tool::Select => selection_options(ui, tools, history, seen, commands),
                _ => tool_options(ui, tools, &history.document().sketch.settings),
            }
        });
        ui.separator();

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
    });
}

fn tool_button(ui: &mut Ui, tool: Tool, width: f32, commands: &mut Commands) {
    let (command, icon_size) = (Command::Pick(tool), vec2(22.0, 14.0));
    let icon_space = egui::AtomExt::atom_size(egui::Atom::default(), vec2(icon_size.x, 0.0));
    let button = Button::new((icon_space, command.label()))
        .shortcut_text(command.keys(ui.ctx()).unwrap_or_default())
        .gap(3.0)
        .frame_when_inactive(commands.active.contains(&command))
        .min_size(vec2(width, 24.0));
    let rect = commands.add(ui, command, button).rect;
    let icon = Rect::from_center_size(rect.left_center() + vec2(5.0 + icon_size.x / 2.0, 0.0), icon_size);
    icons::paint(ui.painter(), tool, icon, ui.visuals().text_color());
}

fn size_slider(ui: &mut Ui, size: &mut f32, tooltip: &str) -> bool {
    slider(ui, "Size", tooltip, Slider::new(size, Stroke::SIZES).logarithmic(true).suffix("×"))
}

/// The usual share of the tallest peak, and a tooltip, if the tool takes a height.
fn height_of(tool: Tool) -> Option<(f32, &'static str)> {
    match tool {
        Tool::Brush(StrokeKind::Peak) => Some((1.0, "The height of the summit.")),
        Tool::Brush(StrokeKind::Ridge) => Some((0.75, "The height of the crest.")),
        Tool::Brush(StrokeKind::River) => Some((0.25, "The height where you begin the river.")),
        Tool::Brush(StrokeKind::Basin | StrokeKind::Lake) => {
            Some((0.15, "The height of the level ground or lake."))
        }
        Tool::Retouch(Touch::Flatten) => {
            Some((0.15, "The height to level to. Automatic is where you press."))
        }
        _ => None,
    }
}

fn tool_options(ui: &mut Ui, tools: &mut Tools, settings: &Settings) {
    let tool = tools.current();
    size_slider(ui, &mut tools.options().size, "How wide the next stroke is.");
    if matches!(tool, Tool::Brush(kind) if kind != StrokeKind::Peak) {
        slider(
            ui,
            "Steadying",
            "How much of the hand's shake is taken out.",
            Slider::new(&mut tools.smoothing, 0.0..=1.0),
        );
    }
    if let Some((share, tooltip)) = height_of(tool) {
        let usual_m = ridgeline_terrain::lerp(settings.sea_level_m, settings.peak_height_m(), share).round();
        let usual_m = usual_m.min(*limits::HEIGHT_M.end());
        optional_height(ui, "Set height", tooltip, &mut tools.options().height_m, usual_m, limits::HEIGHT_M);
    }
}

fn selection_options(
    ui: &mut Ui,
    tools: &Tools,
    history: &mut History,
    seen: Option<Seen<'_>>,
    commands: &mut Commands,
) {
    if tools.selection.is_empty(history.document()) {
        ui.weak("Click a stroke, a road or a forest, or drag a box around several.");
        return;
    }
    stroke_options(ui, &tools.selection, history, seen);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for command in [Command::Duplicate, Command::SmoothStrokes, Command::Delete] {
            commands.button(ui, command);
        }
    });
}

fn stroke_options(ui: &mut Ui, selection: &Selection, history: &mut History, seen: Option<Seen<'_>>) {
    let Some(first) = selection.first_stroke(history.document()).cloned() else { return };
    let height =
        selection.only_stroke(history.document()).and_then(|stroke| height_of(Tool::Brush(stroke.kind)));
    let mut size = first.size;
    if size_slider(ui, &mut size, "How wide the selected strokes are.") {
        selection.change(history, |stroke| Stroke { size, ..stroke.clone() });
    }
    if let Some(((_, tooltip), Seen { heights_m, .. })) = height.zip(seen) {
        let land_m = first.points.iter().map(|point| heights_m.sample(point.position * heights_m.span()));
        let usual_m =
            land_m.fold(f32::MIN, f32::max).round().clamp(*limits::HEIGHT_M.start(), *limits::HEIGHT_M.end());
        let before_m = first.points.iter().filter_map(|point| point.height_m).reduce(f32::max);
        let mut height_m = before_m;
        optional_height(ui, "Set height", tooltip, &mut height_m, usual_m, limits::HEIGHT_M);
        if height_m != before_m {
            selection.change(history, |stroke| stroke.with_top(height_m));
        }
    }
}
