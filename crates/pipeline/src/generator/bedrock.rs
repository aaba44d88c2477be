//! What a sketch does not show: how rough the land is from place to place, and in what manner.

use std::f32::consts::TAU;

use glam::Vec2;
use ridgeline_document::Style;
use ridgeline_terrain::{Character, Field, Grid, lerp, smoothstep};

use super::canvas::{Canvas, smooth_noise};
use super::channels::{Manner, USUAL_ROUGHNESS};
use super::guide::Guide;

/// Roughness in cells is this factor times the guide's nearby and regional slopes to these powers, in traced surveys.
const FACTOR: f32 = 2.45;
const POWERS: [f32; 2] = [0.33, 0.63];
/// The blurs of the local slope and of those two, in samples of a quarter of the size.
const BLURS: [f32; 3] = [1.0, 3.0, 6.5];
/// Added to the slope, since even a plain has its banks and hollows.
const LEAST_SLOPE: f32 = 0.04;
/// Roughness levels off here, where slopes reach the angle of repose.
const MOST_ROUGHNESS: f32 = 1.25;
/// A style has one factor for ground that is gentler than the first of these, and one for ground past the second.
const GENTLE_AND_STEEP: [f32; 2] = [0.08, 0.35];
/// Places this far apart, in samples, differ for reasons that no sketch shows.
const PROVINCE_SAMPLES: usize = 14;
/// The spread among them of the log of the roughness, and of each part of the character.
const PROVINCE_ROUGHNESS: f32 = 0.2;
const PROVINCE_CHARACTER: f32 = 0.5;
/// Belts of hard and soft rock: their length and their width in samples, and the spread of the log of their roughness.
const BELT_SAMPLES: Vec2 = Vec2::new(44.0, 20.0);
const BELT_ROUGHNESS: f32 = 0.2;
/// What the log of the roughness adds to each part of the character, and to the spacing of valleys.
const STEEP_FINENESS: f32 = -0.25;
const STEEP_SHARPNESS: f32 = 0.45;
const STEEP_EVENNESS: f32 = 0.4;
const STEEP_SPACING: f32 = 0.4;
/// It is averaged over this many samples, and counts only between these.
const STEEP_BLUR: f32 = 4.0;
const STEEP_LOGS: [f32; 2] = [-1.5, 1.2];

/// The land under a guide, at a quarter of its size.
pub struct Bedrock {
    /// The local RMS of the relief.
    pub(super) roughness_m: Field,
    /// How many times rougher that is than in the natural style.
    pub(super) gain: Field,
    /// In standard deviations.
    pub(super) valley_spacing: Field,
    /// Turns a position so that x runs along the beds of rock.
    pub(super) strike: Vec2,
    /// What the network is asked for.
    pub(super) manners: Grid<Manner>,
}

impl Bedrock {
    /// That under `guide`.
    pub fn of(guide: &Guide) -> Self {
        let (Canvas { seed, step_m, .. }, countries) = (guide.canvas, &guide.countries);
        let strike = Vec2::from_angle(TAU * seed.named("strike").uniform());
        let (natural, gain) = roughness(guide, strike);
        let roughness = &natural * &gain;
        let steepness = roughness
            .blurred(STEEP_BLUR)
            .map(|it| (it / USUAL_ROUGHNESS).ln().clamp(STEEP_LOGS[0], STEEP_LOGS[1]));
        let fine = provinces(&guide.canvas, "fine");
        let varied = |usual: Field, steep: f32, provinces: &Field| {
            &usual
                + &steepness
                    .zip(provinces, |steepness, province| steep * steepness + PROVINCE_CHARACTER * province)
        };
        let fineness = varied(countries.field(|it| it.character.fineness), STEEP_FINENESS, &fine);
        let sharpness = varied(
            countries.field(|it| it.character.sharpness),
            STEEP_SHARPNESS,
            &provinces(&guide.canvas, "sharp"),
        );
        let evenness = varied(
            countries.field(|it| it.character.evenness),
            STEEP_EVENNESS,
            &provinces(&guide.canvas, "even"),
        );
        let [_, named @ ..] = Style::ALL;
        let styles = named.map(|style| countries.field(|it| f32::from(it.style == style)));
        let manners = Grid::from_fn(roughness.size(), |x, y| Manner {
            character: Character {
                fineness: fineness[(x, y)],
                sharpness: sharpness[(x, y)],
                evenness: evenness[(x, y)],
            },
            styles: styles.each_ref().map(|shares| shares[(x, y)]),
        });
        Self {
            valley_spacing: varied(
                countries.field(|it| it.valley_spacing),
                STEEP_SPACING,
                &fine.map(|it| -it),
            ),
            roughness_m: roughness.map(|roughness| roughness * step_m),
            gain,
            strike,
            manners,
        }
    }

    /// The same with the `manners` of real ground.
    #[must_use]
    pub fn with_manners(self, manners: Grid<Manner>) -> Self {
        Self { valley_spacing: manners.map(|manner| -manner.character.fineness), manners, ..self }
    }
}

/// Smooth noise with a value for each province.
fn provinces(canvas: &Canvas, name: &str) -> Field {
    smooth_noise(canvas.seed.named(name), canvas.quarter_size(), PROVINCE_SAMPLES)
}

/// That of the natural style in cells, and what the countries multiply it by.
fn roughness(guide: &Guide, strike: Vec2) -> (Field, Field) {
    let canvas = &guide.canvas;
    let slopes = guide
        .heights_m
        .steepness()
        .resampled(canvas.quarter_size())
        .map(|rise_m| rise_m.max(0.0) / canvas.step_m);
    let [local, nearby, regional] = BLURS.map(|blur| slopes.blurred(blur));
    let [gentle, steep] = [0, 1].map(|which| guide.countries.field(|country| country.roughness[which]));
    let (provinces, belts) = (provinces(canvas, "rough"), canvas.seed.named("beds").waves());
    let gain = Field::from_fn(slopes.size(), |x, y| {
        lerp(
            gentle[(x, y)],
            steep[(x, y)],
            smoothstep(GENTLE_AND_STEEP[0], GENTLE_AND_STEEP[1], local[(x, y)]),
        )
    });
    let natural = Field::from_fn(slopes.size(), |x, y| {
        let usual = FACTOR
            * (nearby[(x, y)] + LEAST_SLOPE).powf(POWERS[0])
            * (regional[(x, y)] + LEAST_SLOPE).powf(POWERS[1]);
        let belt = belts.at(strike.rotate(Vec2::new(x as f32, y as f32)) / BELT_SAMPLES, 1.0, 2);
        let free = usual * (PROVINCE_ROUGHNESS * provinces[(x, y)] + BELT_ROUGHNESS * belt).exp();
        free * MOST_ROUGHNESS / free.hypot(MOST_ROUGHNESS)
    });
    (natural, gain)
}
