//! What the network sees, and what its answer is added to. Training uses this very code.

use rayon::prelude::*;
use ridgeline_nets::{Channels, Context, Fine};
use ridgeline_terrain::{Drainage, Field, Grid, LEAST_ROUGHNESS, RELIEF_BLUR_CELLS};

use super::bedrock::USUAL_ROUGHNESS;
use super::canvas::smooth_noise;
use super::{Bedrock, Guide, grow, stamp};

/// The network sees how far it is, up to a reach, to streams that drain this many cells.
const STREAMS: [(f32, usize); 2] = [(14.0, 5), (90.0, 9)];
/// To the network, standing water is a river with this catchment.
const WATER_CATCHMENT_CELLS: f32 = 700.0;
/// Water is routed over bumps of this height against the fall across a cell, or it would run in straight lines.
const BUMPS: f32 = 0.3;
const LEAST_SLOPE: f32 = 0.009;
const STROKE_REACH_CELLS: usize = 8;
/// How far apart the values of each channel of slow noise are, in samples of a quarter of the size.
const NOISE_SAMPLES: [usize; 5] = [2, 2, 5, 14, 14];

/// The ground that grows on a guide, as the network is shown it.
pub struct Outline {
    /// The network's input.
    pub channels: Channels,
    /// The grown ground, with a level sea.
    pub grown_m: Field,
    /// What the network's output is added to.
    pub smooth_m: Field,
    /// The height that 1 in that output stands for, at each cell.
    pub unit_m: Field,
    /// Where its streams run.
    pub drainage: Drainage,
}

impl Outline {
    /// That of the ground that grows on `guide`.
    pub fn of(guide: &Guide) -> Self {
        let ((mut grown_m, bedrock), ink) = rayon::join(|| grow(guide), || Ink::of(guide));
        // The sea is level in a survey, too.
        grown_m
            .cells_mut()
            .iter_mut()
            .for_each(|height_m| *height_m = height_m.max(guide.canvas.sea_level_m));
        let ((drainage, streams), Spectrum { smooth_m, unit_m, bulge_m, context }) =
            rayon::join(|| streams(&grown_m, guide, &ink), || Spectrum::of(&grown_m, guide, &bedrock));

        let mut fine = Grid::filled(grown_m.size(), Fine::default());
        fine.cells_mut().par_chunks_mut(grown_m.columns()).enumerate().for_each(|(y, row)| {
            let [unit_m, bulge_m, grown_m, base_m, guide_m] =
                [&unit_m, &bulge_m, &grown_m, &smooth_m, &guide.heights_m].map(|field| field.row(y));
            // In two passes, since the cache cannot follow so many rows at once.
            for (x, fine) in row.iter_mut().enumerate() {
                let per_m = unit_m[x].recip();
                fine.slope = (2.0 * per_m * smooth_m.gradient(x, y)).into();
                fine.bulge = 1.5 * per_m * bulge_m[x];
                fine.relief = per_m * (grown_m[x] - base_m[x]);
                let guide_m = guide_m[x].max(guide.canvas.sea_level_m);
                fine.uplift = (0.4 * per_m * (base_m[x] - guide_m)).clamp(-4.0, 4.0);
            }
            let (near, streams) =
                (ink.near.each_ref().map(|it| it.row(y)), streams.each_ref().map(|it| it.row(y)));
            for (x, fine) in row.iter_mut().enumerate() {
                fine.strokes = near.map(|near| near[x]);
                fine.water = f32::from(guide.sinks.as_ref().is_some_and(|water| water[(x, y)]));
                fine.streams = streams.map(|stream| stream[x]);
                fine.noise = ink.noise[(x, y)];
            }
        });
        Self { channels: Channels { fine, context }, grown_m, smooth_m, unit_m, drainage }
    }
}

/// The part of the network's input that need not wait for the growing.
struct Ink {
    /// How near a crest and a river are.
    near: [Field; 2],
    noise: Field,
    /// The same, a little blurred.
    soft_noise: Field,
}

