//! The classic generators' settings. Each change makes a new base map, which the views show at once.

use std::ops::RangeInclusive;

use egui::{DragValue, Slider, Ui};
use glam::Vec2;
use ridgeline_document::limits::LimitError;
use ridgeline_document::{Settings, Sketch};
use ridgeline_pipeline::{COARSE_SAMPLES, procedural_sketch};
use ridgeline_terrain::{LandPreset, Method, Parameter, Procedure, size_for};

use crate::session::fresh_seed;
use crate::status::Status;
use crate::widgets::{metres, picker, row, slider};
use crate::words::sentence;
use crate::worker::{Backlog, Worker};

/// Along the longer side of the base map. Its export gains detail from there, as a survey's does.
const BASE_SAMPLES: usize = 1025;
/// Any lower, and the mountain preset would not be of the mountain class.
const LEAST_HEIGHT_SHARE: f32 = 0.4;

/// Everything that decides a base map.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct BaseRequest {
    pub(crate) procedure: Procedure,
    pub(crate) seed: u64,
    pub(crate) size: [usize; 2],
}

pub(crate) struct ProceduralPanel {
    /// The map's extent, while the panel is open.
    extent_m: Option<Vec2>,
    procedure: Procedure,
    preset: LandPreset,
    /// What the user has set since choosing the preset.
    changed: Vec<Parameter>,
    pub(crate) seed: u64,
    ordered: Option<BaseRequest>,
    maker: Worker<BaseRequest, Result<Sketch, LimitError>>,
}

impl ProceduralPanel {
    pub(crate) fn new(ctx: &egui::Context) -> Self {
        let make = |BaseRequest { procedure, seed, size }| procedural_sketch(&procedure, seed, size);
        Self {
            extent_m: None,
            procedure: Procedure::new(Method::Perlin, LandPreset::Mountain),
            preset: LandPreset::Mountain,
            changed: Vec::new(),
            seed: 1,
            ordered: None,
            maker: Worker::spawn(ctx, Backlog::NewestWins, make),
        }
    }

    pub(crate) fn open(&mut self, settings: &Settings) {
        (self.extent_m, self.seed, self.ordered) = (Some(settings.extent_m), settings.seed, None);
        self.start_from(self.method(), self.preset);
    }

    pub(crate) fn close(&mut self) {
        self.extent_m = None;
    }

    pub(crate) fn is_open(&self) -> bool {
        self.extent_m.is_some()
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.maker.is_busy()
    }

    /// What the panel is set to, if it is open. In a hurry, the map is a small one.
    pub(crate) fn order(&self, is_hurried: bool) -> Option<BaseRequest> {
        let extent_m = self.extent_m?;
        let procedure = self.procedure.with(&[(Parameter::ExtentM, extent_m.max_element())]).ok()?;
        let size = size_for(extent_m, if is_hurried { COARSE_SAMPLES + 1 } else { BASE_SAMPLES });
        Some(BaseRequest { procedure, seed: self.seed, size })
    }

    /// Starts on the map, if a setting has changed. A small one is made again in full after the gesture.
    pub(crate) fn follow(&mut self, is_in_gesture: bool) {
        if self.ordered != self.order(false)
            && let Some(order) = self.order(is_in_gesture).filter(|&order| Some(order) != self.ordered)
        {
            self.maker.request(*self.ordered.insert(order));
        }
    }

    /// The newest map that is finished, unless the panel has been closed since.
    pub(crate) fn take_sketch(&mut self, status: &mut Status) -> Option<Sketch> {
        let answer = std::iter::from_fn(|| self.maker.take_answer()).last().filter(|_| self.is_open())?;
        status.ok_or_report(answer).and_then(|made| status.ok_or_report(made))
    }

    /// Starts again from a preset, but keeps what the user has set, as far as `method` shares it.
    pub(crate) fn start_from(&mut self, method: Method, preset: LandPreset) {
        let before = self.procedure;
        self.changed.retain(|parameter| parameter.range(method) == parameter.range(before.method()));
        let kept: Vec<_> = self.changed.iter().map(|&parameter| (parameter, before.get(parameter))).collect();
        // One height of the user's may not go with the other of the preset's.
        let heights = [Parameter::LowestM, Parameter::HighestM].map(|end| (end, before.get(end)));
        let fresh = self.fitted(Procedure::new(method, preset));
        let procedure = fresh.with(&kept).or_else(|_| fresh.with(&[&kept[..], &heights].concat()));
        (self.procedure, self.preset) = (procedure.unwrap_or(fresh), preset);
    }

