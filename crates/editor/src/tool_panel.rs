//! The left panel: the tools, their options, the land's settings and the reference.

use std::ops::RangeInclusive;

use egui::{Button, DragValue, Rect, Slider, SliderClamping, Ui, vec2};
use ridgeline_document::{History, Settings, Stroke, StrokeKind, Style, limits};

use crate::command::{Command, Commands};
use crate::map::marks;
use crate::status::distance;
use crate::theme::section;
use crate::tools::{Tool, Tools};

pub(crate) fn show(ui: &mut Ui, tools: &mut Tools, history: &mut History, commands: &mut Commands) {
    egui::ScrollArea::vertical().show(ui, |ui| {
        section(ui, "Draw");
        for tool in Tool::all() {
            tool_button(ui, tool, commands);
        }
        tool_options(ui, tools, &history.document().sketch.settings);
        ui.separator();

        section(ui, "Land");
        let mut settings = history.document().sketch.settings;
        land_settings(ui, &mut settings, commands);
        if settings != history.document().sketch.settings && settings.check().is_ok() {
            history.edit().sketch.settings = settings;
        }
        ui.separator();

        section(ui, "Reference");
        reference(ui, history, commands);
    });
}

fn tool_button(ui: &mut Ui, tool: Tool, commands: &mut Commands) {
    const ICON_WIDTH: f32 = 34.0;
    let command = Command::Pick(tool);
    let icon_space = egui::AtomExt::atom_size(egui::Atom::default(), vec2(ICON_WIDTH, 0.0));
    let button = Button::new((icon_space, command.label()))
        .shortcut_text(command.keys(ui.ctx()).unwrap_or_default())
        .frame_when_inactive(commands.active.contains(&command))
        .min_size(vec2(ui.available_width(), 25.0));
    let rect = commands.add(ui, command, button).rect;
    let icon =
        Rect::from_center_size(rect.left_center() + vec2(6.0 + ICON_WIDTH / 2.0, 0.0), vec2(28.0, 14.0));
    marks::icon(ui.painter(), tool, icon);
}

fn tool_options(ui: &mut Ui, tools: &mut Tools, settings: &Settings) {
    let tool = tools.current;
    let options = tools.options();
    let size = Slider::new(&mut options.size, Stroke::SIZES).logarithmic(true).suffix("×");
    slider(ui, "Size", "How wide the next stroke is.", size);

    ui.add_enabled_ui(tool.takes_height(), |ui| {
        let (share, tooltip) = match tool {
            Tool::Brush(StrokeKind::Peak) => (1.0, "The height of the next summit."),
            Tool::Brush(StrokeKind::Ridge) => (0.75, "The height of the next crest."),
            Tool::Brush(StrokeKind::River) => (0.25, "The height where you begin the next river."),
            _ => (0.15, "The height of the next level ground or lake."),
        };
        let usual_m = ridgeline_terrain::lerp(settings.sea_level_m, settings.peak_height_m(), share).round();
        let usual_m = usual_m.min(*limits::HEIGHT_M.end());
        optional_height(ui, "Set height", tooltip, &mut options.height_m, usual_m, limits::HEIGHT_M);
    });
}

fn land_settings(ui: &mut Ui, settings: &mut Settings, commands: &mut Commands) {
    row(ui, "Style", |ui| {
        let picker = egui::ComboBox::from_id_salt("style").selected_text(style_label(settings.style));
        picker.width(150.0).show_ui(ui, |ui| {
            for style in Style::ALL {
                ui.selectable_value(&mut settings.style, style, style_label(style));
            }
        });
    });
    let ruggedness = Slider::new(&mut settings.ruggedness, 0.0..=1.0);
    slider(ui, "Ruggedness", "From worn smooth to jagged. Real land is 0.5.", ruggedness);
    tallest_peak(ui, settings);
    row(ui, "Sea level", |ui| {
        let highest_m = settings.tallest_peak_m.map_or(*limits::HEIGHT_M.end(), |peak_m| peak_m - 1.0);
        ui.add(metres(&mut settings.sea_level_m, *limits::HEIGHT_M.start()..=highest_m));
    });
    let [width, height] = settings.extent_m.to_array().map(distance);
    row(ui, "Map size", |ui| ui.weak(format!("{width} × {height}")));
    ui.horizontal(|ui| {
        commands.button(ui, Command::NewSeed);
        at_right(ui, |ui| ui.weak(settings.seed.to_string()));
    });
}

