//! Reshaping the coarse survey: healing what was removed, raising what was added, and weathering both.

use glam::Vec2;
use ridgeline_document::{Settings, Sketch, StrokeKind};
use ridgeline_terrain::{Drainage, Field, Heightfield, Pin, Seed, lerp, membrane, smoothstep};

use super::edits::Stretch;
use super::traced_sketch;
use crate::window::{Window, mix};
use crate::{Generator, Stage};

/// Half the width of a valley or a range: what lies this near to a removed line is made anew.
const HEALED_CELLS: f32 = 13.0;
/// Nothing changes further than this from a removed line.
pub(super) const HEALING_REACH_CELLS: f32 = 19.0;
/// The radius of the foot of a new crest, from the lowest to the highest.
const FOOT_CELLS: [f32; 2] = [9.0, 36.0];
/// Landforms smaller than this blur come from the generator, and larger ones from the edits.
const TEXTURE_CELLS: f32 = 5.0;

/// A place on a new ridge, or a new peak.
pub(super) struct Crest {
    pin: Pin,
    size: f32,
    /// Whether the land must have just that height, and not only about it.
    is_exact: bool,
}

pub(super) struct Land {
    pub(super) heights_m: Field,
    survey_m: Field,
    /// From 0 to 1: how much of each sample's small landforms the edits have wiped out.
    bare: Field,
    settings: Settings,
}

impl Land {
    pub(super) fn new(survey_m: Field, settings: Settings) -> Self {
        Self { heights_m: survey_m.clone(), bare: survey_m.map(|_| 0.0), survey_m, settings }
    }

    /// Stretches a sheet from side to side of a valley and fills up to it, or cuts a crest down to one.
    pub(super) fn heal(&mut self, removed: &Stretch) {
        let (size, span) = (self.heights_m.size(), self.heights_m.span());
        let Some(window) = Window::around(&removed.path, HEALING_REACH_CELLS, span, size) else { return };
        let rim = window.samples().filter(|(_, distance)| (distance - HEALED_CELLS).abs() < 1.0);
        let pin =
            |((x, y), _)| Pin { position: Vec2::new(x as f32, y as f32), value: self.heights_m[(x, y)] };
        let mut rim: Vec<_> = rim.map(pin).collect();
        let mean_m = rim.iter().map(|pin| pin.value).sum::<f32>() / rim.len().max(1) as f32;
        rim.iter_mut().for_each(|pin| pin.value -= mean_m);
        let sheet_m = membrane(size, &rim, 1000.0).blurred(2.0).map(|sheet_m| sheet_m + mean_m);
        let up = if removed.kind == StrokeKind::River { 1.0 } else { -1.0 };
        let softness_m = 0.03 * self.relief_m();
        for (at, distance) in window.samples().filter(|_| !rim.is_empty()) {
            let gap_m = (up * (sheet_m[at] - self.heights_m[at])).max(0.0);
            let is_land = self.heights_m[at] > self.settings.sea_level_m;
            let share = f32::from(is_land) * smoothstep(HEALING_REACH_CELLS, HEALED_CELLS - 3.0, distance);
            self.heights_m[at] += up * share * gap_m;
            self.bare[at] = self.bare[at].max(share * smoothstep(0.0, softness_m, gap_m));
        }
    }

    /// The ridges and peaks among `added`, at the heights that they were given or that suit the land.
    pub(super) fn crests(&self, added: &[Stretch]) -> Vec<Crest> {
        let around_m = self.heights_m.blurred(6.0);
        let (top_m, relief_m) = (self.settings.peak_height_m(), self.relief_m());
        let summits = Seed::new(self.settings.seed).named("summits").waves();
        let mut crests = Vec::new();
        for Stretch { kind, size, path, given_m } in added {
            for (index, (&position, given_m)) in path.iter().zip(given_m).enumerate() {
                let floor_m = around_m.sample(position);
                let share = match kind {
                    StrokeKind::Peak => 1.0,
                    StrokeKind::Ridge => {
                        let arch = smoothstep(-16.0, 24.0, index.min(path.len() - 1 - index) as f32);
                        0.7 * arch * (1.0 + 0.12 * summits.at(position, 40.0, 2))
                    }
                    _ => break,
                };
                let rise_m = share * size.sqrt().min(1.0) * (top_m - floor_m).max(0.25 * relief_m);
                let pin = Pin { position, value: given_m.unwrap_or(floor_m + rise_m) };
                crests.push(Crest {
                    pin,
                    size: *size,
                    is_exact: given_m.is_some() || *kind == StrokeKind::Peak,
                });
            }
        }
        crests
    }

