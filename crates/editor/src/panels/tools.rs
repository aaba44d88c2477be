//! The left panel: the tools and their options, above the map's own settings.

use egui::{Button, Rect, Slider, Ui, vec2};
use ridgeline_document::{Frame, History, Settings, Stroke, StrokeKind, limits};

use super::{icons, land, real_ground};
use crate::command::{Command, Commands};
use crate::theme::{scrolled, section};
use crate::tools::{Seen, Tool, Tools, Touch};
use crate::widgets::{length_slider, metres, optional_height, slider};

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
                Tool::Frame => frame_options(ui, history, commands),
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
        if let Some(seen) = seen {
            ui.separator();
            land::height_range(ui, history, seen.ground);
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

fn frame_options(ui: &mut Ui, history: &mut History, commands: &mut Commands) {
    let was @ Frame { origin_m, extent_m } = history.document().frame();
    let [mut first_m, mut last_m] = [origin_m, origin_m + extent_m];
    let ([west_m, north_m], [east_m, south_m]) = (first_m.as_mut(), last_m.as_mut());
    egui::Grid::new("frame").spacing(vec2(4.0, 4.0)).show(ui, |ui| {
        for edges in [[("West", west_m), ("East", east_m)], [("North", north_m), ("South", south_m)]] {
            for (side, edge_m) in edges {
                ui.label(&side[..1]);
                ui.add(metres(edge_m, f32::MIN..=f32::MAX)).accessible_name(format!("{side} edge"));
            }
            ui.end_row();
        }
    });
    commands.button(ui, Command::WholeMap);
    if [first_m, last_m] != [origin_m, origin_m + extent_m] {
        history.edit().reframe(Frame { origin_m: first_m, extent_m: last_m - first_m });
        if history.document().check().is_err() {
            history.edit().reframe(was);
        }
    }
}

fn rise_option(ui: &mut Ui, rise_m: &mut Option<f32>, width_m: f32) {
    let usual_m = (0.15 * width_m).ceil().min(1000.0);
    optional_height(
        ui,
        "Set rise",
        "Its height over the ground around it.",
        rise_m,
        usual_m,
        limits::HEIGHT_M,
    );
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
    if let Some((mut width_m, widths_m)) = tools.width_m(settings).zip(tools.widths_m(tool, settings))
        && length_slider(
            ui,
            "Width",
            "How wide the next stroke is. Zoom in to draw smaller things.",
            &mut width_m,
            widths_m,
        )
    {
        tools.set_width(width_m, settings);
    }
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
    if let Some(width_m) = tools.width_m(settings).filter(|_| tool == Tool::Brush(StrokeKind::Peak)) {
        rise_option(ui, &mut tools.options().rise_m, width_m);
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
    stroke_options(ui, tools, history, seen);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for command in [Command::Duplicate, Command::SmoothStrokes, Command::Delete] {
            commands.button(ui, command);
        }
    });
}

fn stroke_options(ui: &mut Ui, tools: &Tools, history: &mut History, seen: Option<Seen<'_>>) {
    let (selection, settings) = (&tools.selection, history.document().sketch.settings);
    let Some(first) = selection.first_stroke(history.document()).cloned() else { return };
    let height =
        selection.only_stroke(history.document()).and_then(|stroke| height_of(Tool::Brush(stroke.kind)));
    let mut width_m = first.width_on_m(&settings);
    if let Some(widths_m) = tools.widths_m(Tool::Brush(first.kind), &settings)
        && length_slider(ui, "Width", "How wide the selected strokes are.", &mut width_m, widths_m)
    {
        selection.change(history, |stroke| stroke.with_width(width_m, &settings));
    }
    if let Some(((_, tooltip), seen)) = height.zip(seen) {
        let land_m = first.points.iter().map(|point| seen.height_m(point.position));
        let usual_m =
            land_m.fold(f32::MIN, f32::max).round().clamp(*limits::HEIGHT_M.start(), *limits::HEIGHT_M.end());
        let before_m = first.points.iter().filter_map(|point| point.height_m).reduce(f32::max);
        let mut height_m = before_m;
        optional_height(ui, "Set height", tooltip, &mut height_m, usual_m, limits::HEIGHT_M);
        if height_m != before_m {
            selection.change(history, |stroke| stroke.with_top(height_m));
        }
        let mut rise_m = first.rise_m;
        if first.kind.is_crest() && height_m.is_none() {
            rise_option(ui, &mut rise_m, width_m);
        }
        if rise_m != first.rise_m {
            selection.change(history, |stroke| Stroke { rise_m, ..stroke.clone() });
        }
    }
}
