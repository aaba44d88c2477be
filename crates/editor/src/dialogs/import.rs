//! Asking for what a heightmap's file leaves unsaid.

use std::path::PathBuf;

use egui::{DragValue, Ui};
use ridgeline_document::limits;
use ridgeline_formats::{
    ByteOrder, Encoding, Hints, IMPORT_SAMPLES, LengthUnit, Map, MapUnit, NoData, Note, Question, ReadError,
    SampleType, Unit, read_tiles,
};

use super::{Reply, choices, confirm_or_cancel, metres_row};
use crate::widgets::{metres, picker};
use crate::words::{file_name, sentence};

/// A map's files, and an answer to each thing that they leave open.
#[derive(Clone)]
pub(crate) struct Import {
    pub(crate) paths: Vec<PathBuf>,
    /// The reader's guesses, which the answers start as. Only an answer that differs overrules the file.
    guessed: Answers,
    answers: Answers,
    /// The sizes that a raw file's length allows.
    sizes: Vec<[usize; 2]>,
    /// What was assumed or found, and what is in doubt.
    notes: Vec<String>,
    questions: Vec<String>,
}

/// Each is there only if the file raises the matter.
#[derive(Clone, Copy, Default)]
struct Answers {
    encoding: Option<Encoding>,
    raw: Option<([usize; 2], SampleType, ByteOrder)>,
    /// Nothing, if its numbers are levels from black to white.
    height_unit: Option<LengthUnit>,
    /// The heights of black and of white.
    range_m: Option<[f32; 2]>,
    map_unit: Option<MapUnit>,
    extent_m: f32,
    /// A stored number that marks missing ground, though the file does not say so.
    marker: Option<f32>,
    despikes: Option<bool>,
    smooths: Option<bool>,
}

impl Import {
    /// The questions that `map` raises, if any.
    pub(crate) fn of(paths: Vec<PathBuf>, map: &Map, sizes: Vec<[usize; 2]>) -> Option<Self> {
        let mut guessed = Answers {
            height_unit: (map.unit() == Unit::Metres).then_some(LengthUnit::Metre),
            range_m: map.assumed_range_m(),
            extent_m: map.extent_m(),
            ..Answers::default()
        };
        let mut notes = map.notes();
        notes.retain(|note| !matches!(note, Note::FilledVoids(_) | Note::Joined(_)));
        for note in &notes {
            match *note {
                Note::Raw(size, kind, order) => guessed.raw = Some((size, kind, order)),
                Note::Decoded(encoding) => guessed.encoding = Some(encoding),
                Note::Coloured => guessed.encoding = Some(Encoding::Grey),
                Note::HeightsAsDistances(unit) => guessed.height_unit = Some(unit),
                Note::AssumedMapUnit(unit) => guessed.map_unit = Some(unit),
                Note::AssumedMarker(marker) => guessed.marker = Some(marker),
                Note::Spikes(_) => guessed.despikes = Some(false),
                Note::EightBit => guessed.smooths = Some(true),
                _ => {}
            }
        }
        if map.questions().iter().any(|it| matches!(it, Question::DegreesOrMetres(_))) {
            guessed.map_unit = Some(MapUnit::Degree);
        }
        let mut questions: Vec<_> = map.questions().iter().map(sentence).collect();
        if !sizes.is_empty() {
            questions.push("It is no square. Check its size, and that it is not cut short.".into());
        }
        let notes: Vec<_> = notes.iter().map(sentence).collect();
        (notes.len() + questions.len() > 0).then_some(Self {
            paths,
            guessed,
            answers: guessed,
            sizes,
            notes,
            questions,
        })
    }

