//! What a sketch does not show: how rough the land is from place to place, and in what manner.

use std::f32::consts::TAU;

use glam::Vec2;
use ridgeline_document::Style;
use ridgeline_terrain::{Field, lerp, levelled_off, smoothstep};

use super::canvas::{Canvas, smooth_noise};
use super::country::Landtype;
use super::guide::Guide;

/// The roughness of usual ground, in cells.
pub(super) const USUAL_ROUGHNESS: f32 = 0.3;
/// Roughness in cells is this factor times the guide's nearby and regional slopes to these powers, in traced surveys.
const FACTOR: f32 = 2.2;
const POWERS: [f32; 2] = [0.25, 0.5];
/// The blurs of the local slope and of those two, in samples of a quarter of the size.
const BLURS: [f32; 3] = [1.0, 3.0, 6.5];
/// Added to the slope, since even a plain has its banks and hollows.
const LEAST_SLOPE: f32 = 0.064;
/// Roughness levels off here, where slopes reach the angle of repose.
const MOST_ROUGHNESS: f32 = 1.15;
/// A style has one factor for ground that is gentler than the first of these, and one for ground past the second.
const GENTLE_AND_STEEP: [f32; 2] = [0.08, 0.35];
/// Places this far apart, in samples, differ for reasons that no sketch shows.
const PROVINCE_SAMPLES: usize = 15;
/// The spread among them of the log of the roughness, and of each trait.
const PROVINCE_ROUGHNESS: f32 = 0.27;
const PROVINCE_TRAITS: f32 = 1.0;
/// Belts of hard and soft rock: their length and their width in samples, and the spread of the log of their roughness.
const BELT_SAMPLES: Vec2 = Vec2::new(16.0, 7.0);
const BELT_ROUGHNESS: f32 = 0.092;
/// The length and the width of the beds within them.
const BED_SAMPLES: Vec2 = Vec2::new(8.0, 2.5);
/// What the steepness adds to the spacing of valleys.
const STEEP_SPACING: f32 = 0.64;
/// For that it is averaged over this many samples, and counts only between these.
const STEEP_BLUR: f32 = 4.0;
const STEEP_LOGS: [f32; 2] = [-1.5, 1.2];

/// The land under a guide, at a quarter of its size. Its traits are in standard deviations.
pub(super) struct Bedrock {
    /// The local RMS of the relief.
    pub(super) roughness_m: Field,
    /// The log of that against the usual.
    pub(super) steepness: Field,
    pub(super) valley_spacing: Field,
    /// High where crests stand out of low ground, low where valleys are cut into an upland.
    pub(super) sharpness: Field,
    /// High where valleys hold much silt.
    pub(super) silting: Field,
    /// It comes in long beds.
    pub(super) hardness: Field,
    /// High where much of the relief is in its finest shapes.
    pub(super) fineness: Field,
    /// The share of each style but the natural one.
    pub(super) styles: [Field; 4],
}

impl Bedrock {
    pub(super) fn of(guide: &Guide) -> Self {
        let (canvas, countries) = (&guide.canvas, &guide.countries);
        // It turns a position so that x runs along the beds.
        let strike = Vec2::from_angle(TAU * canvas.seed.named("strike").uniform());
        let roughness = roughness(guide, strike);
        let steepness = |roughness: f32| (roughness / USUAL_ROUGHNESS).ln();
        let regional =
            roughness.blurred(STEEP_BLUR).map(|it| steepness(it).clamp(STEEP_LOGS[0], STEEP_LOGS[1]));
        let varied = |usual: fn(&Landtype) -> f32, provinces: &Field| {
            countries.field(usual).zip(provinces, |usual, province| usual + PROVINCE_TRAITS * province)
        };
        let fine = provinces(canvas, "fine");
        let [_, named @ ..] = Style::ALL;
        Self {
            roughness_m: roughness.map(|roughness| roughness * canvas.step_m),
            steepness: roughness.map(steepness),
            valley_spacing: varied(|it| it.valley_spacing, &fine.map(|it| -it))
                .zip(&regional, |spacing, steepness| spacing + STEEP_SPACING * steepness),
            sharpness: varied(|it| it.sharpness, &provinces(canvas, "sharp")),
            silting: provinces(canvas, "silt"),
            hardness: streaks(canvas, "beds", strike, BED_SAMPLES),
            fineness: varied(|it| it.fineness, &fine),
            styles: named.map(|style| countries.field(|it| f32::from(it.style == style))),
        }
    }
}

/// Smooth noise with a value for each province. There are so few that their mean and their spread are set, or a seed
/// would make a whole map rougher than was asked.
fn provinces(canvas: &Canvas, name: &str) -> Field {
    let noise = smooth_noise(canvas.seed.named(name), canvas.quarter_size(), PROVINCE_SAMPLES);
    let mean = noise.mean();
    let centred = noise.map(|value| value - mean);
    let per_spread = centred.rms().max(f32::EPSILON).recip();
    centred.map(|value| value * per_spread)
}

/// In cells.
fn roughness(guide: &Guide, strike: Vec2) -> Field {
    let canvas = &guide.canvas;
    let slopes = guide.fall_m.map(|fall_m| fall_m / canvas.step_m);
    let [local, nearby, regional] = BLURS.map(|blur| slopes.blurred(blur).map(|slope| slope.max(0.0)));
    let [gentle, steep] = [0, 1].map(|which| guide.countries.field(|country| country.roughness[which]));
    let (provinces, belts) = (provinces(canvas, "rough"), streaks(canvas, "belts", strike, BELT_SAMPLES));
    Field::from_fn(slopes.size(), |x, y| {
        let at = (x, y);
        let log = POWERS[0] * (nearby[at] + LEAST_SLOPE).ln()
            + POWERS[1] * (regional[at] + LEAST_SLOPE).ln()
            + PROVINCE_ROUGHNESS * provinces[at]
            + BELT_ROUGHNESS * belts[at];
        let style =
            lerp(gentle[at], steep[at], smoothstep(GENTLE_AND_STEEP[0], GENTLE_AND_STEEP[1], local[at]));
        style * levelled_off(FACTOR * log.exp(), MOST_ROUGHNESS)
    })
}

/// Smooth noise that is drawn out along the `strike`, with a value for each piece of `size_samples`.
fn streaks(canvas: &Canvas, name: &str, strike: Vec2, size_samples: Vec2) -> Field {
    let middle = 0.5 * Vec2::from(canvas.quarter_size().map(|samples| samples as f32));
    let count = (2.0 * middle.length() / size_samples).to_array().map(|count| count as usize + 2);
    let noise = canvas.seed.named(name).white_noise(count).doubled();
    Field::from_fn(canvas.quarter_size(), |x, y| {
        let from_corner = strike.rotate(Vec2::new(x as f32, y as f32) - middle) + middle.length();
        noise.sample(2.0 * from_corner / size_samples)
    })
}
