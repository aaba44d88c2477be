//! What ice, soil and level beds of rock do to grown ground.

use std::f32::consts::TAU;

use ridgeline_terrain::{Field, smoothstep};

use super::Guide;
use super::canvas::Canvas;
use super::country::TABLELAND_TOP as TOP;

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
