//! The numbers of the tool in hand, or of what is selected. Both have the same rows in the same order.

use std::ops::RangeInclusive;

use egui::{DragValue, Slider, TextEdit, Ui};
use glam::Vec2;
use ridgeline_document::{
    Climate, Country, Forest, History, Settings, Species, Stroke, StrokeKind, Style, Texture, limits,
};
use ridgeline_terrain::lerp;

use super::land::style_label;
use super::layers;
use crate::command::{Command, Commands};
use crate::tools::{Check, Dress, Item, Options, Tool, Tools, Touch, VisibleLand};
use crate::widgets::{degrees, length_slider, optional, optional_height, picker, slider, typed_text};

const SURFACES: [Texture; 4] = [Texture::Road, Texture::Dirt, Texture::Stone, Texture::Brick];
const RISE_M: RangeInclusive<f32> = limits::STEP_M;

/// What a number starts at when its box is ticked.
struct Usual {
    height_m: f32,
    rise_m: f32,
}

pub(super) fn of_tool(ui: &mut Ui, tools: &mut Tools, history: &mut History, commands: &mut Commands) {
    let (tool, settings) = (tools.current(), history.document().sketch.settings);
    if let Some((mut width_m, widths_m)) = tools.width_m(&settings).zip(tools.widths_m(tool, &settings))
        && width(ui, tool, &mut width_m, widths_m)
    {
        tools.set_width(width_m, &settings);
    }
    let width_m = tools.width_m(&settings).unwrap_or_default();
    let rise_m = match tool {
        Tool::Brush(kind) => usual_rise_m(
            &Options::stroke(*tools.options(), kind, Vec2::ZERO).with_width(width_m, &settings),
            &settings,
        ),
        Tool::Retouch(touch) => touch.usual_rise_m(width_m),
        _ => 0.0,
    };
    let share = height_of(tool).map_or(0.0, |(share, _)| share);
    let usual = Usual { height_m: lerp(settings.sea_level_m, settings.peak_height_m(), share), rise_m };
    let mut options = *tools.options();
    numbers(ui, tool, &mut options, &usual, history, &mut tools.check);
    *tools.options() = options;
    match tool {
        Tool::Brush(StrokeKind::Stamp) => {
            if tools.stamp.is_none() {
                ui.weak("It has no heightmap yet.");
            }
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 3.0;
                ui.spacing_mut().button_padding.x = 5.0;
                [Command::LoadStamp, Command::StampReference].map(|command| commands.button(ui, command))
            });
        }
        Tool::Brush(StrokeKind::Region) => places(ui, commands),
        Tool::Brush(kind) if !kind.is_dotted() => {
            slider(
                ui,
                "Steadying",
                "How much of the hand's shake is taken out.",
                Slider::new(&mut tools.smoothing, 0.0..=1.0),
            );
        }
        Tool::Ruler | Tool::Reach => _ = ui.weak(Command::Pick(tool).tooltip()),
        _ => {}
    }
}

pub(super) fn of_selection(
    ui: &mut Ui,
    tools: &mut Tools,
    history: &mut History,
    seen: Option<VisibleLand<'_>>,
    commands: &mut Commands,
) {
    let (document, items): (_, Vec<_>) =
        (history.document(), tools.selection.items(history.document()).collect());
    let Some(&first) = items.last() else {
        ui.weak("Click anything that is drawn or brushed, or drag a box around several.");
        return;
    };
    let (tool, settings, line, was) =
        (first.tool(document), document.sketch.settings, first.line(document), first.options(document));
    let (mut width_m, is_sized) =
        (first.width_m(document).unwrap_or(line.across_m(&settings)), first.width_m(document).is_some());
    if let Some(widths_m) = tools.widths_m(tool, &settings)
        && ui.add_enabled_ui(is_sized, |ui| width(ui, tool, &mut width_m, widths_m)).inner
    {
        let alike =
            items.iter().filter(|&item| std::mem::discriminant(item) == std::mem::discriminant(&first));
        alike.for_each(|item| item.set_width(width_m, history.edit()));
    }
    let land_m = line.points.iter().filter_map(|point| Some(seen?.height_m(point.position)));
    let rise_m = match tool {
        Tool::Retouch(touch) => touch.usual_rise_m(width_m),
        _ => usual_rise_m(&line, &settings),
    };
    let (usual, mut options) = (Usual { height_m: land_m.reduce(f32::max).unwrap_or_default(), rise_m }, was);
    numbers(ui, tool, &mut options, &usual, history, &mut tools.check);
    // Removing a layer takes its paint out of the list.
    let items: Vec<_> = tools.selection.items(history.document()).collect();
    for &item in items.iter().filter(|_| options != was) {
        if item.tool(history.document()) == tool {
            item.set_options(item.options(history.document()).changed_as([was, options]), history.edit());
        }
    }
    if tool == Tool::Brush(StrokeKind::Region) {
        places(ui, commands);
    }
    if let [item] = items[..] {
        name(ui, item, history);
    }
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        [Command::Duplicate, Command::SmoothStrokes, Command::Delete]
            .map(|command| commands.button(ui, command))
    });
}

