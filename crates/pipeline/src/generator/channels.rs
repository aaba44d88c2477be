//! What the network sees, and what its answer is added to. Training uses this very code.

use ridgeline_document::Style;
use ridgeline_nets::{Channels, Context, Fine};
use ridgeline_terrain::{Character, Drainage, Field, Grid, LEAST_ROUGHNESS, RELIEF_BLUR_CELLS};

use super::guide::Guide;
use super::stamp;

/// The network sees how far it is, up to a reach, to streams that drain this many cells.
const STREAMS: [(f32, usize); 3] = [(14.0, 5), (90.0, 9), (700.0, 14)];
const STROKE_REACH_CELLS: usize = 8;
/// The roughness, in cells, that the network is told is usual.
pub(super) const USUAL_ROUGHNESS: f32 = 0.3;

/// The finer shapes that the network is asked for at one place.
#[derive(Clone, Copy, Default)]
pub struct Manner {
    /// Measured from the real ground in training.
    pub character: Character,
    /// The share of each style but the natural one.
    pub styles: [f32; 4],
}

impl Manner {
    /// That of ground in one `style`.
    pub fn of(style: Style, character: Character) -> Self {
        let [_, named @ ..] = Style::ALL;
        Self { character, styles: named.map(|named| f32::from(named == style)) }
    }
}

/// The part of the network's input that comes from the strokes alone.
pub struct Ink {
    /// How near a crest, a river and a peak are.
    near: [Field; 3],
    /// The sea, lakes and basins.
    pub water: Option<Grid<bool>>,
    noise: Field,
}

impl Ink {
    /// The strokes of `guide`.
    pub fn of(guide: &Guide) -> Self {
        let size = guide.canvas.size;
        let crests = stamp::marks(size, guide.crests.iter().map(|crest| crest.pin.position));
        let rivers = stamp::marks(size, guide.rivers.iter().flatten().map(|pin| pin.position));
        let peaks =
            stamp::marks(size, guide.crests.iter().filter(|it| it.is_peak()).map(|peak| peak.pin.position));
        Self {
            near: [crests, rivers, peaks].map(|marks| nearness(&marks, STROKE_REACH_CELLS)),
            water: guide.sinks.clone(),
            noise: guide.canvas.seed.named("grain").white_noise(size),
        }
    }

    /// 1 on a stroke, easing to 0 a few cells away.
    pub fn on_stroke(&self) -> Field {
        self.near[0].zip(&self.near[1], |crest, river| crest.max(river) / 2.0)
    }
}

/// Ground as the network is shown it: its broad shape, its roughness and its streams, without its relief.
pub struct Outline {
    /// The ground without its relief.
    pub smooth_m: Field,
    /// The height that 1 in the network's output stands for, at each cell.
    pub unit_m: Field,
    fine: Grid<Fine>,
    /// At a quarter of the size.
    steepness: Field,
}

impl Outline {
    /// That of `ground_m`, which is surveyed in training and grown in use. A rise of `step_m` across a cell is a slope of 1.
    pub fn of(ground_m: &Field, step_m: f32, ink: &Ink) -> Self {
        let size = ground_m.size();
        let ([wetness, rills, brooks, trunks], (smooth_m, roughness_m, unit_m, bulge_m)) = rayon::join(
            || streams(&ground_m.blurred(1.0), ink.water.as_ref()),
            || {
                let smooth_m = ground_m.blurred(RELIEF_BLUR_CELLS);
                let roughness_m =
                    (ground_m - &smooth_m).local_rms().map(|rms_m| rms_m + LEAST_ROUGHNESS * step_m);
                let unit_m = roughness_m.resampled(size).map(|unit_m| unit_m.max(LEAST_ROUGHNESS * step_m));
                let bulge_m = smooth_m.detail(RELIEF_BLUR_CELLS);
                (smooth_m, roughness_m, unit_m, bulge_m)
            },
        );
        let fine = Grid::from_fn(size, |x, y| {
            let (cell, per_m) = (y * size[0] + x, unit_m[(x, y)].recip());
            Fine {
                strokes: [ink.near[0][cell], ink.near[1][cell]],
                water: f32::from(ink.water.as_ref().is_some_and(|water| water[cell])),
                slope: (2.0 * per_m * smooth_m.gradient(x, y)).into(),
                bulge: 1.5 * per_m * bulge_m[cell],
                peak: ink.near[2][cell],
                streams: [wetness[cell], rills[cell], brooks[cell], trunks[cell]],
                noise: ink.noise[cell],
            }
        });
        let steepness = roughness_m.map(|roughness_m| (roughness_m / step_m / USUAL_ROUGHNESS).ln());
        Self { smooth_m, unit_m, fine, steepness }
    }

    /// The network's input, and the outline's own two fields. `manners` are at a quarter of the size.
    pub fn into_channels(self, manners: &Grid<Manner>) -> (Channels, [Field; 2]) {
        let context = self.steepness.zip(manners, |steepness, Manner { character, styles }| {
            let Character { fineness, sharpness, evenness } = character;
            Context { steepness, character: [fineness, sharpness, evenness], styles }
        });
        (Channels { fine: self.fine, context }, [self.smooth_m, self.unit_m])
    }
}

/// How much water each cell carries, then how near it is to each of the [`STREAMS`].
fn streams(ground_m: &Field, water: Option<&Grid<bool>>) -> [Field; 4] {
    let mut catchment = Drainage::of(ground_m, water).catchment_cells();
    // The border is all outlets, and would show as a dotted line.
    catchment.extend_to_border();
    if let Some(water) = water {
        // To the network, standing water is a great river.
        catchment.update(water, |cells, is_water| if is_water { STREAMS[2].0 } else { cells });
    }
    let near =
        |(least_cells, reach_cells)| nearness(&catchment.map(|cells| cells >= least_cells), reach_cells);
    let wetness = || catchment.map(|cells| 1.0 - 2.0 / cells.sqrt().sqrt());
    let ((wetness, trunks), (rills, brooks)) =
        rayon::join(|| (wetness(), near(STREAMS[2])), || (near(STREAMS[0]), near(STREAMS[1])));
    [wetness, rills, brooks, trunks]
}

/// 2 on `marks`, easing to 0 at `reach_cells` from them.
fn nearness(marks: &Grid<bool>, reach_cells: usize) -> Field {
    marks.distance_cells(reach_cells).map(|distance| 2.0 * (1.0 - distance / reach_cells as f32).powi(2))
}
