//! Asking for what a heightmap's file leaves unsaid.

use std::path::PathBuf;

use egui::{DragValue, Ui};
use ridgeline_document::limits;
use ridgeline_formats::{
    ByteOrder, Encoding, Hints, IMPORT_SAMPLES, Map, Note, ReadError, Unit, read_map_with,
};

use super::{Reply, choices, confirm_or_cancel, metres_row};
use crate::widgets::metres;
use crate::words::{file_name, sentence};

/// A file, and an answer to each thing that it leaves open. They start as the reader's guesses.
#[derive(Clone)]
pub(crate) struct Import {
    pub(crate) path: PathBuf,
    hints: Hints,
    /// The sizes that a raw file's length allows.
    sizes: Vec<[usize; 2]>,
    /// The heights of black and of white.
    range_m: Option<[f32; 2]>,
    guessed_range_m: Option<[f32; 2]>,
    extent_m: f32,
    smooths: Option<bool>,
    about: String,
}

impl Import {
    /// The questions that `map` raises, if any.
    pub(crate) fn of(path: PathBuf, map: &Map, sizes: Vec<[usize; 2]>) -> Option<Self> {
        let range_m = map.range_m().filter(|_| map.takes_a_range());
        let mut import = Self {
            path,
            hints: Hints::default(),
            sizes,
            range_m,
            guessed_range_m: range_m,
            extent_m: map.extent_m(),
            smooths: None,
            about: "The file does not say what its scale is.".into(),
        };
        let notes = map.notes();
        for note in &notes {
            match *note {
                Note::Raw(size, _) => import.hints.raw_size = Some(size),
                Note::Decoded(encoding) => import.hints.encoding = Some(encoding),
                Note::Coloured => import.hints.encoding = Some(Encoding::Grey),
                Note::EightBit => import.smooths = Some(true),
                Note::ScaledByReadme(_) => {
                    import.about = "The scale is that of its terrain.party README.".into()
                }
                Note::AssumedMetres => import.about = sentence(note),
                Note::AssumedExtent(_) | Note::AssumedRange(_) | Note::FilledVoids(_) => {}
            }
        }
        if !import.sizes.is_empty() {
            import.about =
                "It has no header and is no square. Check its size, and that it is not cut short.".into();
        } else if map.unit() == Unit::Metres
            && !notes.iter().any(|note| matches!(note, Note::AssumedExtent(_)))
        {
            import.about = "The file gives its own scale.".into();
        }
        notes.iter().any(|note| !matches!(note, Note::FilledVoids(_))).then_some(import)
    }

    pub(crate) fn read(&self) -> Result<Map, ReadError> {
        let mut map = read_map_with(&self.path, self.hints)?.with_extent_m(self.extent_m);
        // Another byte order may need another guess.
        if let Some(range_m) = self.range_m.filter(|_| self.range_m != self.guessed_range_m) {
            map = map.with_range_m(range_m);
        }
        Ok(if self.smooths == Some(true) { map.smoothed() } else { map })
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Reply> {
        ui.heading(format!("Import {}", file_name(&self.path)));
        ui.weak(&self.about);
        self.layout(ui);
        metres_row(ui, "Longer side", metres(&mut self.extent_m, limits::EXTENT_M).speed(50.0));
        let is_packed = self.hints.encoding.is_some_and(|encoding| encoding != Encoding::Grey);
        if let Some([black_m, white_m]) = self.range_m.as_mut().filter(|_| !is_packed) {
            metres_row(ui, "Height of black", metres(black_m, limits::HEIGHT_M));
            metres_row(ui, "Height of white", metres(white_m, limits::HEIGHT_M));
        }
        if let Some(smooths) = &mut self.smooths {
            ui.colored_label(ui.visuals().warn_fg_color, "It has only 8 bits, so its slopes are terraced.");
            ui.checkbox(smooths, "Smooth the terraces");
        }
        let is_valid = is_packed || self.range_m.is_none_or(|[black_m, white_m]| black_m < white_m);
        if !is_valid {
            ui.colored_label(ui.visuals().error_fg_color, "White must be higher than black.");
        }
        confirm_or_cancel(ui, "Import", is_valid.then(|| Reply::Import(self.clone())))
    }

    fn layout(&mut self, ui: &mut Ui) {
        if let Some(encoding) = &mut self.hints.encoding {
            choices(ui, "Colours", |ui| {
                for (choice, label) in
                    Encoding::ALL.into_iter().zip(["Brightness", "Terrarium", "Terrain-RGB"])
                {
                    ui.selectable_value(encoding, choice, label);
                }
            });
        }
        let Some(size) = &mut self.hints.raw_size else { return };
        choices(ui, "Size", |ui| {
            for (side, name) in size.iter_mut().zip(["Columns", "Rows"]) {
                ui.add(DragValue::new(side).range(IMPORT_SAMPLES)).accessible_name(name);
            }
            for &fit @ [columns, rows] in &self.sizes {
                ui.selectable_value(size, fit, format!("{columns} × {rows}"));
            }
        });
        choices(ui, "Bytes", |ui| {
            let orders = [None, Some(ByteOrder::Little), Some(ByteOrder::Big)];
            for (order, label) in
                orders.into_iter().zip(["The smoother order", "Little-endian", "Big-endian"])
            {
                ui.selectable_value(&mut self.hints.byte_order, order, label);
            }
        });
    }
}
