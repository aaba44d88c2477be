//! What the network sees, and what its answer is added to. Training uses this very code.

use rayon::prelude::*;
use ridgeline_document::Style;
use ridgeline_nets::{Channels, Context, Fine};
use ridgeline_terrain::{Character, Drainage, Field, Grid, LEAST_ROUGHNESS, RELIEF_BLUR_CELLS};

use super::guide::Guide;
use super::stamp;

/// The network sees how far it is, up to a reach, to streams that drain this many cells.
const STREAMS: [(f32, usize); 2] = [(14.0, 5), (90.0, 9)];
/// To the network, standing water is a river with this catchment.
const WATER_CATCHMENT_CELLS: f32 = 700.0;
/// It sees the spurs and the side valleys that are left after this blur, and makes all that is finer.
const SPUR_BLUR_CELLS: f32 = 2.4;
/// Without this much noise on them, it would learn to undo the blur.
const SPUR_NOISE: f32 = 0.08;
/// Water is routed over bumps of this height against the fall across a cell, or it would run in straight lines.
const BUMPS: f32 = 0.3;
const LEAST_SLOPE: f32 = 0.009;
/// Ground is a floor where it falls by less than this much of the roughness across a cell.
const FLOOR_FALL: f32 = 0.4;
const STROKE_REACH_CELLS: usize = 8;
/// The roughness, in cells, that the network is told is usual.
pub(super) const USUAL_ROUGHNESS: f32 = 0.3;
/// The network makes grown ground finer by at most this, in standard deviations. Asked for more, it draws ripples.
const MOST_REFINING: f32 = 0.45;

/// What the network is asked for at one place.
#[derive(Clone, Copy)]
pub struct Manner {
    /// As in [`Character`]. The ground is made a little finer where it falls short of this, and never coarser.
    pub fineness: Option<f32>,
    /// The share of each style but the natural one.
    pub styles: [f32; 4],
}

impl Manner {
    /// That of surveyed ground in one `style`.
    pub fn of(style: Style) -> Self {
        let [_, named @ ..] = Style::ALL;
        Self { fineness: None, styles: named.map(|named| f32::from(named == style)) }
    }
}

/// The part of the network's input that comes from the strokes alone.
pub struct Ink {
    /// How near a crest and a river are.
    near: [Field; 2],
    /// The sea, lakes and basins.
    pub water: Option<Grid<bool>>,
    noise: Field,
    /// The same, a little blurred.
    soft_noise: Field,
    /// Other noise, which the network is not shown and so cannot take away.
    veil: Field,
}

impl Ink {
    /// The strokes of `guide`.
    pub fn of(guide: &Guide) -> Self {
        let size = guide.canvas.size;
        let crests = stamp::marks(size, guide.crests.iter().map(|crest| crest.pin.position));
        let rivers = stamp::marks(size, guide.rivers.iter().flatten().map(|pin| pin.position));
        let noise = guide.canvas.seed.named("grain").white_noise(size);
        Self {
            near: [crests, rivers].map(|marks| nearness(&marks, STROKE_REACH_CELLS)),
            water: guide.sinks.clone(),
            soft_noise: noise.blurred(1.0),
            noise,
            veil: guide.canvas.seed.named("veil").white_noise(size),
        }
    }

    /// 1 on a stroke, easing to 0 a few cells away.
    pub fn on_stroke(&self) -> Field {
        self.near[0].zip(&self.near[1], |crest, river| crest.max(river) / 2.0)
    }
}

/// Ground as the network is shown it: its broad shape, its roughness and its streams, without its finer relief.
pub struct Outline {
    /// The network's input.
    pub channels: Channels,
    /// The ground itself.
    pub heights_m: Field,
    /// What the network's output is added to.
    pub smooth_m: Field,
    /// The height that 1 in that output stands for, at each cell.
    pub unit_m: Field,
}