    /// Stands a hill with concave sides under each of `crests`, or digs down to one that is below ground.
    pub(super) fn raise(&mut self, crests: &[Crest]) {
        let (size, span, relief_m) = (self.heights_m.size(), self.heights_m.span(), self.relief_m());
        let around_m = self.heights_m.blurred(4.0);
        let waves = Seed::new(self.settings.seed).named("spurs").waves();
        let mut spurs = self.heights_m.map(|_| None);
        let mut changes_m = self.heights_m.map(|_| (0.0_f32, 0.0_f32));
        for Crest { pin, size: width, .. } in crests {
            let rise_m = pin.value - self.heights_m.sample(pin.position);
            let bulk = (width * rise_m.abs() / (0.5 * relief_m)).sqrt().min(1.0);
            let foot_cells = lerp(FOOT_CELLS[0], FOOT_CELLS[1], bulk);
            // A high hill buries the land under it, and a low one only lifts it.
            let burial = smoothstep(0.0, 0.2 * relief_m, rise_m);
            let hollow_m = around_m.sample(pin.position) - self.heights_m.sample(pin.position);
            let window = Window::around(&[pin.position], foot_cells, span, size);
            for (at @ (x, y), distance) in window.iter().flat_map(Window::samples) {
                let spur = *spurs[at].get_or_insert_with(|| waves.at(Vec2::new(x as f32, y as f32), 26.0, 2));
                let profile = (1.0 - distance / foot_cells).powf(1.7 * (0.22 * spur).exp());
                let buried_m = burial * (around_m[at] - self.heights_m[at] - hollow_m);
                let (raised_m, lowered_m) = &mut changes_m[at];
                if rise_m > 0.0 {
                    *raised_m = raised_m.max(profile * (rise_m + buried_m));
                } else {
                    *lowered_m = lowered_m.min(profile * rise_m);
                }
                self.bare[at] = self.bare[at].max(burial * profile.sqrt());
            }
        }
        self.heights_m.update(&changes_m, |height_m, (raised_m, lowered_m)| height_m + raised_m + lowered_m);
    }

    /// Gives bare land the spurs and gullies that the generator makes from a tracing of it.
    pub(super) fn weather(&mut self, generator: &Generator, stage: Stage) {
        if stage == Stage::Guide || self.bare.range().1 == 0.0 {
            return;
        }
        // The generator would cut a valley through whatever now holds water back, so it is shown none.
        let drained_m = Drainage::of(&self.heights_m, None).filled(self.heights_m.clone(), 0.0);
        let traced = traced_sketch(&Heightfield::spanning(self.settings.extent_m, drained_m), 900.0, 8);
        let Settings { seed, style, ruggedness, .. } = self.settings;
        let settings = Settings { seed, style, ruggedness, ..traced.settings };
        let texture_m =
            generator.ground(&Sketch { settings, ..traced }, stage).heights_m.detail(TEXTURE_CELLS);

        // As rough as the survey is nearby.
        let strength_m = |detail_m: &Field, cells| detail_m.map(f32::abs).blurred(cells);
        let wanted_m = strength_m(&self.survey_m.detail(TEXTURE_CELLS), 14.0);
        let made_m = strength_m(&texture_m, 6.0);
        let old_m = self.heights_m.detail(TEXTURE_CELLS);
        let bare = self.bare.blurred(1.0);
        for cell in (0..bare.cells().len()).filter(|&cell| bare[cell] > 0.0) {
            let gain = (1.6 * ruggedness * wanted_m[cell] / made_m[cell].max(1e-3)).clamp(0.3, 3.0);
            let weathered_m = self.heights_m[cell] - old_m[cell] + gain * texture_m[cell];
            let above_sea_m = self.heights_m[cell] - self.settings.sea_level_m;
            // No gully is cut so deep that the sea would show in it.
            let least_m = self.heights_m[cell] - 0.7 * above_sea_m;
            if above_sea_m > 0.0 {
                self.heights_m[cell] = mix(self.heights_m[cell], weathered_m.max(least_m), bare[cell]);
            }
        }
    }

    /// Brings the weathered land back to the heights that `crests` must have.
    pub(super) fn meet(&mut self, crests: &[Crest]) {
        const REACH_CELLS: f32 = 8.0;
        let (size, span) = (self.heights_m.size(), self.heights_m.span());
        let mut pulls = self.heights_m.map(|_| (0.0, 0.0, 0.0_f32));
        for Crest { pin, .. } in crests.iter().filter(|crest| crest.is_exact) {
            let position = pin.position.round();
            let shortfall_m = pin.value - self.heights_m.sample(position);
            for (at, distance) in
                Window::around(&[position], REACH_CELLS, span, size).iter().flat_map(Window::samples)
            {
                let nearness = (1.0 - distance / REACH_CELLS).powi(2);
                let (sum_m, total, nearest) = &mut pulls[at];
                *sum_m += nearness.powi(2) * shortfall_m;
                *total += nearness.powi(2);
                *nearest = nearest.max(nearness);
            }
        }
        self.heights_m.update(&pulls, |height_m, (sum_m, total, nearest)| {
            if total > 0.0 { height_m + nearest * sum_m / total } else { height_m }
        });
    }

    fn relief_m(&self) -> f32 {
        (self.settings.peak_height_m() - self.survey_m.range().0.max(self.settings.sea_level_m)).max(1.0)
    }
}
