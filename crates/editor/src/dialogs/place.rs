//! Choosing a place on the Earth.

use std::path::{Path, PathBuf};

use egui::{Key, TextEdit, Ui};
use ridgeline_project::{Location, Place, TileSource};
use serde::{Deserialize, Serialize};

use super::{Reply, buttons, cancel_button, default_button, metres_row, select_all};
use crate::preferences::{recall, remember};
use crate::widgets::{metres, row};
use crate::words::sentence;

/// What `places.json` keeps from one run to the next.
#[derive(Serialize, Deserialize)]
#[serde(default)]
struct PlaceSettings {
    centre: String,
    width_m: f32,
    /// Empty for the usual one.
    address: String,
    cache: Option<PathBuf>,
}

impl Default for PlaceSettings {
    fn default() -> Self {
        Self { centre: "45.976, 7.658".into(), width_m: 16_000.0, address: String::new(), cache: None }
    }
}

pub(crate) struct PlaceDialog {
    settings: PlaceSettings,
    file: PathBuf,
    usual: TileSource,
    pub(super) has_been_shown: bool,
}

impl PlaceDialog {
    pub(crate) fn new(settings_folder: &Path) -> Self {
        let file = settings_folder.join("places.json");
        let mut settings: PlaceSettings = recall(&file);
        settings.width_m = settings.width_m.clamp(*Place::WIDTHS_M.start(), *Place::WIDTHS_M.end());
        Self { settings, file, usual: TileSource::default(), has_been_shown: false }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Reply> {
        ui.heading("Open a place");
        let mut entered = false;
        row(ui, "Latitude, longitude", |ui| {
            let field = TextEdit::singleline(&mut self.settings.centre)
                .desired_width(240.0)
                .return_key(None)
                .show(ui);
            entered = field.response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if !self.has_been_shown && !ui.is_sizing_pass() {
                self.has_been_shown = true;
                select_all(ui, field, &self.settings.centre);
            }
        });
        metres_row(ui, "Width", metres(&mut self.settings.width_m, Place::WIDTHS_M).speed(50.0));
        egui::CollapsingHeader::new("Tile server").show(ui, |ui| {
            let field = TextEdit::singleline(&mut self.settings.address).hint_text(&self.usual.address);
            ui.add(field.desired_width(f32::INFINITY)).accessible_name("Tile address");
        });

        let choice = self.choice();
        match &choice {
            Ok((Place { centre, .. }, source, host)) if !source.is_mapzen() => {
                ui.weak(format!("Downloads the ground around {centre} from {host}. See its terms for the credit to give."))
            }
            Ok((Place { centre, .. }, _, host)) => ui.weak(format!(
                "Downloads the ground around {centre} from {host}. It comes from Mapzen's Terrain Tiles, with \
                 data from the USGS, NOAA and others, whose credit stays with the project and its exports."
            )),
            Err(objection) => ui.colored_label(ui.visuals().error_fg_color, objection),
        };
        let (confirmed, cancel) = buttons(ui, |ui| {
            (ui.add_enabled_ui(choice.is_ok(), |ui| default_button(ui, "Open")).inner, cancel_button(ui))
        });
        cancel.or_else(|| {
            let (place, source, _) = choice.ok().filter(|_| confirmed || entered)?;
            remember(&self.settings, &self.file);
            Some(Reply::Place(place, source))
        })
    }

    /// The place, where its tiles come from, and that server's name.
    fn choice(&self) -> Result<(Place, TileSource, String), String> {
        let PlaceSettings { centre, width_m, address, cache } = &self.settings;
        let centre: Location = centre.parse().map_err(sentence)?;
        let source = TileSource {
            address: if address.trim().is_empty() { &self.usual.address } else { address }.clone(),
            cache: cache.as_ref().unwrap_or(&self.usual.cache).clone(),
            ..self.usual
        };
        let host = source.host().map_err(sentence)?;
        Ok((Place { centre, width_m: *width_m }, source, host))
    }
}
