//! What one gesture of a sculpting brush does to the ground.

use std::sync::{Arc, LazyLock};

use glam::Vec2;
use ridgeline_document::{Effect, Retouch};
use ridgeline_terrain::{
    Field, Footprint, Patch, Seed, Waves, Zone, bounds, lerp, mix, rain_cut_m, share_along, smoothstep,
};

use super::banks::{RiverStretches, beside_lakes};
use super::reading::Reading;
use super::{Lakes, Unbrushed};

/// The blur that a smooth moves the ground toward, in radii.
const SMOOTH_SIGMA: f32 = 0.35;
/// A smooth and an erode read the land on about this many cells to their radius, and on at most the next along a side.
const SMOOTH_CELLS: f32 = 5.0;
const ERODE_CELLS: f32 = 10.0;
const MOST_CELLS: f32 = 256.0;
/// Rain falls on cells that are this many doublings finer.
const RAIN_DOUBLINGS: u32 = 2;
const MOST_PIECES: f32 = 128.0;
/// The height of a roughen's bumps, in radii.
const BUMPS: f32 = 0.022;
/// In a lake, a ramp's banks reach this many radii.
const CAUSEWAY: f32 = 2.0;
/// The share of a terrace that is its riser.
const RISER: f32 = 0.3;
/// One place is a footprint of about this size.
const PLACE_M: f32 = 0.25;

static NOISE: LazyLock<Waves> = LazyLock::new(|| Seed::new(0).named("brushes").waves());

pub(super) struct Brush {
    pub(super) retouch: Arc<Retouch>,
    pub(super) zone: Zone,
    /// The ends of its path.
    ends_m: [Vec2; 2],
    /// Only for one that depends on more than the sample itself.
    pub(super) reading: Option<Reading>,
}

impl Brush {
    /// Those of `retouch` on a map that is planned on `plan`. One that reads the land is in pieces if it is long, so
    /// that its cells do not depend on its length.
    pub(super) fn all_of(retouch: &Arc<Retouch>, extent_m: Vec2, plan: &Footprint) -> Vec<Self> {
        let hardest = retouch.pressures.iter().copied().reduce(f32::max).unwrap_or(1.0);
        if retouch.strength * hardest == 0.0 {
            return Vec::new();
        }
        let ends = [retouch.path[0], retouch.path[retouch.path.len() - 1]];
        let (ends_m, edges_m, radius_m) =
            (ends.map(|end| end * extent_m), retouch.edges_m(), retouch.radius_m);
        let brush = |zone, reading| Self { retouch: Arc::clone(retouch), zone, ends_m, reading };
        let zone = retouch.zone(extent_m, Vec2::ZERO, edges_m);
        let cells = match retouch.effect {
            Effect::Lock(_) | Effect::Paint { .. } => return Vec::new(),
            Effect::Ramp { .. } => return vec![brush(Zone::along(ends_m.into(), Vec::new(), edges_m), None)],
            Effect::Smooth => SMOOTH_CELLS,
            Effect::Erode => ERODE_CELLS,
            _ => return vec![brush(zone, None)],
        };
        let reading = |zone: Zone| {
            let [least_m, most_m] = zone.bounds_m();
            // A blur needs land beyond the last that it changes.
            let corners_m = [least_m - radius_m, most_m + radius_m].map(|at_m| plan.nearest_m(at_m));
            let spacing_m = (radius_m / cells).max((corners_m[1] - corners_m[0]).max_element() / MOST_CELLS);
            Some(brush(zone, Some(Reading::of(plan, corners_m, spacing_m, radius_m)?)))
        };
        let piece_m = (0.5 * MOST_CELLS * radius_m / cells).max(zone.length_m() / MOST_PIECES);
        zone.pieces(piece_m).into_iter().filter_map(reading).collect()
    }

    /// The level of map past which it does the same on every finer one.
    pub(super) fn finest_level(&self) -> u32 {
        let has_rain = self.retouch.effect == Effect::Erode;
        self.reading.as_ref().map_or(0, |it| it.finest_level() + u32::from(has_rain && !it.is_wide()))
    }

    /// What it makes of the `ground` that it reads for a map of `level`: smoothed heights, or the cut of the rain.
    pub(super) fn target(&self, reading: &Reading, ground: Patch, level: u32) -> Patch {
        if self.retouch.effect == Effect::Erode {
            let rain = reading.footprint(u32::MAX).doubled(RAIN_DOUBLINGS);
            if level < self.finest_level() {
                // Its gullies would fall between the map's samples, so cheaper ones of the same depth stand in.
                let depth = rain.cell_m() / ground.footprint.cell_m();
                return Patch { heights_m: rain_cut_m(&ground).map(|cut_m| depth * cut_m), ..ground };
            }
            let wetted = ground.resampled(rain);
            return Patch { heights_m: rain_cut_m(&wetted), ..wetted };
        }
        let sigma_cells = SMOOTH_SIGMA * self.retouch.radius_m / ground.footprint.cell_m();
        Patch { heights_m: ground.heights_m.blurred(sigma_cells), ..ground }
    }

    /// Whether it is a flatten that reaches a place.
    pub(super) fn levels(&self, position_m: Vec2) -> bool {
        matches!(self.retouch.effect, Effect::Flatten { .. }) && self.zone.share_at(position_m) > 0.0
    }