impl Outline {
    /// That of `heights_m`, which are surveyed in training and grown in use. A rise of `step_m` across a cell is a slope
    /// of 1, and `manners` are at a quarter of the size.
    pub fn of(heights_m: Field, step_m: f32, ink: &Ink, manners: &Grid<Manner>) -> Self {
        let ((fall_m, streams), spectrum) = rayon::join(
            || {
                let soft_m = heights_m.blurred(1.0);
                let fall_m = soft_m.steepness().blurred(1.0);
                let bump_m = |fall_m: f32, noise: f32| BUMPS * (fall_m + LEAST_SLOPE * step_m) * noise;
                let streams = streams(&(&soft_m + &fall_m.zip(&ink.soft_noise, bump_m)), ink.water.as_ref());
                (fall_m, streams)
            },
            || Spectrum::of(&heights_m, step_m, ink, manners),
        );
        let Spectrum { smooth_m, unit_m, bulge_m, spurs_m, context } = spectrum;
        let mut fine = Grid::filled(heights_m.size(), Fine::default());
        fine.cells_mut().par_chunks_mut(heights_m.columns()).enumerate().for_each(|(y, row)| {
            let [unit_m, bulge_m, spurs_m, fall_m, veil, noise] =
                [&unit_m, &bulge_m, &spurs_m, &fall_m, &ink.veil, &ink.noise].map(|field| field.row(y));
            // In two passes, since the cache cannot follow so many rows at once.
            for (x, fine) in row.iter_mut().enumerate() {
                let per_m = unit_m[x].recip();
                fine.slope = (2.0 * per_m * smooth_m.gradient(x, y)).into();
                fine.bulge = 1.5 * per_m * bulge_m[x];
                fine.spurs = 2.0 * per_m * spurs_m[x] + SPUR_NOISE * veil[x];
                fine.floor = 2.0 * (1.0 - per_m * fall_m[x] / FLOOR_FALL).max(0.0).powi(2);
            }
            let (near, streams) =
                (ink.near.each_ref().map(|it| it.row(y)), streams.each_ref().map(|it| it.row(y)));
            for (x, fine) in row.iter_mut().enumerate() {
                fine.strokes = near.map(|near| near[x]);
                fine.water = f32::from(ink.water.as_ref().is_some_and(|water| water[(x, y)]));
                fine.streams = streams.map(|stream| stream[x]);
                fine.noise = noise[x];
            }
        });
        Self { channels: Channels { fine, context }, heights_m, smooth_m, unit_m }
    }
}

/// Ground taken apart by the size of its shapes.
struct Spectrum {
    smooth_m: Field,
    unit_m: Field,
    bulge_m: Field,
    spurs_m: Field,
    context: Grid<Context>,
}

impl Spectrum {
    fn of(heights_m: &Field, step_m: f32, ink: &Ink, manners: &Grid<Manner>) -> Self {
        let (smooth_m, least_m) = (heights_m.blurred(RELIEF_BLUR_CELLS), LEAST_ROUGHNESS * step_m);
        let roughness_m = (heights_m - &smooth_m).local_rms().map(|rms_m| rms_m + least_m);
        let unit_m = roughness_m.resampled(heights_m.size()).map(|unit_m| unit_m.max(least_m));
        let mut weights = unit_m.map(f32::recip);
        if let Some(water) = &ink.water {
            weights.update(water, |weight, is_water| f32::from(!is_water) * weight);
        }
        let character = heights_m.character(&weights);
        let context = Grid::from_fn(manners.size(), |x, y| {
            let (Character { fineness, sharpness, evenness }, manner) = (character[(x, y)], manners[(x, y)]);
            let refined = |wanted: f32| fineness + (wanted - fineness).clamp(0.0, MOST_REFINING);
            Context {
                steepness: (roughness_m[(x, y)] / step_m / USUAL_ROUGHNESS).ln(),
                character: [manner.fineness.map_or(fineness, refined), sharpness, evenness],
                styles: manner.styles,
            }
        });
        let spurs_m = &heights_m.blurred(SPUR_BLUR_CELLS) - &smooth_m;
        Self { bulge_m: smooth_m.detail(RELIEF_BLUR_CELLS), smooth_m, unit_m, spurs_m, context }
    }
}

/// How much water each cell carries, then how near it is to each of the [`STREAMS`].
fn streams(ground_m: &Field, water: Option<&Grid<bool>>) -> [Field; 3] {
    let mut catchment = Drainage::of(ground_m, water).catchment_cells();
    // The border is all outlets, and would show as a dotted line.
    catchment.extend_to_border();
    if let Some(water) = water {
        catchment.update(water, |cells, is_water| if is_water { WATER_CATCHMENT_CELLS } else { cells });
    }
    let near =
        |(least_cells, reach_cells)| nearness(&catchment.map(|cells| cells >= least_cells), reach_cells);
    let wetness = || catchment.map(|cells| 1.0 - 2.0 / cells.sqrt().sqrt());
    let (brooks, (wetness, rills)) = rayon::join(|| near(STREAMS[1]), || (wetness(), near(STREAMS[0])));
    [wetness, rills, brooks]
}

/// 2 on `marks`, easing to 0 at `reach_cells` from them.
fn nearness(marks: &Grid<bool>, reach_cells: usize) -> Field {
    marks.distance_cells(reach_cells).map(|distance| 2.0 * (1.0 - distance / reach_cells as f32).powi(2))
}