impl Ink {
    fn of(guide: &Guide) -> Self {
        let size = guide.canvas.size;
        let crests = stamp::marks(size, guide.crests.iter().map(|crest| crest.pin.position));
        let rivers = stamp::marks(size, guide.rivers.iter().flatten().map(|pin| pin.position));
        let noise = |name| guide.canvas.seed.named(name).white_noise(size);
        Self {
            near: [crests, rivers].map(|marks| nearness(&marks, STROKE_REACH_CELLS)),
            noise: noise("grain"),
            soft_noise: noise("bumps").blurred(1.0),
        }
    }
}

/// Ground taken apart by the size of its shapes.
struct Spectrum {
    smooth_m: Field,
    unit_m: Field,
    bulge_m: Field,
    context: Grid<Context>,
}

impl Spectrum {
    fn of(grown_m: &Field, guide: &Guide, bedrock: &Bedrock) -> Self {
        let canvas = &guide.canvas;
        let (smooth_m, least_m) = (grown_m.blurred(RELIEF_BLUR_CELLS), LEAST_ROUGHNESS * canvas.step_m);
        let roughness_m = (grown_m - &smooth_m).local_rms().map(|rms_m| rms_m + least_m);
        let noise: [Field; 5] = std::array::from_fn(|index| {
            let seed = canvas.seed.named("geology").nth(index as u64);
            smooth_noise(seed, roughness_m.size(), NOISE_SAMPLES[index])
        });
        let context = Grid::from_fn(roughness_m.size(), |x, y| Context {
            steepness: (roughness_m[(x, y)] / canvas.step_m / USUAL_ROUGHNESS).ln(),
            fineness: bedrock.fineness[(x, y)],
            traced: f32::from(guide.is_traced),
            styles: bedrock.styles.each_ref().map(|shares| shares[(x, y)]),
            noise: noise.each_ref().map(|noise| noise[(x, y)]),
        });
        let unit_m = roughness_m.resampled(grown_m.size()).map(|unit_m| unit_m.max(least_m));
        Self { bulge_m: smooth_m.detail(RELIEF_BLUR_CELLS), smooth_m, unit_m, context }
    }
}

/// Where water runs on `grown_m`. With it go how much each cell carries, and how near it is to each of the [`STREAMS`].
fn streams(grown_m: &Field, guide: &Guide, ink: &Ink) -> (Drainage, [Field; 3]) {
    let (mut bumps_m, water) = (grown_m.steepness().blurred(1.0), guide.sinks.as_ref());
    let least_fall_m = LEAST_SLOPE * guide.canvas.step_m;
    bumps_m.update(&ink.soft_noise, |fall_m, noise| BUMPS * (fall_m + least_fall_m) * noise);
    let drainage = Drainage::of(&(grown_m + &bumps_m), water);
    let mut catchment = drainage.catchment_cells();
    // The border is all outlets, and would show as a dotted line.
    catchment.extend_to_border();
    if let Some(water) = water {
        catchment.update(water, |cells, is_water| if is_water { WATER_CATCHMENT_CELLS } else { cells });
    }
    let near =
        |(least_cells, reach_cells)| nearness(&catchment.map(|cells| cells >= least_cells), reach_cells);
    let wetness = || catchment.map(|cells| 1.0 - 2.0 / cells.sqrt().sqrt());
    let (brooks, (wetness, rills)) = rayon::join(|| near(STREAMS[1]), || (wetness(), near(STREAMS[0])));
    (drainage, [wetness, rills, brooks])
}

/// 2 on `marks`, easing to 0 at `reach_cells` from them.
fn nearness(marks: &Grid<bool>, reach_cells: usize) -> Field {
    marks.distance_cells(reach_cells).map(|distance| 2.0 * (1.0 - distance / reach_cells as f32).powi(2))
}