fn places(ui: &mut Ui, commands: &mut Commands) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 3.0;
        [Command::LikePlace, Command::LikeReference].map(|command| commands.button(ui, command))
    });
}

/// It takes effect when the field is left, so that a name is one step to undo.
fn name(ui: &mut Ui, item: Item, history: &mut History) {
    let own = item.tag(history.document()).name.clone().unwrap_or_default();
    let hint = Command::Pick(item.tool(history.document())).label();
    let id = egui::Id::unique(("name", item.number(history.document())));
    if let Some(typed) = typed_text(ui, "Name", id, &own, |text| {
        TextEdit::singleline(text).hint_text(hint).char_limit(limits::NAME_LETTERS)
    }) {
        item.tag_mut(history.edit()).name = (!typed.is_empty()).then(|| typed.into());
    }
}

fn width(ui: &mut Ui, tool: Tool, width_m: &mut f32, usual_m: RangeInclusive<f32>) -> bool {
    let (label, tooltip) = match tool {
        Tool::Brush(StrokeKind::Region) => ("Border", "How wide the change from the land around is."),
        Tool::Brush(StrokeKind::Cliff | StrokeKind::SeaCliff) => {
            ("Width", "How far the high ground reaches behind the face.")
        }
        Tool::Brush(kind) if kind.is_area() => {
            ("Width", "How wide a click makes it. A loop is as wide as it is drawn.")
        }
        _ => ("Width", "How wide it is. Zoom in to draw smaller things."),
    };
    length_slider(ui, label, tooltip, width_m, usual_m)
}

fn usual_rise_m(stroke: &Stroke, settings: &Settings) -> f32 {
    let rise_m =
        if stroke.kind.is_relief() { stroke.rise_on_m(settings) } else { 0.15 * stroke.width_on_m(settings) };
    rise_m.ceil().min(5000.0)
}

/// The usual share of the tallest peak, and a tooltip, if the tool takes a height.
fn height_of(tool: Tool) -> Option<(f32, &'static str)> {
    Some(match tool {
        Tool::Brush(StrokeKind::Peak) => (1.0, "The height of the summit."),
        Tool::Brush(StrokeKind::Ridge) => (0.75, "The height of the crest."),
        Tool::Brush(StrokeKind::River) => (0.25, "The height where you begin the river."),
        Tool::Brush(StrokeKind::Basin | StrokeKind::Lake) => {
            (0.15, "The height of the level ground or lake.")
        }
        Tool::Brush(StrokeKind::Plateau) => (0.4, "The height of the top."),
        Tool::Brush(StrokeKind::Volcano) => (1.0, "The height of the rim."),
        Tool::Retouch(Touch::Flatten) => (0.15, "The height to level to. Automatic is where you press."),
        Tool::Retouch(Touch::Ramp) => (0.15, "The height of its start. Automatic is where you press."),
        _ => return None,
    })
}

/// A label, a tooltip and what is allowed, if the tool takes a rise.
fn rise_of(tool: Tool) -> Option<(&'static str, &'static str, RangeInclusive<f32>)> {
    let over_ground = "Its height over the ground around it.";
    Some(match tool {
        Tool::Brush(StrokeKind::Beach) => return None,
        Tool::Brush(StrokeKind::Stamp) => {
            ("Set rise", "From its lowest to its highest. Automatic keeps its slopes.", RISE_M)
        }
        Tool::Brush(kind) if kind.is_crest() => ("Set rise", over_ground, limits::HEIGHT_M),
        Tool::Brush(kind) if kind.is_relief() => ("Set rise", over_ground, RISE_M),
        Tool::Retouch(Touch::Raise) => ("Set rise", "How far each stroke lifts the land.", RISE_M),
        Tool::Retouch(Touch::Lower) => ("Set depth", "How far each stroke sinks the land.", RISE_M),
        Tool::Retouch(Touch::Terrace) => ("Set step", "From one terrace to the next.", RISE_M),
        Tool::Retouch(Touch::Ramp) => {
            ("Set rise", "From its start to its end. Automatic meets the land.", limits::HEIGHT_M)
        }
        _ => return None,
    })
}

