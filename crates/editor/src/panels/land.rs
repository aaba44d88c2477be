//! The settings that hold for the whole map.

use egui::{Slider, Ui};
use ridgeline_document::{History, Settings, Style, limits};
use ridgeline_terrain::Erosion;

use crate::command::{Command, Commands};
use crate::theme::section;
use crate::widgets::{at_right, kilometres, metres, optional_height, picker, row, slider};

pub(super) fn show(ui: &mut Ui, history: &mut History, commands: &mut Commands) {
    let sketch = &history.document().sketch;
    let mut settings = sketch.settings;
    generation(ui, &mut settings, sketch.base.is_none(), commands);
    if settings != sketch.settings && settings.check().is_ok() {
        history.edit().sketch.settings = settings;
    }
    ui.separator();
    erosion(ui, history);
}

fn generation(ui: &mut Ui, settings: &mut Settings, may_resize: bool, commands: &mut Commands) {
    ui.horizontal(|ui| {
        section(ui, "Land");
        at_right(ui, |ui| ui.weak(format!("seed {}", settings.seed)));
    });
    picker(ui, "Style", &mut settings.style, &Style::ALL, style_label);
    let ruggedness = Slider::new(&mut settings.ruggedness, 0.0..=1.0);
    slider(ui, "Ruggedness", "From worn smooth to jagged. Real land is 0.5.", ruggedness);
    tallest_peak(ui, settings);
    row(ui, "Sea level", |ui| {
        let highest_m = settings.tallest_peak_m.map_or(*limits::HEIGHT_M.end(), |peak_m| peak_m - 1.0);
        ui.add(metres(&mut settings.sea_level_m, *limits::HEIGHT_M.start()..=highest_m));
    });
    // A survey has the size that it was measured at.
    ui.add_enabled_ui(may_resize, |ui| {
        row(ui, "Map size", |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.add(kilometres(&mut settings.extent_m.y)).accessible_name("Map height");
            ui.weak("×");
            ui.add(kilometres(&mut settings.extent_m.x)).accessible_name("Map width");
        });
    });
    ui.horizontal(|ui| {
        commands.button(ui, Command::NewSeed);
        commands.button(ui, Command::ToggleSeeds);
    });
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
