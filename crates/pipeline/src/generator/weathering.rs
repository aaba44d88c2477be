//! What ice, soil, level beds of rock and the streams within a wide cell do to grown ground.

use std::f32::consts::TAU;

use ridgeline_terrain::{Dissection, Field, Patch, lerp, smoothstep};

use super::canvas::Canvas;
use super::country::{TABLELAND_TOP as TOP, coarseness};
use super::{Guide, stamp};

/// The floor of a trough rises by this share of the relief in the first sample from its middle. A sample is two cells.
const TROUGH_CURVATURE: f32 = 0.009;
const TROUGH_REACH_SAMPLES: usize = 7;
/// What is scoured away is given back over this width, so that crests keep their heights.
const REBOUND_SAMPLES: f32 = 6.0;
/// Deep soil smooths away what is finer than this blur.
const CREEP_SAMPLES: f32 = 1.4;
/// The usual thickness of a bed and its bench, as a share of the relief.
const BED: f32 = 0.21;
/// How nearly level a bench is, from 0 to 1.
const BENCHING: f32 = 0.8;
/// How a wide map is dissected, on the narrowest cells that are and on the widest.
const STEEPENING: [f32; 2] = [1.7, 9.0];
const STEEPEST_SLOPES: [f32; 2] = [0.7, 0.5];
/// A crest with an exact height is spared that out to this far.
const SPARED_CELLS: usize = 3;

/// `heights_m`, which are at half of the guide's size, with troughs and cirques wherever there was ice.
pub(super) fn glaciated(guide: &Guide, heights_m: Field) -> Field {
    let ice = guide.countries.field(|country| country.ice);
    if ice.range().1 == 0.0 {
        return heights_m;
    }
    let scoured_m = heights_m.scoured(TROUGH_CURVATURE * guide.canvas.relief_m, TROUGH_REACH_SAMPLES);
    &heights_m - &(&(&heights_m - &scoured_m).detail(REBOUND_SAMPLES) * &ice.resampled(heights_m.size()))
}

/// `heights_m`, which are at half of the guide's size, rounded wherever soil lies deep.
pub(super) fn mantled(guide: &Guide, heights_m: Field) -> Field {
    let soil = guide.countries.field(|country| country.soil);
    if soil.range().1 == 0.0 {
        return heights_m;
    }
    &heights_m - &(&heights_m.detail(CREEP_SAMPLES) * &soil.resampled(heights_m.size()))
}

/// `heights_m` with the beds of any tableland weathered into benches and cliffs. Higher ground stays higher, so water runs
/// where it did.
pub(super) fn benched(guide: &Guide, mut heights_m: Field) -> Field {
    /// The thickness of the beds varies by this share of a turn, once in this many beds.
    const UNEVENNESS: [f32; 2] = [0.7, 2.44];
    let (Canvas { relief_m, sea_level_m, size, .. }, [swing, beds]) = (guide.canvas, UNEVENNESS);
    let (shares, per_m) = (guide.countries.field(|country| country.tableland), TAU / (BED * relief_m));
    if shares.range().1 > 0.0 {
        heights_m.update(&shares.resampled(size), |height_m, share| {
            let even = per_m * (height_m - sea_level_m - TOP * relief_m);
            let (phase, rate) =
                (even + swing * (even / beds).sin(), 1.0 + swing / beds * (even / beds).cos());
            let above_sea = smoothstep(0.0, BED * relief_m, height_m - sea_level_m);
            height_m - above_sea * share.clamp(0.0, 1.0) * BENCHING * phase.sin() / (per_m * rate)
        });
    }
    heights_m
}

/// Cuts the ground of a wide map into valleys of their true size, which is a few of its cells. A tableland stays whole.
pub(super) fn dissect(guide: &Guide, heights_m: &mut Field) {
    let (canvas, coarseness) = (&guide.canvas, coarseness(guide.canvas.cell_m));
    if coarseness > 0.0 {
        let mut water = stamp::marks(canvas.size, guide.water_pins().map(|pin| pin.position));
        guide.sinks.iter().for_each(|sinks| water.update(sinks, |is_river, is_sink| is_river || is_sink));
        let dissection = Dissection {
            steepening: lerp(STEEPENING[0], STEEPENING[1], coarseness),
            plain_power: 0.5,
            slope_blur_cells: 3.0,
            steepest_slope: lerp(STEEPEST_SLOPES[0], STEEPEST_SLOPES[1], coarseness),
            trunk_cells: [100.0, 1000.0],
            envelope_cells: 9,
            rounds: 4,
        };
        let ground = Patch::whole(canvas.span() * canvas.cell_m, heights_m.clone());
        let shares = guide.countries.field(|it| smoothstep(0.0, 0.7, coarseness) * (1.0 - it.tableland));
        let mut change_m = dissection.change_m(&ground, &water, canvas.seed.named("dissection"));
        change_m.update(&guide.to_exact_crest_cells(SPARED_CELLS), |change_m, cells| {
            change_m * smoothstep(0.5, SPARED_CELLS as f32, cells)
        });
        canvas.shift(heights_m, &(&change_m * &shares.resampled(canvas.size)));
    }
}