    /// A preset's heights would make cliffs of a map much smaller than its own, so they shrink with it.
    fn fitted(&self, preset: Procedure) -> Procedure {
        let share =
            self.extent_m.map_or(1.0, |extent_m| extent_m.max_element() / preset.get(Parameter::ExtentM));
        let lowered = |end| (end, (preset.get(end) * share.clamp(LEAST_HEIGHT_SHARE, 1.0)).round());
        preset.with(&[Parameter::LowestM, Parameter::HighestM].map(lowered)).unwrap_or(preset)
    }

    pub(crate) fn method(&self) -> Method {
        self.procedure.method()
    }

    pub(crate) fn show(&mut self, ui: &mut Ui) {
        let mut method = self.method();
        picker(ui, "Generator", &mut method, &Method::ALL, method_label);
        if method != self.method() {
            self.start_from(method, self.preset);
        }
        ui.horizontal(|ui| {
            for preset in LandPreset::ALL {
                let is_chosen = preset == self.preset && self.changed.is_empty();
                let button = egui::Button::new(preset_label(preset)).selected(is_chosen);
                if ui.add(button).on_hover_text("Put every setting back to this preset's.").clicked() {
                    self.changed.clear();
                    self.start_from(method, preset);
                }
            }
        });
        for (parameter, range) in
            Parameter::of(method).filter(|&(parameter, _)| parameter != Parameter::ExtentM)
        {
            let mut value = self.procedure.get(parameter);
            control(ui, parameter, &mut value, range);
            if let Ok(procedure) = self.procedure.with(&[(parameter, value)])
                && procedure != self.procedure
            {
                self.procedure = procedure;
                self.changed.retain(|&other| other != parameter);
                self.changed.push(parameter);
            }
        }
        row(ui, "Seed", |ui| {
            if ui.button("Another").clicked() {
                self.seed = fresh_seed(self.seed);
            }
            ui.add(DragValue::new(&mut self.seed).update_while_editing(false));
        });
    }
}

fn control(ui: &mut Ui, parameter: Parameter, value: &mut f32, range: RangeInclusive<f32>) {
    let label = parameter_label(parameter);
    if matches!(parameter, Parameter::LowestM | Parameter::HighestM) {
        return row(ui, label, |ui| _ = ui.add(metres(value, range)).accessible_name(label));
    }
    let is_wide = *range.end() >= 100.0;
    let mut control = Slider::new(value, range).update_while_editing(false).smallest_positive(1.0);
    if is_wide || parameter.is_whole() {
        control = control.step_by(1.0).custom_formatter(|whole, _| format!("{whole:.0}"));
    }
    slider(
        ui,
        label,
        &sentence(parameter.help()),
        control.logarithmic(is_wide || parameter == Parameter::Zoom),
    );
}

fn method_label(method: Method) -> &'static str {
    match method {
        Method::Fault => "Fault formation",
        Method::Midpoint => "Diamond-square",
        Method::Perlin => "Perlin noise",
        Method::Simplex => "Simplex noise",
        Method::Value => "Value noise",
        Method::Worley => "Worley noise",
        Method::Ridged => "Ridged noise",
    }
}

fn preset_label(preset: LandPreset) -> &'static str {
    match preset {
        LandPreset::Mountain => "Mountain",
        LandPreset::Plain => "Plain",
        LandPreset::Island => "Island",
    }
}

fn parameter_label(parameter: Parameter) -> &'static str {
    match parameter {
        Parameter::Iterations => "Iterations",
        Parameter::GreatestDisplacement => "First lift",
        Parameter::LeastDisplacement => "Last lift",
        Parameter::Falloff => "Fall-off",
        Parameter::Filter => "FIR filter",
        Parameter::Roughness => "Roughness",
        Parameter::Octaves => "Octaves",
        Parameter::Persistence => "Persistence",
        Parameter::Lacunarity => "Lacunarity",
        Parameter::Zoom => "Zoom",
        Parameter::Smoothing => "Smoothing",
        Parameter::Valleys => "Valleys",
        Parameter::Island => "Shore",
        Parameter::LowestM => "Lowest point",
        Parameter::HighestM => "Highest point",
        Parameter::ExtentM => "Map size",
    }
}
