//! Exporting: a preset, a size and a path.

use std::path::Path;

use egui::{Button, DragValue, Ui};
use glam::Vec2;
use ridgeline_document::Document;
use ridgeline_formats::{EXPORT_SAMPLES, Export, ExportFormat, Extra, Fit, Preset, TILED_SAMPLES, extension};
use ridgeline_terrain::size_for;

use super::{PathDialog, Purpose, Reply, choices};
use crate::words::sentence;

/// Offered for any program that takes any size.
const USUAL_SAMPLES: [usize; 5] = [513, 1025, 2049, 4097, 8193];
/// An engine's sizes below this are too small to offer.
const LEAST_OFFERED_SAMPLES: usize = 500;

/// An export as the user set it up, which one key repeats.
#[derive(Clone)]
pub(crate) struct ExportSetup {
    pub(crate) export: Export,
    /// Along the whole map's longer side.
    pub(crate) samples: usize,
}

impl ExportSetup {
    pub(crate) fn new(path: &Path) -> Self {
        Self { export: Export::new(path, None), samples: USUAL_SAMPLES[1] }
    }
}

pub(crate) struct ExportDialog {
    setup: ExportSetup,
    extent_m: Vec2,
    has_reference: bool,
    pub(super) path: PathDialog,
}

impl ExportDialog {
    pub(crate) fn new(ctx: &egui::Context, setup: ExportSetup, document: &Document) -> Self {
        let extension = extension_in(&setup.export.path, ExportFormat::EXTENSIONS).unwrap_or("png");
        let path = PathDialog::new(ctx, Purpose::Export(extension), &setup.export.path);
        Self { setup, extent_m: document.extent_m(), has_reference: document.reference.is_some(), path }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Reply> {
        ui.heading("Export");
        if self.has_reference {
            let warning = "The reference is not exported. To make it your land, choose Edit this map.";
            ui.colored_label(ui.visuals().warn_fg_color, warning);
        }
        self.preset(ui);
        self.size(ui);
        self.format(ui);
        self.simplification(ui);
        egui::CollapsingHeader::new("Maps and tiles")
            .show(ui, |ui| maps_and_tiles(ui, &mut self.setup.export));

        let wanted = size_for(self.extent_m, self.setup.samples);
        let to = |path: &Path| {
            let mut export = Export { path: path.into(), ..self.setup.export.clone() };
            export.is_eight_bit &=
                export.preset.is_none() && matches!(ExportFormat::of(path), Some(ExportFormat::Png));
            export.mesh_error_m = export.mesh_error_m.filter(|_| export.has_meshes());
            export
        };
        let about = describe(&to(&self.path.typed()), wanted, self.extent_m);
        let files_at = |path: &Path| {
            let export = to(path);
            export.size_near(wanted).map_err(sentence)?;
            export.check_files().map_err(sentence)?;
            Ok(export.files())
        };
        match self.path.ask(ui, &about, files_at)? {
            Reply::Path(_, path) => {
                Some(Reply::Export(ExportSetup { export: to(&path), samples: self.setup.samples }))
            }
            other => Some(other),
        }
    }

    fn preset(&mut self, ui: &mut Ui) {
        let mut preset = self.setup.export.preset;
        choices(ui, "For", |ui| {
            ui.selectable_value(&mut preset, None, "Any program");
            for engine in Preset::ALL {
                ui.selectable_value(&mut preset, Some(engine), engine.title());
            }
        });
        if preset != self.setup.export.preset {
            let extension = preset.map_or("png", |preset| preset.extensions()[0]);
            self.path.set_extension(extension);
            let Export { path, painting, mesh_error_m, .. } = self.setup.export.clone();
            let export =
                Export { painting, mesh_error_m, ..Export::new(path.with_extension(extension), preset) };
            let offered = offered_samples(&export);
            // The size that suits an engine depends on the map only for Godot.
            let wanted = if preset == Some(Preset::Godot) {
                export.usual_samples(self.extent_m)
            } else {
                self.setup.samples
            };
            let nearest = offered.iter().min_by_key(|samples| (samples.abs_diff(wanted) / 2, **samples));
            self.setup = ExportSetup { export, samples: nearest.copied().unwrap_or(self.setup.samples) };
        }
    }

    fn size(&mut self, ui: &mut Ui) {
        let ExportSetup { export, samples } = &mut self.setup;
        choices(ui, "Size", |ui| {
            for offered in offered_samples(export) {
                ui.selectable_value(samples, offered, offered.to_string());
            }
            if export.takes_any_shape() {
                ui.weak(" or ");
                ui.add(DragValue::new(samples).range(TILED_SAMPLES)).accessible_name("Size");
            }
        });
        // A size that no one file holds brings its tiles with it.
        if export.takes_any_shape() {
            for (tiles, samples) in export.tiles.iter_mut().zip(size_for(self.extent_m, *samples)) {
                *tiles = (samples - 1).div_ceil(EXPORT_SAMPLES.end() - 1).max(*tiles);
            }
        }
    }

    fn simplification(&mut self, ui: &mut Ui) {
        let export = &mut self.setup.export;
        if !(Export { path: self.path.typed(), ..export.clone() }).has_meshes() {
            return;
        }
        let usual_m = Export::usual_mesh_error_m(self.extent_m);
        choices(ui, "Mesh", |ui| {
            let is_scene = ExportFormat::of(&self.path.typed()).is_none_or(|format| !format.is_mesh());
            let mut is_simplified = is_scene || export.mesh_error_m.is_some();
            if is_scene {
                ui.label("Simplified to within");
            } else if ui.checkbox(&mut is_simplified, "Simplified to within").changed() {
                export.mesh_error_m = is_simplified.then_some(usual_m);
            }
            ui.add_space(4.0);
            let mut error_m = export.mesh_error_m.unwrap_or(usual_m);
            let field = DragValue::new(&mut error_m).range(Export::MESH_ERRORS_M).speed(0.01).suffix(" m");
            let field = ui.add_enabled(is_simplified, field).accessible_name("Mesh error");
            if field.on_hover_text("How far its triangles may stray from the heights.").changed() {
                export.mesh_error_m = Some(error_m);
            }
        });
    }

    fn format(&mut self, ui: &mut Ui) {
        let extensions = self.setup.export.preset.map_or(ExportFormat::EXTENSIONS, Preset::extensions);
        let current = extension_in(&self.path.typed(), extensions);
        choices(ui, "Format", |ui| {
            for &extension in extensions {
                let holds = ExportFormat::of(&Path::new("map").with_extension(extension));
                let button = ui.add(Button::selectable(current == Some(extension), extension));
                if button.on_hover_text(holds.map_or("", ExportFormat::description)).clicked() {
                    self.path.set_extension(extension);
                }
            }
        });
        if self.setup.export.preset.is_some_and(Preset::has_fixed_world) {
            choices(ui, "Heights", |ui| {
                for (fit, label, tooltip) in [
                    (
                        Fit::IfNeeded,
                        "Fit if needed",
                        "Lower and squeeze the land only if the game would clip it.",
                    ),
                    (
                        Fit::Always,
                        "Always lower",
                        "Lower the land to the game's floor, and squeeze it if need be.",
                    ),
                    (
                        Fit::Clip,
                        "Keep and clip",
                        "Keep true heights, and cut off what is past the game's range.",
                    ),
                ] {
                    ui.selectable_value(&mut self.setup.export.fit, fit, label).on_hover_text(tooltip);
                }
            });
        }
    }
}

/// An engine's own sizes, and then the larger maps that its largest makes in the export's tiles.
fn offered_samples(export: &Export) -> Vec<usize> {
    let sides = export.preset.map(Preset::sides).filter(|sides| !sides.is_empty()).unwrap_or(&USUAL_SAMPLES);
    let mut offered: Vec<_> = sides.iter().copied().filter(|&side| side >= LEAST_OFFERED_SAMPLES).collect();
    for wanted in [2, 4].map(|times| times * (EXPORT_SAMPLES.end() - 1) + 1) {
        let tiled = export.size_near([wanted; 2]).map_or(0, |[columns, rows]| columns.max(rows));
        if offered.last().is_some_and(|&largest| tiled > largest) {
            offered.push(tiled);
        }
    }
    offered
}

fn extension_in(path: &Path, extensions: &[&'static str]) -> Option<&'static str> {
    extensions.iter().copied().find(|&known| known == extension(path))
}

fn maps_and_tiles(ui: &mut Ui, export: &mut Export) {
    egui::Grid::new("extras").show(ui, |ui| {
        for row in Extra::ALL.chunks(4) {
            for &extra in row {
                let mut is_wanted = export.extras.contains(&extra);
                let label = sentence(extra.name());
                if ui
                    .checkbox(&mut is_wanted, label.trim_end_matches('.'))
                    .on_hover_text(extra.description())
                    .changed()
                {
                    export.extras.retain(|&other| other != extra);
                    export.extras.extend(is_wanted.then_some(extra));
                }
            }
            ui.end_row();
        }
    });
    ui.horizontal(|ui| {
        if !export.preset.is_some_and(Preset::has_fixed_world) {
            ui.label("Tiles");
            for (count, way) in export.tiles.iter_mut().zip([" across", " down"]) {
                let tiles = DragValue::new(count).range(Export::TILES).speed(0.05).suffix(way);
                ui.add(tiles).accessible_name(format!("Tiles{way}"));
            }
        }
        if export.preset.is_none() {
            ui.checkbox(&mut export.is_eight_bit, "8-bit PNG")
                .on_hover_text("Only 256 heights, which shows terraces.");
        }
    });
}

/// What pressing the button would write.
fn describe(export: &Export, wanted: [usize; 2], extent_m: Vec2) -> String {
    export.tiling_near(wanted).map_or_else(sentence, |tiling| {
        let (size, [columns, rows]) = (tiling.size(), tiling.tile_size);
        let cell_m = extent_m.max_element() / (size[0].max(size[1]) - 1) as f32;
        let tiles = match export.tiles[0] * export.tiles[1] {
            1 => String::new(),
            count => format!("{count} tiles of "),
        };
        let files = match export.files().len() {
            1 => String::new(),
            count => format!(", in {count} files"),
        };
        format!("{tiles}{columns} × {rows} samples, {cell_m:.2} m apart{files}.")
    })
}
