//! The settings that hold for the whole map.

use egui::{Slider, Ui};
use glam::Vec2;
use ridgeline_document::{Document, Ground, History, Settings, Style, limits};
use ridgeline_project::height_range_m;
use ridgeline_terrain::{Erosion, Likeness};

use crate::command::{Command, Commands};
use crate::theme::section;
use crate::widgets::{at_right, kilometres, metres, optional_height, picker, row, slider};

pub(super) fn show(ui: &mut Ui, history: &mut History, commands: &mut Commands) {
    let Document { sketch, frame, .. } = history.document();
    let (was, mut settings) = (sketch.settings, sketch.settings);
    generation(ui, &mut settings, frame.map(|frame| frame.extent_m), sketch.base.is_none(), commands);
    if settings != was && settings.check().is_ok() {
        if settings.extent_m != was.extent_m {
            history.edit().resize(settings.extent_m);
        }
        history.edit().sketch.settings = settings;
    }
    ui.separator();
    erosion(ui, history);
}

pub(super) fn height_range(ui: &mut Ui, history: &mut History, ground: &Ground) {
    let was_m =
        history.document().height_range_m.unwrap_or_else(|| height_range_m(history.document(), ground));
    let [mut black_m, mut white_m] = was_m;
    let tooltip =
        "The heights of black and white in an engine's heightmap. They stay as they are while you edit.";
    row(ui, "Engine range", |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.add(metres(&mut white_m, was_m[0] + 1.0..=f32::MAX))
            .on_hover_text(tooltip)
            .accessible_name("Height of white");
        ui.add(metres(&mut black_m, f32::MIN..=was_m[1] - 1.0))
            .on_hover_text(tooltip)
            .accessible_name("Height of black");
    });
    if [black_m, white_m] != was_m {
        history.edit().height_range_m = Some([black_m, white_m]);
    }
}

fn generation(
    ui: &mut Ui,
    settings: &mut Settings,
    mut framed_m: Option<Vec2>,
    may_resize: bool,
    commands: &mut Commands,
) {
    ui.horizontal(|ui| {
        section(ui, "Land");
        at_right(ui, |ui| ui.weak(format!("seed {}", settings.seed)));
    });
    picker(ui, "Style", &mut settings.style, &Style::ALL, style_label);
    likeness(ui, &mut settings.like);
    let ruggedness = Slider::new(&mut settings.ruggedness, 0.0..=1.0);
    slider(ui, "Ruggedness", "From worn smooth to jagged. Real land is 0.5.", ruggedness);
    tallest_peak(ui, settings);
    row(ui, "Sea level", |ui| {
        let highest_m = settings.tallest_peak_m.map_or(*limits::HEIGHT_M.end(), |peak_m| peak_m - 1.0);
        ui.add(metres(&mut settings.sea_level_m, *limits::HEIGHT_M.start()..=highest_m));
    });
    // A survey has the size that it was measured at, and a frame has a tool of its own.
    ui.add_enabled_ui(may_resize && framed_m.is_none(), |ui| {
        let extent_m = framed_m.as_mut().unwrap_or(&mut settings.extent_m);
        row(ui, "Map size", |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.add(kilometres(&mut extent_m.y)).accessible_name("Map height");
            ui.weak("×");
            ui.add(kilometres(&mut extent_m.x)).accessible_name("Map width");
        });
    });
    ui.horizontal(|ui| {
        commands.button(ui, Command::NewSeed);
        commands.button(ui, Command::ToggleSeeds);
    });
}

/// Shows only while there is one.
pub(super) fn likeness(ui: &mut Ui, like: &mut Option<Likeness>) {
    if like.is_some() {
        row(ui, "Like a place", |ui| {
            if ui.button("Forget").on_hover_text("Go back to the style's own valleys and slopes.").clicked() {
                *like = None;
            }
        });
    }
}

fn erosion(ui: &mut Ui, history: &mut History) {
    section(ui, "Erosion");
    let mut erosion = history.document().erosion;
    for (label, tooltip, strength) in [
        ("Thermal", "Steep ground crumbles, and slides into even slopes.", &mut erosion.thermal),
        (
            "Hydraulic",
            "Rain deepens the valleys, and leaves their soil on the plains.",
            &mut erosion.hydraulic,
        ),
    ] {
        slider(ui, label, tooltip, Slider::new(strength, Erosion::STRENGTHS));
    }
    if erosion != history.document().erosion {
        history.edit().erosion = erosion;
    }
}

pub(super) fn style_label(style: Style) -> &'static str {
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