    pub(crate) fn read(&self) -> Result<Map, ReadError> {
        let Self { answers, guessed, .. } = *self;
        let hints = Hints {
            encoding: answers.encoding,
            raw_size: answers.raw.map(|(size, ..)| size),
            raw_type: answers.raw.map(|(_, kind, _)| kind),
            byte_order: answers.raw.map(|(.., order)| order),
            height_unit: answers.height_unit.filter(|_| answers.height_unit != guessed.height_unit),
            map_unit: answers.map_unit,
            no_data: (answers.marker != guessed.marker)
                .then(|| answers.marker.map_or(NoData::Absent, NoData::Marker)),
        };
        let mut map = read_tiles(&self.paths, hints)?;
        if answers.extent_m != guessed.extent_m && answers.map_unit == guessed.map_unit {
            map = map.with_extent_m(answers.extent_m);
        }
        // Another byte order may need another guess.
        if let Some(range_m) =
            answers.range_m.filter(|_| answers.height_unit.is_none() && answers.range_m != guessed.range_m)
        {
            map = map.with_range_m(range_m);
        }
        let map = if answers.despikes == Some(true) { map.despiked() } else { map };
        Ok(if answers.smooths == Some(true) { map.smoothed() } else { map })
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Option<Reply> {
        ui.heading(format!("Import {}", file_name(&self.paths[0])));
        self.questions.iter().for_each(|question| _ = ui.colored_label(ui.visuals().warn_fg_color, question));
        if !self.notes.is_empty() {
            ui.weak(self.notes.join(" "));
        }
        self.layout(ui);
        self.distances(ui);
        let is_valid = self.heights(ui);
        self.marker(ui);
        let Answers { despikes, smooths, .. } = &mut self.answers;
        for (choice, label) in [(despikes, "Take out the spikes"), (smooths, "Smooth the terraces")] {
            choice.iter_mut().for_each(|is_chosen| _ = ui.checkbox(is_chosen, label));
        }
        confirm_or_cancel(ui, "Import", is_valid.then(|| Reply::Import(self.clone().into())))
    }

    fn marker(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            let mut has_one = self.answers.marker.is_some();
            if ui.checkbox(&mut has_one, "Missing ground is marked by a number").changed() {
                self.answers.marker = has_one.then(|| self.guessed.marker.unwrap_or(0.0));
            }
            if let Some(marker) = &mut self.answers.marker {
                ui.add(DragValue::new(marker)).accessible_name("No-data number");
            }
        });
    }

    fn layout(&mut self, ui: &mut Ui) {
        if let Some(encoding) = &mut self.answers.encoding {
            choices(ui, "Colours", |ui| {
                for (choice, label) in
                    Encoding::ALL.into_iter().zip(["Brightness", "Terrarium", "Terrain-RGB"])
                {
                    ui.selectable_value(encoding, choice, label);
                }
            });
        }
        let Some((size, kind, order)) = &mut self.answers.raw else { return };
        choices(ui, "Size", |ui| {
            for (side, name) in size.iter_mut().zip(["Columns", "Rows"]) {
                ui.add(DragValue::new(side).range(IMPORT_SAMPLES)).accessible_name(name);
            }
            for &fit @ [columns, rows] in &self.sizes {
                ui.selectable_value(size, fit, format!("{columns} × {rows}"));
            }
        });
        choices(ui, "Type", |ui| {
            SampleType::ALL.into_iter().for_each(|it| _ = ui.selectable_value(kind, it, it.name()))
        });
        choices(ui, "Bytes", |ui| {
            for (choice, label) in ByteOrder::ALL.into_iter().zip(["Little-endian", "Big-endian"]) {
                ui.selectable_value(order, choice, label);
            }
        });
    }

    fn distances(&mut self, ui: &mut Ui) {
        if let Some(unit) = &mut self.answers.map_unit {
            picker(ui, "Coordinates are in", unit, &MapUnit::ALL, MapUnit::title);
        }
        // Another unit gives another length, which only reading the file again can tell.
        if self.answers.map_unit == self.guessed.map_unit {
            metres_row(ui, "Longer side", metres(&mut self.answers.extent_m, limits::EXTENT_M).speed(50.0));
        }
    }

    /// Returns whether the answers make sense.
    fn heights(&mut self, ui: &mut Ui) -> bool {
        let is_packed = self.answers.encoding.is_some_and(|encoding| encoding != Encoding::Grey);
        let Some([black_m, white_m]) = self.answers.range_m.as_mut().filter(|_| !is_packed) else {
            return true;
        };
        let units: Vec<_> = LengthUnit::ALL.into_iter().map(Some).chain([None]).collect();
        picker(ui, "Its numbers are", &mut self.answers.height_unit, &units, |it| {
            it.map_or("shades of grey", LengthUnit::title)
        });
        if self.answers.height_unit.is_some() {
            return true;
        }
        metres_row(ui, "Height of black", metres(black_m, limits::HEIGHT_M));
        metres_row(ui, "Height of white", metres(white_m, limits::HEIGHT_M));
        if black_m >= white_m {
            ui.colored_label(ui.visuals().error_fg_color, "White must be higher than black.");
        }
        black_m < white_m
    }
}