fn numbers(
    ui: &mut Ui,
    tool: Tool,
    options: &mut Options,
    usual: &Usual,
    history: &mut History,
    check: &mut Option<Check>,
) {
    if let Some((_, tooltip)) = height_of(tool) {
        let usual_m = usual.height_m.round().clamp(*limits::HEIGHT_M.start(), *limits::HEIGHT_M.end());
        optional_height(ui, "Set height", tooltip, &mut options.height_m, usual_m, limits::HEIGHT_M);
    }
    if let Some((label, tooltip, allowed_m)) = rise_of(tool) {
        let counts = options.height_m.is_none() || tool == Tool::Retouch(Touch::Ramp);
        ui.add_enabled_ui(counts, |ui| {
            optional_height(ui, label, tooltip, &mut options.rise_m, usual.rise_m, allowed_m)
        });
    }
    match tool {
        Tool::Brush(StrokeKind::Dunes) => {
            slider(
                ui,
                "Wind from",
                "Its bearing, clockwise from north.",
                degrees(&mut options.bearing_deg, 0.0..=360.0),
            );
        }
        Tool::Brush(StrokeKind::Stamp) => {
            _ = slider(ui, "Turn", "Clockwise.", degrees(&mut options.bearing_deg, 0.0..=360.0))
        }
        Tool::Brush(StrokeKind::Region) => {
            country(ui, &mut options.country, history.document().sketch.settings.ruggedness)
        }
        Tool::Dress(Dress::Road) => road(ui, options),
        Tool::Dress(Dress::Forest) => {
            let species: Vec<_> = [None].into_iter().chain(Species::ALL.map(Some)).collect();
            picker(ui, "Species", &mut options.species, &species, |it| it.map_or("mixed", Species::name));
            let usual = Forest::natural_trees_per_hectare(history.document().extent_m());
            optional(
                ui,
                "Set trees",
                "How many stand on a hectare.",
                &mut options.trees_per_hectare,
                usual,
                |count| {
                    DragValue::new(count)
                        .range(limits::TREES_PER_HECTARE)
                        .suffix(" per ha")
                        .update_while_editing(false)
                },
            );
        }
        Tool::Dress(Dress::Town) => {
            optional(
                ui,
                "Set houses",
                "How many it has, if there is gentle ground for them.",
                &mut options.houses,
                20.0,
                |houses| {
                    DragValue::new(houses).range(1.0..=10_000.0).max_decimals(0).update_while_editing(false)
                },
            );
        }
        Tool::Retouch(touch) if touch != Touch::Lock => {
            slider(
                ui,
                "Strength",
                "How much of its effect it has.",
                Slider::new(&mut options.strength, 0.0..=1.0),
            );
            slider(
                ui,
                "Falloff",
                "From a hard edge to a soft one.",
                Slider::new(&mut options.falloff, 0.0..=1.0),
            );
            if touch == Touch::Paint {
                layers::show(ui, &mut options.layer, history, check);
            }
        }
        _ => {}
    }
}

fn country(ui: &mut Ui, Country { style, ruggedness, like, climate }: &mut Country, usual: f32) {
    let styles: Vec<_> = [None].into_iter().chain(Style::ALL.map(Some)).collect();
    picker(ui, "Its style", style, &styles, |style| style.map_or("As the map", style_label));
    super::land::likeness(ui, like);
    let climates: Vec<_> = [None].into_iter().chain(Climate::ALL.map(Some)).collect();
    picker(ui, "Climate", climate, &climates, |climate| {
        climate.map_or("By style", crate::words::climate_label)
    });
    optional(ui, "Set ruggedness", "From 0, worn smooth, to 1, jagged.", ruggedness, usual, |ruggedness| {
        DragValue::new(ruggedness).range(0.0..=1.0).speed(0.01).fixed_decimals(2)
    });
}

fn road(ui: &mut Ui, options: &mut Options) {
    let name = |surface| match surface {
        Texture::Road => "Asphalt",
        Texture::Dirt => "Dirt",
        Texture::Stone => "Stone",
        Texture::Brick => "Brick",
        _ => "Other",
    };
    picker(ui, "Surface", &mut options.surface, &SURFACES, name);
    let tooltip = "The steepest that it may climb. Where its line is steeper, it looks for switchbacks.";
    optional(ui, "Set grade", tooltip, &mut options.steepest_grade, 0.15, |grade| {
        let share = |text: &str| {
            text.trim()
                .trim_end_matches('%')
                .trim()
                .parse()
                .ok()
                .map(|it: f64| it / 100.0)
                .filter(|it| it.is_finite())
        };
        let field =
            DragValue::new(grade).range(limits::GRADE).speed(0.002).suffix("%").update_while_editing(false);
        field.custom_formatter(|grade, _| format!("{:.0}", 100.0 * grade)).custom_parser(share)
    });
}
