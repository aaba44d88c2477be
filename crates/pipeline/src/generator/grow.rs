//! Growing a river network on the guide, from the trunks to the twigs.
//!
//! The ground is eroded by the stream-power law at four sizes in turn. Valleys that were cut at one size
//! gather the water at the next, which gives the branching of real drainage.

use ridgeline_terrain::{Drainage, Field, Grid, Link, Pin};

use super::guide::Guide;
use super::knob;

/// Cells of the canvas to a sample, and the rounds of erosion at that size.
const LEVELS: [(usize, usize); 4] = [(8, 6), (4, 6), (2, 4), (1, 1)];

/// The guide with valleys cut into it.
pub fn grow(guide: &Guide) -> Field {
    let strokes: Vec<_> = guide.crests.iter().map(|crest| crest.pin).chain(guide.water_pins()).collect();
    let mut cut_m = Field::filled([1, 1], 0.0);
    for (cells_per_sample, rounds) in LEVELS {
        let level = Level::new(guide, &strokes, cells_per_sample);
        let mut heights_m = level.roughened(guide, &cut_m, cells_per_sample);
        for _ in 0..knob(&format!("ROUNDS{cells_per_sample}"), rounds as f32) as usize {
            heights_m = level.eroded(heights_m);
        }
        cut_m = heights_m.zip(&level.guide_m, |height_m, guide_m| height_m - guide_m);
    }
    guide.heights_m.zip(&cut_m, |guide_m, cut_m| guide_m + cut_m)
}

/// The guide at one size.
struct Level {
    guide_m: Field,
    sinks: Option<Grid<bool>>,
    /// From 0 to 1: how firmly a stroke holds each sample to the guide.
    hold: Field,
}

impl Level {
    fn new(guide: &Guide, strokes: &[Pin], cells_per_sample: usize) -> Self {
        let guide_m =
            guide.heights_m.resampled(guide.canvas.size.map(|samples| samples.div_ceil(cells_per_sample)));
        let scale = guide_m.span() / guide.canvas.span();
        let sinks = guide.sinks.as_ref().map(|sinks| {
            Grid::from_fn(guide_m.size(), |x, y| {
                sinks[sinks.cell_at(glam::Vec2::new(x as f32, y as f32) / scale)]
            })
        });
        let marks = super::stamp::marks(guide_m.size(), strokes.iter().map(|pin| pin.position * scale));
        let hold = marks.map(f32::from).blurred(0.7).map(|share| (knob("HOLD", 1.5) * share).min(0.9));
        Self { guide_m, sinks, hold }
    }

    /// The guide less what was cut at the size before, with noise for new valleys to start from.
    fn roughened(&self, guide: &Guide, cut_m: &Field, cells_per_sample: usize) -> Field {
        let size = self.guide_m.size();
        let mut heights_m = self
            .guide_m
            .zip(&cut_m.blurred(knob("SOFT", 0.45)).resampled(size), |guide_m, cut_m| guide_m + cut_m);
        let noise = guide.canvas.seed.named("valleys").nth(cells_per_sample as u64).white_noise(size);
        let amount = knob(
            &format!("NOISE{cells_per_sample}"),
            [0.25, 0.55, 0.8, 0.9][cells_per_sample.ilog2() as usize],
        );
        let bumps_m =
            heights_m.steepness().blurred(1.5).zip(&noise, |slope_m, noise| amount * slope_m * noise);
        heights_m.update(&bumps_m, |height_m, bump_m| height_m + bump_m);
        heights_m
    }

    fn eroded(&self, heights_m: Field) -> Field {
        let drainage = Drainage::of(&heights_m, self.sinks.as_ref());
        // Past this catchment a river cuts no faster, so that an edit upstream changes nothing far below.
        let up = knob("UP", 0.8);
        let back = knob("BACK", 0.7);
        let (k, cap) = (knob("K", 0.22), knob("CAP", 150.0));
        let power = drainage.catchment_cells().map(|catchment| k * catchment.min(cap).sqrt());
        let mut eroded_m = drainage.breached(heights_m.clone());
        for link @ Link { from, to } in drainage.downstream().rev() {
            let power = power[from] / drainage.length_cells(link);
            eroded_m[from] = (eroded_m[from] + power * eroded_m[to]) / (1.0 + power);
        }
        // The border is all outlets, which nothing erodes, so it goes down with the samples just inside.
        let mut lost_m = heights_m.zip(&eroded_m, |before_m, after_m| before_m - after_m);
        lost_m.extend_to_border();
        let eroded_m = heights_m.zip(&lost_m, |before_m, lost_m| before_m - lost_m);

        let mut cut_m =
            eroded_m.blurred(knob("SMOOTH", 0.45)).zip(&self.guide_m, |eroded_m, guide_m| eroded_m - guide_m);
        // Uplift gives back the volume that was lost, and leaves the valleys.
        cut_m = cut_m.zip(&lost_m.blurred(knob("UPLIFT", 3.0)), |cut_m, lost_m| cut_m + back * lost_m);
        cut_m.update(&self.hold, |cut_m, hold| (if cut_m > 0.0 { up * cut_m } else { cut_m }) * (1.0 - hold));
        self.guide_m.zip(&cut_m, |guide_m, cut_m| guide_m + cut_m)
    }
}