    /// Where it takes a lake's place on cells of `cell_m`, if it does. It moves no other water, so what is left of a
    /// lake is level.
    pub(super) fn fill(&self, cell_m: f32) -> Option<Zone> {
        let reach_m = match self.retouch.effect {
            Effect::Flatten { .. } | Effect::Raise { rise_m: 0.0.. } => self.retouch.edges_m()[1],
            Effect::Ramp { .. } => CAUSEWAY * self.retouch.radius_m,
            _ => return None,
        };
        Some(self.zone.with_edges([reach_m, reach_m + cell_m]))
    }

    /// The corners of all that it reads or changes.
    pub(super) fn bounds_m(&self) -> [Vec2; 2] {
        let read_m =
            self.reading.iter().flat_map(|it| it.widest().corners_m().map(|corner_m| corner_m.as_vec2()));
        bounds(read_m.chain(self.zone.bounds_m()))
    }

    /// What becomes of one place, but for a smooth or an erode.
    pub(super) fn height_at_m(&self, position_m: Vec2, height_m: f32, lakes: Lakes<'_>) -> f32 {
        let share = self.retouch.strength * self.zone.share_at(position_m);
        if share == 0.0 {
            return height_m;
        }
        let place = Footprint::around([position_m.into(); 2], PLACE_M.into());
        let dug = beside_lakes(&self.retouch, &place, lakes).map_or(1.0, |dug| dug.mean());
        mix(height_m, self.wanted_m(position_m, height_m, 0.0), share * dug)
    }

    fn wanted_m(&self, position_m: Vec2, height_m: f32, cell_m: f32) -> f32 {
        let radius_m = self.retouch.radius_m;
        match self.retouch.effect {
            Effect::Raise { rise_m } => height_m + rise_m,
            Effect::Flatten { height_m } => height_m,
            Effect::Ramp { heights_m } => {
                let [from_m, to_m] = self.ends_m;
                let along = share_along(from_m, to_m, position_m);
                let aside_m =
                    (position_m.distance(from_m.lerp(to_m, along)) - radius_m.max(0.75 * cell_m)).max(0.0);
                let unevenness = || 1.0 + 0.06 * NOISE.at(position_m, 14.0 * radius_m, 4).clamp(-3.0, 3.0);
                let (level_m, bank_m) =
                    (lerp(heights_m[0], heights_m[1], along), self.retouch.bank_slope() * aside_m);
                if (height_m - level_m).abs() < 0.7 * bank_m {
                    return height_m;
                }
                let bank_m = bank_m * unevenness();
                height_m.clamp(level_m - bank_m, level_m + bank_m)
            }
            Effect::Terrace { step_m } => {
                let steps = (height_m / step_m).round();
                step_m * (steps - 0.5 + smoothstep(-0.5 * RISER, 0.5 * RISER, height_m / step_m - steps))
            }
            Effect::Roughen => {
                let shows = |wavelength_m: f32| smoothstep(2.0, 4.0, wavelength_m / cell_m);
                let octave = |size: f32| {
                    size.powf(0.8) * shows(size * radius_m) * NOISE.at(position_m, 2.0 * size * radius_m, 1)
                };
                height_m + BUMPS * radius_m * [0.45, 0.2, 0.09, 0.04].map(octave).iter().sum::<f32>()
            }
            _ => height_m,
        }
    }

    /// Sculpts `ground`, which is a part of `land`, and leaves room between the `banks` of its rivers. It must have read the land for `level`.
    pub(super) fn apply(
        &self,
        Patch { footprint, heights_m }: &mut Patch,
        land: &Unbrushed<'_>,
        lakes: Option<&Field>,
        banks: [&RiverStretches; 2],
        level: u32,
    ) {
        let Some(([west, north], mut shares)) = self.zone.shares(footprint, 0.0) else { return };
        let part = footprint.part([west as isize, north as isize], shares.size());
        let target = self.reading.as_ref().and_then(|reading| reading.target(level));
        let target_m = target.map(|target| target.heights_m.carried(&target.footprint, &part));
        let (room_m, filled) = (
            RiverStretches::room_m(banks, &self.retouch, &self.zone, &part),
            lakes.and(self.fill(0.0)).map(|fill| fill.on(&part)),
        );
        if let Some(dug) = lakes.and_then(|_| beside_lakes(&self.retouch, &part, land.lakes)) {
            shares = &shares * &dug;
        }
        for (cell, &share) in shares.cells().iter().enumerate().filter(|(_, share)| **share > 0.0) {
            let (x, y) = (cell % part.size[0], cell / part.size[0]);
            let (at, height_m) = ((west + x, north + y), heights_m[(west + x, north + y)]);
            let wanted_m = match &target_m {
                Some(cut_m) if self.retouch.effect == Effect::Erode => height_m + cut_m[cell],
                Some(smooth_m) => smooth_m[cell],
                None => self.wanted_m(footprint.position_m(at), height_m, footprint.cell_m()),
            };
            let lakes = lakes.filter(|_| filled.as_ref().is_none_or(|filled| filled[cell] == 0.0));
            let dryness = lakes.map_or(1.0, |lakes| smoothstep(0.45, 0.0, lakes[at]));
            let highest_m = room_m.as_ref().map_or(f32::MAX, |room_m| height_m + room_m[cell]);
            heights_m[at] = mix(height_m, wanted_m, self.retouch.strength * share * dryness).min(highest_m);
        }
    }
}
