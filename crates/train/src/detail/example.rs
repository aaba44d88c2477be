//! One patch of real ground, as the network is told of it and as it should come out.

use anyhow::Result;
use glam::Vec2;
use ridgeline_terrain::{Cues, Field, Grid, Heightfield, Kinds, Seed, lerp, smoothstep};

use super::sources::{GroundKind, Sources};

/// The share of examples whose kind is left for the network to judge.
const UNTOLD_SHARE: f32 = 0.3;
/// The share whose coarse ground is blurred, as generated ground is in its last octave.
const BLURRED_SHARE: f32 = 0.2;
/// The share whose coarse ground is marred, so that the network mends a grid's marks and does not sharpen them.
const MARRED_SHARE: f32 = 0.5;
/// The most that it is marred by, against its own roughness.
const MOST_NOISE: f32 = 0.6;

/// Real ground and its halved copy.
pub(super) struct Halving {
    /// Reaches [`Cues::REACH_CELLS`] beyond the patch.
    pub(super) cues: Cues,
    /// The doubled copy and what it lacks, in the copy's cells.
    smooth: Field,
    relief: Field,
    kind: Option<GroundKind>,
}

impl Halving {
    /// The copy goes through `spoil`, with the roughness of what it lacks.
    pub(super) fn draw(
        sources: &Sources,
        seed: Seed,
        spoil: impl Fn(Field, &Field) -> Field,
    ) -> Result<Self> {
        let (Heightfield { heights_m, cell_m }, kind) = sources.patch(seed)?;
        let (margin, size) = (Cues::REACH_CELLS, heights_m.size());
        let real = padded(&heights_m.map(|height_m| height_m / (2.0 * cell_m)), 2 * margin);
        let halved = real.halved();
        let roughness = Cues::roughness_of(&(&real - &halved.doubled()));
        let coarse = spoil(halved, &roughness);
        let (cues, smooth) =
            (Cues::of(&coarse.map(|height| height * 2.0 * cell_m), 2.0 * cell_m), coarse.doubled());
        let relief = (&real - &smooth).cropped([2 * margin; 2], size);
        Ok(Self { cues, smooth, relief, kind })
    }

    /// On the samples of the cues.
    pub(super) fn roughness(&self) -> Field {
        let roughness = Cues::roughness_of(&self.relief);
        let size = roughness.size().map(|samples| samples + 2 * Cues::REACH_CELLS);
        let inside = |at: usize| at.saturating_sub(Cues::REACH_CELLS).min(roughness.columns() - 1);
        Field::from_fn(size, |x, y| roughness[(inside(x), inside(y))])
    }

    /// Gullied as far as the ground bends more across its slope than along it. The rest is rock if it is
    /// steep enough for its map, and otherwise soil.
    fn kinds(&self, uphill: &Grid<Vec2>) -> Grid<Kinds> {
        let margin = 2 * Cues::REACH_CELLS;
        let real = (&self.smooth + &padded(&self.relief, margin)).blurred(0.7);
        let bending = |turn: Vec2| {
            let bend = Field::from_fn(uphill.size(), |x, y| {
                let (at, way) = (2.0 * Vec2::new(x as f32, y as f32), turn.rotate(uphill[(x, y)]));
                (real.sample(at + 1.5 * way) + real.sample(at - 1.5 * way) - 2.0 * real.sample(at)).abs()
            });
            bend.blurred(5.0).map(|bend| bend.max(0.0) + 1e-3)
        };
        let combing = bending(Vec2::Y).zip(&bending(Vec2::X), |across, along| (across / along).ln());
        let slope = self.cues.mean_slopes().map(Vec2::length).blurred(2.0);
        combing.zip(&slope, |combing, slope| {
            let least_gullied = if self.kind == Some(GroundKind::Gullied) { 0.3 } else { 0.0 };
            let gullied = lerp(least_gullied, 1.0, smoothstep(0.1, 0.9, combing));
            let bareness = match self.kind {
                Some(GroundKind::Rock) => smoothstep(0.15, 0.55, slope),
                _ => smoothstep(0.8, 1.4, slope),
            };
            Kinds { rock: (1.0 - gullied) * bareness, gullied, soil: (1.0 - gullied) * (1.0 - bareness) }
        })
    }
}

/// All that training needs of one patch. Heights are in units of the roughness.
pub(super) struct DetailExample {
    pub(super) channels: Grid<[f32; Cues::CHANNELS]>,
    /// This and the rest have twice the size.
    pub(super) relief: Field,
    /// The bumps that the coarse ground has already.
    pub(super) bumps: Field,
    /// Of unit length.
    pub(super) uphill: Grid<Vec2>,
}

impl DetailExample {
    pub(super) fn draw(sources: &Sources, seed: Seed) -> Result<Self> {
        let chance = |purpose: &str| seed.named(purpose).uniform();
        let spoil = |mut coarse: Field, roughness: &Field| {
            if chance("blurred") < BLURRED_SHARE {
                coarse = coarse.blurred(lerp(0.35, 0.8, chance("blur")));
            }
            if chance("marred") < MARRED_SHARE {
                let marks = marks(coarse.size(), seed.named("marks"));
                let strength = MOST_NOISE * chance("strength");
                coarse.update(&(&marks * roughness), |height, mark| height + strength * mark);
            }
            coarse
        };
        let halving = Halving::draw(sources, seed.named("patch"), spoil)?;
        let Halving { cues, smooth, relief, .. } = &halving;
        let (slopes, roughness) = (cues.mean_slopes(), halving.roughness());
        let kinds = match chance("told") {
            ..UNTOLD_SHARE => slopes.map(|_| Kinds::default()),
            _ => halving.kinds(&slopes.map(|slope| slope.normalize_or(Vec2::X))),
        };
        let (margin, size) = (Cues::REACH_CELLS, relief.size());
        let inside = |field: Field| field.cropped([2 * margin; 2], size);
        let part = ([margin; 2], size.map(|samples| samples.div_ceil(2)));
        let unit = inside(roughness.doubled());
        let in_units = |field: &Field| field.zip(&unit, |height, unit| (height / unit).clamp(-10.0, 10.0));
        let [east, south] = [0, 1].map(|axis| inside(slopes.map(|slope| slope[axis]).doubled()));
        Ok(Self {
            channels: cues.channels(&roughness, &kinds, (seed.named("noise"), [0, 0]), part),
            relief: in_units(relief),
            bumps: in_units(&inside(smooth.detail(1.6))),
            uphill: east.zip(&south, |east, south| Vec2::new(east, south).normalize_or(Vec2::X)),
        })
    }
}

fn padded(field: &Field, margin: usize) -> Field {
    field.continued([-(margin as isize); 2], field.size().map(|samples| samples + 2 * margin))
}

/// Patches of speckle and of streaks along the rows and the columns, with an RMS near 1.
fn marks(size @ [columns, rows]: [usize; 2], seed: Seed) -> Field {
    let mut marks = Field::filled(size, 0.0);
    for (index, grain) in (0..).zip([size, [columns / 5, rows], [columns, rows / 5]]) {
        let noise = seed.nth(index).white_noise(grain).resampled(size).detail(1.0);
        let patches = seed.named("patches").nth(index).white_noise([12, 12]).resampled(size);
        marks.update(&noise.zip(&patches, |noise, patch| noise * patch.max(0.0)), |sum, mark| {
            sum + 1.2 * mark
        });
    }
    marks
}