fn reference(ui: &mut Ui, history: &mut History, commands: &mut Commands) {
    let Some(mut reference) = history.document().reference.clone() else {
        commands.button(ui, Command::LoadReference);
        return;
    };
    ui.horizontal(|ui| {
        at_right(ui, |ui| {
            commands.add(ui, Command::RemoveReference, Button::new("Remove"));
            let name = egui::Label::new(&reference.name).truncate();
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| ui.add(name));
        });
    });
    let opacity = Slider::new(&mut reference.opacity, 0.0..=1.0);
    if slider(ui, "Opacity", "How much the reference hides your land on the map.", opacity) {
        history.edit().reference = Some(reference);
    }
}

fn style_label(style: Style) -> &'static str {
    match style {
        Style::Natural => "Natural",
        Style::Alpine => "Alpine",
        Style::Hills => "Forested hills",
        Style::Desert => "Desert range",
        Style::Canyon => "Plateau and canyon",
    }
}

pub(crate) fn tallest_peak(ui: &mut Ui, settings: &mut Settings) {
    let (usual_m, allowed_m) =
        (settings.peak_height_m(), settings.sea_level_m + 1.0..=*limits::HEIGHT_M.end());
    let tooltip = "The height of a peak that has none of its own. Automatic suits the map's size.";
    optional_height(ui, "Tallest peak", tooltip, &mut settings.tallest_peak_m, usual_m, allowed_m);
}

/// A height that is automatic until its box is ticked, and then starts at `usual_m`.
fn optional_height(
    ui: &mut Ui,
    label: &str,
    tooltip: &str,
    height_m: &mut Option<f32>,
    usual_m: f32,
    allowed_m: RangeInclusive<f32>,
) {
    ui.horizontal(|ui| {
        let mut is_set = height_m.is_some();
        if ui.checkbox(&mut is_set, label).on_hover_text(tooltip).changed() {
            *height_m = is_set.then_some(usual_m);
        }
        at_right(ui, |ui| match height_m {
            Some(height_m) => {
                ui.add(metres(height_m, allowed_m)).accessible_name(format!("{label} in metres"))
            }
            None => ui.weak("automatic"),
        });
    });
}

/// A number of metres to drag or type. A value from a file is left as it is until the user changes it.
pub(crate) fn metres(value_m: &mut f32, allowed_m: RangeInclusive<f32>) -> DragValue<'_> {
    let number =
        |text: &str| text.trim().trim_end_matches('m').trim().parse().ok().filter(|&n: &f64| n.is_finite());
    let value = DragValue::new(value_m).range(allowed_m).clamp_existing_to_range(false).custom_parser(number);
    value.speed(5.0).max_decimals(0).suffix(" m").update_while_editing(false)
}

/// A label, with the controls that it names at the right.
pub(crate) fn row<R>(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui) -> R) {
    ui.horizontal(|ui| {
        let label = ui.label(label);
        at_right(ui, |ui| ui.label_inputs_by(label.id, controls));
    });
}

fn at_right<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) {
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), contents);
}

/// Returns whether the user moved it.
fn slider(ui: &mut Ui, label: &str, tooltip: &str, slider: Slider<'_>) -> bool {
    let label = ui.label(label).on_hover_text(tooltip);
    let slider = slider.clamping(SliderClamping::Edits).fixed_decimals(2);
    let mut moved = false;
    ui.label_inputs_by(label.id, |ui| moved = ui.add(slider).changed());
    moved
}
